"""The River, the Abbot, Inns & Cathedrals, Traders & Builders and own tiles, case by case."""

import pickle

import numpy as np
import pytest

from helpers import EVERYTHING, FIXTURES, map_of, outcome
from tilerules import FormatError, RulesError, tsuro
from tilerules.carcassonne import (
    TILES,
    CarcassonneMap,
    CarcassonneTile,
    Game,
    Meeple,
    Move,
    Rules,
    TileSet,
    simulate,
)

BRIDGES = TileSet("use base\nBR 3 city NS, road EW inn\nname BR bridge 100")


def table(text):
    return CarcassonneMap.from_notation(text, EVERYTHING)


@pytest.mark.parametrize(
    ("text", "completed", "final"),
    [
        ("W0 IB0 W0\nmeeple a 1 0 left 1", {"a": 6}, {}),
        ("W0 IB0\nmeeple a 1 0 left 1", {}, {}),
        (". E2 .\nE1 IK0 E3\n. E0 .\nmeeple a 1 1 top", {"a": 15}, {}),
        ("F0 IK0\nmeeple a 0 0 left", {}, {}),
        ("U1 U1\nbig a 0 0 left 1\nmeeple b 1 0 left 1", {}, {"a": 2}),
        ("E2 B0\nE0 B0\nmeeple a 1 0 top\npig a 1 1 top\nmeeple b 0 0 left", {}, {"a": 4, "b": 3}),
        ("U+g0 B0\nabbot a 0 0 center", {}, {"a": 2}),
    ],
)
def test_what_each_addition_scores(text, completed, final):
    assert (table(text).score_completed(), table(text).score_final()) == (completed, final)


def test_the_printed_river_rule_and_the_strict_one():
    bends = [("RG", 3, 1, 0), ("RD", 0, 1, -1)]
    printed, strict = (Rules(expansions=["river"], river_clearance=flag) for flag in (False, True))
    turning_back = outcome(map_of, bends[0], ("RG", 0, 1, -1), rules=printed)
    assert turning_back == ("refused", "river_turns_back")
    assert len(map_of(*bends, ("RG", 0, 1, -2), rules=printed)) == 4
    hook = [*bends, ("RG", 0, 1, -2), ("RD", 1, 0, -2), ("RG", 1, -1, -2)]
    assert len(map_of(*hook, rules=printed)) == 6
    assert outcome(map_of, *hook, rules=strict) == ("refused", "river_turns_back")
    assert outcome(map_of, ("RD", 1, 0, -1), rules=printed) == ("refused", "river_not_continued")


def test_a_recalled_abbot_scores_at_once():
    game = Game(deck="B B B B", rules=Rules(expansions=["abbot"]))
    game.play(Move(0, 0, -1, ("center", None), figure="abbot"))
    game.play(Move(0, 1, -1))
    game.play(Move(0, 0, -2, recall=True))
    assert (game.scores, game.figures_left) == ([4, 0], [["abbot"], ["abbot"]])
    assert [(award.kind, award.when) for award in game.awards()] == [("cloister", "recalled")]
    assert "taking the abbot back" in game.replay()


def test_figures_survive_repr_and_pickling():
    move, meeple = Move(1, 2, 3, ("top", 0), figure="pig"), Meeple(0, 1, 2, "top", 0, "pig")
    assert (len(tuple(move)), len(meeple), len(TILES)) == (6, 6, 24)
    for value in (move, meeple, meeple._replace(x=5), Move(0, 0, 1, recall=True), EVERYTHING):
        assert eval(repr(value)) == value == pickle.loads(pickle.dumps(value))
    assert meeple._replace(x=5).figure == "pig"


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Rules(expansions=["tower"]), 'no expansion is called "tower"'),
        (lambda: Rules(expansions=["river", "river_classic"]), "choose one"),
        (lambda: Rules(2, expansions=["traders_builders"]), "the pig"),
        (lambda: Game(6), "need the expansion inns_cathedrals"),
        (lambda: Game(deck=["IK"]), "tile IK is not in"),
        (lambda: Game(["a", "a"]), "two players"),
        (lambda: Move(0, 0, 1, ("top", None), recall=True), "not both"),
        (lambda: Move(0, 0, 1, figure="big"), "needs a place"),
        (lambda: CarcassonneMap().legal_meeple_spots(figure="pig"), "its player"),
    ],
)
def test_what_has_no_meaning_is_refused(make, cause):
    with pytest.raises(RulesError, match=cause):
        make()


