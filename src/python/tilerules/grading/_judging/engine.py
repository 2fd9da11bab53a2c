"""Finding whether a solution fails a case, and the smallest form of the case that shows it.

A case is first tried in a process that has run other cases, and under a short limit. That only
raises a suspicion. The verdict is a run in a new process under the whole limit, so it depends on
neither the order of the cases nor the short limit.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace

from tilerules.grading._checks.calls import Case, LeftOpen, Reference, Step, Steps
from tilerules.grading._judging.explain import not_refused
from tilerules.grading._judging.shrink import Trial, shrink
from tilerules.grading._running.session import Failure, Limits, Run, Session, Start, Stop

# The shortest limit that processor clocks can measure.
_SHORTEST_SECONDS = 0.05
# A multiple of the limit for one call: an hour by default.
_WHOLE_SHARE = 1800
_SHRINK_RUNS = 1500
_SHRINK_RESTARTS = 20

Simpler = Callable[[Trial], Iterable[Trial]]


def judge(case: Case, run: Run) -> Failure | None:
    """The first step whose answer is wrong or missing."""
    for index, got in enumerate(run.answers):
        step, expected = case.steps[index], case.answers[index]
        if step.refusal is not None:
            mismatch = None if got is False else not_refused(expected, got)
        else:
            mismatch = step.compare(step.call, expected, got) if step.compare else None
        if mismatch:
            return Failure(case.first(index + 1), mismatch, got, run.printed)
    if not run.stop:
        return None
    index = len(run.answers)
    is_refused = run.stop.cause == "raised" and not run.stop.on_import
    if is_refused and case.steps[index].refusal is not None:
        return None
    return Failure(case.first(index + 1), run.stop, printed=run.printed)


class Engine:
    """Tries cases on one solution."""

    def __init__(
        self,
        session: Session,
        reference: Reference,
        limits: Limits,
        *,
        patience: Callable[[Case], float],
        stateless: bool,
    ) -> None:
        self._session = session
        self._reference = reference
        self._limits = limits
        self._patience = patience
        self._stateless = stateless
        self._quick = min(1, max(session.quick_share, _SHORTEST_SECONDS / limits.seconds))
        self._start = Start.USED
        self._runs: dict[object, tuple[Run, Trial]] = {}
        # For a stateless assignment, the calls that the present process has answered.
        self._history: Trial = ()
        self._final: Stop | None = None

    def first_failure(self, cases: Iterable[Case], simpler: Simpler) -> Failure | None:
        fresh = not self._stateless
        for case in cases:
            if failure := self._verdict(case, simpler, fresh=fresh):
                return failure
            fresh = False
        if self._session.worked() > _WHOLE_SHARE * self._limits.seconds:
            raise TimeoutError(
                f"the solution is too slow: it worked for over {_WHOLE_SHARE} times the limit "
                "for one call. Raise the timeout to grade it"
            )
        return None

    def probe(self, steps: Steps) -> Failure | None:
        """How the solution fares on steps that belong to no check."""
        case = self._reference.solve(steps)
        failure = self._try(case, self._quick, Start.RESET)
        return self._try(case, 1, Start.NEW) if failure and failure.is_over_limit else failure

    def _run(self, case: Case, share: float, start: Start) -> tuple[Run, Trial]:
        """The run, and the calls that its process had answered before it."""
        if self._final:
            return Run([], self._final), ()
        # Checks of a stateless assignment judge different parts of the same answers.
        is_kept = start is Start.NEW or self._stateless
        key = case.sources, share, start
        if is_kept and key in self._runs:
            return self._runs[key]
        starts = self._session.starts
        run = self._session.run(case, self._limits.seconds * share * self._patience(case), start)
        before = self._history if starts == self._session.starts else ()
        if self._stateless:
            self._history = before + case.steps[: len(run.answers)]
        if run.stop and run.stop.final:
            self._final = run.stop
        if is_kept:
            self._runs[key] = run, before
        return run, before

    def _try(self, case: Case, share: float, start: Start) -> Failure | None:
        return judge(case, self._run(case, share, start)[0])

    def _verdict(self, case: Case, simpler: Simpler, *, fresh: bool) -> Failure | None:
        start = Start.RESET if fresh and self._start is Start.USED else self._start
        run, before = self._run(case, self._quick, start)
        suspect = judge(case, run)
        if not suspect or (run.stop and run.stop.settled):
            return suspect
        alone = self._try(suspect.case, self._quick, Start.NEW)
        if alone and (confirmed := self._try(self._shrunk(alone, simpler), 1, Start.NEW)):
            return confirmed
        if self._quick < 1 and "time" in (suspect.cause, alone and alone.cause):
            # The solution is slow, not stuck.
            self._quick = min(1, 8 * self._quick)
        elif alone:
            return alone
        elif self._stateless:
            return self._after_earlier_calls(suspect, before)
        elif start is Start.NEW:
            return _seen_once(suspect)
        else:
            # An earlier case left something behind. That costs only the check that asks about it.
            self._start = Start.RESET if start is Start.USED else Start.NEW
        return self._verdict(case, simpler, fresh=fresh)

    def _shrunk(self, failure: Failure, simpler: Simpler, start: Start = Start.RESET) -> Case:
        if any(step.pinned for step in failure.case.steps):
            return failure.case
        share = self._quick if failure.is_over_limit else 1
        last_start = self._session.starts + _SHRINK_RESTARTS
        tried: set[tuple[str, ...]] = set()
        smallest = failure.case

        def still_fails(steps: Trial) -> Trial | None:
            nonlocal smallest
            sources = tuple([step.source for step in steps])
            if sources in tried or len(tried) > _SHRINK_RUNS or self._session.starts > last_start:
                return None
            try:
                case = self._reference.solve(steps)
            except LeftOpen:
                return None
            tried.add(sources)
            found = self._try(case, share, start)
            if not found or not _is_alike(found, failure):
                return None
            smallest = found.case
            return smallest.steps

        shrink(failure.case.steps, still_fails, simpler)
        return smallest

    def _after_earlier_calls(self, suspect: Failure, before: Trial) -> Failure | None:
        """A call that is right in a new process: finds the earlier calls that make it wrong."""
        count = 1
        while count < 2 * len(before):
            earlier = [replace(step, compare=None) for step in before[-count:]]
            case = Case(
                (*earlier, *suspect.case.steps), (*[None] * len(earlier), *suspect.case.answers)
            )
            if failure := self._try(case, 1, Start.NEW):
                return (
                    self._try(self._shrunk(failure, lambda _: (), Start.NEW), 1, Start.NEW)
                    or failure
                )
            count *= 2
        return _seen_once(suspect)


def _seen_once(failure: Failure) -> Failure | None:
    """A wrong answer counts even so. A slow one may have been the machine's doing."""
    return None if failure.is_over_limit else replace(failure, repeatable=False)


def _is_alike(one: Failure, other: Failure) -> bool:
    """A smaller case must show the same fault, not whichever is easiest to show."""

    def mark(failure: Failure) -> tuple[str, str]:
        step: Step = failure.case.steps[-1]
        return "limit" if failure.is_over_limit else failure.cause, step.call.name

    return mark(one) == mark(other)
