"""The Carcassonne project in four parts: tiles, the map, and tracing roads and cities."""

import functools
import itertools
import random
from collections.abc import Callable, Iterable
from dataclasses import replace

from tilerules._errors import RulesError
from tilerules.generators._builder import Face, Shape, course_faces
from tilerules.grading._assignment import Assignment
from tilerules.grading._assignments.carcassonne import PARTS
from tilerules.grading._assignments.carcassonne.tracing import maps, tiles
from tilerules.grading._assignments.carcassonne.tracing.brief import brief
from tilerules.grading._assignments.carcassonne.tracing.feedback import TracingFeedback
from tilerules.grading._assignments.carcassonne.tracing.maps import Survey
from tilerules.grading._assignments.carcassonne.tracing.reference import FILES, REFERENCE, SOURCES
from tilerules.grading._assignments.carcassonne.tracing.tiles import Workarounds
from tilerules.grading._checks.calls import Steps
from tilerules.grading._checks.spec import CheckSpec, Context, Probe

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

    def on_maps(self, name: str, weight: int, *sources: Cases) -> CheckSpec:
        def made(seed: int, workarounds: Workarounds) -> list[Steps]:
            rng = random.Random(f"{name} {seed}")
            return [case for source in sources for case in source(seed, rng, workarounds)]

        def cases(context: Context) -> list[Steps]:
            """If stepping round faults leaves too little to ask, the check is asked in full."""
            seed, _, workarounds = context
            adapted = made(seed, workarounds)
            if workarounds.faces == self.faces:
                return adapted
            observer, is_unseen = workarounds.observer, workarounds.add_is_unseen
            full = made(seed, Workarounds(self.faces, observer=observer, add_is_unseen=is_unseen))
            return adapted if 2 * len(adapted) >= len(full) else full

        return CheckSpec(
            name, weight, cases, self.for_adding if name.startswith("add") else self.for_maps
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
        def fits(seed: int, rng: random.Random, workarounds: Workarounds) -> Iterable[Steps]:
            asked = Survey(lambda _: [], ask_adds=True)
            return asked.cases(seed, rng, replace(workarounds, force_adds=False))

        mismatch = Survey(maps.ask_mismatch, (None, Shape.LOOP_WITH_HOLE))
        on_maps = self.on_maps
        return [
            on_maps("add takes a tile that fits", 4, fits),
            on_maps("add with confirm=False", 2, Survey(maps.ask_forced, ask_at_end=True).cases),
            on_maps("add refuses a filled square", 2, Survey(maps.ask_filled).cases),
            on_maps("add refuses a square that touches no tile", 2, Survey(maps.ask_apart).cases),
            on_maps("add refuses an edge that differs", 4, mismatch.cases),
            on_maps("add with tryOnly=True", 2, Survey(maps.ask_try_only).cases),
            self.looking("get", 3, maps.ask_get),
            self.looking("get_all_coords", 3, maps.ask_method("get_all_coords"), maps.two_maps),
            self.looking("find_map_border", 4, maps.ask_method("find_map_border")),
        ]

    def looking(self, method: str, weight: int, ask: maps.Asker, *more: Cases) -> CheckSpec:
        far_out = functools.partial(maps.far_out, method=method)
        return self.on_maps(method, weight, Survey(ask).cases, *more, far_out)

    def tracing(
        self, method: str, kind: str, weight: int, shapes: list[Shape | None], **long: bool
    ) -> CheckSpec:
        close_cities = method == "trace_city" and kind != "open cities"
        sources: list[Cases] = [
            Survey(maps.ask_trace(method, kind), tuple(shapes), close_cities).cases
        ]
        if long:
            sources.append(lambda _, rng, found: maps.long_trace(rng, found, method, **long))
        return self.on_maps(f"{method}: {kind}", weight, *sources)

    def roads(self, method: str) -> list[CheckSpec]:
        back, two = Shape.CROSSROADS_LOOP, Shape.TWO_CROSSROADS
        return [
            self.tracing(method, "open roads", 7, [None], closed=False),
            self.tracing(method, "from a crossroads", 3, [None, back, None, two]),
            self.tracing(method, "near-loops", 2, [back, two, Shape.LOOP_WITH_HOLE]),
            self.tracing(method, "loops", 2, [Shape.LOOP], closed=True, loop=True),
        ]

    def cities(self) -> list[CheckSpec]:
        ring, broken = Shape.CITY_RING, Shape.CITY_RING_THROUGH_TWO_CITIES
        return [
            self.tracing("trace_city", "open cities", 5, [None, None, ring], closed=False),
            self.tracing("trace_city", "closed cities", 5, [None, None, ring], closed=True),
            self.tracing("trace_city", "tiles with two cities", 4, [None, None, broken]),
        ]


@functools.cache
def _define(part: str, only_new: bool) -> Assignment:
    make = _Checks(PARTS[part])
    # Each part's checks of single tiles, and its other checks.
    new = {
        "short-a": (_queries(1, 4), []),
        "long-a": (_queries(5, 12), [*make.rotating(), *make.adding()]),
        "short-b": (_queries(13, 16), make.roads("trace_road_one_direction")),
        "long-b": ([], [*make.roads("trace_road"), *make.cities()]),
    }
    so_far = [new[name] for name in list(PARTS)[: list(PARTS).index(part) + 1]]
    checks = [check for group in zip(*so_far, strict=True) for check in itertools.chain(*group)]
    names = {name: [spec.name for spec in itertools.chain(*new[name])] for name in new}
    whole = Assignment(
        "carcassonne",
        files=FILES,
        reference=REFERENCE,
        checks=checks,
        feedback=TracingFeedback(names),
        reference_files=SOURCES,
        brief=functools.partial(brief, part),
        faults=f"{__package__}.faults",
    )
    return whole.customized(only=names[part]) if only_new else whole


def define(part: str, only_new: bool) -> Assignment:
    if not isinstance(part, str) or part not in PARTS:
        raise RulesError(f"part must be one of {', '.join(PARTS)}, not {part!r}")
    return _define(part, bool(only_new))
