"""A right solution with another class name, enums, and tiles that compare oddly."""

from compass import SIDES, Side

print("loading tiles \N{CHECK MARK}")


class Piece:
    __hash__ = None

    def __init__(self, cities, roads):
        self.cities, self.roads = cities, roads

    def __eq__(self, other):
        raise NotImplementedError

    def get_edge(self, side):
        return "city" if self.edge_has_city(side) else "grass" + "+road" * self.edge_has_road(side)

    def edge_has_road(self, side):
        return side in self.roads

    def edge_has_city(self, side):
        return any(side in city for city in self.cities)

    def has_crossroads(self):
        return len(self.roads) > 2

    def road_get_connection(self, from_side):
        return Side.CENTER if self.has_crossroads() else Side(sum(self.roads) - from_side)

    def city_connects(self, a, b):
        return any(a in city and b in city for city in self.cities)

    def rotate(self):
        cities = [[SIDES[side - 3] for side in city] for city in self.cities]
        return Piece(cities, [SIDES[side - 3] for side in self.roads])


SHAPES = "N/EW NEW/ /NESW N/ES NESW/ /NS E,W/ EW/ NE/ /ESW NW/ES N/SW N/ESW N,E/ /SW N/"
for number, shape in enumerate(SHAPES.split(), 1):
    cities, roads = shape.split("/")
    globals()[f"tile{number:02}"] = Piece(
        [[Side[name] for name in city] for city in cities.split(",")],
        [Side[name] for name in roads],
    )
