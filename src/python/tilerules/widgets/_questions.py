"""What the editor asks of a clicked region, and that as a test to copy."""

from typing import Any, NamedTuple

from tilerules import carcassonne
from tilerules.carcassonne import CarcassonneMap, CarcassonneTile

_SIDES = ["top", "right", "bottom", "left"]


class Question(NamedTuple):
    """A call of one of the map's methods."""

    method: str
    arguments: tuple[Any, ...]

    def __str__(self) -> str:
        return f"{self.method}({', '.join(map(repr, self.arguments))})"

    def answer(self, land: CarcassonneMap) -> Any:
        return getattr(land, self.method)(*self.arguments)


def traces(kind: str, x: int, y: int, edge: str) -> list[Question]:
    """The tracing assignment's calls for a region of this kind."""
    methods = {"road": ["trace_road_one_direction", "trace_road"], "city": ["trace_city"]}
    return [Question(method, (x, y, _SIDES.index(edge))) for method in methods.get(kind, [])]


def written(answer: Any) -> str:
    """As Python, with a city's edges in order."""
    if isinstance(answer, tuple):
        return f"({answer[0]}, {{{', '.join(map(str, sorted(answer[1])))}}})"
    return repr(answer)


def _course_name(tile: CarcassonneTile | None) -> str | None:
    for turns in range(4):
        for name in (f"tile{number:02}" for number in range(1, 17)):
            if CarcassonneTile(name, turns) == tile:
                return f"carcassonne_tile.{name}" + ".rotate()" * turns
    return None


def _in_course_terms(land: CarcassonneMap) -> list[str] | None:
    """Lines that a student's own modules can run, if those can make this map."""
    names = {square: _course_name(land.get(*square)) for square in sorted(land.get_all_coords())}
    if land.get(0, 0) != carcassonne.tile01 or None in names.values():
        return None
    adds = [
        f"land.add({x}, {y}, {name}, confirm=False)" for (x, y), name in names.items() if x or y
    ]
    return ["land = CarcassonneMap()", *adds]


def as_test(land: CarcassonneMap, place: tuple[Any, ...] | None) -> str:
    """A pytest test of the region at a place of `region_at`, or without one of the whole map."""
    region = land.region_at(*place) if place else None
    questions = traces(region.kind, *place[:3]) if region and place else []
    if not place:
        questions = [Question("score_final" if land.meeples() else "find_map_border", ())]
    checks = [f"assert land.{one} == {written(one.answer(land))}" for one in questions]
    is_for_course = bool(questions) and questions[0].method != "score_final"
    imports = "import carcassonne_tile\nfrom carcassonne_map import CarcassonneMap"
    if not (lines := is_for_course and _in_course_terms(land)):
        imports = "from tilerules.carcassonne import CarcassonneMap"
        rows = [f"    {line!r}" for line in land.to_notation().splitlines(keepends=True)]
        lines = ["land = CarcassonneMap.from_notation(", *(rows or ['    ""']), ")"]
        if region and place:
            checks.append(f"assert land.{Question('region_at', place)}.points == {region.points}")
    body = "".join(f"    {line}\n" for line in [*lines, *checks])
    return f"{imports}\n\n\ndef test_position():\n{body}"
