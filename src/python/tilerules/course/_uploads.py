"""Grades as the CSV files that Canvas and Moodle import.

A student who was not graded has no row, since Canvas takes an empty cell for "remove the grade".
Nor has one with two submissions, since which of them counts is for the instructor to say; nor one
without an id that the platform knows, since a guess could grade someone else.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from tilerules import _checked
from tilerules._errors import RulesError
from tilerules._text import one_line
from tilerules.course._roster import SCHOOL
from tilerules.course._tables import csv_line, listed
from tilerules.grading import Report

# Gradescope's ids are the school's, too.
_SCHOOLS = (SCHOOL, "Gradescope")


# Canvas's import drops a column whose heading holds one of these, or is one of the second kind.
_TOTALS = re.compile(r"(Current|Final) (Score|Points|Grade)|Override (Score|Grade|Status)")
_STUDENT_COLUMNS = {"Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"}
_STUDENT_COLUMNS |= {"Section", "Integration ID", "Root Account"}


def check_canvas_title(title: str) -> None:
    if (found := _TOTALS.search(title)) or title in _STUDENT_COLUMNS:
        raise RulesError(
            "Canvas's import ignores a column whose heading contains "
            f"{found[0] if found else title!r}. Rename the assignment in Canvas, and give the new "
            "name as --title"
        )


def _is_known(report: Report, platform: str) -> bool:
    """One platform's id would name another student on the next."""
    return bool(report.id) and report.is_id_sure and report.platform in (platform, *_SCHOOLS)


def doubts(reports: Sequence[Report], platform: str) -> Iterator[str]:
    """What the instructor must know before the upload."""
    graded = [report for report in reports if report.has_grade]
    groups = {
        "have no grade, so they are left out": [one for one in reports if not one.has_grade],
        f"are left out, because their {platform} id is not known. List them in --roster": [
            report for report in graded if not _is_known(report, platform)
        ],
        "get Moodle's maximum grade, because Moodle accepts nothing higher": [
            one for one in graded if one.points > one.full_marks and platform == "Moodle"
        ],
    }
    for problem, found in groups.items():
        if found:
            names = "; ".join(dict.fromkeys(report.student for report in found))
            yield one_line(f"--{platform.lower()}: these students {problem}: {names}")


def _grades(
    reports: Report | Iterable[Report], platform: str, points: float
) -> Iterator[tuple[Report, str, str, float]]:
    """Each report with the platform's own id or else the school's, and its grade."""
    points, reports = _checked.positive(points, "points", 1e6), listed(reports)
    known = [report for report in reports if _is_known(report, platform)]
    counts = Counter(report.id for report in known)
    for report in known:
        if report.has_grade and counts[report.id] == 1:
            ids = (report.id, "") if report.platform == platform else ("", report.id)
            yield report, *ids, round(report.score * points, 2)


def as_canvas(reports: Report | Iterable[Report], title: str, points: float = 100) -> str:
    """A file for Canvas's gradebook import. `title` is the assignment's name there.

    >>> from tilerules.grading import Check, Report, as_canvas
    >>> report = Report("ada", (Check("get", 1, True),), student="Ada", id="17", platform="Canvas")
    >>> print(as_canvas(report, "Long A", points=20).splitlines()[-1])
    "Ada","17","","","",20.0
    """
    check_canvas_title(title)
    # It has no byte-order mark, which Canvas does not take before a quoted cell.
    lines: list[list[object]] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title],
        ["Points Possible", "", "", "", "", points],
    ]
    for report, own, schools, grade in _grades(reports, "Canvas", points):
        lines.append([report.student, own, schools, "", "", grade])
    return "".join(map(csv_line, lines))


def as_moodle(
    reports: Report | Iterable[Report], points: float = 100, most: float | None = None
) -> str:
    """A grading worksheet for a Moodle assignment, whose maximum grade is `most` or `points`.

    >>> from tilerules.grading import Check, Report, as_moodle
    >>> report = Report("ada", (Check("get", 1, True),), student="Ada", id="17", platform="Moodle")
    >>> print(as_moodle(report, points=20).splitlines()[-1])
    "Participant 17","Ada","",20.0,""
    """
    lines: list[list[object]] = [
        ["Identifier", "Full name", "ID number", "Grade", "Last modified (grade)"]
    ]
    for report, own, schools, grade in _grades(reports, "Moodle", points):
        # Moodle skips a grade above the maximum.
        lines.append(
            [own and f"Participant {own}", report.student, schools, min(grade, most or points), ""]
        )
    return "".join(map(csv_line, lines))
