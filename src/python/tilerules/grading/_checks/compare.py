"""Ways to judge an answer. They run in the grader's process, on plain data."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from types import CodeType
from typing import Any

from tilerules.grading._checks.calls import Call
from tilerules.grading._checks.values import Opaque, in_order, show, type_name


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


# It takes the call, the right answer and the student's.
Compare = Callable[[Call, Any, Any], Mismatch | None]


def exact(call: Call, expected: Any, got: Any) -> Mismatch | None:
    """Equal, and of the same type. A subclass will do, but a number is no bool."""
    if got == expected and _same_kind(expected, got):
        return None
    hint = _wrong_type(expected, got, "The answer") or _difference(expected, got)
    return Mismatch(show(expected), show(got), f"assert {_condition(expected)}, got", hint=hint)


def something(call: Call, expected: Any, got: Any) -> Mismatch | None:
    """An object is the student's own design, so only None or not None is compared."""
    if expected is None:
        return exact(call, None, got)
    return Mismatch("an object", "None", "assert got is not None") if got is None else None


def _same_kind(expected: Any, got: Any) -> bool:
    if isinstance(expected, tuple) and any(isinstance(item, bool) for item in expected):
        return all(map(_same_kind, expected, got))
    return isinstance(got, type(expected)) or isinstance(expected, float)


def _condition(expected: Any) -> str:
    if expected is None or isinstance(expected, bool):
        return f"got is {expected}"
    kind = "(set, frozenset)" if isinstance(expected, set) else type(expected).__name__
    condition = f"isinstance(got, {kind}) and got == {show(expected)}"
    for index, item in enumerate(expected if isinstance(expected, tuple) else ()):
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


def _difference(expected: Any, got: Any) -> str:
    """Points to where two long answers part."""
    if isinstance(expected, tuple):
        return next(filter(None, map(_difference, expected, got)), "")
    if not isinstance(expected, list | set) or expected == got or len(expected) + len(got) < 8:
        return ""
    if isinstance(expected, set):
        parts = [("Missing", expected - got), ("Not expected", got - expected)]
        return " ".join(f"{word}: {_few(items)}." for word, items in parts if items)
    for index, (wanted, found) in enumerate(zip(expected, got, strict=False)):
        if wanted != found:
            return f"Item {index} should be {show(wanted)}, not {show(found)}."
    return f"It should have {len(expected)} items, not {len(got)}."


def _few(items: set[Any]) -> str:
    more = f" and {len(items) - 4} more" if len(items) > 4 else ""
    return ", ".join(map(show, in_order(items)[:4])) + more


def accepted(call: Call, expected: Any, got: Any) -> Mismatch | None:
    """A legal move may return anything but False."""
    if got is not False:
        return None
    return Mismatch(
        "the move is taken, since it is legal", "False, a refusal", "assert got is not False"
    )


@dataclass(frozen=True)
class Shape:
    """The types that a part of an answer may have."""

    name: str
    types: tuple[type, ...]
    # The shape of each item in turn; or of every item, with `each`; or of a dict's keys and values.
    items: Sequence["Shape"] = ()
    each: "Shape | None" = None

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
            return len(value) == len(self.items) and all(map(Shape.fits, self.items, value))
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
            elif shape := self.items[index] if self.items else self.each:
                whole = f"list({place})" if isinstance(value, set) else place
                yield shape.misfit(item, f"{whole}[{index}]")


@functools.lru_cache(maxsize=8192)
def _compiled(source: str, mode: str) -> CodeType:
    return compile(source, "<comparison>", mode)


def first_difference(
    expected: Any, got: Any, views: Sequence[tuple[str, str]], preamble: str = ""
) -> Mismatch | None:
    """Compares the two answers by each view: a name, and a Python expression about `got`.

    A view is text so that the repro can assert the very expression that was compared.
    """
    scopes: list[dict[str, Any]] = [{"got": expected}, {"got": got}]
    for scope in scopes:
        exec(_compiled(preamble, "exec"), scope)
    for part, expression in views:
        code = _compiled(expression, "eval")
        wanted = eval(code, scopes[0])
        try:
            found = eval(code, scopes[1])
        except (TypeError, LookupError, AttributeError, ValueError):
            found = Opaque("", show(got))
        if found != wanted:
            assertion = f"{preamble}\nassert ({expression}) == {show(wanted)}".lstrip()
            return Mismatch(show(wanted), show(found), assertion, part)
    return None


def by_view(expression: str, part: str = "", shape: Shape | None = None) -> Compare:
    """Judges an answer by the value of an expression about `got`, such as "sorted(got)"."""
    _compiled(expression, "eval")

    def compare(call: Call, expected: Any, got: Any) -> Mismatch | None:
        misfit = shape.misfit(got) if shape else None
        return misfit or first_difference(expected, got, [(part, expression)])

    return compare
