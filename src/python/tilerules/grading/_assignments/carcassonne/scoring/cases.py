"""Positions of the scoring assignment, written out as calls."""

import itertools
import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from tilerules.carcassonne import Rules
from tilerules.generators._builder import SIDES, Square, beyond, neighbours
from tilerules.grading._assignments.carcassonne.long_regions import straight_lines
from tilerules.grading._assignments.carcassonne.scoring import scenarios
from tilerules.grading._assignments.carcassonne.scoring.course_tiles import CourseTiles
from tilerules.grading._assignments.carcassonne.scoring.reference import owners, points
from tilerules.grading._assignments.carcassonne.scoring.scenarios import Scenario, build, need
from tilerules.grading._assignments.carcassonne.scoring.tables import (
    CENTER,
    Face,
    Spot,
    Table,
    Turn,
    all_faces,
    around,
    face_of,
)
from tilerules.grading._checks.calls import Compare, Name, Step
from tilerules.grading._checks.compare import accepted
from tilerules.grading._checks.spec import Probe

MAP = Name("m")
NEW_MAP = Step(Name("CarcassonneMap")(), into="m")
Cases = Iterator[list[Step]]


class Course(NamedTuple):
    """The instructor's choices."""

    rules: Rules
    tiles: CourseTiles

    def add(self, face: Face, square: Square, refusal: str | None = None, on: Name = MAP) -> Step:
        call = on.call("add_tile", *self.tiles.arguments(face.letter, face.rotation), *square)
        return Step(call, accepted, refusal=refusal)

    def ends_turns(self, probe: Probe) -> bool:
        """Whether the two calls that end a turn have been written yet."""
        table = build(lambda table: table.grow(1), random.Random(0), self.rules)
        return not probe.fails(Writer(self, random.Random(0), ends_turns=True).steps(table.turns))

    def unchanged_by_asking(self, games: Iterable[int], *, ask: bool) -> Cases:
        """Games in which `score_final` is asked after every turn, and judged only at the end.

        They are the same on every seed, so that each can first be tried without the asking.
        """
        judged = {"score_completed": points, "recover_meeples": owners}
        asking = [Step(MAP.call("score_final"))] if ask else []
        for game in games:
            steps = [step for turn in self._turns(game, judged) for step in (*turn, *asking)]
            yield [NEW_MAP, *steps, Step(MAP.call("score_final"), points)]

    def two_maps(self, games: Sequence[int]) -> Cases:
        """Two games at once, whose calls alternate. They may be the same game, a turn apart."""
        other, judged = Name("other"), {"score_completed": points, "recover_meeples": owners}
        for pair in dict.fromkeys(
            [(games[0], games[1 % len(games)]), *itertools.product(games[-2:], games[-1:])]
        ):
            first, second = self._turns(pair[0], judged), self._turns(pair[1], judged, other)
            calls = itertools.zip_longest(itertools.chain(*second), itertools.chain(*first[1:]))
            steps = [NEW_MAP, *first[0], Step(NEW_MAP.call, into="other")]
            steps += filter(None, itertools.chain(*calls))
            yield steps + [Step(on.call("score_final"), points) for on in (MAP, other)]

    def _turns(self, game: int, judged: Mapping[str, Compare], on: Name = MAP) -> list[list[Step]]:
        writer = Writer(self, random.Random(game), ends_turns=True)
        table = writer.build(scenarios.played(3 + game, scenarios.KINDS))
        return list(writer.turn_by_turn(table.turns, judged, on))

    def games_scored_rightly(self, probe: Probe) -> tuple[int, ...]:
        """A game that is scored wrongly anyway cannot show what asking or another map changes."""
        games = range(16)
        plain = self.unchanged_by_asking(games, ask=False)
        right = (game for game, steps in zip(games, plain, strict=True) if not probe.fails(steps))
        return tuple(right) or tuple(games)


def _place(player: int, spot: Spot, refusal: str | None = None, on: Name = MAP) -> Step:
    return Step(on.call("place_meeple", player, *spot), accepted, refusal=refusal)


