"""The flood-fill map with the River, the Abbot and the two big boxes, and a game on it."""

from collections import Counter

from model import Refused
from model.carcassonne import Map, beyond, majority

STRENGTH = {"meeple": 1, "big": 2, "abbot": 1, "builder": 0, "pig": 0}
GROUND = {
    "meeple": {"road", "city", "cloister", "field"},
    "big": {"road", "city", "cloister", "field"},
    "abbot": {"cloister", "garden"},
    "builder": {"road", "city"},
    "pig": {"field"},
}
FIGURES_OF = {
    "abbot": ["abbot"],
    "inns_cathedrals": ["big"],
    "traders_builders": ["builder", "pig"],
}
GOODS = ["wine", "grain", "cloth"]


def river_sides(tile):
    return [side for side, edge in enumerate(tile.edges) if edge == "river"]


def marks_in(region):
    return Counter(mark for _, part in region.parts for mark in part.marks)


class ExpandedMap(Map):
    """`rules` has the attributes of a Rules, and `make_tile` gives a tile by id and rotation."""

    def __init__(self, rules, start, make_tile):
        self.rules, self.make_tile = rules, make_tile
        self.figure_on = {}
        self.in_play = {"meeple"}.union(*(FIGURES_OF.get(name, []) for name in rules.expansions))
        if not rules.farmers:
            self.in_play.discard("pig")
        super().__init__(rules.farmer_edition, rules.small_city_points, start)

    def _lay(self, square, tile):
        super()._lay(square, tile)
        self.recalled = {}

    def misfit(self, square, tile):
        return super().misfit(square, tile) or self._river_fault(square, tile)

    def _river_fault(self, square, tile):
        sides = river_sides(tile)
        entries = [side for side in sides if beyond(square, side) in self.tiles]
        if sides and not entries:
            return "river_not_continued"
        for entry, out in ((entry, out) for entry in entries for out in sides if out != entry):
            # Turns are counted along the flow: 1 is right and 3 is left.
            heading = (entry + 2) % 4
            upstream = set(river_sides(self.tiles[beyond(square, entry)])) - {heading}
            turn = (out - heading) % 4
            if turn and any((heading - (source + 2)) % 4 == turn for source in upstream):
                return "river_turns_back"
            faced = beyond(square, out)
            ahead = beyond(faced, out)
            clear = [ahead] + [
                beyond(at, (out + way) % 4) for at in (faced, ahead) for way in (1, 3)
            ]
            if self.rules.river_clearance and any(at in self.tiles for at in clear):
                return "river_turns_back"
        return None

    def _listed(self, meeples):
        def entry(part, player):
            (plain,) = Map._listed(self, {part: player})
            return plain if self.figure_on[part] == "meeple" else (*plain, self.figure_on[part])

        return sorted((entry(*item) for item in meeples.items()), key=lambda meeple: meeple[1:3])

    def place_of(self, player, figure):
        held = (part for part, owner in self.standing.items() if owner == player)
        return next((part for part in held if self.figure_on[part] == figure), None)

    def holds(self, player, figure):
        return figure in self.in_play and (figure == "meeple" or not self.place_of(player, figure))

    def refusal(self, player, figure, region):
        if (
            not self.holds(player, figure)
            or region.kind not in GROUND[figure]
            or (region.kind == "field" and not self.rules.farmers)
        ):
            return "figure_not_allowed"
        if STRENGTH[figure]:
            return "region_occupied" if region.parts & set(self.standing) else None
        is_led = player in self.players_in(region) and not region.complete
        return None if is_led else "figure_not_allowed"

    def place_meeple(self, player, edge, number=None, figure="meeple"):
        region = self.region_named(edge, number)
        if reason := self.refusal(player, figure, region):
            raise Refused(reason)
        part = self.last, self._first_part(region)
        self.standing[part], self.figure_on[part], self.may_place = player, figure, False

    def legal_meeple_spots(self, player=None, figure="meeple"):
        tile = self.tiles[self.last]
        regions = {self.region(self.last, feature) for feature in tile.features}
        parts = [self._first_part(one) for one in regions if not self.refusal(player, figure, one)]
        parts.sort(key=lambda part: min(part.places))
        return [tile.spot(part) for part in parts if self.may_place]

    def may_recall(self, player):
        part = self.place_of(player, "abbot")
        return bool(part) and not self.region(*part).complete

    def recall_abbot(self, player):
        if not self.may_place:
            raise Refused("meeple_not_allowed")
        if not self.may_recall(player):
            raise Refused("figure_not_allowed")
        part = self.place_of(player, "abbot")
        self.recalled, self.may_place = {part: self.standing.pop(part)}, False
        return self._listed(self.recalled)[0]

    def players_in(self, region, *, lifted_too=False):
        """Each player as often as their figures count."""
        figures = self.standing | self.lifted if lifted_too else self.standing
        held = [part for part in figures if part in region.parts]
        return [figures[part] for part in held for _ in range(STRENGTH[self.figure_on[part]])]

    def points(self, region):
        marks = marks_in(region)
        if marks["inn"]:
            return 2 * len(region.tiles) if region.complete else 0
        if marks["cathedral"]:
            return 3 * (len(region.tiles) + marks["pennant"]) if region.complete else 0
        return super().points(region)

    def score_completed(self):
        scores = Counter(super().score_completed())
        for part, player in self.recalled.items():
            scores[player] += len(self.region(*part).tiles)
        return dict(scores)

    def score_final(self):
        scores = Counter(super().score_final())
        for part, player in self.standing.items():
            if self.figure_on[part] == "pig":
                field = self.region(*part)
                if player in majority(self.players_in(field)):
                    scores[player] += len(self.completed_cities_beside(field))
        return dict(+scores)


