"""Runs a student's own tests with pytest, in a process of its own.

Its input is a line of JSON: the test `files`, the import `path`, the tests to `skip`, and the
`fault` to plant, if any. It writes a line as each test or file `begins`, one if that `fails`, and a
last one at the end.
"""

import functools
import importlib
import inspect
import json
import os
import random
import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tilerules.grading._checks.spec import Fault

_faults: list["Fault"] = []
_changed: set[type] = set()


def plant(names: dict[str, Any]) -> None:
    """Puts this run's fault into a solution's module. Its file is the same in every run."""
    for fault in _faults:
        if fault.function in names:
            names[fault.function] = _faulty(fault, names[fault.function])
        for owner in {one for one in names.values() if isinstance(one, type)} - _changed:
            if fault.function in vars(owner):
                _changed.add(owner)
                setattr(owner, fault.function, _faulty(fault, vars(owner)[fault.function]))


def _faulty(fault: "Fault", right: Any) -> Any:
    @functools.wraps(right)
    def call(*arguments: Any, **keywords: Any) -> Any:
        bound = inspect.signature(right).bind(*arguments, **keywords)
        bound.apply_defaults()
        return fault.wrong(right, *bound.args)

    return call


class _Reporter:
    """A plugin for pytest."""

    def __init__(self, skip: list[str]) -> None:
        self._skip = skip
        self._lines = os.fdopen(os.dup(1), "w", encoding="utf-8")

    def tell(self, **news: object) -> None:
        print(json.dumps(news), file=self._lines, flush=True)

    def pytest_collectstart(self, collector: Any) -> None:
        if collector.nodeid.endswith(".py"):
            random.seed(0)
            self.tell(begins=collector.nodeid)

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        items[:] = [item for item in items if item.nodeid not in self._skip]

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        random.seed(0)
        self.tell(begins=nodeid)

    def pytest_runtest_logreport(self, report: Any) -> None:
        if report.failed:
            lines = [
                line[1:].strip() for line in report.longreprtext.splitlines() if line[:2] == "E "
            ]
            self.tell(fails=report.nodeid, cause=next(iter(lines), "it failed")[:200])

    pytest_collectreport = pytest_runtest_logreport


def main() -> None:
    import pytest

    request = json.loads(sys.stdin.readline())
    if request["fault"]:
        module, index = request["fault"]
        _faults.append(importlib.import_module(module).FAULTS[index])
    reporter = _Reporter(request["skip"])
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    sys.path[:0], sys.argv = request["path"], ["pytest"]
    options = ["-c", os.devnull, "--rootdir", ".", "--confcutdir", ".", "-p", "no:cacheprovider"]
    options += ["--import-mode=importlib", "--continue-on-collection-errors", "--tb=short"]
    files = [os.path.join(".", file) for file in request["files"] if file not in request["skip"]]
    reporter.tell(ends=int(pytest.main([*options, *files], plugins=[reporter])) if files else 0)
    os._exit(0)
