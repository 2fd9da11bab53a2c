"""Every example in the three assignments."""

import pytest

from helpers import map_of
from tilerules import legal_play, play_a_turn
from tilerules.carcassonne import (
    CENTER,
    CarcassonneMap,
    CarcassonneTile,
    E,
    N,
    S,
    W,
    tile01,
    tile03,
    tile06,
    tile09,
    tile13,
    tile14,
    tile15,
    tile16,
)
from tilerules.tsuro import TILES, Board, Player, Tile


def test_the_four_new_tiles():
    edges = [
        [tile.get_edge(side) for side in (N, E, S, W)] for tile in (tile13, tile14, tile15, tile16)
    ]
    road = "grass+road"
    assert edges == [
        ["city", road, road, road],
        ["city", "city", "grass", "grass"],
        ["grass", "grass", road, road],
        ["city", "grass", "grass", "grass"],
    ]
    assert tile09.city_connects(N, E)
    assert not tile14.city_connects(N, E)


@pytest.fixture
def road_to_a_crossroads():
    land = CarcassonneMap()
    land.add(3, 7, CarcassonneTile(tile15, 3), confirm=False)
    assert land.add(3, 6, tile06)
    assert land.add(4, 7, tile06.rotate())
    assert land.add(5, 7, tile03)
    return land


def test_a_road_is_followed_one_way_to_its_end(road_to_a_crossroads):
    road = road_to_a_crossroads.trace_road_one_direction(3, 7, E)
    assert road == [(4, 7, W, E), (5, 7, W, CENTER)]
    assert repr(road) == "[(4, 7, 3, 1), (5, 7, 3, -1)]"


def test_a_road_into_a_hole_is_empty(road_to_a_crossroads):
    assert road_to_a_crossroads.trace_road_one_direction(5, 7, S) == []


def test_a_loop_ends_where_it_began():
    land = map_of(("P", 2, 0, 1))
    for x, y, turns in [(0, 2, 0), (-1, 2, 3), (-1, 1, 2)]:
        assert land.add(x, y, CarcassonneTile(tile15, turns))
    assert land.trace_road_one_direction(0, 1, N) == [
        (0, 2, S, W),
        (-1, 2, E, S),
        (-1, 1, N, E),
        (0, 1, W, N),
    ]


@pytest.mark.parametrize(
    ("spellings", "kind", "returned"),
    [
        ([("top",)], "city", ("top", None)),
        ([("right", 0), ("left", 2)], "field", ("right", 0)),
        ([("left", 1), ("right", 1)], "road", ("right", 1)),
        ([("bottom",), ("right", 2), ("left", 0)], "field", ("right", 2)),
    ],
)
def test_the_regions_of_the_initial_tile(spellings, kind, returned):
    for spelling in spellings:
        land = CarcassonneMap()
        assert land.get(0, 0) == tile01
        land.place_meeple("red", *spelling)
        assert land.meeples() == [("red", 0, 0, *returned)]
        assert land.region_at(0, 0, *spelling).kind == kind


def test_an_edge_is_named_after_rotation():
    assert map_of(("E", 2, 0, 1, "red", "bottom")).score_completed() == {"red": 4}


def test_the_first_and_last_tsuro_tiles():
    assert len(TILES) == 35
    assert str(TILES[0]) == "((0 1) (2 3) (4 5) (6 7))"
    assert str(TILES[-1]) == "((0 5) (1 3) (2 6) (4 7))"


BOARD = Board().with_pawn("blue", 0, 0, 0).with_pawn("red", 5, 5, 4).with_pawn("green", 3, 0, 0)
STRAIGHT = Tile.parse("((0 5) (1 4) (2 7) (3 6))")


def test_the_two_ways_to_be_illegal():
    player = Player("blue", [TILES[0], STRAIGHT])
    assert legal_play(player, BOARD, STRAIGHT)
    assert not legal_play(player, BOARD, TILES[0])
    assert legal_play(Player("blue", [TILES[0]]), BOARD, TILES[0])
    assert not legal_play(player, BOARD, TILES[8])
    assert legal_play(Player("green", [TILES[4]]), BOARD, TILES[4].rotate(2))


def test_a_first_turn_moves_the_mover_to_the_end():
    players = [Player("blue", TILES[:2]), Player("red", TILES[4:7]), Player("green", TILES[7:10])]
    pile, after, eliminated, board, winners = play_a_turn(TILES[10:], players, [], BOARD, STRAIGHT)
    assert after == [*players[1:], Player("blue", [*TILES[:2], TILES[10]])]
    assert (pile, eliminated, board.tiles) == (list(TILES[11:]), [], {(0, 0): STRAIGHT})
    assert winners is False