@pytest.mark.parametrize("rules", [EVERYTHING, Rules(farmers=False), Rules(tiles=BRIDGES)])
def test_any_box_simulates_draws_and_saves(rules):
    scores = simulate(40, 3, seed=2, rules=rules)
    game = Game.simulated(39, 3, seed=2, rules=rules)
    assert np.array_equal(scores[39], game.scores)
    assert '"version": 2' in game.to_json()
    assert Game.from_json(game.to_json().lower()).scores == game.scores
    assert game.replay().count("g data-from") > len(game.history)
    assert game.to_svg().startswith("<svg")
    assert all(turn.tile.letter in str(game) for turn in game.history)


def test_an_own_tile_traces_and_scores():
    land = CarcassonneMap(Rules(tiles=BRIDGES))
    land.add_tile("Bridge", 0, 1, 0)
    land.place_meeple("a", "left", 1)
    assert land.trace_city(1, 0, 0) == (False, {(1, 0, 0), (1, 0, 2)})
    land.add_tile("W", 0, 2, 0)
    land.add_tile("W", 0, -1, 0)
    assert land.score_completed() == {"a": 8}
    assert pickle.loads(pickle.dumps(land.get(1, 0))) == BRIDGES.tile(100)
    assert TileSet(BRIDGES.to_text()) == BRIDGES


def test_a_courses_names_turn_its_way():
    box = Rules().tiles.with_names({13: "L", "cap": "E2"}, anticlockwise=True)
    land = CarcassonneMap(Rules(tiles=box))
    assert box.tile(13, 1) == CarcassonneTile("L", 3)
    for name in (13, "cap", "H", TILES["L"]):
        for rotation, x, y in land.legal_placements(name):
            land.copy().add_tile(name, rotation, x, y)
    with pytest.raises(RulesError, match='no tile in this tile set is called "14"'):
        land.add_tile(14, 0, 1, 0)


def test_a_wrong_tile_is_refused_with_its_name_and_place():
    with pytest.raises(FormatError, match="tile Zed, line 2, column 20: side N is used twice"):
        TileSet("use base\nZed 1 city N, road NS")


def test_version_2_opens():
    game, table_game, late = (
        kind.from_json((FIXTURES / f"{name}-v2.json").read_bytes())
        for kind, name in [(Game, "expansions"), (Game, "position"), (tsuro.Game, "tsuro")]
    )
    assert (game.names, game.scores, game.rules) == (["Ann", "Zoë"], [38, 31], EVERYTHING)
    assert (table_game.scores, table_game.goods[0]["wine"]) == ([17, 11], 2)
    assert [winner.color for winner in late.winners] == ["sienna"]
    land, regions = game.map, game.map.regions()
    stored = pickle.loads((FIXTURES / "v2.pickle").read_bytes())
    assert stored[:3] == [game, table_game, late]
    assert stored[3:6] == [land, table_game.map, BRIDGES.tile("BR1")]
    assert stored[6:] == [game.history, game.awards(), land.meeples(), regions[:20]]
    assert [one.open_edges for one in stored[-1]] == [one.open_edges for one in regions[:20]]


def test_a_region_from_version_1_says_what_it_lacks():
    (region,) = pickle.loads((FIXTURES / "carcassonne-v1.pickle").read_bytes())[3]
    assert pickle.loads(pickle.dumps(region)) == region
    with pytest.raises(RulesError, match="version 1"):
        _ = region.open_edges


def test_more_names_keep_a_boxs_direction():
    box = TileSet("use base\nrotation anticlockwise")
    assert box.with_names({"x": "E"}).anticlockwise
    assert not box.with_names({"x": "E"}, anticlockwise=False).anticlockwise
