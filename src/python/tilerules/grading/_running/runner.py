"""How an assignment's solutions are found, built and run."""

from __future__ import annotations

from collections.abc import Generator, Mapping
from typing import Any, Protocol

from tilerules.grading._running.limits import Limits
from tilerules.grading._running.session import Session
from tilerules.grading._submission.solution import Solution, WantedFiles


class BuildFailed(Exception):
    """The student's code does not build. The arguments say so, and give what the build printed."""


class Runner(Protocol):
    @property
    def wanted(self) -> WantedFiles | None:
        """The files by which a solution is known; None if a submission is a command."""

    def customized(self, settings: Mapping[str, Any]) -> Runner:
        """A copy with the settings `adapter`, `build` and `run`, or a RulesError."""

    def sessions(self, solution: Solution, limits: Limits) -> Generator[Session]:
        """A session for each way in which the solution may be meant to run, the likeliest first.

        Each is ended when the next is asked for, or when the generator is closed.
        """
