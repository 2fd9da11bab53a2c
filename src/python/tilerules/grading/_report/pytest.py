"""A grading as pytest tests, one for each check."""

import hashlib
import inspect
import os
import pickle
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from tilerules._files import write_whole
from tilerules.grading._report.repros import save_repros
from tilerules.grading._results import Report


def as_tests(
    checks: Sequence[str], hidden: Sequence[str], grade: Callable[[], Report]
) -> Callable[..., None]:
    import pytest

    # Students see a test's name, so a hidden check gets a number.
    names = {
        f"hidden check {hidden.index(name) + 1}" if name in hidden else name: name
        for name in checks
    }
    # Graded on first use, not at collection.
    reports: list[Report] = []

    def test(*given: Any, check: str = "", request: Any = None, **_: object) -> None:
        check = check or given[-1]
        if not reports:
            try:
                reports.append(_graded_once(grade, request) if request else grade())
            except FileNotFoundError as error:
                raise pytest.fail.Exception(f"not graded: {error}", pytrace=False) from None
        report = reports[0]
        (result,) = (result for result in report.checks if result.name == names[check])
        if not report.graded:
            pytest.fail(f"not graded: {report.status}", pytrace=False)
        if not result.passed:
            notes = "".join(f"\n\nNote: {note}" for note in report.notes)
            pytest.fail(f"{check} failed" if result.hidden else f"{result}{notes}", pytrace=False)

    # In a class pytest takes the first parameter for `self`, so that one is a fixture we can spare.
    parameters = ["pytestconfig", "check", "request"]
    test.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD) for name in parameters]
    )
    marked: Callable[..., None] = pytest.mark.parametrize("check", list(names))(test)
    return marked


def _graded_once(grade: Callable[[], Report], request: Any) -> Report:
    """The workers of pytest-xdist share one grading, through a file."""
    folders = request.getfixturevalue("tmp_path_factory")

    def graded() -> Report:
        report = grade()
        is_program = any(check.program for check in report.checks)
        return save_repros(report, folders.mktemp("repros")) if is_program else report

    if not hasattr(request.config, "workerinput"):
        return graded()
    from filelock import FileLock

    test = f"{request.node.parent.nodeid}::{request.node.originalname}"
    name = f"tilerules-{hashlib.sha256(os.fsencode(test)).hexdigest()[:16]}"
    path = Path(folders.getbasetemp().parent, name)
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            write_whole(path, pickle.dumps(graded()))
        report: Report = pickle.loads(path.read_bytes())
    return report
