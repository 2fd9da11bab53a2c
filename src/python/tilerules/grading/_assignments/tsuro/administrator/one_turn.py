"""The grader's judgement of one turn, for tests that do not use the grader."""

import contextlib
from dataclasses import replace
from typing import Any

from tilerules._protocol import ANSWER, REQUEST
from tilerules._text import clipped, printable
from tilerules.grading._assignments.tsuro.administrator.checks import in_python, turn_program
from tilerules.grading._checks.calls import Case, Name, Step
from tilerules.grading._checks.compare import mismatch_of
from tilerules.grading._checks.outcomes import Failure
from tilerules.grading._checks.values import carried
from tilerules.grading._judging.explain import answered_wrongly
from tilerules.grading._results import Check
from tilerules.tsuro import from_plain, play_a_turn, to_plain


def difference(state: Any, got: Any, expected: Any, *, is_program: bool) -> str:
    """What the grader would say is wrong with `got`. It is empty if nothing is."""
    assignment = turn_program() if is_program else in_python()
    state = _five(state, "state", REQUEST)
    right = to_plain(
        play_a_turn(*state) if expected is None else _five(expected, "expected", ANSWER)
    )
    # A list may contain itself, and `carried` then says that it is too deep.
    with contextlib.suppress(RecursionError):
        got = to_plain(got)
    got = carried(got)
    step = Step(Name("play_a_turn")(*to_plain(state)), assignment.reference.compare["play_a_turn"])
    if not (mismatch := mismatch_of(step, right, got)):
        return ""
    check = answered_wrongly(Check("", 0, False), "play_a_turn", mismatch)
    failure = Failure(Case((step,), (right,)), mismatch, got)
    # The hint explains our own answer, which a course's need not be.
    hint = assignment.feedback.hint(failure) if expected is None else ""
    check = replace(
        check,
        got=clipped(check.got, 600),
        hints=tuple(filter(None, [*check.hints, hint])),
        scene=assignment.feedback.scene(failure),
    )
    return printable(check.message)


def _five(values: Any, name: str, parts: tuple[str, ...]) -> Any:
    """The values as our own objects, which have one spelling each."""
    if not isinstance(values, list | tuple) or len(values) != len(parts):
        raise TypeError(f"{name} must be five values: {', '.join(parts)}")
    return from_plain(tuple(values))
