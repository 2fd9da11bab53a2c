"""The grader of `legal-play?` in any language."""

import sys

import pytest

from helpers import TILERULES, cli, run
from tilerules.grading import load_assignment

OURS = [*TILERULES, "tsuro", "legal-play"]
PROGRAM = """
import sys
from tilerules.tsuro import *
while first := sys.stdin.readline():
    player, board, tile = from_xml(first), from_xml(input()), from_xml(input())
    print({answer}, flush=True)
"""


def program(answer):
    return [sys.executable, "-c", PROGRAM.format(answer=answer)]


def test_right_programs_pass():
    assert cli("grade", "tsuro-legal-play", "--", *OURS).returncode == 0
    loose = program("' <true/>' if legal_play(player, board, tile) else '<false />'")
    assert load_assignment("tsuro-legal-play").grade(loose).passed


def test_a_fault_costs_its_checks_and_has_a_repro():
    command = program("'<true/>' if any(map(tile.same_tile, player.hand)) else '<false/>'")
    failures = load_assignment("tsuro-legal-play").grade(command).failures
    assert [check.name for check in failures] == [
        "legal_play refuses a loss that can be avoided",
        "legal_play finds the one way out",
    ]
    assert (failures[0].expected, failures[0].got) == ("False", "True")
    assert run(*OURS, input=failures[0].repro).stdout == "<false></false>\n"
    assert run(*command, input=failures[0].repro).stdout == "<true/>\n"


@pytest.mark.parametrize("answer", ["True", "'<n>1</n>'"])
def test_another_answer_cannot_be_read(answer):
    (check,) = load_assignment("tsuro-legal-play", only="*forced*").grade(program(answer)).failures
    assert "a verdict line that cannot be read" in check.message


def test_our_program_names_a_bad_line():
    done = run(*OURS, input="<false/>\n")
    assert (done.returncode, done.stderr) == (
        1,
        "tilerules: line 1 (the player): expected a player\n",
    )
