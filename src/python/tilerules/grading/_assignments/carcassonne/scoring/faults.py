"""Faults that students' tests should catch in the rules checker. Each is given its `map`."""

import collections
from collections.abc import Callable, Iterable
from typing import Any

from tilerules import IllegalMoveError
from tilerules.carcassonne import Region
from tilerules.grading._checks.spec import Fault


def _not_refusing(reason: str) -> Callable[..., None]:
    def wrong(right: Any, *given: Any) -> None:
        try:
            right(*given)
        except IllegalMoveError as error:
            if error.reason != reason:
                raise

    return wrong


def _paid(
    points: Callable[[Region], int] = lambda region: region.points,
    players: Callable[[Region], Iterable[Any]] = lambda region: region.winners,
) -> Callable[..., object]:
    def score_completed(_: Any, land: Any) -> object:
        scores = collections.Counter[Any]()
        for region in land.map.completed_regions():
            for player in players(region):
                scores[player] += points(region)
        return dict(scores)

    return score_completed


def _in_the_end(kind: str, change: Callable[[Region], int]) -> Callable[..., object]:
    def score_final(right: Any, land: Any) -> object:
        scores = collections.Counter(right(land))
        for region in land.map.regions():
            if region.kind == kind and not region.complete:
                scores.update(dict.fromkeys(region.winners, change(region)))
        return dict(+scores)

    return score_final


def _counted_twice(region: Region) -> int:
    again = 0 if region.kind == "cloister" else len(region.spots) - len(region.tiles)
    return region.points + again * (2 if region.kind == "city" else 1)


FAULTS = [
    Fault(
        "add_tile does not refuse a filled square",
        "add_tile refuses a filled square",
        "add_tile",
        _not_refusing("occupied"),
    ),
    Fault(
        "add_tile does not refuse a square that touches no tile",
        "add_tile refuses a square that touches no tile",
        "add_tile",
        _not_refusing("not_adjacent"),
    ),
    Fault(
        "add_tile does not refuse an edge that differs",
        "add_tile refuses an edge that differs",
        "add_tile",
        _not_refusing("edge_mismatch"),
    ),
    Fault(
        "place_meeple does not refuse the center without a cloister",
        "place_meeple refuses the center without a cloister",
        "place_meeple",
        _not_refusing("no_such_region"),
    ),
    Fault(
        "place_meeple does not refuse an occupied region",
        "place_meeple refuses an occupied region",
        "place_meeple",
        _not_refusing("region_occupied"),
    ),
    Fault(
        "place_meeple counts along an edge the wrong way",
        "score_final: fields",
        "place_meeple",
        lambda right, land, who, edge, n: right(land, who, edge, None if n is None else 2 - n),
    ),
    Fault(
        "a completed road is a point short",
        "score_completed: roads",
        "score_completed",
        _paid(lambda region: region.points - 1 if region.kind == "road" else region.points),
    ),
    Fault(
        "pennants count for nothing in a completed city",
        "score_completed: pennants",
        "score_completed",
        _paid(lambda region: region.points - 2 * region.pennants),
    ),
    Fault(
        "a completed cloister is not scored",
        "score_completed: cloisters",
        "score_completed",
        _paid(players=lambda region: () if region.kind == "cloister" else region.winners),
    ),
    Fault(
        "a tile that a region meets twice counts twice",
        "score_completed: a tile counts once",
        "score_completed",
        _paid(_counted_twice),
    ),
    Fault(
        "a tie pays only one player",
        "score_completed: ties",
        "score_completed",
        _paid(players=lambda region: list(region.winners)[:1]),
    ),
    Fault(
        "an outvoted player scores too",
        "score_completed: outvoted players",
        "score_completed",
        _paid(players=lambda region: {meeple.player for meeple in region.meeples}),
    ),
    Fault(
        "recover_meeples lists only one of several",
        "recover_meeples takes those of completed regions",
        "recover_meeples",
        lambda right, land: right(land)[:1],
    ),
    Fault(
        "an open city is scored at the end as if it were complete",
        "score_final: cities",
        "score_final",
        _in_the_end("city", lambda region: region.points),
    ),
    Fault(
        "an open cloister does not count its own tile",
        "score_final: cloisters",
        "score_final",
        _in_the_end("cloister", lambda _: -1),
    ),
    Fault(
        "a field is paid for open cities too",
        "score_final: fields",
        "score_final",
        _in_the_end("field", lambda field: 3 * sum(not city.complete for city in field.cities)),
    ),
]
