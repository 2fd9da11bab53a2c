"""Carcassonne: tiles, the map, scoring and whole games, with or without expansions.

Sides are N=0, E=1, S=2, W=3. x grows east, y grows north, and rotations go clockwise.
"""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Final

from tilerules import _native
from tilerules._native import CarcassonneGame as Game
from tilerules._native import CarcassonneMap, CarcassonneTile, Move, Region, Rules, TileSet
from tilerules._records import Award, CarcassonneTurn, Meeple

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from tilerules._display import Picture

__all__ = [
    "CENTER",
    "TILES",
    "Award",
    "CarcassonneMap",
    "CarcassonneTile",
    "CarcassonneTurn",
    "E",
    "Game",
    "Meeple",
    "Move",
    "N",
    "Region",
    "Rules",
    "S",
    "TileSet",
    "W",
    "simulate",
    "tile01",
    "tile02",
    "tile03",
    "tile04",
    "tile05",
    "tile06",
    "tile07",
    "tile08",
    "tile09",
    "tile10",
    "tile11",
    "tile12",
    "tile13",
    "tile14",
    "tile15",
    "tile16",
    "tile_sheet",
]

N: Final = 0
E: Final = 1
S: Final = 2
W: Final = 3
CENTER: Final = -1

TILES: Final[Mapping[str, CarcassonneTile]] = MappingProxyType(
    {tile.letter: tile for tile in _native.CARCASSONNE_TILES}
)

tile01, tile02, tile03, tile04, tile05, tile06, tile07, tile08 = _native.COURSE_TILES[:8]
tile09, tile10, tile11, tile12, tile13, tile14, tile15, tile16 = _native.COURSE_TILES[8:]


def simulate(
    games: int,
    players: int = 2,
    *,
    seed: int = 0,
    start: int = 0,
    rules: Rules | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> NDArray[np.int32]:
    """Plays random games, and returns their final scores as an array of shape `(games, players)`.

    Row i depends only on `seed` and `start + i`. It uses all cores unless you give `threads`. With
    `progress=None`, a progress bar appears only for a long run in a terminal or notebook.

    >>> from tilerules.carcassonne import simulate
    >>> simulate(2, players=3, seed=7).tolist()
    [[17, 11, 16], [6, 17, 26]]
    """
    return _native.simulate_carcassonne(games, players, seed, start, rules, threads, progress)


def tile_sheet(*, course: bool = False, size: int | None = None) -> Picture:
    """A picture of the 24 kinds of tile, or of the course's sixteen tiles if `course` is True.

    >>> from tilerules.carcassonne import tile_sheet
    >>> tile_sheet(course=True).save("tiles.svg")
    """
    return _native.carcassonne_sheet(course, size)
