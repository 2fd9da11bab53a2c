"""Finding the example that a student is shown for a failure. It changes no grade."""

import contextlib
from collections.abc import Callable, Hashable, Iterable

from tilerules.grading._checks.calls import Case, LeftOpen, Steps
from tilerules.grading._checks.outcomes import Cause, Failure
from tilerules.grading._judging.shrink import shrink
from tilerules.grading._judging.verdicts import Examiner, after, judged
from tilerules.grading._running.session import Start

_MOST_RUNS = 1500
_MOST_RESTARTS = 20
# An endless loop is as endless under this share of its limit.
_LOOP_SHARE = 1 / 50
# All examples together get this share of the guard on the whole grade, on top of it.
_TIME_SHARE = 1 / 5

Simpler = Callable[[Steps], Iterable[Steps]]
Topic = Callable[[Case], Hashable]


class _GivenUp(Exception):
    """The search has had its share, and the smallest case so far stands."""


def smallest(examiner: Examiner, failure: Failure, simpler: Simpler, topic: Topic) -> Failure:
    """The same fault on a smaller case of the same topic, which a new process shows too."""
    # The guard is always waited out in full, so each try would be slow.
    if failure.at_start or failure.cause in (Cause.CHECK_STEPS, Cause.TIME, Cause.MEMORY):
        return failure
    if failure.cause is Cause.DIED and not examiner.session.can_die_again:
        return failure
    search = _Search(examiner, failure)
    try:
        if failure.earlier is None:
            return search.shrunk(failure, simpler, topic, Start.RESET)
        if not (whole := search.with_earlier_cases()):
            return failure
        start = Start.NEW if examiner.session.program else Start.RESET
        return search.shrunk(whole, lambda _: (), topic, start)
    except _GivenUp:
        return failure


class _Search:
    def __init__(self, examiner: Examiner, failure: Failure) -> None:
        self._examiner, self._failure, self._session = examiner, failure, examiner.session

    def _run(self, case: Case, start: Start, share: float = 1) -> tuple[Failure | None, int]:
        """The case's failure, if it is like the first one, and the steps that it took."""
        examiner, session = self._examiner, self._session
        trial, before = examiner.trial(case, start), session.seconds
        left = _TIME_SHARE * session.limits.grade_seconds - examiner.uncounted_seconds
        if left <= 0:
            raise _GivenUp
        trial = trial._replace(call_steps=round(share * trial.call_steps))
        attempt = session.attempt(case, trial)
        if attempt.no_answer and attempt.no_answer.cause.is_mishap and not session.program:
            # The machine must not change a Python solution's example.
            attempt = session.attempt(case, trial)
        examiner.uncounted_seconds += session.seconds - before
        verdict = judged(case, attempt)
        found = filter(None, [*verdict.type_mismatches, verdict.failure])
        return next(filter(self._is_alike, found), None), attempt.steps

    def _is_alike(self, other: Failure) -> bool:
        """A smaller case must show the same fault, not whichever is easiest to show."""
        first = self._failure
        is_same_call = other.step.call.name == first.step.call.name and not other.at_start
        return is_same_call and other.cause is first.cause

    def with_earlier_cases(self) -> Failure | None:
        """The failure after as few of the last cases before it as it takes."""
        earlier, count = self._failure.earlier or (), 1
        while count < 2 * len(earlier):
            if found := self._run(after(earlier[-count:], self._failure.case), Start.NEW)[0]:
                return found
            count *= 2
        return None

    def shrunk(self, failure: Failure, simpler: Simpler, topic: Topic, start: Start) -> Failure:
        if any(step.pinned for step in failure.case.steps):
            return failure
        share = _LOOP_SHARE if failure.cause is Cause.CALL_STEPS else 1
        last_start = self._session.starts + _MOST_RESTARTS
        steps_left = self._session.limits.check_steps // 4
        best, wanted, tried = failure.case, topic(failure.case), set[tuple[str, ...]]()

        def still_fails(steps: Steps) -> Steps | None:
            nonlocal best, steps_left
            if len(tried) > _MOST_RUNS or steps_left < 0 or self._session.starts > last_start:
                raise _GivenUp
            if (sources := tuple([step.source for step in steps])) in tried:
                return None
            try:
                case = self._examiner.reference.solve(steps)
            except LeftOpen:
                return None
            tried.add(sources)
            found, used = self._run(case, start, share)
            steps_left -= used
            if not found or topic(found.case) != wanted:
                return None
            best = found.case
            return best.steps

        with contextlib.suppress(_GivenUp):
            shrink(failure.case.steps, still_fails, simpler)
        if best is failure.case:
            return failure
        return self._run(best, Start.NEW)[0] or failure
