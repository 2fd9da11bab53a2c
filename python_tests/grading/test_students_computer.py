"""Code that runs on its student's computer runs here, and sees nothing of anyone else."""

import os

import pytest

from helpers import command, run_repro
from planting import TAKES_FILLED, sources, under, written
from tilerules import RulesError
from tilerules.grading import check, load_assignment

T, M = "carcassonne_tile.py", "carcassonne_map.py"
TILE, MAP = sources()[T], sources()[M]
RELATIVE = MAP.replace("import carcassonne_tile", "from . import carcassonne_tile")
ABSOLUTE = MAP.replace("import carcassonne_tile", "from game import carcassonne_tile")
READS_LATE = MAP.replace(
    "        if confirm and", "        open('data/a.txt').close()\n        if confirm and"
)


@check
def twice(student):
    m = student.CarcassonneMap()
    m.add(1, 0, student.tile01)
    m.add(1, 0, student.tile01)


TWICE = load_assignment("carcassonne", checks=[twice], only="twice")


def first(line):
    return {T: f"{line}\n{TILE}", M: MAP}


# name: the files, and the folder from which their student runs them.
WAYS = {
    "a look at sys.argv": (first("import sys; assert len(sys.argv) == 1"), "."),
    "its own types.py": (first("from types import N") | {"types.py": "N = 0"}, "."),
    "its own token.py": (first("from token import N") | {"token.py": "N = 0"}, "."),
    "its own json package": (first("from json import N") | {"json/__init__.py": "N = 0"}, "."),
    "its own worker.py": (first("from worker import N") | {"worker.py": "N = 0"}, "."),
    "data beside src": (under("src/", first("open('../data/a.txt')")) | {"data/a.txt": ""}, "src"),
    "data from the top": (under("src/", first("open('data/a.txt')")) | {"data/a.txt": ""}, "."),
    "data read in a call": (under("src/", {T: TILE, M: READS_LATE}) | {"data/a.txt": ""}, "."),
    "a package": (under("game/", {T: TILE, M: RELATIVE, "__init__.py": ""}), "."),
    "a package in src": (under("src/game/", {T: TILE, M: ABSOLUTE}), "src"),
    "the package itself": ({T: TILE, M: ABSOLUTE}, ".."),
}


@pytest.mark.parametrize("way", WAYS)
def test_it_gets_its_marks_and_a_repro_that_shows_its_fault(way, tmp_path):
    files, start = WAYS[way]
    top = "game" if way == "the package itself" else "ada"
    right = written(tmp_path / "right" / top, files)
    assert TWICE.grade(right).passed
    faulty = {name: text.replace(*TAKES_FILLED) for name, text in files.items()}
    wrong = written(tmp_path / "wrong" / top, faulty)
    (failure,) = TWICE.grade(wrong).failures
    assert (failure.expected, failure.got) == ("False", "True")
    assert (run_repro(failure, wrong / start), run_repro(failure, right / start)) == (1, 0)


def test_a_module_that_is_really_missing_is_named(tmp_path):
    (failure,) = TWICE.grade(
        written(tmp_path / "ada", under("src/", first("import lost")))
    ).failures
    assert "No module named 'lost' (carcassonne_tile.py, line 1)" in failure.headline


@pytest.mark.parametrize("place", ["tempfile.gettempdir()", "os.path.expanduser('~')", "'..'"])
def test_no_student_finds_what_another_left(place, tmp_path):
    line = f"import os, tempfile; open(os.path.join({place}, 'mine'), 'x')"
    folder = written(
        tmp_path / "ada", first(f"import sys\nif not hasattr(sys, 'x'): sys.x = 1; {line}")
    )
    assert TWICE.grade(folder).passed
    assert TWICE.grade(folder).passed


def test_the_environment_is_only_what_the_instructor_passes(tmp_path, monkeypatch):
    monkeypatch.setenv("MOCK_TOKEN", "mock-1")
    shows = "import os; print(os.environ.get('MOCK_TOKEN'), os.environ.get('LEVEL')); 1 / 0"
    folder = written(tmp_path / "ada", first(shows))
    assert TWICE.grade(folder).failures[0].output.endswith("None None")
    flags = ["--only", "get", "--env", "MOCK_TOKEN", "--env", "LEVEL=a=2"]
    assert "mock-1 a=2" in command("grade", "carcassonne", folder, *flags).stdout
    assert "NO_SUCH_NAME" not in os.environ
    with pytest.raises(RulesError, match="NO_SUCH_NAME is not set"):
        TWICE.customized(env="NO_SUCH_NAME")
