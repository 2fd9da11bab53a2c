"""Being slow gains nothing, and a stalled machine changes nothing.

With SOAK=N in the environment each test runs N rounds, and those with real processes take every
fault. `make soak` does that.
"""

import ast
import contextlib
import os
import random
import re
import threading

import psutil
import pytest

import scoring_faults
import tracing_faults
import tsuro_faults
from clocked import scripted_clock
from helpers import GROUPS
from in_process import in_process
from planting import NEVER_ENDS, sources, written
from tilerules.grading import load_assignment
from tilerules.grading._checks.outcomes import Cause

ROUNDS = range(int(os.environ.get("SOAK", 1)))


def tracing_checks(pattern):
    """In the short form, only the checks that a fault may cost, and some that show it to them."""
    names = load_assignment("carcassonne").weights
    found = [name for name in names if re.search(pattern, name)]
    return "*" if "SOAK" in os.environ else [*found, "get_all_coords", "*open cities", "answers*"]


# Each is the assignment, its right solution, the change, and the checks that are graded.
FAULTS = {
    "a loop that never ends": ("carcassonne", "plain", NEVER_ENDS, tracing_checks("loops")),
    **{
        name: ("carcassonne", "plain", one[:2], tracing_checks(one[2]))
        for name, one in tracing_faults.FAULTS.items()
    },
    **{
        name: ("scoring", "scoring_flood", one[:2], [one[2], "answers*"])
        for name, one in scoring_faults.FAULTS.items()
    },
    **{
        name: ("tsuro-python", "tsuro_plain", one[:2], [one[2], "answers*"])
        for name, one in tsuro_faults.FAULTS.items()
    },
}
A_FEW = ["add taking a filled square", "a tie pays one", "a tie has no winner"]
WITH_PROCESSES = list(FAULTS) if "SOAK" in os.environ else A_FEW
# The least under which the right solutions pass.
TIMEOUT = 0.04


def each_fault(faults):
    marked = [pytest.param(fault, marks=GROUPS[FAULTS[fault][0]]) for fault in faults]
    return pytest.mark.parametrize("fault", marked)


def faulty(fault, folder, slowing=None):
    """`slowing` is a generator of random numbers, and a line to put into some function."""
    _, solution, change, _ = FAULTS[fault]
    files = sources(change, solution=solution)
    if slowing:
        rng, line = slowing
        trees = {name: ast.parse(files[name]) for name in sorted(files)}
        nodes = [node for tree in trees.values() for node in ast.walk(tree)]
        functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
        for function in rng.sample(functions, rng.choice([1, 2, len(functions)])):
            function.body[:0] = ast.parse(line).body
        files = {name: ast.unparse(tree) for name, tree in trees.items()}
    return written(folder, files)


def failed(report):
    assert report.graded, report.status
    return {check.name for check in report.failures}


def assert_no_gain(assignment, lost, folder):
    report = assignment.grade(folder)
    assert "too slow to grade" in report.status or lost <= failed(report)


@pytest.mark.parametrize("seed", ROUNDS)
@each_fault(FAULTS)
def test_slower_code_never_gains_a_check(fault, seed, tmp_path, no_examples):
    name, _, _, only = FAULTS[fault]
    rng = random.Random(f"{fault} {seed}")
    assignment = in_process(load_assignment(name, only=only, timeout=TIMEOUT, seed=seed))
    lost = failed(assignment.grade(faulty(fault, tmp_path / "fast")))
    assert lost
    turns, seconds = round(10 ** rng.uniform(1, 5)), 10 ** rng.uniform(-4, 0)
    for way, line in {
        "loop": f"for _ in range({turns}): pass",
        "wait": f"spend({seconds})",
    }.items():
        with scripted_clock():
            assert_no_gain(assignment, lost, faulty(fault, tmp_path / way, (rng, line)))


@pytest.mark.parametrize("seed", ROUNDS[:1])
@each_fault(WITH_PROCESSES)
def test_nor_does_code_that_really_sleeps_or_works_inside_c(fault, seed, tmp_path, no_examples):
    name, _, _, only = FAULTS[fault]
    rng = random.Random(f"{fault} {seed}")
    assignment = load_assignment(name, only=only, timeout=TIMEOUT, seed=seed)
    lost = failed(in_process(assignment).grade(faulty(fault, tmp_path / "fast")))
    ways = ["__import__('time').sleep({})", "sum(range(int({} * 10**8)))"]
    line = ways[WITH_PROCESSES.index(fault) % 2].format(rng.choice([1e-6, 1e-5, 99]))
    assert_no_gain(assignment, lost, faulty(fault, tmp_path / "slow", (rng, line)))


@pytest.mark.parametrize("seed", ROUNDS)
@each_fault(list(FAULTS) if "SOAK" in os.environ else list(FAULTS)[::9])
def test_mishaps_of_the_machine_change_no_check_and_no_word(fault, seed, tmp_path):
    def mishap(session):
        """No two processes in a row have one, since that is rightly charged."""
        if session.starts > struck[-1] + 1 and rng.random() < 0.05:
            struck.append(session.starts)
            return rng.choice([Cause.TIME, Cause.MEMORY, Cause.DIED])
        return None

    name, _, _, only = FAULTS[fault]
    rng, struck = random.Random(f"{fault} {seed}"), [-1]
    assignment = in_process(load_assignment(name, only=only, timeout=TIMEOUT, seed=seed))
    quiet = assignment.grade(folder := faulty(fault, tmp_path))
    with scripted_clock(mishap):
        report = assignment.grade(folder)
    assert failed(report) == failed(quiet)
    # A new process forgets what was kept, so a later case may be the first to show that fault.
    assert report == quiet or fault == "a board that is kept between calls"


def stall(rng, done):
    """Suspends this process's children now and then, for longer than the guard."""
    while not done.wait(rng.uniform(0, 0.05)):
        with contextlib.ExitStack() as resume, contextlib.suppress(psutil.Error):
            for process in psutil.Process().children(recursive=True):
                process.suspend()
                resume.callback(resumed, process)
            done.wait(rng.uniform(0, 0.15))


def resumed(process):
    with contextlib.suppress(psutil.Error):
        process.resume()


@each_fault(["a loop that never ends", *WITH_PROCESSES[1:]])
def test_a_stalled_machine_changes_no_check_and_no_word(fault, tmp_path):
    name, _, _, only = FAULTS[fault]
    only = "trace_road: loops" if fault == "a loop that never ends" else only
    assignment = load_assignment(name, only=only, timeout=0.1)
    quiet = in_process(assignment).grade(folder := faulty(fault, tmp_path))
    assert quiet.failures
    stalling = threading.Thread(
        target=stall, args=(random.Random(fault), done := threading.Event())
    )
    stalling.start()
    try:
        assert assignment.grade(folder) == quiet
    finally:
        done.set()
        stalling.join()
