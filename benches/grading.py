"""How long `tilerules grade` takes, from the start of the command to its end."""

import importlib
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python_tests" / "support"))
planting = importlib.import_module("planting")


def report(name: str, status: int, *arguments: str | Path) -> None:
    command = [sys.executable, "-m", "tilerules", "grade", *arguments]
    with tempfile.TemporaryDirectory() as scratch:
        began = time.perf_counter()
        done = subprocess.run(command, capture_output=True, cwd=scratch)
        seconds = time.perf_counter() - began
    assert done.returncode == status, done.stderr
    print(f"| {name} | {seconds:.1f} s |", flush=True)


def faulty(name: str, grader: str, solution: str, change: tuple[str, str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = planting.planted(Path(scratch, "student"), change, solution=solution)
        report(f"{grader}, {name}", 1, grader, folder)


if __name__ == "__main__":
    print("| submission | time |\n|---|---|")
    report("carcassonne, right", 0, "carcassonne", planting.SOLUTIONS / "plain")
    report("scoring, right, by flood fill", 0, "scoring", planting.SOLUTIONS / "scoring_flood")
    report("tsuro-python, right", 0, "tsuro-python", planting.SOLUTIONS / "tsuro_plain")
    report("tsuro, right", 0, "tsuro", "--", *planting.tsuro_program())
    faulty("hangs on loops", "carcassonne", "plain", planting.NEVER_ENDS)
    faulty("hangs on import", "carcassonne", "plain", ("EDGES = ", "while True: pass\nEDGES = "))
    report("tsuro, never answers", 1, "tsuro", "--", sys.executable, "-c", "while True: pass")
