"""Whole Tsuro games, as the turns that an administrator would be asked to play."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tilerules.tsuro import Board, Game, Player, Tile


class TurnState(NamedTuple):
    """The five arguments of `play_a_turn`. `tile` is already out of the first player's hand."""

    pile: list[Tile]
    players: list[Player]
    eliminated: list[Player]
    board: Board
    tile: Tile


def turn_arguments(game: Game, tile: Tile) -> TurnState:
    """The turn in which the game's mover plays the tile."""
    mover, *others = game.players
    return TurnState(game.pile, [mover._without(tile), *others], game.eliminated, game.board, tile)


def game_turns(chance: random.Random, players: int | Sequence[str]) -> list[TurnState]:
    return [turn_arguments(before, tile) for before, tile, _ in game_moves(chance, players)]


def game_moves(
    chance: random.Random, players: int | Sequence[str]
) -> Iterator[tuple[Game, Tile, Game]]:
    """Each tile of one game, with the game before and after it is played.

    Random games seldom reach the rare cases, so some spare every pawn and some spare none.
    """
    seed = chance.getrandbits(64)
    game = Game(players, seed=seed)
    if chance.random() < 0.3:
        # Players who start side by side meet early, which gives simple cases of the rare endings.
        colors = game.colors
        marks = Board().free_start_marks()[: len(colors) + 1]
        starts = dict(zip(colors, chance.sample(marks, len(colors)), strict=True))
        game = Game(colors, seed=seed, starts=starts)
    care, cruel = chance.choice(
        [(0.0, False), (0.8, False), (1.0, False), (1.0, False), (1.0, True)]
    )
    while mover := game.current_player:
        moves = game.legal_moves()
        chance.shuffle(moves)
        tile = moves[0]
        if chance.random() < care:
            board = game.board
            losses = [len(board._eliminated_by(mover, move)) for move in moves]
            tile = moves[losses.index(max(losses) if cruel else min(losses))]
        before, game = game, game.copy()
        game.play(tile)
        yield before, tile, game
