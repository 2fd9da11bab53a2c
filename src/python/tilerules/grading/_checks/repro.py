"""A case as Python: a repro that shows its failure, or a test that a right solution passes."""

import itertools
import pprint
import textwrap
from collections.abc import Iterable, Mapping

from tilerules.grading._checks.calls import Case, Mismatch, Step
from tilerules.grading._checks.compare import ASSERTIONS, REFUSED
from tilerules.grading._checks.outcomes import Cause, Failure

_WIDTH = 96


def _statement(step: Step, into: str) -> str:
    """A long call gets a line for each argument."""
    call, start = step.call, f"{into} = " if into else ""
    if len(start + call.source) <= _WIDTH or call.keywords:
        return start + call.source
    arguments = "".join(
        pprint.pformat(argument, width=_WIDTH - 5, compact=True, sort_dicts=False) + ",\n"
        for argument in call.arguments
    )
    return f"{start}{call.head}(\n{textwrap.indent(arguments, '    ')})"


def _asking(step: Step) -> str:
    """The call, with its answer in `got`."""
    if step.refusal is None:
        return _statement(step, "got")
    call = textwrap.indent(_statement(step, "got"), "    ")
    return f"try:\n{call}\nexcept Exception:\n    got = False"


def import_lines(names: Iterable[str], modules: Mapping[str, str]) -> list[str]:
    found = sorted((modules[name], name) for name in names)
    return [
        f"from {module} import {', '.join(name for _, name in group)}"
        for module, group in itertools.groupby(found, lambda pair: pair[0])
    ]


def passing_lines(case: Case) -> str:
    """The calls, with an assertion for each question."""
    lines = []
    for step, answer in zip(case.steps, case.answers, strict=True):
        if step.refusal is not None:
            lines += [_asking(step), REFUSED]
        elif step.compare:
            lines += [_asking(step), ASSERTIONS[step.compare](step.call, answer)]
            lines += [f"{step.into} = got"] if step.into else []
        else:
            lines.append(_statement(step, step.into))
    return "\n".join(lines)


def python_repro(failure: Failure, imports: list[str]) -> str:
    problem, (*before, last) = failure.problem, failure.case.steps
    lines = [*imports, "", *(_statement(step, step.into) for step in before)]
    if not isinstance(problem, Mismatch):
        lines = imports if problem.at_start else [*lines, _statement(last, last.into)]
    else:
        lines += [_asking(last), problem.assertion]
    program = "\n".join(lines).strip() + "\n"
    if failure.cause is not Cause.EXIT:
        return program
    # exit() would end the repro with a status that looks like success.
    return (
        f"try:\n{textwrap.indent(program, '    ')}"
        'except SystemExit:\n    raise AssertionError("exit() was called")\n'
    )
