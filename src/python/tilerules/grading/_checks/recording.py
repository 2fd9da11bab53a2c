"""An instructor's own checks: plain functions whose calls are recorded as cases."""

from __future__ import annotations

import contextlib
import functools
import inspect
import random
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NoReturn

from tilerules import _checked
from tilerules._errors import IllegalMoveError, RulesError
from tilerules._text import clipped
from tilerules.grading._checks import wire
from tilerules.grading._checks.calls import Call, Compare, Expression, Name, Reference, Step, Steps
from tilerules.grading._checks.compare import by_view, exact, something
from tilerules.grading._checks.spec import CheckSpec, Context
from tilerules.grading._checks.values import (
    carried,
    is_literal,
    is_own_design,
    is_plain,
    simplified,
)


def check(
    name: str | Callable[..., object] | None = None,
    *,
    weight: float = 1,
    needs: str | CheckSpec | Iterable[str | CheckSpec] = (),
    hidden: bool = False,
    cases: int = 20,
) -> Any:
    """Makes a check of a function `f(student)` or `f(student, seed)`.

    The function makes calls on `student` as on the solution's module. Each must give what the
    assignment's reference gives. With `seed`, it is run `cases` times, each with another seed.
    `needs` are the checks that must pass first. The name is the function's unless it is given.

    >>> from tilerules.grading import check
    >>> @check(weight=2)
    ... def a_negative_number(student): student.size(-2)
    >>> a_negative_number.name
    'a negative number'
    """
    needed = [needs] if isinstance(needs, str | CheckSpec) else needs
    names = tuple(need.name if isinstance(need, CheckSpec) else need for need in needed)
    _checked.whole_number(cases, "cases", 1, 10_000)

    def make(function: Callable[..., object]) -> CheckSpec:
        title = name if isinstance(name, str) else function.__name__.replace("_", " ")
        recorded = functools.partial(_recorded_cases, function, title, cases)
        return CheckSpec(title, weight, recorded, needs=names, hidden=hidden)

    return make(name) if callable(name) else make


def _recorded_cases(
    function: Callable[..., object], name: str, count: int, context: Context
) -> Iterator[Steps]:
    rng = random.Random(f"{name} {context.seed}")
    takes_seed = len(inspect.signature(function).parameters) > 1
    for _ in range(count if takes_seed else 1):
        recorder = _Recorder(context.reference)
        try:
            function(_Student(recorder), *([rng.getrandbits(32)] if takes_seed else []))
            steps = recorder.steps()
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.name == function.__name__]
            where = f", line {lines[0]}" if lines else ""
            cause = error if isinstance(error, RulesError) else repr(error)
            raise RulesError(f"the check {name!r} is faulty{where}: {cause}") from error
        yield steps


