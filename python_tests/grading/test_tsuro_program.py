"""The Tsuro grader on right, wrong and broken programs."""

import math
import subprocess
import sys

import pytest

from helpers import GROUPS, TILERULES, command, run
from in_process import grade_in_process
from planting import tsuro_program
from tilerules.grading import grade_tsuro, load_assignment
from tilerules.tsuro import from_xml

pytestmark = GROUPS["tsuro"]

DEAL = "    dragon = None\n"

# name: the text to replace, its replacement, and every check that it costs.
FAULTS = {
    "the dragon lost with its holder": (
        DEAL,
        DEAL + "    first *= order[first] not in out\n",
        {"the dragon passes on when its holder is out"},
    ),
    "the mover drawing twice": (
        DEAL,
        DEAL + "    if pile and not out:\n        pile.pop(0)\n",
        {"the mover draws one tile", "no tile is lost or doubled"},
    ),
    "hands not returned": (
        "for color, _, _ in gone for held",
        "for color, _, _ in [] for held",
        {
            "eliminated hands go back to the pile",
            "no tile is lost or doubled",
            "the dragon's holder draws first",
            "the dragon passes on when its holder is out",
        },
    ),
    "a tile doubled": (
        "append(pile.pop(0))",
        "append(pile.pop(0) and tile)",
        {"no tile is lost or doubled"},
    ),
    "everyone winning when all are out": (
        "winners = gone if",
        "winners = gone + eliminated if",
        {"the last players to go out win together"},
    ),
    "no winner on a full board": (">= 35", ">= 36", {"all survivors win on a full board"}),
    "hands dealt again": (
        "    left = [",
        "    spare = pile + [held for c in order if c not in out for held in hands[c]]\n"
        "    hands = {c: [spare.pop() for _ in hands[c]] for c in order if c not in out}\n"
        "    pile = spare\n    left = [",
        {"no tile is lost or doubled"},
    ),
    "an eliminated player keeping the dragon": (
        "(color, (), False) for color in order",
        "(color, (), dragon) for color, _, dragon in players",
        {"the eliminated players"},
    ),
    "an eliminated player keeping tiles": (
        "(color, (), False) for color in order",
        "(color, hands[color], False) for color in order",
        {"the eliminated players"},
    ),
    "the mover staying first": ("order[1:] + order[:1]", "order", {"the order of play"}),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_caught_on_a_simple_turn(fault, tmp_path):
    old, new, costs = FAULTS[fault]
    program = tsuro_program(tmp_path, (old, new))
    failures = grade_in_process(load_assignment("tsuro"), program).failures
    assert (
        costs
        <= {check.name for check in failures}
        <= costs | {"the dragon is taken when the pile is empty"}
    )
    for check in failures:
        assert "expected:" in check.message
        assert (
            run(*program, input=check.repro).stdout
            != run(*tsuro_program(), input=check.repro).stdout
        )
        assert len(str(check).splitlines()) <= 40
    simplest = min(len(from_xml(check.repro.splitlines()[3]).tiles) for check in failures)
    assert simplest <= (34 if "full board" in fault else 12)


@pytest.mark.parametrize(
    "style",
    [tsuro_program(), [*tsuro_program(), "loose"], [*TILERULES, "tsuro", "play-a-turn"]],
    ids=["plain", "loose", "ours"],
)
def test_right_programs_pass(style):
    assert not [str(check) for check in grade_tsuro(style).failures]


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import time; time.sleep(99)", "time limit"),
        ("while True: print()", "time limit"),
        ("raise KeyError('oops')", "KeyError: 'oops'"),
        ("pass", "exited with status 0"),
        ("while True: print('hello')", "standard error"),
        ("while True: print('x' * 10**5, end='')", "too large"),
        ("x = b'x' * 10**9; input(); import time; time.sleep(99)", "memory limit"),
    ],
)
def test_a_broken_program_fails_with_its_cause(code, cause):
    # A time limit is waited out in full, so it is short where nothing must be done before it.
    timeout = {"time limit": 0.04, "memory limit": 10}.get(cause, 0.1)
    report = grade_tsuro(
        [sys.executable, "-c", code], timeout=timeout, memory=100, only="the mover draws*"
    )
    assert report.score == 0
    assert cause in report.checks[0].message


