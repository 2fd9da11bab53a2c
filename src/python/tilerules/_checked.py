"""Checks on the arguments of the package's Python functions."""

import numbers
import operator

from tilerules._errors import SettingError


def whole_number(value: int, name: str, low: int, high: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an int, not {type(value).__name__}") from None
    if not low <= number <= high:
        raise SettingError(f"{name} must be from {low} to {high}")
    return number


def seed(value: int) -> int:
    return whole_number(value, "seed", 0, 2**64 - 1)


def positive(value: float, name: str, high: float) -> float:
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    if not 0 < value <= high:
        raise SettingError(f"{name} must be above 0 and at most {high:g}")
    return float(value)


def named_number(text: str) -> tuple[str, float]:
    """The two parts of a text such as "get=5", or a ValueError."""
    name, _, number = text.rpartition("=")
    return name.strip(), float(number)
