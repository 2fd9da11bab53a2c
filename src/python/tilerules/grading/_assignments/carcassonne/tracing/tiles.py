"""Questions about single tiles, and how later cases step round the tiles that are wrong."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from tilerules.generators._builder import SIDES, Face
from tilerules.grading._checks.calls import Call, Expression, Mismatch, Name, Step
from tilerules.grading._checks.compare import exact, something
from tilerules.grading._checks.repro import judges_as
from tilerules.grading._checks.spec import Probe

METHODS = (
    "get_edge",
    "edge_has_road",
    "edge_has_city",
    "has_crossroads",
    "road_get_connection",
    "city_connects",
)


@dataclass(frozen=True)
class Workarounds:
    """How cases are written so that they step round faults that other checks charge for."""

    faces: tuple[Face, ...]
    methods: tuple[str, ...] = METHODS
    # The method by which the checks of `add` see what it has done.
    observer: str = "get"
    copy_before_rotating: bool = False
    can_force: bool = False
    force_adds: bool = False
    # It lays tiles, but does not say True.
    add_is_mute: bool = False
    # No method shows that `add` lays a tile, so its own answers must.
    add_is_unseen: bool = False
    # Maps begin with a tile forced this far east, out of reach of a wrong start tile.
    offset: int = 0
    # A large city on a small map is asked about less often.
    spares_large_cities: bool = True

    def spell(self, face: Face) -> Expression:
        return _spelt(face, self.copy_before_rotating)

    @property
    def upright(self) -> list[Face]:
        return [face for face in self.faces if face.turns == 0]


@functools.cache
def _spelt(face: Face, as_copy: bool) -> Expression:
    tile: Expression = Name(face.name)
    if face.turns and as_copy:
        tile = Name("deepcopy")(tile)
    for _ in range(face.turns):
        tile = tile.call("rotate")
    return tile


def _arguments(face: Face, method: str) -> list[tuple[int, ...]]:
    """Only what the course defines: a road's side for a road, a city's side first for a city."""
    tile = face.tile
    if method == "has_crossroads":
        return [()]
    if method == "road_get_connection":
        return [(side,) for side in SIDES if tile.edge_has_road(side)]
    if method == "city_connects":
        return [(a, b) for a in SIDES for b in SIDES if tile.edge_has_city(a)]
    return [(side,) for side in SIDES]


def questions(face: Face, methods: Iterable[str], tile: Expression | None = None) -> list[Step]:
    tile = tile or _spelt(face, False)
    return [step for method in methods for step in _questions(face, method, tile)]


@functools.lru_cache(maxsize=2048)
def _questions(face: Face, method: str, tile: Expression) -> list[Step]:
    return [Step(tile.call(method, *arguments), exact) for arguments in _arguments(face, method)]


def rotation_cases(workarounds: Workarounds) -> Iterator[list[Step]]:
    """A full turn too, which must show the first face again."""
    for turns in range(1, 5):
        for face in workarounds.upright:
            turned = workarounds.spell(Face(face.number, turns))
            yield questions(Face(face.number, turns % 4), workarounds.methods, turned)


def unchanged_cases(workarounds: Workarounds) -> Iterator[list[Step]]:
    for face in workarounds.upright:
        yield [Step(Name(face.name).call("rotate")), *questions(face, workarounds.methods)]


def new_tile_cases(workarounds: Workarounds) -> Iterator[list[Step]]:
    """The course wants a new object from every `rotate`, and bans keeping them for later."""
    for face in workarounds.upright:
        tile, once = Name(face.name), Name(face.name).call("rotate")
        around = once.call("rotate").call("rotate").call("rotate")
        for pair in [(once, tile), (once, once), (around, tile), (around.call("rotate"), once)]:
            yield [Step(once, something), Step(Name("is_")(*pair), _is_new)]


@judges_as(lambda *_: [exact])
def _is_new(call: Call, expected: bool, got: bool) -> Mismatch | None:
    hint = "rotate must create a new tile on every call. It must not return an existing one."
    return Mismatch("False", "True", "assert not got", hint=hint) if got else None


def wrong_edges(probe: Probe, faces: Sequence[Face]) -> frozenset[Face]:
    """The few tiles that `get_edge` shows to be wrong or missing; none, if most are."""
    if not probe.fails([step for face in faces for step in questions(face, ["get_edge"])]):
        return frozenset()
    sound = _sound(probe, Workarounds((), ("get_edge",)), faces)
    return frozenset(faces).difference(sound) if sound else frozenset()


def _sound(probe: Probe, workarounds: Workarounds, faces: Iterable[Face]) -> list[Face]:
    """The faces that answer rightly; none if under half do."""
    faces = list(faces)
    cases = [questions(face, workarounds.methods, workarounds.spell(face)) for face in faces]
    if not probe.fails([step for steps in cases for step in steps]):
        return faces
    sound = [
        face for face, steps in zip(faces, cases, strict=True) if not (steps and probe.fails(steps))
    ]
    return sound if 2 * len(sound) >= len(faces) else []


def before_rotating(probe: Probe, faces: tuple[Face, ...]) -> Workarounds:
    """Leaves out the few tiles that are wrong; or, if most are, the methods that are."""
    found = Workarounds(faces)
    if numbers := {face.number for face in _sound(probe, found, found.upright)}:
        found = Workarounds(tuple(face for face in faces if face.number in numbers))
    else:
        every = {
            name: [step for face in found.upright for step in questions(face, [name])]
            for name in METHODS
        }
        methods = tuple(name for name in METHODS if not probe.fails(every[name]))
        found = Workarounds(faces, methods or METHODS)
    changes = probe.fails([step for case in unchanged_cases(found) for step in case])
    return replace(found, copy_before_rotating=bool(changes))


def after_rotating(probe: Probe, found: Workarounds) -> Workarounds:
    """Leaves out the rotations that are wrong too."""
    faces = _sound(probe, found, found.faces) or _sound(probe, found, found.upright)
    return replace(found, faces=tuple(faces) or found.faces)
