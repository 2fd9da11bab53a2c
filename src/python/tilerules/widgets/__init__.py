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
from tilerules._views.carcassonne import CarcassonneTable
from tilerules._views.editor import Editor
from tilerules._views.table import Table
from tilerules._views.tsuro import TsuroTable

__all__ = ["Editor", "Table", "play"]

Editor.__module__ = Table.__module__ = __name__


def play(game: carcassonne.Game | tsuro.Game, players: Any = None) -> Table:
    """A widget in which you play a game by clicking. The moves are made in `game` itself.

    `players` has a bot for each seat, or None for a person. A bot alone takes every seat but the
    first, and the default is `bots.Search()`.
    """
    if isinstance(game, carcassonne.Game):
        return CarcassonneTable(game, players)
    if isinstance(game, tsuro.Game):
        return TsuroTable(game, players)
    raise TypeError(f"game must be a Game of Carcassonne or Tsuro, not {type(game).__name__}")
