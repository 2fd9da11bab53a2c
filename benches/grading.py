"""How long `tilerules grade` takes, from the start of the command to its end."""

import importlib
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tilerules.grading._tile_cases import METHODS

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python_tests"))
planting = importlib.import_module("planting")


def report(name: str, target: int, status: int, *arguments: str | Path) -> None:
    began = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-m", "tilerules", "grade", *arguments], capture_output=True
    )
    assert done.returncode == status, done.stderr
    print(f"| {name} | {time.perf_counter() - began:.1f} s | under {target} s |", flush=True)


def hanging(*methods: str) -> list[tuple[str, str]]:
    """Changes that make each method hang at once."""
    return [
        (f"def {name}(", f"def {name}(*_, **__):\n        while True: pass\n    def unused(")
        for name in methods
    ]


if __name__ == "__main__":
    print("| submission | measured | target |\n|---|---|---|")
    report("Carcassonne, right", 3, 0, "carcassonne", planting.SOLUTIONS / "plain")
    faults = {
        "on loops": [planting.NEVER_ENDS],
        "on import": [("EDGES = ", "while True: pass\nEDGES = ")],
        "in every check": hanging(
            *METHODS,
            "rotate",
            "add",
            "get",
            "get_all_coords",
            "find_map_border",
            "walk",
            "trace_city",
        ),
    }
    for where, changes in faults.items():
        with tempfile.TemporaryDirectory() as scratch:
            folder = planting.planted(Path(scratch, "student"), *changes)
            report(f"Carcassonne, hangs {where}", 15, 1, "carcassonne", folder)
    report("Tsuro, right", 3, 0, "tsuro", "--", *planting.tsuro_program())
    report("Tsuro, never answers", 15, 1, "tsuro", "--", sys.executable, "-c", "while True: pass")
