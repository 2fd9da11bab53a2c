"""Whole Tsuro games, as the turns that an administrator would be asked to play."""

import random
from typing import NamedTuple

from tilerules.tsuro import Board, Game, Player, Tile, play_a_turn


class TurnState(NamedTuple):
    """The five arguments of `play_a_turn`: `tile` has left the first player's hand."""

    pile: list[Tile]
    players: list[Player]
    eliminated: list[Player]
    board: Board
    tile: Tile


def game_turns(chance: random.Random, players: int) -> list[TurnState]:
    """Random players seldom last until the dragon, so these often spare everyone they can."""
    game = Game(players, seed=chance.getrandbits(64))
    mercy = chance.choice([0.0, 0.8, 1.0, 1.0])
    turns = []
    while mover := game.current_player:
        pile, others, eliminated, board = game.pile, game.players[1:], game.eliminated, game.board
        options = []
        for tile in game.legal_moves():
            hand = [held for held in mover.hand if not held.same_tile(tile)]
            playing = [Player(mover.color, hand, mover.has_dragon), *others]
            options.append(TurnState(pile, playing, eliminated, board, tile))
        chance.shuffle(options)
        if chance.random() < mercy:
            options.sort(key=lambda option: len(play_a_turn(*option).eliminated))
        turns.append(options[0])
        game.play(options[0].tile)
    return turns
