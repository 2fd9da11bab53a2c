from carcassonne_map import CarcassonneMap
from carcassonne_tile import tile15

land, tile = CarcassonneMap(), tile15
for x, y in [(1, -1), (1, -2), (0, -2), (0, -1)]:
    land.add(x, y, tile, confirm=False)
    tile = tile.rotate()
for step in land.trace_road_one_direction(0, -1, 1):
    print(step)
