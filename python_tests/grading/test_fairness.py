"""The five rules by which a grade is decided."""

import math

import pytest

from clocked import scripted_clock
from helpers import GROUPS, command, is_caught, own_failures, run_repro
from in_process import grade_in_process
from planting import NEVER_ENDS, SOLUTIONS, planted, tsuro_program, written
from tilerules._cli import _console
from tilerules.grading import BUILT_IN, grade_carcassonne, grade_tsuro, load_assignment
from tilerules.grading._checks.outcomes import Cause

pytestmark = GROUPS["carcassonne"]

CITY = "        edges, waiting, complete ="
LOOPS = ["trace_road_one_direction: loops", "trace_road: loops"]
APART = "two maps are apart"


def graded(tmp_path, *changes, name="carcassonne", solution="plain", **settings):
    folder = planted(tmp_path / "student", *changes, solution=solution)
    return grade_in_process(load_assignment(name, **settings), folder)


def in_trace_city(line):
    return CITY, f"        {line}\n{CITY}"


def names(report):
    assert report.graded, report.status
    return [check.name for check in own_failures(report)]


def test_an_endless_loop_costs_its_own_checks_and_names_its_line(tmp_path):
    report = graded(tmp_path, NEVER_ENDS, timeout=0.1)
    assert names(report) == LOOPS
    first = report.failures[0]
    assert "steps; it may be in an endless loop (carcassonne_map.py, line 42)" in first.headline
    assert first.repro.count("m.add(") <= 6


def test_an_endless_loop_on_long_roads_alone_is_found(tmp_path):
    change = (
        "if (x, y, side) == start:",
        "while len(steps) > 60: pass\n            if (x, y, side) == start:",
    )
    report = graded(tmp_path, change, only="trace_road_one*", timeout=0.02)
    assert names(report) == ["trace_road_one_direction: large maps"]


@pytest.mark.parametrize(("tiles", "is_allowed"), [(2, False), (12, True)])
def test_a_call_on_a_larger_map_gets_more_steps(tiles, is_allowed, tmp_path):
    change = in_trace_city(f"for _ in range(60_000 * (len(self.tiles) == {tiles})): pass")
    assert graded(tmp_path, change, only="*open cities", timeout=0.1).passed == is_allowed


def test_a_check_has_a_limit_for_all_its_calls_which_the_timeout_scales(tmp_path):
    change = in_trace_city("for _ in range(3000): pass")
    (check,) = graded(tmp_path, change, only="*open cities", timeout=0.02).failures
    assert check.headline.startswith("the calls of this check took more than 200,000 steps")
    assert check.headline.endswith("(carcassonne_map.py, line 65)")
    assert graded(tmp_path, change, only="*open cities", timeout=0.2).passed


def test_slow_code_is_asked_all_that_fast_code_is(tmp_path):
    def asked(seconds):
        log = tmp_path / f"{seconds}.log"
        line = f"spend({seconds}); print(x, y, side, len(self.tiles), file=open({str(log)!r}, 'a'))"
        with scripted_clock():
            assert graded(tmp_path, in_trace_city(line), only="trace_city*").passed
        return log.read_text()

    assert asked(0.3) == asked(0)


def test_work_that_outruns_the_whole_guard_gets_no_grade(tmp_path):
    with scripted_clock():
        report = graded(tmp_path, in_trace_city("spend(1.9)"), only="trace_city*")
    assert "too slow to grade in 300 seconds" in report.status
    assert math.isnan(report.score)


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize("only_new", [False, True])
def test_large_cases_are_worth_a_twentieth_at_most(name, only_new):
    parts = [{"part": part, "only_new": only_new} for part in ("long-a", "short-b", "long-b")]
    for settings in parts if name == "carcassonne" else [{}]:
        weights = load_assignment(name, **settings).weights
        large = sum(weight for check, weight in weights.items() if "large" in check)
        assert large <= sum(weights.values()) / 20
        assert bool(large) == (name in ("carcassonne", "scoring"))


