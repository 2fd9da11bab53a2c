"""The administrator's checks, and the assignments that are made of them."""

import functools
from collections.abc import Iterator, Sequence

from tilerules.grading._assignment import Assignment
from tilerules.grading._assignments.tsuro import data
from tilerules.grading._assignments.tsuro.administrator import brief, compare, legality
from tilerules.grading._assignments.tsuro.administrator.feedback import AdministratorFeedback
from tilerules.grading._assignments.tsuro.administrator.purposes import PURPOSES
from tilerules.grading._assignments.tsuro.administrator.session import QuestionSession, TurnSession
from tilerules.grading._assignments.tsuro.administrator.turns import GOING_ON, SITUATIONS, turns
from tilerules.grading._checks.calls import Compare, Reference, Steps
from tilerules.grading._checks.spec import TYPES_CHECK, CheckSpec, Context, with_purposes
from tilerules.grading._running.command import CommandRunner
from tilerules.tsuro import to_plain

_ALLOWED = (legality.SAFE, legality.FORCED)


def _on_turns(name: str, weight: int, situations: Sequence[str], aspect: Compare) -> CheckSpec:
    def cases(context: Context) -> Iterator[Steps]:
        return ([turn.step(aspect)] for turn in turns(context.seed) if turn.situation in situations)

    return CheckSpec(name, weight, cases)


_OWN = {
    situation: _on_turns(name, weight, [situation], aspect)
    for situation, name, weight, aspect in [
        ("plain", "the mover draws one tile", 3, compare.drawing),
        ("hands returned", "eliminated hands go back to the pile", 3, compare.drawing),
        ("dragon taken", "the dragon is taken when the pile is empty", 2, compare.drawing),
        ("dragon kept", "the dragon stays while the pile is empty", 1, compare.drawing),
        ("holder draws", "the dragon's holder draws first", 2, compare.drawing),
        ("holder out", "the dragon passes on when its holder is out", 2, compare.drawing),
        ("one left", "the last player left wins", 2, compare.winners),
        ("all out", "the last players to go out win together", 2, compare.winners),
        ("full board", "all survivors win on a full board", 2, compare.winners),
    ]
}


def _turn_checks(*, pawns_may_be_left_out: bool) -> list[CheckSpec]:
    pawns_out = compare.eliminated_pawns(may_be_left_out=pawns_may_be_left_out)
    return [
        _on_turns("the tile is placed", 3, SITUATIONS, compare.tiles),
        _on_turns("pawns follow their paths", 5, SITUATIONS, compare.pawns_in_play),
        _on_turns("eliminated pawns stay at the edge", 1, SITUATIONS, pawns_out),
        _on_turns("the order of play", 3, GOING_ON, compare.order),
        _on_turns("the eliminated players", 3, GOING_ON, compare.eliminated),
        _on_turns("no tile is lost or doubled", 2, GOING_ON, compare.census),
        *(_OWN[situation] for situation in GOING_ON),
        _on_turns("no winner before the end", 2, GOING_ON, compare.winners),
        *(_OWN[situation] for situation in SITUATIONS if situation not in GOING_ON),
    ]


def _allowed(context: Context) -> list[Steps]:
    return [case for kind in _ALLOWED for case in legality.questions(context.seed)[kind][:3]]


def _refused(context: Context) -> list[Steps]:
    found = legality.questions(context.seed)
    return [case for kind in sorted(found.keys() - _ALLOWED, key=str) for case in found[kind][:2]]


def _on_questions(name: str, weight: int, kind: str) -> CheckSpec:
    return CheckSpec(
        f"legal_play {name}",
        weight,
        lambda given: legality.questions(given.seed)[kind],
        controls=_refused if kind in _ALLOWED else _allowed,
    )


_LEGALITY_CHECKS = [
    _on_questions("allows a safe tile in any rotation", 3, legality.SAFE),
    _on_questions("refuses a tile that is not in the hand", 2, legality.NOT_IN_HAND),
    _on_questions("refuses a loss that can be avoided", 3, legality.AVOIDABLE),
    _on_questions("finds the one way out", 2, legality.ONE_WAY_OUT),
    _on_questions("allows a forced loss", 2, legality.FORCED),
]


def _reference(*names: str, pawns_may_be_left_out: bool = False) -> Reference:
    return Reference(
        {name: getattr(data, name) for name in names},
        compare={"play_a_turn": compare.whole_turn(pawns_may_be_left_out=pawns_may_be_left_out)},
        argument=to_plain,
        is_stateless=True,
    )


@functools.cache
def turn_program() -> Assignment:
    return Assignment(
        "tsuro",
        files={},
        reference=_reference("play_a_turn"),
        checks=with_purposes(_turn_checks(pawns_may_be_left_out=False), PURPOSES),
        runner=CommandRunner(TurnSession),
        brief=brief.turn_program,
        feedback=AdministratorFeedback(is_program=True),
    )


@functools.cache
def legal_play_program() -> Assignment:
    return Assignment(
        "tsuro-legal-play",
        files={},
        reference=_reference("legal_play"),
        checks=with_purposes(_LEGALITY_CHECKS, PURPOSES),
        runner=CommandRunner(QuestionSession),
        brief=brief.legal_play_program,
        feedback=AdministratorFeedback(is_program=True),
    )


@functools.cache
def in_python() -> Assignment:
    return Assignment(
        "tsuro-python",
        files={"tsuro.py": ["legal_play", "play_a_turn"]},
        reference=_reference("legal_play", "play_a_turn", pawns_may_be_left_out=True),
        checks=with_purposes(
            [*_LEGALITY_CHECKS, *_turn_checks(pawns_may_be_left_out=True), TYPES_CHECK], PURPOSES
        ),
        feedback=AdministratorFeedback(is_program=False),
        reference_files={"tsuro.py": data.SOURCE},
        brief=brief.in_python,
        faults=f"{__package__}.faults",
    )
