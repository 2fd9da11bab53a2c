"""Referees many games of misbehaving players over loopback, and checks how each one ends.

Usage: python soak_referee.py [GAMES]
"""

import importlib
import random
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python_tests" / "support"))
rogues = importlib.import_module("rogues")


def reasons_in_game(seed: int) -> list[str]:
    chance = random.Random(seed)
    kinds = [*rogues.CHEATS, *rogues.MISHAPS, None, None, None]
    faults = [(chance.choice(kinds), chance.randrange(6)) for _ in range(2 + seed % 7)]
    return [fault.reason for fault in rogues.check_game(faults, seed, timeout=2).faults]


if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    # Most of a game's time is the wait for its silent players.
    with ThreadPoolExecutor(16) as pool:
        reasons = Counter(one for game in pool.map(reasons_in_game, range(games)) for one in game)
    print(f"{games:,} games ended rightly, with {reasons.total():,} replacements: {dict(reasons)}")
