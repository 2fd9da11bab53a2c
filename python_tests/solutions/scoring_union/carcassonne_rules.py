"""A right solution by union-find. It refuses by returning False, and lists zero scores."""

# Twelve places clockwise from the left end of the top edge; the same mark is the same region.
# Capitals are cities, digits are roads and small letters are fields.
RIMS = {
    "A": "aaa aaa a1a aaa",
    "B": "aaa aaa aaa aaa",
    "C": "AAA AAA AAA AAA",
    "D": "AAA a1b bbb b1a",
    "E": "AAA aaa aaa aaa",
    "F": "aaa AAA bbb AAA",
    "G": "aaa AAA bbb AAA",
    "H": "AAA aaa BBB aaa",
    "I": "AAA BBB aaa aaa",
    "J": "AAA a1b b1a aaa",
    "K": "AAA aaa a1b b1a",
    "L": "AAA a1b b2c c3a",
    "M": "AAA aaa aaa AAA",
    "N": "AAA aaa aaa AAA",
    "O": "AAA a1b b1a AAA",
    "P": "AAA a1b b1a AAA",
    "Q": "AAA AAA aaa AAA",
    "R": "AAA AAA aaa AAA",
    "S": "AAA AAA a1b AAA",
    "T": "AAA AAA a1b AAA",
    "U": "a1b bbb b1a aaa",
    "V": "aaa aaa a1b b1a",
    "W": "aaa a1b b2c c3a",
    "X": "a1b b2c c3d d4a",
}
PENNANTS, CLOISTERS = "CFMOQS", "AB"
SIDES = {"top": 0, "right": 1, "bottom": 2, "left": 3}
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def kind_of(mark):
    return "city" if mark.isupper() else "road" if mark.isdigit() else "field"


class Region:
    def __init__(self, kind, square, open_places):
        self.parent = self
        self.kind = kind
        self.squares = {square}
        self.open = open_places
        self.pennants = 0
        self.cities = []
        self.meeples = []

    def root(self):
        while self.parent.parent is not self.parent:
            self.parent = self.parent.parent
        return self.parent

    def join(self, other):
        big, small = sorted([self.root(), other.root()], key=lambda region: -len(region.squares))
        if big is not small:
            small.parent = big
            big.squares |= small.squares
            big.open += small.open
            big.pennants += small.pennants
            big.cities += small.cities
            big.meeples += small.meeples
        big.open -= 2

    def complete(self):
        return self.kind != "field" and self.open == 0

    def points(self):
        if self.kind == "field":
            return 3 * sum(city.complete() for city in {city.root() for city in self.cities})
        if self.kind == "cloister":
            return 9 - self.open
        each = 2 if self.kind == "city" and self.complete() else 1
        return each * (len(self.squares) + self.pennants)


class CarcassonneMap:
    def __init__(self):
        self.rims = {}  # square: the region at each of its twelve places
        self.cloisters = {}
        self.players = set()
        self.lay("D", RIMS["D"].replace(" ", ""), (0, 0))

    def neighbours(self, square):
        for side, (dx, dy) in enumerate(STEPS):
            if rim := self.rims.get((square[0] + dx, square[1] + dy)):
                for third in range(3):
                    yield 3 * side + third, rim[(3 * side + 8 - third) % 12]

    def lay(self, letter, marks, square):
        regions = {mark: Region(kind_of(mark), square, marks.count(mark)) for mark in marks}
        rim = [regions[mark] for mark in marks]
        if letter in PENNANTS:
            regions["A"].pennants = 1
        for place, region in enumerate(rim):
            if region.kind == "field":
                beside = rim[place - 1], rim[(place + 1) % 12]
                region.cities += [other for other in beside if other.kind == "city"]
        for place, other in self.neighbours(square):
            rim[place].join(other)

        x, y = square
        block = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
        if letter in CLOISTERS:
            empty = sum(near not in self.rims for near in block)
            self.cloisters[square] = Region("cloister", square, empty)
        cloisters = [self.cloisters[near] for near in block if near in self.cloisters]
        for cloister in cloisters:
            cloister.open -= 1

        self.rims[square] = rim
        self.touched = {region.root() for region in rim + cloisters}
        self.last, self.placed = square, False

    def add_tile(self, tile, rotation, x, y):
        marks = RIMS[tile].replace(" ", "")
        marks = marks[12 - 3 * rotation :] + marks[: 12 - 3 * rotation]
        matches = [kind_of(marks[place]) == other.kind for place, other in self.neighbours((x, y))]
        if (x, y) in self.rims or not matches or not all(matches):
            return False
        self.lay(tile, marks, (x, y))
        return True

    def place_meeple(self, player, edge, number=None):
        if edge == "center":
            region = self.cloisters.get(self.last)
        else:
            region = self.rims[self.last][3 * SIDES[edge] + (number or 0)].root()
        if self.placed or region is None or region.meeples:
            return False
        region.meeples.append((player, *self.last))
        self.players.add(player)
        self.placed = True
        return True

    def score(self, regions):
        scores = dict.fromkeys(self.players, 0)
        for region in regions:
            owners = [meeple[0] for meeple in region.meeples]
            for player in set(owners):
                if owners.count(player) == max(map(owners.count, owners)):
                    scores[player] += region.points()
        return scores

    def score_completed(self):
        return self.score(region for region in self.touched if region.complete())

    def recover_meeples(self):
        recovered = []
        for region in self.touched:
            if region.complete():
                recovered += region.meeples
                region.meeples = []
        return recovered

    def score_final(self):
        regions = {region.root() for rim in self.rims.values() for region in rim}
        regions.update(self.cloisters.values())
        return self.score(region for region in regions if not region.complete())
