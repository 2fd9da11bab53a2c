"""One road or city as long as the box is large, for solutions that give up at some size."""

import functools
import random
from collections.abc import Sequence

from tilerules.carcassonne import CENTER, CarcassonneMap, CarcassonneTile, E, N, S, W
from tilerules.generators._builder import SIDES, Square, beyond

BOX = 72


def _walk(first: Square, sides: Sequence[int]) -> list[Square]:
    squares = [first]
    for side in sides:
        squares.append(beyond(squares[-1], side))
    return squares


def _snake(heading: int) -> list[int]:
    """It winds to and fro, with a free row between its rows."""
    left, right = [(heading + 3) % 4] * 8, [(heading + 1) % 4] * 8
    return ([heading] * 2 + left + [heading] * 2 + right) * 4


def _ring(heading: int) -> list[int]:
    """A thin rectangle of as many squares as the box has tiles, which begins at a corner."""
    lengths = [BOX // 2 - 2, 2, BOX // 2 - 2, 1]
    return [(heading + turns) % 4 for turns, length in enumerate(lengths) for _ in range(length)]


def _path(kind: str, *, closed: bool, loop: bool = False) -> list[Square]:
    """The squares of the region. The start tile is the first, unless it is a loop."""
    if loop:
        return _walk((0, -1), _ring(S))
    if kind == "city":
        return _walk((0, 0), _snake(N))[: BOX + (not closed)]
    # A road that is to be closed needs an end on both sides of the start tile.
    return [(-1, 0)] * closed + _walk((0, 0), _snake(E))[: BOX + 1 - 2 * closed]


@functools.cache
def _runs_through(tile: CarcassonneTile, kind: str, sides: tuple[int, ...]) -> bool:
    """Whether the tile has a road or city that uses these sides and no other."""
    if kind == "city":
        joined = [side for side in SIDES if tile.city_connects(sides[0], side)]
        return tile.edge_has_city(sides[0]) and joined == sorted(sides)
    other = sides[1] if len(sides) > 1 else CENTER
    return tile.edge_has_road(sides[0]) and tile.road_get_connection(sides[0]) == other


def long_region(
    rng: random.Random,
    tiles: Sequence[CarcassonneTile],
    kind: str,
    *,
    closed: bool,
    loop: bool = False,
) -> list[tuple[Square, CarcassonneTile]]:
    """The tiles to add after the start tile, in order. It ends early if `tiles` lacks a shape."""
    land, laid = CarcassonneMap(), []
    squares = _path(kind, closed=closed, loop=loop)
    for index, square in enumerate(squares[:BOX]):
        if land.get(*square):
            continue
        beside = (squares[index - 1], squares[(index + 1) % len(squares)])
        sides = tuple(side for side in SIDES if beyond(square, side) in beside)
        suited = [tile for tile in tiles if _runs_through(tile, kind, sides)]
        if not (suited := [tile for tile in suited if land.add(*square, tile, tryOnly=True)]):
            break
        laid.append((square, rng.choice(suited)))
        land.add(*square, laid[-1][1])
    return laid


def straight_lines() -> list[list[tuple[Square, CarcassonneTile]]]:
    """The whole box in one line, each way; and then a cross. Maps of a fixed size fail on these."""
    road, city = CarcassonneTile("U", 1), CarcassonneTile("G", 1)
    tiles = {N: city, E: road, S: road, W: road}
    lines = [
        [(square, tiles[side]) for square in _walk((0, 0), [side] * (BOX - 1))[1:]]
        for side in SIDES
    ]
    return [*lines, [laid for line in lines for laid in line[:17]]]


def limit_factor(tiles: int) -> float:
    """Plain solutions take quadratic time or more, so a call on a larger map gets more."""
    return min(max(1, (tiles / 5) ** 2), 10)
