"""All the checks of one running solution."""

import functools
import random
import threading
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from tilerules.grading._checks.calls import Case, Steps
from tilerules.grading._checks.outcomes import Cause, Failure
from tilerules.grading._checks.spec import CheckSpec, Context, Feedback, Probe, Role
from tilerules.grading._judging.explain import explained
from tilerules.grading._judging.smallest import smallest
from tilerules.grading._judging.verdicts import Examiner, Verdict
from tilerules.grading._results import Check
from tilerules.grading._running.session import Start

_IDLE = (
    "Code that always gives the same answer could pass this check. So it counts only if your "
    "code also answers a call like this one correctly."
)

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
        return _cases(spec.cases, context._replace(needs=spec.needs))


@functools.lru_cache(maxsize=512)
def _cases(make: Callable[[Context], Iterable[Steps]], context: Context) -> list[Case]:
    reference = context.reference
    made = sorted(filter(None, make(context)), key=reference.limit_factor)
    return [reference.solve(steps) for steps in made]


class Checking:
    """Runs the visible checks and then the hidden ones, and turns the findings into results."""

    def __init__(self, specs: Sequence[CheckSpec], examiner: Examiner, feedback: Feedback) -> None:
        self._specs = {spec.name: spec for spec in specs}
        self._graded = [spec for spec in specs if spec.is_graded]
        self._examiner, self._feedback = examiner, feedback
        self._limits = examiner.session.limits
        self._results: dict[str, Check] = {}
        # The first failure that came only after other cases, and each function's first wrong type.
        self._shared_state: Failure | None = None
        self._wrong_types: dict[str, Failure] = {}
        # How each check has fared whose answers the check of types has seen.
        self._outcomes: list[Failure | None] = []
        # Whether the solution has missed a file or a module.
        self.is_lost = False

    def run(self, seed: int, progress: Progress) -> list[Check]:
        """Hidden checks come last, so nothing that a solution keeps of them can reach a student."""
        for hidden in (False, True):
            self._begin(own_seed(seed, "hidden") if hidden else seed)
            specs = [spec for spec in self._graded if spec.hidden == hidden]
            for spec in specs:
                failure = self._unmet_need(spec) or self._failure(spec)
                if failure or spec.role not in (Role.INDEPENDENCE, Role.TYPES):
                    progress({spec.name: not failure})
            charged = self._charged(specs)
            self._results |= {one.name: self._result(one, charged.get(one.name)) for one in specs}
            progress({name: check.passed for name, check in self._results.items()})
        return [self._results[spec.name] for spec in self._graded]

    def _begin(self, seed: int) -> None:
        self._examiner.session.stop()
        self._seed = seed
        self._failures: dict[str, Failure | None] = {}
        self._type_mismatches: dict[str, dict[str, Failure]] = {}
        self._prepared: dict[Callable[[Probe], Hashable], Hashable] = {}
        self._failed_controls: dict[object, Failure | None] = {}
        # The steps that are left for probes, which together have those of one check.
        self._probe_steps = self._limits.check_steps
        self._probe_failure: Failure | None = None

    def _collector(self, role: Role) -> CheckSpec | None:
        """The check that faults of this kind cost, unless it has been reported as passed."""
        spec = next((spec for spec in self._graded if spec.role is role), None)
        result = self._results.get(spec.name) if spec else None
        return None if result and result.passed else spec

    def _verdict(self, case: Case, start: Start, steps: int, *, is_probe: bool = False) -> Verdict:
        """A failure that comes only after other cases goes to the check of independence."""
        if self._examiner.reference.is_stateless:
            start = Start.USED
        verdict = self._examiner.verdict(case, start, steps, is_probe=is_probe)
        failure = verdict.failure
        self.is_lost |= bool(failure and failure.no_answer and failure.no_answer.is_lost)
        if failure and failure.earlier is not None and self._collector(Role.INDEPENDENCE):
            self._shared_state = self._shared_state or failure
            return verdict._replace(failure=None)
        return verdict

    def fails(self, steps: Steps) -> Failure | None:
        if self._probe_steps <= 0:
            return None
        case = self._examiner.reference.solve(steps)
        failure, _, used = self._verdict(case, Start.RESET, self._probe_steps, is_probe=True)
        self._probe_steps -= used
        if failure and failure.earlier is not None:
            # No check can show it again, so it costs the one that is being prepared.
            self._probe_failure = failure
        if failure and failure.cause.is_limit:
            self._probe_steps = 0
            return None
        return failure

    def fails_check(self, name: str) -> Failure | None:
        failure = self._failure(self._specs[name])
        return None if failure and failure.cause.is_limit else failure

    def prepared(self, prepare: Callable[[Probe], Hashable]) -> Any:
        if prepare not in self._prepared:
            self._prepared[prepare] = prepare(self)
        return self._prepared[prepare]

    def _unmet_need(self, spec: CheckSpec) -> CheckSpec | None:
        for need in map(self._specs.__getitem__, spec.needs):
            if unmet := self._unmet_need(need) or (self._failure(need) and need):
                return unmet
        return None

    def _failure(self, spec: CheckSpec) -> Failure | None:
        """Runs the check's own cases when it is first asked for."""
        if spec.name not in self._failures:
            prepared = self.prepared(spec.prepare) if spec.prepare else None
            context = Context(self._seed, self._examiner.reference, prepared)
            failure, self._probe_failure = self._probe_failure, None
            failure = failure or self._failed_control(spec, context) or self._ask(spec, context)
            self._failures[spec.name] = failure
        return self._failures[spec.name]

    def _ask(self, spec: CheckSpec, context: Context) -> Failure | None:
        steps, start = self._limits.check_steps, Start.RESET
        mismatches = self._type_mismatches[spec.name] = {}
        for case in cases_of(spec, context):
            verdict = self._verdict(case, start, steps)
            for mismatch in verdict.type_mismatches:
                mismatches.setdefault(mismatch.step.call.name, mismatch)
            if verdict.failure:
                return verdict.failure
            steps = max(0, steps - verdict.steps)
            start = Start.RESET if self._shared_state else Start.USED
        return None

    def _failed_control(self, spec: CheckSpec, context: Context) -> Failure | None:
        """The first of the check's controls, unless the solution answers one of them rightly."""
        if spec.controls and spec.controls not in self._failed_controls:
            first = None
            for steps in spec.controls(context):
                case, most = context.reference.solve(steps), self._limits.check_steps
                failure = self._verdict(case, Start.RESET, most, is_probe=True).failure
                if not failure or failure.cause.is_limit or failure.earlier is not None:
                    first = failure
                    break
                first = first or failure
            self._failed_controls[spec.controls] = first
        return self._failed_controls.get(spec.controls)

    def _charged(self, specs: Sequence[CheckSpec]) -> dict[str, Failure]:
        """The checks that fail by what other checks' cases have shown."""
        charged = {}
        if (independence := self._collector(Role.INDEPENDENCE)) and self._shared_state:
            charged[independence.name] = self._shared_state
        return charged | self._charged_for_types(specs)

    def _charged_for_types(self, specs: Sequence[CheckSpec]) -> dict[str, Failure]:
        """Without a check of types, a function's wrong type costs the lightest that shows it."""
        types, charged = self._collector(Role.TYPES), dict[str, Failure]()
        asked = [spec for spec in specs if spec is not types]
        if types in specs and not (asked or self._outcomes):
            asked = [spec for spec in self._specs.values() if spec is not types and not spec.hidden]
        for spec in sorted(asked, key=lambda spec: (not spec.weight, spec.weight)):
            self._outcomes.append(failure := self._failure(self._unmet_need(spec) or spec))
            for function, mismatch in self._type_mismatches.get(spec.name, {}).items():
                if function not in self._wrong_types and (types or not failure):
                    self._wrong_types[function] = charged[spec.name] = mismatch
        if not types:
            return charged
        failure = next(iter(self._wrong_types.values()), None) or self._no_answer_to_judge()
        return {types.name: failure} if failure else {}

    def _no_answer_to_judge(self) -> Failure | None:
        """Neither doing nothing nor being too slow to answer earns the check of types."""
        for failure in filter(None, self._outcomes):
            is_silent = failure.step.call.name not in self._examiner.answered
            if all(self._outcomes) or (failure.cause.is_limit and is_silent):
                return failure
        return None

    def _result(self, spec: CheckSpec, charged: Failure | None) -> Check:
        result = Check(spec.name, spec.weight, True, hidden=spec.hidden)
        if unmet := self._unmet_need(spec):
            name = "a hidden check" if unmet.hidden else repr(unmet.name)
            return replace(result, passed=False, headline=f"not run, since it needs {name} to pass")
        own = self._failure(spec)
        if not (failure := own or charged):
            return result
        if spec.role is Role.TYPES and failure.cause is not Cause.TYPE:
            headline = f"not judged, because {failure.step.call.name} gave no right answer"
            return replace(result, passed=False, headline=headline)
        prepared = self._prepared.get(spec.prepare) if spec.prepare else None
        simpler = functools.partial(self._feedback.simpler, prepared=prepared)
        failure = smallest(self._examiner, failure, simpler, spec.topic)
        result = explained(result, failure, self._examiner.session, self._feedback)
        return replace(result, hints=(*result.hints, *self._hints(spec, failure)))

    def _hints(self, spec: CheckSpec, failure: Failure) -> Iterable[str]:
        if self._failed_controls.get(spec.controls) and failure.cause is Cause.WRONG:
            yield _IDLE
        if failure.cause is Cause.TYPE:
            function = failure.step.call.name
            yield f"Only this check loses points for the type that {function} returns."
            if spec.role is Role.TYPES and (others := self._wrong_types.keys() - {function}):
                yield f"These also return a wrong type: {', '.join(sorted(others))}."
