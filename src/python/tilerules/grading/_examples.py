"""Public examples, which come from a seed of their own, and the tests that are made of them."""

import functools
import textwrap
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from tilerules._html import render_text
from tilerules._text import file_name
from tilerules.grading._assignment import Assignment
from tilerules.grading._checks.calls import STANDARD_NAMES, Case, LeftOpen, Reference, Steps
from tilerules.grading._checks.repro import ExampleWriter, import_lines, judging_source
from tilerules.grading._checks.spec import CheckSpec, Context, Probe, Purpose, Role
from tilerules.grading._judging.checking import cases_of, own_seed
from tilerules.grading._judging.shrink import shrink
from tilerules.grading._submission.solution import ADAPTER

_EXAMPLES = 3
_MOST_STEPS = 60
# A seed may have no case that shows a check's purpose, and then the next is tried.
_SEEDS = ["public", *(f"public {number}" for number in range(2, 9))]


class _Flawless:
    """A probe of a right solution."""

    def fails(self, steps: Steps) -> None:
        return None

    def fails_check(self, name: str) -> None:
        return None

    def prepared(self, prepare: Callable[[Probe], Any]) -> Any:
        return prepare(self)


def _cases(assignment: Assignment, spec: CheckSpec, seed: int) -> list[Case]:
    prepared = _Flawless().prepared(spec.prepare) if spec.prepare else None
    return cases_of(spec, Context(seed, assignment.reference, prepared))


def _single_questions(assignment: Assignment, cases: list[Case]) -> list[Case]:
    """Where all that can be asked is graded, an example is one question of a case."""
    alone = ([*(s for s in case.steps if not s.is_question), case.steps[-1]] for case in cases)
    solved = [assignment.reference.solve(steps) for steps in alone]
    return solved[:: max(1, len(solved) // _EXAMPLES)][:_EXAMPLES]


def _showing(purpose: Purpose, case: Case) -> Case | None:
    """The case up to the first call that shows the purpose."""
    counts = range(1, len(case.steps) + 1)
    starts = [case] if purpose.is_whole else map(case.first, counts)
    return next(filter(purpose.is_shown_by, starts), None)


def _candidates(assignment: Assignment, spec: CheckSpec, seed: int) -> Iterator[Case]:
    for name in _SEEDS:
        cases = _cases(assignment, spec, own_seed(seed, name))
        if spec.is_exhaustive:
            yield from _single_questions(assignment, cases)
        yield from sorted(cases, key=lambda case: len(case.steps))


def worked_example(assignment: Assignment, spec: CheckSpec, seed: int) -> Case | None:
    """A case with as few calls as it takes, of which the last shows what the check is about."""
    if not (purpose := spec.purpose):
        return None
    showing = (_showing(purpose, case) for case in _candidates(assignment, spec, seed))
    case = next((found for found in showing if found), None)
    if not case or purpose.is_whole:
        return case

    reference: Reference = assignment.reference

    def still_shows(steps: Steps) -> Steps | None:
        try:
            return steps if purpose.is_shown_by(reference.solve(steps)) else None
        except LeftOpen:
            return None

    simpler = functools.partial(assignment.feedback.simpler, prepared=None)
    return reference.solve(shrink(case.steps, still_shows, simpler))


def _spread(spec: CheckSpec, cases: list[Case]) -> list[Case]:
    """A few cases of different sizes, each of which shows the check's purpose."""
    chosen: list[Case] = []
    for start in range(0, len(cases), max(1, len(cases) // _EXAMPLES))[:_EXAMPLES]:
        for case in cases[start:] + cases[:start]:
            if case not in chosen and (not spec.purpose or _showing(spec.purpose, case)):
                chosen.append(case)
                break
    return chosen


def examples_of(assignment: Assignment) -> dict[str, list[Case]]:
    """Some short cases for each visible check but the large ones. No graded case begins so."""
    specs, seed = [spec for spec in assignment.checks if spec.is_graded], assignment.seed
    graded = {
        case.sources[:count]
        for spec in specs
        for case in _cases(assignment, spec, own_seed(seed, "hidden") if spec.hidden else seed)
        for count in range(1, min(len(case.steps), _MOST_STEPS) + 1)
    }

    def may_be_shown(case: Case) -> bool:
        return len(case.steps) <= _MOST_STEPS and case.sources not in graded

    def examples(spec: CheckSpec) -> list[Case]:
        if spec.role is Role.LARGE:
            return []
        cases = _cases(assignment, spec, own_seed(seed, "public"))
        if spec.is_exhaustive:
            chosen = _single_questions(assignment, cases)
            worked = worked_example(assignment, spec, seed)
            is_new = worked and all(case.sources != worked.sources for case in chosen)
            return [worked, *chosen] if worked and is_new else chosen
        if chosen := _spread(spec, list(filter(may_be_shown, cases))):
            return chosen
        worked = worked_example(assignment, spec, seed)
        return [worked] if worked and may_be_shown(worked) else []

    return {spec.name: examples(spec) for spec in specs if not spec.hidden}


def public_tests(
    assignment: Assignment, examples: Mapping[str, list[Case]], is_adapted: bool
) -> str:
    modules = {
        name: (ADAPTER if is_adapted else file).removesuffix(".py")
        for file, names in assignment.files.items()
        for name in names
    }
    roles = {spec.name: spec.role for spec in assignment.checks}
    writer, tests, types_test = ExampleWriter(), [], None
    for number, (name, cases) in enumerate(examples.items(), 1):
        stem = file_name(name).encode("ascii", "ignore").decode().replace("-", "_")
        function = f"test_{number:02}_{stem}"
        if roles[name] is Role.TYPES:
            types_test = function, repr(name)
        elif cases:
            imports = import_lines(
                {used for case in cases for used in case.names}, modules | STANDARD_NAMES
            )
            body = "\n\n".join(["\n".join(imports), *map(writer.lines, cases)])
            tests.append((function, repr(name), textwrap.indent(body, "    ")))
    return render_text(
        "grading/_report/test_public.py.txt",
        tests=tests,
        types_test=types_test if tests else None,
        judging=judging_source(),
        forms=writer.definitions,
    )
