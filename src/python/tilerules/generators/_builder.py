"""Growing legal maps from the course's tiles, with the shapes that solutions get wrong."""

import enum
import functools
import random
from collections.abc import Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any, NamedTuple

from tilerules._native import COURSE_TILES, CarcassonneMap, CarcassonneTile

Square = tuple[int, int]
SIDES = range(4)
_STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))


class Face(NamedTuple):
    """A course tile, turned clockwise."""

    number: int
    turns: int

    @property
    def tile(self) -> CarcassonneTile:
        return _tile(self.number, self.turns)

    @property
    def name(self) -> str:
        return f"tile{self.number:02}"


@functools.cache
def _tile(number: int, turns: int) -> CarcassonneTile:
    return CarcassonneTile(COURSE_TILES[number - 1], turns)


def course_faces(highest: int) -> tuple[Face, ...]:
    """Each distinct face of tile01 to `highest`, by its fewest turns."""
    faces = [Face(number, turns) for number in range(1, highest + 1) for turns in SIDES]
    return tuple(face for face in faces if face.turns == 0 or _is_new(face))


def _is_new(face: Face) -> bool:
    return all(face.tile != Face(face.number, fewer).tile for fewer in range(face.turns))


@functools.cache
def has_two_cities(tile: CarcassonneTile) -> bool:
    cities = [side for side in SIDES if tile.edge_has_city(side)]
    return not all(tile.city_connects(cities[0], side) for side in cities)


class Add(NamedTuple):
    """One step in building a map: the course's tile `number` at (x, y), turned `turns` times."""

    x: int
    y: int
    number: int
    turns: int

    @property
    def tile(self) -> CarcassonneTile:
        """The tile after it is turned."""
        return _tile(self.number, self.turns)


@dataclass(frozen=True)
class Layout:
    """A map, stored as the legal steps that build it after the start tile.

    >>> from tilerules.generators import legal_map
    >>> layout = legal_map(seed=1, tiles=3)
    >>> layout.adds[0], layout.map
    (Add(x=-1, y=0, number=13, turns=3), <CarcassonneMap: 3 tiles, 0 meeples>)
    """

    adds: tuple[Add, ...]

    @property
    def map(self) -> CarcassonneMap:
        """A new map with these tiles."""
        built = CarcassonneMap()
        for add in self.adds:
            built.add(add.x, add.y, add.tile)
        return built

    def build(self, map_module: ModuleType, tile_module: ModuleType) -> Any:
        """Builds the same map with a solution's `carcassonne_map` and `carcassonne_tile` modules.

        It raises `AssertionError` if the solution refuses one of the tiles.

        >>> from tilerules import carcassonne
        >>> from tilerules.generators import legal_map
        >>> legal_map(seed=1, tiles=3).build(carcassonne, carcassonne)
        <CarcassonneMap: 3 tiles, 0 meeples>
        """
        __tracebackhide__ = True
        built = map_module.CarcassonneMap()
        for add in self.adds:
            name = Face(add.number, add.turns).name
            tile = getattr(tile_module, name)
            for _ in range(add.turns):
                tile = tile.rotate()
            if built.add(add.x, add.y, tile) is False:
                raise AssertionError(
                    f"add({add.x}, {add.y}, {name}{'.rotate()' * add.turns}) returned False,"
                    " but the tile fits there. Check add, rotate and the tiles' edges"
                )
        return built

    def __repr__(self) -> str:
        return f"<Layout: the start tile and {len(self.adds)} more>"

    def _repr_html_(self) -> str:
        return self.map._repr_html_()

    def _repr_svg_(self) -> str:
        return self.map._repr_svg_()


class Shape(enum.Enum):
    """A ring of squares, and what runs round it."""

    LOOP = enum.auto()
    CROSSROADS_LOOP = enum.auto()
    TWO_CROSSROADS = enum.auto()
    LOOP_WITH_HOLE = enum.auto()
    CITY_RING = enum.auto()
    CITY_RING_THROUGH_TWO_CITIES = enum.auto()


@functools.cache
def _allows(shape: Shape, tile: CarcassonneTile, index: int, sides: tuple[int, int]) -> bool:
    """Whether the ring's square `index` can hold a tile, given the sides that the ring uses."""
    if shape in (Shape.CITY_RING, Shape.CITY_RING_THROUGH_TWO_CITIES):
        broken = shape is not Shape.CITY_RING and index == 0
        return all(map(tile.edge_has_city, sides)) and tile.city_connects(*sides) != broken
    if not all(map(tile.edge_has_road, sides)):
        return False
    if index < {Shape.CROSSROADS_LOOP: 1, Shape.TWO_CROSSROADS: 2}.get(shape, 0):
        return tile.has_crossroads()
    return tile.road_get_connection(sides[0]) == sides[1]


