"""A Tsuro bot of your own, matched against the built-in ones.

It deals the hidden tiles several times, and searches each deal as if all hands were open. Nothing
here is particular to Tsuro: both games have these calls.

Usage: python tsuro_bot.py [GAMES]
"""

import sys

from tilerules import bots
from tilerules.tsuro import Game, Tile

UNDECIDED = 0.5


def value_after(game: Game, move: Tile, seat: int, depth: int, known: dict[int, float]) -> float:
    """The seat's share of the win, if the others play against it for `depth` more moves."""
    game.play(move)
    if game.results is not None:
        value = game.results[seat]
    elif depth == 0:
        value = UNDECIDED
    elif (value := known.get(game.key(), -1)) < 0:
        values = [value_after(game, one, seat, depth - 1, known) for one in game.legal_moves()]
        value = known[game.key()] = max(values) if game.to_move == seat else min(values)
    game.undo()
    return value


def open_hands(game: Game) -> Tile:
    seat, totals = game.to_move or 0, dict.fromkeys(game.legal_moves(), 0.0)
    for seed in range(8):
        deal, known = game.determinized(seed), dict[int, float]()
        for move in totals:
            totals[move] += value_after(deal, move, seat, 2, known)
    return max(totals, key=totals.__getitem__)


if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    for rival in bots.Random(), bots.Greedy():
        own, _ = bots.match([open_hands, rival], games, game="tsuro")
        interval = f"{own.win_rate_low:.0%} to {own.win_rate_high:.0%}"
        print(f"against {rival}: {own.win_rate:.0%} won ({interval})")
