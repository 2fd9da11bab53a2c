"""Deciding whether a solution fails a case, and finding the smallest form that shows it.

A case is first tried in a process that has run other cases, and under a short limit. That only
raises a suspicion. No failure counts until it has been seen again in a new process, and one of
time, sleep or memory not until two new processes have shown it under the whole limit.
"""

import collections
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from tilerules.grading._checks.calls import Case, LeftOpen, Steps
from tilerules.grading._checks.outcomes import Attempt, Failure
from tilerules.grading._judging.shrink import shrink
from tilerules.grading._judging.trials import CutShort, IsDue, Trials, failures
from tilerules.grading._running.session import Start

# The shortest limit that processor clocks can measure.
_SHORTEST_SECONDS = 0.05
_SHRINK_RUNS = 1500
_SHRINK_RESTARTS = 20
# A share of the whole budget.
_SHRINK_TIME = 1 / 30
# How often a failure that does not come again is looked for.
_RETRIES = 5
# Once time is short, a function that is known to hang gets this share of its limit.
_KNOWN_HANG_SHARE = 1 / 8


@dataclass
class Inquiry:
    """One check's cases, and what has been found so far."""

    waiting: collections.deque[Case] = field(default_factory=collections.deque)
    simpler: Callable[[Steps], Iterable[Steps]] = lambda steps: ()
    failure: Failure | None = None
    # For each function that gives right values in the wrong types, the first case that shows it.
    slips: dict[str, Case] = field(default_factory=dict)
    # Such a slip fails a case only if it is this function's.
    strict_with: str = ""
    # A failure that was seen once, and then not again.
    doubt: Failure | None = None
    # The cases that were left out because the solution is too slow for them.
    skipped: int = 0
    # The functions that have not answered yet. However slow they are, the check waits for each.
    unheard: set[str] = field(default_factory=set)

    def judge(self, case: Case, attempt: Attempt) -> Failure | None:
        for failure in failures(case, attempt):
            if failure.cause != "form" or failure.step.call.name == self.strict_with:
                return failure
            self.slips.setdefault(failure.step.call.name, failure.case)
        return None


class _TooSlow(Exception):
    """The case overran a limit that is shorter than its whole one, which proves nothing."""


