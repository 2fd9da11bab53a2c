"""The class list, from Canvas's gradebook export, Moodle's grading worksheet, or a plain CSV."""

import os
import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from tilerules._errors import RulesError
from tilerules.course._sheets import Row, read_sheet, same_id, same_name, spellings

# The platform of ids that are the school's own, which both Canvas and Moodle can import.
SCHOOL = "school"
# It ends the platform of an id that a class list should have confirmed, and has not. A Moodle group
# may have any name, so only the worksheet can tell a group's number from a participant's.
UNCONFIRMED = ", unconfirmed"


class Person(NamedTuple):
    """A student on the class list."""

    student: str
    id: str
    platform: str
    group: str = ""
    # The other ids and logins by which the list knows them.
    aliases: tuple[str, ...] = ()
    late: bool | None = None
    # The highest grade that the platform takes.
    most_points: float | None = None

    def is_called(self, text: str) -> bool:
        """Whether the text is their name, or one of their ids."""
        ids = {same_id(one) for one in (self.id, *self.aliases) if one}
        return same_name(text) in spellings(self.student) or same_id(text) in ids


def _has_headings(headings: Collection[str]) -> bool:
    return {"student", "id"} <= {*headings} or {"identifier", "full name"} <= {*headings}


def read_roster(file: str | os.PathLike[str]) -> list[Person]:
    """The class list in a CSV with `student`, `id` and perhaps `group`, or in a platform's."""
    path = Path(file)
    wanted = (
        "student and id, or be Canvas's gradebook export or Moodle's grading worksheet in English"
    )
    people: dict[str, Person] = {}
    for row in read_sheet(path, _has_headings, wanted):
        person = _person(row)
        if person and people.setdefault(same_id(person.id), person) != person:
            raise row.error(f"the id {person.id} is on an earlier line too")
    if not people:
        raise RulesError(f"{path} lists no students")
    return list(people.values())


def _person(row: Row) -> Person | None:
    group = row.get("group") or row.get("group_name")
    if "identifier" in row.cells:
        if not (number := re.fullmatch(r"\D*(\d+)", row.get("identifier"))):
            raise row.error(f"{row.get('identifier')!r} is not like 'Participant 12'")
        aliases = row.get("id number"), row.get("email address"), row.get("identifier")
        late = bool(re.search(r"\blate\b", row.get("status"))) if row.get("status") else None
        most = re.fullmatch(r"(\d+)(?:[.,](\d\d?))?", row.get("maximum grade"))
        points = float(".".join(most.groups("0"))) if most else None
        return Person(row.get("full name"), number[1], "Moodle", group, aliases, late, points)
    name, number_text, is_canvas = row.get("student"), row.get("id"), "sis login id" in row.cells
    # Canvas has rows for each assignment's points and policy, and a student of its own for trials.
    if is_canvas and (not number_text or name == "Student, Test"):
        return None
    if not name or not number_text:
        raise row.error("it needs both a student and an id")
    if re.fullmatch(r"\d[.,]\d+E\+\d+|\d{1,3}([.,\s']\d{3})+", number_text, re.IGNORECASE):
        raise row.error(
            f"a spreadsheet has changed the id {number_text}. Format that column as text"
        )
    if is_canvas:
        aliases = row.get("sis user id"), row.get("sis login id"), ""
        return Person(name, same_id(number_text), "Canvas", group, aliases)
    return Person(name, re.sub(r"^'|(?<=\d)[.,]0+$", "", number_text), SCHOOL, group)
