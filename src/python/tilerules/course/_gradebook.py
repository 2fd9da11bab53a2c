"""One assignment's gradebook: the settings, the class list, the attempts and the adjustments."""

from __future__ import annotations

import contextlib
import json
import os
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tilerules import _checked
from tilerules._archives import File, Folder, Listing
from tilerules._errors import RulesError
from tilerules._files import write_whole
from tilerules._text import one_line
from tilerules.course import _adjustments, _store, _version_1
from tilerules.course._entries import Entry, current_report, entry_of
from tilerules.course._exports import Submission
from tilerules.course._intake import Intake
from tilerules.course._roster import Person, Roster
from tilerules.course._settings import Settings, terms_for
from tilerules.course._store import ADJUSTMENTS, RECORDS, SETTINGS, Attempt, Record, Result
from tilerules.course._students import Directory, Student, students_of
from tilerules.grading import Adjustment, Assignment, Report, Status

# Each student's grade when the last command ended.
_LAST_GRADES = ".last-grades.json"


class Gradebook:
    """The gradebook in `folder`; or with None, one that is kept only in memory.

    Only one can be open on a folder at a time. Close it, as a `with` block does. Nothing in the
    folder changes before `save`.

    >>> from tilerules.course import Gradebook, Person
    >>> (gradebook := Gradebook()).customize(people=[Person("Ada", "17", "school")])
    >>> [(report.student, report.status) for report in gradebook.reports()]
    [('Ada', 'nothing was handed in')]
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self.folder = None if folder is None else Path(folder)
        with contextlib.ExitStack() as opened:
            if self.folder:
                opened.enter_context(_store.locked(self.folder))
            self._load()
            self._opened = opened.pop_all()

    def _load(self) -> None:
        self.settings, self._records = Settings(), list[Record]()
        self._adjustments: dict[Student, list[Adjustment]] = {}
        self._intake: Intake | None = None
        # The fields of a gradebook of version 1 that has not been saved since.
        self._old: dict[str, Any] | None = None
        # The class list as it was stored, if another has been given since.
        self._replaced_list: Sequence[Person] | None = None
        if self.folder and (path := self.folder / SETTINGS).exists():
            with _store.reading(path, "gradebook") as (version, fields):
                self._old = fields if version == 1 else None
                self.settings = (_version_1.settings_from if self._old else Settings.from_stored)(
                    fields
                )
                self._records = [
                    *map(self._record, sorted((self.folder / RECORDS).glob("[!.]*.json")))
                ]
                if self._old:
                    _version_1.finish(self.settings, self._records, fields)
        if self.folder:
            self.settings.follow(self.folder)
        self.is_new = not self._records
        self.students = students_of(self.settings.roster, self._records)

    def _record(self, path: Path) -> Record:
        with _store.reading(path, "record") as (version, fields):
            if version == 1:
                return _version_1.record_from(path.stem, fields, self.settings)
            return _store.record_from(path.parents[1], path.stem, fields)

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
        settings = self.settings
        settings.title = title or settings.title
        if points is not None:
            settings.points = _checked.positive(points, "--points", 1e6)
        if late_penalty is not None:
            settings.late_penalty = late_penalty
        if people:
            self._replaced_list = settings.roster
            settings.roster = people if isinstance(people, Roster) else Roster(people)
            self.students = students_of(settings.roster, self._records)
        if title or points or people:
            settings.check_points()
        if settings.penalty > settings.full_marks:
            raise RulesError(
                f"--late-penalty is more than the full marks of {settings.full_marks:g}"
            )

    def use(
        self,
        assignment: Assignment,
        name: str,
        flags: Mapping[str, Any],
        title: str | None = None,
        *,
        regrade: bool = False,
    ) -> None:
        """Takes the assignment that `name` and `flags` load, unless the records are of another."""
        settings = self.settings
        if self.is_new or regrade:
            settings.edition += not self.is_new
            settings.remember(name, flags, assignment)
            return
        held = f"{self.folder} holds the grades for {settings.heading}, but this command has"
        if differences := settings.differences(terms_for(assignment)):
            raise RulesError(
                f"{held} {differences}. Nothing was changed. For another assignment or part, name "
                "a new folder. To grade everybody again with these settings, add --regrade"
            )
        if title and settings.title not in ("", title):
            raise RulesError(
                f"{held} the title {title}. Nothing was changed. For another assignment or part, "
                f"name a new folder. To rename this one, run: tilerules gradebook {self.folder} "
                "--title"
            )
        if name.lower().endswith(".py"):
            settings.assignment = os.path.abspath(name)

    def hand_over(
        self,
        submissions: Sequence[Submission],
        names: Sequence[str] = (),
        *,
        follow_links: bool = True,
    ) -> list[Student]:
        """Adds the work as attempts, and returns whose it is. With `names`, only theirs."""
        self._intake = intake = Intake(
            self._records, self.settings.roster, self._replaced_list, follow_links
        )
        records = intake.add(submissions, names)
        self.students = students_of(self.settings.roster, self._records)
        if names and not submissions:
            return [*map(self._find, names)]
        return [student for student in self.students if not records.isdisjoint(student.records)]

    def _find(self, name: str) -> Student:
        try:
            return Directory(self.students).find(name)
        except ValueError as error:
            raise RulesError(f"--student: {error}") from None

    @property
    def notes(self) -> list[str]:
        """What the instructor should know about the work that was handed over."""
        return self._intake.notes if self._intake else []

    def check_adjustments(self) -> None:
        """Reads adjustments.csv, or raises a `RulesError` that names its faulty line."""
        if self.folder:
            _adjustments.check_no_workbook(path := self.folder / ADJUSTMENTS)
            if path.exists():
                find, full_marks = Directory(self.students).find, self.settings.full_marks
                self._adjustments = _adjustments.read_adjustments(path, find, full_marks)

    def files(self, attempt: Attempt) -> File | Folder | None:
        """An attempt's files, if we have them."""
        kept = _store.kept_files(self.folder, attempt) if self.folder else None
        handed = self._intake.files.get(attempt.files_hash, {}) if self._intake else {}
        return kept or handed.get(attempt.folder_name) or next(iter(handed.values()), None)

    def needs_grading(self, attempt: Attempt) -> bool:
        """Whether the attempt has no grade under the present settings."""
        report = current_report(attempt, self.settings)
        return not report or report.outcome is Status.GRADER_ERROR

    def save(self) -> None:
        """Stores the settings, and the work that was handed over. It is still to be graded."""
        if not self.folder:
            return
        try:
            self._save(self.folder)
        except BaseException:
            # Only what was written may reach the outputs.
            self._load()
            with contextlib.suppress(RulesError):
                self.check_adjustments()
            raise

    def _save(self, folder: Path) -> None:
        if self._old:
            _version_1.claim_outputs(folder, self._old)
            for record in self._records:
                for attempt in record.attempts:
                    if attempt.result:
                        _store.save_result(folder, attempt.key, attempt.result)
                _store.save_record(folder, record)
        _store.save_json(folder / SETTINGS, "gradebook", self.settings.stored())
        self._old = None
        if not (folder / ADJUSTMENTS).exists():
            write_whole(folder / ADJUSTMENTS, _adjustments.EMPTY)
        if intake := self._intake:
            # The records come first, so that work which cannot be kept is known to be waiting.
            for record in intake.changed:
                _store.save_record(folder, record)
            for files_hash, nodes in intake.files.items():
                node, *_ = nodes.values()
                if not (path := _store.files_path(folder, files_hash)).exists():
                    with contextlib.ExitStack() as opened:
                        _store.save_files(
                            path, Listing(node, opened, follow_links=intake.follow_links)
                        )

    def add(self, attempt: Attempt, report: Report) -> None:
        """Stores a result. The grader's own trouble never takes the place of a grade."""
        if report.outcome is Status.GRADER_ERROR and not self.needs_grading(attempt):
            return
        result = Result(report, self.settings.edition)
        if self.folder:
            _store.save_result(self.folder, attempt.key, result)
        attempt.result = result

    def entry(self, student: Student) -> Entry:
        """The student with their present grade."""
        return entry_of(student, self.settings, self._adjustments.get(student, ()))

    def entries(self) -> list[Entry]:
        """Everybody on the class list, and the sender of all other work."""
        entries = [*map(self.entry, self.students)]
        # A folder's order must not depend on who was graded first.
        return sorted(entries, key=lambda entry: entry.page.casefold()) if self.folder else entries

    def reports(self) -> list[Report]:
        """Each student's present report, with the points and the adjustments."""
        self.check_adjustments()
        return [entry.report for entry in self.entries()]

    def grades(self) -> dict[str, tuple[str, str]]:
        """For each student's page, their name and their grade in words."""
        reports = {entry.page: entry.report for entry in self.entries()}
        return {
            page: (one.student, f"{one.points:g}") for page, one in reports.items() if one.has_grade
        }

    def last_grades(self) -> dict[str, tuple[str, str]]:
        """As `grades`, when the last command ended. Adjustments may have been edited since."""
        with contextlib.suppress(OSError, ValueError, TypeError):
            stored = json.loads((self.folder / _LAST_GRADES).read_bytes()) if self.folder else {}
            return {page: (name, grade) for page, (name, grade) in dict(stored).items()}
        with contextlib.suppress(RulesError):
            self.check_adjustments()
        return self.grades()

    def changes(self, before: Mapping[str, tuple[str, str]]) -> list[str]:
        """A line for each grade that differs from `before`. The next command starts from these."""
        now, lines = self.grades(), []
        names = [student.who.name for student in self.students]
        repeated = {name for name, count in Counter(names).items() if count > 1}
        for page, (name, _) in sorted({**before, **now}.items()):
            old, new = (grades.get(page, ("", "no grade"))[1] for grades in (before, now))
            if old != new:
                lines.append(
                    one_line(f"{name}{f' ({page})' if name in repeated else ''}: {old} to {new}")
                )
        if self.folder:
            write_whole(self.folder / _LAST_GRADES, json.dumps(now))
        return lines
