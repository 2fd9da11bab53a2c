"""The grader's imports point one way, and only its assignments know of a game."""

import ast
import re
import sys
from pathlib import Path

import pytest

from helpers import run
from planting import SOLUTIONS
from tilerules import grading

TOP = Path(grading.__file__).parent
# Each part may import those that come after it.
LAYERS = [
    *(
        "_assignments",
        "_handout",
        "_examples",
        "_assignment",
        "_judging",
        "_running",
        "_submission",
    ),
    *("_checks", "_report", "_results"),
]
FILES = sorted(path for path in TOP.rglob("*.py") if path != TOP / "__init__.py")


def imported(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def layer(path):
    return path.relative_to(TOP).parts[0].removesuffix(".py")


@pytest.mark.parametrize("name", LAYERS)
def test_imports_point_one_way(name):
    paths = [path for path in FILES if layer(path) == name]
    used = {
        module.split(".")[2]
        for path in paths
        for module in imported(path)
        if module.startswith("tilerules.grading.")
    }
    assert paths
    assert used <= set(LAYERS[LAYERS.index(name) :])
    assert name != "_checks" or used == {"_checks"}


def test_grading_one_submission_needs_nothing_of_a_class():
    code = (
        "import sys; from tilerules.grading import as_gradescope, as_html, as_text, grade_scoring\n"
        "report = grade_scoring(sys.argv[1], only='*second meeple*')\n"
        "as_gradescope(report), as_html(report), as_text(report)\n"
        "print(report.passed, 'tilerules.course' in sys.modules)"
    )
    assert run(sys.executable, "-c", code, SOLUTIONS / "scoring_union").stdout == "True False\n"


def test_only_the_assignments_name_a_game():
    games = re.compile(
        r"carcassonne|tsuro|meeple|referee|generators|_native|splayer|turn\.xml", re.IGNORECASE
    )
    assert {layer(path) for path in FILES} == set(LAYERS)
    assert {layer(path) for path in FILES if games.search(path.read_text("utf-8"))} == {LAYERS[0]}


COMMANDS = [
    "grade",
    "_grade_class",
    "_grade_options",
    "_outputs",
    "reference",
    "assign",
    "gradebook",
]
USERS = [
    *TOP.with_name("course").glob("*.py"),
    *(TOP.with_name("_cli") / f"{one}.py" for one in COMMANDS),
]


@pytest.mark.parametrize("path", USERS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_the_course_and_the_commands_use_only_public_names(path):
    used = [module for module in imported(path) if module.startswith("tilerules.grading")]
    assert {module.removeprefix("tilerules.grading.") for module in used} <= set(grading.__all__)
    assert not re.search(r"(assignment|report)\._", path.read_text("utf-8"))
