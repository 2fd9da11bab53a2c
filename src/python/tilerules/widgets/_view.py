"""A widget that Python draws whole. The browser only shows it, and says what was clicked."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

import anywidget
import traitlets

from tilerules._errors import RulesError


def button(
    action: str,
    label: str,
    *,
    picture: str = "",
    key: str = "",
    enabled: bool = True,
    pressed: bool | None = None,
) -> str:
    """`picture` is our own SVG, and takes the label's place."""
    attributes = {"data-action": action, "aria-label": label, "title": label}
    if key:
        attributes |= {"aria-keyshortcuts": key, "title": f"{label} ({key})"}
    if pressed is not None:
        attributes["aria-pressed"] = str(pressed).lower()
    written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
    content = picture or escape(label)
    return f'<button type="button"{written}{"" if enabled else " disabled"}>{content}</button>'


def row(items: Iterable[str]) -> str:
    return f'<div class="tilerules-row">{"".join(items)}</div>'


def paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>" if text else ""


class View(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("view.js").read_text("utf-8")
    _css = Path(__file__).with_name("view.css").read_text("utf-8")
    _html = traitlets.Unicode().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self._problem, self._drawings = "", 0
        self.on_msg(lambda _widget, message, _buffers: self._click(message["action"]))

    def _click(self, action: str) -> None:
        """An action such as "square 1 0" calls `_on_square("1", "0")`."""
        name, *words = action.split()
        self._problem = ""
        try:
            getattr(self, f"_on_{name}")(*words)
        except RulesError as error:
            self._problem = str(error)
        self._draw()

    def _parts(self) -> tuple[str, str, str]:
        """What goes above the board, the board, and what goes beside it."""
        raise NotImplementedError

    def _draw(self) -> None:
        above, board, beside = self._parts()
        # A screen reader skips what is inside an image.
        board = board.replace('role="img"', 'role="group"', 1)
        self._drawings += 1
        self._html = (
            f'{above}<div class="tilerules-columns" data-drawing="{self._drawings}">'
            f'<div class="tilerules-board">{board}</div><div class="tilerules-beside">'
            f'<div role="alert">{paragraph(self._problem)}</div>{beside}</div></div>'
        )
