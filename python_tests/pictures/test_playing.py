"""Playing both games by clicking."""

import html
import random
import re

import pytest

from clicking import click, offered, words
from helpers import EVERYTHING
from tilerules import RulesError, bots, tsuro
from tilerules.carcassonne import Game, Move, Rules
from tilerules.widgets import Table, play


def test_a_turn_by_clicks_a_bots_answer_and_undo():
    game = Game(deck="EUV")
    table = play(game, bots.Greedy())
    click(table, "square 0 1", "spot bottom", "play")
    assert table.game is game
    assert (game.history[0].move, len(game.history)) == (Move(2, 0, 1, ("bottom", None)), 2)
    assert "player 0: 4 points" in words(table)
    click(table, "undo")
    assert game == Game(deck="EUV")
    assert "undo" not in offered(table)


def reachable(table):
    moves = set()
    for square in {action for action in offered(table) if action.startswith("square")}:
        for _ in range(4):
            click(table, square)
            moves.add(table._move)
            for figure in [one for one in offered(table) if one.startswith("figure")]:
                for spot in [one for one in offered(table) if one.startswith("spot")] or [figure]:
                    click(table, figure)
                    moves.add(table._move)
                    click(table, spot)
                    moves.add(table._move)
    return moves


def test_clicks_reach_exactly_the_legal_moves():
    game = Game(seed=3, rules=EVERYTHING)
    while not any(move.recall for move in game.legal_moves()):
        game.play(max(game.legal_moves(), key=lambda move: move.figure == "abbot"))
    assert reachable(play(game, [None, None])) == set(game.legal_moves())


@pytest.mark.parametrize("game", [Game(3, deck="EUVWBDK"), tsuro.Game(4, seed=1)], ids=repr)
def test_any_clicks_even_late_ones_end_in_a_finished_game(game):
    table, chance = play(game, [None, bots.Random(), None, None][: game.seats]), random.Random(0)
    seen = []
    while not game.is_over:
        seen = [*seen[-8:], *(one for one in offered(table) if one not in ("hint", "undo"))]
        table._click(chance.choice(seen))
    assert "game over" in table._html


def test_a_tsuro_player_sees_only_their_own_hand():
    game = tsuro.Game(2, seed=1)
    table = play(game, [None, None])

    def seen():
        held = [tile for player in game.players for tile in player.hand]
        return [tile for tile in held if any(str(face) in table._html for face in tile.rotations())]

    for _ in range(2):
        assert seen() == []
        click(table, "show")
        assert seen() == list(game.players[0].hand)
        click(table, "hint", "play")


def test_a_losing_tile_is_shown_but_not_played():
    game = tsuro.Game(starts={"blue": (2, 0, 0), "red": (5, 3, 2)}, pile=tsuro.TILES)
    table = play(game)
    click(table, "tile 0")
    assert "Not allowed" in table._html
    assert "play" not in offered(table)


def test_changes_from_python_and_a_failing_bot():
    game = Game(["<b>Ada</b>", "Bo"], seed=1)
    table = play(game, lambda game: 1 / 0)
    click(table, "hint")
    game.play(game.legal_moves()[0])
    click(table, "play")
    assert len(game.history) == 1
    assert "the bot failed with ZeroDivisionError" in table._html
    assert "<b>Ada" not in table._html
    with pytest.raises(RulesError, match="must have 2 items"):
        play(game, [None])


def test_every_turn_since_the_persons_last_move_is_told():
    table = play(Game(3, deck="EUUVVV"), bots.Random())
    click(table, "square 0 1", "spot bottom", "play")
    assert words(table).startswith("Your turn.")
    assert "complete city of 2 tiles: 4 points for player 0" in words(table)
    assert [turn for turn in range(7) if f"Turn {turn}:" in words(table)] == [1, 2, 3]
    click(table, "hint", "play")
    assert [turn for turn in range(7) if f"Turn {turn}:" in words(table)] == [4, 5, 6]
    assert words(table).startswith(("You win!", "You lose.", "You share"))


