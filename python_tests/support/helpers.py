"""What several test files need."""

import contextlib
import ctypes
import gzip
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from model import Refused
from tilerules import IllegalMoveError, RulesError
from tilerules._cli import main
from tilerules.carcassonne import CarcassonneMap, Rules
from tilerules.grading._running.steps import CountedImports, StepCounter

EVERYTHING = Rules(expansions=["river", "abbot", "inns_cathedrals", "traders_builders"])
ROOT = Path(__file__).resolve().parents[2]
CASES = ROOT.parent / "shared" / "cases"
FIXTURES = ROOT / "python_tests" / "fixtures"
TILERULES = [sys.executable, "-m", "tilerules"]

# The tests that grade an assignment go to one worker, so that its cases are made only once.
GROUPS = {
    name: pytest.mark.xdist_group(name.removesuffix("-python"))
    for name in ("carcassonne", "scoring", "tsuro", "tsuro-python")
}

needs_cases = pytest.mark.skipif(
    not (CASES.is_dir() or os.environ.get("NEEDS_CASES")),
    reason="the outside cases are not beside this checkout",
)


IS_WINE = os.name == "nt" and hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")
counts_work = pytest.mark.skipif(IS_WINE, reason="Wine does not tell another process's time")


def outside_cases(name):
    path = CASES / name
    if not (path.exists() or os.environ.get("NEEDS_CASES")):
        return []
    data = gzip.decompress(path.read_bytes()) if name.endswith(".gz") else path.read_bytes()
    return [json.loads(line) for line in data.splitlines()]


def map_of(*tiles, rules=None):
    """Each tile is the arguments of add_tile, then perhaps those of place_meeple."""
    built = CarcassonneMap(rules)
    for letter, rotation, x, y, *meeple in tiles:
        built.add_tile(letter, rotation, x, y)
        if meeple:
            built.place_meeple(*meeple)
    return built


def outcome(call, *args, **keywords):
    """A call's result, or its refusal in a form that the model's can be compared with."""
    try:
        return call(*args, **keywords)
    except (IllegalMoveError, Refused) as error:
        return "refused", error.reason
    except RulesError:
        return "refused", None


def run(*words, **options):
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 300, **options}
    return subprocess.run([str(part) for part in words], check=False, **options)


def cli(*arguments, **options):
    return run(*TILERULES, *arguments, **options)


def run_pytest(*arguments, cwd):
    """It loads only the plugins that `-p` names, since ours take longer than its tests."""
    environment = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    return run(sys.executable, "-m", "pytest", *arguments, cwd=cwd, env=environment)


def command(*arguments, cwd="."):
    """As `cli`, but in this process, which has its cases made already."""
    out, errors, before = io.StringIO(), io.StringIO(), os.getcwd()
    os.chdir(cwd)
    try:
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(errors):
            status = main([str(word) for word in arguments])
    except SystemExit as ending:
        status = ending.code
    finally:
        os.chdir(before)
    return subprocess.CompletedProcess(arguments, status, out.getvalue(), errors.getvalue())


def run_repro(check, folder, timeout=60):
    """The exit status of a Python repro in a solution's folder."""
    try:
        return run(
            sys.executable, "-B", "-S", "-", cwd=folder, timeout=timeout, input=check.repro
        ).returncode
    except subprocess.TimeoutExpired:
        return "hangs"


def assert_repro_passes(check, folder):
    """A Python repro on a right solution, which needs no process of its own."""
    with CountedImports(str(folder), [str(folder)], StepCounter(10**8), forbidden="tilerules"):
        exec(check.repro, {"__name__": "__main__"})


def unless_ci_skip(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def built_wheel():
    wheels = sorted((ROOT / "dist").glob("tilerules-*.whl"))
    if not wheels:
        unless_ci_skip("no wheel in dist/: run `make wheel`")
    return wheels[-1]


def portable_wheel():
    if "manylinux2014_x86_64" not in built_wheel().name:
        unless_ci_skip("the wheel in dist/ is not the one that `make wheel` gives on Linux x86-64")
    return built_wheel()


def is_caught(report):
    """A report that could not be graded has not passed either."""
    return report.graded and not report.passed


def own_failures(report):
    """The failed checks that were run, and did not merely wait for another."""
    waiting = "not run", "not judged"
    return [one for one in report.failures if not one.headline.startswith(waiting)]
