"""A failure as the fields of its check."""

import textwrap
from dataclasses import replace

from tilerules._text import clipped, one_line, printable
from tilerules.grading._checks.calls import Mismatch
from tilerules.grading._checks.compare import accepted
from tilerules.grading._checks.outcomes import Cause, Failure, NoAnswer
from tilerules.grading._checks.spec import Feedback
from tilerules.grading._checks.values import is_plain, show
from tilerules.grading._results import Check
from tilerules.grading._running.session import Session

_WIDTH = 96
_SHOWN = 600


def explained(check: Check, failure: Failure, session: Session, feedback: Feedback) -> Check:
    """The check, failed in this way."""
    problem, step = failure.problem, failure.step
    subject = step.source if len(step.source) < _WIDTH else f"{step.call.head}(...)"
    subject = "the program" if session.program else subject
    if isinstance(problem, Mismatch):
        check = answered_wrongly(check, subject, problem)
    else:
        check = _unanswered(check, subject, failure, problem)
    hints = [*check.hints, feedback.hint(failure)]
    if failure.earlier is not None:
        hints.append(
            "Your answer was right when this case ran again in a new process, so you may not see "
            "this failure when you run it yourself."
        )
    # A solution that cannot start has never seen the position.
    has_position = not (isinstance(problem, NoAnswer) and problem.blocks)
    # No one call is to blame for the steps of a whole check.
    has_position &= failure.cause is not Cause.CHECK_STEPS
    captions = (printable(clipped(words, 200)) for words in (check.expected, check.got))
    # Where the student's answer cannot be drawn, or looks the same, there is one picture.
    pictures = dict.fromkeys(map(str, feedback.pictures(failure) if has_position else ()))
    printed = textwrap.indent(failure.printed.rstrip(), "  ")
    has_repro = isinstance(problem, Mismatch) or problem.has_repro
    position, spot = feedback.traced(failure) if has_position else ("", "")
    return replace(
        check,
        position=position,
        spot=spot,
        passed=False,
        headline=printable(check.headline),
        expected=printable(clipped(check.expected, _SHOWN)),
        got=printable(clipped(check.got, _SHOWN)),
        hints=tuple(printable(clipped(hint, _SHOWN)) for hint in hints if hint),
        scene=printable(feedback.scene(failure)) if has_position else "",
        output=printable(check.output or (printed and f"It printed:\n{printed}")),
        pictures=tuple(zip(captions, pictures, strict=False)),
        repro=session.repro(failure) if has_repro else "",
        program=one_line(session.program),
    )


def answered_wrongly(check: Check, subject: str, mismatch: Mismatch) -> Check:
    """The check with what is wrong in the answer that `subject` gave."""
    how = "the right values in the wrong type" if mismatch.is_only_form else "the wrong answer"
    return replace(
        check,
        headline=f"{subject} gave {how}" + (f" for {mismatch.part}" if mismatch.part else ""),
        expected=mismatch.expected,
        got=mismatch.got,
        hints=(mismatch.hint,),
    )


def _unanswered(check: Check, subject: str, failure: Failure, why: NoAnswer) -> Check:
    step, answer = failure.step, failure.expected
    headline = f"{subject if why.subject is None else why.subject} {why.text}".lstrip()
    check = replace(check, headline=headline, output=why.details)
    if why.cause is Cause.CHECK_STEPS:
        return replace(check, headline=f"the calls of this check {why.text}")
    if why.at_start or subject == "the program":
        return check
    if step.refusal is not None:
        refusal = f"a refusal, by raising an exception or by returning False, because {answer}"
        return replace(check, expected=refusal, got="no answer")
    if step.compare and step.compare is not accepted and is_plain(answer):
        return replace(check, expected=show(answer), got="no answer")
    if answer is None and why.cause is Cause.RAISED:
        return replace(check, hints=("The call is legal, so it must not raise an exception.",))
    return check
