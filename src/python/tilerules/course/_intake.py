"""Turning one command's submissions into attempts."""

import contextlib
import datetime
import os
import secrets
from collections.abc import Sequence

from tilerules._archives import Listing, Node, Unusable, files_digest
from tilerules._errors import RulesError
from tilerules._text import one_line, printable
from tilerules._written import digest
from tilerules.course._exports import Submission
from tilerules.course._roster import Person
from tilerules.course._sheets import same_id, same_name
from tilerules.course._store import Attempt, Record
from tilerules.course._students import Directory, Student, free_name, students_of

# What a download can say against the gradebook. Only the instructor knows which is right.
_OLDER = (
    "Canvas's file numbers show that this work is older than the work that it replaces. To undo "
    "that, grade the newer download with --student. This applies to"
)
_SEEN = (
    "The gradebook already has these files and later ones, and the later ones still count. To "
    "make these count, add --student. This applies to"
)
_OTHER_LATENESS = (
    "The gradebook already has this work, but differs on whether it was late. It was not "
    "changed. To change it, add --student. This applies to"
)


class Intake:
    """It adds to `records` in memory. `replaced` is the stored class list, if `people` is new."""

    def __init__(
        self,
        records: list[Record],
        people: Sequence[Person],
        replaced: Sequence[Person] | None,
        follow_links: bool,
    ) -> None:
        self.follow_links = follow_links
        self.notes: list[str] = []
        # The records that are to be saved, and the work by its hash and its folder's name.
        self.changed: dict[Record, None] = {}
        self.files: dict[str, dict[str, Node]] = {}
        self._doubts: dict[str, list[str]] = {}
        self._records, self._people = records, people
        self._new_rows = None if replaced is None else set(people) - set(replaced)
        numbers = (attempt.command for record in records for attempt in record.attempts)
        self._command = max(numbers, default=0) + 1
        self._when = datetime.datetime.now(datetime.timezone.utc).isoformat(timespec="seconds")

    def add(self, submissions: Sequence[Submission], names: Sequence[str]) -> set[Record]:
        """Returns the records of the work that was taken."""
        records = {record.sender: record for record in self._records}
        taken = {record.name.casefold() for record in self._records}
        for one in submissions:
            if one.sender not in records:
                records[one.sender] = Record(free_name(one.student, one.id, taken), one.sender)
        authors: dict[Record, list[Student]] = {}
        for student in students_of(self._people, list(records.values())):
            for record in student.records:
                authors.setdefault(record, []).append(student)
        if names and submissions:
            submissions = self._chosen(
                submissions, [authors[records[one.sender]] for one in submissions], names
            )
        for one in submissions:
            self._add(one, records[one.sender], authors[records[one.sender]], is_chosen=bool(names))
        self.notes += [
            one_line(f"{doubt}: {'; '.join(whose)}") for doubt, whose in self._doubts.items()
        ]
        self._records[:] = [record for record in records.values() if record.attempts]
        return {records[one.sender] for one in submissions}

    def _chosen(
        self,
        submissions: Sequence[Submission],
        authors: Sequence[list[Student]],
        names: Sequence[str],
    ) -> list[Submission]:
        """The work of these students, by the class list's names or by the download's."""
        directory = Directory({student: None for group in authors for student in group})
        chosen: set[int] = set()
        for name in names:
            try:
                student = directory.find(name)
                chosen |= {index for index, group in enumerate(authors) if student in group}
            except ValueError as error:
                called = [
                    index
                    for index, one in enumerate(submissions)
                    if same_name(one.student) == same_name(name)
                    or (one.id and same_id(one.id) == same_id(name))
                ]
                if len(called) != 1:
                    raise RulesError(
                        f"--student: in the work that you gave, {error}. To give a folder to a "
                        "student, use their id as its name"
                    ) from None
                chosen.update(called)
        absent = [
            one.student
            for index, one in enumerate(submissions)
            if index not in chosen and not any(student.attempts for student in authors[index])
        ]
        if absent:
            self.notes.append(
                one_line(
                    "--student leaves out these students, who have no work in the gradebook yet: "
                    f"{'; '.join(absent)}"
                )
            )
        return [submissions[index] for index in sorted(chosen)]

    def _add(
        self, one: Submission, record: Record, authors: list[Student], *, is_chosen: bool
    ) -> None:
        work, problem = one.work, ""
        assert not isinstance(work, tuple)
        try:
            with contextlib.ExitStack() as opened:
                listing = Listing(work, opened, follow_links=self.follow_links)
                files_hash = files_digest(listing.files | listing.damaged_files)
            self.files.setdefault(files_hash, {})[work.stem] = work
        except Unusable as error:
            problem = printable(str(error))
            files_hash = digest(problem.encode())
        late = self._lateness(one, authors, files_hash)
        same = [attempt for attempt in record.attempts if attempt.files_hash == files_hash]
        if same and one.late is None and self._new_rows is None:
            # A worksheet that came with other work tells nothing of this.
            late = None
        counts_already = all(student.counting == same[-1:] for student in authors)
        # A gradebook of version 1 may be waiting for these very files.
        is_awaited = bool(record.attempts) and not record.attempts[-1].files_hash
        if same and (counts_already or not (is_chosen or is_awaited)):
            attempt = same[-1]
            if late is not None and (attempt.late is None or is_chosen):
                attempt.late = late
            if not counts_already:
                self._doubt(_SEEN, one)
            elif late not in (None, attempt.late):
                self._doubt(_OTHER_LATENESS, one)
            attempt.upload = one.upload and max(one.upload, attempt.upload or 0)
        else:
            late = same[-1].late if same and late is None else late
            uploads = [old.upload or 0 for student in authors for old in student.counting]
            if one.upload and one.upload < max(uploads, default=0) and not is_chosen:
                self._doubt(_OLDER, one)
            key, source = f"{record.name}-{secrets.token_hex(4)}", os.path.abspath(one.path)
            record.attempts.append(
                Attempt(
                    key,
                    self._command,
                    self._when,
                    one.path,
                    source,
                    work.stem,
                    files_hash,
                    late,
                    is_chosen,
                    problem,
                    one.notes,
                    one.upload,
                )
            )
        self.changed[record] = None

    def _doubt(self, doubt: str, one: Submission) -> None:
        self._doubts.setdefault(doubt, []).append(f"{one.student} {one.id}".strip())

    def _lateness(
        self, one: Submission, authors: Sequence[Student], files_hash: str
    ) -> bool | None:
        """Moodle's worksheet tells of the work that was there when it was made, and of no later."""
        people = [student.person for student in authors if student.person]
        if one.late is not None or one.sender.platform != "Moodle":
            return one.late
        if any(person.late for person in people):
            return True
        if self._new_rows is None or not any(person.late is False for person in people):
            return None
        is_first = all(
            attempt.files_hash == files_hash for student in authors for attempt in student.attempts
        )
        return False if is_first or self._new_rows.issuperset(people) else None
