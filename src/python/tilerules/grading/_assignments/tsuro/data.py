"""Tsuro's values as the plain data that students' solutions take, and back."""

import functools
from typing import Any

from tilerules import tsuro
from tilerules.generators._tsuro_games import TurnState
from tilerules.tsuro import TILES, Board, Player, Tile

_PATHS = {face: face.paths for tile in TILES for face in tile.rotations()}


def plain(value: Any) -> Any:
    if isinstance(value, Tile):
        return _PATHS[value]
    if isinstance(value, Player):
        return value.color, [_PATHS[tile] for tile in value.hand], value.has_dragon
    if isinstance(value, Board):
        tiles = {square: _PATHS[tile] for square, tile in value.tiles.items()}
        return tiles, dict(sorted(value.pawns.items()))
    if isinstance(value, list):
        return [plain(item) for item in value]
    return tuple(map(plain, value)) if isinstance(value, tuple) else value


_tile = functools.cache(Tile)


def tile(paths: Any) -> Tile:
    return _tile(paths) if type(paths) is tuple and type(paths[0]) is tuple else Tile(paths)


def player(data: Any) -> Player:
    color, hand, has_dragon = data
    return Player(color, map(tile, hand), bool(has_dragon))


def board(data: Any) -> Board:
    tiles, pawns = data
    return Board({square: tile(paths) for square, paths in tiles.items()}, pawns)


def turn_state(pile: Any, players: Any, eliminated: Any, laid: Any, paths: Any) -> TurnState:
    playing, out = ([player(data) for data in group] for group in (players, eliminated))
    return TurnState([*map(tile, pile)], playing, out, board(laid), tile(paths))


def question(mover: Any, laid: Any, paths: Any) -> tuple[Player, Board, Tile]:
    return player(mover), board(laid), tile(paths)


def legal_play(*arguments: Any) -> bool:
    return tsuro.legal_play(*question(*arguments))


def play_a_turn(*state: Any) -> Any:
    return plain(tsuro.play_a_turn(*turn_state(*state)))
