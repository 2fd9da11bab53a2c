"""Runs a student's own tests with pytest, again and again, in a process of its own.

It reads lines of JSON. The first has the `recipe`, the student's `folder`, the import `path` and
the `steps` of one test. Each other asks for a run: its `files`, the tests to `skip` or the `only`
one to run, the `fault`, the `copied` calls that the fault leaves alone, and whether to `stop` at
a failure. It writes a line when a test or file `begins` or `fails`, when the fault is first
`wrong`, and when the run `ends`. A run that asks to `record` also gets the `calls` of each test.
"""

import contextlib
import io
import json
import os
import random
import sys
import traceback
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tilerules.grading._checks.spec import Fault
from tilerules.grading._running.planting import PlantedSolution, Recipe
from tilerules.grading._running.steps import CountedImports, StepCounter

# What stands for the code that runs before any test file.
CONFTEST = "conftest.py"
# The text of the file that takes the place of each file of the student's solution.
STAND_IN = "globals().update(__import__('_right_solution').modules[{!r}])\n"
# A call of the solution takes about as long as this many steps, so a loop of calls ends by steps.
_CALL_STEPS = 100
# The grader reads lines of a limited length.
_LINE_CALLS = 10_000
_UNUSED_PLUGINS = ("cacheprovider", "doctest", "faulthandler", "junitxml", "pastebin", "stepwise")
_OPTIONS = [
    *("-c", os.devnull, "--rootdir=.", "--confcutdir=.", "--continue-on-collection-errors"),
    # Without plain assertions pytest would compile the test files itself, and count no steps.
    *("--import-mode=importlib", "--assert=plain", "--tb=native", "--no-header", "--no-summary"),
    *(f"-pno:{name}" for name in (*_UNUSED_PLUGINS, "threadexception", "unraisableexception")),
]


class _Run:
    """One run of the tests, as a plugin for pytest."""

    def __init__(
        self,
        request: dict[str, Any],
        fault: Fault | None,
        counter: StepCounter,
        steps: int,
        tell: Callable[..., None],
    ) -> None:
        self._request, self._fault, self._tell = request, fault, tell
        self._counter, self._steps = counter, steps
        self._calls: list[str] = []
        self.begin(CONFTEST)

    def begin(self, test: str) -> None:
        self.tell_calls()
        self._copied = set(self._request["copied"].get(test, ()))
        self._counter.allow(self._steps)
        random.seed(0)
        self._tell(begins=test)

    def tell_calls(self) -> None:
        for start in range(0, len(self._calls) if self._request["record"] else 0, _LINE_CALLS):
            self._tell(calls=self._calls[start : start + _LINE_CALLS])
        self._calls = []

    def on_call(self, digest: str) -> Fault | None:
        self._counter.take(_CALL_STEPS)
        self._calls.append(digest)
        return None if len(self._calls) - 1 in self._copied else self._fault

    def fail(self, test: str, error: BaseException) -> None:
        """The cause is the error, or for a bare `assert`, its line."""
        if type(error).__name__ == "CollectError":
            error = error.__cause__ or error
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if frame.filename in self._counter.sources]
        text = str(error).partition("\n")[0] or (own[-1].line if own else "")
        self._tell(fails=test, cause=f"{type(error).__name__}: {text}"[:200])

    def pytest_collectstart(self, collector: Any) -> None:
        if collector.nodeid.endswith(".py"):
            self.begin(collector.nodeid)

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        only, skip = self._request["only"], set(self._request["skip"])
        items[:] = [item for item in items if item.nodeid not in skip and only in ("", item.nodeid)]

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.begin(nodeid)

    def pytest_runtest_logreport(self, report: Any) -> None:
        """A test can fail with no exception, as by passing where it was expected to fail."""
        if report.failed:
            self._tell(fails=report.nodeid, cause="it failed")

    def pytest_exception_interact(self, call: Any, report: Any) -> None:
        self.fail(report.nodeid, call.excinfo.value)


def serve() -> None:
    import pytest

    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", encoding="utf-8")

    def tell(**news: object) -> None:
        print(json.dumps(news), file=replies, flush=True)

    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    settings = json.loads(requests.readline())
    recipe, folder, home = Recipe(*settings["recipe"]), Path(settings["folder"]), os.getcwd()
    faults, handed_in, counter = recipe.faults, set(folder.rglob("*")), StepCounter(0)
    imports = CountedImports(str(folder), settings["path"], counter, forbidden="tilerules")
    right = sys.modules["_right_solution"] = types.ModuleType("_right_solution")
    sys.argv = ["pytest"]
    for request in map(json.loads, requests):
        run = _Run(request, faults.get(request["fault"]), counter, settings["steps"], tell)
        vars(right)["modules"] = PlantedSolution(recipe, run.on_call, lambda: tell(wrong=1)).modules
        files = [os.path.join(".", file) for file in request["files"]]
        with imports, contextlib.redirect_stderr(errors := io.StringIO()):
            try:
                status = pytest.main([*_OPTIONS, *["-x"] * request["stop"], *files], plugins=[run])
            except BaseException as error:
                run.fail(CONFTEST, error)
                status = pytest.ExitCode.TESTS_FAILED
            imports.forget()
        run.tell_calls()
        # The next run must not find what this one has written.
        os.chdir(home)
        for path in sorted(set(folder.rglob("*")) - handed_in, reverse=True):
            with contextlib.suppress(OSError):
                path.rmdir() if path.is_dir() and not path.is_symlink() else path.unlink()
        last_line = errors.getvalue().strip().rpartition("\n")[2]
        tell(ends=int(status), error=last_line.removeprefix("E ").strip()[:200])
    os._exit(0)
