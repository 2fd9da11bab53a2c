"""A right solution of the tracing project, and faults that students' tests should catch in it."""

from dataclasses import replace
from typing import Any

from tilerules import carcassonne
from tilerules.generators._builder import course_faces
from tilerules.grading._assignment import Assignment
from tilerules.grading._assignments.carcassonne import PARTS
from tilerules.grading._assignments.carcassonne.tracing.checks import define
from tilerules.grading._assignments.carcassonne.tracing.reference import FILES
from tilerules.grading._assignments.carcassonne.tracing.tiles import Workarounds
from tilerules.grading._checks.spec import Fault


class CarcassonneTile:
    """One of our tiles as a plain Python object, which a fault can change."""

    def __init__(self, tile: carcassonne.CarcassonneTile) -> None:
        self._tile = tile

    def __repr__(self) -> str:
        return repr(self._tile)

    def get_edge(self, side: int) -> str:
        return self._tile.get_edge(side)

    def edge_has_road(self, side: int) -> bool:
        return self._tile.edge_has_road(side)

    def edge_has_city(self, side: int) -> bool:
        return self._tile.edge_has_city(side)

    def has_crossroads(self) -> bool:
        return self._tile.has_crossroads()

    def road_get_connection(self, from_side: int) -> int:
        return self._tile.road_get_connection(from_side)

    def city_connects(self, sideA: int, sideB: int) -> bool:
        return self._tile.city_connects(sideA, sideB)

    def rotate(self) -> "CarcassonneTile":
        return CarcassonneTile(self._tile.rotate())


class _Map:
    """Our map, whose `get` gives back the very object that was added."""

    def __init__(self, start: CarcassonneTile) -> None:
        self._map = carcassonne.CarcassonneMap()
        self._tiles = {(0, 0): start}

    def get(self, x: int, y: int) -> CarcassonneTile | None:
        return self._tiles.get((x, y))

    def get_all_coords(self) -> Any:
        return self._map.get_all_coords()

    def find_map_border(self) -> Any:
        return self._map.find_map_border()

    def add(
        self, x: int, y: int, tile: CarcassonneTile, confirm: bool = True, tryOnly: bool = False
    ) -> bool:
        fits = self._map.add(x, y, tile._tile, confirm, tryOnly)
        if fits and not tryOnly:
            self._tiles[x, y] = tile
        return fits

    def trace_road_one_direction(self, x: int, y: int, side: int) -> Any:
        return self._map.trace_road_one_direction(x, y, side)

    def trace_road(self, x: int, y: int, side: int) -> Any:
        return self._map.trace_road(x, y, side)

    def trace_city(self, x: int, y: int, side: int) -> Any:
        return self._map.trace_city(x, y, side)


def right_solution() -> dict[str, dict[str, Any]]:
    """What each file defines. The tiles are new, since a fault may have changed earlier ones."""
    sides = {name: getattr(carcassonne, name) for name in ("N", "E", "S", "W", "CENTER")}
    names = FILES["carcassonne_tile.py"]
    tiles = {name: CarcassonneTile(getattr(carcassonne, name)) for name in names}

    class CarcassonneMap(_Map):
        def __init__(self) -> None:
            super().__init__(tiles["tile01"])

    return {
        "carcassonne_tile.py": {**sides, **tiles, "CarcassonneTile": CarcassonneTile},
        "carcassonne_map.py": {**sides, "CarcassonneMap": CarcassonneMap},
    }


def other_handouts() -> list[Assignment]:
    """Each part, and the checks of cities as earlier releases handed them out."""
    parts = [define(part, only_new=False) for part in PARTS]
    cities = [spec for spec in parts[-1].checks if spec.name.startswith("trace_city")]
    earlier = Workarounds(course_faces(16), spares_large_cities=False)
    return [
        *parts,
        replace(parts[-1], checks=[replace(spec, prepare=lambda _: earlier) for spec in cities]),
    ]


def _turning_itself(right: Any, tile: CarcassonneTile) -> Any:
    tile._tile = right(tile)._tile
    return CarcassonneTile(tile._tile)


def _takes_also(is_taken: Any) -> Any:
    def add(right: Any, land: Any, x: int, y: int, tile: Any, confirm: bool, only: bool) -> Any:
        if confirm and is_taken(land._map, x, y):
            return only or right(land, x, y, tile, False, False)
        return right(land, x, y, tile, confirm, only)

    return add


def _neighbours(land: carcassonne.CarcassonneMap, x: int, y: int) -> int:
    return sum(bool(land.get(*at)) for at in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)])


def _short_of_loops(right: Any, land: Any, x: int, y: int, side: int) -> Any:
    steps, ahead = right(land, x, y, side), land._map.trace_road_one_direction(x, y, side)
    return steps[:-1] if ahead and (*ahead[-1][:2], ahead[-1][3]) == (x, y, side) else steps


