"""What makes a position an example of each check, given the regions that its last call is about."""

from collections.abc import Callable, Hashable, Sequence

from tilerules._errors import IllegalMoveError
from tilerules.carcassonne import CarcassonneMap, Region
from tilerules.grading._checks.calls import Call, Case, Reference

# It takes the map before the last call, and the regions that this call scores or puts a meeple on.
Test = Callable[[CarcassonneMap, Sequence[Region]], bool]


def scored_regions(land: CarcassonneMap, call: Call) -> list[Region]:
    if call.method in ("score_completed", "recover_meeples"):
        return [region for region in land.completed_regions() if region.meeples]
    if call.method == "score_final":
        return [region for region in land.regions() if region.meeples and not region.complete]
    return []


def topic(reference: Reference, test: Test, case: Case) -> Hashable:
    *before, last = case.steps
    if not (found := reference.variables(before).get(last.call.target.source)):
        return None
    if last.call.method != "place_meeple":
        return test(found.map, scored_regions(found.map, last.call))
    try:
        return test(found.map, [found.map.region_at(*found.square, *last.call.arguments[1:])])
    except IllegalMoveError as error:
        return error.reason


def _some(test: Callable[[Region], object]) -> Test:
    return lambda _, regions: any(map(test, regions))


def of_kind(kind: str) -> Test:
    return _some(lambda region: region.kind == kind)


anything = _some(lambda region: True)
pennants = _some(lambda region: region.pennants)
met_twice = _some(lambda region: len(region.spots) > len(region.tiles))
joined = _some(lambda region: len(region.meeples) > 1)
tied = _some(lambda region: len(region.winners) > 1)
outvoted = _some(lambda region: len({one.player for one in region.meeples}) > len(region.winners))
long = _some(lambda region: len(region.tiles) > 12)
beyond_a_neighbour = _some(lambda region: len(region.tiles) > 2)


def several(_: CarcassonneMap, regions: Sequence[Region]) -> bool:
    return len(regions) > 1


def other_meeples(land: CarcassonneMap, regions: Sequence[Region]) -> bool:
    return len(land.meeples()) > sum(len(region.meeples) for region in regions)


def shared_city(_: CarcassonneMap, regions: Sequence[Region]) -> bool:
    fields = (region for region in regions if region.kind == "field")
    cities = [city for field in fields for city in field.cities if city.complete]
    return len(set(cities)) < len(cities)
