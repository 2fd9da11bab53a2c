"""A helper module of the student's own."""

from enum import IntEnum


class Side(IntEnum):
    CENTER = -1
    N = 0
    E = 1
    S = 2
    W = 3


SIDES = [Side.N, Side.E, Side.S, Side.W]


def across(x, y, side):
    return x + (side == 1) - (side == 3), y + (side == 0) - (side == 2), SIDES[side - 2]
