"""What each check of the tracing project is about, and which calls show that."""

from collections.abc import Callable
from typing import Any

from tilerules.carcassonne import CarcassonneMap, CarcassonneTile
from tilerules.grading._assignments.carcassonne.feedback import TWO_MAPS
from tilerules.grading._assignments.carcassonne.tracing.feedback import map_before
from tilerules.grading._assignments.carcassonne.tracing.maps import (
    LARGE_SIZES,
    city_kind,
    road_kind,
)
from tilerules.grading._assignments.carcassonne.tracing.reference import REFERENCE
from tilerules.grading._checks.calls import Call, Case, Expression, Step
from tilerules.grading._checks.spec import Purpose

Shows = Callable[[Case], object]
# It takes the map before the call, the call, and its answer.
MapTest = Callable[[CarcassonneMap, Call, Any], object]


def _asks(method: str, test: Callable[[Any], object] = lambda answer: True) -> Shows:
    def shows(case: Case) -> object:
        last = case.steps[-1]
        return last.call.name == method and last.is_question and test(case.answers[-1])

    return shows


def _on_map(method: str, test: MapTest) -> Shows:
    def shows(case: Case) -> object:
        land = map_before(case) if _asks(method)(case) else None
        return land and test(land, case.steps[-1].call, case.answers[-1])

    return shows


def _tile(expression: Expression) -> CarcassonneTile:
    tile: CarcassonneTile = expression.evaluate(REFERENCE.scope())
    return tile


def _two_city_sides(case: Case) -> bool:
    call = case.steps[-1].call
    first, second = call.arguments
    return bool(first != second and _tile(call.target).edge_has_city(second))


def _turning_would_show(case: Case) -> bool:
    """An edge is asked after a `rotate` that would have changed it, had it turned the tile."""
    call = case.steps[-1].call
    if call.name != "get_edge" or all(step.call.name != "rotate" for step in case.steps):
        return False
    return _tile(call.target).rotate().get_edge(*call.arguments) != case.answers[-1]


def _city_has_moved(case: Case) -> bool:
    """One turn has brought a city to a side which had none, and which a turn back would not."""
    call = case.steps[-1].call
    if call.name != "get_edge" or call.source.count("rotate") != 1:
        return False
    tile, (side,) = _tile(call.target), call.arguments
    return tile.edge_has_city(side) and not any(
        tile.edge_has_city((side + turns) % 4) for turns in (1, 2)
    )


def _add_before_get(case: Case, keyword: str) -> Step | None:
    """The `add` with that keyword, if the last call looks at its square straight after it."""
    if len(case.steps) < 2:
        return None
    add, get = case.steps[-2:]
    is_pair = keyword in add.call.keywords and get.call.name == "get"
    return add if is_pair and add.call.arguments[:2] == get.call.arguments else None


def _forces_a_refused_tile(case: Case) -> bool:
    if not (add := _add_before_get(case, "confirm")):
        return False
    (x, y, tile), land = add.call.arguments, map_before(case.first(len(case.steps) - 1))
    return bool(land and not land.get(x, y) and not land.add(x, y, _tile(tile), tryOnly=True))


def _only_tries(case: Case) -> bool:
    return bool(_add_before_get(case, "tryOnly")) and case.answers[-2:] == (True, None)


def _refusal(*, is_filled: bool, is_border: bool) -> Shows:
    def test(land: CarcassonneMap, call: Call, answer: object) -> bool:
        square = call.arguments[:2]
        state = square in land.get_all_coords(), square in land.find_map_border()
        # Adding on the start tile is left for students to think of in their own tests.
        return answer is False and state == (is_filled, is_border) and square != (0, 0)

    return _on_map("add", test)


def _gets_an_added_tile(case: Case) -> bool:
    call = case.steps[-1].call
    return isinstance(call.target, Call) and call.target.arguments != (0, 0)


def _road(method: str, kind: str, least: int) -> Shows:
    def test(land: CarcassonneMap, call: Call, road: list[tuple[int, ...]]) -> bool:
        # Only a start in the middle shows that `trace_road` goes both ways.
        ends = [step[:2] for step in road[:1] + road[-1:]]
        if (method, kind) == ("trace_road", "open roads") and call.arguments[:2] in ends:
            return False
        return len(road) >= least and road_kind(land, *call.arguments) == kind

    return _on_map(method, test)


def _city(kind: str) -> Shows:
    def test(land: CarcassonneMap, call: Call, city: tuple[bool, set[tuple[int, ...]]]) -> bool:
        return len({edge[:2] for edge in city[1]}) > 1 and city_kind(land, *call.arguments) == kind

    return _on_map("trace_city", test)


