"""Grading a student's own tests by the faults that they catch.

1. A test that fails on the right solution, or that only repeats the hand-out, is left out.
2. A fault never acts on a call that is part of one of the hand-out's examples.
3. A test catches a fault if it fails after the fault has given a wrong answer, and does so every
   time, while it passes every time without the fault. One that does not is left out too.
"""

from __future__ import annotations

import contextlib
import functools
import io
import json
import os
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Any

import tilerules
from tilerules._archives import File, Unusable
from tilerules._errors import RulesError
from tilerules._text import counted
from tilerules.grading._checks.outcomes import GraderError, NoAnswer
from tilerules.grading._checks.spec import CheckSpec
from tilerules.grading._results import Check
from tilerules.grading._running.copied import Example, copied_calls
from tilerules.grading._running.limits import START_FACTOR, Guard, Limits
from tilerules.grading._running.planting import Recipe
from tilerules.grading._running.pytest_worker import CONFTEST, STAND_IN
from tilerules.grading._running.workspace import Workspace
from tilerules.grading._submission.solution import Solution, WantedFiles

_WANTED = WantedFiles(
    (), ("**/test_*.py", "**/*_test.py", "**/tests.py", "**/test.py"), needed=False
)
_START = (
    "import sys; sys.path[:] = [entry for entry in sys.path if entry] + sys.argv[1:]; "
    "from tilerules.grading._running.pytest_worker import serve; serve()"
)
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
_START_SECONDS = 30
# How often a catch must be repeated, with and without its fault.
_REPEATS = 3
_MOST_NAMED = 10

# A class shares its examples, so one thread makes them while the others wait.
_making_examples = threading.Lock()


@dataclass(frozen=True)
class OwnTestsRunner:
    """`examples` gives those of a seed's hand-outs. Each check is named after its fault."""

    recipe: Recipe
    examples: Callable[[int], Sequence[Example]]

    @property
    def wanted(self) -> WantedFiles:
        return _WANTED

    def customized(self, settings: Mapping[str, Any]) -> OwnTestsRunner:
        if unused := {"run", "build", "adapter", "checks"} & settings.keys():
            raise RulesError(f"{min(unused)} cannot be used when students' tests are graded")
        return self

    def grade(
        self,
        solution: Solution,
        specs: Sequence[CheckSpec],
        limits: Limits,
        seed: int,
        progress: Callable[[Mapping[str, bool]], object],
    ) -> tuple[list[Check], list[str]]:
        """The result of each check, and notes for the report."""
        specs = [spec for spec in specs if spec.is_graded]
        with contextlib.closing(_Pytest(solution, self.recipe, limits)) as pytest:
            with _making_examples:
                examples = self.examples(seed)
            suite, catchers = _Suite(pytest, examples), dict[str, str | None]()
            # A test may turn out to be flaky after it has caught something.
            while faults := [
                spec.name
                for spec in specs
                if spec.name not in catchers or catchers[spec.name] in suite.unsound
            ]:
                catchers[faults[0]] = suite.catcher(faults[0])
                progress({faults[0]: bool(catchers[faults[0]])})
        checks = []
        for spec in specs:
            missed = (
                "" if catchers[spec.name] else f"no test fails on a solution in which {spec.name}"
            )
            checks.append(Check(spec.name, spec.weight, not missed, missed, hidden=spec.hidden))
        return checks, suite.notes()


@dataclass
class _Run:
    """What one run of the tests has shown."""

    # The tests that failed, each with its cause, and those that failed after a wrong answer.
    failures: dict[str, str] = field(default_factory=dict)
    catches: set[str] = field(default_factory=set)
    calls: dict[str, list[str]] = field(default_factory=dict)
    # The test that hit the guard or the memory limit, or ended the process.
    cut_at: str = ""


class _Suite:
    """A student's tests, without those that can catch nothing."""

    def __init__(self, pytest: _Pytest, examples: Sequence[Example]) -> None:
        self._pytest = pytest
        # Why each test is unsound, and the tests that only repeat the hand-out.
        self.unsound: dict[str, str] = {}
        self._copies: set[str] = set()
        self._copied: dict[str, list[int]] = {}
        clean_runs = 0
        while clean_runs < 2:
            run = self._run(record=True)
            for test, cause in run.failures.items():
                self._leave_out(test, f"fails on a right solution, so it catches nothing: {cause}")
            self._copied = copied_calls(run.calls, examples)
            copies = {
                test
                for test, numbers in self._copied.items()
                if "::" in test and len(numbers) == len(run.calls[test]) and not run.cut_at
            }
            self._copies |= copies
            clean_runs = 0 if run.failures or copies else clean_runs + 1

    def _leave_out(self, test: str, why: str) -> None:
        if test in self.unsound:
            raise Unusable(f"the tests cannot be run: {test} {why}")
        self.unsound[test] = why

    def _run(
        self, fault: str = "", only: str = "", *, stop: bool = False, record: bool = False
    ) -> _Run:
        skip = [*self.unsound, *self._copies]
        files = [file for file in self._pytest.files if file not in skip]
        files = [file for file in files if only.partition("::")[0] in ("", file)]
        request = {"files": files, "skip": skip, "only": only, "stop": stop, "record": record}
        request |= {"fault": fault, "copied": self._copied}
        return self._pytest.run(request) if files else _Run()

    def catcher(self, fault: str) -> str | None:
        """The first test that catches the fault."""
        while (run := self._run(fault, stop=True)).failures:
            test = next(iter(run.failures))
            # Running it alone is quick, but it may need what the tests before it have done.
            if test in run.catches and (
                test == run.cut_at or any(self._repeats(fault, test, only) for only in (test, ""))
            ):
                return test
            self._leave_out(test, "passes or fails at random, so it catches nothing")
        return None

    def _repeats(self, fault: str, test: str, only: str) -> bool:
        return all(
            test in self._run(fault, only).catches and test not in self._run("", only).failures
            for _ in range(_REPEATS)
        )

    def notes(self) -> list[str]:
        notes = [f"{test} {why}" for test, why in self.unsound.items()]
        if len(notes) > _MOST_NAMED:
            notes[_MOST_NAMED:] = [f"{len(notes) - _MOST_NAMED} more tests also catch nothing"]
        if self._copies:
            count = counted(len(self._copies), "test")
            notes.append(f"tests that only repeat the hand-out's examples earn nothing ({count})")
        return notes


