"""A failure in words, and as a Python program that shows it."""

import pprint
import textwrap

from tilerules._text import clipped, printable
from tilerules.grading._checks.calls import Step
from tilerules.grading._checks.compare import Mismatch
from tilerules.grading._checks.values import is_plain, show
from tilerules.grading._running.session import Failure, Stop

_WIDTH = 96
_SHOWN = 600


def explain(failure: Failure, scene: str, *, is_program: bool) -> str:
    """`scene` is the assignment's own description of the position."""
    problem, step = failure.problem, failure.case.steps[-1]
    if isinstance(problem, Stop) and problem.on_import:
        return f"importing {problem.module or 'the solution'} {problem.text}{_printed(failure)}"
    subject = step.source if len(step.source) < _WIDTH else f"{step.call.head}(...)"
    if is_program:
        subject = "the program"
    lines = (
        _wrong(subject, problem) if isinstance(problem, Mismatch) else _stopped(subject, failure)
    )
    made = [earlier.call.source for earlier in failure.case.steps if earlier.into]
    if made.count("CarcassonneMap()") > 1:
        lines.append("  It takes two maps to show this. Do they share a class or global variable?")
    if not failure.repeatable:
        lines.append("  It did not fail when the same case was run again, so there is no repro.")
    if scene and not (isinstance(problem, Stop) and problem.final):
        lines += ["", scene]
    return "\n".join(lines) + _printed(failure)


def _wrong(subject: str, mismatch: Mismatch) -> list[str]:
    lines = [
        f"{subject} gave the wrong answer" + (f" for {mismatch.part}" if mismatch.part else ""),
        f"  expected: {clipped(mismatch.expected, _SHOWN)}",
        f"  got:      {clipped(mismatch.got, _SHOWN)}",
    ]
    return [*lines, f"  {clipped(mismatch.hint, _SHOWN)}"] if mismatch.hint else lines


def _stopped(subject: str, failure: Failure) -> list[str]:
    assert isinstance(failure.problem, Stop)
    step, answer = failure.case.steps[-1], failure.case.answers[-1]
    lines = [f"{subject} {failure.problem.text}"]
    if step.refusal is not None:
        lines.append(f"  expected: a refusal, by an ordinary exception or by False: {answer}")
    elif answer is not None and step.compare and is_plain(answer) and len(show(answer)) < _SHOWN:
        lines += [f"  expected: {show(answer)}", "  got:      no answer"]
    elif answer is None and failure.cause == "raised":
        lines.append("  The call is legal, so it must not raise.")
    return lines if subject != "the program" else lines[:1]


def captions(failure: Failure) -> tuple[str, str]:
    """The right answer and the student's, in short."""
    problem, step, answer = failure.problem, failure.case.steps[-1], failure.case.answers[-1]
    if isinstance(problem, Mismatch):
        pair = problem.expected, problem.got
    elif step.refusal is not None:
        pair = "a refusal", "no answer"
    else:
        is_short = answer is not None and is_plain(answer) and len(show(answer)) < _SHOWN
        pair = show(answer) if is_short else "an answer", "no answer"
    return printable(clipped(pair[0], 200)), printable(clipped(pair[1], 200))


def _printed(failure: Failure) -> str:
    printed = failure.printed.rstrip()
    return "\n\nIt printed:\n" + textwrap.indent(printed, "  ") if printed else ""


def not_refused(cause: object, got: object) -> Mismatch:
    return Mismatch(
        "a refusal, by raising an exception or by returning False",
        show(got),
        'assert got is False, "the call must be refused"',
        hint=f"The rules refuse it: {cause}.",
    )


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
    if isinstance(problem, Stop) and problem.on_import:
        lines = [f"import {problem.module}"] if problem.module else imports
    elif isinstance(problem, Stop):
        lines.append(_statement(last, last.into))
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
