"""Results that come from other people's programs and games."""

import json
from collections import Counter

import pytest

from helpers import CASES, cli, needs_cases, outside_cases
from tilerules import IllegalMoveError, RulesError, carcassonne, tsuro
from tilerules.carcassonne import TILES, CarcassonneMap, CarcassonneTile, Game, Move, Rules

pytestmark = needs_cases
GAMES = outside_cases("carcassonne_games.jsonl")


def decode(value):
    if isinstance(value, list):
        return [decode(item) for item in value]
    if not isinstance(value, dict):
        return value
    ((kind, items),) = value.items()
    if kind == "tile":
        return CarcassonneTile(getattr(carcassonne, f"tile{items[0]:02}"), items[1] % 4)
    return {"tuple": tuple, "set": set}[kind](decode(items))


def typed(value):
    if isinstance(value, list | tuple | set):
        return type(value), (frozenset if isinstance(value, set) else tuple)(map(typed, value))
    return type(value), value


@pytest.mark.parametrize("case", outside_cases("course_calls.jsonl"), ids=lambda case: case["name"])
def test_course_calls(case):
    for call in case["calls"]:
        if call["method"] == "new":
            current = CarcassonneMap()
            continue
        target = current if call["on"] == "map" else decode({"tile": call["tile"]})
        got = getattr(target, call["method"])(*decode(call["args"]), **call["kwargs"])
        assert typed(got) == typed(decode(call["returns"])), call


def test_the_tile_table():
    names = dict(zip("NESW", ["top", "right", "bottom", "left"], strict=True))
    for kind in json.loads((CASES / "carcassonne_tiles.json").read_text()):
        tile, alone = TILES[kind["id"]], CarcassonneMap()
        alone.add(0, 0, tile, confirm=False)
        assert (tile.count, tile.has_cloister()) == (kind["count"], kind["cloister"])
        groups = [[(side, 1) for side in road] for road in kind["roads"]]
        groups += [[(side, 1) for side in city["sides"]] for city in kind["cities"]]
        groups += [
            [(side, int(third)) for side, third in field["slots"]] for field in kind["fields"]
        ]
        regions = [
            {alone.region_at(0, 0, names[side], third) for side, third in group} for group in groups
        ]
        assert all(len(group) == 1 for group in regions)
        assert len(set().union(*regions)) == len(groups) == len(alone.regions()) - kind["cloister"]
        assert tile.has_pennant() == any(city["pennant"] for city in kind["cities"])


@pytest.mark.parametrize("record", GAMES)
@pytest.mark.parametrize("recover_first", [False, True])
def test_games_on_the_map(record, recover_first):
    board, players = CarcassonneMap(Rules(**record.get("rules", {}))), range(record["players"])
    scores, supply = Counter(), Counter(dict.fromkeys(players, 7))

    def play(on, move):
        on.add_tile(move["tile"], move["rotation"], move["x"], move["y"])
        if move["meeple"]:
            on.place_meeple(move["player"], *move["meeple"])

    def if_ended():
        return [scores[player] + board.score_final().get(player, 0) for player in players]

    for move in record["moves"]:
        assert not any(map(board.legal_placements, move.get("discarded_before", [])))
        if move.get("illegal") == "no_tile_left":
            continue
        if "illegal" in move:
            with pytest.raises(IllegalMoveError) as refusal:
                play(board.copy(), move)
            assert refusal.value.reason == move["illegal"]
            continue
        play(board, move)
        supply[move["player"]] -= bool(move["meeple"])
        recovered = board.recover_meeples() if recover_first else []
        scores.update(board.score_completed())
        supply.update(meeple.player for meeple in recovered + board.recover_meeples())
        got = {
            "scores": [scores[p] for p in players],
            "supply": [supply[p] for p in players],
            "if_ended": if_ended(),
        }
        assert all(move[key] == got[key] for key in got if key in move), move
    assert if_ended() == record["final"]
    assert not any(map(board.legal_placements, record.get("unplaceable", [])))


def recorded_game(record):
    """Plays a record through Game, checking it on the way."""
    moves, rules = record["moves"], Rules(**record.get("rules", {}))
    deck = [tile for move in moves for tile in [*move.get("discarded_before", []), move["tile"]]]
    if moves[-1].get("illegal") == "no_tile_left":
        with pytest.raises(RulesError, match="too many"):
            Game(record["players"], deck=deck)
        moves, deck = moves[:-1], deck[:-1]
    game = Game(record["players"], deck=deck + record.get("unplaceable", []), rules=rules)
    for entry in moves:
        assert (game.current_player, game.current_tile.letter) == (entry["player"], entry["tile"])
        move = Move(entry["rotation"], entry["x"], entry["y"], entry["meeple"])
        if "illegal" in entry:
            with pytest.raises(IllegalMoveError) as refusal:
                game.play(move)
            assert refusal.value.reason == entry["illegal"]
            continue
        game.play(move)
        running = [sum(turn.points.get(p, 0) for turn in game.history) for p in range(game.players)]
        got = {"scores": running, "supply": game.meeples_left, "if_ended": game.final_scores()}
        assert all(entry[key] == got[key] for key in got if key in entry), entry
        assert game.history[-1].discarded == entry.get("discarded_before", [])
    return game


@pytest.mark.parametrize("record", GAMES)
def test_games_through_game(record):
    game = recorded_game(record)
    assert game.final_scores() == record["final"]
    assert len(game.replay().encode()) < 500_000


def tsuro_state(record):
    def player(entry):
        return tsuro.Player(entry["color"], map(tsuro.Tile, entry["hand"]), entry["dragon"])

    tiles = {(x, y): tsuro.Tile(paths) for x, y, paths in record["board"]["tiles"]}
    board = tsuro.Board(tiles, {color: at for color, at in record["board"]["pawns"].items() if at})
    players = [list(map(player, record[key])) for key in ("players", "eliminated")]
    return list(map(tsuro.Tile, record["pile"])), *players, board


def meaning(pile, players, eliminated, board, winners):
    def kind(tile):
        return min(face.paths for face in tile.rotations())

    def player(who):
        return who.color, sorted(map(kind, who.hand)), who.has_dragon

    in_play = {color: at for color, at in board.pawns.items() if at[:2] not in board.tiles}
    return (
        list(map(kind, pile)),
        list(map(player, players)),
        sorted(map(player, eliminated)),
        dict(board.tiles),
        in_play,
        sorted(winners),
    )


def test_tsuro_turns():
    records = outside_cases("tsuro_turns.jsonl.gz")
    assert records
    for record in records:
        pile, players, eliminated, board = tsuro_state(record)
        tile, mover = tsuro.Tile(record["tile"]), players[0]
        holding = tsuro.Player(mover.color, [*mover.hand, tile], mover.has_dragon)
        for paths, verdict in record["legal"]:
            assert tsuro.legal_play(holding, board, tsuro.Tile(paths)) is verdict
        got = tsuro.play_a_turn(pile, players, eliminated, board, tile)
        expected = record["expect"]
        assert meaning(*got[:4], got.winner_colors) == meaning(
            *tsuro_state(expected), expected["winners"] or []
        )


@pytest.mark.parametrize(
    "path", sorted(CASES.glob("tsuro_xml/*.in.xml")), ids=lambda path: path.name
)
def test_tsuro_protocol(path):
    def read(text):
        *state, winners = map(tsuro.from_xml, text.splitlines())
        return meaning(*state, [player.color for player in winners or []]), state[3]

    answer = cli("tsuro", "play-a-turn", input=path.read_text())
    assert read(answer.stdout) == read(path.with_name(path.name.replace(".in", ".out")).read_text())
