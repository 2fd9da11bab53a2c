"""Planted faults are caught, cost their own checks and shrink; right solutions pass."""

import re

import pytest

from helpers import GROUPS, IS_WINE, assert_repro_passes, is_caught, own_failures, run_repro
from in_process import grade_in_process
from planting import SOLUTIONS, TAKES_FILLED, planted
from tilerules import RulesError
from tilerules.grading import grade_carcassonne, load_assignment
from tracing_faults import BORDER, FAULTS, LOOP, ONE_WAY, ROAD, ROTATE

pytestmark = GROUPS["carcassonne"]


def in_process(tmp_path, *changes, **settings):
    folder = planted(tmp_path / "student", *changes)
    return grade_in_process(load_assignment("carcassonne", **settings), folder)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_caught_with_a_small_repro(fault, tmp_path):
    old, new, may_cost = FAULTS[fault]
    folder = planted(tmp_path / "student", (old, new))
    report = grade_in_process(load_assignment("carcassonne"), folder)
    assert report.failures
    assert 0.7 < report.score < 1
    for check in own_failures(report):
        assert re.search(may_cost, check.name), check
        assert check.repro.count("m.add(") + 1 <= 7
        assert set(re.findall(r"from (\w+) import", check.repro)) <= {
            "carcassonne_map",
            "carcassonne_tile",
            "operator",
        }
        assert check.expected
        assert run_repro(check, folder) == 1
        assert_repro_passes(check, SOLUTIONS / "strict")


@pytest.mark.parametrize("style", ["plain", "recursive", "strict"])
def test_right_solutions_pass(style):
    assert not [str(check) for check in grade_carcassonne(SOLUTIONS / style).failures]


@pytest.mark.parametrize("fault", [None, "rotate changing its tile"])
def test_a_flood_of_prints_on_import_changes_no_grade(fault, tmp_path):
    faults = [FAULTS[fault][:2]] if fault else []
    flood = ("EDGES = ", "for line in range(20_000): print('debug', line)\nEDGES = ")
    quiet, loud = (
        grade_carcassonne(planted(tmp_path / name, *faults, *more), only=["rotate l*", "get"])
        for name, more in [("quiet", []), ("loud", [flood])]
    )
    assert [(check.passed, check.repro) for check in loud.checks] == [
        (check.passed, check.repro) for check in quiet.checks
    ]
    assert all(len(check.message) < 2000 for check in loud.checks)


def test_a_report_shows_expected_got_and_the_map(tmp_path):
    folder = planted(tmp_path / "student", TAKES_FILLED)
    report = grade_carcassonne(folder, seed=3, only="*filled*")
    (check,) = report.failures
    assert "expected: False\n  got:      True" in check.message
    assert "--01--" in check.message
    assert report == grade_carcassonne(folder, seed=3, only="*filled*")


@pytest.mark.usefixtures("no_examples")
def test_one_fault_does_not_hide_another(tmp_path):
    names = ["rotate changing its tile", "a tile in the wrong rotation", "a loop listed twice"]
    folder = planted(tmp_path / "student", *(FAULTS[name][:2] for name in names))
    report = grade_in_process(load_assignment("carcassonne"), folder)
    failed = {check.name for check in own_failures(report) if "05-12" not in check.name}
    assert failed == {"rotate leaves its tile unchanged", "trace_road: loops"}


def test_a_fault_that_needs_a_large_map_is_found(tmp_path):
    change = ("return set(self.tiles)", "return set(list(self.tiles)[:40])")
    (check,) = in_process(tmp_path, change, only="get_all_coords*").failures
    assert check.repro.count("m.add(") == 40


