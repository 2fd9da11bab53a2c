"""The Tsuro grader on right, wrong and broken programs."""

import sys

import pytest

from helpers import TILERULES, run
from planting import tsuro_program
from tilerules.grading import grade_tsuro
from tilerules.grading._tsuro_checks import turns
from tilerules.tsuro import from_xml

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
    "the mover staying first": ("order[1:] + order[:1]", "order", {"the order of play"}),
}


# Turns come from real games, where the pile runs out, ties are forced and boards fill only late.
MOST_TILES = {
    "the dragon lost with its holder": 20,
    "everyone winning when all are out": 30,
    "no winner on a full board": 34,
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_caught_on_a_simple_turn(fault, tmp_path):
    old, new, costs = FAULTS[fault]
    command = tsuro_program(tmp_path, (old, new))
    failures = grade_tsuro(command).failures
    assert (
        costs
        <= {check.name for check in failures}
        <= costs | {"the dragon is taken when the pile is empty"}
    )
    for check in failures:
        assert "expected:" in check.message
        assert (
            run(*command, input=check.repro).stdout
            != run(*tsuro_program(), input=check.repro).stdout
        )
    simplest = min(len(from_xml(check.repro.splitlines()[3]).tiles) for check in failures)
    assert simplest <= MOST_TILES.get(fault, 3)


def test_the_turn_reported_is_the_simplest_that_failed(tmp_path):
    old, new, _ = FAULTS["everyone winning when all are out"]
    (check,) = grade_tsuro(tsuro_program(tmp_path, (old, new)), seed=1).failures
    failing = [
        turn.state for turn in turns(1) if turn.state.eliminated and not turn.expected.players
    ]
    sizes = [len(state.board.tiles) + len(state.board.pawns) for state in failing]
    board = from_xml(check.repro.splitlines()[3])
    assert len(board.tiles) + len(board.pawns) == min(sizes) < max(sizes)


@pytest.mark.parametrize("seed", range(50))
def test_right_programs_pass(seed):
    style = [tsuro_program(), [*tsuro_program(), "loose"], [*TILERULES, "tsuro", "play-a-turn"]][
        seed % 3
    ]
    assert not [str(check) for check in grade_tsuro(style, seed=seed).failures]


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
    report = grade_tsuro([sys.executable, "-c", code], timeout=0.4, memory=100)
    assert report.score == 0
    assert cause in report.checks[0].message


def test_a_hang_on_some_turns_costs_only_the_checks_of_those_turns(tmp_path):
    command = tsuro_program(
        tmp_path, (DEAL, DEAL + "    while len(board[0]) == 35:\n        pass\n")
    )
    report = grade_tsuro(command, timeout=1)
    assert "all survivors win on a full board" in [check.name for check in report.failures]
    assert report.score > 0.5


def test_a_missing_program_fails():
    assert "could not be started" in grade_tsuro(["./no-such-program"]).checks[0].message


def test_a_command_is_never_given_to_a_shell():
    with pytest.raises(TypeError, match="list of arguments"):
        grade_tsuro("python3 admin.py")
