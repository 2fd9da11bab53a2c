"""adjustments.csv: the instructor's own marks, penalties and comments."""

import re
import unicodedata
from collections.abc import Callable
from pathlib import Path

from tilerules._errors import RulesError
from tilerules.course._sheets import read_sheet
from tilerules.course._students import Student
from tilerules.grading import Adjustment

# With the mark, Excel keeps the file in UTF-8.
EMPTY = "\ufeffstudent,points,comment\r\n"

_NUMBER = re.compile(r"([+-]?)(\d*)(?:[.,\u066b](\d*))?([eE][+-]?\d\d?)?(%?)")


def points_in(text: str, full_marks: float) -> float:
    """A number with a decimal point or comma, or a percentage of full marks; or a ValueError."""
    bare = re.sub(r"[\s\u200e\u200f\u061c]", "", unicodedata.normalize("NFKC", text)).lstrip("'")
    found = _NUMBER.fullmatch(re.sub("[\N{MINUS SIGN}\N{EN DASH}]", "-", bare))
    if not found or not (found[2] or found[3]):
        raise ValueError(f"{text!r} is not a number of points, such as 2, -1.5 or -10%")
    sign, whole, decimals, exponent, percent = found.groups("")
    if len(decimals) == 3 and whole.strip("0"):
        raise ValueError(
            f"it is not clear whether {text!r} has thousands or decimals. Write at most two "
            "decimals"
        )
    value = float(f"{sign}{whole or 0}.{decimals or 0}{exponent}")
    return value * full_marks / 100 if percent else value


def check_no_workbook(path: Path) -> None:
    """A spreadsheet offers to save in its own format, and the marks in that would be missed."""
    for book in map(path.with_suffix, (".xlsx", ".xls", ".ods", ".numbers")):
        if book.exists() and (not path.exists() or book.stat().st_mtime > path.stat().st_mtime):
            raise RulesError(
                f"{book} is newer than {path.name}, but only {path.name} is read. Save it as "
                f"{path.name}"
            )


def read_adjustments(
    path: Path, find: Callable[[str], Student], full_marks: float
) -> dict[Student, list[Adjustment]]:
    """Each student's rows, in order. `find` raises a ValueError if a name is not one student's."""
    adjustments: dict[Student, list[Adjustment]] = {}
    for row in read_sheet(path, {"student", "points"}.issubset, "student, points and comment"):
        name, number = row.get("student"), row.get("points")
        if not (comment := row.get("comment") or row.get("comments")) and not number:
            continue
        try:
            points = points_in(number or "0", full_marks)
            if points > full_marks:
                raise ValueError(f"{number} would add more than the full marks of {full_marks:g}")
            if not name:
                raise ValueError("it names no student")
            adjustments.setdefault(find(name), []).append(Adjustment(points, comment))
        except ValueError as error:
            raise row.error(str(error)) from None
    return adjustments
