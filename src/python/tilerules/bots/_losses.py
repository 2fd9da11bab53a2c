"""What a move loses, by a search's word and by playouts to the end."""

from __future__ import annotations

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

from tilerules import tsuro
from tilerules.bots._intervals import of_mean
from tilerules.bots._players import Game

COSTLY_POINTS = 3.0
COSTLY_SHARE = 0.15
MOST_DEALS = 1000
# A move is played out if the search puts its loss at this part of a costly one.
_SUSPICIOUS = 0.9
# About this part of a loss that the search sees is real, since it picks the move that looks best.
_REAL = 0.75


@dataclass
class Loss:
    """Of value, or of the chance to win."""

    # What counts as costly.
    threshold: float
    by_search: float
    # What the best move gained on each deal that was played out.
    gains: Sequence[float] = ()

    def estimate(self) -> tuple[float, float]:
        """The search's figure and the playouts', each weighed by its precision; and the error.

        The playouts alone would overstate a costly move, since luck helps some over the threshold.
        """
        guess, doubt = _REAL * self.by_search, (self.threshold / 3 + self.by_search / 4) ** 2
        # Deals that all end alike do not show that the next one would.
        count, surprise = len(self.gains), (5 * self.threshold) ** 2
        noise = (statistics.variance(self.gains) + surprise / count) / count
        weight = doubt / (doubt + noise)
        return guess + weight * (statistics.fmean(self.gains) - guess), math.sqrt(weight * noise)

    @property
    def size(self) -> float:
        return self.estimate()[0] if self.gains else self.by_search

    def may_be_costly(self) -> bool:
        if self.gains:
            return sum(self.estimate()) >= self.threshold
        return self.by_search >= _SUSPICIOUS * self.threshold

    def holds_up(self) -> bool:
        return bool(self.gains) and of_mean(self.gains)[0] > 0


def playouts_for(iterations: float, game: Game) -> float:
    """How many games to the end take as long as so many of a search's iterations."""
    if isinstance(game, tsuro.Game):
        return iterations * 3 * len(game.players) / (len(tsuro.TILES) - len(game.board.tiles))
    # Near the end, an iteration is itself a game to the end.
    return iterations * min(game.seats / (sum(game.tiles_left.values()) + 1), 1)
