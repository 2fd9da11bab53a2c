"""The tiles of a right solution of the student's own design, numbered from 1."""

from enum import Enum, IntEnum
from typing import NamedTuple


class Terrain(Enum):
    TOWN = "t"
    ROAD = "r"
    FARM = "f"
    ABBEY = "a"


class Edge(IntEnum):
    LEFT = 0
    TOP = 1
    RIGHT = 2
    BOTTOM = 3
    MIDDLE = 4


class Segment(NamedTuple):
    terrain: Terrain
    slots: frozenset  # of (edge, 0-2 clockwise)
    shield: bool


# A word is a segment: its terrain, then edges, each whole or with one slot. + is a shield.
PICTURES = [
    "a rB fLTRB0B2",
    "a fLTRB",
    "tLTRB+",
    "tT rLR fL2R0 fR2BL0",
    "tT fLRB",
    "tLR+ fT fB",
    "tLR fT fB",
    "tT tB fLR",
    "tT tR fLB",
    "tT rRB fR0B2L fR2B0",
    "tT rLB fRB0L2 fB2L0",
    "tT rL rR rB fL2R0 fR2B0 fB2L0",
    "tLT+ fRB",
    "tLT fRB",
    "tLT+ rRB fR0B2 fR2B0",
    "tLT rRB fR0B2 fR2B0",
    "tLTR+ fB",
    "tLTR fB",
    "tLTR+ rB fB0 fB2",
    "tLTR rB fB0 fB2",
    "rTB fT2RB0 fB2LT0",
    "rLB fL2TRB0 fB2L0",
    "rL rR rB fL2TR0 fR2B0 fB2L0",
    "rL rT rR rB fL2T0 fT2R0 fR2B0 fB2L0",
]
STARTER = 4


def read_segment(word, turns):
    terrain = Terrain(word[0])
    slots = {(Edge.MIDDLE, 0)} if terrain is Terrain.ABBEY else set()
    for name, after in zip(word, word[1:] + " ", strict=True):
        if name in "LTRB":
            edge = Edge(("LTRB".index(name) + turns) % 4)
            whole = [1] if terrain is Terrain.ROAD else [0, 1, 2]
            slots.update((edge, slot) for slot in ([int(after)] if after.isdigit() else whole))
    return Segment(terrain, frozenset(slots), word.endswith("+"))


def piece(number, turns):
    """The segment at each slot."""
    segments = [read_segment(word, turns) for word in PICTURES[number - 1].split()]
    return {slot: segment for segment in segments for slot in segment.slots}
