"""Questions about maps, asked between the adds that build them."""

import functools
import itertools
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tilerules.carcassonne import CENTER, CarcassonneMap, CarcassonneTile
from tilerules.generators._builder import (
    SIDES,
    Add,
    Builder,
    Face,
    Shape,
    Square,
    beyond,
    has_two_cities,
    neighbours,
)
from tilerules.grading._assignments.carcassonne.long_regions import BOX, long_region, straight_lines
from tilerules.grading._assignments.carcassonne.tracing.tiles import Workarounds
from tilerules.grading._checks.calls import Expression, Name, Step
from tilerules.grading._checks.compare import exact, something
from tilerules.grading._checks.outcomes import Cause
from tilerules.grading._checks.spec import Probe

MAP = Name("m")
NEW_MAP = Step(Name("CarcassonneMap")(), into="m")

# Small maps come first, so the first failure is usually small before any shrinking.
SIZES = (2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 5, 5, 6, 6, 6, 6, 6, 6, 6, 12)
LARGE_SIZES = (18, 30, 72)
_ATTEMPTS = 30
_ISLAND = 200
_MOST_SMALL_EDGES = 20

Start = tuple[int, int, int]


class Scene:
    """A map part of the way through a case."""

    def __init__(self, rng: random.Random, workarounds: Workarounds) -> None:
        self.rng = rng
        self.workarounds = workarounds
        self.map = CarcassonneMap()

    def some(self, items: Sequence[Square], most: int) -> list[Square]:
        return self.rng.sample(items, min(most, len(items)))

    def _in_use(self, squares: set[Square]) -> list[Square]:
        offset = self.workarounds.offset
        return sorted(square for square in squares if not offset or square[0] > offset // 2)

    def filled(self) -> list[Square]:
        return self._in_use(self.map.get_all_coords())

    def border(self) -> list[Square]:
        return self._in_use(self.map.find_map_border())

    def apart(self) -> list[Square]:
        """Empty squares that touch no tile, or only its corner."""
        taken = self.map.get_all_coords() | self.map.find_map_border()
        return self._in_use({beyond(at, side) for at in taken for side in SIDES} - taken)

    def fitting(self, square: Square, fits: bool) -> list[Face]:
        (x, y), add = square, self.map.add
        return [face for face in self.workarounds.faces if add(x, y, face.tile, True, True) == fits]

    def add(self, square: Square, face: Face, *, asked: bool = True, **option: bool) -> Step:
        return _add(square, self.workarounds.spell(face), asked, **option)

    def look(self, square: Square) -> list[Step]:
        """What is on a square. Tiles are told apart by their edges, never by == or identity."""
        if (observer := self.workarounds.observer) != "get":
            return [_asked(observer)]
        has_edges = self.map.get(*square) and "get_edge" in self.workarounds.methods
        return _looks(square)[: 5 if has_edges else 1]


# Many cases make the same calls, so each is written out once.
@functools.lru_cache(maxsize=8192)
def _add(square: Square, tile: Expression, asked: bool, **option: bool) -> Step:
    return Step(MAP.call("add", *square, tile, **option), exact if asked else None)


@functools.lru_cache(maxsize=4096)
def _asked(method: str, *arguments: int) -> Step:
    return Step(MAP.call(method, *arguments), exact)


@functools.lru_cache(maxsize=1024)
def _looks(square: Square) -> list[Step]:
    get = MAP.call("get", *square)
    return [Step(get, something), *(Step(get.call("get_edge", side), exact) for side in SIDES)]


def forced(step: Step) -> Step:
    """An add that sets a case up, with `confirm=False`; any other step as it is."""
    call = step.call
    if step.compare or call.method != "add" or call.keywords:
        return step
    return Step(call.target.call("add", *call.arguments, confirm=False))


Asker = Callable[[Scene], list[Step]]


def ask_get(scene: Scene) -> list[Step]:
    squares = (
        scene.some(scene.filled(), 4) + scene.some(scene.border(), 2) + scene.some(scene.apart(), 1)
    )
    return [step for square in squares for step in scene.look(square)]


def ask_method(name: str) -> Asker:
    return lambda scene: [_asked(name)]


def ask_filled(scene: Scene) -> list[Step]:
    """The same face matches every neighbour, so only the square being filled can refuse it."""
    steps = []
    for square in scene.some(scene.filled(), 3):
        same = [face for face in scene.workarounds.faces if face.tile == scene.map.get(*square)]
        steps += [
            scene.add(square, face) for face in [*same, scene.rng.choice(scene.workarounds.faces)]
        ]
    return steps


def ask_apart(scene: Scene) -> list[Step]:
    steps = []
    for square in scene.some(scene.apart(), 3):
        steps += [
            scene.add(square, scene.rng.choice(scene.workarounds.faces)),
            *scene.look(square),
        ]
    return steps


@functools.cache
def _clashes(side: int, neighbour: CarcassonneTile, face: Face) -> bool:
    """Whether the face is refused beside this one neighbour."""
    alone = CarcassonneMap()
    alone.add(*beyond((9, 9), side), neighbour, confirm=False)
    return not alone.add(9, 9, face.tile, tryOnly=True)


def ask_mismatch(scene: Scene) -> list[Step]:
    """Tiles that are wrong on just one side, at the squares with the most neighbours."""
    border = scene.some(scene.border(), 40)
    border.sort(key=lambda at: -len(neighbours(scene.map, at)))
    steps = []
    for square in border[:2]:
        faces = scene.fitting(square, False)
        scene.rng.shuffle(faces)
        beside = neighbours(scene.map, square).items()
        by_side = {
            tuple(side for side, tile in beside if _clashes(side, tile, face)): face
            for face in faces[:16]
        }
        steps += [scene.add(square, face) for sides, face in by_side.items() if len(sides) == 1]
        steps += scene.look(square)
    return steps


def ask_try_only(scene: Scene) -> list[Step]:
    """Only fits and plain misfits, so that a fault in add's own checks is not charged twice."""
    steps = []
    for square in scene.some(scene.border(), 2):
        touching = len(neighbours(scene.map, square))
        for fits in [True, False] if touching == 1 else [True]:
            if faces := scene.fitting(square, fits):
                step = scene.add(square, scene.rng.choice(faces), tryOnly=True)
                steps += [step, *scene.look(square), step]
    return steps


def ask_forced(scene: Scene) -> list[Step]:
    """Forces tiles apart from the rest and against wrong edges and over other tiles."""
    steps = []
    for squares in (scene.apart, scene.border, scene.filled, scene.apart):
        (square,) = scene.some(squares(), 1)
        face = scene.rng.choice(scene.fitting(square, False) or scene.workarounds.faces)
        scene.map.add(*square, face.tile, confirm=False)
        asked = not scene.workarounds.add_is_mute
        steps += [scene.add(square, face, asked=asked, confirm=False), *scene.look(square)]
    return steps


def road_kind(tiles: CarcassonneMap, x: int, y: int, side: int) -> str:
    if (tile := tiles.get(x, y)) and tile.has_crossroads():
        return "from a crossroads"
    road = tiles.trace_road(x, y, side)
    if road == tiles.trace_road_one_direction(x, y, side):
        return "loops"
    ends = [_end(road[0][:2], road[0][2]), _end(road[-1][:2], road[-1][3])]
    gap = abs(ends[0][0] - ends[1][0]) + abs(ends[0][1] - ends[1][1])
    return "near-loops" if len(road) > 2 and gap <= 1 else "open roads"


def _end(square: Square, side: int) -> Square:
    return square if side == CENTER else beyond(square, side)


def city_kind(tiles: CarcassonneMap, x: int, y: int, side: int) -> str:
    complete, edges = tiles.trace_city(x, y, side)
    if any(has_two_cities(part) for x, y, _ in edges if (part := tiles.get(x, y))):
        return "tiles with two cities"
    return "closed cities" if complete else "open cities"


@functools.cache
def _sides(tile: CarcassonneTile, edge: str) -> list[int]:
    return [side for side in SIDES if tile.get_edge(side) == edge]


def _within_bounds(land: CarcassonneMap, starts: list[Start]) -> list[Start]:
    """A small map can hold a large city, which is asked less often, or only by the large check.

    The slowest real solutions take steps in the fourth power of a city's edges.
    """
    kept, left = [], _MOST_SMALL_EDGES**4
    for start in starts:
        if (cost := len(land.trace_city(*start)[1]) ** 4) <= left:
            kept.append(start)
            left -= cost
    return kept


def ask_trace(method: str, kind: str) -> Asker:
    kind_of, edge = (city_kind, "city") if method == "trace_city" else (road_kind, "grass+road")

    def ask(scene: Scene) -> list[Step]:
        tiles = [(x, y, tile) for x, y in scene.filled() if (tile := scene.map.get(x, y))]
        starts = [(x, y, side) for x, y, tile in tiles for side in _sides(tile, edge)]
        scene.rng.shuffle(starts)
        wanted = (start for start in starts if kind_of(scene.map, *start) == kind)
        starts = list(itertools.islice(wanted, 12))
        is_small = len(scene.map) <= SIZES[-1]
        if method == "trace_city" and is_small and scene.workarounds.spares_large_cities:
            starts = _within_bounds(scene.map, starts)
        return [_asked(method, *start) for start in starts]

    return ask


class Plan(NamedTuple):
    """Which map to build. Checks share their maps, since building takes most of a grade's time."""

    size: int
    shape: Shape | None = None
    close_cities: bool = False
    seed: str = ""

    def adds(self, workarounds: Workarounds) -> list[Add]:
        return _built(self, workarounds.faces, workarounds.offset)


@functools.lru_cache(maxsize=1024)
def _built(plan: Plan, faces: tuple[Face, ...], offset: int) -> list[Add]:
    size, shape, close_cities, _ = plan
    rng = random.Random(repr(plan))
    builder = Builder(rng, faces, close_cities=close_cities)
    if offset:
        builder.adds.append(Add(0, 0, *rng.choice(faces)))
        builder.map.add(0, 0, builder.adds[0].tile, confirm=False)
    if shape:
        size = max(size, 5)
        builder.plant(shape, size)
    while len(builder.map) + 12 < size:
        before = len(builder.map)
        builder.plant(shape or rng.choice(list(Shape)), size - 4)
        builder.grow(len(builder.map) + 4)
        if len(builder.map) == before:
            break
    builder.grow(size)
    return [add._replace(x=add.x + offset) for add in builder.adds]


@dataclass(frozen=True)
class Survey:
    """What a check asks, and of what maps."""

    ask: Asker
    shapes: tuple[Shape | None, ...] = (None,)
    close_cities: bool = False
    # The adds that build the map are the questions.
    ask_adds: bool = False
    # The questions change the map, so they wait until it is built.
    ask_at_end: bool = False
    is_large: bool = False

    def cases(
        self, seed: int, rng: random.Random, workarounds: Workarounds
    ) -> Iterator[list[Step]]:
        sizes = enumerate(LARGE_SIZES, len(SIZES)) if self.is_large else enumerate(SIZES)
        for number, size in sizes:
            shape = self.shapes[number % len(self.shapes)]
            if shape and size < 4:
                continue
            for attempt in range(_ATTEMPTS):
                plan = Plan(size, shape, self.close_cities, f"{seed} {number} {attempt}")
                steps = self.steps(plan.adds(workarounds), rng, workarounds)
                if any(step.compare for step in steps):
                    yield steps
                    break

    def steps(self, adds: list[Add], rng: random.Random, workarounds: Workarounds) -> list[Step]:
        scene, steps = Scene(rng, workarounds), [NEW_MAP]
        asks_adds = self.ask_adds or workarounds.add_is_unseen
        for add in adds:
            # An island's first tile is forced, and nothing is asked before it.
            begun = not scene.workarounds.offset or len(scene.map) > 1
            if begun and not self.ask_at_end and scene.rng.random() < 4 / (len(adds) + 2):
                steps += self.ask(scene)[:8]
            step = scene.add(add[:2], Face(*add[2:]), asked=asks_adds and begun)
            steps.append(forced(step) if scene.workarounds.force_adds or not begun else step)
            scene.map.add(add.x, add.y, add.tile, confirm=False)
        return steps + self.ask(scene)


NO_QUESTIONS = Survey(lambda _: [])


def long_trace(
    rng: random.Random,
    workarounds: Workarounds,
    method: str,
    *,
    closed: bool,
    loop: bool = False,
) -> Iterator[list[Step]]:
    """Traces a road or city of 72 tiles from both ends."""
    if workarounds.offset:
        return
    kind = "city" if method == "trace_city" else "road"
    faces = {face.tile: face for face in workarounds.faces}
    if kind == "city":
        faces = {tile: face for tile, face in faces.items() if not has_two_cities(tile)}
    laid = long_region(rng, list(faces), kind, closed=closed, loop=loop)
    steps = NO_QUESTIONS.steps([Add(*at, *faces[tile]) for at, tile in laid], rng, workarounds)
    for square, tile in laid[:1] + laid[-1:]:
        has_edge = tile.edge_has_city if kind == "city" else tile.edge_has_road
        sides = [side for side in SIDES if has_edge(side)][: 1 if kind == "city" else 2]
        steps += [_asked(method, *square, side) for side in sides]
    yield steps


def far_out(
    seed: int, rng: random.Random, workarounds: Workarounds, method: str
) -> Iterator[list[Step]]:
    """Asks `get`, or a method about the whole map, far from the start tile."""
    faces = {face.tile: face for face in workarounds.faces}
    for line in () if workarounds.offset else straight_lines():
        if all(tile in faces for _, tile in line):
            steps = NO_QUESTIONS.steps(
                [Add(*at, *faces[tile]) for at, tile in line], rng, workarounds
            )
            squares = [square for (x, y), _ in line for square in ((x, y), (x + 1, y + 1))]
            gets = (Step(MAP.call("get", *square), something) for square in squares)
            yield steps + ([*gets] if method == "get" else [_asked(method)])


def find_workarounds(probe: Probe, found: Workarounds) -> Workarounds:
    """Adds to the workarounds for tiles those for a wrong start tile and a wrong `add`."""
    scene = Scene(random.Random(0), found)
    island = scene.add((_ISLAND, 0), found.faces[0], asked=False, confirm=False)
    looks = [Step(MAP.call("get", _ISLAND, 0), something), Step(MAP.call("get_all_coords"), exact)]
    if all(probe.fails([NEW_MAP, island, look]) for look in looks):
        return found
    found = replace(found, can_force=True, offset=0 if Face(1, 0) in found.faces else _ISLAND)
    adds = Survey(lambda _: [], ask_adds=True)
    failure = probe.fails(adds.steps(Plan(BOX).adds(found), scene.rng, found))
    is_mute = bool(failure and failure.cause is Cause.WRONG and failure.got is None)
    return replace(found, force_adds=bool(failure), add_is_mute=is_mute)
