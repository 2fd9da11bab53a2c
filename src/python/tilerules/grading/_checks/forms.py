"""The types that an answer may have.

`wire` has turned subclasses into their bases, so types are compared exactly, and a bool is no int.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from tilerules.grading._checks.calls import Mismatch
from tilerules.grading._checks.values import in_order, show, type_name
from tilerules.grading._checks.wire import Opaque

_SEQUENCES = {list, tuple}
_CONTAINERS = {*_SEQUENCES, set, frozenset, dict}
_KINDS = (bool, int, float, str, list, tuple, set, frozenset, dict)


class Misfit(NamedTuple):
    """A part of an answer that has the wrong type."""

    form: Form
    value: object
    words: str
    hint: str
    # Python that is false of this answer, and true of every right one.
    condition: str

    def mismatch(self) -> Mismatch:
        if isinstance(self.value, Opaque) and not self.value.type:
            return Mismatch(self.form.name, self.value.text, "")
        part, assertion = "" if self.words == "got" else self.words, f"assert {self.condition}, got"
        return Mismatch(self.form.name, show(self.value), assertion, part, self.hint)


class Form:
    """The types that a part of an answer may have. With none, it may have any.

    `items` are the forms of its first items, or of a dict's keys and values. `each` is that of any
    further item. `labels` are the names of the first items.
    """

    def __init__(
        self,
        name: str,
        types: tuple[type, ...],
        items: Sequence[Form] = (),
        each: Form | None = None,
        labels: Sequence[str] = (),
    ) -> None:
        self.name, self.types = name, types
        self.items, self.each, self.labels = items, each, labels
        self.length = len(items) if items and dict not in types else None

    def fits(self, value: Any) -> bool:
        if (kind := type(value)) not in self.types:
            return not self.types
        if kind in _SEQUENCES and self.items and self.length and not self.each:
            # Most of a large answer is short rows, such as pairs of ports.
            return len(value) == self.length and all(map(Form.fits, self.items, value))
        if kind not in _CONTAINERS:
            return True
        parts = _parts(value)
        return self._has_length(value) and all(map(Form.fits, self._forms(value), parts))

    def _has_length(self, value: Any) -> bool:
        if self.length is None:
            return True
        return len(value) >= self.length if self.each else len(value) == self.length

    def _forms(self, value: Any) -> Iterable[Form]:
        """The form of each of the value's parts."""
        if type(value) is dict:
            return itertools.cycle(self.items)
        return itertools.chain(self.items, itertools.repeat(self.each)) if self.each else self.items

    def misfit(self, value: Any, words: str = "got", place: str = "got") -> Misfit | None:
        """The first part that has the wrong type. `place` is Python for the value."""
        if self.fits(value):
            return None
        if type(value) not in self.types or not self._has_length(value):
            subject = "The answer" if words in ("got", "answer") else words
            hint = f"{subject} must {self._demand(value)}."
            return Misfit(self, value, words, hint, self._condition(value, place))
        parts = _parts(value)
        index, form = next(
            (index, form)
            for index, form in enumerate(self._forms(value))
            if not form.fits(parts[index])
        )
        inner, loop = self._reach(value, index, form, place)
        found = form.misfit(parts[index], self._words(value, index, words), inner)
        assert found
        condition = f"all({found.condition} {loop})" if loop else found.condition
        if others := [kind for kind in self.types if kind not in _CONTAINERS]:
            condition = f"(isinstance({place}, {_spelt(others)}) or {condition})"
        return found._replace(condition=condition)

    def _demand(self, value: Any) -> str:
        fault = f"length {len(value)}" if type(value) in self.types else f"type {type_name(value)}"
        return f"be {self.name}, but is of {fault}"

    def _condition(self, value: Any, place: str) -> str:
        if type(value) is bool and int in self.types:
            return f"not isinstance({place}, bool)"
        if type(value) not in self.types:
            return f"isinstance({place}, {_spelt(self.types)})"
        return f"{place} != {show(value)}" if self.each else f"len({place}) == {self.length}"

    def _words(self, value: Any, index: int, words: str) -> str:
        if type(value) is dict:
            key = list(value)[index // 2]
            return f"{words}[{show(key)}]" if index % 2 else f"a key of {words}"
        if type(value) in _SEQUENCES:
            return self.labels[index] if self.labels else f"{words}[{index}]"
        return f"({show(_parts(value)[index])} in {words})"

    def _reach(self, value: Any, index: int, form: Form, place: str) -> tuple[str, str]:
        """Python for a part, and the loop that finds it where right answers differ in order."""
        if type(value) in _SEQUENCES and index < len(self.items):
            return f"{place}[{index}]", ""
        is_value = type(value) is dict and index % 2
        return _loop(f"{place}.values()" if is_value else place)


class FormOf(Form):
    """The form of a right answer. An int will do for a float, and the reverse if `takes_floats`."""

    def __init__(self, right: Any, *, takes_floats: bool = False) -> None:
        self.right, self.takes_floats = right, takes_floats
        types: tuple[type, ...] = next(((kind,) for kind in _KINDS if isinstance(right, kind)), ())
        name = f"of type {types[0].__name__}" if types else ""
        if types == (float,) or (types == (int,) and takes_floats):
            types = (float, int)
        super().__init__(name, (set, frozenset) if isinstance(right, (set, frozenset)) else types)
        # The length of anything but a tuple is a matter of its value.
        self.length = len(right) if isinstance(right, tuple) else None

    def _forms(self, value: Any) -> Iterable[Form]:
        likes = self.right
        if likes and type(value) not in _SEQUENCES:
            # A member or a key is held to its equal in the right answer, or else to the first.
            equals, first = {key: key for key in self.right}, in_order(self.right)[0]
            if type(value) is dict:
                pairs = [(equals.get(key, first), self.right.get(key)) for key in value]
                likes = itertools.chain.from_iterable(pairs)
            else:
                likes = [equals.get(member, first) for member in _parts(value)]
        return (FormOf(like, takes_floats=self.takes_floats) for like in likes)

    def _demand(self, value: Any) -> str:
        if type(value) in self.types:
            return f"have {self.length} items, not {len(value)}"
        return f"be {self.name}, not {type_name(value)}"

    def _reach(self, value: Any, index: int, form: Form, place: str) -> tuple[str, str]:
        if type(value) in _SEQUENCES:
            return f"{place}[{index}]", ""
        if type(value) is dict and index % 2:
            return f"{place}[{show(list(value)[index // 2])}]", ""
        assert isinstance(form, FormOf)
        item, loop = _loop(place)
        return item, f"{loop} if {item} == {show(form.right)}"


ANYTHING = Form("anything", ())
PLAIN = Form("plain data", (type(None), *_KINDS))


def _parts(value: Any) -> Any:
    """A container's items in a fixed order. Those of a dict are each key and then its value."""
    if type(value) is dict:
        return list(itertools.chain.from_iterable(value.items()))
    return value if type(value) in _SEQUENCES else in_order(value)


def _loop(place: str) -> tuple[str, str]:
    item = "part" if place.startswith("item") else "item"
    return item, f"for {item} in {place}"


def _spelt(types: Iterable[type]) -> str:
    names = ["type(None)" if kind is type(None) else kind.__name__ for kind in types]
    if "set" in names and "frozenset" not in names:
        names.append("frozenset")
    return names[0] if len(names) == 1 else f"({', '.join(names)})"
