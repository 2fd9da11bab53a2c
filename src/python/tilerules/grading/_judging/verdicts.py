"""Deciding whether a solution fails a case.

A case is first run in a process that has run others. If it fails there, it is run alone in a new
process. The guard, the memory limit and a process's death count only in two new processes.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tilerules.grading._checks.calls import Case, Reference, Steps
from tilerules.grading._checks.compare import mismatch_of
from tilerules.grading._checks.outcomes import Attempt, Cause, Failure, GraderError
from tilerules.grading._running.session import Session, Start, Trial


class Verdict(NamedTuple):
    """`failure` is the first that is more than a wrong type."""

    failure: Failure | None
    type_mismatches: Sequence[Failure] = ()
    steps: int = 0


def _failures(case: Case, attempt: Attempt) -> Iterator[Failure]:
    """The steps whose answers are wrong or missing, in order."""
    answers = zip(case.steps, case.answers, attempt.answers, strict=False)
    for count, (step, expected, got) in enumerate(answers, 1):
        if mismatch := mismatch_of(step, expected, got):
            yield Failure(case.first(count), mismatch, got, attempt.printed)
    if why := attempt.no_answer:
        count = len(attempt.answers) + 1
        if why.blocks:
            # Names are imported before the first step, which need not be the one that uses them.
            uses = (not step.call.names.isdisjoint(why.blocks) for step in case.steps)
            count = max(count, next(itertools.compress(itertools.count(1), uses), 0))
        yield Failure(case.first(count), why, printed=attempt.printed)


def judged(case: Case, attempt: Attempt) -> Verdict:
    type_mismatches: list[Failure] = []
    for failure in _failures(case, attempt):
        if failure.cause is not Cause.TYPE:
            return Verdict(failure, type_mismatches, attempt.steps)
        type_mismatches.append(failure)
    return Verdict(None, type_mismatches, attempt.steps)


def after(earlier: Sequence[Steps], case: Case) -> Case:
    """The case with other cases' calls before it, whose answers are not judged."""
    steps = [step._replace(compare=None) for one in earlier for step in one if step.refusal is None]
    return Case((*steps, *case.steps), (*[None] * len(steps), *case.answers))


class _Run(NamedTuple):
    attempt: Attempt
    # The cases since the solution's state was last forgotten are the first `earlier` of `log`.
    log: list[Steps]
    earlier: int
    is_new_process: bool


class Examiner:
    """Puts cases to one solution, within the guard on its whole grade."""

    def __init__(self, session: Session, reference: Reference, seconds_used: float = 0) -> None:
        self.session, self.reference = session, reference
        # The functions that have given any answer.
        self.answered: set[str] = set()
        # Making examples small must not cost a slow solution its grade.
        self.uncounted_seconds = 0.0
        self._seconds_used = seconds_used
        self._log: list[Steps] = []
        self._first_runs: dict[object, _Run] = {}
        self._alone: dict[object, Attempt] = {}
        # Why each of the solution's names that cannot be used at all cannot be.
        self._blocked: dict[str, Attempt] = {}

    @property
    def seconds(self) -> float:
        """How much of the guard on the whole grade is used."""
        return self._seconds_used + self.session.seconds - self.uncounted_seconds

    def _watch(self) -> None:
        if self.seconds > (most := self.session.limits.grade_seconds):
            raise GraderError(
                f"the solution is too slow to grade in {most:g} seconds. A larger timeout gives "
                "it more time"
            )

    def trial(self, case: Case, start: Start, all_steps: int | None = None) -> Trial:
        limits, factor = self.session.limits, self.reference.limit_factor(case.steps)
        all_steps = limits.check_steps if all_steps is None else all_steps
        return Trial(start, factor, limits.call_steps(factor), all_steps)

    def _run(self, case: Case, trial: Trial) -> _Run:
        starts = self.session.starts
        attempt = self.session.attempt(case, trial, self._watch)
        self._watch()
        is_new = starts != self.session.starts
        if is_new or trial.start is not Start.USED:
            self._log = []
        self._log.append(answered := case.steps[: len(attempt.answers)])
        self.answered.update(step.call.name for step in answered)
        return _Run(attempt, self._log, len(self._log) - 1, is_new)

    def _first_run(self, case: Case, trial: Trial) -> _Run:
        """The checks of a stateless assignment judge different parts of the same answers."""
        if not self.reference.is_stateless:
            return self._run(case, trial)
        run = self._first_runs.get(case.key)
        if not run or run.attempt.steps > trial.all_steps:
            run = self._run(case, trial)
            if not (run.attempt.no_answer and run.attempt.no_answer.cause is Cause.CHECK_STEPS):
                self._first_runs[case.key] = run
        return run

    def alone(self, case: Case, mishaps: int = 0) -> Verdict:
        """The verdict of a new process. `mishaps` is how many new ones have had a mishap."""
        while case.key not in self._alone:
            attempt = self._run(case, self.trial(case, Start.NEW)).attempt
            failure = judged(case, attempt).failure
            if not (failure and failure.cause.is_mishap) or (mishaps := mishaps + 1) == 2:
                self._alone[case.key] = attempt
                if why := attempt.no_answer:
                    self._blocked |= dict.fromkeys(why.blocks, attempt._replace(answers=[]))
        return judged(case, self._alone[case.key])

    def verdict(self, case: Case, start: Start, all_steps: int, *, is_probe: bool) -> Verdict:
        """Whether the case fails. A probe is repeated only after a reset, which is cheaper."""
        for name in case.names if self._blocked else ():
            if name in self._blocked:
                return judged(case, self._blocked[name])
        run = self._first_run(case, trial := self.trial(case, start, all_steps))
        first = judged(case, run.attempt)
        if not (seen := first.failure) or seen.cause is Cause.CHECK_STEPS:
            return first
        if is_probe and not (seen.cause.is_mishap or seen.at_start):
            again = judged(case, self._run(case, trial._replace(start=Start.RESET)).attempt)
            if again.failure and not again.failure.cause.is_mishap:
                return first
        alone = self.alone(case, int(run.is_new_process and seen.cause.is_mishap))
        alone = alone._replace(type_mismatches=[*first.type_mismatches, *alone.type_mismatches])
        if alone.failure:
            return alone
        earlier = tuple(run.log[: run.earlier])
        if seen.cause is Cause.DIED and earlier:
            # It may be the earlier cases that end it, as in a program that answers only once.
            return alone._replace(
                failure=self.alone(after(earlier, case)).failure and replace(seen, earlier=earlier)
            )
        if seen.cause.is_mishap:
            return alone
        return alone._replace(failure=replace(seen, earlier=earlier))
