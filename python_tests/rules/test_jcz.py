"""JCloisterZone's saves, on small made-up files."""

import gzip
import json

import pytest

from helpers import command
from tilerules import FormatError, SavedMoveError
from tilerules.carcassonne import Game, Move, Rules


def message(kind, **payload):
    return {"type": kind, "payload": payload}


CAP = message("PLACE_TILE", tileId="BA/C", rotation="R180", position=[0, -1])
POINTER = {"position": [0, -1], "feature": "City", "location": "S"}
KNIGHT = message("DEPLOY_MEEPLE", pointer=POINTER, meepleId="0.small.1")
COMMIT = message("COMMIT", random=0.999)


def save(*replay, setup=None, **more):
    usual = {"sets": {"basic:1": 1}, "elements": {"small-follower": 7, "farmers": True}}
    file = {"appVersion": "5.12.1", "initialRandom": 0.0, "players": [{}, {}]}
    return json.dumps({**file, "setup": usual | (setup or {}), "replay": replay, **more})


def test_a_turn_is_read_and_the_next_tile_recovered():
    game = Game.from_jcz(save(CAP, KNIGHT, COMMIT))
    assert game.history[0].move == Move(2, 0, 1, ("bottom", None))
    assert (game.scores, game.current_tile.letter) == ([4, 0], "K")


def test_an_unfinished_or_undone_turn_is_left_out():
    for replay in [CAP, KNIGHT], [CAP, KNIGHT, message("UNDO"), message("UNDO")]:
        game = Game.from_jcz(save(*replay))
        assert (game.history, game.current_tile.letter) == ([], "E")


def test_a_tile_that_fitted_nowhere_is_recovered():
    order = {"drawOrder": ["BA/C", "BA/Cccc+", "BA/L"]}
    game = Game.from_jcz(save(CAP, COMMIT, gameAnnotations=order))
    assert (game.discarded, game.current_tile.letter) == (["C"], "B")


def test_sets_may_be_mixed_and_doubled():
    sets = {"basic:2": 2, "inns-and-cathedrals:1": 1}
    counts = Game.from_jcz(save(setup={"sets": sets})).rules.tiles.counts
    assert (counts["E"], counts["E+g"], counts["IB"], "IB+g" in counts) == (8, 2, 1, False)


def test_rules_that_we_have_are_taken():
    setup = {
        "elements": {"small-follower": 7},
        "rules": {"tiny-city-scoring": "2", "wagon-move": "C1"},
    }
    game = Game.from_jcz(save(CAP, KNIGHT, COMMIT, setup=setup))
    assert (game.scores, game.rules.farmers) == ([2, 0], False)


INN = message("PLACE_TILE", tileId="IC/RFr.i", rotation="R0", position=[1, 0])
INNS = {"sets": {"basic:1": 1, "inns-and-cathedrals:1": 1}}
RIVER = {"sets": {"basic:1": 1, "river/1:1": 1}}
END_RULE = {"elements": {"inn": True}, "rules": {"inn-and-cathedral-final-scoring": "ignore"}}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (gzip.compress(b"<game/>"), "JCloisterZone 3 and older"),
        ('<?xml version="1.0"?><game/>', "JCloisterZone 3 and older"),
        (save(appVersion="7.0.0"), 'not of "7.0.0"'),
        (save()[:-9], "cut off"),
        (save(setup={"sets": {"basic:1": 1, "tower:1": 1}}), 'the set "tower:1"'),
        (save(setup={"elements": {"dragon": True}}), 'the element "dragon"'),
        (save(setup={"elements": {"small-follower": 9}}), 'the element "small-follower: 9"'),
        (save(setup=END_RULE), 'the rule "inn-and-cathedral-final-scoring: ignore"'),
        (save(setup={"elements": {"farmers": True}}), '"small-follower" is switched off'),
        (save(setup=RIVER | {"elements": {"small-follower": 7, "river": False}}), '"river" is sw'),
        (save(setup=RIVER | {"elements": {}, "capabilities": ["StandardGame"]}), '"river" is sw'),
        (save(CAP, KNIGHT).replace("0.small", "0.big"), "move 1: these rules have no big meeple"),
        (save(players=[{}] * 7), "not 7"),
        (save(CAP, CAP), "message 2: PLACE_TILE cannot come"),
        (save(CAP, message("MOVE_NEUTRAL_FIGURE")), 'no move "MOVE_NEUTRAL_FIGURE"'),
        (save(CAP, KNIGHT).replace('"S"', '"N"'), 'tile "BA/C" has no region at "N"'),
        (save(CAP, KNIGHT).replace("0.small", "1.small"), "move 1: the figure is player 1's"),
        (save(CAP).replace("[0, -1]", '"here"'), 'message 1, "position": expected'),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_what_cannot_be_read_is_refused_by_name(text, cause):
    with pytest.raises(FormatError, match=cause):
        Game.from_jcz(text)


