"""A small assignment and its class, for tests that are about the records and not the checks."""

import csv

from helpers import command
from planting import written

SETTINGS = """
from tilerules.grading import Assignment, check

@check(weight=3)
def small(student):
    student.double(1)

@check(weight=1, hidden=True)
def large(student):
    student.double(7001)

assignment = Assignment(
    "double", files={"double.py": ["double"]}, reference={"double": lambda n: 2 * n},
    checks=[small, large],
)
"""
# Solutions by their scores in per cent.
CODE = {
    100: "def double(n): return 2 * n",
    75: "def double(n): return n + 1",
    0: "def double(n): return n",
}


def folders(**scores):
    return {f"{name}/double.py": CODE[score] for name, score in scores.items()}


def canvas(**scores):
    """Each name is the start of Canvas's, such as `al_1` or `al_LATE_1`."""
    return {f"{name}_900{n}_double.py": CODE[scores[name]] for n, name in enumerate(scores)}


def moodle(scores):
    return {f"{name}_assignsubmission_file/double.py": CODE[scores[name]] for name in scores}


def grade(folder, *words):
    written(folder, {"course.py": SETTINGS})
    done = command("grade", "course.py", *words, cwd=folder)
    assert "Traceback" not in done.stderr
    return done


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def points(path):
    return {row["student"]: float(row["points"]) for row in rows(path)}
