"""A right solution that raises on everything that the course leaves open.

It hands out its own sets.
"""

from copy import deepcopy

from carcassonne_tile import tile01

OFFSETS = {0: 1j, 1: 1, 2: -1j, 3: -1}


def pair(at):
    return int(at.real), int(at.imag)


class CarcassonneMap:
    def __init__(self):
        self.tiles, self.filled, self.border = {}, set(), set()
        self.add(0, 0, tile01, confirm=False)

    def get(self, x, y):
        return deepcopy(self.tiles.get(complex(x, y)))

    def get_all_coords(self):
        return self.filled

    def find_map_border(self):
        return self.border

    def add(self, x, y, tile, confirm=True, tryOnly=False):
        at = complex(x, y)
        assert confirm or not tryOnly
        near = [
            (side, self.tiles[at + step])
            for side, step in OFFSETS.items()
            if at + step in self.tiles
        ]
        differs = any(tile.get_edge(side) != other.get_edge(side ^ 2) for side, other in near)
        if confirm and (differs or (x, y) not in self.border):
            return False
        if not tryOnly:
            self.tiles[at] = tile
            self.filled.add((x, y))
            self.border.update(pair(at + step) for step in OFFSETS.values())
            self.border.difference_update(self.filled)
        return True

    def trace_road_one_direction(self, x, y, side):
        at, out, steps = complex(x, y), side, []
        assert self.tiles[at].edge_has_road(side)
        while out >= 0 and (at := at + OFFSETS[out]) in self.tiles:
            steps.append((*pair(at), out ^ 2, out := self.tiles[at].road_get_connection(out ^ 2)))
            if (*pair(at), out) == (x, y, side):
                break
        return steps

    def trace_road(self, x, y, side):
        road = self.trace_road_one_direction(x, y, side)
        back = self.tiles[complex(x, y)].road_get_connection(side)
        if (x, y, back, side) not in road:
            road.insert(0, (x, y, back, side))
            for a, b, c, d in self.trace_road_one_direction(x, y, back) if back >= 0 else []:
                road.insert(0, (a, b, d, c))
        return road

    def trace_city(self, x, y, side):
        edges, size = {(complex(x, y), side)}, 0
        while size != (size := len(edges)):
            edges |= {
                (at, b) for at, a in edges for b in OFFSETS if self.tiles[at].city_connects(a, b)
            }
            facing = {(at + OFFSETS[a], a ^ 2) for at, a in edges}
            edges |= {edge for edge in facing if edge[0] in self.tiles}
        return facing == edges, {(*pair(at), a) for at, a in edges}
