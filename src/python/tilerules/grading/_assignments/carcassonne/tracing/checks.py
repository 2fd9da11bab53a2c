"""The Carcassonne project in four parts: tiles, the map, and tracing roads and cities.

The checks avoid faults that other checks charge for. A wrong or missing tile costs only the check
of its edges. If the start tile is wrong, maps are built away from it. If `rotate` changes its tile,
a copy is turned. If `get` is wrong, another method shows what `add` did. Without a working
`rotate`, only the shapes that need turned tiles are lost.

Nothing is asked that the course leaves open: sides out of range, `road_get_connection` without a
road, `city_connects` from a side without a city, `confirm=False` with `tryOnly=True`, a trace from
a missing tile, by a wrong side or over edges that differ, whether tiles are equal, changing a
returned set, or the name and the constructor of the tile class.
"""

import functools
import itertools
import random
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import replace

from tilerules._errors import RulesError
from tilerules.generators._builder import Face, Shape, course_faces
from tilerules.grading._assignment import Assignment
from tilerules.grading._assignments.carcassonne import PARTS
from tilerules.grading._assignments.carcassonne.feedback import INDEPENDENCE, has_two_maps
from tilerules.grading._assignments.carcassonne.tracing import maps, tiles, two_maps
from tilerules.grading._assignments.carcassonne.tracing.brief import brief
from tilerules.grading._assignments.carcassonne.tracing.feedback import TracingFeedback, map_before
from tilerules.grading._assignments.carcassonne.tracing.maps import Survey
from tilerules.grading._assignments.carcassonne.tracing.purposes import PURPOSES
from tilerules.grading._assignments.carcassonne.tracing.reference import FILES, REFERENCE, SOURCES
from tilerules.grading._assignments.carcassonne.tracing.tiles import Workarounds
from tilerules.grading._checks.calls import Case, Steps
from tilerules.grading._checks.spec import (
    TYPES_CHECK,
    CheckSpec,
    Context,
    Probe,
    Role,
    with_purposes,
)

Cases = Callable[[int, random.Random, Workarounds], Iterable[Steps]]
_OBSERVERS = ("get", "get_all_coords", "find_map_border")


def _queries(first: int, last: int) -> list[CheckSpec]:
    faces = [Face(number, 0) for number in range(first, last + 1)]

    def wrong_edges(probe: Probe) -> frozenset[Face]:
        return tiles.wrong_edges(probe, faces)

    def spec(method: str) -> CheckSpec:
        """A tile that is typed in wrongly costs only the check of its edges."""

        def cases(context: Context) -> list[Steps]:
            asked = [face for face in faces if face not in (context.prepared or ())]
            return [tiles.questions(face, [method]) for face in asked]

        name = f"{method} of tiles {first:02}-{last:02}"
        return CheckSpec(
            name, 1, cases, None if method == "get_edge" else wrong_edges, is_exhaustive=True
        )

    return [spec(method) for method in tiles.METHODS]