def _large(method: str) -> Purpose:
    def test(land: CarcassonneMap, call: Call, answer: object) -> object:
        return len(land) >= LARGE_SIZES[0] and answer

    return Purpose(
        f"`{method}` must also work on maps of up to 72 tiles, which can reach far in any "
        f"direction. You get these points only if the other checks of `{method}` pass.",
        _on_map(method, test),
    )


_TILE_METHODS = {
    "get_edge": Purpose("Every side of these tiles is checked.", _asks("get_edge")),
    "edge_has_road": Purpose("Every side of these tiles is checked.", _asks("edge_has_road", bool)),
    "edge_has_city": Purpose("Every side of these tiles is checked.", _asks("edge_has_city", bool)),
    "has_crossroads": Purpose("Each of these tiles is checked.", _asks("has_crossroads", bool)),
    "road_get_connection": Purpose(
        "Every side with a road is checked on these tiles.", _asks("road_get_connection")
    ),
    "city_connects": Purpose(
        "Every side with a city is checked on these tiles, together with each of the four sides.",
        _two_city_sides,
    ),
}
# Each kind of road, with the fewest tiles that show it.
_ROADS = {
    "open roads": ("The road has two ends, and does not come back to itself.", 2),
    "from a crossroads": ("The trace starts on a tile with a crossroads.", 2),
    "near-loops": (
        "The two ends of the road are close together or at the same crossroads, but the road "
        "is not a loop.",
        4,
    ),
    "loops": ("The road is a loop, so it has no end. Your code must stop after one round.", 4),
}
_CITIES = {
    "open cities": "At least one edge of the city faces an empty square, so it is not complete.",
    "closed cities": "No edge of the city faces an empty square, so it is complete.",
    "tiles with two cities": "The city reaches a tile that has two separate cities. The two are "
    "not connected on that tile.",
}
_ROAD_METHODS = ("trace_road_one_direction", "trace_road")

PURPOSES = {
    **{
        f"{method} of tiles {numbers}": purpose
        for method, purpose in _TILE_METHODS.items()
        for numbers in ("01-04", "05-12", "13-16")
    },
    "rotate leaves its tile unchanged": Purpose(
        "After `rotate`, the original tile must give the same answers as before. Every call of "
        "`rotate` must create a new object.",
        _turning_would_show,
    ),
    "rotate turns clockwise": Purpose(
        "What was on the north side is on the east side of the new tile, and so on. All the "
        "methods of a tile are checked after one to four rotations.",
        _city_has_moved,
    ),
    "add takes a tile that fits": Purpose(
        "`add` returns True for a legal move.", _asks("add", lambda answer: answer is True)
    ),
    "add with confirm=False": Purpose(
        "The tile is placed even where the rules would refuse it.", _forces_a_refused_tile
    ),
    "add refuses a filled square": Purpose(
        "The square already has a tile, so `add` returns False.",
        _refusal(is_filled=True, is_border=False),
    ),
    "add refuses a square that touches no tile": Purpose(
        "The square does not share a side with any tile, so `add` returns False. Touching only a "
        "corner is not enough.",
        _refusal(is_filled=False, is_border=False),
    ),
    "add refuses an edge that differs": Purpose(
        "One edge of the tile does not match the tile next to it, so `add` returns False.",
        _refusal(is_filled=False, is_border=True),
    ),
    "add with tryOnly=True": Purpose(
        "`add` tells whether the move is legal, but it does not place the tile.", _only_tries
    ),
    "get": Purpose(
        "`get` returns the tile that was placed on a square, or None if the square is empty.",
        _gets_an_added_tile,
    ),
    "get_all_coords": Purpose(
        "The answer has every square with a tile, including (0, 0).",
        _asks("get_all_coords", lambda squares: len(squares) > 1),
    ),
    "find_map_border": Purpose(
        "The answer has every empty square that shares a side with a tile.",
        _on_map("find_map_border", lambda land, *_: len(land) > 1),
    ),
    **{
        f"{method}: {kind}": Purpose(text, _road(method, kind, least))
        for method in _ROAD_METHODS
        for kind, (text, least) in _ROADS.items()
    },
    **{f"trace_city: {kind}": Purpose(text, _city(kind)) for kind, text in _CITIES.items()},
    **{
        f"{method}: large maps": _large(method)
        for method in (
            "add",
            "get",
            "get_all_coords",
            "find_map_border",
            *_ROAD_METHODS,
            "trace_city",
        )
    },
    **TWO_MAPS,
}
