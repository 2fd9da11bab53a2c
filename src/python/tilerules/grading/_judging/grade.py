"""Grading one submission: from its files to its report."""

import contextlib
import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Protocol

from tilerules import __version__
from tilerules._archives import Listing, Unusable, files_digest
from tilerules._text import clipped, one_line, printable
from tilerules.grading._checks.calls import Reference
from tilerules.grading._checks.outcomes import GraderError
from tilerules.grading._checks.spec import CheckSpec, Feedback
from tilerules.grading._judging.checking import Checking, Progress
from tilerules.grading._judging.verdicts import Examiner
from tilerules.grading._results import Check, Report, Status
from tilerules.grading._running.limits import Limits
from tilerules.grading._running.own_tests import OwnTestsRunner
from tilerules.grading._running.runner import BuildFailed, Runner
from tilerules.grading._running.session import Session
from tilerules.grading._submission.solution import MOST_SOLUTIONS, Solution, find
from tilerules.grading._submission.submission import Submission


class Rubric(Protocol):
    """All that decides a grade but the submission. An `Assignment` is one."""

    @property
    def name(self) -> str: ...
    @property
    def settings(self) -> Mapping[str, Any]: ...
    @property
    def checks(self) -> Sequence[CheckSpec]: ...
    @property
    def reference(self) -> Reference: ...
    @property
    def runner(self) -> Runner | OwnTestsRunner: ...
    @property
    def feedback(self) -> Feedback: ...
    @property
    def limits(self) -> Limits: ...
    @property
    def seed(self) -> int: ...


def grade(rubric: Rubric, submission: Submission, progress: Progress) -> Report:
    grading, names = _Grading(rubric, submission, progress), list(submission.command)
    files_hash = ""
    try:
        with contextlib.ExitStack() as opened:
            solutions = [Solution(command=submission.command)]
            if submission.files and (wanted := rubric.runner.wanted):
                # As root, a link could lead the grader to what the student may not read.
                listing = Listing(submission.files, opened, follow_links=not rubric.limits.user)
                files_hash = files_digest(listing.files)
                names = [path.name for path in listing.files]
                solutions = [
                    replace(one, top=submission.files.stem) for one in find(listing, wanted)
                ]
            report = grading.best(solutions)
    except Unusable as problem:
        report = ungraded(rubric, submission, Status.UNUSABLE, str(problem))
    except GraderError as error:
        report = ungraded(rubric, submission, Status.GRADER_ERROR, str(error))
    except OSError as error:
        report = ungraded(rubric, submission, Status.GRADER_ERROR, _cause(error, submission))
    report = _traceable(report, rubric, files_hash)
    if report.passed:
        return report
    passed = {check.name: check.passed for check in report.checks if not check.hidden}
    return _noted(report, [rubric.feedback.advice(passed, names)])


def ungraded(rubric: Rubric, submission: Submission, outcome: Status, reason: str) -> Report:
    report = _report(submission, (), outcome=outcome, reason=printable(reason))
    return _traceable(replace(report, checks=_all_failed(rubric, report.status)), rubric, "")


def partial(rubric: Rubric, passed: Mapping[str, bool]) -> Report:
    """The report that stands if the grading is ended now."""
    checks = [
        replace(check, passed=passed[check.name], headline="" if passed[check.name] else "failed")
        if check.name in passed
        else check
        for check in _all_failed(rubric, "not reached")
    ]
    note = "the grading was stopped before it had finished. Please tell your instructor"
    return Report("", tuple(checks), notes=(note,))


def _traceable(report: Report, rubric: Rubric, files_hash: str) -> Report:
    """The report with what it takes to give the same grade again."""
    limits = {"timeout": rubric.limits.timeout, "memory": rubric.limits.megabytes}
    settings = {"assignment": rubric.name, **rubric.settings, "seed": rubric.seed, **limits}
    return replace(
        report, release=__version__, settings=json.dumps(settings), files_hash=files_hash
    )


