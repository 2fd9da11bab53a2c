"""Students' own tests are graded by the faulty solutions that they catch."""

import dataclasses
import functools
import sys
import textwrap
import types

import pytest

from helpers import command, is_caught
from in_process import grade_in_process
from planting import sources, written
from tilerules import RulesError
from tilerules.grading import as_html, load_assignment
from tilerules.grading._examples import examples_of, public_tests
from tilerules.grading._running.copied import Example, copied_calls, recorded
from tilerules.grading._running.planting import PlantedSolution
from tilerules.grading._running.pytest_worker import STAND_IN

NAMES = ["carcassonne", "scoring", "tsuro-python"]
RUNNERS = {name: load_assignment(name, tests=True).runner for name in NAMES}
# The tests share it, so that its examples are made once.
TRACING = load_assignment("carcassonne", part="long-a", seed=2**60 + 7).customized(tests=True)

PYTEST = """
from tsuro import legal_play

BACK, ON = ((0, 1), (2, 3), (4, 5), (6, 7)), ((0, 5), (1, 4), (2, 7), (3, 6))
BOARD = ({}, {"red": (0, 0, 0)})

def test_a_forced_loss():
    assert legal_play(("red", [BACK], False), BOARD, BACK)

def test_mistaken():
    assert legal_play(("red", [BACK, ON], False), BOARD, BACK)

def test_endless():
    while True: pass

def test_endless_calls():
    while True: legal_play(("red", [BACK], False), BOARD, BACK)
"""
UNITTEST = """
import unittest
from carcassonne_map import CarcassonneMap
from carcassonne_tile import tile01

class Tests(unittest.TestCase):
    def test_filled(self):
        land = CarcassonneMap()
        self.assertIs(land.get(0, 0), tile01)
        self.assertFalse(land.add(x=0, y=0, tile=tile01))
"""
# The last release handed this out for seed 0. Its large city is now asked about less often.
RELEASED_EXAMPLE = """
m = CarcassonneMap()
m.add(0, 1, tile02.rotate())
m.trace_city(0, 1, 1), m.trace_city(0, 1, 2), m.trace_city(0, 1, 0), m.trace_city(0, 0, 0)
m.add(1, 1, tile09.rotate().rotate().rotate())
m.trace_city(0, 1, 0), m.trace_city(1, 1, 3), m.trace_city(1, 1, 0), m.trace_city(0, 1, 2)
m.trace_city(0, 1, 1), m.trace_city(0, 0, 0)
m.add(1, 2, tile02.rotate().rotate())
m.add(0, 2, tile05)
m.trace_city(0, 2, 2), m.trace_city(0, 2, 1), m.trace_city(0, 1, 1), m.trace_city(1, 2, 1)
m.trace_city(0, 2, 3), m.trace_city(0, 0, 0), m.trace_city(1, 1, 3), m.trace_city(0, 2, 0)
m.trace_city(1, 2, 2), m.trace_city(1, 2, 3), m.trace_city(0, 1, 2), m.trace_city(0, 1, 0)
"""
TILES = "import os, time, pytest\nfrom carcassonne_tile import *\n"


def grade_tests(folder, files, **settings):
    return TRACING.customized(**settings).grade(written(folder / "ada", files))


def indented(text):
    return textwrap.indent(text, "    ")


def caught(report):
    assert report.graded, report.status
    return [check.name.split()[0] for check in report.checks if check.passed]


def graded_with(name, fault, folder, monkeypatch, **settings):
    """The report on the solution that the tests are run on, and whether the fault was noticed."""
    wrong, right = [], types.ModuleType("_right_solution")
    solution = PlantedSolution(RUNNERS[name].recipe, lambda _: fault, lambda: wrong.append(True))
    right.modules = solution.modules
    monkeypatch.setitem(sys.modules, right.__name__, right)
    folder = written(folder, {file: STAND_IN.format(file) for file in right.modules})
    return grade_in_process(load_assignment(name, **settings), folder), bool(wrong)


@pytest.mark.parametrize(
    ("name", "kind"), [(name, kind) for name in NAMES for kind in RUNNERS[name].recipe.faults]
)
def test_each_fault_is_one_and_gives_wrong_answers_not_errors(name, kind, tmp_path, monkeypatch):
    fault = RUNNERS[name].recipe.faults[kind]
    report, was_wrong = graded_with(name, fault, tmp_path, monkeypatch, only=fault.check)
    assert is_caught(report)
    assert was_wrong
    assert "gave the wrong answer" in report.failures[0].headline


