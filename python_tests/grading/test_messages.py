"""A failure's message names its cause."""

import sys

import pytest

from helpers import command, run
from planting import planted, sources, written
from tilerules import RulesError
from tilerules.grading import Assignment, check, grade_carcassonne, grade_tsuro

TILE, MAP = (sources()[name] for name in ("carcassonne_tile.py", "carcassonne_map.py"))


def test_a_missing_tile_is_named_and_costs_one_check(tmp_path):
    folder = planted(tmp_path / "ada", ("tile13 =", "tile_13 ="))
    (failure,) = grade_carcassonne(folder, only="* of tiles 13-16").failures
    assert failure.message == "carcassonne_tile.py does not define tile13; did you mean tile_13?"


def test_endless_recursion_names_the_function_that_repeats(tmp_path):
    endless = "return self.tiles[0, 0].get_edge(0) and self.get_all_coords()"
    folder = planted(tmp_path / "ada", ("return set(self.tiles)", endless))
    (failure,) = grade_carcassonne(folder, only="get_all_coords").failures
    assert "get_all_coords keeps calling itself (carcassonne_map.py, line 18)" in failure.headline


def test_a_misspelt_file_is_mentioned(tmp_path):
    folder = written(tmp_path / "ada", {"carcassonne_tile.py": TILE, "carcassone_map.py": MAP})
    (failure,) = grade_carcassonne(folder, only=["get", "get_edge*04"]).failures
    assert "carcassonne_map.py is missing" in failure.headline
    assert "if carcassone_map.py is that file, rename it" in failure.headline


def test_a_finished_earlier_part_is_pointed_to_its_flag(tmp_path):
    folder = planted(tmp_path / "ada", ("def trace_road(", "def a("), ("def trace_city(", "def b("))
    (note,) = grade_carcassonne(folder, only=["*: loops", "*open cities"]).notes
    assert note.endswith("grade it with --part short-b")
    begun = planted(tmp_path / "bob", ("def trace_city(", "def b("))
    assert not grade_carcassonne(begun, only=["*: loops", "*open cities"]).notes


def test_python_functions_that_are_graded_as_a_program_are_pointed_to_their_grader(tmp_path):
    folder = planted(tmp_path / "ada", solution="tsuro_plain")
    done = command("grade", "tsuro", "tsuro.py", cwd=folder)
    assert done.returncode == 2
    assert "python tsuro.py" in done.stdout
    assert "grade it as tsuro-python" in done.stdout
    report = grade_tsuro([sys.executable, folder / "tsuro.py"], only="the mover draws*")
    assert "grade it as tsuro-python" in report.notes[0]


def test_grading_needs_no_lzma(tmp_path):
    code = "import sys; sys.modules['_lzma'] = None; from tilerules._cli import main; exit(main())"
    path = written(tmp_path / "ada.zip", sources())
    done = run(sys.executable, "-c", code, "grade", "carcassonne", path, "--part", "short-a")
    assert done.returncode == 0


def own_assignment(answer, argument):
    source, names = f"def f(x):\n    return {answer}\n", {}
    exec(source, names)
    checks = [check("f")(lambda student: student.f(argument))]
    return Assignment("own", files={"own.py": ["f"]}, reference=names, checks=checks), source


@pytest.mark.parametrize(
    "answer",
    [
        "'x' * 1501",
        "list(range(99_000))",
        "60 ** 60",
        "{frozenset({1, 2}): {(1, frozenset())}}",
        "[float('inf'), -0.5, None, 'é\\ud800']",
    ],
)
def test_an_own_assignments_answer_is_carried_whole(answer, tmp_path):
    assignment, source = own_assignment(answer, 0)
    assert assignment.grade(written(tmp_path / "right", {"own.py": source})).passed
    wrong = written(tmp_path / "wrong", {"own.py": "def f(x): return 'x' * 1500"})
    assert assignment.grade(wrong).score == 0


@pytest.mark.parametrize(
    ("answer", "argument"),
    [
        ("'x' * 200_000", 0),
        ("1 << 20_000", 0),
        ("float('nan')", 0),
        ("eval('[' * 30 + ']' * 30)", 0),
        ("b'ab'", 0),
        ("[__import__('fractions').Fraction(1, 3)]", 0),
        ("__import__('numpy').int64(3)", 0),
        ("x > 0", float("inf")),
        ("len(x)", {frozenset({1})}),
    ],
)
def test_a_value_that_cannot_be_carried_is_the_instructors_error(answer, argument):
    with pytest.raises(RulesError, match="the check 'f' is faulty"):
        own_assignment(answer, argument)[0].record_checks()


def test_a_name_that_only_a_later_call_uses_is_missed_too(tmp_path):
    late = check("late")(lambda student: student.CarcassonneMap().add(1, 0, student.tile13))
    folder = planted(tmp_path / "ada", ("tile13 =", "_ ="))
    (failure,) = grade_carcassonne(folder, checks=[late], only="late").failures
    assert "does not define tile13" in failure.headline
