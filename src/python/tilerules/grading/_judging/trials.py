"""Putting one case to a solution, and finding where its answers are wrong."""

import itertools
from collections.abc import Callable, Iterator

from tilerules.grading._checks.calls import Case, Mismatch, Reference, Step
from tilerules.grading._checks.compare import REFUSED
from tilerules.grading._checks.outcomes import Attempt, Failure, NoAnswer
from tilerules.grading._checks.values import show
from tilerules.grading._judging.budget import Budget
from tilerules.grading._running.session import Session, Start, Trial

# No call is waited for longer than this share of the whole budget.
_LONGEST_CALL = 1 / 10

# It is told how many answers have come, and says whether the case has had its time.
IsDue = Callable[[int], bool]


class CutShort(Exception):
    """The check's time ran out in the middle of a case."""


def failures(case: Case, attempt: Attempt) -> Iterator[Failure]:
    """The steps whose answers are wrong or missing, in order."""
    answers = zip(case.steps, case.answers, attempt.answers, strict=False)
    for count, (step, expected, got) in enumerate(answers, 1):
        if step.refusal is not None:
            mismatch = None if got is False else _not_refused(expected, got)
        else:
            mismatch = step.compare(step.call, expected, got) if step.compare else None
        if mismatch:
            yield Failure(case.first(count), mismatch, got, attempt.printed)
    if why := attempt.no_answer:
        count = len(attempt.answers) + 1
        if why.blocks:
            # Names are imported before the first step, which need not be the one that uses them.
            uses = (not step.call.names.isdisjoint(why.blocks) for step in case.steps)
            count = max(count, next(itertools.compress(itertools.count(1), uses), 0))
        is_refusal = why.cause == "raised" and not why.at_start
        if not (is_refusal and case.steps[count - 1].refusal is not None):
            yield Failure(case.first(count), why, printed=attempt.printed)


def _not_refused(cause: object, got: object) -> Mismatch:
    return Mismatch(
        "a refusal, by raising an exception or by returning False",
        show(got),
        REFUSED,
        hint=f"The rules refuse it: {cause}.",
    )


class Trials:
    """Runs cases in one session, within the budget, and remembers what need not be run again."""

    def __init__(self, session: Session, reference: Reference, budget: Budget) -> None:
        self.session, self.reference, self.budget = session, reference, budget
        # For a stateless assignment, the calls that came before the last case in its process.
        self.before: tuple[Step, ...] = ()
        # Why each of the solution's names that cannot be used at all cannot be.
        self.blocked: dict[str, Attempt] = {}
        self._history: tuple[Step, ...] = ()
        self._kept: dict[object, tuple[Attempt, tuple[Step, ...]]] = {}

    def whole_limit(self, case: Case) -> float:
        return self.session.limits.timeout * self.reference.timeout_factor(case.steps)

    def can_wait_for(self, case: Case) -> bool:
        """Whether the budget has room to give the case its whole limit."""
        return self.whole_limit(case) <= _LONGEST_CALL * self.budget.seconds

    def block(self, failure: Failure) -> None:
        if why := failure.no_answer:
            self.blocked |= dict.fromkeys(why.blocks, Attempt([], why, failure.printed))

    def is_blocked(self, why: NoAnswer | None) -> bool:
        return any(why is attempt.no_answer for attempt in self.blocked.values())

    def run(
        self,
        case: Case,
        share: float,
        start: Start,
        *,
        is_first_look: bool = False,
        is_due: IsDue | None = None,
        again: bool = False,
        is_patient: bool = False,
    ) -> Attempt:
        """Each call gets `share` of its whole limit. With `again`, no earlier run will do.

        A case that cannot be given its whole limit gets a short one, unless `is_patient`.
        """
        for name in case.names if self.blocked else ():
            if name in self.blocked:
                return self.blocked[name]
        # Checks of a stateless assignment judge different parts of the same answers.
        is_kept = start is Start.NEW or self.reference.is_stateless
        key = self._key(case, start) if is_kept else None
        if key in self._kept and not again:
            attempt, self.before = self._kept[key]
            return attempt
        seconds = self.whole_limit(case) * share
        if not self.can_wait_for(case):
            longest = _LONGEST_CALL * self.budget.seconds
            seconds = min(seconds, longest if is_patient else self.session.limits.timeout)
        attempt = self._attempt(case, Trial(seconds, start, is_first_look), is_due)
        if is_kept and (not attempt.no_answer or attempt.no_answer.cause == "raised"):
            self._kept[key] = attempt, self.before
        return attempt

    @staticmethod
    def _key(case: Case, start: Start) -> object:
        return case.sources, start, *(step.is_question for step in case.steps)

    def forget(self, case: Case, start: Start) -> None:
        """A run that could not be repeated must not be seen again as if it were a new one."""
        self._kept.pop(self._key(case, start), None)

    def _attempt(self, case: Case, trial: Trial, is_due: IsDue | None) -> Attempt:
        def is_enough(answered: int) -> bool:
            self.budget.require(trial.seconds)
            return bool(is_due and is_due(answered))

        self.budget.require(trial.seconds)
        starts = self.session.starts
        attempt = self.session.attempt(case, trial, is_enough)
        if self.reference.is_stateless:
            self.before = self._history if starts == self.session.starts else ()
            self._history = self.before + case.steps[: len(attempt.answers)]
        is_cut = len(attempt.answers) < len(case.steps) and not attempt.no_answer
        if is_cut and all(found.cause == "form" for found in failures(case, attempt)):
            raise CutShort
        return attempt
