"""What comes of putting a case to a solution."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from tilerules.grading._checks.calls import Case, Mismatch, Step

Cause = Literal["raised", "exit", "crash", "time", "sleep", "memory"]


@dataclass(eq=False)
class NoAnswer(Exception):
    """Why a call gave no answer. `text` finishes the sentence "the call ..."."""

    cause: Cause
    text: str
    # More about it, in whole lines, such as the end of the standard error.
    details: str = ""
    # The exit status, if the process has ended.
    status: int | None = None
    # It came while the solution was being imported or started, under that stage's whole limit.
    at_start: bool = False
    # At the start, the whole first sentence begins with this, and not with the call.
    subject: str = ""
    # The solution's names that no case can use, once this has been confirmed.
    blocks: tuple[str, ...] = ()
    # A file or module was not found, as when the solution is run from the wrong folder.
    is_lost: bool = False
    # A repro could not show it, or would not be worth running.
    has_repro: bool = True

    def __str__(self) -> str:
        return self.text

    @property
    def is_over_limit(self) -> bool:
        """Whether it rests on a measurement, which the machine can spoil."""
        return self.cause in ("time", "sleep", "memory")


class Attempt(NamedTuple):
    """The answers to a case's first steps, and why the next one gave none."""

    answers: list[object]
    no_answer: NoAnswer | None = None
    printed: str = ""


@dataclass(frozen=True)
class Failure:
    """A case that fails at its last step, by a wrong answer or by none."""

    case: Case
    problem: Mismatch | NoAnswer
    got: object = None
    printed: str = ""
    # It has been seen more than once, but not on every run.
    is_erratic: bool = False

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
    def cause(self) -> str:
        if isinstance(self.problem, NoAnswer):
            return self.problem.cause
        return "form" if self.problem.is_only_form else "wrong"

    @property
    def is_over_limit(self) -> bool:
        return bool(self.no_answer and self.no_answer.is_over_limit)

    @property
    def at_start(self) -> bool:
        return bool(self.no_answer and self.no_answer.at_start)
