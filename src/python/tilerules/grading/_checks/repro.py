"""A case as Python: a repro that shows its failure, or a test that a right solution passes."""

import ast
import functools
import inspect
import itertools
import pprint
import textwrap
import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from tilerules.grading._checks import compare, forms, values, wire
from tilerules.grading._checks.calls import Call, Case, Compare, Mismatch, Step
from tilerules.grading._checks.compare import REFUSED, ByViews
from tilerules.grading._checks.forms import Form
from tilerules.grading._checks.outcomes import Cause, Failure
from tilerules.grading._checks.values import is_plain, show

_WIDTH = 96

# Given the call and our own answer, it lists comparisons of the module `compare`.
Equivalent = Callable[[Call, Any], Sequence[Compare]]
_EQUIVALENTS = weakref.WeakKeyDictionary[Compare, Equivalent]()


def judges_as(equivalent: Equivalent) -> Callable[[Compare], Compare]:
    """Says what stands for an assignment's own comparison in a hand-out, which lacks its source."""

    def register(comparison: Compare) -> Compare:
        _EQUIVALENTS[comparison] = equivalent
        return comparison

    return register


def equivalents(comparison: Compare, call: Call, expected: Any) -> list[Compare]:
    if comparison not in _EQUIVALENTS:
        return [comparison]
    parts = _EQUIVALENTS[comparison](call, expected)
    return [found for part in parts for found in equivalents(part, call, expected)]


@functools.cache
def judging_source() -> str:
    """The source that judges answers, as one file that needs nothing but Python.

    Students may have a Python as old as 3.9, so these modules must run on that.
    """
    imports, parts = set(), [inspect.getsource(Mismatch)]
    for module in (wire, values, forms, compare):
        source = inspect.getsource(module)
        found = [n for n in ast.parse(source).body if isinstance(n, ast.Import | ast.ImportFrom)]
        imports |= set(map(ast.unparse, found))
        parts.append("".join(source.splitlines(keepends=True)[found[-1].end_lineno :]))
    kept = [line for line in imports if not line.startswith(("from tilerules", "from __future__"))]
    lines = sorted(
        [*kept, "from dataclasses import dataclass"], key=lambda line: (line[0] == "f", line)
    )
    return "\n\n\n".join(part.strip() for part in ["\n".join(lines), *parts])


def statement(step: Step, into: str) -> str:
    """A long call gets a line for each argument."""
    call, start = step.call, f"{into} = " if into else ""
    if len(start + call.source) <= _WIDTH or call.keywords:
        return start + call.source
    arguments = "".join(
        pprint.pformat(argument, width=_WIDTH - 5, compact=True, sort_dicts=False) + ",\n"
        for argument in call.arguments
    )
    return f"{start}{call.head}(\n{textwrap.indent(arguments, '    ')})"


def _asking(step: Step, is_bug: str = "is_bug") -> str:
    """The call, with its answer in `got`."""
    if step.refusal is None:
        return statement(step, "got")
    call = textwrap.indent(statement(step, "got"), "    ")
    handler = f"    if {is_bug}(error):\n        raise\n    got = False"
    return f"try:\n{call}\nexcept Exception as error:\n{handler}"


def import_lines(names: Iterable[str], modules: Mapping[str, str]) -> list[str]:
    found = sorted((modules[name], name) for name in names)
    return [
        f"from {module} import {', '.join(name for _, name in group)}"
        for module, group in itertools.groupby(found, lambda pair: pair[0])
    ]


class ExampleWriter:
    """Writes cases for a hand-out, in which `_grader` holds what `judging_source` defines."""

    def __init__(self) -> None:
        self._names: dict[Form, str] = {}
        # The lines that define the forms which the cases use.
        self.definitions: list[str] = []

    def lines(self, case: Case) -> str:
        """The calls, with an assertion for each question."""
        lines = []
        for step, answer in zip(case.steps, case.answers, strict=True):
            if step.is_question:
                lines += [_asking(step, "_grader.is_bug"), self._assertion(step, answer)]
                lines += [f"{step.into} = got"] if step.into else []
            else:
                lines.append(statement(step, step.into))
        return "\n".join(lines)

    def _assertion(self, step: Step, answer: object) -> str:
        chosen = step.compare if step.compare and step.refusal is None else compare.refused
        comparisons = equivalents(chosen, step.call, answer)
        arguments = ["got", show(answer) if is_plain(answer) else '"an object"']
        if comparisons != [compare.exact]:
            arguments += map(self._comparison, comparisons)
        return _spread("_expect(", arguments, ")")

    def _comparison(self, comparison: Compare) -> str:
        if not isinstance(comparison, ByViews):
            return f"_grader.{comparison.__name__}"
        arguments = [_spread("[", list(map(repr, comparison.views)), "]")]
        arguments.append(self._form(comparison.form))
        arguments += [repr(comparison.preamble)] if comparison.preamble else []
        return _spread("_grader.ByViews(", arguments, ")")

    def _form(self, form: Form | None) -> str:
        if form and form not in self._names:
            types = "".join(f"{kind.__name__}, " for kind in form.types).rstrip()
            items, each = ", ".join(map(self._form, form.items)), self._form(form.each)
            self._names[form] = name = f"_FORM_{len(self._names) + 1}"
            arguments = [repr(form.name), f"({types})", f"[{items}]", each, repr([*form.labels])]
            self.definitions.append(_spread(f"{name} = Form(", arguments, ")"))
        return self._names[form] if form else "None"


def _spread(start: str, items: Sequence[str], end: str) -> str:
    """A long list gets a line for each item."""
    if len(line := start + ", ".join(items) + end) <= _WIDTH:
        return line
    return start + "\n" + textwrap.indent(",\n".join(items), "    ") + ",\n" + end


def python_repro(failure: Failure, imports: list[str]) -> str:
    problem, (*before, last) = failure.problem, failure.case.steps
    lines = [*imports, ""]
    if last.refusal is not None:
        lines += ["", inspect.getsource(wire.is_bug), ""]
    lines += [statement(step, step.into) for step in before]
    if isinstance(problem, Mismatch):
        lines += [_asking(last), problem.assertion]
    elif problem.at_start:
        lines = imports
    else:
        lines += [statement(last, last.into)] if last.refusal is None else [_asking(last), REFUSED]
    program = "\n".join(lines).strip() + "\n"
    if failure.cause is not Cause.EXIT:
        return program
    # exit() would end the repro with a status that looks like success.
    return (
        f"try:\n{textwrap.indent(program, '    ')}"
        'except SystemExit:\n    raise AssertionError("exit() was called")\n'
    )
