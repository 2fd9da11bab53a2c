"""Runs sample tests on many solutions with one start of pytest, which loads this as a plugin."""

import json
import os
import re
from pathlib import Path

import pytest

# For each folder, each test function's failure, which is empty if all its cases passed.
_FAILURES = {}


def run_samples(top, *arguments):
    """Each folder of `top` has tests, which run as if pytest had been started there."""
    from helpers import run_pytest

    support = f"pythonpath={Path(__file__).parent.as_posix()!r}"
    options = "-o", support, "-p", __name__, "-p", "no:cacheprovider", "--import-mode=importlib"
    done = run_pytest(*options, *arguments, cwd=top)
    assert done.returncode in (0, 1), done.stdout + done.stderr
    return json.loads((top / "failures.json").read_text())


def assert_fails_only(failures, expected):
    """`expected` has a pattern for the message of each test that must fail."""
    failed = {name: text for name, text in failures.items() if text}
    assert failed.keys() == expected.keys(), failed
    for name, pattern in expected.items():
        assert re.search(pattern, failed[name]), failed[name]
        assert len(failed[name].splitlines()) < 100, failed[name]


def _failures_beside(item):
    return _FAILURES.setdefault(item.path.parent.name, {})


@pytest.hookimpl(tryfirst=True)
def pytest_collectstart(collector):
    if isinstance(collector, pytest.Module):
        os.chdir(collector.path.parent)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """A function's other cases are left out once one has failed, since loops take time."""
    os.chdir(item.path.parent)
    if _failures_beside(item).setdefault(item.originalname, ""):
        pytest.skip("an earlier case failed")


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item):
    if (report := (yield).get_result()).failed:
        _failures_beside(item)[item.originalname] = report.longreprtext


def pytest_sessionfinish(session):
    (session.config.invocation_params.dir / "failures.json").write_text(json.dumps(_FAILURES))
