"""A right solution that raises on everything that the course leaves open."""

from dataclasses import dataclass

G, R, C = "grass", "grass+road", "city"


@dataclass(eq=False)
class Tile:
    edges: dict
    split: bool

    def get_edge(self, side):
        return self.edges[side]

    def edge_has_road(self, side):
        return self.edges[side] == R

    def edge_has_city(self, side):
        return self.edges[side] == C

    def has_crossroads(self):
        return list(self.edges.values()).count(R) >= 3

    def road_get_connection(self, from_side):
        assert self.edge_has_road(from_side)
        if self.has_crossroads():
            return -1
        return next(side for side in self.edges if side != from_side and self.edge_has_road(side))

    def city_connects(self, sideA, sideB):
        assert self.edge_has_city(sideA)
        return self.edge_has_city(sideB) and (sideA == sideB or not self.split)

    def rotate(self):
        return Tile({(side + 1) % 4: edge for side, edge in self.edges.items()}, self.split)


def make(*edges, split=False):
    return Tile(dict(enumerate(edges)), split)


tile01, tile02, tile03 = make(C, R, G, R), make(C, C, G, C), make(R, R, R, R)
tile04, tile05, tile06 = make(C, R, R, G), make(C, C, C, C), make(R, G, R, G)
tile07, tile08, tile09 = make(G, C, G, C, split=True), make(G, C, G, C), make(C, C, G, G)
tile10, tile11, tile12 = make(G, R, R, R), make(C, R, R, C), make(C, G, R, R)
tile13, tile14, tile15 = make(C, R, R, R), make(C, C, G, G, split=True), make(G, G, R, R)
tile16 = make(C, G, G, G)
