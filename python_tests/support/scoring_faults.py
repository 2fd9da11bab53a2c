"""Faults to plant in the solution `scoring_flood`."""

MOST = "if counts[player] == max(counts.values())]"
SIZE = "size = len({square for square, _ in region})"
NEAR = "all(near in self.tiles for near in block(square))"
TAKEN = "self.players_in(self.region(self.last, tile[place]))"
RECOVERED = "if self.is_complete(self.region(*spot))]"

# name: the text to replace, its replacement, the check that is aimed at it, and the most tiles
# that its repro may need.
FAULTS = {
    "a tie pays one": (MOST, MOST + "[:1]", "score_completed: ties", 8),
    "the outvoted score": (MOST, "]", "score_completed: outvoted players", 12),
    "the outvoted farm": (MOST, "]", "score_final: ties and outvoted players", 12),
    "each meeple is paid": (
        "[player for player in counts if",
        "[player for player in counts.elements() if",
        "score_completed: joined regions",
        8,
    ),
    "a tile counts twice": (SIZE, "size = len(region)", "score_completed: a tile counts once", 8),
    "a pennant is worth 1": ("2 * pennants", "pennants", "score_completed: pennants", 5),
    "a cloister lacks a corner": (
        NEAR,
        NEAR[:-1] + "[1:])",
        "recover_meeples leaves the others",
        9,
    ),
    "a city pays a field twice": (
        "3 * len(self.completed_cities_beside(region))",
        "3 * sum(len(self.completed_cities_beside([part])) for part in region)",
        "score_final: fields",
        8,
    ),
    "the second edition": (
        "FARMER_EDITION = 3",
        "FARMER_EDITION = 2",
        "score_final: fields that share a city",
        6,
    ),
    "numbers go anticlockwise": ("(number or 0)", "(2 - (number or 0))", "score_final: fields", 4),
    "a filled square": (
        "if square in self.tiles:",
        "if False:",
        "add_tile refuses a filled square",
        2,
    ),
    "a lone square": (
        "if not sides:",
        "if False:",
        "add_tile refuses a square that touches no tile",
        1,
    ),
    "one side is checked": (
        "for side in sides:",
        "for side in sides[:1]:",
        "add_tile refuses an edge that differs",
        6,
    ),
    "a second meeple": (
        "if not self.may_place:",
        "if False:",
        "place_meeple refuses a second meeple in a turn",
        1,
    ),
    "any center": (
        'raise ValueError("the tile has no cloister")',
        "return",
        "place_meeple refuses the center without a cloister",
        1,
    ),
    "a misspelt refusal": (
        'ValueError("the edges',
        'ValueErorr("the edges',
        "add_tile refuses an edge that differs",
        2,
    ),
    "exit() for a refusal": (
        'raise ValueError("the edges differ")',
        "exit()",
        "add_tile refuses an edge that differs",
        2,
    ),
    "one's own region is free": (
        TAKEN,
        f"set({TAKEN}) - {{player}}",
        "place_meeple refuses an occupied region",
        2,
    ),
    "only a neighbour's meeple counts": (
        TAKEN,
        f"{TAKEN[:-2]}) & {{s for s in self.meeples if s[0] in block(self.last)}})",
        "place_meeple refuses a region occupied further away",
        7,
    ),
    "an enclosed field is complete": (
        '        if part.kind == "field":\n            return False\n',
        "",
        "recover_meeples leaves the others",
        8,
    ),
    "one meeple comes back": (
        RECOVERED,
        RECOVERED + "[:1]",
        "recover_meeples takes those of completed regions",
        9,
    ),
    "score_final clears the map": (
        "return dict(+self.score(regions))",
        "return (dict(+self.score(regions)), self.meeples.clear())[0]",
        "score_final changes nothing",
        3,
    ),
    "maps share their meeples": (
        "self.meeples = {}",
        "self.meeples = globals().setdefault('ALL', {})",
        "two maps are apart",
        4,
    ),
    "a flood of 70 tiles": (
        "while waiting:",
        "while waiting and len(found) < 70:",
        "a road or city of 72 tiles",
        71,
    ),
}
