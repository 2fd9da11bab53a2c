"""The hand-out: a page, starter files, and public examples that are none of the graded cases."""

import inspect
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tilerules import _checked
from tilerules._errors import RulesError
from tilerules._files import write_new
from tilerules.grading._assignment import Assignment
from tilerules.grading._checks.brief import Brief, Section, stubs
from tilerules.grading._checks.calls import STANDARD_NAMES, Case, Mismatch, Steps
from tilerules.grading._checks.compare import accepted
from tilerules.grading._checks.outcomes import Failure
from tilerules.grading._checks.repro import import_lines, passing_lines
from tilerules.grading._checks.spec import CheckSpec, Context, Probe
from tilerules.grading._checks.values import is_plain, show
from tilerules.grading._judging.checking import cases_of, own_seed
from tilerules.grading._reports.html import render, render_text
from tilerules.grading._reports.names import file_name
from tilerules.grading._running.own_tests import PUBLIC_MARK, OwnTestsRunner
from tilerules.grading._running.python import PythonRunner
from tilerules.grading._submissions.solution import ADAPTER
from tilerules.grading._submissions.submission import Location

_EXAMPLES = 3
_MOST_STEPS = 60


class _Worked(NamedTuple):
    """A visible check as the page shows it."""

    name: str
    points: float
    calls: str = ""
    picture: str = ""


def save_handout(
    assignment: Assignment, folder: Location, title: str = "", points: float = 100
) -> list[Path]:
    """Writes index.html, the starter files and test_public.py; or for a program, its samples.

    It replaces no file: if another is in the way, it raises a `RulesError` and writes none.
    """
    if isinstance(assignment.runner, OwnTestsRunner):
        raise RulesError("a hand-out is for the solution, so leave out --tests")
    each = _checked.positive(points, "points", 1e6) / sum(assignment.weights.values())
    brief = assignment.brief() if assignment.brief else _own_brief(assignment)
    examples = _examples(assignment)
    if isinstance(runner := assignment.runner, PythonRunner):
        files = {ADAPTER: runner.adapter.read().decode()} if runner.adapter else {**brief.starters}
        files["test_public.py"] = _public_tests(assignment, examples, bool(runner.adapter))
    else:
        files = dict(_samples(brief, examples))
    worked = [
        _worked(assignment, name, each * assignment.weights[name], cases)
        for name, cases in examples.items()
    ]
    page = render(
        "handout.html",
        title=title or assignment.name,
        sections=brief.sections,
        files=list(files),
        checks=worked,
        points=points,
        hidden=len(assignment.hidden),
        limits=assignment.limits,
    )
    return write_new(Path(folder), {"index.html": page, **files})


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


def _examples(assignment: Assignment) -> dict[str, list[Case]]:
    """Some short cases for each visible check, with which no graded case begins."""
    specs, seed = [spec for spec in assignment.checks if spec.is_graded], assignment.seed
    graded = {
        case.sources[:count]
        for spec in specs
        for case in _cases(assignment, spec, own_seed(seed, "hidden") if spec.hidden else seed)
        for count in range(1, min(len(case.steps), _MOST_STEPS) + 1)
    }
    examples = {}
    for spec in (spec for spec in specs if not spec.hidden):
        cases = _cases(assignment, spec, own_seed(seed, "public"))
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


def _public_tests(
    assignment: Assignment, examples: Mapping[str, list[Case]], is_adapted: bool
) -> str:
    modules = {
        name: (ADAPTER if is_adapted else file).removesuffix(".py")
        for file, names in assignment.files.items()
        for name in names
    }
    tests = []
    for number, (name, cases) in enumerate(examples.items(), 1):
        if cases:
            imports = import_lines(
                {used for case in cases for used in case.names}, modules | STANDARD_NAMES
            )
            body = "\n\n".join(["\n".join(imports), *map(passing_lines, cases)])
            function = f"test_{number:02}_{file_name(name).encode('ascii', 'ignore').decode()}"
            tests.append((function.replace("-", "_"), repr(name), textwrap.indent(body, "    ")))
    return render_text("test_public.py.txt", tests=tests, mark=PUBLIC_MARK)


def _samples(brief: Brief, examples: Mapping[str, list[Case]]) -> Iterator[tuple[str, str]]:
    for number, (name, cases) in enumerate(examples.items(), 1):
        samples = filter(None, map(brief.sample, cases) if brief.sample else ())
        for letter, (given, answer) in zip("abc", samples, strict=False):
            stem = f"samples/{number:02}{letter}-{file_name(name)}"
            yield from [(f"{stem}.in.xml", given), (f"{stem}.out.xml", answer)]


def _worked(assignment: Assignment, name: str, points: float, cases: Sequence[Case]) -> _Worked:
    if not cases:
        return _Worked(name, points)
    case, lines = cases[0], []
    for step, answer in zip(case.steps, case.answers, strict=True):
        lines.append(step.source)
        if step.refusal is not None:
            lines.append(f"# is refused: {answer}")
        elif step.compare and step.compare is not accepted:
            lines.append(f"# gives {show(answer) if is_plain(answer) else 'an object'}")
    right = Failure(case, Mismatch("", "", ""), got=case.answers[-1])
    picture = next(iter(assignment.feedback.pictures(right)), "")
    is_python = isinstance(assignment.runner, PythonRunner)
    calls = "\n".join(lines) if is_python else assignment.feedback.scene(right)
    return _Worked(name, points, calls, str(picture))


def _own_brief(assignment: Assignment) -> Brief:
    """An instructor's own assignment is described by its reference's signatures and docstrings."""
    sections, starters = [], {}
    for file, names in assignment.files.items():
        values = {name: assignment.reference.names[name] for name in names}
        classes = {name: value for name, value in values.items() if isinstance(value, type)}
        functions = _members({name: values[name] for name in names if name not in classes})
        parts = [f"{name} = None\n" for name in names if not callable(values[name])]
        parts.append(stubs(functions))
        sections.append(Section(file, [f"It defines `{'`, `'.join(names)}`."], functions))
        for name, kind in classes.items():
            own = {
                key: one for key, one in vars(kind).items() if key == "__init__" or key[0] != "_"
            }
            methods = _members(own, is_method=True) or {"__init__()": ""}
            parts.append(stubs(methods, name))
            sections.append(Section(f"class {name}", members=methods))
        starters[file] = "\n\n".join(filter(None, parts))
    return Brief(sections, starters)


def _members(values: Mapping[str, Any], *, is_method: bool = False) -> dict[str, str]:
    members = {}
    for name, value in values.items():
        if inspect.isfunction(value):
            parameters = list(inspect.signature(value).parameters.values())[1 if is_method else 0 :]
            bare = inspect.Signature([one.replace(annotation=one.empty) for one in parameters])
            members[f"{name}{bare}"] = " ".join((inspect.getdoc(value) or "").split())
        elif callable(value):
            members[f"{name}(*arguments)"] = ""
    return members
