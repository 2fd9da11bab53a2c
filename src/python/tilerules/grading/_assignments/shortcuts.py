"""Each built-in assignment as one function and as pytest tests, and the comparison of a turn."""

import os
from collections.abc import Callable, Sequence
from typing import Any

from tilerules.grading._assignments.load import load_assignment
from tilerules.grading._results import Report


def assert_tsuro_turn(
    state: Sequence[Any],
    got: object,
    expected: Sequence[Any] | None = None,
    *,
    is_program: bool = False,
) -> None:
    """Raises an `AssertionError` that says what differs, unless the grader would accept `got`.

    `state` is the five arguments of `play_a_turn`, as they were before the call. `got` is the
    student's five results. `expected` is the right ones, which by default come from our rules.
    Each may be our own objects or plain data.

    The pile, the hands and the eliminated may be in any order, and any tile of the pile may be
    drawn. On a game's last turn only the board and the winners count. An eliminated pawn may be
    left off the board, but not with `is_program=True`, which judges as for the course's XML.

    >>> from tilerules import generators, grading, tsuro
    >>> state = generators.tsuro_turns(seed=0)[0]
    >>> pile, *rest = tsuro.play_a_turn(*state)
    >>> grading.assert_tsuro_turn(state, (pile[::-1], *rest))
    """
    __tracebackhide__ = True
    # It brings the assignment's checks, which are slow to import.
    from tilerules.grading._assignments.tsuro.administrator.one_turn import difference

    if message := difference(state, got, expected, is_program=is_program):
        raise AssertionError(message)


def grade_carcassonne(
    path: str | os.PathLike[str], *, part: str = "long-b", **settings: Any
) -> Report:
    """Grades a folder or zip that holds carcassonne_tile.py and carcassonne_map.py.

    `part` is short-a, long-a, short-b or long-b. The settings, such as `seed`, `timeout` and
    `memory`, are those of `load_assignment`.

    >>> import pathlib, tempfile; from tilerules.grading import grade_carcassonne
    >>> pathlib.Path(folder := tempfile.mkdtemp(), "carcassonne_tile.py").touch()
    >>> grade_carcassonne(folder, part="short-a", only="get_edge*").failures[0].headline
    'carcassonne_tile.py does not define tile01'
    """
    return load_assignment("carcassonne", part=part, **settings).grade(path)


def grade_scoring(path: str | os.PathLike[str], **settings: Any) -> Report:
    """Grades a folder or zip that holds carcassonne_rules.py. See `load_assignment`.

    >>> import tempfile; from tilerules.grading import grade_scoring
    >>> grade_scoring(tempfile.mkdtemp(), farmer_edition=2).status
    'the submission has no files, so carcassonne_rules.py is missing'
    """
    return load_assignment("scoring", **settings).grade(path)


def grade_tsuro(command: Sequence[str | os.PathLike[str]], **settings: Any) -> Report:
    """Grades the program that `command`, a list of arguments, starts. No shell is involved.

    A failure's `repro` is the input that shows it. See `load_assignment` for the settings.

    >>> import sys; from tilerules.grading import grade_tsuro
    >>> ours = [sys.executable, "-m", "tilerules", "tsuro", "play-a-turn"]
    >>> grade_tsuro(ours, only="the last player left wins").passed
    True
    """
    return load_assignment("tsuro", **settings).grade(command)


def grade_tsuro_python(path: str | os.PathLike[str], **settings: Any) -> Report:
    """Grades a folder or zip that holds tsuro.py. See `load_assignment`.

    >>> import tempfile; from tilerules.grading import grade_tsuro_python
    >>> grade_tsuro_python(tempfile.mkdtemp(), only="legal_play*").status
    'the submission has no files, so tsuro.py is missing'
    """
    return load_assignment("tsuro-python", **settings).grade(path)


def grade_tsuro_player(command: Sequence[str | os.PathLike[str]], **settings: Any) -> Report:
    """Grades the network player that `command` starts. See `load_assignment`.

    The port takes the place of `{port}` in the command, or else becomes its last argument.

    >>> import sys; from tilerules.grading import grade_tsuro_player
    >>> ours = [sys.executable, "-m", "tilerules", "tsuro", "player", "--port", "{port}"]
    >>> grade_tsuro_player(ours, only="get-name").passed
    True
    """
    return load_assignment("tsuro-player", **settings).grade(command)


def carcassonne_tests(
    path: str | os.PathLike[str], *, part: str = "long-b", **settings: Any
) -> Callable[..., None]:
    """A pytest test for each check of `grade_carcassonne`. Give it a name that begins `test_`.

    >>> from tilerules.grading import carcassonne_tests
    >>> test_checks = carcassonne_tests("submission", part="short-b")
    """
    return load_assignment("carcassonne", part=part, **settings).tests(path)


def scoring_tests(path: str | os.PathLike[str], **settings: Any) -> Callable[..., None]:
    """A pytest test for each check of `grade_scoring`. Give it a name that begins `test_`.

    >>> from tilerules.grading import scoring_tests
    >>> test_checks = scoring_tests("submission", farmer_edition=2)
    """
    return load_assignment("scoring", **settings).tests(path)


def tsuro_tests(command: Sequence[str | os.PathLike[str]], **settings: Any) -> Callable[..., None]:
    """A pytest test for each check of `grade_tsuro`. Give it a name that begins `test_`.

    >>> from tilerules.grading import tsuro_tests
    >>> test_checks = tsuro_tests(["java", "-jar", "admin.jar"])
    """
    return load_assignment("tsuro", **settings).tests(command)


def tsuro_python_tests(path: str | os.PathLike[str], **settings: Any) -> Callable[..., None]:
    """A pytest test for each check of `grade_tsuro_python`. Give it a name that begins `test_`.

    >>> from tilerules.grading import tsuro_python_tests
    >>> test_checks = tsuro_python_tests("submission", skip="legal_play*")
    """
    return load_assignment("tsuro-python", **settings).tests(path)


def tsuro_player_tests(
    command: Sequence[str | os.PathLike[str]], **settings: Any
) -> Callable[..., None]:
    """A pytest test for each check of `grade_tsuro_player`. Give it a name that begins `test_`.

    >>> from tilerules.grading import tsuro_player_tests
    >>> test_checks = tsuro_player_tests(["java", "-jar", "player.jar", "{port}"])
    """
    return load_assignment("tsuro-player", **settings).tests(command)
