"""`assert_tsuro_turn` is the grader's comparison."""

import copy
import random
import sys

import pytest

from helpers import GROUPS, run
from planting import sources
from tilerules.generators import dragon_state, tsuro_turns
from tilerules.grading import assert_tsuro_turn, load_assignment
from tilerules.grading._assignments.tsuro.administrator.faults import FAULTS as CHANGED_ANSWERS
from tilerules.grading._checks.compare import mismatch_of
from tilerules.grading._checks.spec import Context
from tilerules.grading._checks.values import carried
from tilerules.grading._judging.checking import cases_of
from tilerules.tsuro import from_plain, play_a_turn, to_plain
from tsuro_faults import FAULTS

pytestmark = GROUPS["tsuro"]


def solution(*changes, name="tsuro_plain"):
    exec(sources(*changes, solution=name)["tsuro.py"], names := {})
    return names["play_a_turn"]


def changed(fault):
    return lambda *state: fault.wrong(solution_of_ours, *state)


def solution_of_ours(*state):
    return to_plain(play_a_turn(*from_plain(state)))


def message(*arguments, **keywords):
    try:
        assert_tsuro_turn(*arguments, **keywords)
    except AssertionError as error:
        return str(error)
    return ""


def graded_turns(name):
    """A few turns of each of the grader's checks, each with all the checks that ask it."""
    assignment, asked, chosen = load_assignment(name), {}, set()
    for spec in assignment.checks:
        cases = cases_of(spec, Context(assignment.seed, assignment.reference))
        cases = [case for case in cases if case.steps[0].call.name == "play_a_turn"]
        for case in cases:
            asked.setdefault(case.sources, []).append(case)
        chosen |= {case.sources for case in random.Random(0).sample(cases, min(2, len(cases)))}
    return [asked[turn] for turn in sorted(chosen)]


def test_it_agrees_with_the_graders_checks_turn_by_turn():
    planted = [(old, new) for old, new, check in FAULTS.values() if "legal_play" not in check]
    wrong = [*map(solution, planted)]
    wrong += [changed(one) for one in CHANGED_ANSWERS if one.function == "play_a_turn"]
    right, loose = solution(), solution(name="tsuro_loose")
    for name, solutions, failing in [
        ("tsuro-python", [right, loose, *wrong], {*wrong}),
        ("tsuro", [right, loose], {loose}),
    ]:
        caught = set()
        for cases in graded_turns(name):
            state = cases[0].steps[0].call.arguments
            for play in solutions:
                got = carried(play(*copy.deepcopy(state)))
                found = [mismatch_of(case.steps[0], case.answers[0], got) for case in cases]
                said = message(state, got, is_program=name == "tsuro")
                assert bool(said) == any(found), said
                assert not said or any(one.expected in said for one in filter(None, found))
                caught |= {play} if said else set()
        assert caught == failing


def as_lists(value):
    if isinstance(value, dict):
        return {key: as_lists(item) for key, item in value.items()}
    return [*map(as_lists, value)] if isinstance(value, list | tuple) else value


def forms(value):
    return value, to_plain(value), as_lists(to_plain(value))


def test_each_side_may_be_objects_or_plain_data():
    for state in tsuro_turns(0)[0], dragon_state(1), tsuro_turns(2)[-1]:
        right = play_a_turn(*state)
        for answer in right, right._replace(board=state.board):
            said = {
                tuple(message(given, got, expected).splitlines()[:3])
                for given in forms(state)
                for got in forms(answer)
                for expected in (None, *forms(right))
            }
            assert len(said) == 1
            assert bool(said.pop()) == (answer is not right)


def test_a_courses_own_answer_takes_the_place_of_ours():
    state = dragon_state(0)
    ours = play_a_turn(*state)
    theirs = ours._replace(players=ours.players[::-1])
    assert not message(state, theirs, theirs)
    assert "the players in play, in order" in message(state, ours, theirs)


def test_an_answer_of_any_shape_is_an_assertion_error():
    state = dragon_state(0)
    (endless := []).append(endless)
    *four, _ = play_a_turn(*state)
    for got in None, 3, "\x1b[2J", object(), endless, four, [[]] * 5, [*four, 0], iter(four):
        said = message(state, got)
        assert said.startswith("play_a_turn gave the ")
        assert "\x1b" not in said
    assert "wrong type" in message(state, [*four, None])


def test_a_wrong_argument_is_not_the_students_fault():
    state = dragon_state(0)
    with pytest.raises(TypeError, match="state must be five values: pile, players"):
        assert_tsuro_turn(state[:4], play_a_turn(*state))
    with pytest.raises(TypeError, match="expected must be five values"):
        assert_tsuro_turn(state, play_a_turn(*state), False)


def test_it_is_imported_on_use_and_needs_neither_pytest_nor_assert():
    code = (
        "import sys, tilerules; print('tilerules.grading' in sys.modules)\n"
        "from tilerules import generators, grading\n"
        "print(any('administrator' in name for name in sys.modules))\n"
        "sys.modules['pytest'] = None; grading.assert_tsuro_turn(generators.dragon_state(0), None)"
    )
    done = run(sys.executable, "-O", "-c", code)
    assert done.stdout.split() == ["False", "False"]
    assert "AssertionError: play_a_turn gave the wrong answer" in done.stderr
