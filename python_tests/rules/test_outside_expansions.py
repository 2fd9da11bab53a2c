"""Expansion tiles, games and saves that come from JCloisterZone."""

import json
from collections import Counter

import pytest

from helpers import CASES, command, needs_cases, outside_cases
from tilerules import IllegalMoveError
from tilerules.carcassonne import CarcassonneMap, CarcassonneTile, Game, Move, Rules

pytestmark = needs_cases
EDGES = dict(zip("NESW", ["top", "right", "bottom", "left"], strict=True))


def listed(name):
    return json.loads((CASES / name).read_text()) if CASES.is_dir() else {}


@pytest.mark.parametrize("kind", listed("expansion_tiles.json"), ids=lambda kind: kind["id"])
def test_the_tile_table(kind):
    tile = CarcassonneTile(kind["id"])
    alone = CarcassonneMap.from_position({(0, 0): tile})

    def region(places):
        (found,) = {alone.region_at(0, 0, EDGES[side], int(third)) for side, third in places}
        return found

    letters = {"grass": "F", "grass+road": "R", "city": "C", "river": "I"}
    assert "".join(letters[tile.get_edge(side)] for side in range(4)) == kind["edges"]
    assert (tile.letter, tile.count) == (kind["id"], kind["count"])
    assert (tile.has_cloister(), tile.has_garden()) == (kind["cloister"], "garden" in kind)
    roads = [region((side, 1) for side in road) for road in kind["roads"]]
    assert [at for at, road in enumerate(roads) if road.has_inn] == kind.get("inns", [])
    cities = [region((side, 1) for side in city["sides"]) for city in kind["cities"]]
    for ours, theirs in zip(cities, kind["cities"], strict=True):
        assert (ours.pennants, ours.has_cathedral) == (theirs["pennant"], "cathedral" in theirs)
        assert next(filter(ours.goods.get, ours.goods), None) == theirs.get("goods")
    for field in kind["fields"]:
        ours = region(field["slots"]) if field["slots"] else alone.region_at(0, 0, "inner")
        assert set(ours.cities) == {cities[index] for index in field["cities"]}
    parts = len(roads) + len(cities) + len(kind["fields"]) + kind["cloister"] + ("garden" in kind)
    assert len(alone.regions()) == parts


@pytest.mark.parametrize(
    "record", outside_cases("expansion_games.jsonl.gz"), ids=lambda record: record["name"]
)
def test_recorded_games(record):
    played = [entry for entry in record["moves"] if "illegal" not in entry]
    deck = [
        tile for entry in played for tile in [*entry.get("discarded_before", []), entry["tile"]]
    ]
    rules = Rules(**record.get("rules", {}), expansions=record["sets"], river_clearance=True)
    game = Game(record["players"], deck=deck, rules=rules)
    for entry in record["moves"]:
        assert (game.current_player, game.current_tile.letter) == (entry["player"], entry["tile"])
        options = {key: entry[key] for key in ("figure", "recall") if key in entry}
        move = Move(entry["rotation"], entry["x"], entry["y"], entry["meeple"], **options)
        if "illegal" in entry:
            with pytest.raises(IllegalMoveError) as refusal:
                game.play(move)
            assert (
                refusal.value.reason.replace("region_occupied", "figure_not_allowed")
                == entry["illegal"]
            )
            continue
        moves = game.legal_moves()
        assert len({(one.rotation, one.x, one.y) for one in moves}) == entry["placements"]
        at = CarcassonneTile(entry["tile"], move.rotation).rotation, move.x, move.y
        here = [one for one in moves if (one.rotation, one.x, one.y) == at]
        offered = Counter("recall" if one.recall else one.figure for one in here[1:])
        assert offered == +Counter(entry["options"])
        game.play(move)
        check_standing(game, entry)
    assert game.scores == record["final"]


def check_standing(game, entry):
    assert (game.meeples_left, game.final_scores()) == (entry["supply"], entry["if_ended"])
    assert game.is_over or (game.scores, game.is_second_turn) == (entry["scores"], "again" in entry)
    if "figures" in entry:
        assert list(map(sorted, game.figures_left)) == list(map(sorted, entry["figures"]))
    for good, held in entry.get("goods", {}).items():
        assert [goods[good] for goods in game.goods] == held


@pytest.mark.parametrize(("name", "expected"), listed("jcz/expected.json").items())
def test_saves(name, expected):
    game = Game.from_jcz((CASES / "jcz" / name).read_bytes())
    got = {
        "players": game.players,
        "moves": len(game.history),
        "discarded": game.discarded,
        "over": game.is_over,
        "scores": game.scores,
        "final": game.final_scores(),
        "next_player": game.current_player,
        "next_tile": game.current_tile and game.current_tile.letter,
    }
    assert {key: got[key] for key in got if key in expected}.items() <= expected.items()
    assert set(game.rules.expansions) == set(expected["sets"])
    assert Game.from_json(game.to_json()) == game
    assert str(expected["final"]) in command("replay", CASES / "jcz" / name).stdout.splitlines()[-1]
