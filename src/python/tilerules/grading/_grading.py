"""Grading one submission: from its files to its report."""

import contextlib
import functools
import io
import threading
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from tilerules._text import one_line, printable
from tilerules.grading import _solutions
from tilerules.grading._calls import Case, Reference, Steps
from tilerules.grading._definition import Criterion, Probe
from tilerules.grading._engine import Engine
from tilerules.grading._explain import explain
from tilerules.grading._listing import File, Listing, Unusable
from tilerules.grading._program import ProgramSession
from tilerules.grading._python import PythonSession
from tilerules.grading._results import GRADER_ERROR, Check, Report
from tilerules.grading._session import Failure, Session
from tilerules.grading._solutions import ADAPTER, Solution
from tilerules.grading._submission import Setup, Submission

# A class shares its cases, so one thread makes them while the others wait.
_making_cases = threading.Lock()


def grade(setup: Setup, submission: Submission) -> Report:
    report = Report(submission.path, (), student=submission.student)
    try:
        if submission.command:
            session = ProgramSession(submission.command, setup.limits)
            return replace(report, checks=_checks(setup, session))
        with contextlib.ExitStack() as opened:
            return _best(setup, report, Listing(submission.files(opened), opened))
    except Unusable as problem:
        return ungraded(setup, submission, str(problem))
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error
        started = "the program could not be started: " * (error.filename in submission.command[:1])
        return ungraded(setup, submission, f"{GRADER_ERROR}{started}{cause}")


def ungraded(setup: Setup, submission: Submission, status: str) -> Report:
    status = printable(status)
    checks = [
        Check(item.name, item.weight, False, status, hidden=item.hidden) for item in setup.criteria
    ]
    return Report(submission.path, tuple(checks), status, submission.student)


def _best(setup: Setup, report: Report, listing: Listing) -> Report:
    """Where several folders hold a solution, as with starter files, the best one counts."""
    solutions = _solutions.find(listing, list(setup.files), needed=setup.adapter is None)
    graded: list[tuple[Report, Solution]] = []
    for solution in solutions:
        session = PythonSession(_adapted(solution, setup.adapter), setup.files, setup.limits)
        graded.append((replace(report, checks=_checks(setup, session)), solution))
        if graded[-1][0].passed:
            break
    best, chosen = max(graded, key=lambda pair: pair[0].score)
    notes = list(chosen.notes)
    if others := [_folder(solution) for solution in solutions if solution is not chosen]:
        notes.append(
            f"the submission has several solutions; the best, in {_folder(chosen)}, was graded, "
            f"not that in {' or '.join(others)}"
        )
    return replace(best, notes=tuple(map(one_line, notes)))


def _folder(solution: Solution) -> str:
    return str(solution.home) if solution.home.parts else "the top folder"


def _adapted(solution: Solution, adapter: bytes | None) -> Solution:
    """A student's own adapter fits their design better than the instructor's."""
    if adapter is None:
        return solution
    file = File(PurePosixPath(ADAPTER), len(adapter), lambda: io.BytesIO(adapter))
    return replace(solution, files={file.path: file, **solution.files})


def _checks(setup: Setup, session: Session) -> tuple[Check, ...]:
    with contextlib.closing(session):
        return tuple(map(_Checking(setup, session).check, setup.criteria))


def make_cases(setup: Setup) -> None:
    """Finds a fault in an instructor's own check before any student is graded."""
    for criterion in setup.criteria:
        if not criterion.prepare:
            _cases(criterion.cases, setup.reference, setup.seed, None)


@functools.lru_cache(maxsize=256)
def _cases(
    make: Callable[[int, Any], Iterable[Steps]], reference: Reference, seed: int, prepared: Hashable
) -> list[Case]:
    return [reference.solve(steps) for steps in make(seed, prepared) if steps]


class _Checking:
    """The checks of one solution. Each is run once, when it is first asked for."""

    def __init__(self, setup: Setup, session: Session) -> None:
        self._setup = setup
        self._session = session
        hooks = setup.hooks
        self._engine = Engine(
            session,
            setup.reference,
            setup.limits,
            patience=hooks.patience,
            stateless=hooks.stateless,
        )
        self._prepared: dict[Callable[[Probe], Hashable], Hashable] = {}
        self._failures: dict[str, Failure | None] = {}

    def fails(self, steps: Steps) -> Failure | None:
        return self._engine.probe(steps)

    def prepared(self, prepare: Callable[[Probe], Hashable]) -> Any:
        if prepare not in self._prepared:
            self._prepared[prepare] = prepare(self)
        return self._prepared[prepare]

    def fails_check(self, criterion: Criterion) -> Failure | None:
        if criterion.name not in self._failures:
            setup = self._setup
            prepared = self.prepared(criterion.prepare) if criterion.prepare else None
            with _making_cases:
                cases = _cases(criterion.cases, setup.reference, setup.seed, prepared)
            self._failures[criterion.name] = self._engine.first_failure(
                cases, lambda steps: setup.hooks.simpler(steps, prepared)
            )
        return self._failures[criterion.name]

    def _unmet_need(self, criterion: Criterion) -> Criterion | None:
        for need in criterion.needs:
            if unmet := self._unmet_need(need) or (self.fails_check(need) and need):
                return unmet
        return None

    def check(self, criterion: Criterion) -> Check:
        result = Check(criterion.name, criterion.weight, True, hidden=criterion.hidden)
        if unmet := self._unmet_need(criterion):
            is_hidden = unmet.hidden or any(
                other.hidden for other in self._setup.criteria if other.name == unmet.name
            )
            name = "a hidden check" if is_hidden else repr(unmet.name)
            return replace(result, passed=False, message=f"not run, since it needs {name} to pass")
        if not (failure := self.fails_check(criterion)):
            return result
        hooks = self._setup.hooks
        return replace(
            result,
            passed=False,
            message=printable(explain(failure, hooks.scene(failure), is_program=hooks.is_program)),
            repro=self._session.repro(failure) if failure.repeatable else "",
            program=one_line(self._session.command),
        )
