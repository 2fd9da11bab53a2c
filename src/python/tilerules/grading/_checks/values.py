"""Plain data: numbers, text and None, in tuples, lists, sets and dicts."""

import ast
import json
import sys
from typing import Any

from tilerules.grading._checks.wire import Encoder, Opaque, decode


def is_plain(value: object) -> bool:
    if isinstance(value, dict):
        return all(map(is_plain, value.items()))
    if isinstance(value, (list, tuple, set, frozenset)):
        return all(map(is_plain, value))
    return value is None or isinstance(value, (int, float, str))


def simplified(value: Any, is_key: bool = False) -> Any:
    """A copy, with named tuples and other subclasses as the types that they derive from."""
    if isinstance(value, tuple):
        return tuple([item if type(item) is int else simplified(item, is_key) for item in value])
    if isinstance(value, list):
        return [simplified(item) for item in value]
    if isinstance(value, (set, frozenset)):
        return (frozenset if is_key else set)([simplified(item, True) for item in value])
    if isinstance(value, dict):
        return {simplified(key, True): simplified(item) for key, item in value.items()}
    return value


def is_literal(value: object) -> bool:
    """Whether the text of a call can hold the value, as it cannot hold infinity."""
    try:
        return bool(ast.literal_eval(repr(value)) == value)
    except (ValueError, SyntaxError, RecursionError, MemoryError):
        return False


def carried(value: object) -> object:
    """The answer as it would come from a student's process."""
    return decode(json.loads(json.dumps(Encoder().encode(value))))


def is_own_design(value: object) -> bool:
    """Whether it is an object of a solution's own class, as a Fraction or a list of them is not."""
    library = type(value).__module__.partition(".")[0]
    return library not in sys.stdlib_module_names and library != "numpy"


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
    """Python for the value, with sets in order so that they can be compared by eye."""
    if isinstance(value, (set, frozenset)) and value:
        text = "{" + ", ".join(map(show, in_order(value))) + "}"
        return text if isinstance(value, set) else f"frozenset({text})"
    if isinstance(value, list):
        return "[" + ", ".join(map(show, value)) + "]"
    if isinstance(value, tuple):
        return "(" + ", ".join(map(show, value)) + ("," if len(value) == 1 else "") + ")"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{show(key)}: {show(item)}" for key, item in value.items()) + "}"
    if isinstance(value, float) and repr(value) in ("inf", "-inf", "nan"):
        return f"float('{value}')"
    # The repr of a subclass, such as an enum, need not be Python.
    kind = next((kind for kind in (bool, int, float, str) if isinstance(value, kind)), None)
    return kind.__repr__(value) if kind else repr(value)
