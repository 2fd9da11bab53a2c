"""Tsuro: tiles, players, the board, turns, whole games and the course's XML.

x is the column from the left and y the row from the top. Ports go clockwise from the top left.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from tilerules import _native
from tilerules._native import (
    COLORS,
    Board,
    Player,
    Tile,
    from_xml,
    legal_play,
    legal_plays,
    play_a_turn,
    to_xml,
)
from tilerules._native import TSURO_TILES as TILES
from tilerules._native import TsuroGame as Game
from tilerules._plain import from_plain, to_plain
from tilerules._records import TsuroTurn, TurnResult

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from tilerules._display import Picture

__all__ = [
    "COLORS",
    "TILES",
    "Board",
    "Game",
    "Player",
    "Tile",
    "TsuroTurn",
    "TurnResult",
    "from_plain",
    "from_xml",
    "legal_play",
    "legal_plays",
    "play_a_turn",
    "simulate",
    "tile_sheet",
    "to_plain",
    "to_xml",
]


def simulate(
    games: int,
    players: int = 2,
    *,
    seed: int = 0,
    start: int = 0,
    threads: int | None = None,
    progress: bool | None = None,
) -> NDArray[np.bool_]:
    """Plays random games, and returns who won as an array of bools of shape `(games, players)`.

    Row i depends only on `seed` and `start + i`. It uses all cores unless you give `threads`. With
    `progress=None`, a progress bar appears only for a long run in a terminal or notebook.

    >>> from tilerules.tsuro import simulate
    >>> simulate(2, players=3, seed=7).tolist()
    [[True, False, False], [True, False, False]]
    """
    return _native.simulate_tsuro(games, players, seed, start, threads, progress)


def tile_sheet(*, size: int | None = None) -> Picture:
    """A picture of the 35 tiles, each with its index in `TILES` and its paths.

    >>> from tilerules.tsuro import tile_sheet
    >>> tile_sheet().save("tiles.svg")
    """
    return _native.tsuro_sheet(size)
