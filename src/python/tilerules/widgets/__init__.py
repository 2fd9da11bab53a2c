"""Notebook widgets: play either game by clicking, and edit and trace a Carcassonne map.

They need anywidget, which the extra `tilerules[widgets]` brings.
"""

from typing import Any

try:
    import anywidget as _anywidget  # noqa: F401
except ModuleNotFoundError as error:
    error.msg += '. The widgets need it: pip install "tilerules[widgets]"'
    raise

from tilerules import carcassonne, tsuro
from tilerules._errors import RulesError
from tilerules._views.carcassonne import CarcassonneView
from tilerules._views.editor import EditorView
from tilerules._views.table import TableView
from tilerules._views.tsuro import TsuroView
from tilerules.widgets._widget import Widget

__all__ = ["Editor", "Table", "play"]


class Editor(EditorView, Widget):
    """A widget to lay Carcassonne tiles and figures, trace regions, and score the table.

    It begins with a copy of `map`, or with the start tile. Its own `map` is the position so far.
    Give your module `carcassonne_map`, or its folder, as `solution` to see your own traces too.
    """


class Table(TableView, Widget):
    """The widget that `play` returns. Its `game` is the one given, and follows each move."""


class CarcassonneTable(CarcassonneView, Table):
    pass


class TsuroTable(TsuroView, Table):
    pass


def play(
    game: carcassonne.Game | tsuro.Game, players: Any = None, *, name_tiles: bool = False
) -> Table:
    """A widget in which you play a game by clicking. The moves are made in `game` itself.

    `players` has a bot for each seat, or None for a person. A bot alone takes every seat but the
    first, and the default is `bots.Search()`. With `name_tiles`, you say which Carcassonne tile
    was drawn for each turn, to follow a game on a real table.
    """
    if isinstance(game, carcassonne.Game):
        return CarcassonneTable(game, players, name_tiles)
    if isinstance(game, tsuro.Game):
        if name_tiles:
            raise RulesError("name_tiles is only for Carcassonne")
        return TsuroTable(game, players)
    raise TypeError(f"game must be a Game of Carcassonne or Tsuro, not {type(game).__name__}")
