"""A view that Python draws whole. The browser only shows it, and says what was clicked."""

from collections.abc import Callable, Iterable
from html import escape
from pathlib import Path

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


# What shows a view in a browser.
SCRIPT, STYLE = _source("camera.js") + _source("view.js"), _source("view.css")


def zoomable(board: str, *more_buttons: str) -> str:
    """A map in a frame, where it can be zoomed and dragged."""
    zooms = [
        button("zoom in", "Zoom in", picture="+", key="+"),
        button("zoom out", "Zoom out", picture="&minus;", key="-"),
        button("zoom fit", "Whole map", key="w"),
    ]
    return f'<div class="tilerules-frame">{board}</div>{row([*zooms, *more_buttons])}'


class View:
    """Its host shows `_html`, and passes each action of the user to `_hear`."""

    _problem, _drawings = "", 0
    # Whether an action is under way, so that another drawing will follow this one.
    _is_busy = False
    # A host that cannot watch `_html` is given each new drawing.
    _host: Callable[[str], object] | None = None

    def __init__(self) -> None:
        """Call it last. It makes the first drawing, with which a widget then opens."""
        self._html = self._page()
        super().__init__()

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
        except KeyboardInterrupt:
            self._problem = "Python was interrupted."
        finally:
            self._is_busy = False
            self._draw()

    def _draw_busy(self) -> None:
        """Shows how things stand before an action's slow part."""
        self._is_busy = True
        self._draw()

    def _slow_actions(self) -> list[str]:
        """The names of those that may take long. The browser sends only one at a time."""
        return []

    def _square_of_interest(self) -> tuple[int, int] | None:
        """What the browser brings into view after a slow action."""
        return None

    def _parts(self) -> tuple[str, str, str]:
        """What goes above the board, the board, and what goes beside it."""
        raise NotImplementedError

    def _page(self) -> str:
        above, board, beside = self._parts()
        # A screen reader skips what is inside an image.
        board = board.replace('role="img"', 'role="group"', 1)
        self._drawings += 1
        square = " ".join(map(str, self._square_of_interest() or ()))
        return (
            f'<div class="tilerules-silence" role="alert"></div>{above}'
            f'<div class="tilerules-columns" data-drawing="{self._drawings}"'
            f' data-busy="{str(self._is_busy).lower()}" data-interest="{square}"'
            f' data-slow="{" ".join(self._slow_actions())}">'
            f'<div class="tilerules-board">{board}</div><div class="tilerules-beside">'
            f'<div role="alert">{paragraph(self._problem)}</div>{beside}</div></div>'
        )

    def _draw(self) -> None:
        self._html = self._page()
        if self._host:
            self._host(self._html)
