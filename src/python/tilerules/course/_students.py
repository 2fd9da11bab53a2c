"""The students of a gradebook, and the attempt that counts for each. Nothing here is stored."""

from __future__ import annotations

import difflib
import itertools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from tilerules._text import file_name
from tilerules.course._placing import Placing, Sender
from tilerules.course._roster import Person
from tilerules.course._sheets import same_id, same_name, spellings
from tilerules.course._store import Attempt, Record


@dataclass(eq=False)
class Student:
    """Someone on the class list, or the sender of work that is nobody's there."""

    who: Sender
    person: Person | None = None
    records: list[Record] = field(default_factory=list)
    # The start of the names of their pages.
    page: str = ""

    @property
    def attempts(self) -> list[Attempt]:
        found = (attempt for record in self.records for attempt in record.attempts)
        return sorted(found, key=lambda attempt: attempt.command)

    @property
    def counting(self) -> list[Attempt]:
        """The last new work. If one command brought two different pieces, it is both."""
        found: list[Attempt] = []
        seen = set[str]()
        for _, same_command in itertools.groupby(self.attempts, lambda attempt: attempt.command):
            # Work whose files were never kept gives way to any that is handed over.
            is_open = not all(attempt.files_hash for attempt in found)
            new = {
                one.files_hash: one
                for one in same_command
                if one.is_chosen or is_open or one.files_hash not in seen
            }
            found = list(new.values()) or found
            seen.update(new)
        return found


def free_name(name: str, number: str, taken: set[str]) -> str:
    """A name for a student's files, which joins `taken`. Letter case tells no two apart."""
    stem = "-".join(filter(None, map(file_name, (name[-100:], number)))) or "student"
    # Windows keeps these names for devices.
    stem += "-student" if re.fullmatch(r"(?i)con|prn|aux|nul|com\d|lpt\d", stem) else ""
    names = itertools.chain([stem], (f"{stem}-{count}" for count in itertools.count(2)))
    free = next(one for one in names if one.casefold() not in taken)
    taken.add(free.casefold())
    return free


def _identity(sender: Sender) -> object:
    """Without a class list, a student is known by the platform's id or else by the name."""
    name = "" if sender.id and sender.is_sure else unicodedata.normalize("NFC", sender.name)
    return sender.platform if sender.id else "", sender.id, name


def students_of(people: Sequence[Person], records: Sequence[Record]) -> list[Student]:
    """Those with work come first, in the order of their records."""
    placing = Placing(people, [record.sender for record in records])
    listed = {person: Student(placing.as_sender(person), person) for person in people}
    unlisted: dict[object, Student] = {}
    ordered: dict[Student, None] = {}
    for record in records:
        authors = [listed[person] for person in placing.people_for(record.sender)]
        if not authors:
            who = record.sender._replace(is_sure=record.sender.is_sure and not people)
            authors = [unlisted.setdefault(_identity(record.sender), Student(who))]
        for student in authors:
            student.records.append(record)
            ordered[student] = None
    taken: set[str] = set()
    for student in (*listed.values(), *unlisted.values()):
        student.page = free_name(student.who.name, student.who.id, taken)
    return list(ordered | dict.fromkeys(listed.values()))


class Directory:
    """Finds a student by what an instructor types: a name, an id, or the path of their work."""

    def __init__(self, students: Iterable[Student]) -> None:
        self._students = list(students)
        self._called = defaultdict[str, dict[Student, None]](dict)
        for student in self._students:
            name, number = student.who[:2]
            aliases = student.person.aliases if student.person else ()
            ids = filter(None, (number, *aliases, *(one.path for one in student.attempts)))
            for key in (*spellings(name), *map(same_id, ids)):
                self._called[key][student] = None

    def find(self, text: str) -> Student:
        """It raises a ValueError unless just one is called so. The class list comes first."""
        found = [*self._called.get(same_name(text), {}) | self._called.get(same_id(text), {})]
        found = [student for student in found if student.person] or found
        if len(found) == 1:
            return found[0]
        if found:
            names = " and ".join(
                f"{one.who.name} ({one.who.id or one.attempts[-1].path})" for one in found
            )
            raise ValueError(
                f"{text!r} could be {names}. Instead of the name, write the id or path in the "
                "brackets"
            )
        near = difflib.get_close_matches(text, [student.who.name for student in self._students], 1)
        raise ValueError(
            f"no student is called {text!r}" + (f"; did you mean {near[0]!r}?" if near else "")
        )
