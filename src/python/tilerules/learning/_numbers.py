"""Checks on the numbers that `learning` is given."""

from collections.abc import Iterable

import numpy as np


def refuse_bools(values: Iterable[object], name: str) -> None:
    """Python counts a bool as an int. Here it is an item of a mask, given in place of its index."""
    if not {bool, np.bool_}.isdisjoint(map(type, values)):
        raise TypeError(f"{name} must be an int, not bool")
