"""Tsuro's values as the plain data that students' solutions take, and back."""

import functools
from typing import Any

from tilerules import tsuro
from tilerules.generators._tsuro_games import TurnState
from tilerules.tsuro import TILES, Board, Player, Tile

_PATHS = {face: face.paths for tile in TILES for face in tile.rotations()}

# A right solution's file. It uses only public names, which later releases keep.
SOURCE = '''"""The Tsuro administrator on plain data, by the rules of tilerules."""

from tilerules import tsuro


def _players(players):
    return [tsuro.Player(color, map(tsuro.Tile, hand), dragon) for color, hand, dragon in players]


def _board(board):
    tiles, pawns = board
    return tsuro.Board({square: tsuro.Tile(tile) for square, tile in tiles.items()}, pawns)


def _plain(players):
    return [(one.color, [tile.paths for tile in one.hand], one.has_dragon) for one in players]


def legal_play(player, board, tile):
    return tsuro.legal_play(*_players([player]), _board(board), tsuro.Tile(tile))


def play_a_turn(pile, players, eliminated, board, tile):
    pile, players, eliminated, board, winners = tsuro.play_a_turn(
        [tsuro.Tile(one) for one in pile],
        _players(players),
        _players(eliminated),
        _board(board),
        tsuro.Tile(tile),
    )
    return (
        [one.paths for one in pile],
        _plain(players),
        _plain(eliminated),
        ({square: one.paths for square, one in board.tiles.items()}, dict(board.pawns)),
        winners and _plain(winners),
    )
'''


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
