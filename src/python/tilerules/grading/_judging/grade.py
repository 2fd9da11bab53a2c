"""Grading one submission: from its files to its report."""

import contextlib
import functools
import io
import threading
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from tilerules._text import clipped, one_line, printable
from tilerules.grading._checks.calls import Case, Reference, Steps
from tilerules.grading._checks.spec import Criterion, Hooks, Probe
from tilerules.grading._judging.engine import Engine
from tilerules.grading._judging.explain import captions, explain
from tilerules.grading._results import GRADER_ERROR, Check, Report
from tilerules.grading._running.command import BuildFailed
from tilerules.grading._running.python import PythonSession
from tilerules.grading._running.session import Failure, Session, Stop
from tilerules.grading._submissions import solution as _solutions
from tilerules.grading._submissions.files import File, Listing, Unusable
from tilerules.grading._submissions.solution import ADAPTER, Solution
from tilerules.grading._submissions.submission import Adapter, Setup, Submission

_MOST_TRIED = 10

# A class shares its cases, so one thread makes them while the others wait.
_making_cases = threading.Lock()


def grade(setup: Setup, submission: Submission) -> Report:
    try:
        if submission.command:
            return submission.report(
                _checks(setup, setup.hooks.session(submission.command, setup.limits))
            )
        with contextlib.ExitStack() as opened:
            return _best(setup, submission, Listing(submission.files(opened), opened))
    except Unusable as problem:
        return ungraded(setup, submission, str(problem))
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error
        if error.filename in submission.command[:1]:
            cause = f"the program could not be started: {cause}"
        return ungraded(setup, submission, f"{GRADER_ERROR}{cause}")


def ungraded(setup: Setup, submission: Submission, status: str) -> Report:
    return submission.report(_all_failed(setup, status), printable(status))


def _all_failed(setup: Setup, message: str) -> tuple[Check, ...]:
    return tuple(
        Check(item.name, item.weight, False, printable(message), hidden=item.hidden)
        for item in setup.criteria
    )


def _best(setup: Setup, submission: Submission, listing: Listing) -> Report:
    """Where several folders hold a solution, as with starter files, the best one counts."""
    solutions = _solutions.find(listing, setup.wanted)
    graded: dict[bytes, tuple[Report, Solution]] = {}
    notes = []
    for solution in solutions:
        content = solution.content() if len(solutions) > 1 else b""
        if content in graded:
            continue
        if len(graded) == _MOST_TRIED:
            notes.append(
                f"only {_MOST_TRIED} solutions were tried, not that in {_folder(solution)}"
            )
            break
        try:
            report = submission.report(_solution_checks(setup, solution))
        except Unusable as problem:
            report = ungraded(setup, submission, str(problem))
        graded[content] = report, solution
        if report.passed:
            break
    best, chosen = max(graded.values(), key=lambda pair: (pair[0].graded, pair[0].score))
    if others := [_folder(solution) for solution in solutions if solution is not chosen]:
        notes.insert(
            0,
            f"the submission has several solutions; the best, in {_folder(chosen)}, was graded, "
            f"not that in {clipped(' or '.join(others), 200)}",
        )
    return replace(best, notes=tuple(map(one_line, [*best.notes, *chosen.notes, *notes])))


def _solution_checks(setup: Setup, solution: Solution) -> tuple[Check, ...]:
    if not setup.hooks.is_program:
        return _checks(
            setup, PythonSession(_adapted(solution, setup.adapter), setup.files, setup.limits)
        )
    with solution.lay_out(setup.limits.user) as scratch:
        try:
            command = setup.commands.prepare(Path(scratch), setup.limits)
        except BuildFailed as failure:
            return _all_failed(setup, str(failure))
        return _checks(setup, setup.hooks.session(command, setup.limits, Path(scratch)))


def _folder(solution: Solution) -> str:
    return str(solution.home) if solution.home.parts else "the top folder"


def _adapted(solution: Solution, adapter: Adapter | None) -> Solution:
    """A student's own adapter fits their design better than the instructor's."""
    if adapter is None:
        return solution
    file = File(PurePosixPath(ADAPTER), len(adapter.source), lambda: io.BytesIO(adapter.source))
    return replace(solution, files={file.path: file, **solution.files})


def _checks(setup: Setup, session: Session) -> tuple[Check, ...]:
    with contextlib.closing(session):
        return tuple(map(_Checking(setup, session).check, setup.criteria))


def _pictures(hooks: Hooks, failure: Failure) -> list[str]:
    if isinstance(failure.problem, Stop) and (failure.problem.on_import or failure.problem.final):
        return []
    return [str(picture) for picture in hooks.pictures(failure)]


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
            pictures=tuple(zip(captions(failure), _pictures(hooks, failure), strict=False)),
        )
