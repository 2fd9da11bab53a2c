"""What several test files need."""

import ctypes
import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from model import Refused
from tilerules import IllegalMoveError, RulesError
from tilerules.carcassonne import CarcassonneMap, Rules

EVERYTHING = Rules(expansions=["river", "abbot", "inns_cathedrals", "traders_builders"])
ROOT = Path(__file__).resolve().parents[2]
CASES = ROOT.parent / "shared" / "cases"
FIXTURES = ROOT / "python_tests" / "fixtures"
TILERULES = [sys.executable, "-m", "tilerules"]

needs_cases = pytest.mark.skipif(
    not CASES.is_dir(), reason="the outside cases are not beside this checkout"
)


IS_WINE = os.name == "nt" and hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")
counts_work = pytest.mark.skipif(IS_WINE, reason="Wine does not tell another process's time")


def outside_cases(name):
    path = CASES / name
    if not path.exists():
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


def run(*command, **options):
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 300, **options}
    return subprocess.run([str(part) for part in command], check=False, **options)


def cli(*arguments, **options):
    return run(*TILERULES, *arguments, **options)


def run_repro(check, folder, timeout=60):
    """The exit status of a Python repro in a solution's folder."""
    try:
        return run(
            sys.executable, "-B", "-", cwd=folder, timeout=timeout, input=check.repro
        ).returncode
    except subprocess.TimeoutExpired:
        return "hangs"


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


def sampled(cases):
    """Every third of many slow cases; all of them under `make soak`, which sets SOAK."""
    return list(cases)[:: 1 if os.environ.get("SOAK") else 3]
