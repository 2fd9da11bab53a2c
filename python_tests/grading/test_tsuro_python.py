"""The grader of `legal_play` and `play_a_turn` on plain data."""

import pytest

from helpers import GROUPS, assert_repro_passes, run_repro
from in_process import grade_in_process
from planting import SOLUTIONS, planted, written
from tilerules.grading import grade_tsuro_python, load_assignment
from tsuro_faults import FAULTS

pytestmark = GROUPS["tsuro-python"]


def student(tmp_path, *changes):
    return planted(tmp_path / "student", *changes, solution="tsuro_plain")


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_caught_with_a_repro_that_fits_a_screen(fault, tmp_path):
    old, new, name = FAULTS[fault]
    folder = student(tmp_path, (old, new))
    (check,) = grade_in_process(load_assignment("tsuro-python", only=name), folder).failures
    assert len(check.message.splitlines()) <= 36
    assert len(check.repro.splitlines()) <= (60 if "between calls" in fault else 36)
    assert run_repro(check, folder) == 1
    assert_repro_passes(check, SOLUTIONS / "tsuro_plain")


@pytest.mark.parametrize("style", ["tsuro_plain", "tsuro_loose", "tsuro_own"])
def test_right_solutions_pass(style):
    assert not [str(check) for check in grade_tsuro_python(SOLUTIONS / style).failures]


def test_a_missing_function_costs_only_its_own_checks(tmp_path):
    folder = student(tmp_path, ("def legal_play", "def is_legal"))
    report = grade_in_process(load_assignment("tsuro-python"), folder)
    assert [check.passed for check in report.checks] == [False] * 5 + [True] * 17
    assert "tsuro.py does not define legal_play" in report.failures[0].message


def test_a_wrong_type_is_named_wherever_it_is(tmp_path):
    folder = student(
        tmp_path, ("(color, hands[color], color ==", "(color, set(hands[color]), color ==")
    )
    only = ["the order of play", "the tile is placed"]
    (check,) = grade_in_process(load_assignment("tsuro-python", only=only), folder).failures
    assert "players[0][1] must be a list of tiles, but is of type set" in check.message
    assert run_repro(check, folder) == 1


@pytest.mark.parametrize("answer", [None, False, True])
@pytest.mark.usefixtures("no_examples")
def test_one_answer_to_everything_earns_nothing(answer, tmp_path):
    folder = written(tmp_path, {"tsuro.py": f"legal_play = play_a_turn = lambda *_: {answer}"})
    report = grade_in_process(load_assignment("tsuro-python", only="legal_play*"), folder)
    assert (report.graded, report.score) == (True, 0)


def test_a_hidden_check_shares_no_case_with_a_visible_one(tmp_path):
    def asked(name, **settings):
        log = tmp_path / f"{len(settings)}.log"
        noting = f"""def play_a_turn(*state):
    with open({str(log)!r}, "a") as file:
        print(state, file=file)
    return right(*state)

def right("""
        folder = planted(log.with_suffix(""), ("def play_a_turn(", noting), solution="tsuro_plain")
        assert grade_in_process(
            load_assignment("tsuro-python", only=name, **settings), folder
        ).passed
        return set(log.read_text().splitlines())

    assert asked("the tile is placed").isdisjoint(asked("pawns follow*", hidden="pawns follow*"))
