"""A right solution by flood fill. The tests plant faults in it.

A tile's rim has twelve places, three a side, clockwise from the left end of the top edge.
"""

from collections import Counter, namedtuple

FARMER_EDITION = 3
SMALL_CITY_POINTS = 4

Kind = namedtuple("Kind", "cities roads fields pennant cloister", defaults=[False, False])
Part = namedtuple("Part", "kind places borders pennant", defaults=[(), False])

# Cities and roads are named by their sides. A field is named by its half edges (Nw is the west
# half of the north edge), and has one side of each city that it borders.
TILES = {
    "A": Kind("", "S", {"Nw Ne En Es Se Sw Ws Wn": ""}, cloister=True),
    "B": Kind("", "", {"Nw Ne En Es Se Sw Ws Wn": ""}, cloister=True),
    "C": Kind("NESW", "", {}, pennant=True),
    "D": Kind("N", "EW", {"En Wn": "N", "Es Se Sw Ws": ""}),
    "E": Kind("N", "", {"En Es Se Sw Ws Wn": "N"}),
    "F": Kind("EW", "", {"Nw Ne": "E", "Se Sw": "E"}, pennant=True),
    "G": Kind("EW", "", {"Nw Ne": "E", "Se Sw": "E"}),
    "H": Kind("N S", "", {"En Es Ws Wn": "NS"}),
    "I": Kind("N E", "", {"Se Sw Ws Wn": "NE"}),
    "J": Kind("N", "ES", {"En Sw Ws Wn": "N", "Es Se": ""}),
    "K": Kind("N", "SW", {"En Es Se Wn": "N", "Sw Ws": ""}),
    "L": Kind("N", "E S W", {"En Wn": "N", "Es Se": "", "Sw Ws": ""}),
    "M": Kind("NW", "", {"En Es Se Sw": "N"}, pennant=True),
    "N": Kind("NW", "", {"En Es Se Sw": "N"}),
    "O": Kind("NW", "ES", {"En Sw": "N", "Es Se": ""}, pennant=True),
    "P": Kind("NW", "ES", {"En Sw": "N", "Es Se": ""}),
    "Q": Kind("NEW", "", {"Se Sw": "N"}, pennant=True),
    "R": Kind("NEW", "", {"Se Sw": "N"}),
    "S": Kind("NEW", "S", {"Se": "N", "Sw": "N"}, pennant=True),
    "T": Kind("NEW", "S", {"Se": "N", "Sw": "N"}),
    "U": Kind("", "NS", {"Ne En Es Se": "", "Sw Ws Wn Nw": ""}),
    "V": Kind("", "SW", {"Wn Nw Ne En Es Se": "", "Sw Ws": ""}),
    "W": Kind("", "E S W", {"Wn Nw Ne En": "", "Es Se": "", "Sw Ws": ""}),
    "X": Kind("", "N E S W", {"Ne En": "", "Es Se": "", "Sw Ws": "", "Wn Nw": ""}),
}
HALVES = {"Nw": 0, "Ne": 2, "En": 3, "Es": 5, "Se": 6, "Sw": 8, "Ws": 9, "Wn": 11}
MIDDLES = {"N": 1, "E": 4, "S": 7, "W": 10}
EDGES = ["top", "right", "bottom", "left"]
CENTER = 12


def make_tile(letter, rotation):
    """The part at each place of a tile."""
    kind = TILES[letter]

    def turned(places):
        return tuple((place + 3 * rotation) % 12 for place in places)

    parts = []
    for city in kind.cities.split():
        places = [MIDDLES[side] + step for side in city for step in (-1, 0, 1)]
        parts.append(Part("city", turned(places), pennant=kind.pennant))
    for road in kind.roads.split():
        parts.append(Part("road", turned(MIDDLES[side] for side in road)))
    for field, cities in kind.fields.items():
        places = [HALVES[half] for half in field.split()]
        parts.append(Part("field", turned(places), turned(MIDDLES[side] for side in cities)))
    if kind.cloister:
        parts.append(Part("cloister", (CENTER,)))
    return {place: part for part in parts for place in part.places}


def edge_kind(tile, side):
    middle = 3 * side + 1
    return tile[middle].kind if middle in tile else "field"


def beyond(square, side):
    x, y = square
    return [(x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y)][side]


def block(square):
    x, y = square
    return [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]


def majority(players):
    counts = Counter(players)
    return [player for player in counts if counts[player] == max(counts.values())]


