"""What the editor asks of a clicked region, and that as a test to copy."""

from typing import Any, NamedTuple

from tilerules import carcassonne
from tilerules._views.spots import SIDES
from tilerules.carcassonne import CarcassonneMap, CarcassonneTile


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
    return [Question(method, (x, y, SIDES.index(edge))) for method in methods.get(kind, [])]


def written(answer: Any) -> str:
    """As Python, with a city's edges in order."""
    if isinstance(answer, tuple):
        return f"({answer[0]}, {{{', '.join(map(str, sorted(answer[1])))}}})"
    return repr(answer)


def course_name(tile: CarcassonneTile | None) -> str | None:
    for turns in range(4):
        for name in (f"tile{number:02}" for number in range(1, 17)):
            if CarcassonneTile(name, turns) == tile:
                return name + ".rotate()" * turns
    return None


def _in_course_terms(land: CarcassonneMap) -> list[str] | None:
    """Lines that a student's own modules can run, if those can make this map."""
    names = {square: course_name(land.get(*square)) for square in sorted(land.get_all_coords())}
    if land.get(0, 0) != carcassonne.tile01 or None in names.values():
        return None
    adds = [
        f"land.add({x}, {y}, carcassonne_tile.{name}, confirm=False)"
        for (x, y), name in names.items()
        if x or y
    ]
    return ["land = CarcassonneMap()", *adds]


def as_test(land: CarcassonneMap, place: tuple[Any, ...] | None) -> str:
    """pytest tests of the region at a place of `region_at`, or without one of the whole map."""
    if place:
        questions = traces(land.region_at(*place).kind, *place[:3])
    else:
        questions = [Question("score_final" if land.meeples() else "find_map_border", ())]
    checks = {one.method: f"{one} == {written(one.answer(land))}" for one in questions}
    is_for_course = bool(questions) and questions[0].method != "score_final"
    top = "# Tests your own modules: save it beside them, and run pytest.\n"
    top += "import carcassonne_tile\nfrom carcassonne_map import CarcassonneMap"
    if not (lines := is_for_course and _in_course_terms(land)):
        top = "# Tests tilerules itself. For your own modules, trace a road or a city on a map\n"
        top += "# that has the start tile and only the course's tiles.\n"
        top += "from tilerules.carcassonne import CarcassonneMap"
        rows = [f"    {line!r}" for line in land.to_notation().splitlines(keepends=True)]
        lines = ["land = CarcassonneMap.from_notation(", *(rows or ['    ""']), ")"]
        if place:
            points = land.region_at(*place).points
            checks["points"] = f"{Question('region_at', place)}.points == {points}"
    body = "".join(f"    {line}\n" for line in [*lines, "return land"])
    tests = (f"def test_{name}():\n    assert position().{it}\n" for name, it in checks.items())
    return "\n\n".join([f"{top}\n", f"def position():\n{body}", *tests])
