"""Which record a submission belongs to."""

import os
from collections.abc import Iterable, Sequence
from typing import Protocol

from tilerules._errors import RulesError
from tilerules._text import one_line
from tilerules.course._people import UNCONFIRMED, Person
from tilerules.course._records import Record
from tilerules.course._sheets import same_name, spellings


class Work(Protocol):
    """Whose a submission or a report is, and where it came from."""

    @property
    def path(self) -> str: ...
    @property
    def student(self) -> str: ...
    @property
    def id(self) -> str: ...
    @property
    def platform(self) -> str: ...


def key(one: Work | Person) -> tuple[str, str]:
    """What names one student. A number of Moodle's that is not confirmed may be a group's."""
    return one.platform if _platform(one) == "Moodle" else _platform(one), one.id


def _platform(one: Work | Person) -> str:
    return one.platform.removesuffix(UNCONFIRMED)


def paired(
    submissions: Sequence[Work], records: Iterable[Record], notes: list[str]
) -> list[Record | None]:
    """Each submission's record, if it has one. What rests on a name alone is added to `notes`."""
    free = list(records)
    found = [_taken(free, _surely(one, free)) for one in submissions]
    # One student alone is a late hand-in, and most of a class is that class again. A few
    # namesakes in another section are other people.
    known = sum(any(_could_be(one, record) for record in free) for one in submissions)
    is_same_class = 2 * (known + len(submissions) - found.count(None)) > len(submissions)
    return [
        record or _taken(free, _namesake(one, free, is_same_class, notes))
        for one, record in zip(submissions, found, strict=True)
    ]


def _namesake(
    one: Work, free: Sequence[Record], is_same_class: bool, notes: list[str]
) -> Record | None:
    """The record that has only its name in common with a submission, if it is the same's."""
    if not (namesakes := [record for record in free if _could_be(one, record)]):
        return None
    sources = " and ".join(record.attempts[-1].source for record in namesakes)
    if not is_same_class:
        notes.append(one_line(f"{one.path} is kept apart from {sources}, as another student's"))
        return None
    if len(namesakes) > 1:
        problem = f"{one.path} could take the place of {sources}. Move it to its student's place"
        raise RulesError(one_line(problem))
    notes.append(one_line(f"{one.path} takes the place of {sources}"))
    return namesakes[0]


def _surely(one: Work, records: Sequence[Record]) -> Record | None:
    """The record with the same id; or else of the same path, if no id speaks against it."""

    def is_free(record: Record) -> bool:
        return record.report.platform.endswith(UNCONFIRMED) or not _has_other_id(one, record)

    source = os.path.abspath(one.path)
    by_id = (record for record in records if one.id and key(record.report) == key(one))
    by_path = (record for record in records if record.attempts[-1].source == source)
    return next(by_id, None) or next((r for r in by_path if is_free(r)), None)


def _has_other_id(one: Work, record: Record) -> bool:
    known = record.attempts[-1].report
    return bool(one.id and known.id) and _platform(one) == _platform(known) and one.id != known.id


def _taken(free: list[Record], record: Record | None) -> Record | None:
    if record:
        free.remove(record)
    return record


def _could_be(one: Work, record: Record) -> bool:
    """Whether a record has the student's name, and no id that speaks against it."""
    name = record.attempts[-1].report.student
    return not _has_other_id(one, record) and same_name(one.student) in spellings(name)
