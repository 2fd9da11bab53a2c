import pytest

from tilerules.generators import legal_map, loop_map


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("make_map", [legal_map, loop_map])
def test_roads(student, make_map, seed):
    layout = make_map(seed, tiles=10)
    theirs = layout.build(student.carcassonne_map, student.carcassonne_tile)
    right = layout.map
    for x, y in sorted(right.get_all_coords()):
        for side in range(4):
            if right.get(x, y).edge_has_road(side):
                got = theirs.trace_road_one_direction(x, y, side)
                expected = right.trace_road_one_direction(x, y, side)
                assert got == expected, f"from {x, y, side} on this map:\n{right}"
