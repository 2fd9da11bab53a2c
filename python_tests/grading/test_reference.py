"""`tilerules reference`, and that nothing of ours stands in for a student's file."""

import importlib.util
import sys

import pytest

from helpers import run
from in_process import grade_in_process
from planting import written
from tilerules._cli import main
from tilerules.carcassonne import TILES
from tilerules.grading import load_assignment
from tilerules.grading._running import worker

TURNED = "\n".join(["use base", *(f"name {kind}1 {n}" for n, kind in enumerate(TILES, 1))])


@pytest.mark.parametrize(
    "name", ["carcassonne_tile", "carcassonne_map", "carcassonne_rules", "tsuro"]
)
def test_no_module_of_a_course_is_installed(name):
    assert importlib.util.find_spec(name) is None


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("carcassonne", {}),
        ("scoring", {"farmer_edition": 1, "tile_names": TURNED, "anticlockwise": True}),
        ("tsuro-python", {}),
    ],
)
def test_the_files_are_a_right_solution(name, settings, tmp_path, monkeypatch):
    monkeypatch.setattr(worker, "FORBIDDEN", "")
    assignment = load_assignment(name, **settings)
    assignment.save_reference(tmp_path)
    assert grade_in_process(assignment, tmp_path).passed


def test_a_courses_program_runs_beside_them_but_they_earn_no_marks(tmp_path):
    program = (
        "from carcassonne_map import CarcassonneMap\nfrom carcassonne_tile import *\n"
        "m = CarcassonneMap()\nprint(m.add(1, 0, tile10), m.trace_road_one_direction(0, 0, E))"
    )
    written(tmp_path, {"test.py": program})
    for _ in range(2):
        assert main(["reference", "carcassonne", str(tmp_path)]) == 0
    assert run(sys.executable, "test.py", cwd=tmp_path).stdout == "True [(1, 0, 3, -1)]\n"
    (check,) = load_assignment("carcassonne", only="get").grade(tmp_path).failures
    assert "may not import tilerules" in check.headline


def test_no_file_is_replaced(tmp_path, capsys):
    written(tmp_path, {"carcassonne_map.py": "mine"})
    assert main(["reference", "carcassonne", str(tmp_path)]) == 2
    assert "carcassonne_map.py is there already" in capsys.readouterr().err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [
        ("carcassonne_map.py", "mine")
    ]


def test_a_program_has_no_files(tmp_path):
    assert main(["reference", "tsuro", str(tmp_path / "out")]) == 2
    assert not (tmp_path / "out").exists()


def test_an_instructors_own_assignment(tmp_path):
    own = (
        "from tilerules.grading import *\n"
        "assignment = Assignment('own', files={'own.py': ['f']}, reference={'f': abs},\n"
        "    checks=[check('f')(lambda student: student.f(-1))])"
    )
    written(tmp_path, {"course.py": own})
    assert main(["reference", str(tmp_path / "course.py"), str(tmp_path / "out")]) == 0
    done = run(sys.executable, "-c", "import own; print(own.f(-3))", cwd=tmp_path / "out")
    assert done.stdout == "3\n"
