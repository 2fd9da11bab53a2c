"""Tables as they lie, their notation, games that start from them, and the reasons for points."""

import pickle
import random

import pytest

from harness import check_records, random_rules
from helpers import map_of
from tilerules import FormatError, IllegalMoveError, RulesError
from tilerules.carcassonne import CarcassonneMap, CarcassonneTile, E, Game, Meeple, Move, Rules

TABLE = """
    x: 0   1
    1: E2  .     # a city of two tiles
    0: D0  U1
    meeple red (0, 0) right 1
    meeple blue (1, 0) left 1
    meeple red (1, 0) top
"""


def tiles_of(land):
    return {square: land.get(*square) for square in land.get_all_coords()}


@pytest.mark.parametrize("seed", range(20))
def test_a_table_scores_the_same_in_any_order(seed):
    chance = random.Random(seed)
    land = Game.simulated(seed, 3, rules=random_rules(chance)).map
    tiles, meeples = list(tiles_of(land).items()), land.meeples()
    chance.shuffle(tiles)
    chance.shuffle(meeples)
    typed = CarcassonneMap.from_position(dict(tiles), meeples, land.rules)
    assert (typed.score_final(), typed.regions()) == (land.score_final(), land.regions())
    assert typed.final_awards() == land.final_awards()


def test_a_road_far_from_the_origin_needs_no_start_tile():
    land = CarcassonneMap.from_notation("x: 3\n7: W0 U1 W0")
    assert land == CarcassonneMap.from_position({(5, 7): "W", (3, 7): "W0", (4, 7): "U1"})
    assert land.trace_road_one_direction(3, 7, E) == [(4, 7, 3, 1), (5, 7, 3, -1)]
    assert land.get(0, 0) is None


def test_a_region_may_hold_several_meeples_and_a_completed_one_still_scores():
    land = CarcassonneMap.from_notation(TABLE + "meeple 7 0 1 bottom")
    assert (land.score_completed(), land.score_final()) == ({7: 4}, {"red": 5, "blue": 2})
    assert land.recover_meeples() == [Meeple(7, 0, 1, "bottom", None)]
    with pytest.raises(IllegalMoveError, match="add a tile first"):
        CarcassonneMap.from_notation(TABLE).place_meeple("red", "top")


@pytest.mark.parametrize(
    ("tiles", "meeples", "cause"),
    [
        ({(0, 0): "D", (1, 0): "C"}, [], r"at \(1, 0\): its west edge is a city"),
        ({(0, 0): "D"}, [(0, 1, 0, "top", None)], r"no tile at \(1, 0\)"),
        ({(0, 0): "D"}, [(0, 0, 0, "left", None)], r"on \(0, 0\): the left edge"),
        ({(0, 0): "D"}, [(0, 0, 0, "left", 1), (1, 0, 0, "right", 1)], "two figures"),
        ({(0, 0): "D"}, [(0, 0, 0, "top", None, "pig")], "have no pig"),
        ({(2**63, 0): "D"}, [], "within"),
    ],
)
def test_a_wrong_table_is_refused(tiles, meeples, cause):
    with pytest.raises(RulesError, match=cause):
        CarcassonneMap.from_position(tiles, meeples)


def test_the_notation_keeps_any_name_and_any_forced_map():
    land = map_of(("U", 1, 1, 0, 'a "b"\n#\u202e', "top"), ("E", 2, 0, 1, "-1", "bottom"))
    land.add(1, 1, "C", confirm=False)
    land.add(-(2**62), 2**62, "D1", confirm=False)
    text = land.to_notation()
    assert CarcassonneMap.from_notation(text) == land
    assert "\u202e" not in text


@pytest.mark.parametrize(
    "variant",
    [
        TABLE.replace("\n", "\r\n").encode("utf-16"),
        "\ufeff" + TABLE.replace("  ", "\t"),
        TABLE.replace("   1", "\u00a01").replace("D0", "d:0,").replace("meeple", "MEEPLE"),
        "\n".join(reversed(TABLE.splitlines()[4:])) + "\nE2 .\ntile01 U3",
    ],
    ids=["UTF-16", "tabs", "spelling", "order"],
)
def test_the_notation_as_people_type_it(variant):
    assert CarcassonneMap.from_notation(variant) == CarcassonneMap.from_notation(TABLE)


def test_a_text_past_the_limit_is_neither_read_nor_written():
    with pytest.raises(FormatError, match="1 MiB"):
        CarcassonneMap.from_notation("B " * 2**20)
    with pytest.raises(RulesError, match="1 MiB"):
        CarcassonneMap.from_position({(x, 0): "B" for x in range(200_000)}).to_notation()


