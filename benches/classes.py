"""Whether a large class takes time in proportion, and no more memory."""

import importlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python_tests" / "support"))
planting = importlib.import_module("planting")


def download(students: int) -> dict[str, str]:
    """A Canvas download in which every third student has a fault."""
    kinds = [planting.sources(), planting.sources(), planting.sources(planting.TAKES_FILLED)]
    return {
        f"student{number}x_{1000 + number}_{9000 + 2 * number + index}_{name}": text
        for number in range(students)
        for index, (name, text) in enumerate(kinds[number % 3].items())
    }


def measure(students: int) -> tuple[float, float]:
    """The seconds, and the peak MB of the largest process, which is the grader."""
    outputs = ["--html", "pages", "--json", "r.json", "--csv", "r.csv"]
    outputs += ["--canvas", "c.csv", "--title", "Tracing"]
    command = [sys.executable, "-m", "tilerules", "grade", "carcassonne", "all.zip", *outputs]
    with tempfile.TemporaryDirectory() as scratch:
        planting.written(Path(scratch, "all.zip"), download(students))
        began = time.perf_counter()
        with subprocess.Popen(command, cwd=scratch, stdout=subprocess.DEVNULL) as grader:
            usage = os.wait4(grader.pid, 0)[2]
        seconds = time.perf_counter() - began
        assert len(list(Path(scratch, "pages").glob("*-feedback.html"))) == students
    return seconds, usage.ru_maxrss / 1024


if __name__ == "__main__":
    print("| students | time | the grader's peak memory |\n|---|---|---|")
    for count in (30, 300):
        seconds, megabytes = measure(count)
        print(f"| {count} | {seconds:.1f} s | {megabytes:.0f} MB |", flush=True)
