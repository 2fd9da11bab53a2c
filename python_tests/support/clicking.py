"""Widgets, clicked from Python by the actions that their HTML offers."""

import html
import re

# The browser does these by itself.
_LOCAL = ("zoom", "copy")


def offered(widget):
    tags = re.findall(r'<(?:button|g)[^>]*data-action="([^"]*)"([^>]*)>', widget._html)
    enabled = [action for action, rest in tags if not rest.endswith(" disabled")]
    return [action for action in enabled if not action.startswith(_LOCAL)]


def click(widget, *actions):
    for action in actions:
        assert action in offered(widget)
        widget._click(action)


def text(markup):
    """The words outside the pictures."""
    words = re.sub(r"<[^>]*>", " ", re.sub(r"<svg.*?</svg>", "", markup, flags=re.DOTALL))
    return " ".join(html.unescape(words).split())


def words(widget):
    return text(widget._html)
