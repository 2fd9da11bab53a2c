"""What comes of putting a case to a solution."""

from __future__ import annotations

import enum
from dataclasses import dataclass
from typing import NamedTuple

from tilerules.grading._checks.calls import Case, Mismatch, Step, Steps


class GraderError(Exception):
    """The student is not at fault, so the submission gets no grade rather than a low one."""


class Cause(enum.Enum):
    """Why a case fails."""

    WRONG = "wrong"
    # The values are right, but in the wrong types.
    TYPE = "type"
    RAISED = "raised"
    EXIT = "exit"
    UNREADABLE = "unreadable"
    CALL_STEPS = "call steps"
    CHECK_STEPS = "check steps"
    TIME = "time"
    MEMORY = "memory"
    DIED = "died"

    @property
    def is_limit(self) -> bool:
        return self in (Cause.CALL_STEPS, Cause.CHECK_STEPS, Cause.TIME, Cause.MEMORY)

    @property
    def is_mishap(self) -> bool:
        """Whether the machine can bring it about in a right solution."""
        return self in (Cause.TIME, Cause.MEMORY, Cause.DIED)


@dataclass(eq=False)
class NoAnswer(Exception):
    """Why a call gave no answer. `text` finishes the sentence "the call ..."."""

    cause: Cause
    text: str
    # More about it, in whole lines, such as the end of the standard error.
    details: str = ""
    # The exit status, if the process has ended.
    status: int | None = None
    # What the sentence begins with in place of the call, if the solution had not started yet.
    subject: str | None = None
    # The solution's names that no case can use, once this has been confirmed.
    blocks: tuple[str, ...] = ()
    # A file or module was not found, as when the solution is run from the wrong folder.
    is_lost: bool = False
    # A repro could not show it, or would not be worth running.
    has_repro: bool = True

    def __str__(self) -> str:
        return self.text

    @property
    def at_start(self) -> bool:
        return self.subject is not None

    @property
    def ends_process(self) -> bool:
        return self.cause.is_mishap or self.cause is Cause.UNREADABLE


class Attempt(NamedTuple):
    """The answers to a case's first steps, and why the next one gave none."""

    answers: list[object]
    no_answer: NoAnswer | None = None
    printed: str = ""
    steps: int = 0


@dataclass(frozen=True)
class Failure:
    """A case that fails at its last step, by a wrong answer or by none."""

    case: Case
    problem: Mismatch | NoAnswer
    got: object = None
    printed: str = ""
    # If the case is right in a new process: the cases that had run before it, which may be none.
    earlier: tuple[Steps, ...] | None = None

    @property
    def step(self) -> Step:
        return self.case.steps[-1]

    @property
    def expected(self) -> object:
        return self.case.answers[-1]

    @property
    def no_answer(self) -> NoAnswer | None:
        return self.problem if isinstance(self.problem, NoAnswer) else None

    @property
    def cause(self) -> Cause:
        if isinstance(self.problem, NoAnswer):
            return self.problem.cause
        return Cause.TYPE if self.problem.is_only_form else Cause.WRONG

    @property
    def at_start(self) -> bool:
        return bool(self.no_answer and self.no_answer.at_start)
