"""Tsuro's values as the tuples, lists and dicts that students' solutions take, and back."""

import functools
from collections.abc import Mapping
from typing import Any

from tilerules._native import Board, Player, Tile

# Results hold a few lists of players, so anything deeper is a list that contains itself.
_MAX_DEPTH = 8


@functools.cache
def _paths(tile: Tile) -> tuple[tuple[int, int], ...]:
    return tile.paths


def to_plain(value: Any) -> Any:
    """Converts a tile, a player or a board to plain data: tuples, lists and dicts.

    A tile becomes four pairs of ports. A player becomes `(color, hand, has_dragon)`. A board
    becomes `({(x, y): tile}, {color: (x, y, port)})`. In a list or a tuple, each item is converted.
    Any other value, such as False, stays as it is.

    >>> from tilerules.tsuro import TILES, Player, to_plain
    >>> to_plain(Player("red", [TILES[0]]))
    ('red', [((0, 1), (2, 3), (4, 5), (6, 7))], False)
    """
    if isinstance(value, Tile):
        return _paths(value)
    if isinstance(value, Player):
        return value.color, [*map(_paths, value.hand)], value.has_dragon
    if isinstance(value, Board):
        tiles = {square: _paths(tile) for square, tile in value.tiles.items()}
        return tiles, dict(sorted(value.pawns.items()))
    if isinstance(value, list):
        return [*map(to_plain, value)]
    return tuple(map(to_plain, value)) if isinstance(value, tuple) else value


def from_plain(data: Any) -> Any:
    """Converts plain data back to a tile, a player or a board. It is the reverse of `to_plain`.

    The shape of the data tells which it is, and lists work as well as tuples. Raises RulesError for
    impossible data, such as a tile that uses a port twice, and TypeError for an unknown shape.

    >>> from tilerules.tsuro import from_plain
    >>> from_plain(("red", [((0, 1), (2, 3), (4, 5), (6, 7))], False))
    Player('red', [Tile(((0, 1), (2, 3), (4, 5), (6, 7)))])
    """
    return _read(data, _MAX_DEPTH)


def _read(data: Any, depth: int) -> Any:
    if isinstance(data, bool | Tile | Player | Board):
        return data
    if not isinstance(data, list | tuple) or depth == 0:
        raise TypeError(
            "plain data must be a tile (four pairs of ports), a player (color, hand, has_dragon),"
            f" a board (tiles, pawns) or a list of those, not {type(data).__name__}"
        )
    match data:
        case [str(color), hand, has_dragon]:
            return Player(color, map(Tile, hand), has_dragon)
        case [Mapping() as tiles, pawns]:
            return Board({square: Tile(paths) for square, paths in tiles.items()}, pawns)
        case [[int(), *_], *_]:
            return Tile(data)
    items = [_read(item, depth - 1) for item in data]
    return items if isinstance(data, list) else tuple(items)
