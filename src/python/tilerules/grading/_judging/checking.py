"""All the checks of one running solution."""

import collections
import functools
import random
import re
import threading
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from tilerules._text import counted
from tilerules.grading._checks.calls import Case, Steps
from tilerules.grading._checks.outcomes import Failure
from tilerules.grading._checks.spec import CheckSpec, Context, Feedback, Probe
from tilerules.grading._judging.engine import Engine, Inquiry
from tilerules.grading._judging.explain import explained
from tilerules.grading._results import Check

# Shares of the budget. Every check first gets its part of the first share. Those that need more
# then divide what is left of the second, up to the third each.
_FIRST_ROUND, _BOTH_ROUNDS, _LONGEST_CHECK = 1 / 4, 2 / 3, 1 / 25
_PROBE = 1 / 120
_IDLE = "Code that does nothing would pass this check, so it counts only once such a call is right."

# It is told whether each check passes, of those that have just been settled and perhaps of others.
Progress = Callable[[Mapping[str, bool]], object]

# A class shares its cases, so one thread makes them while the others wait.
_making_cases = threading.Lock()


def own_seed(seed: int, purpose: str) -> int:
    """A seed whose cases are not those of the visible checks."""
    return random.Random(f"{purpose} {seed}").getrandbits(63)


def cases_of(spec: CheckSpec, context: Context) -> list[Case]:
    """The check's cases with their right answers, the small ones first."""
    with _making_cases:
        return _cases(spec.cases, context)


@functools.lru_cache(maxsize=256)
def _cases(make: Callable[[Context], Iterable[Steps]], context: Context) -> list[Case]:
    reference = context.reference
    made = sorted(filter(None, make(context)), key=reference.timeout_factor)
    return [reference.solve(steps) for steps in made]