def test_a_hang_on_some_turns_costs_only_the_checks_of_those_turns(tmp_path):
    program = tsuro_program(
        tmp_path, (DEAL, DEAL + "    while len(board[0]) == 35:\n        pass\n")
    )
    only = ["the mover draws one tile", "all survivors win on a full board"]
    # The limit on starting follows the timeout, and Windows starts a program slowly.
    timeout = 0.5 if sys.platform == "win32" else 0.05
    (check,) = grade_tsuro(program, timeout=timeout, only=only).failures
    assert (check.name, "time limit" in check.headline) == (only[1], True)


@pytest.mark.parametrize("program", [["./no-such-program"], [sys.executable, "-c", "exit(127)"]])
def test_a_missing_program_is_no_zero(program):
    report = grade_tsuro(program)
    assert report.status.startswith("grader error: ")
    assert program[0] in report.status
    assert math.isnan(report.score)


def test_a_command_is_never_given_to_a_shell():
    with pytest.raises(TypeError, match="list of arguments"):
        grade_tsuro("python3 admin.py")


SERVE = """
import sys
from tilerules.tsuro import *
seen = 0
while first := sys.stdin.readline():
    result = play_a_turn(from_xml(first), *[from_xml(input()) for _ in range(4)])
    seen += 1
    {before}
    sys.stdout.write("".join(to_xml(value) + "\\n" for value in result))
    {after}
"""


def serving(before="pass", after="sys.stdout.flush()"):
    return [sys.executable, "-E", "-c", SERVE.format(before=before, after=after)]


def test_a_program_that_exits_after_one_turn_is_told_to_keep_reading():
    program = serving(after="break")
    (check,) = grade_tsuro(program, only="the mover draws one tile").failures
    assert "must keep reading" in check.message.splitlines()[0]
    assert len(check.repro.splitlines()) == 10
    assert len(run(*program, input=check.repro).stdout.splitlines()) == 5


def test_a_program_that_does_not_flush_is_told_so_and_gets_no_repro_that_would_pass():
    report = grade_tsuro(serving(after="pass"), timeout=0.1)
    assert all("flush" in check.message and not check.repro for check in report.checks)


def test_a_fault_that_needs_earlier_turns_has_them_in_its_repro():
    program = serving("result = result._replace(pile=result.pile[seen > 2 :])")
    (check,) = grade_tsuro(program, only="the mover draws one tile").failures
    assert "after 2 earlier calls" in check.message
    assert len(check.repro.splitlines()) == 15


def test_a_failure_comes_with_a_file_and_a_command(tmp_path):
    program = tsuro_program(tmp_path, FAULTS["hands not returned"][:2])
    done = command("grade", "tsuro", "--only", "*hands*", "--", *program, cwd=tmp_path)
    assert done.returncode == 1
    assert len(done.stdout) < 6000
    line = next(line.strip() for line in done.stdout.splitlines() if " < " in line)
    again = subprocess.run(line, shell=True, cwd=tmp_path, capture_output=True, text=True)
    turn = (tmp_path / line.rpartition(" < ")[2]).read_text()
    assert len(again.stdout.splitlines()) == 5
    assert again.stdout != run(*tsuro_program(), input=turn).stdout


def test_a_program_that_never_answers_properly_is_told_once(tmp_path):
    done = command("grade", "tsuro", "--", *serving("print('Welcome!')"), cwd=tmp_path)
    assert done.stdout.count("Debug output belongs on standard error") == 1
    assert done.stdout.count("in the same way as the tile is placed") == 15