@pytest.mark.parametrize(
    ("part", "last_tile", "unused"),
    [("short-a", 4, "def rotate"), ("long-a", 12, "def walk"), ("short-b", 16, "def trace_city")],
)
@pytest.mark.usefixtures("no_examples")
def test_a_part_asks_nothing_of_later_parts(part, last_tile, unused, tmp_path):
    later = [(f"tile{number:02} =", "_ =") for number in range(last_tile + 1, 17)]
    folder = planted(tmp_path / "student", (unused, unused + "_later"), *later)
    if part == "short-a":
        (folder / "carcassonne_map.py").unlink()
    assert grade_in_process(load_assignment("carcassonne", part=part), folder).passed
    later_checks = ["rotate turns*", "trace_c*: open*", "trace_r*: open*"]
    assert is_caught(grade_in_process(load_assignment("carcassonne", only=later_checks), folder))


MISHAPS = {
    "import time; time.sleep(99)": "time limit",
    "import itertools; sum(itertools.repeat(0))": "time limit",
    "import sys; sys.exit(0)": "exit()",
    "import os; os._exit(3)": "status 3",
    "import os; os.abort()": "exited with status 3" if IS_WINE else "crashed",
    "input('?')": "input()",
    "self.get_all_coords()": "RecursionError",
    "[b'x' * 10**7 for _ in range(60)] and __import__('time').sleep(99)": "memory limit",
    "__import__('sys').stdout.close() or print()": "closed file",
    "import tilerules": "may not import tilerules",
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_mishap_fails_its_own_check_with_its_cause(mishap, tmp_path):
    folder = planted(tmp_path / "student", ("return set(self.tiles)", mishap))
    # Filling memory takes time too, and must not race with a short limit on that.
    limits = {"timeout": 0.1} if MISHAPS[mishap] == "time limit" else {"memory": 100}
    (check,) = grade_carcassonne(folder, only=["get", "get_all_coords"], **limits).failures
    assert check.name == "get_all_coords"
    assert MISHAPS[mishap] in check.message
    assert "m.get_all_coords()" in check.message
    if "exit" in mishap:
        assert run_repro(check, folder) != 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("def (", "syntax error"),
        ("while True: pass", "steps"),
        ("exit()", "exit()"),
        ("1 / 0", "ZeroDivisionError"),
    ],
)
def test_a_map_that_cannot_be_imported_keeps_the_tile_marks(line, cause, tmp_path):
    folder = planted(tmp_path / "student", ("import carcassonne_tile", line))
    report = grade_carcassonne(folder, timeout=0.1)
    assert 0 < report.score < 0.5
    failures = own_failures(report)
    assert all(cause in check.message and "line 3" in check.message for check in failures)


@pytest.mark.parametrize("name", ["carcassonne_map.py", "carcassonne_tile.py"])
def test_a_missing_file_is_named(name, tmp_path):
    folder = planted(tmp_path / "student")
    (folder / name).unlink()
    report = grade_carcassonne(folder)
    assert report.score < 0.5
    assert all(f"{name} is missing" in check.message for check in own_failures(report))