class _Pytest:
    """Has a worker run the tests. Each process gets a new copy of the files."""

    def __init__(self, solution: Solution, recipe: Recipe, limits: Limits) -> None:
        self._recipe, self._limits = recipe, limits
        files = {
            _importable(path.relative_to(solution.home)): file
            for path, file in solution.files.items()
            if solution.home in path.parents
        }
        self.files = [str(path) for path in files if _WANTED.includes(path.name)]
        if not self.files:
            raise Unusable("the submission has no test_*.py")
        self._folders = {PurePosixPath(file).parent for file in self.files}
        # Ours take the place of the student's own solution, wherever that is.
        for name in recipe.files:
            text = STAND_IN.format(name).encode()
            ours = File(name, name, len(text), functools.partial(io.BytesIO, text))
            places = [path for path in files if path.name == name] or [PurePosixPath(name)]
            files |= dict.fromkeys(places, ours)
            self._folders |= {path.parent for path in places}
        self._solution = replace(solution, files=files, home=PurePosixPath())
        self._opened = contextlib.ExitStack()
        # The runs of the present process, and the seconds of the earlier processes.
        self._runs, self._seconds = 0, 0.0

    def close(self) -> None:
        self._opened.close()

    def _start(self) -> None:
        self._workspace = workspace = Workspace(self._solution, self._limits)
        self._opened.callback(workspace.close)
        package = os.path.dirname(os.path.dirname(tilerules.__file__))
        command = [sys.executable, "-c", _START, package]
        self._process = workspace.start(command, workspace.home, **_ENVIRONMENT)
        self._opened.callback(self._process.close)
        folders = [*(workspace.home / folder for folder in sorted(self._folders)), workspace.home]
        settings = {
            "recipe": self._recipe,
            "folder": str(workspace.files),
            "path": [str(path) for path in (*folders, workspace.home.parent) if path.is_dir()],
            "steps": self._limits.call_steps(START_FACTOR),
        }
        self._process.send(json.dumps(settings) + "\n")

    def run(self, request: Mapping[str, Any]) -> _Run:
        """What the machine can bring about counts only when two new processes have shown it."""
        cuts: set[str] = set()
        while True:
            is_new = not self._runs
            run = self._attempt(request)
            if not run.cut_at or run.cut_at in cuts:
                return run
            cuts |= {run.cut_at} if is_new else set()

    def _attempt(self, request: Mapping[str, Any]) -> _Run:
        if not self._runs:
            self._start()
        self._runs += 1
        process, repeatable = self._process, self._workspace.without_paths
        process.send(json.dumps(request) + "\n")
        run, test, was_wrong, guard = _Run(), "", False, Guard(_START_SECONDS)

        def fail(test: str, cause: str) -> None:
            run.failures[test] = repeatable(cause)
            run.catches |= {test} if was_wrong else set()

        try:
            while "ends" not in (news := json.loads(process.receive(guard))):
                was_wrong |= "wrong" in news
                if "fails" in news:
                    fail(news["fails"], news["cause"])
                if "calls" in news:
                    run.calls.setdefault(test, []).extend(news["calls"])
                if "begins" in news:
                    test = news["begins"]
                    # pytest itself starts up before the first file, and may be slow to.
                    guard = guard if test == CONFTEST else self._limits.guard(START_FACTOR)
                self._watch()
        except NoAnswer as why:
            self.close()
            if not test and self._runs == 1:
                raise GraderError(f"the grader's own pytest {why}: {process.error_tail}") from None
            self._runs, self._seconds = 0, self._seconds + process.seconds
            run.cut_at = test or CONFTEST
            fail(run.cut_at, f"it {why}")
            return run
        # Other statuses mean that pytest could not get as far as the tests.
        if news["ends"] not in (0, 1, 5) and not run.failures:
            fail(test, news["error"] or "it ended the run")
        return run

    def _watch(self) -> None:
        if self._seconds + self._process.seconds > (most := self._limits.grade_seconds):
            raise GraderError(
                f"the tests are too slow to grade in {most:g} seconds. A larger timeout gives "
                "them more time"
            )


def _importable(path: PurePosixPath) -> PurePosixPath:
    """Steps are counted on import, and a module's name can hold no dot."""
    is_test = _WANTED.includes(path.name)
    return path.with_stem(path.stem.replace(".", "_")) if is_test else path
