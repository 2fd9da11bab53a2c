"""All the examples that a hand-out of one seed can hold."""

import functools
import importlib
from collections.abc import Iterator

from tilerules.grading._assignment import Assignment
from tilerules.grading._checks.calls import Case
from tilerules.grading._examples import _MOST_STEPS, _cases, examples_of, worked_example
from tilerules.grading._judging.checking import own_seed
from tilerules.grading._running.copied import Example, recorded
from tilerules.grading._running.planting import Recipe

# Graded cases are slow to make, so they are made only for checks with a case of so few steps.
_TINY = 4


@functools.lru_cache(maxsize=8)
def handed_out(assignment: Assignment, seed: int) -> list[Example]:
    """The examples of every check in every part, whichever of them are graded now."""
    module = importlib.import_module(assignment.faults)
    others = module.other_handouts() if hasattr(module, "other_handouts") else []
    cases = {
        case.sources: (case, is_single)
        for part in (*others, assignment)
        for case, is_single in _candidates(part, seed)
    }
    recipe = Recipe(assignment.faults, assignment.reference_files, assignment.files)
    return recorded(recipe, cases.values())


def _candidates(assignment: Assignment, seed: int) -> Iterator[tuple[Case, bool]]:
    """Which few cases a hand-out picks depends on its settings and release, so all are taken.

    That is not so for single questions, where a student must be left some to ask.
    """
    if single := [spec.name for spec in assignment.checks if spec.is_exhaustive]:
        for cases in examples_of(assignment.customized(only=single, seed=seed)).values():
            yield from ((case, True) for case in cases)
    for spec in (spec for spec in assignment.checks if not spec.is_exhaustive):
        if worked := worked_example(assignment, spec, seed):
            # It is so short that an honest test may begin in the same way.
            yield worked, True
        cases = _cases(assignment, spec, own_seed(seed, "public"))
        # A tiny case that every seed has is never handed out, and anybody may think of it.
        has_tiny = any(len(case.steps) <= _TINY for case in cases)
        graded = {case.sources for case in _cases(assignment, spec, seed)} if has_tiny else ()
        for case in cases:
            if len(case.steps) <= _MOST_STEPS and case.sources not in graded:
                yield case, False
