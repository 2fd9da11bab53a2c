"""Running a student's own tests: on a right solution, and then on each of some faulty ones."""

from __future__ import annotations

import contextlib
import functools
import io
import json
import os
import sys
from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Any, NamedTuple

import tilerules
from tilerules._archives import File, Unusable
from tilerules._errors import RulesError
from tilerules.grading._checks.calls import Case
from tilerules.grading._checks.outcomes import Cause, Failure, NoAnswer
from tilerules.grading._running.limits import Guard, Limits
from tilerules.grading._running.session import Session, Trial
from tilerules.grading._running.workspace import Workspace
from tilerules.grading._submission.solution import Solution, Wanted

# The hand-out's own tests say this, under whatever name they are handed back.
PUBLIC_MARK = "The hand-out's public tests."
_PATTERNS = ("**/test_*.py", "**/*_test.py", "**/tests.py", "**/test.py")
_PLANT = "\n__import__('tilerules.grading._running.testing', fromlist=['_']).plant(globals())\n"
_START = (
    "import sys; sys.path[:] = [entry for entry in sys.path if entry] + sys.argv[1:]; "
    "from tilerules.grading._running.testing import main; main()"
)
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
_START_SECONDS = 30
# A multiple of the limit for one call.
_TEST_SHARE = 2.5
_MOST_NAMED = 10


@dataclass(frozen=True)
class OwnTestsRunner:
    """`sources` are a right solution's files, and the module `faults` has `FAULTS` for it."""

    sources: Mapping[str, str]
    faults: str

    @property
    def wanted(self) -> Wanted:
        return Wanted((), _PATTERNS, needed=False)

    def customized(self, settings: Mapping[str, Any]) -> OwnTestsRunner:
        if unused := {"run", "build", "adapter"} & settings.keys():
            raise RulesError(f"{min(unused)} has no use where students' tests are graded")
        return self

    def sessions(self, solution: Solution, limits: Limits) -> Generator[Session]:
        files = {
            path.relative_to(solution.home): file
            for path, file in solution.files.items()
            if solution.home in path.parents
        }
        tests = [
            str(path)
            for path, file in files.items()
            if self.wanted.includes(path.name) and PUBLIC_MARK.encode() not in file.read()
        ]
        if not tests:
            raise Unusable("the submission has no test_*.py of its own; the hand-out's is not run")
        # Ours take the place of the student's own solution, wherever that is.
        for name, source in self.sources.items():
            text = (source + _PLANT).encode()
            ours = File(name, name, len(text), functools.partial(io.BytesIO, text))
            places = [path for path in files if path.name == name] or [PurePosixPath(name)]
            files |= dict.fromkeys(places, ours)
        session = _TestSession(
            replace(solution, files=files, home=PurePosixPath()), tests, self, limits
        )
        yield session


class _Outcome(NamedTuple):
    """The tests that failed in one run, each with its cause."""

    failures: dict[str, str]
    # The last of them hit a limit or ended the process.
    is_cut: bool = False


class _TestSession(Session):
    """Its one call is `catches(index, kind)`, for the fault at that index."""

    def __init__(
        self, solution: Solution, tests: list[str], runner: OwnTestsRunner, limits: Limits
    ) -> None:
        super().__init__(limits)
        self._solution, self._tests, self._runner = solution, tests, runner
        self._unsound: dict[str, str] | None = None
        self._caught: dict[int, bool] = {}

    def repro(self, failure: Failure) -> str:
        return ""

    def answers(self, case: Case, trial: Trial) -> Iterator[Sequence[object]]:
        index, kind = case.steps[0].call.arguments
        if self._unsound is None:
            self._unsound = yield from self._find_unsound()
        if index not in self._caught:
            outcome = yield from self._run(index, self._unsound)
            if outcome.is_cut:
                outcome = yield from self._run(index, self._unsound)
            self._caught[index] = bool(outcome.failures)
        if not self._caught[index]:
            text = f"no test fails on a solution in which {kind}"
            raise NoAnswer(Cause.RAISED, text, subject="", has_repro=False)
        yield [True]

    def _find_unsound(self) -> Generator[Sequence[object], None, dict[str, str]]:
        """Leaves out the tests that fail on the right solution, until the rest pass twice."""
        unsound: dict[str, str] = {}
        cut_once: set[str] = set()
        clean = 0
        while clean < 2:
            failures, is_cut = yield from self._run(None, unsound)
            clean = 0 if failures else clean + 1
            if is_cut and (last := list(failures)[-1]) not in cut_once:
                cut_once.add(last)
                del failures[last]
            if failures.keys() & unsound.keys():
                raise Unusable(f"the tests cannot be run: {next(iter(failures.values()))}")
            unsound |= failures
        self.notes = tuple(
            f"{test} fails on a right solution, so it catches nothing: {cause}"
            for test, cause in list(unsound.items())[:_MOST_NAMED]
        )
        if len(unsound) > _MOST_NAMED:
            self.notes += (f"so do {len(unsound) - _MOST_NAMED} more tests",)
        return unsound

    def _run(
        self, fault: int | None, skip: Mapping[str, str]
    ) -> Generator[Sequence[object], None, _Outcome]:
        """Runs the tests; on a fault, up to the first that fails. It yields to check the budget."""
        sources = [path for path in self._solution.files if path.name in self._runner.sources]
        folders = {path.parent for path in (*sources, *map(PurePosixPath, self._tests))}
        failures, current = dict[str, str](), ""
        with contextlib.ExitStack() as undo:
            workspace = undo.enter_context(
                contextlib.closing(Workspace(self._solution, self.limits))
            )
            undo.callback(self.stop)
            package = os.path.dirname(os.path.dirname(tilerules.__file__))
            command = [sys.executable, "-c", _START, package]
            process = self.adopt(workspace.start(command, workspace.home, **_ENVIRONMENT))
            request = {
                "files": self._tests,
                "path": [
                    str(workspace.home / one) for one in (*sorted(map(str, folders)), ".", "..")
                ],
                "skip": list(skip),
                "fault": None if fault is None else (self._runner.faults, fault),
            }
            process.send(json.dumps(request) + "\n")
            guard = Guard(_START_SECONDS)
            try:
                while "ends" not in (news := json.loads(process.receive(guard))):
                    if "fails" in news:
                        failures[news["fails"]] = workspace.without_paths(news["cause"])
                        if fault is not None:
                            break
                    current = news.get("begins", current)
                    guard = self.limits.guard(_TEST_SHARE)
                    yield []
            except NoAnswer as why:
                self.stop()
                if not current:
                    raise OSError(f"pytest {why}: {process.error_tail}") from None
                return _Outcome(failures | {current: f"it {why}"}, is_cut=True)
            # Other statuses mean that pytest could not get as far as the tests.
            if news.get("ends", 0) not in (0, 1, 5) and not failures:
                self.stop()
                failures["conftest.py"] = workspace.without_paths(process.error_tail)[-300:]
        return _Outcome(failures)
