"""The legal moves of a position, from the best to the worst."""

from __future__ import annotations

import math
from typing import NamedTuple

from tilerules import tsuro
from tilerules.bots._intervals import Z
from tilerules.bots._players import Game, Move, Search


class RankedMove(NamedTuple):
    """A legal move, with its value to the mover and how much less that is than the best move's.

    Values are points of lead in Carcassonne, and shares of the win in Tsuro. The loss has a 95%
    interval. `win_chance` is the share of the win to expect, and decides the rank. `samples` is how
    many deals the move was tried on: one that looks poor gets few or none, and so does one that is
    `exact`.
    """

    rank: int
    move: Move
    value: float
    loss: float
    samples: int
    win_chance: float = math.nan
    loss_low: float = math.nan
    loss_high: float = math.nan
    exact: bool = False


def greatest_loss(game: Game) -> float:
    return 1.0 if isinstance(game, tsuro.Game) else math.inf


def ranked_moves(game: Game, search: Search, kept: Move | None) -> list[RankedMove]:
    """`kept` is tried on as many deals as the best move."""
    rated, most, ranked = search._rate(game, kept), greatest_loss(game), []
    top = min(rated[0][1], most)
    for rank, (move, value, chance, error, samples, exact) in enumerate(rated, 1):
        value = chance if isinstance(game, tsuro.Game) else value
        # A safer move can rank above one that has more points.
        loss, low, high = (
            min(max(top - value + side * Z * error, 0.0), most) for side in (0, -1, 1)
        )
        ranked.append(RankedMove(rank, move, value, loss, samples, chance, low, high, exact))
    return ranked
