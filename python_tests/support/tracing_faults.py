"""Faults to plant in the solution `plain`."""

from planting import NEVER_ENDS, TAKES_FILLED

ONE_WAY = "        return self.walk(x, y, side)"
LOOP = "in ahead:\n            return ahead"
ROAD = "return [*behind[::-1], (x, y, back, side), *ahead]"
BORDER = "return border - set(self.tiles)"
ROTATE = "return CarcassonneTile(self.edges[3] + self.edges[:3], self.joined)"

# name: the text to replace, its replacement, and a pattern for every check that it may cost.
FAULTS = {
    "a loop listed twice": (LOOP, LOOP + " * 2", "trace_road: loops"),
    "a loop listed backwards": (LOOP, LOOP + "[::-1]", "trace_road: loops"),
    "a wrong trace from a crossroads": (
        ONE_WAY,
        ONE_WAY + " if not self.tiles[x, y].has_crossroads() else []",
        "direction: from a crossroads",
    ),
    "stopping early on the start tile": (
        NEVER_ENDS[0],
        "if (x, y) == start[:2] and steps.pop():",
        "loops|crossroads",
    ),
    "a road sorted by coordinate": (ROAD, f"return sorted({ROAD[7:]})", "trace_road:"),
    "add checking its first neighbour only": (
        "for side in sides:",
        "for side in sides[:1]:",
        "edge that differs",
    ),
    "add checking its last neighbour only": (
        "for side in sides:",
        "for side in sides[-1:]:",
        "edge that differs",
    ),
    "add taking a filled square": (*TAKES_FILLED, "filled square"),
    "add taking a lone square": (" or not sides", "", "touches no tile"),
    "add returning nothing": (
        "] = tile\n        return True",
        "] = tile\n            return None\n        return True",
        "fits",
    ),
    "tryOnly placing": ("if not tryOnly:", "if True:", "tryOnly"),
    "a forced add refused": ("if confirm and not", "if not", "confirm=False"),
    "a stale border": (
        BORDER,
        f"return self.__dict__.setdefault('border', {BORDER[7:]})",
        "find_map_border",
    ),
    "two cities joined by a tile": ("self.joined and ", "", "city_connects|two cities"),
    "two cities joined by the map": (
        "tile.city_connects(side, other)",
        "tile.edge_has_city(other)",
        "two cities",
    ),
    "a closed city called open": (
        "return complete, edges",
        "return False, edges",
        "closed|two cities",
    ),
    "a tile in the wrong rotation": ('"cgrr"', '"rcgr"', "get_edge of tiles 05-12"),
    "the start tile in the wrong rotation": ('"crgr"', '"rcrg"', "get_edge of tiles 01-04"),
    "a closed ring of city called open": (
        "return complete, edges",
        "return complete and len(edges) < 2 * len({edge[:2] for edge in edges}), edges",
        "closed|two cities",
    ),
    "rotate changing its tile": (
        ROTATE,
        "self.edges = self.edges[3] + self.edges[:3]; return self",
        "rotate leaves",
    ),
    "rotate going the wrong way": (
        ROTATE,
        ROTATE.replace("[3] + self.edges[:3]", "[1:] + self.edges[0]"),
        "clockwise",
    ),
    "a list for a set": ("return set(self.tiles)", "return list(self.tiles)", "types"),
    "a list for a city's set": (
        "return complete, edges",
        "return complete, list(edges)",
        "types",
    ),
    "a number for a bool": ("return complete, edges", "return int(complete), edges", "types"),
    "a forced add over a tile refused": (
        "if confirm and not",
        "if (confirm or (x, y) in self.tiles) and not",
        "confirm=False",
    ),
    "maps that share one dict": (
        "    def __init__(self):\n        self.tiles = {",
        "    tiles = {}\n\n    def __init__(self):\n        self.tiles |= {",
        "two maps",
    ),
    "rotate keeping its tiles": (
        "    def rotate(",
        "    @__import__('functools').cache\n    def rotate(",
        "rotate leaves",
    ),
    "rotate giving back a tile that looks alike": (
        ROTATE,
        f"return self if len(set(self.edges)) == 1 else {ROTATE[7:]}",
        "rotate leaves",
    ),
    "get raising on an empty square": ("self.tiles.get((x, y))", "self.tiles[x, y]", "^get$"),
    "a missing method": ("def has_crossroads", "def has_junction", "has_crossroads"),
}