class Game:
    """Turn order, supplies and running scores. The caller says which tile is drawn."""

    def __init__(self, land, players):
        self.map, self.players = land, players
        self.mover, self.is_second_turn = 0, False
        self.scores = [0] * players
        self.goods = [dict.fromkeys(GOODS, 0) for _ in range(players)]

    def meeples_left(self):
        land = self.map
        out = [player for part, player in land.standing.items() if land.figure_on[part] == "meeple"]
        return [7 - out.count(player) for player in range(self.players)]

    def figures_left(self):
        others = [figure for figure in STRENGTH if figure != "meeple"]
        return [
            [one for one in others if self.map.holds(seat, one)] for seat in range(self.players)
        ]

    def lay(self, letter, rotation, x, y):
        """Returns each `(meeple, figure, recall)` that may follow."""
        land = self.map
        land.add_tile(letter, rotation, x, y)
        figures = ["meeple"] * bool(self.meeples_left()[self.mover]) + self.figures_left()[
            self.mover
        ]
        puts = [
            (spot, one, False)
            for one in figures
            for spot in land.legal_meeple_spots(self.mover, one)
        ]
        recalls = [(None, "meeple", True)] * land.may_recall(self.mover)
        return [(None, "meeple", False), *puts, *recalls]

    def finish_turn(self, meeple, figure, recall):
        land, mover = self.map, self.mover
        builder = land.place_of(mover, "builder")
        is_extended = bool(builder) and land.last in land.region(*builder).tiles
        if meeple:
            land.place_meeple(mover, *meeple, figure)
        elif recall:
            land.recall_abbot(mover)
        for region in land.completed_regions():
            for good in GOODS:
                self.goods[mover][good] += marks_in(region)[good]
        for player, points in land.score_completed().items():
            self.scores[player] += points
        land.recover_meeples()
        self.is_second_turn = is_extended and not self.is_second_turn
        if not self.is_second_turn:
            self.mover = (mover + 1) % self.players

    def final_scores(self):
        ending = Counter(self.map.score_final())
        for good in GOODS:
            tokens = [seat for seat, held in enumerate(self.goods) for _ in range(held[good])]
            ending.update(dict.fromkeys(majority(tokens), 10))
        return [points + ending[seat] for seat, points in enumerate(self.scores)]