def _only_ahead(right: Any, land: Any, x: int, y: int, side: int) -> Any:
    steps = right(land, x, y, side)
    return steps[-1 - len(land._map.trace_road_one_direction(x, y, side)) :]


def _with_both_cities(right: Any, land: Any, x: int, y: int, side: int) -> Any:
    complete, edges = right(land, x, y, side)
    sides = [(x, y, n) for x, y, _ in edges for n in range(4) if land.get(x, y).edge_has_city(n)]
    return complete, {edge for start in sides for edge in right(land, *start)[1]}


FAULTS = [
    Fault(
        "get_edge calls a road's edge grass",
        "get_edge of tiles 01-04",
        "get_edge",
        lambda right, *given: right(*given).removesuffix("+road"),
    ),
    Fault(
        "edge_has_road is wrong on one side",
        "edge_has_road of tiles 01-04",
        "edge_has_road",
        lambda right, tile, side: side != 3 and right(tile, side),
    ),
    Fault(
        "edge_has_city takes a road for a city",
        "edge_has_city of tiles 01-04",
        "edge_has_city",
        lambda _, tile, side: tile._tile.get_edge(side) != "grass",
    ),
    Fault(
        "has_crossroads counts a road that only passes through",
        "has_crossroads of tiles 01-04",
        "has_crossroads",
        lambda _, tile: any(map(tile._tile.edge_has_road, range(4))),
    ),
    Fault(
        "a road goes straight on at a crossroads",
        "road_get_connection of tiles 01-04",
        "road_get_connection",
        lambda right, tile, side: (side + 2) % 4 if right(tile, side) < 0 else right(tile, side),
    ),
    Fault(
        "two cities on one tile are joined",
        "city_connects of tiles 05-12",
        "city_connects",
        lambda right, tile, *sides: right(tile, *sides) or all(map(tile.edge_has_city, sides)),
    ),
    Fault(
        "rotate changes its own tile", "rotate leaves its tile unchanged", "rotate", _turning_itself
    ),
    Fault(
        "rotate turns the wrong way",
        "rotate turns clockwise",
        "rotate",
        lambda right, tile: right(right(right(tile))),
    ),
    Fault(
        "add takes a filled square",
        "add refuses a filled square",
        "add",
        _takes_also(lambda land, x, y: land.get(x, y)),
    ),
    Fault(
        "add takes a square that touches no tile",
        "add refuses a square that touches no tile",
        "add",
        _takes_also(lambda land, x, y: not land.get(x, y) and not _neighbours(land, x, y)),
    ),
    Fault(
        "add overlooks a wrong edge where a square has several neighbours",
        "add refuses an edge that differs",
        "add",
        _takes_also(lambda land, x, y: not land.get(x, y) and _neighbours(land, x, y) > 1),
    ),
    Fault(
        "add lays the tile in spite of tryOnly",
        "add with tryOnly=True",
        "add",
        lambda right, *given: right(*given[:-1], False),
    ),
    Fault(
        "add checks the tile in spite of confirm=False",
        "add with confirm=False",
        "add",
        lambda right, *given: right(*given[:-2], True, given[-1]),
    ),
    Fault(
        "get_all_coords leaves out the start tile",
        "get_all_coords",
        "get_all_coords",
        lambda right, land: right(land) - {(0, 0)},
    ),
    Fault(
        "find_map_border has filled squares in it",
        "find_map_border",
        "find_map_border",
        lambda right, land: right(land) | {at for at in land._tiles if _neighbours(land._map, *at)},
    ),
    Fault(
        "trace_road_one_direction stops short of a crossroads",
        "trace_road_one_direction: open roads",
        "trace_road_one_direction",
        lambda right, *given: [step for step in right(*given) if step[3] != -1],
    ),
    Fault(
        "trace_road_one_direction ends a loop too early",
        "trace_road_one_direction: loops",
        "trace_road_one_direction",
        _short_of_loops,
    ),
    Fault(
        "trace_road leaves out the road behind", "trace_road: open roads", "trace_road", _only_ahead
    ),
    Fault("trace_road ends a loop too early", "trace_road: loops", "trace_road", _short_of_loops),
    Fault(
        "trace_city calls an open city complete",
        "trace_city: open cities",
        "trace_city",
        lambda right, *given: (True, right(*given)[1]),
    ),
    Fault(
        "trace_city calls a large closed city open",
        "trace_city: closed cities",
        "trace_city",
        lambda right, *given: (right(*given)[0] and len(right(*given)[1]) < 3, right(*given)[1]),
    ),
    Fault(
        "trace_city goes from one city of a tile to the other",
        "trace_city: tiles with two cities",
        "trace_city",
        _with_both_cities,
    ),
]