@pytest.mark.parametrize(
    "options", [{"part": "long-c"}, {"seed": -1}, {"timeout": 0}, {"memory": 1}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(RulesError, match=next(iter(options))):
        grade_carcassonne(SOLUTIONS / "plain", **options)


@pytest.mark.parametrize(
    ("old", "new", "hint"),
    [
        (
            "append((x, y, entry, side))",
            "append([x, y, entry, side])",
            "answer[0] must be of type tuple, not list",
        ),
        (
            "append((x, y, entry, side))",
            "append((x, y, entry, str(side)))",
            "answer[0][3] must be of type int, not str",
        ),
        (
            "append((x, y, entry, side))",
            "append((x, y, entry))",
            "answer[0] must have 4 items, not 3",
        ),
        (
            "return complete, edges",
            "return int(complete), edges",
            "answer[0] must be of type bool, not int",
        ),
        (
            "return complete, edges",
            "return complete, {str(e) for e in edges}",
            "in answer[1]) must be of type tuple, not str",
        ),
    ],
)
def test_a_wrong_type_is_named_wherever_it_is(old, new, hint, tmp_path):
    only = ["trace_road_one_direction: open roads", "trace_city: open cities"]
    (check,) = in_process(tmp_path, (old, new), only=only).failures
    assert hint in check.message


@pytest.mark.parametrize(
    ("change", "name", "adds"),
    [
        ((ONE_WAY, ONE_WAY + "[:70]"), "trace_road_one_direction: large maps", 71),
        ((LOOP, LOOP + "[:71]"), "trace_road: large maps", 72),
        (
            ("while waiting:", "while waiting and len(edges) < 140:"),
            "trace_city: large maps",
            70,
        ),
    ],
)
def test_a_trace_that_gives_up_at_some_size_is_caught(change, name, adds, tmp_path):
    (check,) = in_process(tmp_path, change, only=name).failures
    assert check.repro.count("m.add(") == adds


@pytest.mark.parametrize(
    ("change", "name"),
    [
        (
            ("return self.tiles.get((x, y))", "return self.tiles.get((x, y)) if y > -50 else None"),
            "get",
        ),
        (
            (
                "return self.tiles.get((x, y))",
                "return {f'{a}{b}': t for (a, b), t in self.tiles.items()}.get(f'{x}{y}')",
            ),
            "get",
        ),
        (
            (BORDER, "return {(x, y) for x, y in border - set(self.tiles) if x < 50}"),
            "find_map_border",
        ),
    ],
)
@pytest.mark.usefixtures("no_examples")
def test_a_map_that_works_only_near_the_start_is_caught(change, name, tmp_path):
    assert is_caught(in_process(tmp_path, change, only=f"{name}: large maps"))


@pytest.mark.parametrize(
    ("old", "new", "function"),
    [
        ("return complete, edges", "return complete, sorted(edges)", "trace_city"),
        ("return complete, edges", "return [int(complete), edges]", "trace_city"),
        (ROAD, f"return tuple(map(list, {ROAD[7:]}))", "trace_road("),
        ("return set(self.tiles)", "return self.tiles.keys()", "get_all_coords"),
        ("return complete, edges", "return complete, dict.fromkeys(edges).keys()", "trace_city"),
        (ONE_WAY, f"{ONE_WAY} or None", "trace_road_one"),
        ('[side] == "r"\n', '[side] == "r" or None\n', "edge_has_road"),
        ("tile):\n            return False", "tile):\n            return", "m.add("),
    ],
)
def test_right_values_in_the_wrong_type_cost_one_check(old, new, function, tmp_path):
    folder = planted(tmp_path / "student", (old, new))
    (check,) = grade_in_process(load_assignment("carcassonne"), folder).failures
    assert check.name == "answers have the right types"
    assert function in check.headline
    assert "the right values in the wrong type" in check.headline
    assert run_repro(check, folder) == 1


def test_a_rotate_that_returns_nothing_costs_only_what_needs_turned_tiles(tmp_path):
    folder = planted(tmp_path / "student", (ROTATE, ROTATE.removeprefix("return ")))
    report = grade_in_process(load_assignment("carcassonne"), folder)
    assert all(re.search("rotate|loops|closed", check.name) for check in own_failures(report))
    assert (report.failures[0].expected, report.failures[0].got) == ("an object", "None")
    assert not report.notes


@pytest.mark.usefixtures("no_examples")
def test_an_add_that_does_nothing_passes_no_check_of_refusing(tmp_path):
    stub = ("    def add(", "    def add(self, *_, **__):\n        pass\n\n    def unused(")
    folder = planted(tmp_path / "student", stub)
    assert grade_in_process(load_assignment("carcassonne", only="add*"), folder).score == 0


def test_a_wrong_value_comes_before_a_wrong_type(tmp_path):
    change = ("return complete, edges", "return False, sorted(edges)")
    opened, closed = in_process(tmp_path, change, only=["*open cities", "*closed cities"]).failures
    assert opened.hints[0] == "answer[1] must be of type set, not list."
    assert closed.hints[0].startswith("answer[0] should be True, not False. answer[1] must be")