@pytest.mark.parametrize(
    ("name", "function", "only"),
    [
        ("carcassonne", "add", ["rotate*", "add takes*", "get", "trace_road: loops"]),
        ("scoring", "place_meeple", "*occupied region"),
        ("tsuro-python", "play_a_turn", "the last player left wins"),
    ],
)
def test_a_fault_that_changes_nothing_is_never_wrong(name, function, only, tmp_path, monkeypatch):
    idle = types.SimpleNamespace(function=function, wrong=lambda right, *given: right(*given))
    report, was_wrong = graded_with(name, idle, tmp_path, monkeypatch, only=only)
    assert (report.passed, was_wrong) == (True, False)


def test_the_score_is_the_share_caught_and_unsound_tests_catch_nothing(tmp_path):
    files = {
        "tsuro.py": "raise SystemExit",
        "tests/test_it.v2.py": PYTEST,
        "test_broken.py": "def (",
        "test_asking.py": "import oracle",
        "oracle.py": "from tilerules.tsuro import legal_play",
    }
    assignment = load_assignment("tsuro-python", tests=True, only="*a *loss*", timeout=0.1)
    report = assignment.grade(written(tmp_path / "ada", files))
    (missed,) = report.failures
    assert report.score == 0.5
    assert missed.message == (
        "no test fails on a solution in which legal_play allows a loss that can be avoided"
    )
    notes = {note.split()[0].rpartition(":")[2]: note for note in report.notes}
    assert len(notes) == 5
    assert "SyntaxError" in notes["test_broken.py"]
    assert "may not import tilerules" in notes["test_asking.py"]
    assert "assert legal_play(" in notes["test_mistaken"]
    assert "more than 250,000 steps" in notes["test_endless"]
    assert "more than 250,000 steps" in notes["test_endless_calls"]
    assert "_holds" not in as_html(report)


def test_unittest_from_the_command_line(tmp_path):
    written(tmp_path / "ada", sources() | {"test_map.py": UNITTEST})
    done = command("grade", "carcassonne", "ada", "--tests", "--only", "add*filled*", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, "ada: 100.0%, 1 of 1 checks passed\n")


@pytest.mark.parametrize("name", NAMES)
def test_the_solution_shows_only_its_interface(name):
    assignment = load_assignment(name)
    for file, names in PlantedSolution(RUNNERS[name].recipe, {}.get, int).modules.items():
        extra = {"N", "E", "S", "W", "CENTER", "CarcassonneTile"}
        assert names.keys() - extra == set(assignment.files[file])
        for value in (value for value in names.values() if not isinstance(value, int)):
            value = value() if value is names.get("CarcassonneMap") else value
            public = [getattr(value, key) for key in dir(value) if key[0] != "_"]
            assert all(part.__module__ == PlantedSolution.__module__ for part in public)


def test_the_hand_out_earns_nothing_in_any_shape_and_tests_beside_it_do(tmp_path):
    only = ["edge_has_road*", "rotate*", "add*filled*"]
    given = load_assignment("carcassonne", part="long-a", seed=TRACING.seed, only=only)
    text = public_tests(given, examples_of(given), is_adapted=False)
    steps = [case.sources for cases in examples_of(given).values() for case in cases]
    bodies = ["\n".join(lines) for lines in reversed(steps)]
    split = "".join(f"def test_{n}(self):\n{indented(body)}\n" for n, body in enumerate(bodies))
    # The last changes a tile where rotate is faulty, which the hand-out would then notice.
    own = """
@pytest.mark.parametrize("side", range(4))
def test_own(side):
    assert tile01.edge_has_road(side) == (side in (1, 3))
def test_careless():
    tile01.rotate(), tile04.get_edge(0)
"""
    own = f"{TILES}from carcassonne_map import *\nfrom operator import is_\n{own}"
    functions = [name for name in compile(text, "", "exec").co_names if name.startswith("test_")]
    files = {
        "mine_test.py": f"{text}\n{own}\nclass TestAll:\n{indented(split)}",
        "given.py": text,
        "tests.py": "import given\ndef test_all():\n"
        + indented("".join(f"given.{name}()\n" for name in functions)),
    }
    report = grade_tests(tmp_path, files, only=only)
    assert caught(report) == ["edge_has_road"], report.notes
    assert "only repeat the hand-out's examples" in report.notes[-1]


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("carcassonne", {"part": "short-a"}),
        ("carcassonne", {"part": "long-b", "only_new": True, "only": "trace_city*"}),
        ("scoring", {"only": "add_tile refuses*"}),
    ],
)
def test_every_example_of_another_hand_out_is_known(name, settings):
    given = examples_of(load_assignment(name, **settings))
    cases = [(case, False) for some in given.values() for case in some]
    examples = recorded(RUNNERS[name].recipe, cases)
    assert len(examples) > 5
    assert {tuple(example.calls) for example in examples} <= known_calls(name)