def test_settings_for_a_functions_checks_suit_its_large_one_too(tmp_path):
    weights = load_assignment("carcassonne", weights={"trace_city*": 6}).weights
    assert (weights["trace_city: open cities"], weights["trace_city: large maps"]) == (6, 1)
    assert load_assignment("carcassonne", weights={"*large*": 0}).weights["get: large maps"] == 0
    assert load_assignment("carcassonne", hidden="get").hidden == ["get", "get: large maps"]
    assert graded(tmp_path, NEVER_ENDS, only="trace_road:*", skip=["*: loops", "*near*"]).passed


def test_an_answer_that_equals_everything_is_wrong(tmp_path):
    liar = "type('Set', (set,), {'__eq__': lambda *_: True, '__hash__': None})()"
    change = ("return set(self.tiles)", f"return {liar}")
    assert is_caught(graded(tmp_path, change, only="get_all_coords"))


@pytest.mark.parametrize("cause", [Cause.TIME, Cause.MEMORY, Cause.DIED])
@pytest.mark.parametrize(("processes", "score"), [({1}, 1), ({1, 2}, 0)])
def test_a_mishap_costs_a_check_when_two_new_processes_have_it(cause, processes, score, tmp_path):
    with scripted_clock(lambda session: cause if session.starts in processes else None):
        assert graded(tmp_path, only="get_edge*04").score == score


def once(tmp_path):
    """A function that is True the first time that any process calls it."""
    mark = repr(str(tmp_path / "mark"))
    return (
        f"import os\ndef once():\n    return not os.path.exists({mark}) and not os.mkdir({mark})\n"
    )


@pytest.mark.parametrize("mishap", ["sum(iter(int, 1))", "os.kill(os.getpid(), 9)"])
def test_a_program_that_has_a_mishap_once_loses_nothing(mishap, tmp_path):
    code = f"{once(tmp_path)}once() and {mishap}\nACROSS = {{"
    program = tsuro_program(tmp_path, ("ACROSS = {", code))
    assert grade_tsuro(program, only="the last player left wins", timeout=0.1).passed


@pytest.mark.parametrize(
    ("old", "only", "lost"),
    [
        ("return EDGES[", "get_edge*04", "get_edge of tiles 01-04"),
        ("return set(self.tiles)", ["get_all_coords", APART], APART),
        # Only a probe sees this answer.
        ("return EDGES[", "has_crossroads*04", "has_crossroads of tiles 01-04"),
    ],
)
def test_a_wrong_answer_that_never_comes_again_still_costs_a_check(old, only, lost, tmp_path):
    start = "EDGES = " if "EDGES" in old else "def beyond"
    changes = [(start, once(tmp_path) + start), (old, old.replace("return", "return once() or"))]
    (check,) = graded(tmp_path, *changes, only=only).failures
    assert check.name == lost
    assert "right when this case ran again in a new process" in check.message


def test_a_solution_that_can_be_imported_only_once_is_asked_everything(tmp_path):
    mkdir = ("EDGES = ", "__import__('os').mkdir('logs')\nEDGES = ")
    assert graded(tmp_path, mkdir, part="short-a").passed
    wrong = ('[side] == "r"\n', '[side] == "r" and self.edges != "crgr"\n')
    assert names(graded(tmp_path, mkdir, wrong, part="short-a")) == ["edge_has_road of tiles 01-04"]


def remembering(method, *, until):
    """The method keeps its answers in one table for all maps, which `until` empties."""
    keeper = (
        f"\n\nKEPT, right, clearing = {{}}, CarcassonneMap.{method}, CarcassonneMap.{until}\n"
        f"CarcassonneMap.{until} = lambda *a, **k: (KEPT.clear(), clearing(*a, **k))[1]\n"
        f"CarcassonneMap.{method} = lambda m, *a: KEPT.setdefault(a, right(m, *a))\n"
        "make = CarcassonneMap.__init__\n"
        "CarcassonneMap.__init__ = lambda m: KEPT.clear() or make(m)\n"
    )
    return "return complete, edges\n", "return complete, edges\n" + keeper


