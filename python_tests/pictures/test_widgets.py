"""The widgets, clicked from Python by the actions that their HTML offers."""

import html
import random
import re
import sys

import pytest

from helpers import EVERYTHING, run
from planting import SOLUTIONS
from tilerules import RulesError, bots, carcassonne, generators, tsuro
from tilerules.carcassonne import CarcassonneMap, Game, Move
from tilerules.widgets import Editor, play

RUN_ALL = "assert [test() for name, test in dict(globals()).items() if name[:5] == 'test_']\n"


def offered(widget):
    tags = re.findall(r'<(?:button|g)[^>]*data-action="([^"]*)"([^>]*)>', widget._html)
    return [action for action, rest in tags if not rest.endswith(" disabled")]


def click(widget, *actions):
    for action in actions:
        assert action in offered(widget)
        widget._click(action)


def copied(editor, name):
    return html.unescape(re.search(f'data-text="{name}"[^>]*>\n([^<]*)', editor._html)[1])


def test_a_turn_by_clicks_a_bots_answer_and_undo():
    game = Game(deck="EUV")
    table = play(game, bots.Greedy())
    click(table, "square 0 1", "spot 0 1 bottom", "play")
    assert table.game is game
    assert (game.history[0].move, len(game.history)) == (Move(2, 0, 1, ("bottom", None)), 2)
    assert "player 0: 4 points" in table._html
    click(table, "undo")
    assert game == Game(deck="EUV")
    assert "undo" not in offered(table)


def reachable(table):
    moves = set()
    for square in {action for action in offered(table) if action.startswith("square")}:
        for _ in range(4):
            click(table, square)
            moves.add(table._move)
            for figure in [one for one in offered(table) if one.startswith("figure")] or [None]:
                click(table, *filter(None, [figure]))
                for choice in {one for one in offered(table) if one.startswith(("spot", "recall"))}:
                    click(table, choice)
                    moves.add(table._move)
                    click(table, choice)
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


def test_the_editor_lays_turns_traces_and_undoes():
    editor = Editor()
    click(editor, "kind 22", "square 1 0", "spot 0 0 right 1")
    assert "trace_road_one_direction(0, 0, 1)" in editor._html
    assert "[(1, 0, 3, -1)]" in editor._html
    click(editor, "tool red", "spot 0 0 top")
    assert "1 point for red" in editor._html
    laid = editor.map
    click(editor, "tool turn", "square 1 0")
    assert editor.map.get(1, 0) == laid.get(1, 0).rotate()
    click(editor, "kind 2", "square -1 0")
    assert "tile C fits there in no rotation" in editor._html
    click(editor, "undo")
    assert CarcassonneMap.from_notation(copied(editor, "notation")) == laid
    click(editor, "tool remove", "square 0 0", "square 1 0", "square 0 0")
    assert editor.map.get_all_coords() == {(0, 0)}


def test_each_region_can_be_clicked_and_its_test_passes():
    editor = Editor(Game.simulated(0, rules=carcassonne.Rules(expansions=["abbot"])).map)
    places = [action.split()[1:] for action in offered(editor) if action.startswith("spot")]
    numbers = [[int(word) if word[-1].isdigit() else word for word in one] for one in places]
    assert {editor.map.region_at(*place) for place in numbers} == set(editor.map.regions())
    for place in places[::20]:
        click(editor, " ".join(["spot", *place]))
        exec(copied(editor, "test") + RUN_ALL, {})


def test_a_copied_test_runs_on_a_students_own_modules():
    editor = Editor(generators.loop_map(0).map)
    click(editor, "spot 0 0 left 1")
    code = copied(editor, "test") + RUN_ALL + "import sys; assert 'tilerules' not in sys.modules"
    assert run(sys.executable, "-B", "-", input=code, cwd=SOLUTIONS / "plain").returncode == 0
    assert "assert position().trace_road_one_direction(0, 0, 3) == [(" in code
