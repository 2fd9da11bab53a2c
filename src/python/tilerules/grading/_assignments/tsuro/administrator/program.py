"""The Tsuro administrator as a program, in any language, that speaks the course's XML."""

import functools

from tilerules.grading._assignment import Assignment
from tilerules.grading._assignments.tsuro import data as tsuro_data
from tilerules.grading._assignments.tsuro.administrator.checks import turn_checks
from tilerules.grading._assignments.tsuro.administrator.feedback import TsuroHooks
from tilerules.grading._checks.spec import Option

HELP = "play-a-turn in any language, over the course's protocol"
OPTIONS: list[Option] = []


@functools.cache
def define() -> Assignment:
    return Assignment(
        "tsuro",
        files={"tsuro.py": ["play_a_turn"]},
        reference=tsuro_data,
        checks=turn_checks(pawns_may_be_left_out=False),
        _hooks=TsuroHooks(is_program=True),
    )
