"""The tiles, as lists of features.

The rim has twelve places, numbered clockwise from the left end of the top edge, so place p is
third p % 3 of side p // 3. Place 12 is an inner field, and 13 the centre.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

INNER, CENTRE = 12, 13
EDGE_NAMES = ["top", "right", "bottom", "left"]

# letter: count, cities by side, roads by side, extras. Fields are worked out from these.
KINDS = {
    "A": (2, "", "S", "cloister"),
    "B": (4, "", "", "cloister"),
    "C": (1, "NESW", "", "pennant"),
    "D": (4, "N", "EW", ""),
    "E": (5, "N", "", ""),
    "F": (2, "EW", "", "pennant"),
    "G": (1, "EW", "", ""),
    "H": (3, "N S", "", ""),
    "I": (2, "N E", "", ""),
    "J": (3, "N", "ES", ""),
    "K": (3, "N", "SW", ""),
    "L": (3, "N", "E S W", ""),
    "M": (2, "NW", "", "pennant"),
    "N": (3, "NW", "", ""),
    "O": (2, "NW", "ES", "pennant"),
    "P": (3, "NW", "ES", ""),
    "Q": (1, "NEW", "", "pennant"),
    "R": (3, "NEW", "", ""),
    "S": (2, "NEW", "S", "pennant"),
    "T": (1, "NEW", "S", ""),
    "U": (8, "", "NS", ""),
    "V": (9, "", "SW", ""),
    "W": (4, "", "E S W", ""),
    "X": (1, "", "N E S W", ""),
}


class Feature(NamedTuple):
    kind: str
    places: frozenset
    marks: frozenset = frozenset()
    # For a field, a place of each city that it borders.
    beside: frozenset = frozenset()


def _fields(letter, cities, roads):
    """Two open places share a field unless a road or a city runs between them."""
    walls = [city for city in cities if len(city) > 3] + [road for road in roads if len(road) == 2]
    ends = {place for road in roads if len(road) == 1 for place in road}
    if letter in "ST":
        walls.append(ends | cities[0])
    elif letter != "A" and ends:
        walls.append(ends)

    def separated(a, b):
        return any(len({a < place < b for place in wall}) == 2 for wall in walls)

    open_places = sorted(set(range(12)).difference(*cities, *roads))
    return {
        frozenset(b for b in open_places if not separated(min(a, b), max(a, b)))
        for a in open_places
    }


@dataclass(frozen=True)
class Tile:
    letter: str
    features: frozenset

    @cached_property
    def _by_place(self):
        return {place: feature for feature in self.features for place in feature.places}

    def feature_at(self, place):
        return self._by_place.get(place)

    @cached_property
    def edges(self):
        middles = [self.feature_at(side * 3 + 1) for side in range(4)]
        return [middle.kind if middle else "river" for middle in middles]

    def edge(self, side):
        return self.edges[side]

    def spot(self, feature):
        place = min(feature.places)
        if place >= INNER:
            return "center" if place == CENTRE else "inner", None
        is_divided = self.edge(place // 3) in ("road", "river")
        return EDGE_NAMES[place // 3], place % 3 if is_divided else None

    def cities_beside(self, field):
        return [
            city for city in self.features if city.kind == "city" and city.places & field.beside
        ]


@cache
def make_tile(letter, turns=0):
    _, city_sides, road_sides, extra = KINDS[letter]

    def places(groups, thirds):
        sides = [[("NESW".index(side) + turns) % 4 for side in group] for group in groups.split()]
        return [
            frozenset(side * 3 + third for side in group for third in thirds) for group in sides
        ]

    cities, roads = places(city_sides, [0, 1, 2]), places(road_sides, [1])
    features = [Feature("city", city, frozenset({extra} & {"pennant"})) for city in cities]
    features += [Feature("road", road) for road in roads]
    for field in _fields(letter, cities, roads):
        near = {(place + step) % 12 for place in field for step in (1, -1)}
        beside = frozenset(min(city) for city in cities if city & near)
        features.append(Feature("field", field, beside=beside))
    if extra == "cloister":
        features.append(Feature("cloister", frozenset([CENTRE])))
    return Tile(letter, frozenset(features))
