"""The grader of the scoring assignment.

With SOAK=N in the environment each fault is sought on 3 N seeds. `make soak` does that.
"""

import json
import os
import re
from collections import Counter

import pytest

from helpers import GROUPS, assert_repro_passes, command, run_repro
from in_process import grade_in_process
from planting import SOLUTIONS, planted, written
from scoring_faults import FAULTS
from tilerules import RulesError
from tilerules.carcassonne import TILES, Rules
from tilerules.grading import grade_scoring, load_assignment
from tilerules.grading._assignments.carcassonne.scoring import tables

pytestmark = GROUPS["scoring"]

SEEDS = 3 * int(os.environ["SOAK"]) if "SOAK" in os.environ else 1


def flood(tmp_path, *changes):
    return planted(tmp_path / "student", *changes, solution="scoring_flood")


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_caught_by_its_own_check_on_each_seed(fault, tmp_path):
    old, new, name, tiles = FAULTS[fault]
    folder = flood(tmp_path, (old, new))
    for seed in range(1 if tiles > 50 else SEEDS):
        (check,) = grade_in_process(
            load_assignment("scoring", only=name, seed=seed), folder
        ).failures
        assert check.repro.count(".add_tile(") <= tiles
    assert run_repro(check, folder) == 1
    assert_repro_passes(check, SOLUTIONS / "scoring_union")


@pytest.mark.parametrize("style", ["scoring_flood", "scoring_union", "scoring_own"])
def test_right_solutions_pass(style):
    assert not [str(check) for check in grade_scoring(SOLUTIONS / style).failures]


def test_methods_that_are_not_written_yet_cost_no_marks_for_placing(tmp_path):
    folder = flood(tmp_path, ("def score_completed", "def a"), ("def recover_meeples", "def b"))
    assert grade_scoring(folder, only=["add_tile*", "*every edge*", "*an occupied*"]).passed


@pytest.mark.usefixtures("no_examples")
def test_refusing_everything_passes_no_check_of_placing(tmp_path):
    folder = flood(tmp_path, ("if square in self.tiles:", "if True:"))
    assert grade_scoring(folder, only=["add_tile*", "*center*"]).score == 0


def test_code_that_does_nothing_earns_nothing(tmp_path):
    stub = "class CarcassonneMap:\n    def __getattr__(self, name):\n        return lambda *_: None"
    folder = written(tmp_path, {"carcassonne_rules.py": stub})
    report = grade_in_process(load_assignment("scoring"), folder)
    assert (report.graded, report.score) == (True, 0)
    assert "Code that always gives the same answer could pass" in report.checks[0].message


def test_a_missing_recover_meeples_costs_no_check_of_score_completed(tmp_path):
    folder = flood(tmp_path, ("def recover_meeples", "def b"))
    assert grade_in_process(load_assignment("scoring", only="score_completed*"), folder).passed


@pytest.mark.parametrize(
    ("old", "form"),
    [
        ("dict(self.score(completed))", "list({}.items())"),
        ("dict(self.score(completed))", "{} or None"),
        ("[self.meeples.pop(spot) for spot in spots]", "{} or None"),
    ],
)
def test_right_values_in_the_wrong_type_cost_one_check(old, form, tmp_path):
    folder = flood(tmp_path, (old, form.format(old)))
    (check,) = grade_in_process(
        load_assignment("scoring", skip=["*72*", "whole*"]), folder
    ).failures
    assert "the right values in the wrong type" in check.headline
    assert run_repro(check, folder) == 1


def test_a_wrong_type_is_named(tmp_path):
    folder = flood(
        tmp_path,
        ("dict(self.score(completed))", "{str(p): n for p, n in self.score(completed).items()}"),
    )
    (check,) = grade_scoring(folder, only="score_completed: roads").failures
    assert re.search("a key of got must be a player.* but is of type str", check.message)
    assert run_repro(check, folder) == 1


@pytest.mark.parametrize(("edition", "small"), [(1, 4), (2, 2)])
@pytest.mark.usefixtures("no_examples")
def test_the_instructor_chooses_the_rules(edition, small, tmp_path):
    folder = flood(
        tmp_path, ("EDITION = 3", f"EDITION = {edition}"), ("POINTS = 4", f"POINTS = {small}")
    )
    only = ["score_completed: cities", "score_final: fields*"]
    assert grade_in_process(
        load_assignment("scoring", rules=Rules(edition, small), only=only), folder
    ).passed
    report = grade_in_process(load_assignment("scoring", only=only), folder)
    failed = Counter(check.name.partition(":")[0] for check in report.failures)
    assert failed["score_final"]
    assert failed["score_completed"] == (small == 2)


