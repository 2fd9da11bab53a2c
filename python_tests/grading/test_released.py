"""What released graders promised: check names and weights, and stored reports."""

import json
import pickle

import pytest

from helpers import FIXTURES
from planting import TAKES_FILLED, planted, tsuro_program
from tilerules.grading import as_text, load_assignment

WEIGHTS = json.loads((FIXTURES / "weights.json").read_text())

# name: a right solution, a fault, and the checks that are shown.
REPORTS = {
    "carcassonne": ("plain", TAKES_FILLED, ["get", "add refuses*"]),
    "scoring": ("scoring_flood", ("2 * pennants", "pennants"), ["*roads", "*pennants"]),
    "tsuro-python": ("tsuro_plain", ("return all(", "return any("), ["*avoided", "*forced*"]),
    "tsuro": (None, ("order[1:] + order[:1]", "order"), ["the order*", "the tile*"]),
}


@pytest.mark.parametrize("name", WEIGHTS)
def test_checks_keep_their_names_weights_and_order(name):
    assignment, _, part = name.partition(" ")
    whole = load_assignment(assignment, **({"part": part} if part else {}))
    found = [whole.customized(only=check).weights.popitem() for check in WEIGHTS[name]]
    assert [(check.removesuffix(" (large)"), n) for check, n in found] == [*WEIGHTS[name].items()]
    assert found == [pair for pair in whole.weights.items() if pair in found]


def whole_report(name, folder):
    solution, fault, only = REPORTS[name]
    given = planted(folder, fault, solution=solution) if solution else tsuro_program(folder, fault)
    report = load_assignment(name, only=only).grade(given)
    program = report.failures[0].program or "PROGRAM"
    return as_text(report).replace(program, "PROGRAM").replace(str(folder), "FOLDER") + "\n"


@pytest.mark.parametrize("name", REPORTS)
def test_a_whole_report(name, tmp_path):
    assert whole_report(name, tmp_path) == (FIXTURES / "reports" / f"{name}.txt").read_text()


def test_a_pickled_report_of_version_1_opens():
    report = pickle.loads((FIXTURES / "report-v1.pickle").read_bytes())
    assert [
        (one.name, one.weight, one.passed, one.message, one.repro) for one in report.checks
    ] == [
        ("get", 3, True, "", ""),
        ("add", 1, False, "wrong", "assert 0\n"),
    ]
    assert (str(report), report.status) == ("ada: 75.0%, 1 of 2 checks passed", "graded")


def test_pickled_reports_of_version_2_open():
    graded, unusable, broken = pickle.loads((FIXTURES / "report-v2.pickle").read_bytes())
    assert (graded.student, graded.id, graded.late, graded.score) == ("al", "7", True, 0.6)
    (check,) = graded.failures
    assert "expected: False\n  got:      True\n\nThe map before" in check.message
    assert check.hidden
    assert "m.add(" in check.repro
    assert [picture[:4] for _, picture in check.pictures] == ["<svg"] * 2
    assert (unusable.graded, unusable.score) == (False, 0)
    assert unusable.status.endswith("it has text.html")
    assert broken.status.startswith("grader error: ")
    assert broken.score != broken.score
