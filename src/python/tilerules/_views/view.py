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
    """A button for an action. `picture` is our own SVG or HTML, and takes the label's place."""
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


def _source(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


def zoomable(board: str, *more_buttons: str) -> str:
    """A map in a frame, where it can be zoomed and dragged."""
    zooms = [
        button("zoom in", "Zoom in", picture="+", key="+"),
        button("zoom out", "Zoom out", picture="&minus;", key="-"),
        button("zoom fit", "Whole map", key="w"),
    ]
    return f'<div class="tilerules-frame">{board}</div>{row([*zooms, *more_buttons])}'


class View(anywidget.AnyWidget):
    _esm = _source("camera.js") + _source("view.js")
    _css = _source("view.css")
    _html = traitlets.Unicode().tag(sync=True)
    _problem, _drawings = "", 0

    def __init__(self) -> None:
        """Call it last. It opens the line to the browser, with the first drawing."""
        super().__init__(_html=self._page())
        self.on_msg(lambda _widget, message, _buffers: self._hear(message["action"]))

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: a widget. Run this cell in a notebook to use it>"

    def _hear(self, action: str) -> None:
        if action == "look":
            self._draw()
        else:
            self._click(action)

    def _click(self, action: str) -> None:
        """Does an action: "square 1 0" calls `_on_square("1", "0")`."""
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

    def _page(self) -> str:
        above, board, beside = self._parts()
        # A screen reader skips what is inside an image.
        board = board.replace('role="img"', 'role="group"', 1)
        self._drawings += 1
        return (
            f'<div class="tilerules-silence" role="alert"></div>{above}'
            f'<div class="tilerules-columns" data-drawing="{self._drawings}">'
            f'<div class="tilerules-board">{board}</div><div class="tilerules-beside">'
            f'<div role="alert">{paragraph(self._problem)}</div>{beside}</div></div>'
        )

    def _draw(self) -> None:
        self._html = self._page()
