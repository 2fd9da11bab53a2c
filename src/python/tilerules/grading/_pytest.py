"""The graders as pytest tests, one for each check."""

import functools
import os
from collections.abc import Callable

from tilerules.grading import _catalog
from tilerules.grading._carcassonne import grade_carcassonne
from tilerules.grading._child import Limits
from tilerules.grading._results import Report
from tilerules.grading._tsuro import Command, grade_tsuro
from tilerules.grading._tsuro_checks import ASPECTS


def _tests(names: list[str], grade: Callable[[], Report]) -> Callable[[str], None]:
    import pytest

    # Graded on first use and not at collection, once in each process that runs tests.
    report = functools.cache(grade)

    @pytest.mark.parametrize("check", names)
    def test(check: str) -> None:
        result = next(result for result in report().checks if result.name == check)
        if not result.passed:
            pytest.fail(str(result), pytrace=False)

    return test


def carcassonne_tests(
    path: str | os.PathLike[str],
    *,
    part: str = "long-b",
    seed: int = 0,
    timeout: float = Limits.seconds,
    memory: int = Limits.megabytes,
) -> Callable[[str], None]:
    """A pytest test for each check of `grade_carcassonne`. Give it a name that begins `test_`."""
    grade = functools.partial(
        grade_carcassonne,
        os.path.abspath(path),
        part=part,
        seed=seed,
        timeout=timeout,
        memory=memory,
    )
    return _tests([plan.name for plan in _catalog.plans(part)], grade)


def tsuro_tests(
    command: Command,
    *,
    seed: int = 0,
    timeout: float = Limits.seconds,
    memory: int = Limits.megabytes,
) -> Callable[[str], None]:
    """A pytest test for each check of `grade_tsuro`. Give it a name that begins `test_`."""
    grade = functools.partial(grade_tsuro, command, seed=seed, timeout=timeout, memory=memory)
    return _tests([aspect.name for aspect in ASPECTS], grade)
