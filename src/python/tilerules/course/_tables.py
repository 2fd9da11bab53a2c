"""Reports as JSON and CSV."""

import csv
import io
import json
import math
from collections.abc import Iterable

from tilerules._text import one_line
from tilerules.grading import Report

_COLUMNS = ["student", "id", "points", "score", "passed", "status", "late"]
_COLUMNS += ["adjustment", "comments", "notes", "path"]


def listed(reports: Report | Iterable[Report]) -> list[Report]:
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


def as_json(reports: Report | Iterable[Report]) -> str:
    """Every check's result, the hidden ones too.

    >>> import json; from tilerules.grading import Check, Report, as_json
    >>> json.loads(as_json(Report("ada", (Check("get", 1, True),))))["submissions"][0]["score"]
    1.0
    """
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


def as_csv(reports: Report | Iterable[Report]) -> str:
    """A row for each report. Write it with `newline=""`.

    >>> from tilerules.grading import Check, Report, as_csv
    >>> as_csv(Report("ada", (Check("get", 1, True),), student="Ada", id="17")).splitlines()[1]
    '"Ada","17",100.0,1.0,"True","graded","","","","","ada",1'
    """
    reports = listed(reports)
    names = dict.fromkeys(check.name for report in reports for check in report.checks)
    text = csv_line([*_COLUMNS, *names]) + "".join(_csv_row(report, names) for report in reports)
    # Excel needs the byte-order mark to read UTF-8.
    return text if text.isascii() else "\ufeff" + text
