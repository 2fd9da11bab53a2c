"""Answers as plain data, which is all that leaves a student's process."""

from dataclasses import dataclass
from typing import Any

_CONTAINERS = {"list": list, "tuple": tuple, "set": set}


@dataclass(frozen=True)
class Opaque:
    """An object that is not plain data, or a line that could not be read."""

    type: str
    text: str

    def __repr__(self) -> str:
        return self.text


def decode(data: Any) -> Any:
    """The reverse of the worker's `encode`."""
    if type(data) is not list:
        return data
    kind, *items = data
    if kind == "object":
        return Opaque(*map(str, items))
    items = [decode(item) if type(item) is list else item for item in items]
    return dict(items) if kind == "dict" else _CONTAINERS[kind](items)


def is_plain(value: object) -> bool:
    if isinstance(value, dict):
        return all(map(is_plain, value.items()))
    if isinstance(value, list | tuple | set | frozenset):
        return all(map(is_plain, value))
    return value is None or isinstance(value, int | float | str)


def simplified(value: Any) -> Any:
    """A copy, with named tuples and other subclasses as the types that they derive from."""
    if type(value) in (int, str):
        return value
    if isinstance(value, dict):
        return dict(map(simplified, value.items()))
    for kind in _CONTAINERS.values():
        if isinstance(value, kind):
            return kind(map(simplified, value))
    return set(map(simplified, value)) if isinstance(value, frozenset) else value


def type_name(value: object) -> str:
    if isinstance(value, Opaque):
        return value.type
    return "None" if value is None else type(value).__name__


def in_order(items: Any) -> list[Any]:
    try:
        return sorted(items)
    except TypeError:
        return sorted(items, key=repr)


def show(value: object) -> str:
    """Like repr, with sets in order so that they can be compared by eye."""
    if isinstance(value, set | frozenset) and value:
        return "{" + ", ".join(map(show, in_order(value))) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(show, value)) + "]"
    if isinstance(value, tuple):
        return "(" + ", ".join(map(show, value)) + ("," if len(value) == 1 else "") + ")"
    return repr(value)
