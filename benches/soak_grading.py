"""Grades right solutions on many seeds, on a machine that keeps getting in the way.

Busy processes run beside the grader, and its processes and the students' are suspended and resumed
at random. The exit status is 1 unless every grading gives 100%.
"""

import argparse
import contextlib
import importlib
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import psutil

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python_tests" / "support"))
planting = importlib.import_module("planting")

TILERULES = [sys.executable, "-m", "tilerules"]
FOLDERS = {
    "carcassonne": ["plain", "recursive", "strict"],
    "scoring": ["scoring_flood", "scoring_union", "scoring_own"],
    "tsuro-python": ["tsuro_plain", "tsuro_loose", "tsuro_own"],
}
# Each is one run of the command, with the number of submissions in it.
RUNS: list[tuple[list[Any], int]] = [
    *(([name, *(planting.SOLUTIONS / one for one in FOLDERS[name])], 3) for name in FOLDERS),
    (["tsuro", "--", *planting.tsuro_program(), "loose"], 1),
    (["tsuro-legal-play", "--", *TILERULES, "tsuro", "legal-play"], 1),
    (["tsuro-player", "--", sys.executable, planting.SOLUTIONS / "tsuro_player.py"], 1),
]
# Most pauses are short. The longest is past the guard on sleep.
PAUSES = {0.05: 50, 0.2: 30, 0.5: 15, 2: 4, 12: 0.5}


def disturb(grader: psutil.Popen, rng: random.Random) -> int:
    """Suspends some of the grader's processes now and then, and returns how often."""
    count = 0
    while grader.poll() is None:
        time.sleep(rng.uniform(0, 1))
        with contextlib.ExitStack() as resume, contextlib.suppress(psutil.Error):
            students = grader.children(recursive=True)
            some = rng.sample(students, len(students) // 2)
            choices: list[Sequence[psutil.Process]] = [
                [grader],
                students,
                some,
                [grader, *students],
            ]
            for process in rng.choice(choices):
                process.suspend()
                resume.callback(resumed, process)
            time.sleep(rng.choices(list(PAUSES), list(PAUSES.values()))[0])
            count += 1
    return count


def resumed(process: psutil.Process) -> None:
    with contextlib.suppress(psutil.Error):
        process.resume()


def graded(number: int) -> tuple[list[str], int]:
    """What went wrong in one run, and how often it was disturbed."""
    seed, which = divmod(number, len(RUNS))
    (name, *given), count = RUNS[which]
    with tempfile.TemporaryDirectory() as scratch:
        command = [*TILERULES, "grade", name, "--seed", str(seed), "--json", "r.json", *given]
        quiet: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with psutil.Popen(list(map(str, command)), cwd=scratch, **quiet) as grader:
            pauses = disturb(grader, random.Random(number))
        reports = json.loads(Path(scratch, "r.json").read_bytes())["submissions"]
    assert len(reports) == count
    failed = (one for one in reports if one["score"] != 1)
    return [f"{name}, seed {seed}: {one['status']}, {one['score']}" for one in failed], pauses


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=500, help="gradings at least (default 500)")
    parser.add_argument("--jobs", type=int, default=6, help="graders at a time (default 6)")
    options = parser.parse_args()
    each_seed = sum(count for _, count in RUNS)
    seeds = -(-options.count // each_seed)
    spin = [sys.executable, "-c", "while True: pass"]
    busy = [subprocess.Popen(spin) for _ in range(os.cpu_count() or 1)]
    try:
        with ThreadPoolExecutor(options.jobs) as pool:
            results = list(pool.map(graded, range(seeds * len(RUNS))))
    finally:
        for process in busy:
            process.kill()
    failures = [failure for found, _ in results for failure in found]
    print(*failures, sep="\n")
    print(
        f"{seeds * each_seed} gradings on {seeds} seeds, beside {len(busy)} busy processes and "
        f"with {sum(pauses for _, pauses in results)} pauses: {len(failures)} below 100%"
    )
    return int(bool(failures))


if __name__ == "__main__":
    sys.exit(main())
