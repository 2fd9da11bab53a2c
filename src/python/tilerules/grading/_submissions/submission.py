"""What is graded, and with which settings."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tilerules._text import one_line
from tilerules.grading._assignments.tsuro.administrator.session import command_line
from tilerules.grading._checks.calls import Reference
from tilerules.grading._checks.spec import Criterion, Hooks
from tilerules.grading._results import GRADED, Check, Report
from tilerules.grading._running.command import Commands, words
from tilerules.grading._running.session import Limits
from tilerules.grading._submissions.files import File, files_at
from tilerules.grading._submissions.solution import Wanted

Location = str | os.PathLike[str]
Command = Sequence[str | os.PathLike[str]]


@dataclass(frozen=True)
class Submission:
    """One student's work: files, or the command that starts their program."""

    path: str
    student: str
    # Lists the files. What must stay open while they are read goes on the stack.
    files: Callable[[contextlib.ExitStack], Iterable[File]] = lambda _: ()
    command: Sequence[str] = ()
    # What a course platform tells.
    id: str = ""
    late: bool | None = None
    platform: str = ""
    notes: tuple[str, ...] = ()

    def report(self, checks: Iterable[Check], status: str = GRADED) -> Report:
        notes = tuple(map(one_line, self.notes))
        return Report(
            self.path, tuple(checks), status, self.student, notes, self.id, self.late, self.platform
        )

    @staticmethod
    def at(location: Location) -> Submission:
        path = Path(location)
        path.stat()
        name = Path(os.path.abspath(path)).name
        student = name if path.is_dir() else os.path.splitext(name)[0]
        return Submission(os.fspath(location), student, lambda opened: files_at(path, opened))


class Adapter(NamedTuple):
    path: Path
    source: bytes


@dataclass(frozen=True)
class Setup:
    """All that decides a grade but the submission."""

    files: Mapping[str, Sequence[str]]
    reference: Reference
    hooks: Hooks
    criteria: tuple[Criterion, ...] = ()
    seed: int = 0
    limits: Limits = field(default_factory=Limits)
    adapter: Adapter | None = None
    commands: Commands = field(default_factory=Commands)

    @property
    def wanted(self) -> Wanted:
        if self.hooks.is_program:
            return self.commands.wanted()
        return Wanted(
            list(self.files), needed=self.adapter is None, defines=list(self.reference.names)
        )

    @property
    def takes_command(self) -> bool:
        return self.hooks.is_program and not self.commands.run

    def submission(self, given: Location | Command) -> Submission:
        if self.takes_command:
            if isinstance(given, str | bytes | os.PathLike):
                raise TypeError(
                    'command must be a list of arguments, such as ["python3", "admin.py"]'
                )
            command = words(given, "command")
            return Submission(command_line(command), command_line(command), command=command)
        if not isinstance(given, str | os.PathLike):
            raise TypeError(
                f"a submission is the path of a folder or a zip, not {type(given).__name__}"
            )
        return Submission.at(given)
