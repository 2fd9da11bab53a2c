"""Tsuro's values as the plain data that students' solutions take, and back."""

import functools
from typing import Any

from tilerules import tsuro
from tilerules.generators._tsuro_games import TurnState
from tilerules.tsuro import Board, Player, Tile, to_plain

# A right solution's file. It uses only public names, which later releases keep.
SOURCE = '''"""The Tsuro administrator on plain data, by the rules of tilerules."""

from tilerules import tsuro


def legal_play(player, board, tile):
    return tsuro.legal_play(*tsuro.from_plain([player, board, tile]))


def play_a_turn(pile, players, eliminated, board, tile):
    state = tsuro.from_plain([pile, players, eliminated, board, tile])
    return tsuro.to_plain(tsuro.play_a_turn(*state))
'''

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
    return to_plain(tsuro.play_a_turn(*turn_state(*state)))