class Writer:
    """Makes the cases of one check."""

    def __init__(self, course: Course, rng: random.Random, *, ends_turns: bool) -> None:
        self.course = course
        self.rng = rng
        # If not, a turn is ended only where meeples must come back.
        self.ends_turns = ends_turns

    def build(self, scenario: Callable[..., object], *arguments: object) -> Table:
        return build(lambda table: scenario(table, *arguments), self.rng, self.course.rules)

    def turn_by_turn(
        self, turns: Sequence[Turn], judged: Mapping[str, Compare], on: Name = MAP
    ) -> Iterator[list[Step]]:
        ending = [
            Step(on.call(name), judged.get(name)) for name in ("score_completed", "recover_meeples")
        ]
        land = Table(self.rng, self.course.rules).map
        for face, square, meeple in turns:
            steps = [self.course.add(face, square, on=on)]
            land.add(*square, face.tile)
            if meeple:
                steps.append(_place(*meeple, on=on))
                land.place_meeple(meeple[0], *meeple[1])
            is_needed = land.recover_meeples() or any(step.compare for step in ending)
            yield steps + ending if is_needed or self.ends_turns else steps

    def steps(self, turns: Sequence[Turn], **judged: Compare) -> list[Step]:
        steps = [NEW_MAP, *itertools.chain(*self.turn_by_turn(turns, judged))]
        if "score_final" in judged:
            steps.append(Step(MAP.call("score_final"), judged["score_final"]))
        return steps

    def asking(self, wanted: Iterable[Scenario], **judged: Compare) -> Cases:
        tables = sorted(map(self.build, wanted), key=lambda table: len(table.turns))
        if self.ends_turns or list(judged) != ["score_completed"]:
            return (self.steps(table.turns, **judged) for table in tables)
        # It may be recover_meeples that is missing, so a case ends where that would be called.
        ask = Step(MAP.call("score_completed"), judged["score_completed"])
        return (
            [*self._mid_turn(table, count), ask]
            for table in tables
            for count in range(1, len(table.turns) + 1)[-2:]
        )

    def _mid_turn(self, table: Table, count: int | None = None) -> list[Step]:
        """The steps up to the last of `count` tiles, and its meeple if it has one."""
        *before, last = table.turns[:count]
        meeple = [_place(*last.meeple)] if last.meeple else []
        return [*self.steps(before), self.course.add(last.face, last.square), *meeple]

    def _tiles_only(self, table: Table) -> list[Step]:
        return [NEW_MAP, *(self.course.add(turn.face, turn.square) for turn in table.turns)]

    def fitting_tiles(self) -> Cases:
        """Each tile in each rotation, with each of its own sides against the map once."""
        for face in all_faces():
            # As the tile turns one way, a fixed side of the square meets each of its own sides.
            yield self._tiles_only(self.build(_lay_by, face, ord(face.letter) % 4))
        for size in (6, 12):
            yield self._tiles_only(self.build(scenarios.played(size, ())))

    def many_fitting_tiles(self) -> Cases:
        yield self._tiles_only(self.build(scenarios.played(72, ())))
        for line in straight_lines():
            yield [NEW_MAP, *(self.course.add(face_of(tile), square) for square, tile in line)]

    def filled_squares(self) -> Cases:
        """The same tile matches every neighbour, so only the square being filled can refuse it."""
        for size in (1, 2, 2, 3, 3, 4, 6, 9):
            table = self.build(scenarios.played(size, ()))
            for square in {(0, 0): None, self.rng.choice(sorted(table.faces)): None}:
                for face in (table.faces[square], table.pick(square)):
                    yield [*self._tiles_only(table), self.course.add(face, square, "occupied")]

    def lone_squares(self) -> Cases:
        """Squares that touch only a corner, that are one too far, and that are far away."""
        for size in (2, 2, 3, 6):
            table = self.build(scenarios.played(size, ()))
            near = {other for square in table.faces for other in around(square)}
            further = {other for square in near for other in around(square)}
            for squares in (near, further - near, {(20, -30)}):
                lone = sorted(
                    at for at in squares if table.is_free(at) and not neighbours(table.map, at)
                )
                for square in self.rng.sample(lone, min(4, len(lone))):
                    refused = self.course.add(table.pick(square), square, "not_adjacent")
                    yield [*self._tiles_only(table), refused]

    def differing_edges(self) -> Cases:
        """Each tile's each side against a wrong edge; then one wrong side among right ones."""
        for face, side in itertools.product(scenarios.one_of_each(self.rng), SIDES):
            others = [other for other in all_faces() if other.edges[side] != face.edges[side]]
            other = self.rng.choice(others)
            table = self.build(Table.approach, other, _on_side(other, side))
            (square,) = table.planned
            yield [*self._tiles_only(table), self.course.add(face, square, "edge_mismatch")]
        for count, side in itertools.product((2, 2, 3, 4), SIDES):
            table = self.build(_one_wrong_side, count, side)
            ((square, face),) = table.planned.items()
            yield [*self._tiles_only(table), self.course.add(face, square, "edge_mismatch")]

    def every_spot(self) -> Cases:
        for face in scenarios.one_of_each(self.rng):
            table = self.build(_lay_by, face, self.rng.randrange(4))
            steps = self._mid_turn(table)
            yield from ([*steps, _place(self.rng.randrange(5), spot)] for spot in face.part_at)

    def missing_cloisters(self) -> Cases:
        for face in scenarios.one_of_each(self.rng):
            table = self.build(_lay_by, face, self.rng.randrange(4))
            refusal = None if face.tile.has_cloister() else "no_such_region"
            yield [*self._mid_turn(table), _place(0, CENTER, refusal)]

    def second_meeples(self) -> Cases:
        def scenario(table: Table) -> None:
            table.grow(table.rng.randint(1, 3))
            need(len(spots := table.free_spots(scenarios.KINDS)) > 1)
            table.claim(0, table.rng.choice(spots))

        for player in (0, 1) * 4:
            table = self.build(scenario)
            last = table.turns[-1]
            spot = next(
                spot for spot in last.face.part_at if not table.region((last.square, spot)).meeples
            )
            yield [*self._mid_turn(table), _place(player, spot, "meeple_not_allowed")]

    def _try_spot(self, table: Table, spot: Spot) -> list[Step]:
        is_taken = table.region((table.turns[-1].square, spot)).meeples
        place = _place(self.rng.randrange(2), spot, "region_occupied" if is_taken else None)
        return [*self._mid_turn(table), place]

    def beside_meeples(self, *, joined: bool) -> Cases:
        """A meeple comes into one spot's region from a neighbour, and another spot is asked."""
        for face in scenarios.one_of_each(self.rng):
            for taken, spot in scenarios.pairs(face, joined=joined):
                yield self._try_spot(self.build(_beside_a_meeple, face, taken, spot, joined), spot)

    def far_meeples(self) -> Cases:
        """The meeple is some tiles away, or comes in only through another part of the new tile."""
        for kind, more in itertools.product(("road", "city", "field"), (2, 5)):
            table = self.build(_far_from, kind, more)
            yield self._try_spot(table, _taken_spots(table)[0])
        for _ in range(4):
            table = self.build(_round_about)
            yield self._try_spot(table, _newly_taken(table)[0])

    def free_regions(self) -> Cases:
        yield from self.beside_meeples(joined=False)
        yield from self.asking(scenarios.played(size, scenarios.KINDS) for size in (6, 10, 16, 24))