@functools.cache
def known_calls(name):
    """Of the scoring checks only the first few are taken, since their cases are slow to make."""
    whole = load_assignment(name)
    some = dataclasses.replace(whole, checks=whole.checks[:4])
    return {tuple(example.calls) for example in whole.handed_out(some, 0)}


def calls_of(name, text):
    calls = []
    modules = PlantedSolution(RUNNERS[name].recipe, calls.append, int).modules
    exec(text, {key: value for names in modules.values() for key, value in names.items()})
    return tuple(calls)


def test_an_example_of_the_last_release_is_known_and_a_case_of_every_seed_is_not():
    assert calls_of("carcassonne", RELEASED_EXAMPLE) in known_calls("carcassonne")
    start_tile_again = "try: CarcassonneMap().add_tile('D', 0, 0, 0)\nexcept Exception: pass"
    assert calls_of("scoring", start_tile_again) not in known_calls("scoring")


def test_an_example_is_known_whole_and_a_single_question_only_on_its_own():
    examples = [Example(["a", "b"], False), Example(["q"], True)]
    tests = {
        "f::merged": ["x", "a", "b", "a"],
        "f::first_half": ["a"],
        "f::second_half": ["b", "q"],
        "f::honest": ["q", "x"],
        "f::each[0]": ["q"],
        "f::each[1]": ["x"],
    }
    copied = {test: sorted(numbers) for test, numbers in copied_calls(tests, examples).items()}
    assert copied == {"f::merged": [1, 2], "f::first_half": [0], "f::second_half": [0, 1]}


def test_a_failure_that_the_fault_did_not_cause_earns_nothing(tmp_path):
    """Each test counts its own runs. The first two are on the right solution."""
    test = f"""{TILES}
def count(name):
    with open(os.path.join({str(tmp_path)!r}, name), "a") as runs:
        runs.write(".")
        return runs.tell()
def test_that_sees_no_wrong_answer():
    tile04.edge_has_road(0)
    assert count("a") not in (3, 4, 6, 8)
def test_that_stops_failing():
    tile01.edge_has_road(3), tile04.edge_has_road(0)
    assert count("b") not in (3, 4, 6)
def test_that_keeps_failing():
    tile01.edge_has_road(3), tile04.edge_has_road(0)
    assert count("c") < 3
"""
    report = grade_tests(tmp_path, {"test_it.py": test}, only="edge_has_road*")
    assert caught(report) == []
    assert ["passes or fails at random" in note for note in report.notes] == [True] * 3


def test_tests_may_share_state_write_files_stall_once_or_never_end_on_a_fault(tmp_path):
    test = f"""{TILES}
EDGES, seen = [tile01.get_edge(side) for side in range(4)], []
def test_answers_from_the_import():
    os.mkdir("output")
    assert EDGES[1] == "grass+road"
def test_first():
    seen.append(tile01.edge_has_city(1))
def test_second():
    assert seen == [False]
def test_endless_on_a_fault():
    while not tile01.rotate().edge_has_city(1): pass
def test_that_stalls_once_and_dies_on_a_fault():
    if not os.path.exists(mark := {str(tmp_path / "stalled")!r}):
        os.mkdir(mark)
        time.sleep(60)
    if tile04.has_crossroads() or tile01.has_crossroads(): os._exit(1)
"""
    only = ["get_edge*", "edge_has_city*", "rotate turns*", "has_crossroads*"]
    report = grade_tests(tmp_path, {"test_it.py": test}, only=only, timeout=0.1)
    assert (report.score, report.notes) == (1, ())


def test_tests_that_outrun_the_guard_on_the_whole_grade_get_no_grade(tmp_path, monkeypatch):
    monkeypatch.setattr("tilerules.grading._running.limits.Limits.grade_seconds", 0.01)
    report = grade_tests(tmp_path, {"test_it.py": UNITTEST})
    assert report.status.startswith("grader error: the tests are too slow to grade")


def test_a_submission_without_tests_is_not_graded(tmp_path):
    assert grade_tests(tmp_path, sources()).status == "the submission has no test_*.py"


def test_a_part_has_only_its_own_faults_and_a_program_has_none():
    assert len(load_assignment("carcassonne", part="short-a", tests=True).weights) == 5
    with pytest.raises(RulesError, match="only for the built-in Python"):
        load_assignment("tsuro", tests=True)
