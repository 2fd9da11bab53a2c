"""A failure as a Python program that shows it."""

import pprint
import textwrap

from tilerules.grading._checks.calls import Mismatch, Step
from tilerules.grading._checks.outcomes import Failure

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


def python_repro(failure: Failure, imports: list[str]) -> str:
    problem, (*before, last) = failure.problem, failure.case.steps
    lines = [*imports, "", *(_statement(step, step.into) for step in before)]
    if not isinstance(problem, Mismatch):
        lines = imports if problem.at_start else [*lines, _statement(last, last.into)]
    elif last.refusal is None:
        lines += [_statement(last, "got"), problem.assertion]
    else:
        attempt = textwrap.indent(_statement(last, "got"), "    ")
        lines += ["try:", attempt, "except Exception:", "    got = False", problem.assertion]
    program = "\n".join(lines).strip() + "\n"
    if failure.cause != "exit":
        return program
    # exit() would end the repro with a status that looks like success.
    return (
        f"try:\n{textwrap.indent(program, '    ')}"
        'except SystemExit:\n    raise AssertionError("exit() was called")\n'
    )
