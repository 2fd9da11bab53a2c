from carcassonne_map import CarcassonneMap
from carcassonne_tile import tile06, tile10

land = CarcassonneMap()
print("add a straight road:", land.add(1, 0, tile06.rotate()))
print("add a crossroads:", land.add(2, 0, tile10))
print("east:", land.trace_road_one_direction(0, 0, 1))
print("west:", land.trace_road_one_direction(0, 0, 3))
