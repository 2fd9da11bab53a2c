"""Reports as text, JSON, CSV and Gradescope's results.json."""

import csv
import io
import json
import textwrap
from collections.abc import Sequence

from tilerules._text import one_line, printable
from tilerules.grading._results import Report


def as_text(report: Report, *, details: bool) -> str:
    lines = [str(report)]
    told: dict[str, str] = {}
    for check in report.failures:
        first = told.setdefault(check.message, check.name)
        if not details:
            lines.append(f"  FAILED {check.name}")
        elif first != check.name:
            lines.append(f"  FAILED {check.name}: as for {first}")
        else:
            lines.append("\n  FAILED " + textwrap.indent(str(check), "    ").lstrip() + "\n")
    return printable("\n".join(lines))


def as_json(reports: Sequence[Report]) -> str:
    submissions = [
        {
            "path": report.path,
            "passed": report.passed,
            "score": report.score,
            "checks": [
                {
                    "name": check.name,
                    "passed": check.passed,
                    "message": check.message,
                    "repro": check.repro,
                }
                for check in report.checks
            ],
        }
        for report in reports
    ]
    return json.dumps({"submissions": submissions}, indent=2) + "\n"


def _as_cell(text: str) -> str:
    """A spreadsheet would run a cell that begins like a formula; an apostrophe makes it text."""
    text = one_line(text)
    return "'" + text if text.lstrip().startswith(tuple("=+-@")) else text


def as_csv(reports: Sequence[Report]) -> str:
    table = io.StringIO()
    # Quoted, so that a spreadsheet that splits at semicolons cannot start a cell inside a name.
    rows = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow(["path", "passed", "score", *(check.name for check in reports[0].checks)])
    for report in reports:
        marks = [int(check.passed) for check in report.checks]
        rows.writerow([_as_cell(report.path), str(report.passed), round(report.score, 6), *marks])
    text = table.getvalue()
    # Excel needs the byte-order mark to read UTF-8.
    return text if text.isascii() else "\ufeff" + text


def as_gradescope(report: Report, points: float) -> str:
    each = points / sum(check.weight for check in report.checks)
    tests = [
        {
            "name": check.name,
            "number": str(number),
            "score": round(each * check.weight * check.passed, 6),
            "max_score": round(each * check.weight, 6),
            "status": "passed" if check.passed else "failed",
            "output": "" if check.passed else str(check),
            "output_format": "text",
            "visibility": "visible",
        }
        for number, check in enumerate(report.checks, 1)
    ]
    summary = f"{len(tests) - len(report.failures)} of {len(tests)} checks passed."
    results = {"score": round(report.score * points, 6), "output": summary, "tests": tests}
    return json.dumps(results, indent=2) + "\n"
