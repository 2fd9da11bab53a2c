"""A class's records, with the instructor's settings and adjustments."""

from __future__ import annotations

import contextlib
import dataclasses
import datetime
import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from tilerules import _checked
from tilerules._errors import RulesError
from tilerules._files import move_aside, write_whole
from tilerules._text import one_line
from tilerules.course import _adjustments as adjustments
from tilerules.course._names import ADJUSTMENTS, RECORDS, SETTINGS, page_name
from tilerules.course._pairing import Work, key, paired
from tilerules.course._people import Person
from tilerules.course._records import Attempt, Record, load_json, save_json
from tilerules.course._terms import Asked, Terms, differences, terms_for, terms_of
from tilerules.grading._results import Adjustment, Report, Status


class Entry(NamedTuple):
    """A student as the outputs show them: the report has its points and adjustments."""

    page: str
    report: Report
    attempts: Sequence[Attempt] = ()


@dataclass
class Course:
    """What a gradebook remembers from run to run."""

    assignment: str = ""
    title: str = ""
    points: float | None = None
    late_penalty: str = ""
    people: list[Person] = field(default_factory=list)
    # Those of the last run.
    terms: Terms = field(default_factory=dict)
    # The ids that any download has had, graded or not.
    handed_in: list[str] = field(default_factory=list)
    # A SHA-256 of each table as we last wrote it, by its whole path.
    written: dict[str, str] = field(default_factory=dict)
    # For each page that a run has set out to grade: the student, and when that run began.
    waiting: dict[str, tuple[str, str]] = field(default_factory=dict)

    @property
    def platforms_most(self) -> float | None:
        """The highest grade that the platform takes, if the class list tells."""
        return self.people[0].most_points if self.people else None

    @property
    def full_marks(self) -> float:
        return self.points or self.platforms_most or 100


def _now() -> str:
    return datetime.datetime.now(datetime.timezone.utc).isoformat(timespec="microseconds")


