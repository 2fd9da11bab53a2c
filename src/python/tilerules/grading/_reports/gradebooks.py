"""Grades as the CSV files that Canvas and Moodle import.

A student who was not graded has no row, since Canvas takes an empty cell for "remove the grade".
Nor has one with two submissions, since which of them counts is for the instructor to say.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from tilerules import _checked
from tilerules.grading._reports.summary import Row
from tilerules.grading._reports.tables import Reports, csv_line, listed
from tilerules.grading._results import Report
from tilerules.grading._submissions.submission import Submission


def repeated(students: Iterable[Report | Submission]) -> set[tuple[str, str]]:
    """The platform and id of each student who is there twice."""
    counts = Counter((student.platform, student.id) for student in students if student.id)
    return {key for key, count in counts.items() if count > 1}


def _grades(rows: Sequence[Row], points: float) -> Iterator[tuple[Report, float]]:
    points, twice = _checked.positive(points, "points", 1e6), repeated(row.report for row in rows)
    for report, score, *_ in rows:
        if report.graded and (report.platform, report.id) not in twice:
            # Moodle skips a grade above the maximum, which rounding up could give.
            yield report, min(round(score * points, 2), points)


def _id(report: Report, platform: str) -> str:
    """One platform's id would name another student on the next. Gradescope's is the school's."""
    return report.id if report.platform == platform else ""


def canvas_document(rows: Sequence[Row], title: str, points: float) -> str:
    """It has no byte-order mark, which Canvas does not take before a quoted cell."""
    lines: list[list[object]] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title],
        ["Points Possible", "", "", "", "", points],
    ]
    for report, grade in _grades(rows, points):
        lines.append(
            [report.student, _id(report, "Canvas"), _id(report, "Gradescope"), "", "", grade]
        )
    return "".join(map(csv_line, lines))


def as_canvas(reports: Reports, title: str, points: float = 100) -> str:
    """A file for Canvas's gradebook import. `title` is the assignment's name there."""
    return canvas_document([Row.of(report) for report in listed(reports)], title, points)


def moodle_document(rows: Sequence[Row], points: float) -> str:
    lines: list[list[object]] = [
        ["Identifier", "Full name", "ID number", "Grade", "Last modified (grade)"]
    ]
    for report, grade in _grades(rows, points):
        participant = _id(report, "Moodle") and f"Participant {report.id}"
        lines.append([participant, report.student, _id(report, "Gradescope"), grade, ""])
    return "".join(map(csv_line, lines))


def as_moodle(reports: Reports, points: float = 100) -> str:
    """A grading worksheet for a Moodle assignment."""
    return moodle_document([Row.of(report) for report in listed(reports)], points)
