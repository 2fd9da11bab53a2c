"""The Tsuro administrator as two Python functions on plain data."""

import functools

from tilerules.grading._assignment import Assignment
from tilerules.grading._assignments.tsuro import data as tsuro_data
from tilerules.grading._assignments.tsuro.administrator import legality
from tilerules.grading._assignments.tsuro.administrator.checks import turn_checks
from tilerules.grading._assignments.tsuro.administrator.feedback import TsuroHooks
from tilerules.grading._checks.spec import Criterion, Option

HELP = "legal_play and play_a_turn on plain data: tsuro.py"
OPTIONS: list[Option] = []


def _legality(name: str, weight: int, kind: str) -> Criterion:
    return Criterion(f"legal_play {name}", weight, lambda seed, _: legality.questions(seed)[kind])


@functools.cache
def define() -> Assignment:
    return Assignment(
        "tsuro-python",
        files={"tsuro.py": ["legal_play", "play_a_turn"]},
        reference=tsuro_data,
        checks=[
            _legality("allows a safe tile in any rotation", 3, legality.SAFE),
            _legality("refuses a tile that is not in the hand", 2, legality.NOT_IN_HAND),
            _legality("refuses a loss that can be avoided", 3, legality.AVOIDABLE),
            _legality("finds the one way out", 2, legality.ONE_WAY_OUT),
            _legality("allows a forced loss", 2, legality.FORCED),
            *turn_checks(pawns_may_be_left_out=True),
        ],
        _hooks=TsuroHooks(is_program=False),
    )
