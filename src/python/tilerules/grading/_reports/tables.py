"""Reports as JSON, CSV and Gradescope's results.json."""

import csv
import io
import json
import math
from collections.abc import Iterable
from dataclasses import replace

from tilerules import _checked
from tilerules._errors import RulesError
from tilerules._text import one_line
from tilerules.grading._results import Check, Report

Reports = Report | Iterable[Report]


def listed(reports: Reports) -> list[Report]:
    return [reports] if isinstance(reports, Report) else list(reports)


def _score(report: Report) -> float | None:
    return None if math.isnan(report.score) else report.score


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
        "score": _score(report),
        "checks": checks,
        "status": report.status,
        "student": report.student,
        "id": report.id,
        "late": report.late,
        "notes": report.notes,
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


def _csv_row(report: Report) -> str:
    score = _score(report)
    marks = [int(check.passed) if report.graded else "" for check in report.checks]
    first = [report.path, str(report.passed), "" if score is None else round(score, 6)]
    late = "" if report.late is None else str(report.late)
    return csv_line(
        [*first, *marks, report.status, report.student, report.id, late, "; ".join(report.notes)]
    )


def as_csv(reports: Reports) -> str:
    """A row for each report. Write it with `newline=""`."""
    reports = listed(reports)
    names = {tuple(check.name for check in report.checks) for report in reports}
    if len(names) > 1:
        raise RulesError("the reports of one table must have the same checks")
    first, last = ["path", "passed", "score"], ["status", "student", "id", "late", "notes"]
    text = csv_line([*first, *next(iter(names), ()), *last]) + "".join(map(_csv_row, reports))
    # Excel needs the byte-order mark to read UTF-8.
    return text if text.isascii() else "\ufeff" + text


def as_gradescope(report: Report, points: float = 100) -> str:
    """Gradescope's results.json, out of `points`."""
    each = _checked.positive(points, "points", 1e6) / sum(check.weight for check in report.checks)
    notes = [f"Note: {note}" for note in report.notes]
    visible = [check for check in report.checks if not check.hidden]
    summary = f"{sum(check.passed for check in visible)} of {len(visible)} checks passed."
    if len(visible) < len(report.checks):
        summary += " The score also counts hidden checks."
    tests = [
        {
            "name": check.name,
            "number": str(number),
            "score": round(each * check.weight, 6) if check.passed else 0.0,
            "max_score": round(each * check.weight, 6),
            "status": "passed" if check.passed else "failed",
            "output": "" if check.passed else _with_its_input(check),
            "output_format": "text",
            "visibility": "hidden" if check.hidden else "visible",
        }
        for number, check in enumerate(report.checks, 1)
    ]
    if not report.graded:
        summary = f"Not graded: {report.status}"
        tests = [{"name": "Not graded", "status": "failed", "output": report.status}]
    # Gradescope would take the summary for HTML.
    results = {"output": "\n".join([summary, *notes]), "output_format": "text", "tests": tests}
    score = {} if _score(report) is None else {"score": round(report.score * points, 6)}
    return json.dumps(score | results, indent=2) + "\n"


def _with_its_input(check: Check) -> str:
    """A student on Gradescope has none of our files."""
    text = str(replace(check, command=""))
    return f"{text}\n\nThe repro:\n\n{check.repro}" if check.program and check.repro else text