class _Recorder:
    def __init__(self, reference: Reference) -> None:
        self.reference = reference
        self.results: list[Recorded] = []

    def record(
        self, target: Expression, method: str | None, arguments: Any, keywords: Any
    ) -> Recorded:
        values = {key: self._argument(value) for key, value in keywords.items()}
        result = Recorded(self, Call(target, method, tuple(map(self._argument, arguments)), values))
        self.results.append(result)
        return result

    def _argument(self, value: object) -> object:
        if isinstance(value, _Named):
            return value._expression()
        value = self.reference.argument(value)
        if isinstance(value, Expression):
            return value
        if not is_plain(value):
            raise RulesError(f"an argument must be plain data, not {type(value).__name__}")
        if not is_literal(value := simplified(value)):
            raise RulesError(
                "an argument must be one that can be written out, and infinity, NaN, an enum or a "
                "set inside a set cannot"
            )
        return value

    def variable(self, call: Call) -> str:
        stem = self.reference.variable_names.get(call.name, "value")
        count = sum(result._step.into.startswith(stem) for result in self.results)
        return f"{stem}{count + 1}" if count else stem

    def steps(self) -> Steps:
        """Asks the reference, to learn which calls are refused and which answers are objects."""
        scope = self.reference.scope()
        steps = [self._completed(result._step, scope) for result in self.results]
        if not steps:
            raise RulesError("it makes no call")
        return self.reference.solve(steps).steps

    def _completed(self, step: Step, scope: dict[str, Any]) -> Step:
        if step.refusal is not None:
            return step
        try:
            value = step.oracle(scope) if step.oracle else step.call.evaluate(scope)
        except IllegalMoveError as error:
            return step._replace(refusal=error.reason)
        except Exception as error:
            raise RulesError(f"the reference has no answer to {step.source}: {error}") from None
        scope[step.into] = value
        if is_plain(value) and carried(value) != value:
            raise RulesError(
                f"no student could give the answer to {clipped(step.source, 100)}. An answer holds "
                f"no NaN, and at most {wire.MOST_SIZE:,} items and characters, "
                f"{wire.MOST_LEVELS} levels deep, and numbers of {wire.MOST_BITS:,} bits"
            )
        usual: Compare = exact if is_plain(value) else something
        compare = step.compare or self.reference.compare.get(step.call.name, usual)
        is_loose = compare is something and not (step.into or is_own_design(value))
        if is_loose and value is not None:
            raise RulesError(
                f"the answer to {clipped(step.source, 100)} is not plain data, so it could not be "
                "compared. Give numbers, text and None, in tuples, lists, sets and dicts"
            )
        if mismatch := compare(step.call, simplified(value), carried(value)):
            raise RulesError(f"the answer expected of {step.source} is no answer: {mismatch.hint}")
        return step._replace(compare=compare)


class _Named:
    """Something of the student's, on which calls can be made."""

    def __init__(self, recorder: _Recorder, name: str = "") -> None:
        self._recorder = recorder
        self._name = name

    def _expression(self) -> Expression:
        return Name(self._name)

    def __call__(self, *arguments: object, **keywords: object) -> Recorded:
        return self._recorder.record(self._expression(), None, arguments, keywords)

    def __getattr__(self, method: str) -> Callable[..., Recorded]:
        if method.startswith("__"):
            raise AttributeError(method)
        return lambda *arguments, **keywords: self._recorder.record(
            self._expression(), method, arguments, keywords
        )

    def _refuse(self, *_: object) -> NoReturn:
        raise RulesError(
            "a check cannot look at the student's answer, since it is recorded before any student "
            "runs. Make the call and it is compared with the reference, or use .expect(...)"
        )

    __bool__ = __iter__ = __len__ = __getitem__ = __eq__ = __ne__ = __lt__ = __gt__ = _refuse


class _Student:
    def __init__(self, recorder: _Recorder) -> None:
        self._recorder = recorder

    def __getattr__(self, name: str) -> _Named:
        names = self._recorder.reference.names
        if name not in names:
            raise RulesError(f"the assignment has no {name}, only {', '.join(names)}")
        return _Named(self._recorder, name)


class Recorded(_Named):
    """A recorded call. It can be an argument of later calls, or have its own methods called."""

    def __init__(self, recorder: _Recorder, call: Call) -> None:
        super().__init__(recorder)
        self._step = Step(call)

    def _expression(self) -> Expression:
        if not self._step.into:
            self._step = self._step._replace(into=self._recorder.variable(self._step.call))
        return Name(self._step.into)

    def expect(self, answer: object) -> Recorded:
        """Gives the right answer, or a function that finds it from the reference's object."""
        call = self._step.call

        def oracle(scope: Mapping[str, Any]) -> object:
            # The reference must keep in step where it knows the call.
            with contextlib.suppress(AttributeError, RulesError):
                call.evaluate(scope)
            return simplified(answer(call.target.evaluate(scope)) if callable(answer) else answer)

        self._step = self._step._replace(oracle=oracle, pinned=not callable(answer))
        return self

    def refused(self, cause: str = "the instructor's rules do not allow it") -> Recorded:
        """The call must raise or return False, whatever the reference does."""
        self._step = self._step._replace(oracle=lambda _: cause, refusal="", pinned=True)
        return self

    def compare(self, expression: str) -> Recorded:
        """Compares only a Python expression about the answer `got`, such as "sorted(got)"."""
        self._step = self._step._replace(compare=by_view(expression, expression))
        return self