def test_the_instructor_chooses_the_tiles_identifiers(tmp_path):
    folder = flood(tmp_path, ("make_tile(tile, rotation)", "make_tile(chr(64 + tile), rotation)"))
    names = {letter: number for number, letter in enumerate(TILES, 1)}
    (tmp_path / "names.json").write_text(json.dumps(names), "utf-8-sig")
    done = command(
        "grade", "scoring", folder, "--tile-names", tmp_path / "names.json", "--only", "whole games"
    )
    assert done.returncode == 0
    for wrong in ({"A": 1}, {**names, "B": 1}, {**names, "B": None}):
        with pytest.raises(RulesError, match="tile_names"):
            load_assignment("scoring", tile_names=wrong)


def test_a_tiles_page_gives_names_and_a_direction(tmp_path):
    records = [{"name": f"T{letter}!", "numbers": [1], "letter": letter} for letter in TILES]
    folder = flood(tmp_path, ("make_tile(tile, rotation)", "make_tile(tile[1], -rotation % 4)"))
    only = ["whole games", "add_tile takes*"]
    assert grade_scoring(folder, tile_names=records, anticlockwise=True, only=only).passed
    (failure,) = grade_scoring(folder, tile_names=records, only=only[1:]).failures
    assert "tile 'TD!' at rotation 0: (0, 0)" in failure.message


def test_a_tile_file_may_name_tiles_that_are_turned_already(tmp_path):
    lines = [f"name {letter}1 {number}" for number, letter in enumerate(TILES, 1)]
    (tmp_path / "tiles.txt").write_text("\n".join(["use base", "rotation anticlockwise", *lines]))
    turned = "make_tile(chr(64 + tile), (1 - rotation) % 4)"
    folder = flood(tmp_path, ("make_tile(tile, rotation)", turned))
    options = ["--tile-names", tmp_path / "tiles.txt", "--only", "whole games"]
    assert command("grade", "scoring", folder, *options).returncode == 0
    for wrong in ("use base\nZ 1 cloister", "use base\nname A B", [{"letter": "A"}]):
        with pytest.raises(RulesError, match="tile_names"):
            load_assignment("scoring", tile_names=wrong)
    with pytest.raises(RulesError, match="base game"):
        load_assignment("scoring", rules=Rules(expansions=["river"]))


def test_the_instructors_adapter_serves_a_student_who_has_none(tmp_path):
    folder = planted(tmp_path / "student", solution="scoring_own")
    adapter = (folder / "grading_adapter.py").rename(tmp_path / "adapter.py")
    assert not grade_scoring(folder, only="whole games").graded
    assert grade_scoring(folder, only="whole games", adapter=adapter).passed
    adapter.write_text("raise ImportError")
    assert grade_scoring(SOLUTIONS / "scoring_own", only="whole games", adapter=adapter).passed


@pytest.mark.usefixtures("no_examples")
def test_other_faults_do_not_cost_the_check_that_asking_changes_nothing(tmp_path):
    folder = flood(tmp_path, ("return size + pennants", "return size"))
    (check,) = grade_scoring(folder, only=["score_final: cities", "*changes nothing"]).failures
    assert check.name == "score_final: cities"


@pytest.mark.usefixtures("no_examples")
def test_a_wrong_pennant_costs_no_check_of_something_else(tmp_path):
    folder = flood(tmp_path, ("2 * pennants", "pennants"))
    failures = grade_in_process(load_assignment("scoring"), folder).failures
    assert [check.name for check in failures] == [
        "score_completed: pennants",
        "whole games",
        "whole games: large maps",
    ]


@pytest.mark.parametrize("fault", ["a misspelt refusal", "exit() for a refusal"])
def test_the_worker_takes_no_crash_for_a_refusal(fault, tmp_path):
    old, new, name, _ = FAULTS[fault]
    (check,) = grade_scoring(flood(tmp_path, (old, new)), only=name).failures
    assert check.expected.startswith("a refusal")


def test_a_face_is_known_by_its_value():
    """Two threads may each make the faces, and a case may then hold some of both."""
    assert tables.Face("D", 1) in set(tables.all_faces())
    assert tables.Face("D", 1) != tables.Face("D", 2)
