"""Plays many games of each kind, over all player counts and rules, looking for a fault.

Usage: python soak.py [GAMES [CHECKED]]. CHECKED games are also compared with the plain model.
"""

import importlib
import itertools
import random
import sys
from collections.abc import Sequence
from pathlib import Path

from tilerules import carcassonne, tsuro

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python_tests" / "support"))
harness = importlib.import_module("harness")


def simulate(title: str, all_rules: Sequence[carcassonne.Rules], total: int) -> None:
    variants = list(itertools.product(all_rules, range(2, 6)))
    games = -(-total // len(variants))
    for seed, (rules, players) in enumerate(variants):
        if seed % 8 == 3 and "inns_cathedrals" in rules.expansions:
            players += 1
        scores = carcassonne.simulate(games, players, seed=seed, rules=rules, progress=False)
        assert scores.min() >= 0
        # The highest score is the likeliest to be wrong, so its game goes through checked play.
        row = int(scores.max(axis=1).argmax())
        game = carcassonne.Game.simulated(row, players, seed=seed, rules=rules)
        assert game.scores == scores[row].tolist()
        harness.check_records(game)
    print(f"{title}: {games * len(variants):,} games without a fault", flush=True)


if __name__ == "__main__":
    total = int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000
    checked = int(sys.argv[2]) if len(sys.argv) > 2 else 160
    editions = itertools.product((1, 2, 3), (2, 4))
    simulate("the base game", [carcassonne.Rules(*edition) for edition in editions], total)
    simulate("all combinations of additions", harness.every_combination(), total)
    own = [harness.random_rules(random.Random(seed), own_tiles=True) for seed in range(500)]
    simulate("500 boxes of random tiles", own, total)
    for seed, rules in zip(range(checked // 2), itertools.cycle(harness.every_combination())):
        harness.play_checked(seed, rules)
        harness.play_checked(seed, own[seed % len(own)])
    print(f"against the model at each step: {checked // 2 * 2:,} games without a fault")

    games = -(-total // 7)
    for players in range(2, 9):
        assert tsuro.simulate(games, players, seed=players, progress=False).any(axis=1).all()
    print(f"Tsuro: {games * 7:,} games without a fault")
