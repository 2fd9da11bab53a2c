"""A student's running solution, in whatever language."""

from __future__ import annotations

import abc
import enum
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from tilerules.grading._checks.calls import Case
from tilerules.grading._checks.outcomes import Attempt, Failure, NoAnswer
from tilerules.grading._running.limits import Limits

if TYPE_CHECKING:
    from tilerules.grading._running.process import Process


class Start(enum.Enum):
    """How much of the earlier cases a case may find."""

    USED = enum.auto()
    # Whatever can be forgotten cheaply is forgotten.
    RESET = enum.auto()
    NEW = enum.auto()


class Trial(NamedTuple):
    """How a case is run."""

    start: Start
    # The multiple of a small call's guard that each call gets.
    factor: float
    # The steps that each call may take, and that all may take together.
    call_steps: int
    all_steps: int


class Session(abc.ABC):
    """Puts cases to one solution, and reports what it sees. It gives no verdict."""

    # The command that reads a repro as its input; empty if a repro is a Python program.
    program = ""
    # What a reader of the report should know about how the solution was run.
    notes: tuple[str, ...] = ()
    # What the solution has printed in the present case, and the steps that it has taken.
    printed = ""
    steps = 0
    # Whether a crash is cheap enough to be brought about again, in search of a small example.
    can_die_again = True

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.process: Process | None = None
        # While this stays the same, so does the process.
        self.starts = 0
        self._seconds = 0.0

    @abc.abstractmethod
    def answers(self, case: Case, trial: Trial) -> Iterator[Sequence[object]]:
        """Makes the calls, and yields their answers as they come. A refusal's answer is False.

        It raises `NoAnswer`, or a `GraderError` for the grader's own trouble.
        """

    @abc.abstractmethod
    def repro(self, failure: Failure) -> str:
        """What the student can run to see the failure."""

    def attempt(self, case: Case, trial: Trial, watch: Callable[[], object] = int) -> Attempt:
        """`watch` is called as the answers come, and may raise to end the grading."""
        if trial.start is Start.NEW:
            self.stop()
        answers: list[object] = []
        self.printed, self.steps, count = "", 0, len(case.steps)
        try:
            for more in self.answers(case, trial):
                answers += more
                watch()
        except NoAnswer as why:
            if why.ends_process:
                self.stop()
            return Attempt(answers[: count - 1], why.with_traceback(None), self.printed, self.steps)
        return Attempt(answers[:count], None, self.printed, self.steps)

    def adopt(self, process: Process) -> Process:
        """Makes a new process the session's own."""
        self.process = process
        self.starts += 1
        return process

    @property
    def seconds(self) -> float:
        """How long the solution has worked or slept."""
        return self._seconds + (self.process.seconds if self.process else 0)

    def stop(self) -> None:
        """Ends the process. The next case starts another."""
        if self.process:
            self.process.close()
            self._seconds, self.process = self.seconds, None