def _cause(error: OSError, submission: Submission) -> str:
    if error.filename not in submission.command[:1]:
        return (
            f"{error.filename}: {error.strerror}"
            if error.filename
            else error.strerror or str(error)
        )
    if os.path.isfile(error.filename):
        return (
            f"{error.filename} cannot be run by itself. Give the whole command, such as: python "
            f"{error.filename}"
        )
    return f"the program could not be started: {error.filename}: {error.strerror}"


def _report(
    submission: Submission,
    checks: Iterable[Check],
    outcome: Status = Status.GRADED,
    reason: str = "",
) -> Report:
    return Report(submission.path, tuple(checks), outcome, reason, submission.name)


def _noted(report: Report, notes: Iterable[str]) -> Report:
    return replace(report, notes=(*report.notes, *map(one_line, filter(None, notes))))


def _all_failed(rubric: Rubric, headline: str, output: str = "") -> tuple[Check, ...]:
    failed = Check("", 0, False, printable(headline), output=printable(output))
    return tuple(
        replace(failed, name=spec.name, weight=spec.weight, hidden=spec.hidden)
        for spec in rubric.checks
        if spec.is_graded
    )


def _folder(solution: Solution) -> str:
    return str(solution.home) if solution.home.parts else "the top folder"


class _Way(NamedTuple):
    """The report on one way to run a solution. The greater is the better."""

    score: float
    is_found: bool
    report: Report


class _Grading:
    def __init__(self, rubric: Rubric, submission: Submission, progress: Progress) -> None:
        self._rubric, self._submission, self._progress = rubric, submission, progress
        # What the solutions so far have used of the guard on the whole grade.
        self._seconds = 0.0

    def best(self, solutions: Sequence[Solution]) -> Report:
        """Where several folders hold a solution, as with starter files, the best one counts."""
        distinct: dict[str, Solution] = {}
        for solution in solutions:
            distinct.setdefault(solution.content() if len(solutions) > 1 else "", solution)
        if len(distinct) > MOST_SOLUTIONS:
            folders = clipped(", ".join(map(_folder, distinct.values())), 200)
            raise Unusable(
                f"the submission has {len(distinct)} different solutions, and at most "
                f"{MOST_SOLUTIONS} are tried, so none was graded. They are in {folders}"
            )
        graded = []
        for solution in distinct.values():
            graded.append((self._solution(solution), solution))
            if graded[-1][0].passed:
                break
        best, chosen = max(graded, key=lambda pair: (pair[0].graded, pair[0].score))
        notes = list(chosen.notes)
        if others := [_folder(solution) for solution in solutions if solution is not chosen]:
            notes.append(
                f"the submission has several solutions. The best one, in {_folder(chosen)}, was "
                f"graded. The others are in {clipped(' and '.join(others), 200)}"
            )
        return _noted(best, notes)

    def _solution(self, solution: Solution) -> Report:
        """A solution that misses a file or module is tried in the runner's other ways too."""
        rubric, ways = self._rubric, list[_Way]()
        try:
            if isinstance(rubric.runner, OwnTestsRunner):
                checks, notes = rubric.runner.grade(
                    solution, rubric.checks, rubric.limits, rubric.seed, self._progress
                )
                return _noted(_report(self._submission, checks), notes)
            with contextlib.closing(rubric.runner.sessions(solution, rubric.limits)) as sessions:
                for session in sessions:
                    ways.append(self._way(session))
                    if ways[-1].is_found:
                        break
        except Unusable as problem:
            return ungraded(rubric, self._submission, Status.UNUSABLE, str(problem))
        except BuildFailed as failure:
            return _report(self._submission, _all_failed(rubric, *failure.args))
        return max(ways, key=lambda way: way[:2]).report

    def _way(self, session: Session) -> _Way:
        rubric = self._rubric
        examiner = Examiner(session, rubric.reference, self._seconds)
        checking = Checking(rubric.checks, examiner, rubric.feedback)
        checks = checking.run(rubric.seed, self._progress)
        self._seconds = examiner.seconds
        report = _noted(_report(self._submission, checks), session.notes)
        return _Way(report.score, not checking.is_lost, report)
