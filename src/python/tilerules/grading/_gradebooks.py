"""Grades as the CSV files that Canvas and Moodle import.

A student who was not graded has no row, since Canvas takes an empty cell for "remove the grade".
"""

from collections.abc import Sequence

from tilerules import _checked
from tilerules.grading._formats import Reports, csv_line, listed
from tilerules.grading._results import Report


def _points(report: Report, points: float) -> float:
    # Moodle skips a grade above the maximum, which rounding up could give.
    return min(round(report.score * _checked.positive(points, "points", 1e6), 2), points)


def _id(report: Report, platform: str) -> str:
    """One platform's id would name another student on the next. Gradescope's is the school's."""
    return report.id if report.platform == platform else ""


def canvas_row(report: Report, points: float) -> str:
    ids = _id(report, "Canvas"), _id(report, "Gradescope")
    return (
        csv_line([report.student, *ids, "", "", _points(report, points)]) if report.graded else ""
    )


def canvas_document(rows: Sequence[str], title: str, points: float) -> str:
    """It has no byte-order mark, which Canvas does not take before a quoted cell."""
    heading = csv_line(["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title])
    return heading + csv_line(["Points Possible", "", "", "", "", points]) + "".join(rows)


def as_canvas(reports: Reports, title: str, points: float = 100) -> str:
    """A file for Canvas's gradebook import. `title` is the assignment's name there."""
    return canvas_document(
        [canvas_row(report, points) for report in listed(reports)], title, points
    )


def moodle_row(report: Report, points: float) -> str:
    participant = _id(report, "Moodle") and f"Participant {report.id}"
    cells = [participant, report.student, _id(report, "Gradescope"), _points(report, points), ""]
    return csv_line(cells) if report.graded else ""


def moodle_document(rows: Sequence[str]) -> str:
    heading = ["Identifier", "Full name", "ID number", "Grade", "Last modified (grade)"]
    return csv_line(heading) + "".join(rows)


def as_moodle(reports: Reports, points: float = 100) -> str:
    """A grading worksheet for a Moodle assignment."""
    return moodle_document([moodle_row(report, points) for report in listed(reports)])
