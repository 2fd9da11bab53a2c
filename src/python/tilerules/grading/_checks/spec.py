"""The parts from which an assignment is defined."""

from __future__ import annotations

import enum
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol

from tilerules.grading._checks.calls import Case, Reference, Steps
from tilerules.grading._checks.outcomes import Cause, Failure

SHARED_STATE = "Is something kept in a global or class variable, or in a default argument?"


class Probe(Protocol):
    """Tries a solution out, so that a check's cases can step round faults that are not its own.

    A limit is never stepped round, since code would then gain by being slow.
    """

    def fails(self, steps: Steps) -> Failure | None: ...

    def fails_check(self, name: str) -> Failure | None: ...

    def prepared(self, prepare: Callable[[Probe], Any]) -> Any:
        """What `prepare` finds. It runs once for a solution."""


class Context(NamedTuple):
    """What a check's cases are made from."""

    seed: int
    reference: Reference
    # What the check's `prepare` found.
    prepared: Any = None
    # The names of the checks that it needs.
    needs: tuple[str, ...] = ()


class Role(enum.Enum):
    """What a check is for."""

    ORDINARY = enum.auto()
    # It has the large cases of the checks that it needs.
    LARGE = enum.auto()
    # Any wrong answer that comes only after other cases costs this check.
    INDEPENDENCE = enum.auto()
    # Any right value in the wrong type costs this check. It has no cases of its own.
    TYPES = enum.auto()


class Purpose(NamedTuple):
    """What a check is about, for the hand-out."""

    # Sentences for students, in which `backquotes` mark code.
    text: str
    # Whether a case's last call shows that very thing.
    is_shown_by: Callable[[Case], object]
    # The example is a whole case, since fewer calls would not show it.
    is_whole: bool = False


@dataclass(frozen=True, eq=False)
class CheckSpec:
    """The definition of a check. Its result is a `Check`."""

    name: str
    weight: float
    # Small cases should come first.
    cases: Callable[[Context], Iterable[Steps]]
    prepare: Callable[[Probe], Hashable] | None = None
    # It fails unless the checks of these names pass.
    needs: tuple[str, ...] = ()
    hidden: bool = False
    # One that is left out of the grade stays defined, since others may need it.
    is_graded: bool = True
    # Its cases are all that can be asked, so an example gives nothing away.
    is_exhaustive: bool = False
    # If code that does nothing would pass it: cases that such code fails, of which one must pass.
    controls: Callable[[Context], Iterable[Steps]] | None = None
    role: Role = Role.ORDINARY
    # What makes a case one of this check's. A smaller example must give the same.
    topic: Callable[[Case], Hashable] = field(default=lambda case: None)
    # Settings may call it this too.
    other_name: str = ""
    purpose: Purpose | None = None


TYPES_CHECK = CheckSpec(
    "answers have the right types",
    1,
    lambda _: (),
    role=Role.TYPES,
    purpose=Purpose(
        "Each answer must have the type that this page describes. If an answer has the right "
        "values in the wrong type, only this check fails.",
        lambda case: False,
    ),
)


def with_purposes(specs: Iterable[CheckSpec], purposes: Mapping[str, Purpose]) -> list[CheckSpec]:
    """The checks, each with the purpose of its name unless it has one."""
    return [replace(spec, purpose=spec.purpose or purposes[spec.name]) for spec in specs]


class Fault(NamedTuple):
    """One realistic mistake, which students' own tests should catch."""

    # It finishes the sentence "a solution in which ...".
    kind: str
    # The check that catches it. Where that is not graded, neither is the fault.
    check: str
    # The function or method that is wrong, and what it does, given the right one and its arguments.
    function: str
    wrong: Callable[..., object]


class Feedback:
    """How a built-in assignment helps with a failure. An instructor's own needs none of it."""

    def simpler(self, steps: Steps, prepared: Any) -> Iterable[Steps]:
        """Variants of a failing case that are simpler, other than by having fewer steps."""
        return ()

    def hint(self, failure: Failure) -> str:
        """What helps most with a failure. It is always in view, as the scene is not."""
        was_asked = failure.cause in (Cause.WRONG, Cause.RAISED) and not failure.at_start
        # A pinned answer is an instructor's own, which our rules need not explain.
        return self.reason(failure.case) if was_asked and not failure.step.pinned else ""

    def reason(self, case: Case) -> str:
        """Why the last call has the answer that it has, in sentences."""
        return ""

    def scene(self, failure: Failure) -> str:
        """The position in which the call was made, as text."""
        return ""

    def pictures(self, failure: Failure) -> Sequence[str]:
        """The right answer as SVG, and then the student's if that can be drawn; or nothing."""
        return ()

    def traced(self, failure: Failure) -> tuple[str, str]:
        """A check's `position` and `spot`, if an editor can show the failure."""
        return "", ""

    def advice(self, passed: Mapping[str, bool], files: Collection[str]) -> str:
        """A note, if the checks' results or the files' names suggest that a setting is wrong."""
        return ""
