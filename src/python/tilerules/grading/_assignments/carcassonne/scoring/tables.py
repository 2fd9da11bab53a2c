"""Building Carcassonne positions with meeples, move by move, for a scenario."""

from __future__ import annotations

import dataclasses
import functools
import itertools
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from tilerules._edges import EDGE_NAMES
from tilerules.carcassonne import TILES, CarcassonneMap, CarcassonneTile, Region, Rules
from tilerules.generators._builder import SIDES, Square, beyond, neighbours

_SIDE_OF = {edge: side for side, edge in enumerate(EDGE_NAMES)}


class Spot(NamedTuple):
    edge: str
    number: int | None = None

    @property
    def side(self) -> int:
        return _SIDE_OF[self.edge]

    @property
    def facing(self) -> Spot:
        """The spot that touches this one on the next tile."""
        return Spot(EDGE_NAMES[self.side - 2], None if self.number is None else 2 - self.number)


CENTER = Spot("center")
Place = tuple[Square, Spot]
Edges = tuple[str | None, ...]


class Part(NamedTuple):
    """A tile's share of a region, with every spot that names it."""

    kind: str
    spots: tuple[Spot, ...]


@dataclasses.dataclass(init=False, unsafe_hash=True)
class Face:
    """A tile and one of the four numbers that turn it, also where two give the same picture."""

    letter: str
    rotation: int

    def __init__(self, letter: str, rotation: int) -> None:
        self.letter = letter
        self.rotation = rotation
        self.tile = CarcassonneTile(letter, rotation)
        self.edges = [self.tile.get_edge(side) for side in SIDES]
        alone = CarcassonneMap()
        alone.add(0, 0, self.tile, confirm=False)
        self.spots = [
            Spot(edge, number)
            for side, edge in enumerate(EDGE_NAMES)
            for number in (range(3) if self.tile.edge_has_road(side) else [None])
        ]
        regions: dict[Region, list[Spot]] = {}
        for spot in self.spots + ([CENTER] if self.tile.has_cloister() else []):
            regions.setdefault(alone.region_at(0, 0, *spot), []).append(spot)
        self.parts = [Part(region.kind, tuple(spots)) for region, spots in regions.items()]
        self.part_at = {spot: part for part in self.parts for spot in part.spots}

        # The spots of each spot's part, with their sides.
        self.ways_out: dict[tuple[str, int | None], list[tuple[Spot, int]]] = {
            spot: [(other, other.side) for other in self.part_at[spot].spots] for spot in self.spots
        }
        # The sides that each spot's part reaches.
        self.sides = {
            spot: {other.side for other in self.part_at[spot].spots} for spot in self.spots
        }


@functools.cache
def all_faces() -> list[Face]:
    return [Face(letter, rotation) for letter in TILES for rotation in SIDES]


@functools.cache
def face_of(tile: CarcassonneTile) -> Face:
    return next(face for face in all_faces() if face.tile == tile)


@functools.cache
def _faces_for(edges: Edges) -> list[Face]:
    return [
        face
        for face in all_faces()
        if all(edge in (None, own) for edge, own in zip(edges, face.edges, strict=True))
    ]


@functools.cache
def _hubs(
    edges: Edges, entry: Spot, free: frozenset[int], most: int
) -> list[tuple[Face, list[Spot]]]:
    """The faces that lead from `entry` to free sides by at most so many spots, with those spots."""
    found = (
        (face, [spot for spot in face.part_at[entry].spots if spot.side in free])
        for face in _faces_for(edges)
    )
    return [(face, exits) for face, exits in found if 0 < len(exits) <= most]


@functools.lru_cache(maxsize=8192)
def _narrowest(
    edges: Edges, entry: Spot, free: frozenset[int], wanted: Callable[[Face], object]
) -> list[Face]:
    """The wanted faces that lead from `entry` to the fewest free sides."""
    faces = list(filter(wanted, _faces_for(edges)))
    openings = [len(face.sides[entry] & free) for face in faces]
    fewest = min(openings, default=0)
    return [face for face, count in zip(faces, openings, strict=True) if count == fewest]


