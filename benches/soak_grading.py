"""Grades each right solution on 50 seeds, and on some of them again beside busy processes."""

import importlib
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tilerules.grading import Report, load_assignment

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python_tests" / "support"))
planting = importlib.import_module("planting")

SEEDS = range(50)
BUSY_SEEDS = range(2)
FOLDERS = {
    "carcassonne": ["plain", "recursive", "strict"],
    "scoring": ["scoring_flood", "scoring_union", "scoring_own"],
    "tsuro-python": ["tsuro_plain", "tsuro_loose", "tsuro_own"],
}
SUBMISSIONS = [
    *((name, planting.SOLUTIONS / folder) for name in FOLDERS for folder in FOLDERS[name]),
    ("tsuro", planting.tsuro_program()),
    ("tsuro", [*planting.tsuro_program(), "loose"]),
    ("tsuro", [sys.executable, "-m", "tilerules", "tsuro", "play-a-turn"]),
]


def reports(seed: int) -> list[Report]:
    return [load_assignment(name, seed=seed).grade(given) for name, given in SUBMISSIONS]


def main() -> int:
    with ProcessPoolExecutor() as pool:
        quiet = list(pool.map(reports, SEEDS))
    failed = [(seed, report) for seed in SEEDS for report in quiet[seed] if not report.passed]
    for seed, report in failed:
        print(f"seed {seed}: {report}\n{report.failures[0]}")
    spin = [sys.executable, "-c", "while True: pass"]
    busy = [subprocess.Popen(spin) for _ in range(2 * (os.cpu_count() or 1))]
    try:
        changed = [seed for seed in BUSY_SEEDS if reports(seed) != quiet[seed]]
    finally:
        for process in busy:
            process.kill()
    print(f"{len(SUBMISSIONS)} right solutions on {len(SEEDS)} seeds: {len(failed)} failed")
    print(f"{len(BUSY_SEEDS)} seeds beside {len(busy)} busy processes: {len(changed)} changed")
    return int(bool(failed or changed))


if __name__ == "__main__":
    sys.exit(main())
