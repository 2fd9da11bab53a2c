"""Each built-in assignment as one function, and as pytest tests."""

from collections.abc import Callable
from typing import Any

from tilerules.grading._assignments.load import load_assignment
from tilerules.grading._results import Report
from tilerules.grading._running.command import Command
from tilerules.grading._submission.submission import Location

Tests = Callable[..., None]


def grade_carcassonne(path: Location, *, part: str = "long-b", **settings: Any) -> Report:
    """Grades a folder or zip that holds carcassonne_tile.py and carcassonne_map.py.

    `part` is short-a, long-a, short-b or long-b. The settings, such as `seed`, `timeout` and
    `memory`, are those of `load_assignment`.
    """
    return load_assignment("carcassonne", part=part, **settings).grade(path)


def grade_scoring(path: Location, **settings: Any) -> Report:
    """Grades a folder or zip that holds carcassonne_rules.py. See `load_assignment`."""
    return load_assignment("scoring", **settings).grade(path)


def grade_tsuro(command: Command, **settings: Any) -> Report:
    """Grades the program that `command`, a list of arguments, starts. No shell is involved.

    A failure's `repro` is the input that shows it. See `load_assignment` for the settings.
    """
    return load_assignment("tsuro", **settings).grade(command)


def grade_tsuro_python(path: Location, **settings: Any) -> Report:
    """Grades a folder or zip that holds tsuro.py. See `load_assignment`."""
    return load_assignment("tsuro-python", **settings).grade(path)


def grade_tsuro_player(command: Command, **settings: Any) -> Report:
    """Grades the network player that `command` starts. See `load_assignment`.

    The port takes the place of `{port}` in the command, or else becomes its last argument.
    """
    return load_assignment("tsuro-player", **settings).grade(command)


def carcassonne_tests(path: Location, *, part: str = "long-b", **settings: Any) -> Tests:
    """A pytest test for each check of `grade_carcassonne`. Give it a name that begins `test_`."""
    return load_assignment("carcassonne", part=part, **settings).tests(path)


def scoring_tests(path: Location, **settings: Any) -> Tests:
    """A pytest test for each check of `grade_scoring`. Give it a name that begins `test_`."""
    return load_assignment("scoring", **settings).tests(path)


def tsuro_tests(command: Command, **settings: Any) -> Tests:
    """A pytest test for each check of `grade_tsuro`. Give it a name that begins `test_`."""
    return load_assignment("tsuro", **settings).tests(command)


def tsuro_python_tests(path: Location, **settings: Any) -> Tests:
    """A pytest test for each check of `grade_tsuro_python`. Give it a name that begins `test_`."""
    return load_assignment("tsuro-python", **settings).tests(path)


def tsuro_player_tests(command: Command, **settings: Any) -> Tests:
    """A pytest test for each check of `grade_tsuro_player`. Give it a name that begins `test_`."""
    return load_assignment("tsuro-player", **settings).tests(command)