class _Checks:
    """Makes the checks for a course that has tiles up to `highest`."""

    def __init__(self, highest: int) -> None:
        self.faces = course_faces(highest)
        # The large cases of each check, and the checks of each of the map's methods.
        self._large: dict[str, Sequence[Cases]] = {}
        self._names: dict[str, list[str]] = {}

    def for_tiles(self, probe: Probe) -> Workarounds:
        return tiles.before_rotating(probe, self.faces)

    def for_maps(self, probe: Probe) -> Workarounds:
        return maps.find_workarounds(
            probe, tiles.after_rotating(probe, probe.prepared(self.for_tiles))
        )

    def for_adding(self, probe: Probe) -> Workarounds:
        """What `add` has done is seen through a method that passes its own check."""
        sound = next((name for name in _OBSERVERS if not probe.fails_check(name)), None)
        found: Workarounds = probe.prepared(self.for_maps)
        return replace(found, observer=sound or "get", add_is_unseen=not sound)

    def _adapted(self, name: str, sources: Sequence[Cases], context: Context) -> list[Steps]:
        """If stepping round faults leaves too little to ask, the check is asked in full.

        For a large check any case is enough, since it needs the small ones to pass.
        """

        def made(workarounds: Workarounds) -> list[Steps]:
            rng = random.Random(f"{name} {context.seed}")
            return [case for source in sources for case in source(context.seed, rng, workarounds)]

        adapted = made(found := context.prepared)
        if found.faces == self.faces:
            return adapted
        full = made(
            Workarounds(self.faces, observer=found.observer, add_is_unseen=found.add_is_unseen)
        )
        is_enough = adapted if context.needs else 2 * len(adapted) >= len(full)
        return adapted if is_enough else full

    def on_maps(
        self, method: str, name: str, weight: int, survey: Survey, *large: Cases
    ) -> CheckSpec:
        """A check of one of the map's methods. Its large cases are kept for `with_large`."""
        self._large[name] = replace(survey, is_large=True).cases, *large
        self._names.setdefault(method, []).append(name)
        cases = functools.partial(self._adapted, name, [survey.cases])
        prepare = self.for_adding if method == "add" else self.for_maps
        return CheckSpec(name, weight, cases, prepare, topic=_TOPICS.get(method, lambda _: None))

    def with_large(self, method: str, weight: float, small: list[CheckSpec]) -> list[CheckSpec]:
        """The method's checks, and one more with the large cases of them all."""

        def cases(context: Context) -> Iterable[Steps]:
            for name in context.needs:
                yield from self._adapted(name, self._large[name], context)

        name, needs = f"{method}: large maps", tuple(spec.name for spec in small)
        return [*small, CheckSpec(name, weight, cases, small[0].prepare, needs, role=Role.LARGE)]

    def independence(self, graded: Collection[str]) -> CheckSpec:
        """It asks the graded methods that pass their own checks; or if none does, all of them."""
        checks = {method: names for method, names in self._names.items() if names[0] in graded}

        def prepare(probe: Probe) -> tuple[Workarounds, tuple[str, ...]]:
            sound = (method for method in checks if not any(map(probe.fails_check, checks[method])))
            return probe.prepared(self.for_maps), tuple(sound) or tuple(checks)

        def cases(context: Context) -> Iterable[Steps]:
            return two_maps.cases(context.seed, *context.prepared)

        return CheckSpec(
            INDEPENDENCE, 3, cases, prepare, role=Role.INDEPENDENCE, topic=has_two_maps
        )

    def rotating(self) -> list[CheckSpec]:
        def unchanged(context: Context) -> Iterable[Steps]:
            yield from tiles.unchanged_cases(context.prepared)
            yield from tiles.new_tile_cases(context.prepared)

        def turned(context: Context) -> Iterable[Steps]:
            return tiles.rotation_cases(context.prepared)

        return [
            CheckSpec(
                "rotate leaves its tile unchanged", 2, unchanged, self.for_tiles, is_exhaustive=True
            ),
            CheckSpec("rotate turns clockwise", 4, turned, self.for_tiles, is_exhaustive=True),
        ]

    def adding(self) -> list[CheckSpec]:
        check = functools.partial(self.on_maps, "add")
        mismatch = Survey(maps.ask_mismatch, (None, Shape.LOOP_WITH_HOLE))
        small = [
            check("add takes a tile that fits", 4, Survey(lambda _: [], ask_adds=True)),
            check("add with confirm=False", 2, Survey(maps.ask_forced, ask_at_end=True)),
            check("add refuses a filled square", 2, Survey(maps.ask_filled)),
            check("add refuses a square that touches no tile", 2, Survey(maps.ask_apart)),
            check("add refuses an edge that differs", 4, mismatch),
            check("add with tryOnly=True", 2, Survey(maps.ask_try_only)),
        ]
        return [
            *self.with_large("add", 0.5, small),
            *self.looking("get", 3, maps.ask_get),
            *self.looking("get_all_coords", 3, maps.ask_method("get_all_coords")),
            *self.looking("find_map_border", 4, maps.ask_method("find_map_border")),
        ]

    def looking(self, method: str, weight: int, ask: maps.Asker) -> list[CheckSpec]:
        far_out = functools.partial(maps.far_out, method=method)
        small = self.on_maps(method, method, weight, Survey(ask), far_out)
        return self.with_large(method, 0.5, [small])

    def tracing(
        self, method: str, kind: str, weight: int, shapes: list[Shape | None], **long: bool
    ) -> CheckSpec:
        def longest(_: int, rng: random.Random, found: Workarounds) -> Iterable[Steps]:
            return maps.long_trace(rng, found, method, **long) if long else ()

        close_cities = method == "trace_city" and kind != "open cities"
        survey = Survey(maps.ask_trace(method, kind), tuple(shapes), close_cities)
        return self.on_maps(method, f"{method}: {kind}", weight, survey, longest)

    def roads(self, method: str) -> list[CheckSpec]:
        back, two = Shape.CROSSROADS_LOOP, Shape.TWO_CROSSROADS
        small = [
            self.tracing(method, "open roads", 7, [None], closed=False),
            self.tracing(method, "from a crossroads", 3, [None, back, None, two]),
            self.tracing(method, "near-loops", 2, [back, two, Shape.LOOP_WITH_HOLE]),
            self.tracing(method, "loops", 2, [Shape.LOOP], closed=True, loop=True),
        ]
        return self.with_large(method, 0.5, small)

    def cities(self) -> list[CheckSpec]:
        ring, broken = Shape.CITY_RING, Shape.CITY_RING_THROUGH_TWO_CITIES
        small = [
            self.tracing("trace_city", "open cities", 5, [None, None, ring], closed=False),
            self.tracing("trace_city", "closed cities", 5, [None, None, ring], closed=True),
            self.tracing("trace_city", "tiles with two cities", 4, [None, None, broken]),
        ]
        return self.with_large("trace_city", 1, small)


