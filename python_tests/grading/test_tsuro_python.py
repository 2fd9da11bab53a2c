"""The grader of `legal_play` and `play_a_turn` on plain data."""

import pytest

from helpers import run_repro
from in_process import grade_in_process
from planting import SOLUTIONS, planted, written
from tilerules.grading import grade_tsuro_python, load_assignment

FORCED = "return all(is_out(lay(board, color, face), color) for face in faces)"
ONE_WAY = "legal_play finds the one way out"

# name: the text to replace, its replacement, and a check that is aimed at it.
FAULTS = {
    "a forced loss is refused": (FORCED, "return False", "legal_play allows a forced loss"),
    "any loss is allowed": (FORCED, "return True", "legal_play refuses a loss that can be avoided"),
    "the third tile is not tried": (FORCED, FORCED[:-1] + "[:8])", ONE_WAY),
    "the first tile is not tried": (FORCED, FORCED[:-1] + "[4:])", ONE_WAY),
    "one rotation is not tried": (
        FORCED,
        FORCED[:-1] + " if face not in faces[3::4] or face in faces[1::4])",
        ONE_WAY,
    ),
    "any tile is in the hand": (
        "if tile not in faces:",
        "if False:",
        "legal_play refuses a tile that is not in the hand",
    ),
    "a forced loss needs no tile": (
        "if tile not in faces:\n        return False",
        f"if tile not in faces:\n        {FORCED}",
        "legal_play refuses a tile that is not in the hand",
    ),
    "a turned tile is not in the hand": (
        "if tile not in faces:",
        "if tile not in hand:",
        "legal_play allows a safe tile in any rotation",
    ),
    "the mover always draws first": (
        "            return seat\n",
        "            return 0\n",
        "the dragon's holder draws first",
    ),
    "no dragon": (
        "                return color\n",
        "                return None\n",
        "the dragon is taken when the pile is empty",
    ),
    "a tie has no winner": (
        "        return losers",
        "        return False",
        "the last players to go out win together",
    ),
    "None for False": (
        "    return False\n\n\ndef play",
        "\n\ndef play",
        "no winner before the end",
    ),
    "a pawn leaves at the wrong port": (
        "            break\n",
        "            port ^= 1\n            break\n",
        "eliminated pawns stay at the edge",
    ),
    "a drawn tile stays in the pile": ("pile.pop(0)", "pile[0]", "no tile is lost or doubled"),
    "a board that is kept between calls": (
        "tiles, pawns = dict(board[0]), dict(board[1])",
        "tiles, pawns = lay.__dict__.setdefault('all', {}), dict(board[1]); tiles |= board[0]",
        "the tile is placed",
    ),
}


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
    assert run_repro(check, SOLUTIONS / "tsuro_plain") == 0


@pytest.mark.parametrize("style", ["tsuro_plain", "tsuro_loose", "tsuro_own"])
def test_right_solutions_pass(style):
    assert not [str(check) for check in grade_tsuro_python(SOLUTIONS / style).failures]


def test_a_missing_function_costs_only_its_own_checks(tmp_path):
    report = grade_tsuro_python(student(tmp_path, ("def legal_play", "def is_legal")))
    assert [check.passed for check in report.checks] == [False] * 5 + [True] * 17
    assert "tsuro.py does not define legal_play" in report.failures[0].message


def test_a_wrong_type_is_named_wherever_it_is(tmp_path):
    folder = student(
        tmp_path, ("(color, hands[color], color ==", "(color, set(hands[color]), color ==")
    )
    (check,) = grade_tsuro_python(folder, only=["the order of play", "the tile is placed"]).failures
    assert "players[0][1] must be a list of tiles, but is of type set" in check.message
    assert run_repro(check, folder) == 1


@pytest.mark.parametrize("answer", [None, False, True])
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