def beyond(square: Square, side: int) -> Square:
    return square[0] + _STEPS[side][0], square[1] + _STEPS[side][1]


def neighbours(tiles: CarcassonneMap, square: Square) -> dict[int, CarcassonneTile]:
    """The tiles beside a square, by the side on which they lie."""
    return {side: tile for side in SIDES if (tile := tiles.get(*beyond(square, side)))}


def _ring(corner: Square, width: int, height: int) -> list[Square]:
    squares = [corner]
    for side, length in enumerate([height, width, height, width]):
        for _ in range(length - 1):
            squares.append(beyond(squares[-1], side))
    return squares[:-1]


class Builder:
    def __init__(
        self, chance: random.Random, faces: Sequence[Face], *, close_cities: bool = False
    ) -> None:
        self.chance = chance
        self.close_cities = close_cities
        self.tiles = {face: face.tile for face in faces}
        self.map = CarcassonneMap()
        self.adds: list[Add] = []

    def layout(self) -> Layout:
        return Layout(tuple(self.adds))

    def grow(self, size: int) -> None:
        """Adds tiles until the map has `size`, or none of the faces fits."""
        while len(self.map) < size:
            border = sorted(self.map.find_map_border())
            self.chance.shuffle(border)
            if self.close_cities:
                border.sort(key=lambda square: "city" not in self._touching(square))
            else:
                border[:3] = sorted(border[:3], key=self._appeal, reverse=True)
            if not any(map(self._fill, border)):
                return

    def _touching(self, square: Square) -> list[str]:
        beside = neighbours(self.map, square)
        return [tile.get_edge((side + 2) % 4) for side, tile in beside.items()]

    def _appeal(self, square: Square) -> int:
        """Compact maps whose roads and cities go on are the ones that test most."""
        return sum(1 if edge == "grass" else 2 for edge in self._touching(square))

    def _fitting(self, tiles: CarcassonneMap, square: Square) -> list[Face]:
        (x, y), fits = square, tiles.add
        return [face for face, tile in self.tiles.items() if fits(x, y, tile, True, True)]

    def _pick(self, faces: list[Face]) -> Face:
        weights = [_weight(self.tiles[face], self.close_cities) for face in faces]
        return self.chance.choices(faces, weights)[0]

    def _fill(self, square: Square) -> bool:
        fitting = self._fitting(self.map, square)
        if fitting:
            face = self._pick(fitting)
            self.map.add(*square, face.tile)
            self.adds.append(Add(*square, *face))
        return bool(fitting)

    def plant(self, shape: Shape, size: int) -> bool:
        """Tries to add a ring beside or through the map, leaving it at most `size` tiles."""
        for _ in range(40):
            width, height = (self.chance.randint(2, 2 + min(3, size // 6)) for _ in range(2))
            x, y = self.chance.choice(sorted(self.map.find_map_border()))
            ring = _ring(
                (x - self.chance.randrange(width), y - self.chance.randrange(height)), width, height
            )
            first = self.chance.randrange(len(ring))
            if self._lay_ring(shape, ring[first:] + ring[:first], size):
                return True
        return False

    def _lay_ring(self, shape: Shape, ring: list[Square], size: int) -> bool:
        def sides(index: int) -> tuple[int, int]:
            toward = {beyond(ring[index], side): side for side in SIDES}
            return toward[ring[index - 1]], toward[ring[(index + 1) % len(ring)]]

        waiting = []
        for index in range(shape is Shape.LOOP_WITH_HOLE, len(ring)):
            tile = self.map.get(*ring[index])
            if tile is None:
                waiting.append(index)
            elif not _allows(shape, tile, index, sides(index)):
                return False
        if not 0 < len(waiting) <= size - len(self.map):
            return False
        draft, adds = self.map.copy(), []
        while waiting:
            border = draft.find_map_border()
            index = next((index for index in waiting if ring[index] in border), waiting[0])
            square, used = ring[index], sides(index)
            faces = self._fitting(draft, square)
            fitting = [face for face in faces if _allows(shape, self.tiles[face], index, used)]
            if not fitting:
                return False
            face = self._pick(fitting)
            draft.add(*square, face.tile)
            adds.append(Add(*square, *face))
            waiting.remove(index)
        self.map = draft
        self.adds += adds
        return True


@functools.cache
def _weight(tile: CarcassonneTile, close_cities: bool) -> float:
    leaning = 3 if has_two_cities(tile) else 1.5 if tile.has_crossroads() else 1
    return float(leaning / 6 ** sum(map(tile.edge_has_city, SIDES)) if close_cities else leaning)
