"""A right solution that raises on everything that the course leaves open.

It hands out its own sets, and keeps its state in the module, as a program with one map may.
"""

from copy import deepcopy

from carcassonne_tile import tile01

OFFSETS = {0: 1j, 1: 1, 2: -1j, 3: -1}
TILES, FILLED, BORDER = {}, set(), set()


def pair(at):
    return int(at.real), int(at.imag)


class CarcassonneMap:
    def __init__(self):
        self.add(0, 0, tile01, confirm=False)

    def get(self, x, y):
        return deepcopy(TILES.get(complex(x, y)))

    def get_all_coords(self):
        return FILLED

    def find_map_border(self):
        return BORDER

    def add(self, x, y, tile, confirm=True, tryOnly=False):
        at = complex(x, y)
        assert confirm or not (tryOnly or at in TILES)
        near = [(side, TILES[at + step]) for side, step in OFFSETS.items() if at + step in TILES]
        differs = any(tile.get_edge(side) != other.get_edge(side ^ 2) for side, other in near)
        if confirm and (differs or (x, y) not in BORDER):
            return False
        if not tryOnly:
            TILES[at] = tile
            FILLED.add((x, y))
            BORDER.update(pair(at + step) for step in OFFSETS.values())
            BORDER.difference_update(FILLED)
        return True

    def trace_road_one_direction(self, x, y, side):
        at, out, steps = complex(x, y), side, []
        assert TILES[at].edge_has_road(side)
        while out >= 0 and (at := at + OFFSETS[out]) in TILES:
            steps.append((*pair(at), out ^ 2, out := TILES[at].road_get_connection(out ^ 2)))
            if (*pair(at), out) == (x, y, side):
                break
        return steps

    def trace_road(self, x, y, side):
        road = self.trace_road_one_direction(x, y, side)
        back = TILES[complex(x, y)].road_get_connection(side)
        if (x, y, back, side) not in road:
            road.insert(0, (x, y, back, side))
            for a, b, c, d in self.trace_road_one_direction(x, y, back) if back >= 0 else []:
                road.insert(0, (a, b, d, c))
        return road

    def trace_city(self, x, y, side):
        edges, size = {(complex(x, y), side)}, 0
        while size != (size := len(edges)):
            edges |= {(at, b) for at, a in edges for b in OFFSETS if TILES[at].city_connects(a, b)}
            facing = {(at + OFFSETS[a], a ^ 2) for at, a in edges}
            edges |= {edge for edge in facing if edge[0] in TILES}
        return facing == edges, {(*pair(at), a) for at, a in edges}
