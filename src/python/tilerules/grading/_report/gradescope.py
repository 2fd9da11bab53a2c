"""A report as Gradescope's results.json."""

import itertools
import json
import math
from collections.abc import Sequence
from dataclasses import replace

from tilerules import _checked
from tilerules.grading._results import Check, Report, Status

# Gradescope's points are counted in millionths, so that they add up.
_UNITS = 1_000_000


def _shares(weights: Sequence[float], total: int) -> list[int]:
    """Whole numbers in proportion to the weights, which add up to the total."""
    ends = [round(total * so_far / sum(weights)) for so_far in itertools.accumulate(weights)]
    return [end - start for start, end in itertools.pairwise([0, *ends])]


def as_gradescope(report: Report, points: float = 100) -> str:
    """Gradescope's results.json, out of `points`.

    A hidden check has the visibility `hidden`.

    >>> import json; from tilerules.grading import Check, Report, as_gradescope
    >>> json.loads(as_gradescope(Report("ada", (Check("get", 1, True),)), points=20))["score"]
    20.0
    """
    total = round(_checked.positive(points, "points", 1e6) * _UNITS)
    visible = [check for check in report.checks if not check.hidden]
    summary = f"{sum(check.passed for check in visible)} of {len(visible)} checks passed."
    if len(visible) < len(report.checks):
        summary += " The score also counts hidden checks."
    # Each test's name, the units won and to be won, whether it is hidden, and its text.
    rows = [
        (check.name, units if check.passed else 0, units, check.hidden, _with_its_input(check))
        for check, units in zip(
            report.checks, _shares([check.weight for check in report.checks], total), strict=True
        )
    ]
    if not report.graded:
        summary = f"Not graded: {report.status}"
        if report.outcome is Status.GRADER_ERROR:
            summary += "\nThis 0 is not your grade. Please tell your instructor."
        rows = [("Not graded", 0, total, False, report.status)]
    if report.adjustments and not math.isnan(report.score):
        change = round(report.score * total) - sum(row[1] for row in rows)
        comments = "\n".join(one.comment for one in report.adjustments)
        rows.append(("Adjustments", change, 0, False, comments))
    tests = [
        {
            "name": name,
            "number": str(number),
            "score": won / _UNITS,
            "max_score": most / _UNITS,
            "status": "failed" if won < most or (text and not won) else "passed",
            "output": text,
            "output_format": "text",
            "visibility": "hidden" if hidden else "visible",
        }
        for number, (name, won, most, hidden, text) in enumerate(rows, 1)
    ]
    results = {
        "score": sum(row[1] for row in rows) / _UNITS,
        "output": "\n".join([summary, *(f"Note: {note}" for note in report.notes)]),
        # Gradescope would take the summary for HTML.
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    }
    return json.dumps(results, indent=2) + "\n"


def _with_its_input(check: Check) -> str:
    """A failure in full, since a student on Gradescope has none of our files."""
    text = "" if check.passed else str(replace(check, command=""))
    return f"{text}\n\nThe repro:\n\n{check.repro}" if check.program and check.repro else text
