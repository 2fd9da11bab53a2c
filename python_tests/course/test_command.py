"""`tilerules grade`, its files and its usage."""

import csv
import json
import os
import sys

import pytest

from helpers import command, run
from planting import TAKES_FILLED, planted, tsuro_program

FAULT = "add refuses a filled square"


def test_a_class_is_graded_whatever_one_student_does(tmp_path):
    names = ["zoë", "=1+1;=2", "broken"]
    planted(tmp_path / names[0])
    planted(tmp_path / names[1], TAKES_FILLED)
    planted(
        tmp_path / names[2], ("EDGES = ", "print('\\x1b[2J'); __import__('os').abort(); EDGES = ")
    )
    done = command(
        "grade",
        "carcassonne",
        *names,
        "--part",
        "long-a",
        "--json",
        "r.json",
        "--csv",
        "r.csv",
        "--verbose",
        cwd=tmp_path,
    )
    assert (done.returncode, done.stderr) == (1, "")
    assert "1 of 3 submissions passed" in done.stdout
    assert "\x1b" not in done.stdout

    right, faulty, broken = submissions = json.loads((tmp_path / "r.json").read_text())[
        "submissions"
    ]
    assert [(entry["path"], entry["passed"]) for entry in submissions] == list(
        zip(names, [True, False, False], strict=True)
    )
    assert right["score"] == 1 > faulty["score"] > broken["score"] == 0
    assert list(right)[:4] == ["path", "passed", "score", "checks"]
    assert all(
        list(check)[:4] == ["name", "passed", "message", "repro"] for check in faulty["checks"]
    )
    assert [(entry["status"], entry["student"]) for entry in submissions] == [
        ("graded", name) for name in names
    ]
    assert right["checks"][0]["weight"] == 1
    with (tmp_path / "r.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [(row["path"], row[FAULT]) for row in rows] == [
        ("zoë", "1"),
        ("'=1+1;=2", "0"),
        ("broken", "0"),
    ]


def test_tsuro_writes_the_same_files(tmp_path):
    done = command(
        "grade",
        "tsuro",
        "--gradescope",
        "r.json",
        "--points",
        "20",
        "--only",
        "the last player left wins",
        "--",
        *tsuro_program(),
        "--seed",
        cwd=tmp_path,
    )
    assert done.returncode == 0
    assert json.loads((tmp_path / "r.json").read_text())["score"] == 20


@pytest.mark.parametrize(
    "arguments",
    [
        "carcassonne",
        "carcassonne missing",
        "carcassonne . --part z",
        "carcassonne . --seed -1",
        "carcassonne . --timeout nan",
        "carcassonne . --jobs 0",
        "carcassonne . --regrade",
        ". a.zip",
        "carcassonne . --json no/r",
        "carcassonne . --json r --csv r",
        "tsuro --",
        "chess",
        "carcassonne . --skip nothing",
        "carcassonne . --weight get",
        "carcassonne . --weight get=-1",
        "carcassonne . --adapter missing.py",
        "scoring . --tile-names missing.json",
        "missing.py .",
    ],
)
def test_wrong_usage_is_status_2(arguments, tmp_path):
    done = command("grade", *arguments.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr
    assert "Traceback" not in done.stderr
    assert not list(tmp_path.iterdir())


def test_a_pattern_that_the_shell_left_alone_is_expanded(tmp_path):
    for name in ("ada", "zoë 李"):
        planted(tmp_path / "all" / name)
    done = command(
        "grade", "carcassonne", os.path.join("all", "*"), "--part", "short-a", cwd=tmp_path
    )
    assert done.returncode == 0
    assert "zoë 李: 100.0%" in done.stdout
    assert "2 of 2 submissions passed" in done.stdout


def test_a_saved_repro_never_runs_on_our_own_solution(tmp_path):
    planted(tmp_path / "ada", TAKES_FILLED)
    command("grade", "carcassonne", "ada", "--only", FAULT, "--repros", "r", cwd=tmp_path)
    (repro,) = (tmp_path / "r").glob("*.py")
    assert "AssertionError: True" in run(sys.executable, repro, cwd=tmp_path / "ada").stderr
    assert "ModuleNotFoundError" in run(sys.executable, repro, cwd=tmp_path).stderr
