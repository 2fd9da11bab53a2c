"""Whole Tsuro games, as the turns that an administrator would be asked to play."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from tilerules.tsuro import Board, Game, Player, Tile, play_a_turn


class TurnState(NamedTuple):
    """The five arguments of `play_a_turn`: `tile` has left the first player's hand."""

    pile: list[Tile]
    players: list[Player]
    eliminated: list[Player]
    board: Board
    tile: Tile


def game_turns(chance: random.Random, players: int | Sequence[str]) -> list[TurnState]:
    """Random games seldom reach the rare cases, so some spare every pawn and some spare none."""
    seed = chance.getrandbits(64)
    game = Game(players, seed=seed)
    if chance.random() < 0.3:
        # Players who start side by side meet early, which gives simple cases of the rare endings.
        colors = game.colors
        marks = [(place // 2, 0, place % 2) for place in range(len(colors) + 1)]
        starts = dict(zip(colors, chance.sample(marks, len(colors)), strict=True))
        game = Game(colors, seed=seed, starts=starts)
    care, cruel = chance.choice(
        [(0.0, False), (0.8, False), (1.0, False), (1.0, False), (1.0, True)]
    )
    turns = []
    while mover := game.current_player:
        pile, others, eliminated, board = game.pile, game.players[1:], game.eliminated, game.board
        options = []
        for tile in game.legal_moves():
            hand = [held for held in mover.hand if not held.same_tile(tile)]
            playing = [Player(mover.color, hand, mover.has_dragon), *others]
            options.append(TurnState(pile, playing, eliminated, board, tile))
        chance.shuffle(options)
        if chance.random() < care:
            options.sort(key=lambda option: len(play_a_turn(*option).eliminated), reverse=cruel)
        turns.append(options[0])
        game.play(options[0].tile)
    return turns
