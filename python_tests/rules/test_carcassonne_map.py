"""Tiles, tracing and scoring, on small positions whose answers were worked out from the rules."""

import enum
import pickle

import numpy as np
import pytest

from helpers import map_of
from tilerules import IllegalMoveError, RulesError, carcassonne
from tilerules.carcassonne import TILES, CarcassonneMap, CarcassonneTile, E, N, Rules, S, W, tile01

RING = [("V", 3, 0, -1), ("V", 0, 1, -1), ("V", 2, 0, -2)]


def test_the_course_tiles():
    named = [getattr(carcassonne, f"tile{number:02}") for number in range(1, 17)]
    assert "".join(tile.letter for tile in named) == "DRXJCUHGMWPKLIVE"
    assert [number for number, tile in enumerate(named, 1) if tile.rotation] == [7, 9]


def test_tiles_are_equal_by_face():
    assert CarcassonneTile("u", 3) == CarcassonneTile("tile06").rotate()
    assert CarcassonneTile("U", 3).rotation == 1
    assert CarcassonneTile("F") != CarcassonneTile("G")
    assert len({CarcassonneTile(letter, turns) for letter in TILES for turns in range(4)}) == 79
    assert TILES["C"].rotate() is not TILES["C"].rotate()
    assert eval(repr(tile01.rotate())) == tile01.rotate()


def test_roads_end_at_crossroads_cloisters_and_gates():
    assert [TILES[letter].road_get_connection(S) for letter in "XASV"] == [-1, -1, -1, W]
    assert [letter for letter in TILES if TILES[letter].has_crossroads()] == ["L", "W", "X"]


def test_a_road_with_both_ends_at_one_crossroads_lists_that_tile_twice_and_scores_it_once():
    land = map_of(*RING, ("X", 0, 1, -2, "red", "top", 1))
    assert land.trace_road(1, -2, N) == [
        (1, -2, -1, N),
        (1, -1, S, W),
        (0, -1, E, S),
        (0, -2, N, E),
        (1, -2, W, -1),
    ]
    assert land.score_completed() == {"red": 4}
    assert ("left", 1) not in map_of(*RING, ("X", 0, 1, -2)).legal_meeple_spots()


def test_two_parts_of_one_region_are_one_spot():
    assert map_of(*RING, ("X", 0, 1, -2, 0, "left", 1)) == map_of(*RING, ("X", 0, 1, -2, 0, N, 1))


def test_edges_that_differ_do_not_join():
    land = CarcassonneMap()
    land.add(0, 1, TILES["B"], confirm=False)
    land.add(1, 0, TILES["C"], confirm=False)
    assert land.trace_city(0, 0, N) == (False, {(0, 0, N)})
    assert land.trace_road_one_direction(0, 0, E) == []
    assert land.region_at(0, 1, "center").points == 3


def test_a_tie_pays_both_and_recovery_keeps_the_reasons():
    land = map_of(
        ("N", 2, 0, 1, "red", "bottom"),
        ("U", 1, 1, 0),
        ("B", 0, 1, -1),
        ("U", 1, 2, 0),
        ("E", 3, 2, 1, "blue", "left"),
        ("F", 0, 1, 1),
    )
    before = land.completed_regions()
    assert [tuple(meeple) for meeple in land.recover_meeples()] == [
        ("red", 0, 1, "right", None),
        ("blue", 2, 1, "left", None),
    ]
    assert land.score_completed() == {"red": 10, "blue": 10}
    assert land.completed_regions() == before == pickle.loads(pickle.dumps(before))
    (city,) = before
    assert (city.kind, city.complete, city.points, city.winners) == (
        "city",
        True,
        10,
        ["blue", "red"],
    )
    assert city.tiles == {(0, 0), (0, 1), (1, 1), (2, 1)}
    assert str(city) == "complete city of 4 tiles and 1 pennant: 10 points"
    assert land.region_at(0, 0, "top").meeples == []


def test_a_cloister_completes_with_its_last_neighbour():
    land = map_of(("B", 0, 0, -1, "red", "center"), ("U", 1, 1, 0), ("U", 1, -1, 0))
    for x, y in [(1, -1), (-1, -1), (0, -2), (1, -2)]:
        land.add_tile("B", 0, x, y)
    assert (land.score_completed(), land.score_final()) == ({}, {"red": 8})
    land.add_tile("B", 0, -1, -2)
    assert (land.score_completed(), land.score_final()) == ({"red": 9}, {})


@pytest.mark.parametrize(
    ("edition", "second_farmer", "scores"),
    [
        (3, "red", {"red": 6}),
        (2, "red", {"red": 3}),
        (1, "red", {"red": 4}),
        (3, "blue", {"red": 3, "blue": 3}),
        (1, "blue", {"red": 4, "blue": 4}),
    ],
)
def test_a_city_between_two_fields(edition, second_farmer, scores):
    land = map_of(
        ("U", 1, 1, 0, "red", "top"),
        ("E", 2, 0, 1, second_farmer, "top"),
        rules=Rules(farmer_edition=edition),
    )
    assert land.score_final() == scores


def test_the_small_city_option():
    assert map_of(("E", 2, 0, 1, 0, S), rules=Rules(small_city_points=2)).score_completed() == {
        0: 2
    }
    assert map_of(
        ("G", 1, 0, 1), ("E", 2, 0, 2, 0, S), rules=Rules(small_city_points=2)
    ).score_completed() == {0: 6}


