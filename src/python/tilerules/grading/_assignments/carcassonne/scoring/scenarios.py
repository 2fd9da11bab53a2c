"""Positions that hit the corners of Carcassonne's scoring. A scenario builds one on a table."""

import contextlib
import itertools
import random
from collections.abc import Callable, Iterator, Sequence

from tilerules.carcassonne import TILES, CarcassonneMap, Rules
from tilerules.generators._builder import SIDES, Builder, Shape, beyond, course_faces
from tilerules.grading._assignments.carcassonne.long_regions import long_region
from tilerules.grading._assignments.carcassonne.scoring.tables import (
    CENTER,
    DeadEnd,
    Face,
    Place,
    Spot,
    Table,
    Turn,
    all_faces,
    around,
    face_of,
)

Scenario = Callable[[Table], object]
KINDS = ("road", "city", "cloister", "field")
_ATTEMPTS = 5000


def build(scenario: Scenario, rng: random.Random, rules: Rules) -> Table:
    for _ in range(_ATTEMPTS):
        table = Table(rng, rules)
        try:
            scenario(table)
        except DeadEnd:
            continue
        return table
    raise AssertionError(f"no position was found for {scenario}")


def need(condition: object) -> None:
    if not condition:
        raise DeadEnd


def no_pennant(face: Face) -> bool:
    return not face.tile.has_pennant()


def one_of_each(rng: random.Random) -> list[Face]:
    """Each of the 24 kinds in some rotation, with the four rotations equally often."""
    turns = rng.sample(list(SIDES) * 6, len(TILES))
    return [all_faces()[4 * kind + rotation] for kind, rotation in enumerate(turns)]


def _is_plain(table: Table, place: Place) -> bool:
    """Whether no tile has two parts in the region, which is another check's corner."""
    region = table.region(place)
    return len(region.spots) == len(region.tiles)


def on_spot(face: Face, spot: Spot, *, close: bool) -> Scenario:
    """A meeple on this very spot. For a farmer, the tile's cities are completed."""

    def scenario(table: Table) -> None:
        square = table.approach(face, table.rng.choice(face.spots))
        table.lay(square)
        table.claim(table.rng.randrange(5), spot)
        place, kind = (square, spot), face.part_at[spot].kind
        if kind == "field":
            table.close_cities([square])
            return
        if close:
            table.close(place, no_pennant)
        region = table.region(place)
        need(region.complete == close and _is_plain(table, place))
        need(region.pennants == (kind == "city" and face.tile.has_pennant()))

    return scenario


def on_every_spot(
    rng: random.Random, kind: str, *, close: bool, wanted: Callable[[Face], object] = bool
) -> list[Scenario]:
    return [
        on_spot(face, spot, close=close)
        for face in filter(wanted, one_of_each(rng))
        for spot in face.spots
        if face.part_at[spot].kind == kind
    ]


def of_length(kind: str, more: int, *, close: bool, pennants: bool = False) -> Scenario:
    def wanted(face: Face) -> bool:
        return kind != "city" or face.tile.has_pennant() == pennants

    def scenario(table: Table) -> None:
        place = table.start(kind, table.rng.randrange(5), wanted)
        for _ in range(more):
            table.extend(place, wanted)
        if close:
            table.close(place, no_pennant)
        region = table.region(place)
        need(region.complete == close and _is_plain(table, place))
        need(bool(region.pennants) == pennants)

    return scenario


def claimed_last(kind: str) -> Scenario:
    """The meeple goes on the tile that completes its region, and scores at once."""

    def scenario(table: Table) -> None:
        place = (0, 0), Spot("top") if kind == "city" else Spot("right", 1)
        for _ in range(table.rng.randrange(2)):
            table.extend(place, no_pennant)
        table.close(place, no_pennant)
        last, region = table.turns[-1], table.region(place)
        spots = [spot for spot in last.face.spots if table.region((last.square, spot)) == region]
        table.claim(table.rng.randrange(5), table.rng.choice(spots))
        need(_is_plain(table, place))

    return scenario


