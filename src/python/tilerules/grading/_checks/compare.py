"""Ways to judge an answer. They run in the grader's process, on plain data."""

import contextlib
import functools
import itertools
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from types import CodeType
from typing import Any

from tilerules.grading._checks.calls import Call, Compare, Mismatch, Step
from tilerules.grading._checks.values import in_order, show, type_name
from tilerules.grading._checks.wire import Opaque

# An answer that is longer than this, in characters, is hard to compare by eye.
_LONG = 60

REFUSED = 'assert got is False, "the call must be refused"'
# It writes Python that passes only on a right answer `got`, given the call and our own answer.
Assertion = Callable[[Call, Any], str]
ASSERTIONS = weakref.WeakKeyDictionary[Compare, Assertion]()


def mismatch_of(step: Step, expected: object, got: object) -> Mismatch | None:
    """How the answer to a step is wrong. A refusal's is False, however it was made."""
    if step.refusal is None:
        return step.compare(step.call, expected, got) if step.compare else None
    if got is False:
        return None
    wanted = "a refusal, by raising an exception or by returning False"
    return Mismatch(wanted, show(got), REFUSED, hint=f"The rules refuse it: {expected}.")


def asserted_by(assertion: Assertion) -> Callable[[Compare], Compare]:
    """Gives a comparison the form that it has in a hand-out's tests."""

    def register(compare: Compare) -> Compare:
        ASSERTIONS[compare] = assertion
        return compare

    return register


@asserted_by(lambda _, expected: f"assert {_condition(expected)}, repr(got)")
def exact(call: Call, expected: Any, got: Any) -> Mismatch | None:
    """Equal, and of the same type. A subclass will do, and an int for a float; 1 is no True."""
    if got == expected and _same_kind(expected, got):
        return None
    meant, wrong_type = _conformed(expected, got), _wrong_type(expected, got, "The answer")
    shown = show(expected), show(got)
    is_hard_to_see = wrong_type or max(map(len, shown)) > _LONG
    hints = _wrong_value(expected, meant, "answer") if is_hard_to_see else "", wrong_type
    return Mismatch(
        *shown,
        f"assert {_condition(expected)}, got",
        hint=" ".join(filter(None, hints)),
        is_only_form=meant == expected and _same_kind(expected, meant),
    )


@asserted_by(lambda _, expected: f"assert got is {'None' if expected is None else 'not None'}, got")
def something(call: Call, expected: Any, got: Any) -> Mismatch | None:
    """An object is the student's own design, so only None or not None is compared."""
    if expected is None:
        return exact(call, None, got)
    return Mismatch("an object", "None", "assert got is not None") if got is None else None


def _same_kind(expected: Any, got: Any) -> bool:
    if isinstance(expected, tuple | list) and bool in map(type, expected):
        return all(map(_same_kind, expected, got))
    return isinstance(got, type(expected)) or isinstance(expected, float)


def _condition(expected: Any) -> str:
    if expected is None or isinstance(expected, bool):
        return f"got is {expected}"
    kind = "(set, frozenset)" if isinstance(expected, set) else type(expected).__name__
    condition = f"isinstance(got, {kind}) and got == {show(expected)}"
    for index, item in enumerate(expected if isinstance(expected, tuple | list) else ()):
        if isinstance(item, bool):
            condition += f" and got[{index}] is {item}"
    return condition


def _wrong_type(expected: Any, got: Any, place: str) -> str:
    """Names the first value, however deep, whose type is not that of its like in `expected`."""
    if expected is None:
        return ""
    if not isinstance(got, type(expected)):
        return f"{place} must be of type {type_name(expected)}, not {type_name(got)}."
    if isinstance(expected, tuple) and len(got) != len(expected):
        return f"{place} must have {len(expected)} items, not {len(got)}."
    inner = "answer" if place == "The answer" else place
    pairs: list[tuple[Any, Any, str]] = []
    if isinstance(expected, tuple | list) and expected:
        for index, item in enumerate(got):
            pairs.append((expected[min(index, len(expected) - 1)], item, f"{inner}[{index}]"))
    elif isinstance(expected, set) and expected:
        like = in_order(expected)[0]
        pairs = [(like, item, f"({show(item)} in {inner})") for item in in_order(got)]
    elif isinstance(expected, dict) and expected:
        like_key, like = next(iter(expected.items()))
        for key, value in got.items():
            pairs.append((like_key, key, f"(the key {show(key)} of {inner})"))
            pairs.append((expected.get(key, like), value, f"{inner}[{show(key)}]"))
    return next(filter(None, (_wrong_type(*pair) for pair in pairs)), "")


def _conformed(expected: Any, got: Any) -> Any:
    """The answer in the types of the right one, as far as its meaning is plain."""
    if isinstance(expected, bool):
        return bool(got) if got in (None, 0, 1) else got
    if got is None and isinstance(expected, list | tuple | set | dict):
        return type(expected)()
    if isinstance(expected, list | tuple) and isinstance(got, list | tuple):
        likes = itertools.chain(expected, itertools.repeat(expected[-1] if expected else None))
        return type(expected)(map(_conformed, likes, got))
    if isinstance(expected, set) and isinstance(got, list | tuple):
        like = next(iter(expected), None)
        with contextlib.suppress(TypeError):
            if len(items := {_conformed(like, item) for item in got}) == len(got):
                return items
    return got