class Checking:
    """Runs each check when it is first asked for, and then turns the findings into results."""

    def __init__(
        self,
        specs: Sequence[CheckSpec],
        engine: Engine,
        feedback: Feedback,
        seed: int,
        *,
        hidden: bool,
    ) -> None:
        """It grades either the hidden checks or the others, and may run any to learn from them."""
        self._specs = {spec.name: spec for spec in specs}
        self._count = sum(spec.is_graded for spec in specs)
        self._graded = [spec for spec in specs if spec.is_graded and spec.hidden == hidden]
        self._engine, self._trials, self._feedback = engine, engine.trials, feedback
        self._budget = engine.trials.budget
        self._seed = own_seed(seed, "hidden") if hidden else seed
        self._prepared: dict[Callable[[Probe], Hashable], Hashable] = {}
        self._inquiries: dict[str, Inquiry] = {}
        self._is_idle: dict[object, bool] = {}
        self._passing_repros: dict[str, bool] = {}

    def fails(self, steps: Steps) -> Failure | None:
        return self._engine.probe(steps, _PROBE * self._budget.seconds)

    def prepared(self, prepare: Callable[[Probe], Hashable]) -> Any:
        if prepare not in self._prepared:
            self._prepared[prepare] = prepare(self)
        return self._prepared[prepare]

    def fails_check(self, name: str) -> Failure | None:
        if name not in self._inquiries:
            spec = self._specs[name]
            prepared = self.prepared(spec.prepare) if spec.prepare else None
            context = Context(self._seed, self._trials.reference, prepared)
            cases = [*self._failed_control(spec, context), *cases_of(spec, context)]
            self._inquiries[name] = inquiry = Inquiry(
                collections.deque(cases),
                lambda steps: self._feedback.simpler(steps, prepared),
                unheard={function for case in cases for function in case.questions},
            )
            share = min(_FIRST_ROUND / self._count, _LONGEST_CHECK / 3)
            self._engine.advance(inquiry, share * self._budget.seconds)
        return self._inquiries[name].failure

    def _failed_control(self, spec: CheckSpec, context: Context) -> list[Case]:
        """One of the check's controls, if the solution fails them all."""
        if not spec.controls:
            return []
        if spec.controls not in self._is_idle:
            self._is_idle[spec.controls] = all(map(self.fails, spec.controls(context)))
        if not self._is_idle[spec.controls]:
            return []
        return [context.reference.solve(next(iter(spec.controls(context))))]

    def _unmet_need(self, spec: CheckSpec) -> CheckSpec | None:
        for need in map(self._specs.__getitem__, spec.needs):
            if unmet := self._unmet_need(need) or (self.fails_check(need.name) and need):
                return unmet
        return None

    def run(self, progress: Progress) -> list[Check]:
        for spec in self._graded:
            if not self._unmet_need(spec):
                self.fails_check(spec.name)
            progress(self._settled())
        unfinished = self._unfinished()
        for count, inquiry in enumerate(unfinished):
            left = _BOTH_ROUNDS * self._budget.seconds - self._budget.used()
            seconds = min(left / (len(unfinished) - count), _LONGEST_CHECK * self._budget.seconds)
            self._engine.advance(inquiry, seconds)
            progress(self._settled())
        slips = self._charged_slips()
        return [self._result(spec, slips.get(spec.name)) for spec in self._graded]

    def _settled(self) -> dict[str, bool]:
        inquiries = {spec.name: self._inquiries.get(spec.name) for spec in self._graded}
        return {
            name: not one.failure
            for name, one in inquiries.items()
            if one and (one.failure or not one.waiting)
        }

    def _unfinished(self) -> list[Inquiry]:
        return [one for one in self._inquiries.values() if one.waiting and not one.failure]

    def _charged_slips(self) -> dict[str, Failure]:
        """Right values in the wrong types cost one check for each function: its lightest."""
        charged: dict[str, Failure] = {}
        specs = sorted(self._graded, key=lambda spec: (not spec.weight, spec.weight))
        asked = [spec.name for spec in specs if not self._unmet_need(spec)]
        functions = {one for name in asked for one in self._inquiries[name].slips}
        for function in sorted(functions - self._engine.charged):
            self._engine.charged.add(function)
            own = [name for name in asked if function in re.findall(r"\w+", name)]
            for name in own or asked:
                inquiry = self._inquiries[name]
                if function in inquiry.slips and not inquiry.failure and name not in charged:
                    if failure := self._engine.slip(inquiry, function):
                        charged[name] = failure
                    break
        return charged

    def _result(self, spec: CheckSpec, slip: Failure | None) -> Check:
        result = Check(spec.name, spec.weight, True, hidden=spec.hidden)
        if unmet := self._unmet_need(spec):
            name = "a hidden check" if unmet.hidden else repr(unmet.name)
            return replace(result, passed=False, headline=f"not run, since it needs {name} to pass")
        if not (failure := self._inquiries[spec.name].failure or slip):
            return result
        if self._repro_passes(failure):
            # If the student could never see the failure, it may be the grader's own.
            if not self._engine.passes_at_times(failure):
                raise OSError(f"{failure.step.call.name} fails in the grader, but its repro passes")
            failure = replace(failure, is_erratic=True)
        result = explained(result, failure, self._trials.session, self._feedback)
        if self._is_idle.get(spec.controls) and failure.cause == "wrong":
            return replace(result, hints=(*result.hints, _IDLE))
        return result

    def _repro_passes(self, failure: Failure) -> bool:
        why, session = failure.no_answer, self._trials.session
        if failure.is_erratic or self._budget.is_short:
            return False
        if why and (why.is_over_limit or not why.has_repro):
            return False
        key = why.text if why and why.at_start else session.repro(failure)
        if key not in self._passing_repros:
            self._passing_repros[key] = session.repro_passes(failure)
        return self._passing_repros[key]

    @property
    def is_lost(self) -> bool:
        """Whether the solution has missed a file or a module."""
        failures = (inquiry.failure for inquiry in self._inquiries.values())
        return any(one and one.no_answer and one.no_answer.is_lost for one in failures)

    def notes(self) -> list[str]:
        """What was left unasked or uncounted. They name no check, since it might be hidden."""
        inquiries = [one for one in self._inquiries.values() if not one.failure]
        notes = []
        if slow := sum(bool(one.waiting or one.skipped) for one in inquiries):
            notes.append(
                f"the solution is slow, so {counted(slow, 'check')} left out the later and larger "
                "cases. That costs no marks"
            )
        for name in dict.fromkeys(one.doubt.step.call.name for one in inquiries if one.doubt):
            notes.append(
                f"{name} failed once, but not when it was asked again, so that is not counted"
            )
        return notes
