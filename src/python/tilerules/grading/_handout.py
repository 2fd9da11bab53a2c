"""What a hand-out holds: the assignment's text, starter files and public examples."""

import inspect
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from tilerules._errors import RulesError
from tilerules._text import file_name
from tilerules.grading._assignment import Assignment
from tilerules.grading._checks.brief import Brief, Section, stubs
from tilerules.grading._checks.calls import Case, Mismatch
from tilerules.grading._checks.compare import accepted
from tilerules.grading._checks.outcomes import Failure
from tilerules.grading._checks.values import is_plain, show
from tilerules.grading._examples import examples_of, public_tests
from tilerules.grading._running.own_tests import OwnTestsRunner
from tilerules.grading._running.python import PythonRunner
from tilerules.grading._submission.solution import ADAPTER


class _Worked(NamedTuple):
    """A visible check with an example."""

    name: str
    calls: str = ""
    picture: str = ""


class Handout(NamedTuple):
    """The text of an assignment, the files for students by name, and an example of each check."""

    sections: Sequence[Section]
    files: Mapping[str, str]
    checks: Sequence[_Worked]


def make_handout(assignment: Assignment) -> Handout:
    """The parts of a hand-out, which `save_handout` writes as a page and files."""
    if isinstance(assignment.runner, OwnTestsRunner):
        raise RulesError("a hand-out is for the solution, so leave out --tests")
    brief = assignment.brief() if assignment.brief else _own_brief(assignment)
    examples = examples_of(assignment)
    if isinstance(runner := assignment.runner, PythonRunner):
        files = {ADAPTER: runner.adapter.read().decode()} if runner.adapter else {**brief.starters}
        files["test_public.py"] = public_tests(assignment, examples, bool(runner.adapter))
    else:
        files = dict(_samples(brief, examples))
    worked = [_worked(assignment, name, cases) for name, cases in examples.items()]
    return Handout(brief.sections, files, worked)


def _samples(brief: Brief, examples: Mapping[str, list[Case]]) -> Iterator[tuple[str, str]]:
    for number, (name, cases) in enumerate(examples.items(), 1):
        samples = filter(None, map(brief.sample, cases) if brief.sample else ())
        for letter, (given, answer) in zip("abc", samples, strict=False):
            stem = f"samples/{number:02}{letter}-{file_name(name)}"
            yield from [(f"{stem}.in.xml", given), (f"{stem}.out.xml", answer)]


def _worked(assignment: Assignment, name: str, cases: Sequence[Case]) -> _Worked:
    if not cases:
        return _Worked(name)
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
    return _Worked(name, calls, str(picture))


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
