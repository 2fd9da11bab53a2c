"""Answers as JSON, which is all that leaves a student's process.

A tuple is an array, and any other container an object whose one key is its type. The worker loads
this file by itself, so it imports nothing of tilerules.
"""

from __future__ import annotations

import operator
from collections import deque
from collections.abc import Mapping, MappingView
from itertools import chain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# An answer's size counts its items, its characters and the bytes of its large numbers.
MOST_SIZE = 100_000
MOST_LEVELS = 20
# Python refuses to write much longer numbers in decimal.
MOST_BITS = 10_000
_ONLY_INT = frozenset([int])


class Opaque:
    """An object that is not plain data, or a line that could not be read."""

    __slots__ = ("items", "text", "type")

    def __init__(self, type: str, text: str, items: list[Any] | None = None) -> None:
        """`items` are those of another kind of collection, such as a dict's keys."""
        self.type, self.text, self.items = type, text, items

    def __repr__(self) -> str:
        return self.text


class Encoder:
    """Turns answers into what `json.dumps` takes. `size` is that of the last one."""

    size = 0

    def encode(self, value: object) -> Any:
        self.size = 0
        if value is None or type(value) is bool or (type(value) is int and -9999 < value < 9999):
            return value
        try:
            return self._encoded(value, 0)
        except OverflowError:
            name = type(value).__name__
            return {"object": [f"{name} of this size", f"<a very large or deep {name}>"]}

    def _items(self, value: Any, level: int) -> list[Any]:
        self.size += len(value)
        if self.size > MOST_SIZE or level > MOST_LEVELS:
            raise OverflowError
        # Most items are small numbers or tuples, and this spares each a call.
        items: list[Any] = []
        for item in value:
            if type(item) is int and -9999 < item < 9999:
                items.append(item)
            elif type(item) is tuple:
                items.append(self._items(item, level + 1))
            else:
                items.append(self._encoded(item, level + 1))
        return items

    def _count(self, size: int) -> None:
        self.size += size
        if self.size > MOST_SIZE:
            raise OverflowError

    def _encoded(self, value: Any, level: int) -> Any:
        if isinstance(value, tuple):
            return self._items(value, level)
        if value is None or isinstance(value, (bool, float)):
            return value
        if isinstance(value, str):
            self._count(len(value))
            return str.__str__(value)
        if isinstance(value, (list, set, frozenset)):
            return {"list" if isinstance(value, list) else "set": self._items(value, level)}
        if isinstance(value, Mapping):
            return {"dict": self._items(list(value.items()), level)}
        if isinstance(value, (MappingView, deque, range)):
            return {"other": [type(value).__name__, self._items(value, level)]}
        try:
            number = operator.index(value)
        except TypeError:
            kind = type(value)
            name = f"numpy.{kind.__name__}" if kind.__module__ == "numpy" else kind.__name__
            # Its own repr is the student's code, and could be wrong or slow without costing marks.
            return {"object": [name, f"<{name} object>"]}
        if number.bit_length() > MOST_BITS:
            raise OverflowError
        self._count(number.bit_length() // 64 * 8)
        return number


def is_table(rows: Any) -> bool:
    """Whether all that the rows hold is ints, as in most large answers. "" passes for a row."""
    try:
        return _ONLY_INT.issuperset(map(type, chain.from_iterable(rows)))
    except TypeError:
        return False


def decode(data: Any, is_key: bool = False) -> Any:
    """The reverse of `Encoder.encode`. A set inside a set or a key is a frozenset."""
    if type(data) is list:
        if data and type(data[0]) is list and is_table(data) and "" not in data:
            return tuple(map(tuple, data))
        return tuple([item if type(item) is int else decode(item, is_key) for item in data])
    if type(data) is not dict:
        return data
    ((kind, items),) = data.items()
    if kind == "object":
        return Opaque(str(items[0]), str(items[1]))
    if kind == "other":
        listed = [decode(item) for item in items[1]]
        return Opaque(str(items[0]), f"{items[0]}({listed})", listed)
    if kind == "dict":
        return {decode(key, True): decode(value) for key, value in items}
    container = list if kind != "set" else frozenset if is_key else set
    if is_table(items) and "" not in items:
        return container(map(tuple, items))
    return container([decode(item, kind == "set") for item in items])


def is_bug(error: Exception) -> bool:
    """Whether an exception comes from a mistake in the code, and so refuses no move."""
    if isinstance(error, AttributeError):
        # Python gives the name only to those that it raises itself.
        return getattr(error, "name", "") is not None
    bugs = NameError, NotImplementedError, RecursionError, ImportError, FileNotFoundError
    return isinstance(error, (*bugs, SyntaxError, MemoryError))
