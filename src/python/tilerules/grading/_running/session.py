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

    # The processor time for each call.
    seconds: float
    start: Start
    # It need not show at which step a process dies, so answers may come in batches.
    is_first_look: bool = False


class Session(abc.ABC):
    """Puts cases to one solution, and reports what it sees. Verdicts are the engine's."""

    # The share of the limit under which a case is tried first, to find a hang quickly.
    quick_share = 1.0
    # The command that reads a repro as its input; empty if a repro is a Python program.
    program = ""
    # What a reader of the report should know about how the solution was run.
    notes: tuple[str, ...] = ()
    # What the solution has printed in the present case.
    printed = ""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.process: Process | None = None
        # While this stays the same, so does the process.
        self.starts = 0
        self._spent = 0.0

    @abc.abstractmethod
    def answers(self, case: Case, trial: Trial) -> Iterator[Sequence[object]]:
        """Makes the calls, and yields their answers as they come.

        It raises `NoAnswer`, or for the grader's own trouble an OSError.
        """

    @abc.abstractmethod
    def repro(self, failure: Failure) -> str:
        """What the student can run to see the failure."""

    def repro_passes(self, failure: Failure) -> bool:
        """Whether the repro, run as the student would run it, shows no failure."""
        return False

    def attempt(self, case: Case, trial: Trial, is_enough: Callable[[int], bool]) -> Attempt:
        """`is_enough` is told how many answers have come, and may end the case early."""
        if trial.start is Start.NEW:
            self.stop()
        answers: list[object] = []
        self.printed, count = "", len(case.steps)
        try:
            for more in self.answers(case, trial):
                answers += more
                if len(answers) < count and is_enough(len(answers)):
                    self.stop()
                    break
        except NoAnswer as no_answer:
            if no_answer.cause != "raised":
                self.stop()
            return Attempt(answers[: count - 1], no_answer.with_traceback(None), self.printed)
        return Attempt(answers[:count], None, self.printed)

    def adopt(self, process: Process) -> Process:
        """Makes a new process the session's own."""
        self.process = process
        self.starts += 1
        return process

    def spent(self) -> float:
        """The processor seconds that the solution has used, with half of those that it slept."""
        process = self.process
        return self._spent + (process.cpu_seconds + process.idle_seconds / 2 if process else 0)

    def stop(self) -> None:
        """Ends the process. The next case starts another."""
        if self.process:
            self.process.close()
            self._spent, self.process = self.spent(), None
