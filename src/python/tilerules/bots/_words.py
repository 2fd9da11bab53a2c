"""Moves and judged turns as a player would say them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from tilerules import _native, carcassonne, tsuro
from tilerules._errors import RulesError
from tilerules.bots._players import Game, Move, check_game
from tilerules.bots._ranking import RankedMove
from tilerules.bots._turns import TurnLoss


class TurnWords(NamedTuple):
    """A judged turn, with words for each part."""

    record: TurnLoss
    name: str
    move: str
    cost: str
    best: str

    def __str__(self) -> str:
        turn = self.record
        if turn.move == turn.best:
            return f"Turn {turn.turn}: {self.name} laid {self.move}. No better move was found."
        lost = f"Turn {turn.turn}: {self.name} lost {self.cost} by laying {self.move}."
        return f"{lost} The better move is {self.best}. {turn.reason}".rstrip()


def player_names(game: Game) -> list[str]:
    if isinstance(game, tsuro.Game):
        return list(game.colors)
    return list(game.names or (f"player {seat}" for seat in range(game.seats)))


def played_moves(game: Game) -> list[str]:
    """The words for each move so far."""
    before = game.copy()
    return [_native.move_words(before, before.undo()) for _ in game.history][::-1]


def turns_in_words(game: Game, turns: Iterable[TurnLoss]) -> list[TurnWords]:
    names, count, told = player_names(game), len(game.history), []
    for turn in turns:
        before = game.copy()
        undone = [before.undo() for _ in range(turn.turn, count + 1)] if turn.turn > 0 else []
        if undone[-1:] != [turn.move] or before.to_move != turn.seat:
            raise RulesError(f"the analysis is of another game: its turn {turn.turn} does not fit")
        move, best = (_native.move_words(before, one) for one in (turn.move, turn.best))
        cost = _native.cost_words(turn, isinstance(game, carcassonne.Game))
        told.append(TurnWords(turn, names[turn.seat], move, cost, best))
    return told


def describe(game: Game, item: Move | RankedMove | TurnLoss) -> str:
    """A legal move of `game`, or a record from `analyze(game)`, as a player would say it.

    >>> from tilerules import bots, carcassonne
    >>> bots.describe(carcassonne.Game(deck="E"), carcassonne.Move(2, 0, 1, ("bottom", None)))
    'tile E at rotation 2, with a meeple in the city at (0, 1)'
    """
    check_game(game)
    if isinstance(item, TurnLoss):
        return str(turns_in_words(game, [item])[0])
    move = item.move if isinstance(item, RankedMove) else item
    return _native.move_words(game, game.canonical(move))  # type: ignore[arg-type]
