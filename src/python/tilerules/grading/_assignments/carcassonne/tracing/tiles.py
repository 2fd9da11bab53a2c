"""Questions about single tiles, and how later cases step round the tiles that are wrong."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from tilerules.generators._builder import SIDES, Face
from tilerules.grading._checks.calls import Expression, Name, Step
from tilerules.grading._checks.compare import exact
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
    copy_before_rotating: bool = False
    can_force: bool = False
    force_adds: bool = False
    # Maps begin with a tile forced this far east, out of reach of a wrong start tile.
    offset: int = 0

    def spell(self, face: Face) -> Expression:
        tile: Expression = Name(face.name)
        if face.turns and self.copy_before_rotating:
            tile = Name("deepcopy")(tile)
        for _ in range(face.turns):
            tile = tile.call("rotate")
        return tile

    @property
    def upright(self) -> list[Face]:
        return [face for face in self.faces if face.turns == 0]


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
    return [
        Step((tile or Name(face.name)).call(method, *arguments), exact)
        for method in methods
        for arguments in _arguments(face, method)
    ]


def rotation_cases(workarounds: Workarounds) -> Iterator[list[Step]]:
    """A full turn too, which must show the first face again."""
    for turns in range(1, 5):
        for face in workarounds.upright:
            turned = workarounds.spell(Face(face.number, turns))
            yield questions(Face(face.number, turns % 4), workarounds.methods, turned)


def unchanged_cases(workarounds: Workarounds) -> Iterator[list[Step]]:
    for face in workarounds.upright:
        yield [Step(Name(face.name).call("rotate")), *questions(face, workarounds.methods)]


def _sound(probe: Probe, workarounds: Workarounds, faces: Iterable[Face]) -> list[Face]:
    """The faces that answer rightly; none if under half do, or if one runs out of time."""
    faces, sound = list(faces), []
    cases = [questions(face, workarounds.methods, workarounds.spell(face)) for face in faces]
    if not probe.fails([step for steps in cases for step in steps]):
        return faces
    for face, steps in zip(faces, cases, strict=True):
        failure = steps and probe.fails(steps)
        if failure and failure.is_over_limit:
            return []
        if not failure:
            sound.append(face)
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
    return replace(found, faces=tuple(_sound(probe, found, found.faces)) or found.faces)
