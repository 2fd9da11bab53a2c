"""Two maps that grow side by side, and are asked the same questions in turn."""

import itertools
import random
from collections.abc import Collection, Iterator

from tilerules.carcassonne import CarcassonneMap
from tilerules.generators._builder import SIDES, Face, Square
from tilerules.grading._assignments.carcassonne.tracing.maps import (
    MAP,
    NEW_MAP,
    Plan,
    road_kind,
)
from tilerules.grading._assignments.carcassonne.tracing.tiles import Workarounds
from tilerules.grading._checks.calls import Name, Step
from tilerules.grading._checks.compare import exact, something

_OTHER = Name("other")
_SIZES = ((2, 3), (4, 3), (5, 5))


def cases(seed: int, workarounds: Workarounds, methods: Collection[str]) -> Iterator[list[Step]]:
    """No tile is laid between a question to one map and the same question to the other."""
    rng = random.Random(f"two maps {seed}")
    for sizes in _SIZES:
        lands, steps = dict[Name, CarcassonneMap](), list[Step]()
        plans = (
            [(name, add) for add in Plan(size, seed=f"{seed} {name}").adds(workarounds)]
            for name, size in zip((MAP, _OTHER), sizes, strict=True)
        )
        for name, add in filter(None, itertools.chain(*itertools.zip_longest(*plans))):
            if name not in lands:
                lands[name] = CarcassonneMap()
                steps.append(Step(NEW_MAP.call, into=name.source))
                steps += _questions(lands, (0, 0), workarounds, methods, rng)
            is_forced = workarounds.force_adds or (workarounds.offset and len(lands[name]) == 1)
            tile, options = (
                workarounds.spell(Face(*add[2:])),
                {"confirm": False} if is_forced else {},
            )
            steps.append(Step(name.call("add", add.x, add.y, tile, **options)))
            lands[name].add(add.x, add.y, add.tile, confirm=False)
            steps += _questions(lands, add[:2], workarounds, methods, rng)
        yield steps


def _questions(
    lands: dict[Name, CarcassonneMap],
    square: Square,
    workarounds: Workarounds,
    methods: Collection[str],
    rng: random.Random,
) -> Iterator[Step]:
    """Each method about the newest tile's square, and each trace from the first tile too."""
    first = workarounds.offset, 0
    if square == (0, 0) != first:
        return
    tile = workarounds.spell(rng.choice(workarounds.faces))
    starts = [(*at, side) for at in dict.fromkeys([first, square]) for side in SIDES]
    for method in methods:
        if method in ("get_all_coords", "find_map_border"):
            yield from (Step(name.call(method), exact) for name in lands)
        elif method == "get":
            yield from (Step(name.call(method, *square), something) for name in lands)
        elif method == "add":
            yield from (
                Step(name.call(method, *square, tile, tryOnly=True), exact) for name in lands
            )
        else:
            for start, (name, land) in itertools.product(starts, lands.items()):
                if _can_trace(land, method, *start):
                    yield Step(name.call(method, *start), exact)


def _can_trace(land: CarcassonneMap, method: str, x: int, y: int, side: int) -> bool:
    """Loops are left to their own checks, since code may never come out of one."""
    if not (tile := land.get(x, y)):
        return False
    if method == "trace_city":
        return tile.edge_has_city(side)
    return tile.edge_has_road(side) and road_kind(land, x, y, side) != "loops"
