"""What shows a view in a notebook."""

from collections.abc import Callable

import anywidget
import traitlets

from tilerules._views.view import SCRIPT, STYLE


class Widget(anywidget.AnyWidget):
    """It comes after a `View` among a class's bases."""

    _esm, _css = SCRIPT, STYLE
    _html = traitlets.Unicode().tag(sync=True)
    _hear: Callable[[str], None]

    def __init__(self) -> None:
        super().__init__()
        self.on_msg(lambda _widget, message, _buffers: self._hear(message["action"]))

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: a widget. Run this cell in a notebook to use it>"
