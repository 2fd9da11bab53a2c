"""Tsuro's administrator: a referee, players in Python or over a socket, and tournaments.

A player is an object with the five methods of `Player`, or any bot.
"""

from tilerules.referee._games import Fault, Result, Standing, play_game, standings, tournament
from tilerules.referee._network import Server, connect
from tilerules.referee._players import LeastSymmetric, MostSymmetric, Player, RandomPlayer

__all__ = [
    "Fault",
    "LeastSymmetric",
    "MostSymmetric",
    "Player",
    "RandomPlayer",
    "Result",
    "Server",
    "Standing",
    "connect",
    "play_game",
    "standings",
    "tournament",
]

# Pickles name a class by its module, so that must be the public one.
for _class in (
    Fault,
    LeastSymmetric,
    MostSymmetric,
    Player,
    RandomPlayer,
    Result,
    Server,
    Standing,
):
    _class.__module__ = __name__