@pytest.mark.parametrize(
    "method",
    [
        "get",
        "get_all_coords",
        "find_map_border",
        "trace_road_one_direction",
        "trace_road",
        "trace_city",
    ],
)
def test_answers_that_maps_share_are_found_for_each_method(method, tmp_path):
    folder = planted(tmp_path / "student", remembering(method, until="add"))
    (check,) = grade_in_process(load_assignment("carcassonne"), folder).failures
    assert (check.name, method in check.headline) == (APART, True)
    assert (run_repro(check, folder), run_repro(check, SOLUTIONS / "plain")) == (1, 0)


SHARED_BORDER = [
    ("    def __init__(self):", "    laid = {(0, 0)}\n\n    def __init__(self):"),
    ("self.tiles[x, y] = tile", "self.tiles[x, y] = tile; self.laid.add((x, y))"),
    ("for x, y in self.tiles for", "for x, y in self.laid for"),
]


@pytest.mark.parametrize(("skip", "lost"), [((), APART), (APART, "find_map_border")])
def test_a_fault_after_other_cases_costs_independence_or_else_its_own_check(skip, lost, tmp_path):
    report = graded(tmp_path, *SHARED_BORDER, part="long-a", skip=skip)
    assert names(report) == [lost]
    assert report.failures[0].repro.count("CarcassonneMap()") == 2
    assert run_repro(report.failures[0], tmp_path / "student") == 1


def test_the_example_for_two_maps_has_two_though_one_would_show_the_fault(tmp_path):
    changes = [("trace_city(self, x, y, side)", "trace_city(self, x, y, side, seen=set())")]
    changes.append(("complete = set(), ", "complete = seen, "))
    check = graded(tmp_path, *changes, only=["trace_city*", APART]).failures[-1]
    assert (check.name, check.repro.count("CarcassonneMap()")) == (APART, 2)
    assert "default argument" in check.message


@pytest.mark.parametrize(
    "changes",
    [
        [("self.meeples = {}", "self.meeples = globals().setdefault('ALL', {}); ALL.clear()")],
        [("self.last = ", "CarcassonneMap.last = ")] * 2,
        [
            ("self.meeples = {}", "self.meeples = {}; CarcassonneMap.paid = set()"),
            (
                "return dict(self.score(completed))",
                "key = lambda region: frozenset(square for square, _ in region)\n"
                "        new = [region for region in completed if key(region) not in self.paid]\n"
                "        self.paid.update(map(key, new))\n"
                "        return dict(self.score(new))",
            ),
        ],
    ],
    ids=["meeples", "the last tile", "what has been scored"],
)
def test_state_that_scoring_maps_share_is_found(changes, tmp_path):
    only = [APART, "whole games"]
    report = graded(tmp_path, *changes, name="scoring", solution="scoring_flood", only=only)
    assert names(report) == [APART]


def test_past_ten_solutions_none_is_graded(tmp_path):
    tile = (SOLUTIONS / "plain" / "carcassonne_tile.py").read_text()
    files = {f"v{n}/carcassonne_tile.py": f"{tile}# {n}" for n in range(11)}
    report = grade_carcassonne(written(tmp_path, files), part="short-a")
    assert report.status.startswith("the submission has 11 different solutions, and at most 10")


def test_long_work_shows_progress(tmp_path, monkeypatch):
    monkeypatch.setattr(_console, "_LONG_SILENCE", 0)
    folder = planted(tmp_path / "student")
    done = command("grade", "carcassonne", folder, "--part", "short-a")
    assert "still working: 7 of 7 checks are done" in done.stderr