def _on_side(face: Face, side: int) -> Spot:
    return next(spot for spot in face.spots if spot.side == side)


def _lay_by(table: Table, face: Face, side: int) -> None:
    table.lay(table.approach(face, _on_side(face, side)))


def _one_wrong_side(table: Table, count: int, side: int) -> None:
    """Plans a face at a square with `count` neighbours, of which only that at `side` refuses it."""
    square = table.border()[0]
    table.planned[square] = right = table.pick(square)
    for other in [side, *table.rng.sample(SIDES, 4)]:
        beside = beyond(square, other)
        if table.is_free(beside) and (other == side or len(neighbours(table.map, square)) < count):
            table.reach(beside)
            table.lay(beside)
    touching = neighbours(table.map, square)
    wrong = [
        face
        for face in all_faces()
        if [other for other in touching if face.edges[other] != right.edges[other]] == [side]
    ]
    need(wrong)
    table.planned[square] = table.rng.choice(wrong)


def _beside_a_meeple(table: Table, face: Face, taken: Spot, asked: Spot, joined: bool) -> None:
    square = table.approach(face, taken, table.rng.randrange(2))
    table.lay(square)
    need(bool(table.region((square, asked)).meeples) == joined)


def _far_from(table: Table, kind: str, more: int) -> None:
    place = table.start(kind, 0)
    for _ in range(more):
        table.extend(place)


def _taken_spots(table: Table) -> list[Spot]:
    last = table.turns[-1]
    return [spot for spot in last.face.spots if table.region((last.square, spot)).meeples]


def _newly_taken(table: Table) -> list[Spot]:
    """Spots of the last tile that are occupied, though all that they touch was free before it."""
    *earlier, last = table.turns
    before = Table(table.rng, table.map.rules)
    for face, square, meeple in earlier:
        before.lay(square, face)
        if meeple:
            before.claim(*meeple)

    def touches_a_meeple(spot: Spot) -> bool:
        places = (
            (beyond(last.square, own.side), own.facing) for own in last.face.part_at[spot].spots
        )
        return any(place[0] in before.faces and before.region(place).meeples for place in places)

    return [spot for spot in _taken_spots(table) if not touches_a_meeple(spot)]


def _is_cloister(face: Face) -> bool:
    return face.tile.has_cloister()


def _round_about(table: Table) -> None:
    """A cloister's field reaches both sides of its road, and so joins a new tile's two fields."""
    face = table.rng.choice([face for face in all_faces() if face.letter in "DJKLUVWX"])
    road = table.rng.choice([spot for spot in face.spots if spot.number == 1])
    square = table.border()[0]
    need(face in table.suited(square))
    table.planned[square] = face
    for spot in (road, table.rng.choice(face.spots)):
        beside = beyond(square, spot.side)
        need(table.is_free(beside))
        table.reach(beside)
        table.lay(beside, table.pick(beside, _is_cloister if spot == road else None))
    need(face.part_at[spot].kind == "field")
    table.claim(0, spot.facing)
    table.lay(square)
    need(_newly_taken(table))