@pytest.mark.parametrize(("inn", "points"), [(True, 0), (False, 2)])
def test_an_inn_counts_only_if_it_is_switched_on(inn, points):
    setup = INNS | {"elements": {"small-follower": 7, "inn": inn}}
    pointer = {"position": [1, 0], "feature": "Road", "location": "WE"}
    thief = message("DEPLOY_MEEPLE", pointer=pointer, meepleId="0.small.1")
    laid = Game.from_jcz(save(INN, thief, COMMIT, setup=setup))
    drawn = Game.from_jcz(save(setup=setup, gameAnnotations={"drawOrder": ["IC/RFr.i"]}))
    drawn.play(Move(0, 1, 0, ("right", 1)))
    assert laid.final_scores() == drawn.final_scores() == [points, 0]


SYMBOLS = {
    "inn": {"inn"},
    "cathedral": {"cathedral"},
    "traders": {"wine", "grain", "cloth"},
    "garden": {"garden"},
}


@pytest.mark.parametrize("off", SYMBOLS)
def test_a_symbol_that_is_switched_off_is_on_no_tile(off):
    sets = {"basic:2": 1, "inns-and-cathedrals:2": 1, "traders-and-builders:2": 1}
    elements = {"small-follower": 7, "abbot": 1} | {name: name != off for name in SYMBOLS}
    game = Game.from_jcz(save(setup={"sets": sets, "elements": elements}))
    ours = game.rules.tiles
    whole = Rules(expansions=["abbot", "inns_cathedrals", "traders_builders"]).tiles
    assert ours.counts == whole.counts
    for name in whole.counts:
        left, before = (
            tiles.tile(name).description.replace(",", "").split() for tiles in (ours, whole)
        )
        assert left == [word for word in before if word not in SYMBOLS[off]]
    while not game.is_over:
        game.play(game.legal_moves()[0])
    assert Game.from_json(game.to_json()) == game


def test_an_illegal_move_is_named_with_its_reason():
    with pytest.raises(SavedMoveError, match="move 1: ") as caught:
        Game.from_jcz(save(CAP, COMMIT).replace("R180", "R0"))
    assert caught.value.reason == "edge_mismatch"


@pytest.mark.parametrize("name", ["game.JCZ", "renamed.json"])
def test_the_replay_command(tmp_path, name):
    (tmp_path / name).write_text(save(CAP, KNIGHT, COMMIT), "utf-16")
    assert (
        "a meeple in the city at (0, 1), +4 for player 0"
        in command("replay", tmp_path / name).stdout
    )
    with pytest.raises(FormatError, match="from_jcz"):
        Game.from_json((tmp_path / name).read_bytes())


def test_all_that_we_lack_is_named_before_any_move_is_read():
    setup = {"sets": {"basic:1": 1, "tower:1": 1, "hills-and-sheep": 1}, "elements": {"tower": 1}}
    moves = message("PLACE_TILE", tileId="TO/L", rotation="R0", position=[1, 0]), {"type": 7}
    cause = 'the set "hills-and-sheep", the set "tower:1", the element "tower"'
    with pytest.raises(FormatError, match=cause):
        Game.from_jcz(save(*moves, setup=setup))


def test_players_keep_their_names():
    players = [{"name": "Ann"}, {"name": "Ann"}, {"name": ""}]
    assert Game.from_jcz(save(players=players)).names == ["Ann", "Ann (2)", "Player 3"]
    slots = [{"nickname": "Bo", "serial": 2}, {"nickname": "Ann", "serial": 1}]
    assert Game.from_jcz(save(players=slots)).names == ["Ann", "Bo"]


def test_a_game_has_only_the_figures_of_its_save():
    setup = {"sets": {"basic:2": 1}, "elements": {"small-follower": 7, "farmers": True, "pig": 1}}
    game = Game.from_jcz(save(CAP, KNIGHT, COMMIT, setup=setup, players=[{}] * 6))
    assert (game.rules.figures, game.rules.without) == (
        ["meeple", "pig"],
        ("big", "abbot", "builder"),
    )
    assert Game.from_json(game.to_json()) == game
