"""The Carcassonne checks: their names, weights and parts."""

import functools
import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from tilerules._errors import RulesError
from tilerules.generators._builder import Shape
from tilerules.grading import _map_cases as maps
from tilerules.grading import _tile_cases as tiles
from tilerules.grading._map_cases import Topic
from tilerules.grading._script import Script, Step, solve
from tilerules.grading._tile_cases import Style

# Each part, with the highest tile that it needs.
PARTS = {"short-a": 4, "long-a": 12, "short-b": 16, "long-b": 16}

ROTATE_KEEPS = "rotate leaves its tile unchanged"
ROTATE_TURNS = "rotate turns clockwise"
ADD_FITS = "add takes a tile that fits"
ADD_FORCED = "add with confirm=False"


@dataclass(frozen=True)
class Plan:
    name: str
    weight: int
    cases: Callable[[random.Random, Style], Iterable[list[Step]]]
    needs_map: bool = False
    # For a check of one tile method, that method.
    method: str | None = None


def _tile_plans(first: int, last: int) -> list[Plan]:
    def plan(method: str) -> Plan:
        def cases(chance: random.Random, style: Style) -> Iterable[list[Step]]:
            return tiles.method_cases(method, range(first, last + 1))

        return Plan(f"{method} of tiles {first:02}-{last:02}", 1, cases, method=method)

    return [plan(method) for method in tiles.METHODS]


def _map_plan(name: str, weight: int, topic: Topic) -> Plan:
    return Plan(name, weight, topic.cases, needs_map=True)


def _road_plans(method: str) -> list[Plan]:
    near = (Shape.CROSSROADS_LOOP, Shape.TWO_CROSSROADS, Shape.LOOP_WITH_HOLE)
    kinds: list[tuple[str, int, tuple[Shape | None, ...]]] = [
        ("open roads", 7, (None,)),
        ("from a crossroads", 3, (None, Shape.CROSSROADS_LOOP, None, Shape.TWO_CROSSROADS)),
        ("near-loops", 2, near),
        ("loops", 2, (Shape.LOOP,)),
    ]
    return [
        _map_plan(f"{method}: {kind}", weight, Topic(maps.ask_trace(method, kind), shapes))
        for kind, weight, shapes in kinds
    ]


def _city_plan(kind: str, weight: int, ring: Shape, *, close_cities: bool) -> Plan:
    topic = Topic(maps.ask_trace("trace_city", kind), (None, None, ring), close_cities)
    return _map_plan(f"trace_city: {kind}", weight, topic)


_NEW_IN_PART = {
    "short-a": _tile_plans(1, 4),
    "long-a": [
        *_tile_plans(5, 12),
        Plan(ROTATE_KEEPS, 2, lambda _, style: tiles.unchanged_cases(style)),
        Plan(ROTATE_TURNS, 4, lambda _, style: tiles.rotation_cases(style)),
        _map_plan(ADD_FITS, 4, Topic(lambda _: [], ask_adds=True)),
        _map_plan(ADD_FORCED, 2, Topic(maps.ask_forced, ask_at_end=True)),
        _map_plan("add refuses a filled square", 2, Topic(maps.ask_filled)),
        _map_plan("add refuses a square that touches no tile", 2, Topic(maps.ask_apart)),
        _map_plan(
            "add refuses an edge that differs",
            4,
            Topic(maps.ask_mismatch, (None, Shape.LOOP_WITH_HOLE)),
        ),
        _map_plan("add with tryOnly=True", 2, Topic(maps.ask_try_only)),
        _map_plan("get", 3, Topic(maps.ask_get)),
        _map_plan("get_all_coords", 3, Topic(maps.ask_method("get_all_coords"))),
        _map_plan("find_map_border", 4, Topic(maps.ask_method("find_map_border"))),
    ],
    "short-b": [*_tile_plans(13, 16), *_road_plans("trace_road_one_direction")],
    "long-b": [
        *_road_plans("trace_road"),
        _city_plan("open cities", 5, Shape.CITY_RING, close_cities=False),
        _city_plan("closed cities", 5, Shape.CITY_RING, close_cities=True),
        _city_plan(
            "tiles with two cities", 4, Shape.CITY_RING_THROUGH_TWO_CITIES, close_cities=True
        ),
    ],
}


def plans(part: str) -> list[Plan]:
    """The checks of a part and of those before it, in the order in which they run."""
    if not isinstance(part, str) or part not in PARTS:
        raise RulesError(f"part must be one of {', '.join(PARTS)}, not {part!r}")
    names = list(PARTS)[: list(PARTS).index(part) + 1]
    chosen = [plan for name in names for plan in _NEW_IN_PART[name]]
    return sorted(chosen, key=lambda plan: plan.method is None)


@functools.lru_cache(maxsize=256)
def scripts(plan: Plan, seed: int, style: Style) -> list[Script]:
    """A check's cases. A class shares them, so they are made once."""
    cases = (steps for steps in plan.cases(random.Random(f"{plan.name} {seed}"), style) if steps)
    solved = [solve(steps) for steps in cases]
    assert all(solved), f"a case of {plan.name!r} asks what the course leaves open"
    return [script for script in solved if script]