def test_printed_names_are_taken_wherever_a_tile_is():
    assert CarcassonneTile("D1", 1) == CarcassonneTile("D", 2)
    assert CarcassonneMap().add(0, 1, "E2")
    assert Game(deck=["D1", "u1"]).tiles_left == {"U": 1}


def test_a_game_goes_on_from_a_position():
    land = CarcassonneMap.from_notation(TABLE)
    game = Game.from_position(land, ["blue", "red"], scores=[10, 0], current_player=1, deck="WW")
    assert (game.meeples_left, game.final_scores()) == ([6, 5], [12, 5])
    game.play(Move(0, 2, 0))
    game.play(Move(0, -1, 0))
    assert (game.scores, game.winners, game.history[0].player) == ([14, 7], [0], 1)
    assert [(one.turn, one.player, one.points, one.when) for one in game.awards()] == [
        (0, 0, 10, "start"),
        (2, 0, 4, "completed"),
        (2, 1, 4, "completed"),
        (2, 1, 3, "end"),
    ]
    assert pickle.loads(pickle.dumps(game)) == game
    assert "held at the start: 10 points for blue" in game.replay()
    check_records(game)
    shuffled = Game.from_position(land, ["blue", "red"], seed=1)
    assert sum(shuffled.tiles_left.values()) + len(shuffled.discarded) == 72 - 3 - 1


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (TABLE, {}, 'a figure of "red", who is not a player'),
        ("D0\nmeeple 2 0 0 top", {}, "no player 2"),
        ("C0 C0", {}, "too many copies of tile C"),
        ("E2\nD0\nmeeple 0 0 0 top", {}, r"still holds the figure on \(0, 0\)"),
        ("D0", {"scores": [1]}, "one item for each of the 2"),
        ("D0", {"scores": [0, -1]}, "from 0 to"),
        ("D0", {"goods": [{"tea": 1}, {}]}, "wine, grain and cloth"),
        ("D0", {"goods": [{"wine": 1}, {}]}, "no tile .* has goods"),
        ("D0", {"second_turn": True}, "builder"),
        ("X0", {"deck": "X"}, "not counting those on the map"),
    ],
)
def test_a_position_that_no_game_has_is_refused(text, options, cause):
    with pytest.raises(RulesError, match=cause):
        Game.from_position(CarcassonneMap.from_notation(text), **options)


def test_a_region_gives_its_open_edges_and_a_field_its_cities():
    land = CarcassonneMap.from_notation(TABLE)
    assert land.region_at(0, 0, "left", 1).open_edges == {(0, 0, 3), (1, 0, 1)}
    field = land.region_at(1, 0, "top")
    assert field.cities == [land.region_at(0, 1, "bottom")]
    assert pickle.loads(pickle.dumps(field)).cities == field.cities


@pytest.mark.parametrize("edition", [1, 2, 3])
def test_awards_are_flat_records_that_add_up(edition):
    game = Game.simulated(5, 4, rules=Rules(edition))
    check_records(game)
    for award in game.awards():
        assert award.player in award.winners
        assert all(type(value) in (int, str, tuple) for value in award[:-1])
        assert (award.x, award.y) in award.region.tiles
        assert award.when == "end" or award.player in game.history[award.turn - 1].points


@pytest.mark.parametrize(("river", "lake"), [("river", "RL"), ("river_classic", "RL0")])
def test_a_rivers_ends_are_read_as_those_of_its_box(river, lake):
    land = CarcassonneMap.from_notation(f"rules {river}\nRA0 RL3")
    assert (land.get(0, 0), land.get(1, 0)) == (land.rules.tiles.start, CarcassonneTile(lake, 3))
    for x, name in enumerate(["RA:0", "RL0:2"] if lake == "RL0" else ["RA0:0", "RL0:0"]):
        other = CarcassonneMap.from_position({(x, 0): name}, rules=land.rules)
        assert CarcassonneMap.from_notation(other.to_notation()) == other


def test_short_forms_that_people_try():
    box = Rules().tiles.with_names({19: "E", "CRFR": "D"}, anticlockwise=True)
    land = CarcassonneMap.from_notation("CRFR:3 19:1", Rules(tiles=box))
    assert tiles_of(land) == {(0, 0): CarcassonneTile("D1"), (1, 0): CarcassonneTile("E3")}
    rules = Rules(expansions=["inns_cathedrals"])
    typed = CarcassonneMap.from_notation("D0\nbig meeple red (0, 0) N", rules)
    assert typed.meeples() == [Meeple("red", 0, 0, "top", None, "big")]
    assert CarcassonneMap.from_position({(0, 0): "D"}, [(1, 0, 0, "top")]).score_final() == {1: 1}
    with pytest.raises(FormatError, match="a file's name"):
        CarcassonneMap.from_notation("table.txt")
