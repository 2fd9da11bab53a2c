"""A case as calls that print themselves, and the answers that the reference gives to them.

A student's code runs the very text that a call prints, so a repro does what its check did.
"""

from __future__ import annotations

import copy
import functools
import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tilerules._errors import IllegalMoveError, RulesError
from tilerules.grading._checks.values import simplified

# What a case may use besides the solution's own names, with the module that each comes from.
STANDARD_NAMES = {"deepcopy": "copy", "is_": "operator"}
_SIMPLE = (int, str, type(None))


class Expression:
    """A name or a call."""

    source: str
    # The names that it uses.
    names: frozenset[str]

    def __repr__(self) -> str:
        return self.source

    def __call__(self, *arguments: object, **keywords: object) -> Call:
        return Call(self, None, arguments, keywords)

    def call(self, method: str, /, *arguments: object, **keywords: object) -> Call:
        return Call(self, method, arguments, keywords)

    def evaluate(self, scope: Mapping[str, Any]) -> Any:
        raise NotImplementedError


class Name(Expression):
    """Something that the solution defines, or that an earlier step assigned."""

    def __init__(self, source: str) -> None:
        self.source, self.names = source, frozenset([source])

    def evaluate(self, scope: Mapping[str, Any]) -> Any:
        return scope[self.source]


class Call(Expression):
    """`target(...)`, or `target.method(...)`. An argument is plain data or an expression."""

    def __init__(
        self,
        target: Expression,
        method: str | None,
        arguments: tuple[Any, ...],
        keywords: Mapping[str, Any],
    ) -> None:
        self.target = target
        self.method = method
        self.arguments = arguments
        self.keywords = keywords
        self.name = method or target.source
        self.head = f"{target.source}.{method}" if method else target.source
        self.names = target.names
        # Most calls have only numbers and text, which the reference can be given as they are.
        self._is_simple = True
        for argument in (*arguments, *keywords.values()):
            if isinstance(argument, Expression):
                self.names |= argument.names
            if not isinstance(argument, _SIMPLE):
                self._is_simple = False
        listed = [*map(repr, arguments), *[f"{key}={value!r}" for key, value in keywords.items()]]
        self.source = f"{self.head}({', '.join(listed)})"

    def evaluate(self, scope: Mapping[str, Any]) -> Any:
        function = self.target.evaluate(scope)
        if self.method:
            function = getattr(function, self.method)
        if self._is_simple:
            return function(*self.arguments, **self.keywords)
        keywords = {key: _value(value, scope) for key, value in self.keywords.items()}
        return function(*[_value(argument, scope) for argument in self.arguments], **keywords)


def _value(argument: object, scope: Mapping[str, Any]) -> object:
    if isinstance(argument, Expression):
        return argument.evaluate(scope)
    # The reference may change its arguments, and a case is solved many times.
    return simplified(argument) if isinstance(argument, (list, dict, set, tuple)) else argument


@dataclass(frozen=True)
class Mismatch:
    """How an answer is wrong."""

    expected: str
    got: str
    # Python that fails on this answer, which it finds in `got`, and passes on a right one.
    assertion: str
    # The part of the answer that was compared, if not the whole.
    part: str = ""
    hint: str = ""
    # The values are right, but in the wrong types, as with a list for a set.
    is_only_form: bool = False


# It takes the call, the right answer and the student's.
Compare = Callable[[Call, Any, Any], Mismatch | None]


class Step(NamedTuple):
    """A call, and what is wanted of it."""

    call: Call
    # How its answer is judged. Without this it only sets the case up, and must merely not raise.
    compare: Compare | None = None
    into: str = ""
    # The reason for which the rules refuse the call. A refusal ends its case.
    refusal: str | None = None
    # Gives the answer in the reference's place, from the reference's variables.
    oracle: Callable[[Mapping[str, Any]], object] | None = None
    # The answer holds only after exactly these steps, so none of them may be left out.
    pinned: bool = False

    @property
    def is_question(self) -> bool:
        return self.compare is not None or self.refusal is not None

    @property
    def source(self) -> str:
        return f"{self.into} = {self.call.source}" if self.into else self.call.source


Steps = Sequence[Step]


@dataclass(frozen=True, eq=False)
class Case:
    """Steps with their right answers."""

    steps: tuple[Step, ...]
    answers: tuple[object, ...]

    @functools.cached_property
    def sources(self) -> tuple[str, ...]:
        return tuple(step.source for step in self.steps)

    @functools.cached_property
    def names(self) -> list[str]:
        """The names that must be imported."""
        used = set[str]().union(*{step.call.names for step in self.steps})
        return sorted(used - {step.into for step in self.steps})

    @functools.cached_property
    def key(self) -> object:
        """It is equal for cases that make the same calls and ask for the same answers."""
        return self.sources, *(step.is_question for step in self.steps)

    def first(self, count: int) -> Case:
        return self if count == len(self.steps) else Case(self.steps[:count], self.answers[:count])


class LeftOpen(RulesError):
    """A case asks what the assignment does not define."""


@dataclass(frozen=True, eq=False)
class Reference:
    """A right solution, as the names that it defines.

    It raises `IllegalMoveError` to refuse a move, and another `RulesError` for what is left open.
    """

    names: Mapping[str, Any]
    # How the answers of each function or method are judged, where not exactly.
    compare: Mapping[str, Compare] = field(default_factory=dict)
    # Turns one of our own objects into the form in which a solution takes it.
    argument: Callable[[object], object] = lambda value: value
    # What a repro calls the result of each function, where not "value".
    variable_names: Mapping[str, str] = field(default_factory=dict)
    # A call's answer depends on no earlier call.
    is_stateless: bool = False
    # The multiple of a small call's limits that each call of a case gets.
    limit_factor: Callable[[Steps], float] = lambda steps: 1

    def scope(self) -> dict[str, Any]:
        return {"deepcopy": copy.deepcopy, "is_": operator.is_, **self.names}

    def solve(self, steps: Steps) -> Case:
        scope = self.scope()
        if any(step.refusal is not None for step in steps[:-1]):
            raise LeftOpen("a refusal must be the last call of its case")
        answers = tuple([answer(step, scope) for step in steps])
        return Case(tuple(steps), answers)

    def variables(self, steps: Steps) -> dict[str, Any]:
        """What the reference's variables hold after these steps."""
        scope = self.scope()
        for step in steps:
            answer(step, scope)
        return {step.into: scope[step.into] for step in steps if step.into}


def answer(step: Step, scope: dict[str, Any]) -> object:
    """Makes the step's call on the reference. A refusal's answer is its cause, in words."""
    try:
        value = step.oracle(scope) if step.oracle else step.call.evaluate(scope)
    except IllegalMoveError as error:
        if step.refusal != error.reason:
            raise LeftOpen(f"{step.source} is refused: {error}") from None
        return str(error)
    except (RulesError, LookupError, AttributeError, TypeError) as error:
        raise LeftOpen(f"{step.source} has no answer: {error!r}") from None
    if step.refusal is not None and not step.oracle:
        raise LeftOpen(f"{step.source} is not refused")
    if value is False and not step.compare and not step.oracle:
        raise LeftOpen(f"{step.source} is refused")
    if step.into:
        scope[step.into] = value
    if step.oracle or not isinstance(value, (list, dict, set, frozenset, tuple)):
        return value
    # This also copies it, since a later call may change what this one returned.
    return simplified(value)
