"""Grades as the CSV files that Canvas and Moodle import.

A student who was not graded has no row, since Canvas takes an empty cell for "remove the grade".
Nor has one with two submissions, since which of them counts is for the instructor to say.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Protocol

from tilerules import _checked
from tilerules.grading._reports.tables import Reports, csv_line, listed
from tilerules.grading._results import Report


class Student(Protocol):
    """Whose a submission or a report is."""

    @property
    def student(self) -> str: ...
    @property
    def id(self) -> str: ...
    @property
    def platform(self) -> str: ...


def repeated(students: Iterable[Student]) -> set[tuple[str, str]]:
    """The platform and id of each student who is there twice."""
    counts = Counter((student.platform, student.id) for student in students if student.id)
    return {key for key, count in counts.items() if count > 1}


def _grades(reports: Reports, points: float) -> Iterator[tuple[Report, float]]:
    points, reports = _checked.positive(points, "points", 1e6), listed(reports)
    twice = repeated(reports)
    for report in reports:
        if report.graded and (report.platform, report.id) not in twice:
            # Moodle skips a grade above the maximum, which rounding up could give.
            yield report, min(round(report.score * points, 2), points)


def _id(report: Report, platform: str) -> str:
    """One platform's id would name another student on the next. Gradescope's is the school's."""
    return report.id if report.platform == platform else ""


def as_canvas(reports: Reports, title: str, points: float = 100) -> str:
    """A file for Canvas's gradebook import. `title` is the assignment's name there."""
    # It has no byte-order mark, which Canvas does not take before a quoted cell.
    lines: list[list[object]] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title],
        ["Points Possible", "", "", "", "", points],
    ]
    for report, grade in _grades(reports, points):
        lines.append(
            [report.student, _id(report, "Canvas"), _id(report, "Gradescope"), "", "", grade]
        )
    return "".join(map(csv_line, lines))


def as_moodle(reports: Reports, points: float = 100) -> str:
    """A grading worksheet for a Moodle assignment."""
    lines: list[list[object]] = [
        ["Identifier", "Full name", "ID number", "Grade", "Last modified (grade)"]
    ]
    for report, grade in _grades(reports, points):
        participant = _id(report, "Moodle") and f"Participant {report.id}"
        lines.append([participant, report.student, _id(report, "Gradescope"), grade, ""])
    return "".join(map(csv_line, lines))