class Engine:
    """Tries cases on one solution."""

    def __init__(self, trials: Trials) -> None:
        self.trials = trials
        self._session, self._budget = trials.session, trials.budget
        shortest = _SHORTEST_SECONDS / self._session.limits.timeout
        self._quick = min(1, max(self._session.quick_share, shortest))
        self._start = Start.USED
        # The functions whose slip in the types of their answers has been settled.
        self.charged: set[str] = set()
        # Whether a call has overrun the short limit and then finished.
        self._is_slow = False
        # The confirmed failures over a limit, by the cases that showed them.
        self._hangs: dict[tuple[str, ...], Failure] = {}

    def advance(self, inquiry: Inquiry, seconds: float) -> None:
        """Goes on with a check until it fails, has no case left, or has used `seconds`."""
        until, start = self._session.spent() + seconds, self._fresh_start()

        def is_due(answered: int) -> bool:
            is_late = self._session.spent() >= until
            return is_late and inquiry.unheard <= case.first(answered).questions

        while inquiry.waiting and not inquiry.failure:
            case = inquiry.waiting[0]
            try:
                if is_due(0):
                    return
                inquiry.failure = self._verdict(case, inquiry, start, is_due)
                inquiry.unheard -= case.questions
            except CutShort:
                inquiry.unheard.clear()
                return
            except _TooSlow:
                inquiry.skipped += 1
            inquiry.waiting.popleft()
            start = self._start
        if inquiry.unheard and not inquiry.failure:
            raise self._budget.too_slow()

    def probe(self, steps: Steps, seconds: float) -> Failure | None:
        """How the solution fares, for so long, on steps that belong to no check."""
        case, until = self.trials.reference.solve(steps), self._session.spent() + seconds

        def failure(share: float, start: Start) -> Failure | None:
            attempt = self.trials.run(
                case,
                share,
                start,
                is_first_look=True,
                is_due=lambda _: self._session.spent() > until,
            )
            return Inquiry().judge(case, attempt)

        try:
            found = failure(self._quick, start := self._fresh_start(Start.RESET))
            if found and found.at_start:
                return self._confirmed(found.case, Inquiry())
            is_sure = start is Start.RESET and found and found.cause in ("wrong", "raised")
            return found if not found or is_sure else failure(self._share(found.case), Start.NEW)
        except CutShort:
            return None

    def slip(self, inquiry: Inquiry, function: str) -> Failure | None:
        """The confirmed failure of a case in which the function's answer has the wrong type."""
        strict = Inquiry(simpler=inquiry.simpler, strict_with=function)
        try:
            return self._verdict(inquiry.slips[function], strict, Start.RESET)
        except _TooSlow:
            return None

    def passes_at_times(self, failure: Failure) -> bool:
        """Whether a failing case passes in any of some new processes."""
        strict = Inquiry(strict_with=failure.step.call.name)
        runs = (self.trials.run(failure.case, 1, Start.NEW, again=True) for _ in range(_RETRIES))
        return not all(strict.judge(failure.case, attempt) for attempt in runs)

    def _fresh_start(self, wanted: Start | None = None) -> Start:
        """A check begins with the solution's state forgotten, unless that takes too long."""
        if self._start is not Start.USED or self._budget.is_short:
            return self._start
        return wanted or (Start.USED if self.trials.reference.is_stateless else Start.RESET)

    def _verdict(
        self,
        case: Case,
        inquiry: Inquiry,
        start: Start,
        is_due: IsDue | None = None,
    ) -> Failure | None:
        """The confirmed failure of a case, in its smallest form; or None."""
        if case.sources in self._hangs:
            return self._hangs[case.sources]
        for _ in range(_RETRIES):
            attempt = self.trials.run(case, self._quick, start, is_first_look=True, is_due=is_due)
            suspect, before = inquiry.judge(case, attempt), self.trials.before
            if not suspect or self.trials.is_blocked(suspect.no_answer):
                return suspect
            if suspect.at_start:
                if confirmed := self._confirmed(suspect.case, inquiry):
                    return confirmed
                continue
            if not (alone := self._alone(case, suspect, inquiry, is_due, again=start is Start.NEW)):
                self.trials.forget(case, start)
                return self._passes_alone(suspect, inquiry, before, start)
            if confirmed := self._smallest_confirmed(alone, inquiry):
                if confirmed.is_over_limit:
                    self._hangs[case.sources] = confirmed
                return confirmed
            if not alone.is_over_limit:
                is_second = suspect.cause == alone.cause != "crash"
                return (
                    replace(alone, is_erratic=True) if is_second else self._erratic(alone, inquiry)
                )
            self._is_slow, self._quick = True, min(1, 8 * self._quick)
        raise _TooSlow

    def _alone(
        self, case: Case, suspect: Failure, inquiry: Inquiry, is_due: IsDue | None, *, again: bool
    ) -> Failure | None:
        """The case's failure in a new process. It gets the time to reach the suspected step."""

        def is_past(answered: int) -> bool:
            return bool(answered >= len(suspect.case.steps) and is_due and is_due(answered))

        attempt = self.trials.run(case, self._quick, Start.NEW, is_due=is_past, again=again)
        return inquiry.judge(case, attempt)

    def _smallest_confirmed(self, alone: Failure, inquiry: Inquiry) -> Failure | None:
        is_merely_slow = alone.is_over_limit and self._is_slow and not inquiry.unheard
        if is_merely_slow and not self.trials.can_wait_for(alone.case):
            raise _TooSlow
        smallest = alone.case if alone.at_start else self._shrunk(alone, inquiry, Start.RESET)
        confirmed = self._confirmed(smallest, inquiry)
        # The short limit is no reason to run the large form too: the solution is merely slow.
        if not confirmed and smallest is not alone.case:
            is_worth_it = not alone.is_over_limit or self._quick == 1
            return self._confirmed(alone.case, inquiry) if is_worth_it else None
        return confirmed

    def _share(self, case: Case) -> float:
        known = {hang.step.call.name for hang in self._hangs.values()}
        is_known = case.steps[-1].call.name in known and self._budget.is_short
        return _KNOWN_HANG_SHARE if is_known else 1

    def _confirmed(self, case: Case, inquiry: Inquiry) -> Failure | None:
        """The case's failure in a new process under the whole limit; over a limit, in two."""
        if case.sources in self._hangs:
            return self._hangs[case.sources]
        share = self._share(case)
        failure = inquiry.judge(case, self.trials.run(case, share, Start.NEW, is_patient=True))
        if failure and failure.is_over_limit and not self.trials.is_blocked(failure.no_answer):
            if not (failure.at_start or self.trials.can_wait_for(case)):
                raise _TooSlow
            failure = inquiry.judge(case, self.trials.run(case, share, Start.NEW, again=True))
            if failure and failure.is_over_limit:
                self._hangs[case.sources] = failure
        if failure:
            self.trials.block(failure)
        return failure

    def _passes_alone(
        self, suspect: Failure, inquiry: Inquiry, before: Steps, start: Start
    ) -> Failure | None:
        """The case has failed once, and then passed in a new process."""
        if suspect.is_over_limit:
            # A program that warms up slowly must not be started anew for each case.
            self._quick = min(1, 8 * self._quick)
            return None
        if self.trials.reference.is_stateless:
            return self._after_earlier_calls(suspect, inquiry, before) or self._erratic(
                suspect, inquiry
            )
        if start is Start.NEW:
            return self._erratic(suspect, inquiry)
        # An earlier case left something behind. That costs only the check that asks about it.
        self._start = Start.RESET if start is Start.USED else Start.NEW
        return None

    def _erratic(self, suspect: Failure, inquiry: Inquiry) -> Failure | None:
        """A failure that comes only now and then counts when it is seen for the second time."""
        for _ in range(_RETRIES):
            attempt = self.trials.run(suspect.case, 1, Start.NEW, again=True)
            if (found := inquiry.judge(suspect.case, attempt)) and not found.is_over_limit:
                return replace(found, is_erratic=True)
        # A process can be killed from outside any number of times, but gives wrong answers itself.
        if suspect.cause != "crash":
            if inquiry.doubt:
                return replace(suspect, is_erratic=True)
            inquiry.doubt = suspect
        return None

    def _after_earlier_calls(
        self, suspect: Failure, inquiry: Inquiry, before: Steps
    ) -> Failure | None:
        """A call that is right in a new process: finds the earlier calls that make it wrong."""
        count = 1
        while count < 2 * len(before):
            earlier = [step._replace(compare=None) for step in before[-count:]]
            case = Case(
                (*earlier, *suspect.case.steps), (*[None] * len(earlier), *suspect.case.answers)
            )
            if failure := self._confirmed(case, inquiry):
                smallest = self._shrunk(failure, replace(inquiry, simpler=lambda _: ()), Start.NEW)
                return self._confirmed(smallest, inquiry) or failure
            count *= 2
        return None

    def _shrunk(self, failure: Failure, inquiry: Inquiry, start: Start) -> Case:
        if any(step.pinned for step in failure.case.steps):
            return failure.case
        session, share = self._session, self._quick if failure.is_over_limit else 1
        last_start = session.starts + _SHRINK_RESTARTS
        # The grade comes before a small repro.
        seconds = _SHRINK_TIME * self._budget.seconds / (8 if self._budget.is_short else 1)
        until, smallest = session.spent() + seconds, failure.case
        tried: set[tuple[str, ...]] = set()

        def still_fails(steps: Steps) -> Steps | None:
            nonlocal smallest
            is_over = session.starts > last_start or session.spent() > until
            sources = tuple([step.source for step in steps])
            if is_over or sources in tried or len(tried) > _SHRINK_RUNS:
                return None
            try:
                case = self.trials.reference.solve(steps)
                tried.add(sources)
                attempt = self.trials.run(
                    case, share, start, is_due=lambda _: session.spent() > until
                )
            except (LeftOpen, CutShort):
                return None
            found = inquiry.judge(case, attempt)
            if not found or not _is_alike(found, failure):
                return None
            smallest = found.case
            return smallest.steps

        shrink(failure.case.steps, still_fails, inquiry.simpler)
        return smallest


def _is_alike(one: Failure, other: Failure) -> bool:
    """A smaller case must show the same fault, not whichever is easiest to show."""

    def mark(failure: Failure) -> tuple[str, str]:
        return "limit" if failure.is_over_limit else failure.cause, failure.step.call.name

    return mark(one) == mark(other)