def cloister(offset: tuple[int, int], letter: str, *, close: bool) -> Scenario:
    """The neighbour at `offset` is the last to be filled; with (0, 0), the cloister itself."""

    def scenario(table: Table) -> None:
        square = table.border()[0]
        last = square[0] + offset[0], square[1] + offset[1]
        need(table.is_free(last))
        table.planned[square] = table.pick(square, lambda face: face.letter == letter)
        if last == square:
            table.fill(around(square))
        table.lay(square)
        table.claim(table.rng.randrange(5), CENTER)
        table.fill(other for other in around(square) if other != last)
        if close and last != square:
            table.lay(last)

    return scenario


def cloisters(*, close: bool) -> list[Scenario]:
    offsets = [*around((0, 0)), *([(0, 0)] * 2 if close else [])]
    return [
        cloister(offset, letter, close=close)
        for offset, letter in zip(offsets, itertools.cycle("AB"))
    ]


def lone_cloister(more: int) -> Scenario:
    def scenario(table: Table) -> None:
        table.start("cloister", table.rng.randrange(5))
        table.grow(more)

    return scenario


def two_cloisters(players: Sequence[int]) -> Scenario:
    """One tile completes both."""

    def scenario(table: Table) -> None:
        first, _ = table.start("cloister", players[0])
        second, _ = table.start("cloister", players[1])
        shared = sorted(set(around(first)) & set(around(second)) - table.faces.keys())
        need(shared)
        last = table.rng.choice(shared)
        table.fill(sorted({*around(first), *around(second)} - {last}))
        table.lay(last)

    return scenario


def votes(kind: str, players: Sequence[int], *, close: bool) -> Scenario:
    """Regions that these players claimed apart, in this order, become one."""

    def scenario(table: Table) -> None:
        names = table.rng.sample(range(5), 5)
        place = table.start(kind, names[players[0]], no_pennant)
        for count, player in enumerate(players[1:], 2):
            table.join(place, names[player], last=close and count == len(players))
        if kind == "field":
            table.close_cities([table.rng.choice(sorted(table.region(place).tiles))])
        elif close:
            table.close(place, no_pennant)
        region = table.region(place)
        need(region.points and region.complete == (close and kind != "field"))
        need(not region.pennants)

    return scenario


def ring(shape: Shape, *, close: bool) -> Scenario:
    """A road or city that loops, or that comes back to another part of one of its own tiles."""
    kind = "road" if shape in (Shape.LOOP, Shape.CROSSROADS_LOOP) else "city"
    twice = shape in (Shape.CROSSROADS_LOOP, Shape.CITY_RING_THROUGH_TWO_CITIES)

    def scenario(table: Table) -> None:
        builder = Builder(table.rng, course_faces(16), close_cities=True)
        need(builder.plant(shape, 8))
        last = builder.adds[-1]
        spots = face_of(last.tile).spots
        regions = (builder.map.region_at(last.x, last.y, *spot) for spot in spots)
        region = max(
            (found for found in regions if found.kind == kind), key=lambda found: len(found.spots)
        )
        need((len(region.spots) > len(region.tiles)) == twice)
        place = None
        for add in builder.adds:
            table.lay(add[:2], face_of(add.tile))
            own = [Spot(*spot[2:]) for spot in region.spots if spot[:2] == add[:2]]
            if own and not place:
                table.claim(table.rng.randrange(5), own[0])
                place = add[:2], own[0]
        assert place
        if close:
            table.close(place)
        need(table.region(place).complete == close and not table.region(place).pennants)

    return scenario


def two_at_once(players: Sequence[int]) -> Scenario:
    """One tile completes two claimed regions."""

    def scenario(table: Table) -> None:
        kind = table.rng.choice(["road", "city"])
        face = table.rng.choice(all_faces())
        ends = [
            part.spots[0]
            for part in face.parts
            if part.kind in (kind, "road") and len(part.spots) == 1
        ]
        need(len(ends) > 1)
        first, second = table.rng.sample(ends, 2)
        hub = table.approach(face, first, players[0])
        square = beyond(hub, second.side)
        table.reach(square)
        table.lay(square)
        table.claim(players[1], second.facing)
        for spot in (first, second):
            for _ in range(4):
                if table.open_places(place := (beyond(hub, spot.side), spot.facing)):
                    table.narrow(place)
        table.lay(hub)
        scored = [region for region in table.map.completed_regions() if region.meeples]
        need(len(scored) == 2 and not any(region.pennants for region in scored))

    return scenario


