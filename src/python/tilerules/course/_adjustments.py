"""adjustments.csv: the instructor's own marks, penalties and comments."""

import difflib
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from tilerules._errors import RulesError
from tilerules.course._people import Person
from tilerules.course._sheets import Row, read_sheet
from tilerules.grading._results import Adjustment

# With the mark, Excel keeps the file in UTF-8.
EMPTY = "\ufeffstudent,points,comment\r\n"

_NUMBER = re.compile(r"([+-]?)(\d*)(?:[.,\u066b](\d*))?([eE][+-]?\d\d?)?(%?)")


def points_in(text: str, full_marks: float) -> float:
    """A number with a decimal point or comma, or a percentage of full marks; or a ValueError."""
    bare = re.sub(r"[\s\u200e\u200f\u061c]", "", unicodedata.normalize("NFKC", text)).lstrip("'")
    # Accountants' formats write -2 as (2) or 2-.
    bare = re.sub(r"^\((.+)\)$|^(.+)-$", r"-\1\2", bare)
    found = _NUMBER.fullmatch(re.sub("[\N{MINUS SIGN}\N{EN DASH}]", "-", bare))
    if not found or not (found[2] or found[3]):
        raise ValueError(f"{text!r} is not a number of points, such as 2, -1.5 or -10%")
    sign, whole, decimals, exponent, percent = found.groups("")
    if len(decimals) == 3 and whole.strip("0"):
        raise ValueError(f"{text!r} could be thousands or decimals. Write at most two decimals")
    value = float(f"{sign}{whole or 0}.{decimals or 0}{exponent}")
    return value * full_marks / 100 if percent else value


def check_no_workbook(path: Path) -> None:
    """A spreadsheet offers to save in its own format, and the marks in that would be missed."""
    for book in map(path.with_suffix, (".xlsx", ".xls", ".ods", ".numbers")):
        if book.exists() and (not path.exists() or book.stat().st_mtime > path.stat().st_mtime):
            raise RulesError(f"{book} has later marks than {path.name}. Save it as {path.name}")


def read_adjustments(
    path: Path, people: Sequence[Person], full_marks: float
) -> dict[Person, list[Adjustment]]:
    """Each person's rows, in order. A row that is in any doubt is a RulesError with its line."""
    adjustments: dict[Person, list[Adjustment]] = {}
    for row in read_sheet(path, {"student", "points"}.issubset, "student, points and comment"):
        comment = row.get("comment") or row.get("comments")
        if not row.get("points") and not comment:
            continue
        try:
            points = points_in(row.get("points") or "0", full_marks)
        except ValueError as error:
            raise row.error(str(error)) from None
        adjustments.setdefault(_whose(row, people), []).append(Adjustment(points, comment))
    return adjustments


def _whose(row: Row, people: Sequence[Person]) -> Person:
    if not (text := row.get("student")):
        raise row.error("it names no student")
    found = [person for person in people if person.is_called(text)]
    if len(found) == 1:
        return found[0]
    if found:
        names = " and ".join(
            f"{person.student} ({person.id or person.aliases[0]})" for person in found
        )
        raise row.error(f"{text!r} could be {names}. Write what is in the brackets")
    near = difflib.get_close_matches(text, [person.student for person in people], 1)
    raise row.error(f"no student is called {text!r}" + (f"; is {near[0]!r} meant?" if near else ""))