class Gradebook:
    """A record for each student, kept in `folder`; or with None, only in memory.

    Only one can be open on a folder at a time. Close it, as a `with` block does.
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self.folder = None if folder is None else Path(folder)
        self.course = Course()
        # What the instructor should know about how submissions and records were paired.
        self.notes: list[str] = []
        self._records: dict[str, Record] = {}
        self._expected: list[tuple[Record, Work]] = []
        self._adjustments: dict[str, list[Adjustment]] = {}
        self._opened = contextlib.ExitStack()
        if self.folder and (self.folder / SETTINGS).exists():
            with contextlib.ExitStack() as undo:
                undo.callback(self.close)
                self._load(self.folder)
                undo.pop_all()
        self.is_new = not self._records

    def _load(self, folder: Path) -> None:
        self._lock(folder)
        try:
            self.course = Course(**load_json(folder / SETTINGS, "tilerules-gradebook"))
            people = (Person(*one) for one in self.course.people)
            self.course.people = [one._replace(aliases=tuple(one.aliases)) for one in people]
        except TypeError as error:
            raise RulesError(f"{folder / SETTINGS} is damaged: {error}") from None
        for path in sorted((folder / RECORDS).glob("[!.]*.json")):
            self._records[path.stem] = Record.load(path)

    def _lock(self, folder: Path) -> None:
        from filelock import FileLock, Timeout

        try:
            self._opened.enter_context(FileLock(folder / ".lock", timeout=0))
        except Timeout:
            raise RulesError(f"{folder} is in use by another run of tilerules") from None

    def close(self) -> None:
        """Lets another run open the folder."""
        self._opened.close()

    def __enter__(self) -> Gradebook:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def customize(
        self,
        title: str | None = None,
        points: float | None = None,
        late_penalty: str | None = None,
        people: Sequence[Person] | None = None,
    ) -> None:
        """Changes the settings that are given, which later runs then keep."""
        course = self.course
        course.title = title or course.title
        course.people = list(people or course.people)
        if points is not None:
            course.points = _checked.positive(points, "--points", 1e6)
        if late_penalty is not None:
            course.late_penalty = late_penalty
        self._penalty()

    def _penalty(self) -> float:
        try:
            return abs(
                adjustments.points_in(self.course.late_penalty or "0", self.course.full_marks)
            )
        except ValueError as error:
            raise RulesError(f"--late-penalty: {error}") from None

    def start_afresh(self) -> Path:
        """Moves the records, settings and adjustments into a folder inside, and returns that."""
        assert self.folder
        own = (self.folder / name for name in (SETTINGS, RECORDS, ADJUSTMENTS))
        pages = [*self.folder.glob("*-feedback.html"), *self.folder.glob("instructor")]
        aside = move_aside([*filter(Path.exists, own), *pages], self.folder)
        self.close()
        self.course, self._records, self.is_new = Course(), {}, True
        return aside

    def expect(
        self,
        assignment: Asked,
        submissions: Sequence[Work],
        others: Sequence[Work] = (),
    ) -> None:
        """Finds each submission's record, before a run. `others` were handed in too."""
        course = self.course
        found = paired(submissions, self._records.values(), self.notes)
        self._compare_terms(terms := terms_for(assignment), found)
        course.assignment, course.terms = assignment.name, terms
        ids = (one.id for one in (*submissions, *others) if one.id)
        course.handed_in = sorted({*course.handed_in, *ids})
        pages, began = {page.casefold() for page in self._records}, _now()
        for index, one in enumerate(submissions):
            record = found[index] or Record(page_name(one.student, one.id, pages))
            self._expected.append((record, one))
            course.waiting[record.page] = one.student + (f" ({one.id})" if one.id else ""), began

    def _compare_terms(self, terms: Terms, regraded: Sequence[Record | None]) -> None:
        """Other terms for a few students are a forgotten flag. For most, they are the new ones."""
        if not self._records or not (changed := differences(self.course.terms, terms)):
            return
        graded = [one for one in self._records.values() if one.report.graded]
        same = [one for one in graded if terms_of(one.report) == terms or one in regraded]
        if 2 * len(same) < len(graded):
            raise RulesError(
                f"the grades in {self.folder} have other settings ({changed}). Give the same ones, "
                "grade the whole class again, or name another folder"
            )
        self.notes.insert(0, f"The settings differ from the last run's: {changed}")

    def is_for_other_work(self, assignment: Asked, title: str | None) -> bool:
        """Whether the records are of another assignment; or of other checks, by another title."""
        course, terms = self.course, terms_for(assignment)
        if (course.assignment, course.terms.get("tests")) != (assignment.name, terms.get("tests")):
            return bool(self._records)
        is_renamed = bool(title and course.title not in ("", title))
        return is_renamed and course.terms["checks"] != terms["checks"]

    def check_adjustments(self) -> None:
        """Reads adjustments.csv, or raises a `RulesError` that names its faulty line."""
        if not self.folder:
            return
        adjustments.check_no_workbook(self.folder / ADJUSTMENTS)
        if not (self.folder / ADJUSTMENTS).exists():
            return
        works: dict[str, Work] = {entry.page: entry.report for entry in self._unadjusted()}
        works |= {record.page: self._completed(one, record) for record, one in self._expected}
        listed = {key(person): person.aliases for person in self.course.people}
        # A student with two submissions is still one student.
        first: dict[object, Person] = {}
        people = {
            page: first.setdefault(
                key(one) if one.id else page,
                Person(
                    one.student,
                    one.id,
                    one.platform,
                    aliases=(one.path, *listed.get(key(one), ())),
                ),
            )
            for page, one in works.items()
        }
        given = adjustments.read_adjustments(
            self.folder / ADJUSTMENTS, list(first.values()), self.course.full_marks
        )
        self._adjustments = {page: given.get(person, []) for page, person in people.items()}

    def save(self) -> None:
        """Stores the settings, and makes the folder if it is new."""
        if not self.folder:
            return
        (self.folder / RECORDS).mkdir(parents=True, exist_ok=True)
        if not (self.folder / SETTINGS).exists():
            self._lock(self.folder)
        if not (self.folder / ADJUSTMENTS).exists():
            write_whole(self.folder / ADJUSTMENTS, adjustments.EMPTY)
        self.course.waiting = self._waiting()
        save_json(self.folder / SETTINGS, "tilerules-gradebook", dataclasses.asdict(self.course))

    def add(self, index: int, report: Report) -> str:
        """Stores the report on the submission that was expected at `index`, or says why not."""
        record, _ = self._expected[index]
        source = os.path.abspath(report.path)
        if len(self._expected) > 1 and record.has_replaced(source, report.files_hash):
            self.course.waiting.pop(record.page, None)
            return one_line(
                f"{record.report.title} keeps the grade of the later {record.attempts[-1].source}. "
                "To go back to the earlier work, grade that alone"
            )
        self._store(record, source, report)
        return ""

    def _store(self, record: Record, source: str, report: Report) -> None:
        whose = self._completed(report, record)
        report = replace(report, student=whose.student, id=whose.id, platform=whose.platform)
        record.add(Attempt(_now(), source, report))
        self._records[record.page] = record
        if not self.folder:
            return
        # The instructor has now said which of a student's two submissions counts.
        expected = {one for one, _ in self._expected}
        twins = [
            other
            for other in self._records.values()
            if report.id and other not in expected and key(other.report) == key(report)
        ]
        record.attempts = sorted(
            (attempt for one in (*twins, record) for attempt in one.attempts),
            key=lambda one: one.when,
        )
        record.save(self.folder / RECORDS / f"{record.page}.json")
        for twin in twins:
            (self.folder / RECORDS / f"{self._records.pop(twin.page).page}.json").unlink()

    @staticmethod
    def _completed(one: Work, record: Record) -> Work:
        """Work that came without an id, as by mail, keeps that of its record."""
        return record.attempts[-1].report if record.attempts and not one.id else one

    def _waiting(self) -> dict[str, tuple[str, str]]:
        return {
            page: (student, began)
            for page, (student, began) in self.course.waiting.items()
            if page not in self._records or self._records[page].attempts[-1].when < began
        }

    @property
    def waiting(self) -> list[str]:
        """The students whom a run set out to grade, and has not reached."""
        return [student for student, _ in self._waiting().values()]

    def _unadjusted(self) -> list[Entry]:
        order = {record.page: index for index, (record, _) in enumerate(self._expected)}
        entries = [Entry(page, one.report, one.attempts) for page, one in self._records.items()]
        present = {*self.course.handed_in, *(entry.report.id for entry in entries)}
        pages = {page.casefold() for page in (*self._records, *order)}
        for person in (one for one in self.course.people if one.id not in present):
            report = Report("", (), Status.UNUSABLE, "nothing was handed in", person.student)
            report = replace(report, id=person.id, platform=person.platform)
            entries.append(Entry(page_name(person.student, person.id, pages), report))
        # A gradebook's order must not depend on who was graded last.
        is_one_run = self.is_new and self._expected
        return sorted(
            entries,
            key=lambda one: (
                order.get(one.page, len(order)) if is_one_run else 0,
                one.page.casefold(),
            ),
        )

    def _adjusted(self, entry: Entry) -> Entry:
        given = list(self._adjustments.get(entry.page, ()))
        if entry.report.late and (penalty := self._penalty()):
            given.insert(0, Adjustment(-penalty, "Handed in late"))
        report = entry.report
        if not self.is_current(report):
            note = "this was graded with other settings than the last run's, so it is not uploaded"
            report = replace(report, notes=(*report.notes, note))
        report = replace(report, full_marks=self.course.full_marks, adjustments=tuple(given))
        return entry._replace(report=report)

    def is_current(self, report: Report) -> bool:
        """Whether a report has the terms of the last run, so that its grade is like the others."""
        return not report.graded or terms_of(report) == self.course.terms

    def entry(self, index: int) -> Entry:
        """The student whose submission was expected at `index`, once it has been added."""
        record, _ = self._expected[index]
        return self._adjusted(Entry(record.page, record.report, record.attempts))

    def entries(self) -> list[Entry]:
        """Every student with a record, and those on the class list who handed in nothing."""
        return [self._adjusted(entry) for entry in self._unadjusted()]

    def reports(self) -> list[Report]:
        """Each student's present report, with the points and the adjustments."""
        self.check_adjustments()
        return [entry.report for entry in self.entries()]

    @property
    def graded(self) -> int:
        """How many students have a record."""
        return len(self._records)

    def __len__(self) -> int:
        return len({*self._records, *(record.page for record, _ in self._expected)})