def _cities_paid(turns: Sequence[Turn], edition: int) -> dict[int | str, int]:
    land = CarcassonneMap(Rules(farmer_edition=edition))
    for face, square, meeple in turns:
        land.add(*square, face.tile)
        if meeple:
            land.place_meeple(meeple[0], *meeple[1])
    return {
        player: points // (4 if edition == 1 else 3)
        for player, points in land.score_final().items()
    }


def shared_city(players: Sequence[int], *, differ: tuple[int, int] | None = None) -> Scenario:
    """Farmers in several fields round one city, on which two editions of the rules disagree."""

    def scenario(table: Table) -> None:
        names, place = table.rng.sample(range(5), 5), ((0, 0), Spot("top"))
        fields: list[Place] = []
        for count, player in enumerate(players, 1):
            goes_on = count < len(players) or table.rng.random() < 0.5
            (table.extend if goes_on else table.narrow)(place)
            need(spots := table.free_spots(["field"]))
            fields.append((table.turns[-1].square, table.rng.choice(spots)))
            table.claim(names[player], fields[-1][1])
        table.close(place)
        regions = {table.region(field) for field in fields}
        need(len(regions) > 1 and all(region.points for region in regions))
        if differ:
            need(_cities_paid(table.turns, differ[0]) != _cities_paid(table.turns, differ[1]))

    return scenario


def enclosed_field(table: Table) -> None:
    """It has no open edge, yet it is not complete: its farmer stays, and scores at the end."""
    place = table.start("field", table.rng.randrange(5), lambda face: face.letter in "ST")
    table.narrow(place)
    need(not table.open_places(place))
    table.close_cities([place[0]])


def many_cities(count: int) -> Scenario:
    """A field beside this many completed cities, and perhaps beside open ones."""

    def scenario(table: Table) -> None:
        place = table.start("field", table.rng.randrange(5))
        for _ in range(2 * count + 1):
            table.extend(place)
            if table.rng.random() < 0.7 and count:
                table.close_cities([table.turns[-1].square])
        need(table.region(place).points in (3 * count, 4 * count))

    return scenario


def played(size: int, kinds: Sequence[str], players: int = 2) -> Scenario:
    """A dense game in which many cities are completed."""

    def scenario(table: Table) -> None:
        while len(table.turns) < size - 1:
            table.grow(1, kinds, players)
            last = table.turns[-1]
            for part in last.face.parts:
                if part.kind == "city" and table.rng.random() < 0.5 and len(table.turns) < size - 1:
                    with contextlib.suppress(DeadEnd):
                        table.narrow((last.square, part.spots[0]))
                    break

    return scenario


def as_long_as_the_box(kind: str, *, closed: bool) -> Scenario:
    def scenario(table: Table) -> None:
        tiles = [face.tile for face in all_faces() if no_pennant(face)]
        for square, tile in long_region(table.rng, tiles, kind, closed=closed):
            table.lay(square, face_of(tile))
            if len(table.turns) == 1:
                start = (0, 0), Spot("top") if kind == "city" else Spot("right", 1)
                spots = (
                    spot
                    for spot in table.turns[0].face.spots
                    if table.region((square, spot)) == table.region(start)
                )
                table.claim(0, next(spots))

    return scenario


def pairs(face: Face, *, joined: bool) -> Iterator[tuple[Spot, Spot]]:
    """Pairs of spots that are one region, or that are two of a kind, enough to fix the tile."""
    parts = [part for part in face.parts if part.kind != "cloister"]
    for part in parts if joined else ():
        yield from zip(part.spots, part.spots[1:] + part.spots[:1], strict=True)
    for one, other in () if joined else itertools.combinations(parts, 2):
        if one.kind == other.kind:
            yield one.spots[0], other.spots[-1]
