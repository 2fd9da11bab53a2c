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
    """A widget to place Carcassonne tiles and figures, trace regions, and score the map.

    It starts with a copy of `map`, or with only the start tile. Its attribute `map` is the current
    position. To compare with your own traces, give your module `carcassonne_map`, or its folder, as
    `solution`.

    >>> from tilerules.widgets import Editor
    >>> editor = Editor()  # to show it, end a notebook's cell with `editor`
    >>> editor.map
    <CarcassonneMap: 1 tile, 0 meeples>
    """


class Table(TableView, Widget):
    """The widget that `play` returns. Its `game` is the game that you gave to `play`.

    >>> from tilerules import tsuro
    >>> from tilerules.widgets import play
    >>> table = play(tsuro.Game(seed=1), [None, None])
    >>> table.game.play(table.game.legal_moves()[0])
    >>> table.refresh()  # shows the move that the code made
    """


class CarcassonneTable(CarcassonneView, Table):
    pass


class TsuroTable(TsuroView, Table):
    pass


def play(
    game: carcassonne.Game | tsuro.Game, players: Any = None, *, name_tiles: bool = False
) -> Table:
    """A widget in which you play a game by clicking. The moves change `game` itself.

    `players` has one item for each seat: a bot, or None for a person. If you give a single bot, it
    plays every seat except the first. The default is `bots.Search()`. With `name_tiles=True`, you
    choose which Carcassonne tile is drawn in each turn, so you can follow a game on a real table.

    >>> from tilerules import bots, carcassonne
    >>> from tilerules.widgets import play
    >>> table = play(carcassonne.Game(seed=1), bots.Greedy())
    >>> table  # in a notebook, this shows the game
    <CarcassonneTable: a widget. Run this cell in a notebook to use it>
    """
    if isinstance(game, carcassonne.Game):
        return CarcassonneTable(game, players, name_tiles)
    if isinstance(game, tsuro.Game):
        if name_tiles:
            raise RulesError("name_tiles is only for Carcassonne")
        return TsuroTable(game, players)
    raise TypeError(f"game must be a Game of Carcassonne or Tsuro, not {type(game).__name__}")
