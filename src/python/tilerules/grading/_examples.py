"""Public examples, which are none of the graded cases, and the tests that are made of them."""

import textwrap
from collections.abc import Callable, Mapping
from typing import Any

from tilerules._html import render_text
from tilerules._text import file_name
from tilerules.grading._assignment import Assignment
from tilerules.grading._checks.calls import STANDARD_NAMES, Case, Steps
from tilerules.grading._checks.repro import ExampleWriter, import_lines, judging_source
from tilerules.grading._checks.spec import CheckSpec, Context, Probe, Role
from tilerules.grading._judging.checking import cases_of, own_seed
from tilerules.grading._submission.solution import ADAPTER

_EXAMPLES = 3
_MOST_STEPS = 60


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


def examples_of(assignment: Assignment) -> dict[str, list[Case]]:
    """Some short cases for each visible check but the large ones. No graded case begins so."""
    specs, seed = [spec for spec in assignment.checks if spec.is_graded], assignment.seed
    graded = {
        case.sources[:count]
        for spec in specs
        for case in _cases(assignment, spec, own_seed(seed, "hidden") if spec.hidden else seed)
        for count in range(1, min(len(case.steps), _MOST_STEPS) + 1)
    }
    examples = {}
    for spec in (spec for spec in specs if not spec.hidden):
        is_large = spec.role is Role.LARGE
        cases = [] if is_large else _cases(assignment, spec, own_seed(seed, "public"))
        if spec.is_exhaustive:
            # All that can be asked is graded, so an example is one question of a case.
            alone = (
                [*(s for s in case.steps if not s.is_question), case.steps[-1]] for case in cases
            )
            cases = [assignment.reference.solve(steps) for steps in alone]
        else:
            cases = [
                one for one in cases if len(one.steps) <= _MOST_STEPS and one.sources not in graded
            ]
        examples[spec.name] = cases[:: max(1, len(cases) // _EXAMPLES)][:_EXAMPLES]
    return examples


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