def _trace_topic(case: Case) -> Hashable:
    """The kind of road or city that is traced."""
    call, land = case.steps[-1].call, map_before(case)
    if land is None or not call.name.startswith("trace"):
        return None
    return (maps.city_kind if call.name == "trace_city" else maps.road_kind)(land, *call.arguments)


def _add_topic(case: Case) -> Hashable:
    """How the last `add` that is judged was called, its answer, and the state of its square."""
    asked = [n for n, step in enumerate(case.steps) if step.call.name == "add" and step.compare]
    if not asked or (land := map_before(case := case.first(asked[-1] + 1))) is None:
        return None
    call = case.steps[-1].call
    x, y, _ = call.arguments
    is_border = (x, y) in land.find_map_border()
    return tuple(call.keywords), case.answers[-1], land.get(x, y) is None, is_border


_TOPICS = {
    "add": _add_topic,
    **dict.fromkeys(["trace_road_one_direction", "trace_road", "trace_city"], _trace_topic),
}


@functools.cache
def _define(part: str, only_new: bool) -> Assignment:
    make = _Checks(PARTS[part])
    # Each part's checks of single tiles, and its other checks.
    parts: dict[str, Callable[[], tuple[list[CheckSpec], list[CheckSpec]]]] = {
        "short-a": lambda: (_queries(1, 4), []),
        "long-a": lambda: (_queries(5, 12), [*make.rotating(), *make.adding()]),
        "short-b": lambda: (_queries(13, 16), make.roads("trace_road_one_direction")),
        "long-b": lambda: ([], [*make.roads("trace_road"), *make.cities()]),
    }
    new = {name: parts[name]() for name in list(PARTS)[: list(PARTS).index(part) + 1]}
    checks = [one for group in zip(*new.values(), strict=True) for one in itertools.chain(*group)]
    names = {name: [spec.name for spec in itertools.chain(*new[name])] for name in new}
    graded = names[part] if only_new else [spec.name for spec in checks]
    general = [TYPES_CHECK] if part == "short-a" else [make.independence(graded), TYPES_CHECK]
    first_general = [INDEPENDENCE] if part == "long-a" else []
    whole = Assignment(
        "carcassonne",
        files=FILES,
        reference=REFERENCE,
        checks=with_purposes([*checks, *general], PURPOSES),
        feedback=TracingFeedback(names),
        reference_files=SOURCES,
        brief=functools.partial(brief, part, names[part] + first_general),
        faults=f"{__package__}.faults",
    )
    only = [*graded, *(spec.name for spec in general)]
    return whole.customized(only=only) if only_new else whole


def define(part: str, only_new: bool) -> Assignment:
    if not isinstance(part, str) or part not in PARTS:
        raise RulesError(f"part must be one of {', '.join(PARTS)}, not {part!r}")
    return _define(part, bool(only_new))
