"""Finding a hand-out's examples among the calls that a student's tests make."""

import contextlib
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tilerules._errors import IllegalMoveError
from tilerules.grading._checks.calls import Case, Reference
from tilerules.grading._running.planting import PlantedSolution, Recipe


class Example(NamedTuple):
    """The digests of an example's calls, in order."""

    calls: list[str]
    # It is one question of the few that there are, so an honest test may well ask it too.
    is_single: bool


def recorded(recipe: Recipe, cases: Iterable[tuple[Case, bool]]) -> list[Example]:
    """Runs each case as a test would. It comes with its `is_single`."""
    calls: list[str] = []
    modules = PlantedSolution(recipe, calls.append, int).modules
    names = {name: value for module in modules.values() for name, value in module.items()}
    examples = []
    for case, is_single in cases:
        scope = Reference(names).scope()
        with contextlib.suppress(IllegalMoveError):
            for step in case.steps:
                scope[step.into] = step.call.evaluate(scope)
        examples += [Example(calls[:], is_single)] if calls else []
        calls.clear()
    return examples


def copied_calls(
    tests: Mapping[str, Sequence[str]], examples: Iterable[Example]
) -> dict[str, list[int]]:
    """For each test, the numbers of its calls that are part of a whole example.

    An example may run on from one test into the next. A single question is the student's own
    where its test function, over all its parameters, asks anything that is no example.
    """
    calls = [call for test in tests.values() for call in test]
    places = [(test, number) for test in tests for number in range(len(tests[test]))]
    starts: dict[str, list[int]] = {}
    for start, call in enumerate(calls):
        starts.setdefault(call, []).append(start)
    whole, single = set[tuple[str, int]](), set[tuple[str, int]]()
    for example in examples:
        for start in starts.get(example.calls[0], ()):
            if calls[start : (end := start + len(example.calls))] == example.calls:
                (single if example.is_single else whole).update(places[start:end])
    original = {_function(test) for test, _ in set(places) - whole - single}
    copied: dict[str, list[int]] = {}
    for test, number in whole | {at for at in single if _function(at[0]) not in original}:
        copied.setdefault(test, []).append(number)
    return copied


def _function(test: str) -> tuple[str, str]:
    file, _, name = test.partition("::")
    return file, name.partition("[")[0]
