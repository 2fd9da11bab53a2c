"""What a hand-out holds: the assignment's text, starter files and public examples."""

import inspect
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from tilerules._errors import RulesError
from tilerules._text import file_name
from tilerules.grading._assignment import Assignment
from tilerules.grading._checks.brief import Brief, Section, stubs
from tilerules.grading._checks.calls import Case, Mismatch, Step
from tilerules.grading._checks.compare import accepted, mismatch_of
from tilerules.grading._checks.outcomes import Failure
from tilerules.grading._checks.repro import statement
from tilerules.grading._checks.spec import CheckSpec, Role
from tilerules.grading._checks.values import in_order, is_plain, show
from tilerules.grading._examples import examples_of, public_tests, worked_example
from tilerules.grading._running.own_tests import OwnTestsRunner
from tilerules.grading._running.python import PythonRunner
from tilerules.grading._submission.solution import ADAPTER

_WIDTH = 94


class WorkedExample(NamedTuple):
    """A visible check, as the hand-out explains it."""

    name: str
    # What the check is about, in sentences in which `backquotes` mark code.
    purpose: str = ""
    # The example with its answers, why the last answer is right, and an SVG of that.
    calls: str = ""
    reason: str = ""
    picture: str = ""
    # An earlier part of the project did not have the check.
    is_new: bool = False


class Handout(NamedTuple):
    """The text of an assignment, the files for students by name, and an example of each check.

    >>> from tilerules.grading import load_assignment, make_handout
    >>> make_handout(load_assignment("scoring", only="whole games")).checks[0].name
    'whole games'
    """

    sections: Sequence[Section]
    files: Mapping[str, str]
    checks: Sequence[WorkedExample]


def make_handout(assignment: Assignment) -> Handout:
    """The parts of a hand-out, which `save_handout` writes as a page and files.

    >>> from tilerules.grading import load_assignment, make_handout
    >>> "test_public.py" in make_handout(load_assignment("scoring", only="whole games")).files
    True
    """
    if isinstance(assignment.runner, OwnTestsRunner):
        raise RulesError("a hand-out is for the solution, so leave out --tests")
    brief = assignment.brief() if assignment.brief else _own_brief(assignment)
    examples, sections = examples_of(assignment), list(brief.sections)
    if isinstance(runner := assignment.runner, PythonRunner):
        files = {ADAPTER: runner.adapter.read().decode()} if runner.adapter else {**brief.starters}
        sections.append(Section("Your files", _first_steps(brief, files)))
        files["test_public.py"] = public_tests(assignment, examples, bool(runner.adapter))
    else:
        files = dict(_samples(brief, examples))
    return Handout(sections, files, list(_worked_examples(assignment, brief, examples)))


def _first_steps(brief: Brief, files: Mapping[str, str]) -> Sequence[str]:
    if ADAPTER in files:
        return [f"The grader calls your code through `{ADAPTER}`, which comes with this page."]
    names = " and ".join(f"`{name}`" for name in files)
    return brief.first_steps or [f"This page comes with starter code in {names}. Complete it."]


def _samples(brief: Brief, examples: Mapping[str, list[Case]]) -> Iterator[tuple[str, str]]:
    for number, (name, cases) in enumerate(examples.items(), 1):
        samples = filter(None, map(brief.sample, cases) if brief.sample else ())
        for letter, (given, answer) in zip("abc", samples, strict=False):
            stem = f"samples/{number:02}{letter}-{file_name(name)}"
            yield from [(f"{stem}.in.xml", given), (f"{stem}.out.xml", answer)]


def _worked_examples(
    assignment: Assignment, brief: Brief, examples: Mapping[str, list[Case]]
) -> Iterator[WorkedExample]:
    specs = [spec for spec in assignment.checks if spec.name in examples]

    def case_of(spec: CheckSpec) -> Case | None:
        """Nothing tells what an instructor's own check is about, so any of its cases will do."""
        first = next(iter(examples[spec.name]), None)
        return worked_example(assignment, spec, assignment.seed) or first

    cases = {spec: case_of(spec) for spec in specs}
    for spec, case in cases.items():
        purpose = spec.purpose.text if spec.purpose else ""
        worked = WorkedExample(spec.name, purpose, is_new=spec.name in brief.new_checks)
        if spec.role is Role.TYPES:
            yield worked._replace(calls=_wrong_type(filter(None, cases.values())))
        elif case:
            right = Failure(case, Mismatch("", "", ""), got=case.answers[-1])
            yield worked._replace(
                calls=brief.story(case) if brief.story else _with_answers(case),
                reason=assignment.feedback.reason(case),
                picture=str(next(iter(assignment.feedback.pictures(right)), "")),
            )
        else:
            yield worked


def _comment(text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent="# ", subsequent_indent="#     ")


def _outcome(step: Step, answer: object, *, is_last: bool) -> list[str]:
    """Comments that tell how a call ends. One that only sets the case up usually needs none."""
    if step.refusal is not None:
        return _comment(f"is refused, because {answer}")
    if step.compare is accepted:
        return _comment("is accepted") if is_last else []
    if not (step.compare or (answer and isinstance(answer, dict | list))):
        return []
    if not is_plain(answer):
        return _comment("returns an object")
    if isinstance(answer, tuple) and len(show(answer)) > _WIDTH:
        items = (_comment(f"    {show(item)},") for item in answer)
        return ["# returns (", *(line for lines in items for line in lines), "# )"]
    return _comment(f"returns {show(answer)}")


def _with_answers(case: Case) -> str:
    lines = []
    for count, (step, answer) in enumerate(zip(case.steps, case.answers, strict=True), 1):
        lines.append(statement(step, step.into))
        lines += _outcome(step, answer, is_last=count == len(case.steps))
    return "\n".join(lines)


def _retyped(answer: object) -> object:
    """The answer in a type that is easily taken for its own."""
    if isinstance(answer, dict):
        return list(answer.items())
    if isinstance(answer, set):
        return in_order(answer)
    if isinstance(answer, list | tuple):
        return tuple(answer) if isinstance(answer, list) else list(answer)
    return int(answer) if isinstance(answer, bool) else answer


def _wrong_type(cases: Iterable[Case]) -> str:
    """Another check's example, with an answer that only the check of types would fail."""
    for case in sorted(cases, key=lambda case: not isinstance(case.answers[-1], set | dict)):
        right = case.answers[-1]
        mismatch = mismatch_of(case.steps[-1], right, wrong := _retyped(right))
        if mismatch and mismatch.is_only_form:
            warning = _comment(f"{show(wrong)} would have the wrong type. {mismatch.hint}")
            return "\n".join([_with_answers(case), *warning])
    return ""


def _own_brief(assignment: Assignment) -> Brief:
    """An instructor's own assignment is described by its reference's signatures and docstrings."""
    sections, starters = [], {}
    for file, names in assignment.files.items():
        values = {name: assignment.reference.names[name] for name in names}
        classes = {name: value for name, value in values.items() if isinstance(value, type)}
        functions = _members({name: values[name] for name in names if name not in classes})
        parts = [f"{name} = None\n" for name in names if not callable(values[name])]
        parts.append(stubs(functions))
        sections.append(
            Section(file, [f"This file must define `{'`, `'.join(names)}`."], functions)
        )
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
