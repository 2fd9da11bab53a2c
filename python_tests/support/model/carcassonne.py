"""The Carcassonne map, by flood fill: a region is filled afresh whenever a tile is laid near it."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from model import Refused
from model.carcassonne_tiles import CENTRE, EDGE_NAMES, INNER, make_tile

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def beyond(square, side):
    return square[0] + STEPS[side][0], square[1] + STEPS[side][1]


@cache
def neighbours(square):
    return tuple(beyond(square, side) for side in range(4))


def around(square):
    return {(square[0] + dx, square[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}


def majority(players):
    counts = Counter(players)
    return {player for player in counts if counts[player] == max(counts.values())}


class Region(NamedTuple):
    kind: str
    parts: frozenset
    tiles: frozenset
    complete: bool


class Map:
    make_tile = staticmethod(make_tile)

    def __init__(self, farmer_edition=3, small_city_points=4, start=("D", 0)):
        self.farmer_edition, self.small_city_points = farmer_edition, small_city_points
        self.tiles = {}
        self.standing = {}  # (square, feature): player
        self._regions = {}  # (square, feature): region, for those filled already
        self._lay((0, 0), self.make_tile(*start))

    def _lay(self, square, tile):
        self.tiles[square] = tile
        near = around(square)
        self._regions = {
            part: region for part, region in self._regions.items() if near.isdisjoint(region.tiles)
        }
        self.last, self.may_place, self.lifted = square, True, {}

    def misfit(self, square, tile):
        if square in self.tiles:
            return "occupied"
        reason = "not_adjacent"
        for side, there in enumerate(neighbours(square)):
            if there in self.tiles:
                if self.tiles[there].edges[(side + 2) % 4] != tile.edges[side]:
                    return "edge_mismatch"
                reason = None
        return reason

    def add(self, x, y, tile, confirm=True, tryOnly=False):
        if confirm:
            if self.misfit((x, y), tile):
                return False
        elif tryOnly or max(abs(x), abs(y)) > 2**62 or any(at == (x, y) for at, _ in self.standing):
            raise Refused
        if not tryOnly:
            self._lay((x, y), tile)
        return True

    def add_tile(self, letter, rotation, x, y):
        if reason := self.misfit((x, y), self.make_tile(letter, rotation)):
            raise Refused(reason)
        self._lay((x, y), self.make_tile(letter, rotation))

    def find_map_border(self):
        return {there for square in self.tiles for there in neighbours(square)} - set(self.tiles)

    def legal_placements(self, letter):
        faces = [self.make_tile(letter, turns) for turns in range(4)]
        distinct = [(turns, face) for turns, face in enumerate(faces) if face not in faces[:turns]]
        return sorted(
            (turns, *square)
            for square in self.find_map_border()
            for turns, face in distinct
            if not self.misfit(square, face)
        )

    def _joins(self, square, side):
        other = self.tiles.get(neighbours(square)[side])
        return other is not None and other.edges[(side + 2) % 4] == self.tiles[square].edges[side]

    def _other_end(self, square, side):
        ends = self.tiles[square].feature_at(side * 3 + 1).places - {side * 3 + 1}
        return min(ends) // 3 if ends else -1

    def _need(self, square, side, kind):
        if square not in self.tiles or self.tiles[square].edge(side) != kind:
            raise Refused

    def trace_road_one_direction(self, x, y, side):
        self._need((x, y), side, "road")
        steps, square, out = [], (x, y), side
        while out != -1 and self._joins(square, out):
            square, entry = beyond(square, out), (out + 2) % 4
            out = self._other_end(square, entry)
            steps.append((*square, entry, out))
            if (square, out) == ((x, y), side):
                break
        return steps

    def trace_road(self, x, y, side):
        ahead = self.trace_road_one_direction(x, y, side)
        back = self._other_end((x, y), side)
        if (x, y, back, side) in ahead:
            return ahead
        behind = self.trace_road_one_direction(x, y, back) if back != -1 else []
        return (
            [(a, b, out, entry) for a, b, entry, out in reversed(behind)]
            + [(x, y, back, side)]
            + ahead
        )

    def trace_city(self, x, y, side):
        self._need((x, y), side, "city")
        city = self.region((x, y), self.tiles[x, y].feature_at(side * 3 + 1))
        return city.complete, {
            (*square, place // 3) for square, part in city.parts for place in part.places
        }

    def region(self, square, feature):
        if (square, feature) not in self._regions:
            region = self._fill(square, feature)
            self._regions.update(dict.fromkeys(region.parts, region))
        return self._regions[square, feature]

    def _fill(self, square, feature):
        if CENTRE in feature.places:
            tiles = frozenset(around(square) & set(self.tiles))
            return Region(feature.kind, frozenset([(square, feature)]), tiles, len(tiles) == 9)
        parts, waiting, closed = {(square, feature)}, [(square, feature)], feature.kind != "field"
        while waiting:
            at, part = waiting.pop()
            for place in part.places - {INNER}:
                side, third = divmod(place, 3)
                if not self._joins(at, side):
                    closed = False
                    continue
                there = neighbours(at)[side]
                found = there, self.tiles[there].feature_at((side + 2) % 4 * 3 + 2 - third)
                if found not in parts:
                    parts.add(found)
                    waiting.append(found)
        return Region(feature.kind, frozenset(parts), frozenset(at for at, _ in parts), closed)

    def regions(self):
        found, seen = [], set()
        for square, tile in self.tiles.items():
            for feature in tile.features:
                if (square, feature) not in seen:
                    found.append(self.region(square, feature))
                    seen |= found[-1].parts
        return found

    def _first_part(self, region):
        return min(
            (part for at, part in region.parts if at == self.last),
            key=lambda part: min(part.places),
        )

    def region_named(self, edge, number):
        if not self.may_place:
            raise Refused("meeple_not_allowed")
        tile = self.tiles[self.last]
        if edge not in [*EDGE_NAMES, "center", "inner"] or number not in (None, 0, 1, 2):
            raise Refused("no_such_region")
        if edge not in EDGE_NAMES:
            feature = tile.feature_at(CENTRE if edge == "center" else INNER)
        elif number is None and tile.edge(EDGE_NAMES.index(edge)) in ("road", "river"):
            feature = None
        else:
            feature = tile.feature_at(EDGE_NAMES.index(edge) * 3 + (number or 0))
        if feature is None:
            raise Refused("no_such_region")
        return self.region(self.last, feature)

    def place_meeple(self, player, edge, number=None):
        region = self.region_named(edge, number)
        if region.parts & set(self.standing):
            raise Refused("region_occupied")
        self.standing[self.last, self._first_part(region)] = player
        self.may_place = False

    def legal_meeple_spots(self):
        tile = self.tiles[self.last]
        regions = {self.region(self.last, feature) for feature in tile.features}
        free = [
            self._first_part(region) for region in regions if not region.parts & set(self.standing)
        ]
        return [
            tile.spot(part)
            for part in sorted(free, key=lambda part: min(part.places))
            if self.may_place
        ]

    def _listed(self, meeples):
        listed = [
            (player, *at, *self.tiles[at].spot(part)) for (at, part), player in meeples.items()
        ]
        return sorted(listed, key=lambda meeple: meeple[1:3])

    def meeples(self):
        return self._listed(self.standing)

    def recover_meeples(self):
        taken = {
            part: player for part, player in self.standing.items() if self.region(*part).complete
        }
        self.standing = {
            part: player for part, player in self.standing.items() if part not in taken
        }
        self.lifted |= taken
        self.may_place = False
        return self._listed(taken)

    def completed_cities_beside(self, field):
        cities = {
            self.region(at, city)
            for at, part in field.parts
            for city in self.tiles[at].cities_beside(part)
        }
        return {city for city in cities if city.complete}

    def points(self, region):
        if region.kind == "field":
            return (4 if self.farmer_edition == 1 else 3) * len(
                self.completed_cities_beside(region)
            )
        size = len(region.tiles) + sum("pennant" in part.marks for _, part in region.parts)
        if region.kind == "city" and region.complete:
            is_halved = len(region.tiles) == 2 and self.small_city_points == 2
            return size if is_halved else 2 * size
        return size

    def players_in(self, region, *, lifted_too=False):
        meeples = self.standing | self.lifted if lifted_too else self.standing
        return [player for part, player in meeples.items() if part in region.parts]

    def completed_regions(self):
        near = [
            (at, part)
            for at in around(self.last) & set(self.tiles)
            for part in self.tiles[at].features
        ]
        regions = {
            self.region(at, part) for at, part in near if at == self.last or CENTRE in part.places
        }
        return [region for region in regions if region.complete]

    def score_completed(self):
        scores = Counter()
        for region in self.completed_regions():
            scores.update(
                dict.fromkeys(
                    majority(self.players_in(region, lifted_too=True)), self.points(region)
                )
            )
        return dict(scores)

    def score_final(self):
        scores, fields_by_city = Counter(), {}
        for region in {self.region(*part) for part in self.standing}:
            if region.kind == "field" and self.farmer_edition != 3:
                for city in self.completed_cities_beside(region):
                    fields_by_city.setdefault(city, []).append(self.players_in(region))
            elif not region.complete:
                scores.update(dict.fromkeys(majority(self.players_in(region)), self.points(region)))
        for fields in fields_by_city.values():
            if self.farmer_edition == 1:
                scores.update(
                    dict.fromkeys(majority(player for field in fields for player in field), 4)
                )
            else:
                scores.update(dict.fromkeys(set().union(*map(majority, fields)), 3))
        return dict(+scores)
