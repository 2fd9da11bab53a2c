"""The words for moves, the tables of an analysis, and `tilerules replay --analyze`."""

import copy
import dataclasses
import html
import pickle
import random
import re
from collections import Counter

import pytest

from helpers import EVERYTHING, command
from test_search import advanced
from tilerules import IllegalMoveError, RulesError, _native, tsuro
from tilerules.bots import Search, TurnLoss, analyze, describe
from tilerules.bots._tables import JudgedTurns
from tilerules.carcassonne import Game, Move, Rules

NAME = "<img src=x>\x1b[2J"
QUICK = Search(iterations=20)


def played(move, names=("Ann", "Bo")):
    game = Game(list(names), deck="E")
    game.play(move)
    return game


def cells(table):
    rows = re.findall("<tr>(.*?)</tr>", table._repr_html_())
    return [[html.unescape(one) for one in re.findall(">([^<]+)</t", row)] for row in rows]


@pytest.mark.parametrize(
    ("tile", "spot", "figure", "words"),
    [
        ("B", ("top", None), "meeple", "a farmer on the field"),
        ("B", ("top", None), "big", "a big farmer on the field"),
        ("B", ("center", None), "abbot", "an abbot in the cloister"),
        ("V", ("left", 1), "big", "a big meeple on the road"),
        ("V", ("left", 0), "meeple", "a farmer on the south-west field"),
        ("W", ("right", 1), "meeple", "a meeple on the east road"),
    ],
)
def test_a_move_reads_as_a_player_would_say_it(tile, spot, figure, words):
    game = Game(deck=[tile], rules=Rules(expansions=["abbot", "inns_cathedrals"]))
    move = Move(0, 0, -1, spot, figure=figure)
    assert describe(game, move) == f"tile {tile} at rotation 0, with {words} at (0, -1)"


def test_no_two_legal_moves_read_alike():
    said = set()
    for game in Game(3, seed=1, rules=EVERYTHING), Game(seed=2), tsuro.Game(4, seed=1):
        chance = random.Random(0)
        while moves := game.legal_moves():
            # The moves of one column are enough, since the words name the square.
            chosen = chance.choice(moves)
            near = [one for one in moves if isinstance(one, tsuro.Tile) or one.x == chosen.x]
            words = {describe(game, one) for one in near}
            assert len(words) == len(near)
            said |= words
            game.play(chosen)
    for phrase in "a pig on the", "a builder in the", "taking the abbot back", "moving to":
        assert any(phrase in words for words in said), phrase


def test_each_region_of_each_tile_has_words_of_its_own():
    game, spots = Game(seed=0, rules=EVERYTHING), Counter()
    while not game.is_over:
        game.play(game.legal_moves()[0])
        land, before = game.map, game.copy()
        move = before.undo()
        here = [
            one for region in land.regions() for one in region.spots if one[:2] == (move.x, move.y)
        ]
        # The native function also words a move that is not legal.
        words = {_native.move_words(before, Move(*tuple(move)[:3], one[2:])) for one in here}
        assert len(words) == len(here)
        spots.update(("end of the" in one) for one in words)
    assert spots[True] >= 2


def test_a_tsuro_move_says_where_the_pawn_goes():
    game = tsuro.Game.simulated(0, players=4)
    while game.history:
        color, board, out = game.history[-1].color, game.board, game.history[-1].eliminated
        tile = game.undo()
        start, end = (tuple(one.pawns[color])[:2] for one in (game.board, board))
        way = "off the board" if color in out else f"to port {board.pawns[color][2]} of {end}"
        assert describe(game, tile) == f"tile {tile} on {start}, moving {way}"


def test_describe_refuses_what_is_not_of_the_game():
    (turn,) = analyze(played(Move(2, 0, 1)))
    for other in Game(deck="E"), played(Move(1, 0, -1)), tsuro.Game.simulated(0):
        with pytest.raises(RulesError, match="the analysis is of another game"):
            describe(other, turn)
    with pytest.raises(IllegalMoveError):
        describe(Game(deck="E"), Move(0, 5, 5))
    with pytest.raises(TypeError, match="game must be a Game"):
        describe(turn, turn)


def test_a_ranking_shows_as_a_short_table():
    game = Game(deck="E")
    ranked = analyze(game)
    best = describe(game, ranked[0])
    game.play(ranked[0].move)
    assert cells(ranked)[1] == ["1", "100%", "+4.0", "0.0", "exact", best]
    assert [re.split("  +", line) for line in str(ranked).splitlines()[:-1]] == cells(ranked)
    assert str(ranked).endswith("The list has 2 more moves.")
    assert [len(cells(one)) - 1 for one in (ranked, ranked[:3], ranked[:])] == [10, 3, 12]
    assert {row[3] for row in cells(analyze(tsuro.Game(seed=0), QUICK))[1:]} == {"estimate"}


