"""The sixteen checks of a Tsuro turn, which the program and the Python form share."""

from collections.abc import Iterator, Sequence

from tilerules.grading._assignments.tsuro.administrator import compare
from tilerules.grading._assignments.tsuro.administrator.turns import GOING_ON, SITUATIONS, turns
from tilerules.grading._checks.calls import Steps
from tilerules.grading._checks.compare import Compare
from tilerules.grading._checks.spec import Criterion, Probe


def _criterion(name: str, weight: int, situations: Sequence[str], aspect: Compare) -> Criterion:
    def cases(seed: int, stalled: frozenset[str] | None) -> Iterator[Steps]:
        asked = set(situations) - (stalled or set())
        return ([turn.step(aspect)] for turn in turns(seed) if turn.situation in asked)

    return Criterion(name, weight, cases, _stalled if len(situations) > 1 else None)


def _stalled(probe: Probe) -> frozenset[str]:
    """The rare situations in which the solution hangs. Each has its own check to charge that."""
    failures = {situation: probe.fails_check(own) for situation, own in _OWN.items()}
    stalled = {name for name, failure in failures.items() if failure and failure.is_over_limit}
    return frozenset(stalled - {"plain", "hands returned"})


_OWN = {
    situation: _criterion(name, weight, [situation], aspect)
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


def turn_checks(*, pawns_may_be_left_out: bool) -> list[Criterion]:
    pawns_out = compare.eliminated_pawns(may_be_left_out=pawns_may_be_left_out)
    return [
        _criterion("the tile is placed", 3, SITUATIONS, compare.tiles),
        _criterion("pawns follow their paths", 5, SITUATIONS, compare.pawns_in_play),
        _criterion("eliminated pawns stay at the edge", 1, SITUATIONS, pawns_out),
        _criterion("the order of play", 3, GOING_ON, compare.order),
        _criterion("the eliminated players", 3, GOING_ON, compare.eliminated),
        _criterion("no tile is lost or doubled", 2, GOING_ON, compare.census),
        *(_OWN[situation] for situation in GOING_ON),
        _criterion("no winner before the end", 2, GOING_ON, compare.winners),
        *(_OWN[situation] for situation in SITUATIONS if situation not in GOING_ON),
    ]
