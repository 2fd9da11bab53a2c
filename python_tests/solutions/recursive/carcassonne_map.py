"""A right solution that recurses, prints a great deal and returns named tuples."""

import os
import sys
from collections import namedtuple

from carcassonne_tile import tile01
from compass import SIDES, across

Step = namedtuple("Step", "x y enter leave")


class CarcassonneMap:
    def __init__(self):
        self.columns = {0: {0: tile01}}
        os.write(1, b"a new map\n")

    def get(self, x, y):
        return self.columns.get(x, {}).get(y)

    def get_all_coords(self):
        return frozenset((x, y) for x in self.columns for y in self.columns[x])

    def find_map_border(self):
        near = {across(x, y, side)[:2] for x, y in self.get_all_coords() for side in SIDES}
        return near - self.get_all_coords()

    def add(self, x, y, tile, confirm=True, tryOnly=False):
        print("DEBUG", x, y, "." * 20_000)
        if confirm:
            near = [(side, *across(x, y, side)) for side in SIDES]
            matches = [
                tile.get_edge(side) == self.get(a, b).get_edge(back)
                for side, a, b, back in near
                if self.get(a, b)
            ]
            if self.get(x, y) or not matches or not all(matches):
                return False
        if not tryOnly:
            self.columns.setdefault(x, {})[y] = tile
        return True

    def trace_road_one_direction(self, x, y, side, start=None):
        print("tracing", x, y, side, file=sys.stderr)
        start = start or (x, y, side)
        x, y, enter = across(x, y, side)
        if side == -1 or not self.get(x, y):
            return []
        leave = self.get(x, y).road_get_connection(enter)
        rest = [] if (x, y, leave) == start else self.trace_road_one_direction(x, y, leave, start)
        return [Step(x, y, enter, leave), *rest]

    def trace_road(self, x, y, side):
        here = Step(x, y, self.get(x, y).road_get_connection(side), side)
        ahead = self.trace_road_one_direction(x, y, side)
        if here in ahead:
            return ahead
        behind = self.trace_road_one_direction(x, y, here.enter)
        return [Step(a, b, d, c) for a, b, c, d in reversed(behind)] + [here] + ahead

    def trace_city(self, x, y, side):
        def visit(x, y, side):
            if not self.get(x, y):
                return False
            new = [
                s for s in SIDES if self.get(x, y).city_connects(side, s) and (x, y, s) not in edges
            ]
            edges.update((x, y, s) for s in new)
            closed = [visit(*across(x, y, s)) for s in new]
            return all(closed)

        edges = set()
        return visit(x, y, side), edges
