"""Bots for both games, matches between any bots, and analysis of positions and games.

A bot is an object with `choose(game)`, which returns a legal move. These see no hidden tile.
"""

from tilerules.bots._analysis import analyze
from tilerules.bots._match import Standing, match
from tilerules.bots._players import Greedy, Random, Search
from tilerules.bots._ranking import RankedMove
from tilerules.bots._turns import TurnLoss
from tilerules.bots._words import describe

__all__ = [
    "Greedy",
    "Random",
    "RankedMove",
    "Search",
    "Standing",
    "TurnLoss",
    "analyze",
    "describe",
    "match",
]

# Pickles name a class by its module, so that must be the public one.
for _class in (Greedy, Random, RankedMove, Search, Standing, TurnLoss):
    _class.__module__ = __name__