def _wrong_value(expected: Any, got: Any, place: str) -> str:
    """Points to where two answers part, among the parts whose types are right."""
    if isinstance(expected, tuple) and isinstance(got, tuple) and len(got) == len(expected):
        places = (f"{place}[{index}]" for index in range(len(got)))
        return next(filter(None, map(_wrong_value, expected, got, places)), "")
    if expected == got or _wrong_type(expected, got, place):
        return ""
    if isinstance(expected, set):
        parts = [("Missing", expected - got), ("Not expected", got - expected)]
        return " ".join(f"{word}: {_few(items)}." for word, items in parts if items)
    if not isinstance(expected, list):
        return "" if place == "answer" else f"{place} should be {show(expected)}, not {show(got)}."
    for index, (wanted, found) in enumerate(zip(expected, got, strict=False)):
        if wanted != found:
            return f"Item {index} should be {show(wanted)}, not {show(found)}."
    return f"It should have {len(expected)} items, not {len(got)}."


def _few(items: set[Any]) -> str:
    more = f" and {len(items) - 4} more" if len(items) > 4 else ""
    return ", ".join(map(show, in_order(items)[:4])) + more


@asserted_by(lambda *_: "assert got is not False, got")
def accepted(call: Call, expected: Any, got: Any) -> Mismatch | None:
    """A legal move may return anything but False."""
    if got is not False:
        return None
    return Mismatch(
        "the move is taken, since it is legal", "False, a refusal", "assert got is not False"
    )


@dataclass(frozen=True)
class Form:
    """The types that a part of an answer may have."""

    name: str
    types: tuple[type, ...]
    # The form of each item in turn; or of every item, with `each`; or of a dict's keys and values.
    items: Sequence["Form"] = ()
    each: "Form | None" = None

    def fits(self, value: Any) -> bool:
        if not isinstance(value, self.types):
            return False
        if isinstance(value, dict):
            return all(map(self.items[0].fits, value)) and all(
                map(self.items[1].fits, value.values())
            )
        if not isinstance(value, list | tuple | set):
            return True
        if self.items:
            return len(value) == len(self.items) and all(map(Form.fits, self.items, value))
        return not self.each or all(map(self.each.fits, value))

    def misfit(self, value: Any, place: str = "got", words: str = "") -> Mismatch | None:
        """The first part that has the wrong type. `place` is Python for the value."""
        if self.fits(value):
            return None
        if isinstance(value, Opaque) and not value.type:
            return Mismatch(self.name, value.text, "")
        assertion = (
            f"assert isinstance({place}, {' | '.join(kind.__name__ for kind in self.types)})"
        )
        problem = f"of type {type_name(value)}"
        if isinstance(value, list | tuple | set | dict) and isinstance(value, self.types):
            if isinstance(value, dict) or len(self.items) in (0, len(value)):
                return next(filter(None, self._inner_misfits(value, place)))
            assertion += f" and len({place}) == {len(self.items)}"
            problem = f"of length {len(value)}"
        words = words or ("" if place == "got" else place)
        hint = f"{words or 'The answer'} must be {self.name}, but is {problem}."
        return Mismatch(self.name, show(value), f"{assertion}, {place}", words, hint)

    def _inner_misfits(self, value: Any, place: str) -> Iterator[Mismatch | None]:
        for index, item in enumerate(value):
            if isinstance(value, dict):
                yield self.items[0].misfit(item, f"list({place})[{index}]", f"a key of {place}")
                yield self.items[1].misfit(value[item], f"{place}[{item!r}]")
            elif form := self.items[index] if self.items else self.each:
                whole = f"list({place})" if isinstance(value, set) else place
                yield form.misfit(item, f"{whole}[{index}]")


@functools.lru_cache(maxsize=8192)
def _compiled(source: str, mode: str) -> CodeType:
    return compile(source, "<comparison>", mode)


def first_difference(
    expected: Any, got: Any, views: Sequence[tuple[str, str]], preamble: str = ""
) -> Mismatch | None:
    """Compares the two answers by each view: a name, and a Python expression about `got`.

    A view is text so that the repro can assert the very expression that was compared.
    """
    right, given = {"got": expected}, {"got": got}
    exec(_compiled(preamble, "exec"), right)
    for part, expression in views:
        code = _compiled(expression, "eval")
        wanted, is_comparable = eval(code, right), True
        try:
            if len(given) == 1:
                exec(_compiled(preamble, "exec"), given)
            found = eval(code, given)
        except (TypeError, LookupError, AttributeError, ValueError, ArithmeticError):
            found, is_comparable = got, False
        if found != wanted or not is_comparable:
            assertion = f"{preamble}\nassert ({expression}) == {show(wanted)}".lstrip()
            return Mismatch(show(wanted), show(found), assertion, part, is_comparable=is_comparable)
    return None


def views_asserted(expected: Any, expressions: Iterable[str], preamble: str = "") -> str:
    """Python that passes where an answer `got` agrees with the right one in each view."""
    exec(_compiled(preamble, "exec"), scope := {"got": expected})
    lines = [
        f"assert (found := {one}) == {show(eval(_compiled(one, 'eval'), scope))}, found"
        for one in expressions
    ]
    return "\n".join([preamble, *lines]).lstrip()


def value_before_type(difference: Mismatch | None, misfit: Mismatch | None) -> Mismatch | None:
    """What to report of an answer that may be wrong in its values, its types, or both."""
    if not misfit:
        return difference
    if not difference:
        return replace(misfit, is_only_form=True)
    return replace(difference, hint=misfit.hint) if difference.is_comparable else misfit


def by_view(expression: str, part: str = "", form: Form | None = None) -> Compare:
    """Judges an answer by the value of an expression about `got`, such as "sorted(got)"."""
    _compiled(expression, "eval")

    @asserted_by(lambda _, expected: views_asserted(expected, [f"({expression})"]))
    def compare(call: Call, expected: Any, got: Any) -> Mismatch | None:
        misfit = form.misfit(got) if form else None
        return value_before_type(first_difference(expected, got, [(part, expression)]), misfit)

    return compare
