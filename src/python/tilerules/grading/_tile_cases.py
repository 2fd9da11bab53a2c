"""Questions about single tiles."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tilerules.generators._builder import SIDES, Face
from tilerules.grading._script import Step

METHODS = (
    "get_edge",
    "edge_has_road",
    "edge_has_city",
    "has_crossroads",
    "road_get_connection",
    "city_connects",
)


@dataclass(frozen=True)
class Style:
    """How cases are written so that they step round the faults that have been found already."""

    faces: tuple[Face, ...]
    methods: tuple[str, ...] = METHODS
    copy_before_rotating: bool = False
    force_adds: bool = False
    # Maps begin with a tile forced this far east, out of reach of a wrong start tile.
    offset: int = 0

    def spell(self, face: Face) -> str:
        tile = f"deepcopy({face.name})" if face.turns and self.copy_before_rotating else face.name
        return tile + ".rotate()" * face.turns


def _arguments(face: Face, method: str) -> list[str]:
    """Only what the course defines: a road's side for a road, a city's side first for a city."""
    tile = face.tile
    if method == "has_crossroads":
        return [""]
    if method == "road_get_connection":
        return [str(side) for side in SIDES if tile.edge_has_road(side)]
    if method == "city_connects":
        return [f"{a}, {b}" for a in SIDES for b in SIDES if tile.edge_has_city(a)]
    return [str(side) for side in SIDES]


def questions(face: Face, methods: Iterable[str], spelled: str) -> list[Step]:
    return [
        Step(f"{spelled}.{method}({arguments})")
        for method in methods
        for arguments in _arguments(face, method)
    ]


def method_cases(method: str, numbers: range) -> Iterator[list[Step]]:
    for face in (Face(number, 0) for number in numbers):
        yield questions(face, [method], face.name)


def rotation_cases(style: Style) -> Iterator[list[Step]]:
    """A full turn too, which must show the first face again."""
    for turns in range(1, 5):
        for face in (face for face in style.faces if face.turns == 0):
            shown = Face(face.number, turns % 4)
            yield questions(shown, style.methods, style.spell(Face(face.number, turns)))


def unchanged_cases(style: Style) -> Iterator[list[Step]]:
    for face in (face for face in style.faces if face.turns == 0):
        yield [
            Step(f"{face.name}.rotate()", asked=False),
            *questions(face, style.methods, face.name),
        ]
