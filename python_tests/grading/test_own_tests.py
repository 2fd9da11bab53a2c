"""Students' own tests are graded by the faulty solutions that they catch."""

import importlib

import pytest

from helpers import command, is_caught
from in_process import grade_in_process
from planting import sources, written
from tilerules import RulesError
from tilerules.grading import as_html, load_assignment
from tilerules.grading._running import own_tests, testing

NAMES = ["carcassonne", "scoring", "tsuro-python"]
FAULTS = {name: importlib.import_module(load_assignment(name).faults) for name in NAMES}

PYTEST = """
from tsuro import legal_play

BACK, ON = ((0, 1), (2, 3), (4, 5), (6, 7)), ((0, 5), (1, 4), (2, 7), (3, 6))
BOARD = ({}, {"red": (0, 0, 0)})

def test_a_forced_loss():
    assert legal_play(("red", [BACK], False), BOARD, BACK)

def test_mistaken():
    assert legal_play(("red", [BACK, ON], False), BOARD, BACK)

def test_endless():
    while True: pass
"""
UNITTEST = """
import unittest
from carcassonne_map import CarcassonneMap
from carcassonne_tile import tile01

class Tests(unittest.TestCase):
    def test_filled(self):
        land = CarcassonneMap()
        self.assertIs(land.get(0, 0), tile01)
        self.assertFalse(land.add(x=0, y=0, tile=tile01))
"""


def solution_with(name, faults, folder, monkeypatch):
    monkeypatch.setattr(testing, "_faults", faults)
    monkeypatch.setattr(testing, "_changed", set())
    module = FAULTS[name]
    # The classes that a fault changes must be put back afterwards.
    for owner in (getattr(module, one, None) for one in ("CarcassonneMap", "CarcassonneTile")):
        for fault in (fault for fault in faults if hasattr(owner, fault.function)):
            monkeypatch.setattr(owner, fault.function, getattr(owner, fault.function))
    for tile in module.TILES.values() if name == "carcassonne" else ():
        monkeypatch.setattr(tile, "_tile", tile._tile)
    files = getattr(module, "SOURCES", load_assignment(name).reference_files)
    return written(folder, {file: text + own_tests._PLANT for file, text in files.items()})


@pytest.mark.parametrize(
    ("name", "fault"),
    [(name, fault) for name in NAMES for fault in FAULTS[name].FAULTS],
    ids=lambda value: getattr(value, "kind", value),
)
def test_each_fault_is_one_and_gives_wrong_answers_not_errors(name, fault, tmp_path, monkeypatch):
    folder = solution_with(name, [fault], tmp_path, monkeypatch)
    report = grade_in_process(load_assignment(name, only=fault.check), folder)
    assert is_caught(report)
    assert "gave the wrong answer" in report.failures[0].headline


def test_the_solution_without_a_fault_is_right(tmp_path, monkeypatch):
    folder = solution_with("carcassonne", [], tmp_path, monkeypatch)
    assert grade_in_process(load_assignment("carcassonne"), folder).passed


def test_the_score_is_the_share_caught_and_unsound_tests_catch_nothing(tmp_path):
    files = {"tsuro.py": "raise SystemExit", "tests/test_it.py": PYTEST, "test_broken.py": "def ("}
    assignment = load_assignment("tsuro-python", tests=True, only="*a *loss*", timeout=0.1)
    report = assignment.grade(written(tmp_path / "ada", files))
    (missed,) = report.failures
    assert report.score == 0.5
    assert missed.message == (
        "no test fails on a solution in which legal_play allows a loss that can be avoided"
    )
    assert sorted(note.split()[0] for note in report.notes) == [
        "test_broken.py",
        "tests/test_it.py::test_endless",
        "tests/test_it.py::test_mistaken",
    ]
    assert "_holds" not in as_html(report)


def test_unittest_from_the_command_line(tmp_path):
    written(tmp_path / "ada", sources() | {"test_map.py": UNITTEST})
    done = command("grade", "carcassonne", "ada", "--tests", "--only", "add*filled*", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, "ada: 100.0%, 1 of 1 checks passed\n")


def test_the_hand_outs_tests_are_not_the_students(tmp_path):
    files = {"test_mine.py": f"# {own_tests.PUBLIC_MARK}\n{UNITTEST}"}
    report = load_assignment("carcassonne", tests=True).grade(written(tmp_path / "ada", files))
    assert report.status.startswith("the submission has no test_*.py of its own")


def test_a_part_has_only_its_own_faults_and_a_program_has_none():
    assert len(load_assignment("carcassonne", part="short-a", tests=True).weights) == 5
    with pytest.raises(RulesError, match="only for the built-in Python"):
        load_assignment("tsuro", tests=True)