@functools.cache
def _going_on(edges: Edges, entry: Spot, goes_on: bool) -> list[Face]:
    """The faces on which the region at `entry` reaches another side, or else those that end it."""
    return [face for face in _faces_for(edges) if (len(face.sides[entry]) > 1) == goes_on]


@functools.cache
def _beside(square: Square) -> list[Square]:
    return [beyond(square, side) for side in SIDES]


class Turn(NamedTuple):
    face: Face
    square: Square
    meeple: tuple[int, Spot] | None = None


class DeadEnd(Exception):
    """The scenario cannot be reached from here, so the position is begun again."""


class Table:
    def __init__(self, rng: random.Random, rules: Rules) -> None:
        self.rng = rng
        self.map = CarcassonneMap(rules)
        self.turns: list[Turn] = []
        self.faces = {(0, 0): face_of(TILES["D"])}
        # Tiles that are to be laid later. What is laid meanwhile must suit them.
        self.planned: dict[Square, Face] = {}

    def region(self, place: Place) -> Region:
        return self.map.region_at(*place[0], *place[1])

    def is_free(self, square: Square) -> bool:
        return square not in self.faces and square not in self.planned

    def _free_sides(self, square: Square) -> frozenset[int]:
        return frozenset(itertools.compress(SIDES, map(self.is_free, _beside(square))))

    def _touches(self, square: Square) -> bool:
        return not self.faces.keys().isdisjoint(_beside(square))

    def _edges_at(self, square: Square) -> Edges:
        """The edges that the tiles beside the square turn to it, laid or planned."""
        known = self.planned | self.faces if self.planned else self.faces
        top, right, bottom, left = map(known.get, _beside(square))
        return (
            top.edges[2] if top else None,
            right.edges[3] if right else None,
            bottom.edges[0] if bottom else None,
            left.edges[1] if left else None,
        )

    def suited(self, square: Square) -> list[Face]:
        return _faces_for(self._edges_at(square))

    def pick(self, square: Square, wanted: Callable[[Face], object] | None = None) -> Face:
        faces = self.suited(square)
        return self._one_of(list(filter(wanted, faces)) if wanted else faces)

    def _one_of(self, faces: list[Face]) -> Face:
        if not faces:
            raise DeadEnd
        return self.rng.choice(faces)

    def lay(self, square: Square, face: Face | None = None) -> Face:
        """Lays the face given, or else the one planned, or else any that fits."""
        face = face or self.planned.get(square) or self.pick(square)
        # The turn before may still have meeples to take back.
        self.map.recover_meeples()
        if not self.map.add(*square, face.tile):
            raise DeadEnd
        self.planned.pop(square, None)
        self.faces[square] = face
        self.turns.append(Turn(face, square))
        return face

    def claim(self, player: int, spot: Spot) -> None:
        """Puts a meeple on the last tile."""
        last = self.turns[-1]
        if self.region((last.square, spot)).meeples:
            raise DeadEnd
        self.map.place_meeple(player, *spot)
        self.turns[-1] = Turn(last.face, last.square, (player, spot))

    def free_spots(self, kinds: Sequence[str]) -> list[Spot]:
        """A spot for each free region of the last tile, in any of its spellings."""
        part_at = self.turns[-1].face.part_at
        parts = (part_at[Spot(*spot)] for spot in self.map.legal_meeple_spots())
        return [self.rng.choice(part.spots) for part in parts if part.kind in kinds]

    def border(self) -> list[Square]:
        squares = sorted(self.map.find_map_border() - self.planned.keys())
        self.rng.shuffle(squares)
        return squares

    def reach(self, square: Square) -> None:
        """Lays as few tiles as it takes for the square to touch one."""
        paths = [[square]]
        for path in paths:
            if self._touches(path[-1]):
                for step in reversed(path[1:]):
                    self.lay(step)
                return
            if len(path) < 4:
                further = self.rng.sample(_beside(path[-1]), 4)
                paths += [
                    [*path, step] for step in further if self.is_free(step) and step not in path
                ]
        raise DeadEnd

    def open_places(self, place: Place) -> list[Place]:
        """Where the region faces a square that is free."""
        places = [
            ((x, y), spot)
            for x, y, edge, number in self.region(place).spots
            for spot, side in self.faces[x, y].ways_out[edge, number]
            if self.is_free(_beside((x, y))[side])
        ]
        self.rng.shuffle(places)
        return places

    def _open_end(self, place: Place) -> Place:
        """A free square that the region faces, and the spot there that would join it."""
        for square, spot in self.open_places(place):
            return beyond(square, spot.side), spot.facing
        raise DeadEnd

    def approach(self, face: Face, spot: Spot, player: int | None = None) -> Square:
        """Plans the face where it will have just one neighbour, beside `spot`, and lays that.

        With `player`, the neighbour has a meeple on the region that the spot will join.
        """
        for beside in self.border():
            square = beyond(beside, (spot.side + 2) % 4)
            if self.is_free(square) and not self._touches(square):
                self.planned[square] = face
                self.lay(beside)
                if player is not None:
                    self.claim(player, spot.facing)
                return square
        raise DeadEnd

    def start(self, kind: str, player: int, wanted: Callable[[Face], object] = bool) -> Place:
        """Lays a tile with a meeple on a region of this kind, which is left open."""
        square = self.border()[0]
        self.lay(square, self.pick(square, lambda face: wanted(face) and _has(face, kind)))
        for spot in self.rng.sample(spots := self.free_spots([kind]), len(spots)):
            if kind == "cloister" or self.open_places((square, spot)):
                self.claim(player, spot)
                return square, spot
        raise DeadEnd

    def extend(self, place: Place, wanted: Callable[[Face], object] = bool) -> None:
        square, entry = self._open_end(place)
        faces = _going_on(self._edges_at(square), entry, True)
        self.lay(square, self._one_of(list(filter(wanted, faces))))

    def join(self, place: Place, player: int, *, last: bool = False) -> None:
        """Claims a region apart from this one, and then lays the tile that joins the two.

        With `last`, that tile leaves no more open edges than it must.
        """
        hub, entry = self._open_end(place)
        free = self._free_sides(hub)
        if not (hubs := _hubs(self._edges_at(hub), entry, free, 1 if last else 9)):
            raise DeadEnd
        face, exits = self.rng.choice(hubs)
        self.planned[hub], way_out = face, self.rng.choice(exits)
        square = beyond(hub, way_out.side)
        self.reach(square)
        is_end = last and face.part_at[entry].kind != "field"
        spot = way_out.facing
        self.lay(square, self._one_of(_going_on(self._edges_at(square), spot, not is_end)))
        self.claim(player, spot)
        self.lay(hub)

    def close(self, place: Place, wanted: Callable[[Face], object] = bool) -> None:
        """Completes a road or city with the tiles that end it soonest."""
        for _ in range(12):
            if self.region(place).complete:
                return
            self.narrow(place, wanted)
        raise DeadEnd

    def narrow(self, place: Place, wanted: Callable[[Face], object] = bool) -> None:
        """Adds the tile to the region that leaves it the fewest open edges."""
        square, entry = self._open_end(place)
        faces = _narrowest(self._edges_at(square), entry, self._free_sides(square), wanted)
        self.lay(square, self._one_of(faces))

    def close_cities(self, squares: Iterable[Square]) -> None:
        for square in squares:
            for part in self.faces[square].parts:
                if part.kind == "city":
                    self.close((square, part.spots[0]))

    def fill(self, squares: Iterable[Square]) -> None:
        """Fills the squares in some order in which each touches a tile."""
        waiting = [square for square in squares if square not in self.faces]
        self.rng.shuffle(waiting)
        while waiting:
            square = next((at for at in waiting if neighbours(self.map, at)), waiting[0])
            waiting.remove(square)
            self.lay(square)

    def grow(self, count: int, claimed: Sequence[str] = (), players: int = 2) -> None:
        """Plays on where the map is dense, with a meeple on most tiles."""
        for _ in range(count):
            squares = [square for square in self.border()[:4] if self.suited(square)]
            if not squares:
                continue
            self.lay(max(squares, key=lambda square: len(neighbours(self.map, square))))
            if claimed and self.rng.random() < 0.8 and (spots := self.free_spots(claimed)):
                self.claim(self.rng.randrange(players), self.rng.choice(spots))


def _has(face: Face, kind: str) -> bool:
    return any(part.kind == kind for part in face.parts)


def around(square: Square) -> Iterator[Square]:
    x, y = square
    return ((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy)