def test_a_collision_is_told_apart_from_leaving_the_board():
    ways = set()
    for seed in range(6):
        game = tsuro.Game.simulated(seed, 8)
        page, ends = html.unescape(html.unescape(game.replay())), game.board.pawns
        while game.history:
            game.undo()
        starters = {mark: color for color, mark in game.board.pawns.items()}
        for color, way in re.findall(r"<li>(\w+) is knocked out[^:<]*: the path ([^<]*)", page):
            met = starters.get(ends[color], color)
            assert way == ("leads off the board" if met == color else f"runs into {met}'s")
            ways.add(way.split()[0])
    assert ways == {"leads", "runs"}


def test_a_tsuro_player_learns_who_knocked_them_out():
    culprits = set()
    for seed in range(12):
        game = tsuro.Game(4, seed=seed)
        table, own = play(game, bots.Random()), game.colors[0]
        while not game.is_over:
            table._move = game.legal_moves()[0]
            table._click("play")
        if not game.results[0]:
            by = next(turn.color for turn in game.history if own in turn.eliminated)
            culprits.add(by == own)
            by = "your own tile" if by == own else by
            assert words(table).startswith(f"You were knocked out by {by}.")
            assert f"{own} is knocked out by" in words(table)
    assert culprits == {True, False}


def test_a_second_click_on_the_tile_turns_it_and_its_figure():
    table = play(Game(deck="AUVE"), [None, None])
    click(table, "square 0 -1")
    first = table._move
    assert not any(action.startswith("spot 0") for action in offered(table))
    click(table, "square 0 -1")
    assert (table._move.rotation != first.rotation, table._move.meeple) == (True, None)
    road = next(one for one in offered(table) if one.endswith(" 1") and one.startswith("spot"))
    click(table, road, "turn", "play")
    (meeple,) = table.game.map.meeples()
    assert table.game.map.region_at(*meeple[1:5]).kind == "road"


def test_a_chosen_abbot_is_played_and_the_next_player_starts_afresh():
    game = Game(deck="BBU", rules=Rules(expansions=["abbot"]))
    table = play(game, [None, None])
    click(table, "square 0 -1", "figure abbot", "turn", "play")
    click(table, "square 0 -2")
    assert table._move.meeple is None
    click(table, "spot center", "play")
    assert [one.figure for one in game.map.meeples() if one.player == 0] == ["abbot"]
    assert [one.figure for one in game.map.meeples() if one.player == 1] == ["meeple"]


def test_the_counts_are_the_engines():
    game = Game(seed=2)
    table = play(game, [None, None])
    plain = table._html
    click(table, "counts")
    count = f">{sum(game.fits(0, 1).values())} fit</text>"
    assert count in table._html
    assert count not in plain


def test_the_first_drawing_goes_with_the_opening_message(monkeypatch):
    opened, real = [], Table.open
    monkeypatch.setattr(Table, "open", lambda self: (opened.append(self._html), real(self)))
    play(Game())
    assert "Your turn." in opened[0]


@pytest.mark.parametrize("failure", [ValueError, SystemExit, KeyboardInterrupt])
@pytest.mark.parametrize("kind", [Game, tsuro.Game])
def test_a_bot_that_has_stopped_is_not_said_to_be_moving(kind, failure):
    failures, drawings = [failure], []

    def bot(game):
        if failures:
            raise failures.pop()
        return game.legal_moves()[0]

    table = play(kind(2, seed=1), bot)
    click(table, "hint")
    table._host = drawings.append
    click(table, "play")
    assert ["The bots are moving" in drawing for drawing in drawings] == [True, False]
    assert words(table).startswith("The bots have stopped.")
    click(table, "resume")
    assert words(table).startswith("Your turn.")


def test_a_chosen_figure_or_recall_is_told_in_plain_words():
    table = play(Game(deck="B B B", rules=Rules(expansions=["abbot"])), [None, None])
    click(table, "square 0 -1", "spot top")
    assert "with a farmer on the field at (0, -1)." in words(table)
    click(table, "figure abbot", "play", "square 0 -2", "play", "square 0 -3", "figure recall")
    assert "taking the abbot back" in words(table)
    click(table, "play")
    assert "abbot recalled from the incomplete cloister" in words(table)
