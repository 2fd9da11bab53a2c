"""Reports as JSON, CSV and Gradescope's results.json."""

import csv
import io
import itertools
import json
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from tilerules import _checked
from tilerules._text import one_line
from tilerules.grading._results import Check, Report, Status

Reports = Report | Iterable[Report]

_COLUMNS = ["student", "id", "points", "score", "passed", "status", "late"]
_COLUMNS += ["adjustment", "comments", "notes", "path"]
# Gradescope's points are counted in millionths, so that they add up.
_UNITS = 1_000_000


def listed(reports: Reports) -> list[Report]:
    return [reports] if isinstance(reports, Report) else list(reports)


def _known(number: float) -> float | None:
    return None if math.isnan(number) else number


def _json_entry(report: Report) -> dict[str, object]:
    checks = [
        {
            "name": check.name,
            "passed": check.passed,
            "message": check.message,
            "repro": check.repro,
            "weight": check.weight,
            "hidden": check.hidden,
        }
        for check in report.checks
    ]
    return {
        "path": report.path,
        "passed": report.passed,
        "score": _known(report.score),
        "checks": checks,
        "status": report.status,
        "student": report.student,
        "id": report.id,
        "late": report.late,
        "notes": report.notes,
        "points": _known(report.points),
        "adjustments": [one._asdict() for one in report.adjustments],
        "release": report.release,
        "settings": json.loads(report.settings),
        "files_hash": report.files_hash,
    }


def as_json(reports: Reports) -> str:
    """Every check's result, the hidden ones too."""
    return json.dumps({"submissions": list(map(_json_entry, listed(reports)))}, indent=2) + "\n"


def as_cell(text: str) -> str:
    """A spreadsheet would run a cell that begins like a formula; an apostrophe makes it text."""
    text = one_line(text)
    return "'" + text if text.lstrip().startswith(tuple("=+-@")) else text


def csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    # Quoted, so that a spreadsheet that splits at semicolons cannot start a cell inside a name.
    rows = csv.writer(line, quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow([as_cell(cell) if isinstance(cell, str) else cell for cell in cells])
    return line.getvalue()


def _csv_row(report: Report, names: Iterable[str]) -> str:
    marks = {check.name: int(check.passed) for check in report.checks if report.graded}
    grade = ["", ""] if math.isnan(report.score) else [report.points, round(report.score, 6)]
    return csv_line(
        [
            *(report.student, report.id, *grade, str(report.passed), report.status),
            "" if report.late is None else str(report.late),
            round(report.adjustment, 2) if report.adjustments else "",
            "; ".join(one.comment for one in report.adjustments if one.comment),
            *("; ".join(report.notes), report.path),
            *(marks.get(name, "") for name in names),
        ]
    )


def as_csv(reports: Reports) -> str:
    """A row for each report. Write it with `newline=""`."""
    reports = listed(reports)
    names = dict.fromkeys(check.name for report in reports for check in report.checks)
    text = csv_line([*_COLUMNS, *names]) + "".join(_csv_row(report, names) for report in reports)
    # Excel needs the byte-order mark to read UTF-8.
    return text if text.isascii() else "\ufeff" + text


def _shares(weights: Sequence[float], total: int) -> list[int]:
    """Whole numbers in proportion to the weights, which add up to the total."""
    ends = [round(total * so_far / sum(weights)) for so_far in itertools.accumulate(weights)]
    return [end - start for start, end in itertools.pairwise([0, *ends])]


def as_gradescope(report: Report, points: float = 100) -> str:
    """Gradescope's results.json, out of `points`."""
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
