"""Plays many games of each kind, over all player counts and rules, looking for a fault.

Usage: python soak.py [GAMES]
"""

import itertools
import sys

from tilerules import carcassonne, tsuro

if __name__ == "__main__":
    total = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000_000
    variants = list(itertools.product(range(2, 6), (1, 2, 3), (2, 4)))
    games = -(-total // len(variants))
    for seed, (players, edition, small_city) in enumerate(variants):
        rules = carcassonne.Rules(edition, small_city)
        scores = carcassonne.simulate(games, players, seed=seed, rules=rules, progress=False)
        assert scores.min() >= 0
        # The highest score is the likeliest to be wrong, so its game goes through checked play.
        row = int(scores.max(axis=1).argmax())
        game = carcassonne.Game.simulated(row, players, seed=seed, rules=rules)
        assert carcassonne.Game.from_json(game.to_json()).scores == scores[row].tolist()
    print(f"Carcassonne: {games * len(variants):,} games without a fault")

    games = -(-total // 7)
    for players in range(2, 9):
        assert tsuro.simulate(games, players, seed=players, progress=False).any(axis=1).all()
    print(f"Tsuro: {games * 7:,} games without a fault")