def test_players_come_back_as_given():
    for player in (10**40, -1, "1", "\ud800", enum.IntEnum("Seat", "FIRST").FIRST):
        (back,) = map_of(("E", 2, 0, 1, player, "BOTTOM")).score_completed()
        assert back is player


def test_any_int_is_a_valid_question():
    land = CarcassonneMap()
    assert land.get(10**30, -(10**30)) is None
    assert land.get(np.int64(0), np.uint8(0)) == tile01
    assert not land.add(2**64, 0, tile01)
    assert land.add(2**62, 0, tile01, confirm=False)
    assert land.add(2**62 + 1, 0, tile01)
    assert pickle.loads(pickle.dumps(land)) == land


def test_equality_sees_the_turn_but_not_the_earlier_order():
    west, east, south = ("U", 1, -1, 0), ("U", 1, 1, 0), ("B", 0, 0, -1)
    assert map_of(west, east, south) == map_of(east, west, south)
    assert map_of(west, east, south) != map_of(west, south, east)
    assert map_of(west) != map_of(west, rules=Rules(2))
    assert map_of((*west, "a", N)) != map_of((*west, "b", N))
    recovered = map_of(west)
    recovered.recover_meeples()
    assert recovered != map_of(west)


def test_a_long_road_needs_no_recursion():
    land = map_of(*(("U", 1, x, 0) for x in range(1, 100_000)))
    assert len(land.trace_road(5, 0, W)) == len(land) == 100_000


ILLEGAL = [
    ("add_tile", ("U", 1, 0, 0), "occupied", r"there is already a tile at \(0, 0\)"),
    ("add_tile", ("U", 1, 10**30, 0), "not_adjacent", "shares no side"),
    (
        "add_tile",
        ("U", 0, -1, 0),
        "edge_mismatch",
        r"east edge is grass, but the tile at \(0, 0\) has a road",
    ),
    ("place_meeple", (0, "center"), "no_such_region", "no cloister"),
    ("place_meeple", (0, "left"), "no_such_region", "needs a number"),
    ("place_meeple", (0, "left", 3), "no_such_region", "not 3"),
    ("place_meeple", (0, "middle"), "no_such_region", "not an edge"),
    ("place_meeple", (0, "left", 1), "region_occupied", r"road at left 1 of \(2, 0\)"),
]
MEANINGLESS = [
    ("add_tile", (13, 0, 3, 0), RulesError, "tile13"),
    ("add_tile", ("13", 0, 3, 0), RulesError, "number the tiles differently"),
    ("add_tile", ("Z", 0, 3, 0), RulesError, "A to X"),
    ("add_tile", ("U", 5, 3, 0), RulesError, "rotation"),
    ("add_tile", (None, 1, 3, 0), TypeError, "tile must be"),
    ("add", (3.0, 0, tile01), TypeError, "x must be an int, not float"),
    ("add", (3, 0, tile01, "no"), TypeError, "confirm"),
    ("add", (3, 0, tile01, False, True), RulesError, "neither"),
    ("add", (1, 0, tile01, False), RulesError, "meeple stands"),
    ("add", (0, 2**62 + 1, tile01, False), RulesError, r"2\*\*62"),
    ("place_meeple", (True, "top"), TypeError, "player"),
    ("place_meeple", (0, None), TypeError, "edge"),
    ("trace_road", (9, 9, N), RulesError, r"no tile at \(9, 9\)"),
    ("trace_road_one_direction", (0, 0, N), RulesError, "is a city, not a road"),
    ("trace_city", (0, 0, -1), RulesError, "side must be"),
    ("region_at", (9, 9, "top"), RulesError, "no tile"),
]


@pytest.mark.parametrize(("method", "arguments", "kind", "message"), ILLEGAL + MEANINGLESS)
def test_a_refusal_names_its_cause_and_changes_nothing(method, arguments, kind, message):
    land = map_of(("U", 1, 1, 0, "red", "left", 1), ("U", 1, 2, 0))
    before = land.copy()
    with pytest.raises(
        IllegalMoveError if isinstance(kind, str) else kind, match=message
    ) as caught:
        getattr(land, method)(*arguments)
    assert land == before
    revived = pickle.loads(pickle.dumps(caught.value))
    assert (type(revived), str(revived)) == (caught.type, str(caught.value))
    assert getattr(revived, "reason", None) == (kind if isinstance(kind, str) else None)


def test_meeple_not_allowed_comes_before_other_reasons():
    recovered = CarcassonneMap()
    recovered.recover_meeples()
    for land in (recovered, map_of(("U", 1, 1, 0, "red", "top"))):
        assert land.legal_meeple_spots() == []
        for edge in ("center", "top", "middle"):
            with pytest.raises(IllegalMoveError) as caught:
                land.place_meeple("blue", edge)
            assert caught.value.reason == "meeple_not_allowed"


def test_a_regions_tiles_are_made_once():
    road = map_of(("U", 1, 1, 0)).region_at(0, 0, "right", 1)
    first = road.tiles
    assert first == {(0, 0), (1, 0)}
    assert road.tiles is first


@pytest.mark.parametrize(("edition", "points"), [(1, 4), (2, 3), (3, 3)])
def test_a_field_with_many_farmers_beside_many_cities(edition, points):
    land, count = CarcassonneMap(Rules(farmer_edition=edition)), 20_001
    for index in range(count):
        land.add(2 * index, 10, "E", confirm=False)
        land.place_meeple(index % 2, "bottom")
        land.add_tile("E", 2, 2 * index, 11)
    for index in range(count):
        land.add_tile("B", 0, 2 * index + 1, 10)
    assert land.score_final() == {0: points * count}
