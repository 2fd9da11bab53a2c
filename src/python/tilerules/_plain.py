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
    """A tile, a player or a board as plain data, or a list or tuple of them with each converted.

    A tile becomes four pairs of ports, a player `(color, hand, has_dragon)`, and a board
    `({(x, y): tile}, {color: (x, y, port)})`. Anything else, such as False, stays as it is.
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
    """The tile, player or board that plain data stands for. It is the reverse of `to_plain`.

    Each is known by its shape, in lists or tuples alike. Raises RulesError for one that has no
    meaning, such as a tile that uses a port twice, and TypeError for any other shape.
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
