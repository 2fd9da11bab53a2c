"""What the first release's graders promised: check names, weights and stored reports."""

import json
import pickle

import pytest

from helpers import FIXTURES
from planting import SOLUTIONS, tsuro_program
from tilerules.grading import Check, Report, grade_carcassonne, grade_tsuro

WEIGHTS = json.loads((FIXTURES / "weights-v1.json").read_text())


@pytest.mark.parametrize("part", WEIGHTS)
def test_checks_keep_their_names_weights_and_order(part):
    if part == "tsuro":
        report = grade_tsuro(tsuro_program())
    else:
        report = grade_carcassonne(SOLUTIONS / "plain", part=part)
    assert [(check.name, check.weight) for check in report.checks] == list(WEIGHTS[part].items())


def test_a_pickled_report_opens():
    report = pickle.loads((FIXTURES / "report-v1.pickle").read_bytes())
    checks = (Check("get", 3, True), Check("add", 1, False, "wrong", "assert 0\n"))
    assert report == Report("ada", checks)
    assert str(report) == "ada: 75.0%, 1 of 2 checks passed"