def test_an_analysis_is_still_a_list():
    for records in analyze(Game(deck="E")), analyze(played(Move(2, 0, 1))):
        plain = list(records)
        assert (records, records[:1], repr(records)) == (plain, plain[:1], repr(plain))
        assert pickle.loads(pickle.dumps(records)) == copy.deepcopy(records) == plain
        assert b"_tables" not in pickle.dumps(records)
        holder = dataclasses.make_dataclass("Holder", ["records"])(records)
        assert len(dataclasses.asdict(holder)["records"]) == len(plain)
        records += analyze(tsuro.Game(seed=0), QUICK)
        assert (str(records), records._repr_html_()) == (repr(records), None)


def test_a_turn_reads_alike_everywhere_and_names_stay_text():
    game = played(Move(2, 0, 1), [NAME, "Bo"])
    turns = analyze(game)
    parts = [
        "50% of a win and 4 points",
        "tile E at rotation 2 on (0, 1)",
        "tile E at rotation 2, with a meeple in the city at (0, 1)",
        "ends with 4 points, not 0.",
    ]
    for shown in str(turns), turns._repr_html_(), describe(game, turns[0]), game.replay(turns):
        assert [part for part in parts if part not in shown] == []
    assert cells(turns)[1][:4] == ["1", r"<img src=x>\x1b[2J", parts[0], "exact"]
    assert "<img" not in turns._repr_html_()
    assert "\x1b" not in str(turns)


def test_a_game_with_no_costly_move_says_so():
    game = played(Move(2, 0, 1, ("bottom", None)))
    turns, sentence = analyze(game), "The analysis found no costly move."
    assert str(turns) == sentence
    assert sentence in turns._repr_html_()
    assert sentence in game.replay(turns)
    assert sentence not in game.replay()
    assert describe(game, turns[0]).endswith("No better move was found.")


def test_costly_moves_are_sorted_by_the_chance_lost_and_then_by_points():
    game = advanced(Game(seed=1), 4)
    losses = [(0.001, 5), (0.0, 20), (0.6, 1), (0.6, 3)]
    turns = [
        TurnLoss(number, turn.player, turn.move, 0, turn.move, loss, loss, 0, chance, costly=True)
        for number, (turn, (chance, loss)) in enumerate(zip(game.history, losses, strict=True), 1)
    ]
    assert re.findall(r'data-step="(\d)"', game.replay(turns)) == list("4321")
    table = JudgedTurns(turns, game)
    assert [row[0] for row in cells(table)[1:]] == list("4321")
    assert re.findall(r"turn +(\d)", str(table)) == list("4321")


def test_no_interval_has_equal_ends_and_no_loss_is_zero():
    chance, said = random.Random(0), []
    for _ in range(500):
        has_points = chance.random() < 0.5
        scale = 8 if has_points else 0.08
        loss, doubt = scale * chance.random(), scale * chance.random() ** 4
        lost = chance.random() ** 4 if has_points else loss
        turn = TurnLoss(1, 0, None, 0, None, 0, loss, 0, lost, max(loss - doubt, 0), loss + doubt)
        said.append(_native.cost_words(turn, has_points))
    for game in advanced(Game(seed=1), 9), advanced(tsuro.Game(3, seed=1), 9):
        said.append(str(analyze(game, QUICK)[:]))
    text = "\n".join(said)
    intervals = re.findall(r"\(([\d.%]+) to ([\d.%]+)\)", text)
    assert len(intervals) > 100
    assert all(low != high for low, high in intervals)
    assert not re.search(r"about 0|\b1 points", text)


def test_the_command_takes_a_number_of_iterations(tmp_path):
    game, saved = tsuro.Game.simulated(0, players=4), tmp_path / "game.json"
    saved.write_text(game.to_json())
    quick = analyze(game, Search(iterations=5))
    assert command("replay", saved, "--analyze", "--iterations", "5").stdout.endswith(f"{quick}\n")
    assert "needs --analyze" in command("replay", saved, "--iterations", "5").stderr
    refused = command("replay", saved, "--analyse", "--iterations", "0")
    assert (refused.returncode, "iterations must be from 1" in refused.stderr) == (2, True)


def test_the_command_analyses_and_keeps_an_analysed_page(tmp_path):
    game, saved, page = played(Move(2, 0, 1)), tmp_path / "game.json", tmp_path / "game.html"
    saved.write_text(game.to_json())
    plain = command("replay", saved, "--html", page).stdout
    assert "Ann lays tile E at rotation 2 on (0, 1)" in plain
    for _ in range(2):
        done = command("replay", saved, "--analyze", "--html", page)
        assert (done.returncode, done.stdout) == (0, f"{plain}\n{analyze(game)}\n")
    refused = command("replay", saved, "--html", page)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "Add --analyze" in refused.stderr
    assert page.read_text("utf-8") == game.replay(analyze(game))
    assert sorted(tmp_path.iterdir()) == [page, saved]
