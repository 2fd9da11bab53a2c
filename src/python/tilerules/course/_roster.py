"""The class list, from Canvas's gradebook export, Moodle's grading worksheet, or a plain CSV."""

import os
import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from tilerules._errors import RulesError
from tilerules.course._sheets import Row, as_heading, read_sheet, same_id

# The platform of ids that are the school's own, which both Canvas and Moodle can import.
SCHOOL = "school"


class Person(NamedTuple):
    """A student on the class list.

    >>> from tilerules.course import Person
    >>> Person("Ada", "17", "Canvas", group="Team 1").id
    '17'
    """

    student: str
    id: str
    platform: str
    group: str = ""
    # The other ids and logins by which the list knows them.
    aliases: tuple[str, ...] = ()
    # Whether their work was late when the list was made; None if there was none yet.
    late: bool | None = None


class Roster(list[Person]):
    """The people on a class list, with what the list tells of the assignment.

    >>> from tilerules.course import Person, Roster
    >>> Roster([Person("Ada", "17", "Canvas")], {"long a (301)": 20}).maximum("Long A")
    20
    """

    def __init__(
        self,
        people: Iterable[Person] = (),
        max_points: Mapping[str, float] | None = None,
        has_scale: bool = False,
    ) -> None:
        super().__init__(people)
        # The maximum grade under each of Canvas's headings. Moodle's is under "".
        self.max_points = dict(max_points or {})
        # The assignment is graded in words, such as Pass and Fail.
        self.has_scale = has_scale

    def maximum(self, title: str) -> float | None:
        """The platform's maximum for the assignment. Canvas ends a heading with a number."""
        found = {
            points
            for heading, points in self.max_points.items()
            if not heading or as_heading(title) in (heading, re.sub(r" \(\d+\)$", "", heading))
        }
        return found.pop() if len(found) == 1 else None


def _has_headings(headings: Collection[str]) -> bool:
    kinds = {"student", "id"}, {"lastname", "firstname", "id"}, {"identifier", "full name"}
    return any(kind <= {*headings} for kind in (*kinds, {"identifier", "grade"}))


def read_roster(file: str | os.PathLike[str]) -> Roster:
    """The class list in a CSV with `student`, `id` and perhaps `group`, or in a platform's.

    >>> import pathlib, tempfile; from tilerules.course import read_roster
    >>> _ = (file := pathlib.Path(tempfile.mkdtemp(), "a.csv")).write_text("student,id\\nAda,17")
    >>> [(person.student, person.id) for person in read_roster(file)]
    [('Ada', '17')]
    """
    path, roster, seen = Path(file), Roster(), dict[str, Person]()
    wanted = (
        "student and id, or be Canvas's gradebook export or Moodle's grading worksheet in English"
    )
    for row in read_sheet(path, _has_headings, wanted):
        is_moodle = "identifier" in row.headings
        if not (person := _in_moodle(row, roster) if is_moodle else _listed(row, roster)):
            continue
        if seen.setdefault(same_id(person.id), person) != person:
            raise row.error(f"the id {person.id} is on an earlier line too")
    if not seen:
        raise RulesError(f"{path} lists no students")
    roster.extend(seen.values())
    return roster


def _points(text: str) -> float | None:
    """Neither platform's maximum is in the thousands, so a point or comma begins the decimals."""
    return float(text.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", text) else None


def _in_moodle(row: Row, roster: Roster) -> Person:
    if not (number := re.fullmatch(r"\D*(\d+)", identifier := row.get("identifier"))):
        raise row.error(f"{identifier!r} is not like 'Participant 12'")
    roster.has_scale = "scale" in row.headings
    points = _points(maximum := row.get("maximum grade")) or 0
    if maximum and (not points or roster.max_points.setdefault("", points) != points):
        raise row.error(
            f"the maximum grade {maximum!r} is not a number, or differs from the rows above"
        )
    aliases, status = (
        (row.get("id number"), row.get("email address"), identifier),
        row.get("status"),
    )
    late = (
        bool(re.search(r"\blate\b", status)) if status.casefold().startswith("submitted") else None
    )
    # With anonymous marking the worksheet has no names.
    name = row.get("full name") or identifier
    return Person(name, number[1], "Moodle", row.get("group"), aliases, late)


def _listed(row: Row, roster: Roster) -> Person | None:
    name = row.get("student") or ", ".join(filter(None, map(row.get, ("lastname", "firstname"))))
    number, group = row.get("id"), row.get("group") or row.get("group_name")
    is_canvas = "sis login id" in row.headings or "lastname" in row.headings
    if name == "Points Possible" and not number:
        found = {heading: _points(row.get(heading)) for heading in row.headings if heading}
        roster.max_points = {heading: points for heading, points in found.items() if points}
        return None
    # Canvas has a row for each assignment's policy, and a student of its own for trials.
    if is_canvas and (not (name or number) or name == "Student, Test"):
        return None
    if not name or not number:
        raise row.error("it needs both a student and an id")
    if re.fullmatch(r"\d([.,]\d+)?E\+\d+|\d{1,3}([.,\s']\d{3})+", number, re.IGNORECASE):
        raise row.error(f"a spreadsheet has changed the id {number}. Format that column as text")
    if "sis login id" in row.headings:
        aliases = row.get("sis user id"), row.get("sis login id")
        return Person(name, same_id(number), "Canvas", group, aliases)
    return Person(name, re.sub(r"^'|(?<=\d)[.,]0+$", "", number), SCHOOL, group)
