"""A student as the outputs show them, with the grade that follows from the gradebook."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from tilerules.course._batch import signed
from tilerules.course._settings import Settings
from tilerules.course._store import Attempt
from tilerules.course._students import Student
from tilerules.grading import Adjustment, Report, Status

_UNPLACED = (
    "this work matches nobody on the class list, or more than one student, so its grade is not "
    "uploaded"
)


class Entry(NamedTuple):
    """`page` begins the names of the student's pages. The report has their points."""

    page: str
    report: Report
    attempts: Sequence[Attempt] = ()
    is_unplaced: bool = False


def current_report(attempt: Attempt, settings: Settings) -> Report | None:
    """The attempt's result, unless it is still to be graded under these settings."""
    if attempt.problem:
        return Report("", (), Status.UNUSABLE, attempt.problem)
    result = attempt.result
    return result.report if result and result.edition == settings.edition else None


def entry_of(student: Student, settings: Settings, adjustments: Sequence[Adjustment]) -> Entry:
    is_unplaced, counting = bool(settings.roster and not student.person), student.counting
    if len(counting) == 1:
        (attempt,) = counting
        pending = Report("", (), Status.PENDING, "the work is still to be graded")
        report = current_report(attempt, settings) or pending
        notes = (_UNPLACED, *attempt.notes) if is_unplaced else attempt.notes
        report = signed(report, student.who, attempt.path, attempt.late, notes)
    else:
        report = Report("", (), Status.UNUSABLE, "nothing was handed in")
        if counting:
            paths = " and ".join(attempt.path for attempt in counting)
            reason = (
                "this student has two submissions from the same command. Choose one with "
                f"--student: {paths}"
            )
            report = Report("", (), Status.PENDING, reason)
        report = signed(report, student.who, "", None, ())
    if report.late and settings.penalty:
        adjustments = [Adjustment(-settings.penalty, "Handed in late"), *adjustments]
    report = replace(report, full_marks=settings.full_marks, adjustments=tuple(adjustments))
    return Entry(student.page, report, student.attempts, is_unplaced)


def in_words(settings: str) -> str:
    """A report's settings, such as "carcassonne, part long-a, seed 0"."""

    def shown(value: Any) -> str:
        if isinstance(value, dict):
            value = [f"{key} = {one}" for key, one in value.items()]
        return " and ".join(map(shown, value)) if isinstance(value, list) else str(value)

    forms = {"assignment": "{}", "file": "from {}", "timeout": "a timeout of {} s"}
    forms |= {"memory": "{} MB of memory", "hidden": "hiding {}", "skip": "without {}"}
    forms |= {"tile_names": "the course's own names for tiles", "tests": "the students' own tests"}
    words = [
        forms.get(key, key.replace("_", " ") + ("" if value is True else " {}")).format(
            shown(value)
        )
        for key, value in json.loads(settings).items()
        if key != "file_hash" and value is not False
    ]
    return ", ".join(words)