class CarcassonneMap:
    def __init__(self):
        self.tiles = {(0, 0): make_tile("D", 0)}
        self.meeples = {}  # (square, part): player
        self.last = None
        self.may_place = False

    def add_tile(self, tile, rotation, x, y):
        square, new = (x, y), make_tile(tile, rotation)
        if square in self.tiles:
            raise ValueError("the square is filled")
        sides = [side for side in range(4) if beyond(square, side) in self.tiles]
        if not sides:
            raise ValueError("the tile touches no other")
        for side in sides:
            if edge_kind(new, side) != edge_kind(self.tiles[beyond(square, side)], (side + 2) % 4):
                raise ValueError("the edges differ")
        self.tiles[square] = new
        self.last = square
        self.may_place = True

    def place_meeple(self, player, edge, number):
        if not self.may_place:
            raise ValueError("one meeple a turn")
        tile = self.tiles[self.last]
        place = CENTER if edge == "center" else 3 * EDGES.index(edge) + (number or 0)
        if place not in tile:
            raise ValueError("the tile has no cloister")
        if self.players_in(self.region(self.last, tile[place])):
            raise ValueError("the region is occupied")
        self.meeples[self.last, tile[place]] = player
        self.may_place = False

    def region(self, square, part):
        """Every (square, part) that is joined to this one."""
        if part.kind == "cloister":
            return frozenset([(square, part)])
        found, waiting = {(square, part)}, [(square, part)]
        while waiting:
            square, part = waiting.pop()
            for place in part.places:
                side, third = divmod(place, 3)
                there = beyond(square, side)
                if there not in self.tiles:
                    continue
                joined = there, self.tiles[there][3 * ((side + 2) % 4) + 2 - third]
                if joined not in found:
                    found.add(joined)
                    waiting.append(joined)
        return frozenset(found)

    def players_in(self, region):
        return [player for spot, player in self.meeples.items() if spot in region]

    def occupied_regions(self):
        return {self.region(square, part) for square, part in self.meeples}

    def is_complete(self, region):
        square, part = min(region)
        if part.kind == "field":
            return False
        if part.kind == "cloister":
            return all(near in self.tiles for near in block(square))
        return all(
            beyond(square, place // 3) in self.tiles
            for square, part in region
            for place in part.places
        )

    def completed_cities_beside(self, field):
        cities = {
            self.region(square, self.tiles[square][place])
            for square, part in field
            for place in part.borders
        }
        return [city for city in cities if self.is_complete(city)]

    def points(self, region):
        square, part = min(region)
        if part.kind == "field":
            return 3 * len(self.completed_cities_beside(region))
        if part.kind == "cloister":
            return sum(near in self.tiles for near in block(square))
        size = len({square for square, _ in region})
        if part.kind == "road":
            return size
        pennants = sum(part.pennant for _, part in region)
        if not self.is_complete(region):
            return size + pennants
        if size == 2:
            return SMALL_CITY_POINTS
        return 2 * size + 2 * pennants

    def score(self, regions):
        scores = Counter()
        for region in regions:
            for player in majority(self.players_in(region)):
                scores[player] += self.points(region)
        return scores

    def score_completed(self):
        completed = [region for region in self.occupied_regions() if self.is_complete(region)]
        return dict(self.score(completed))

    def recover_meeples(self):
        spots = [spot for spot in self.meeples if self.is_complete(self.region(*spot))]
        return [self.meeples.pop(spot) for spot in spots]

    def score_final(self):
        regions = [region for region in self.occupied_regions() if not self.is_complete(region)]
        if FARMER_EDITION != 3:
            return self.score_by_older_edition(regions)
        return dict(+self.score(regions))

    def score_by_older_edition(self, regions):
        """The first two editions pay farmers city by city."""
        fields = [region for region in regions if min(region)[1].kind == "field"]
        scores = self.score(region for region in regions if region not in fields)
        farmers_by_city = {}
        for field in fields:
            for city in self.completed_cities_beside(field):
                farmers_by_city.setdefault(city, []).append(self.players_in(field))
        for groups in farmers_by_city.values():
            if FARMER_EDITION == 1:
                for player in majority(player for farmers in groups for player in farmers):
                    scores[player] += 4
            else:
                for player in {player for farmers in groups for player in majority(farmers)}:
                    scores[player] += 3
        return dict(scores)
