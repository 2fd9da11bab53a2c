"""The parts from which an assignment is defined."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from tilerules.grading._assignments.tsuro.administrator.session import ProgramSession
from tilerules.grading._checks.calls import Case, Steps
from tilerules.grading._checks.compare import Compare
from tilerules.grading._judging.shrink import Trial
from tilerules.grading._running.session import Failure, Session


class Probe(Protocol):
    """Tries a solution out, so that a check's cases can step round faults that are not its own."""

    def fails(self, steps: Steps) -> Failure | None: ...

    def fails_check(self, criterion: Criterion) -> Failure | None: ...

    def prepared(self, prepare: Callable[[Probe], Any]) -> Any:
        """What `prepare` finds. It runs once for a solution."""


@dataclass(frozen=True, eq=False)
class Criterion:
    """The definition of a check. Its result is a `Check`."""

    name: str
    weight: float
    # Takes the seed and what `prepare` found. Small cases should come first.
    cases: Callable[[int, Any], Iterable[Steps]]
    prepare: Callable[[Probe], Hashable] | None = None
    # It is not run, and fails, unless these pass.
    needs: tuple[Criterion, ...] = ()
    hidden: bool = False


class Hooks:
    """What a built-in assignment knows about its game. An instructor's own needs none of it."""

    # A call's answer depends on no earlier call.
    stateless = False
    # The solution is a program that speaks one of the Tsuro course's protocols.
    is_program = False
    # Starts talking to such a program, given its command, its limits and perhaps its folder.
    session: Callable[..., Session] = ProgramSession
    # How the answers of each function or method are judged, where not exactly.
    compare: Mapping[str, Compare] = {}

    def patience(self, case: Case) -> float:
        """The multiple of the time limit that each call of this case gets."""
        return 1

    def simpler(self, steps: Trial, prepared: Any) -> Iterable[Trial]:
        """Variants of a failing case that are simpler, other than by having fewer steps."""
        return ()

    def scene(self, failure: Failure) -> str:
        """The position in which the call was made, as text."""
        return ""

    def pictures(self, failure: Failure) -> Sequence[str]:
        """The right answer and the student's as SVG, or nothing."""
        return ()

    def argument(self, value: object) -> object:
        """One of our own objects, in the form in which a solution takes it."""
        return value


@dataclass(frozen=True)
class Option:
    """A setting of one assignment, as a flag of the command."""

    flag: str
    help: str
    details: Mapping[str, Any] = field(default_factory=dict)

    def add_to(self, parser: argparse._ActionsContainer) -> str:
        return parser.add_argument(self.flag, help=self.help, **self.details).dest
