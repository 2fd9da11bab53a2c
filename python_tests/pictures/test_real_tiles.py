"""Following a game of Carcassonne on a real table, by naming each tile that is drawn."""

import random

import pytest

from clicking import click, offered, words
from helpers import EVERYTHING
from tilerules import RulesError, bots, tsuro
from tilerules._views.carcassonne import CarcassonneView
from tilerules.carcassonne import CarcassonneMap, Game, Rules
from tilerules.widgets import play


def nameable(table):
    return [action.split()[1] for action in offered(table) if action.startswith("name ")]


def step(table, action, chance):
    if action == "play":
        table._move = chance.choice(table.game.legal_moves())
    table._hear(action)


@pytest.mark.parametrize(("seed", "rules"), [(0, Rules()), (1, EVERYTHING)])
def test_a_real_bag_is_followed_and_every_step_can_be_undone(seed, rules):
    chance, real = random.Random(seed), Game.simulated(seed, 3, rules=rules)
    bag = [turn.tile.letter for turn in real.history] + real.discarded
    game, players = Game(3, seed=99, rules=rules), [bots.Random(), None, bots.Random()]
    table, named, screens = CarcassonneView(game, players, name_tiles=True), [], []
    while not game.is_over:
        letters = nameable(table)
        screens.append((words(table), letters))
        if letters:
            named.append(next(letter for letter in bag if letter in letters))
            bag.remove(named[-1])
        step(table, f"name {named[-1]}" if letters else "play", chance)
        assert Game.from_json(game.to_json()) == game
    in_order = iter(named)
    assert all(turn.tile.letter in in_order for turn in game.history)
    assert sorted([*game.discarded, *(turn.tile.letter for turn in game.history)]) == sorted(
        named + bag
    )
    for screen in reversed(screens):
        click(table, "undo")
        assert (words(table), nameable(table)) == screen
    assert "undo" not in offered(table)


def test_only_the_river_is_offered_while_it_lasts():
    game = Game(seed=1, rules=Rules(expansions=["river"]))
    table, chance, offers = play(game, [None, None], name_tiles=True), random.Random(0), []
    while "A" not in (letters := nameable(table)):
        offers.append(letters)
        click(table, f"name {letters[0]}")
        step(table, "play", chance)
    assert all(letter.startswith("R") for letters in offers for letter in letters)
    assert (len(offers), len(offers[-1])) == (11, 1)


def test_a_named_tile_that_fits_nowhere_is_discarded_and_can_be_taken_back():
    # Chance discards the C, which must count for nothing.
    game = Game.from_position(CarcassonneMap.from_position({(0, 0): "B"}), deck="C X B E")
    table = play(game, [None, None], name_tiles=True)
    start = words(table)
    assert (nameable(table), "discarded" in start) == (["B", "C", "E", "X"], False)
    click(table, "name X", "name C")
    assert nameable(table) == ["B", "E"]
    assert "tile X is drawn next, fits nowhere and is discarded" in words(table)
    restored = CarcassonneView(Game.from_json(game.to_json()), [None, None], table.name_tiles)
    assert words(restored) == words(table)
    click(table, "name E", "hint", "play", "undo", "undo")
    assert (nameable(table), game.discarded) == (["B", "E"], ["X", "C"])
    click(table, "undo")
    assert nameable(table) == ["B", "C", "E"]
    click(table, "undo")
    assert (words(table), "undo" in offered(table)) == (start, False)


def test_the_toggle_and_late_clicks():
    game = Game(seed=1)
    table = play(game, bots.Greedy())
    assert (table.name_tiles, nameable(table)) == (False, [])
    click(table, "naming", "name C")
    table._hear("name X")
    click(table, "hint", "play")
    table._hear("play")
    assert (table.name_tiles, [turn.tile.letter for turn in game.history]) == (True, ["C"])
    assert words(table).startswith("Which tile was drawn for player 1? 70 left")
    assert "C" not in nameable(table)
    click(table, "naming")
    assert (table.name_tiles, len(game.history)) == (False, 2)


def test_bad_arguments():
    with pytest.raises(RulesError, match="only for Carcassonne"):
        play(tsuro.Game(2), name_tiles=True)
    with pytest.raises(TypeError, match="True or False, not str"):
        play(Game(), name_tiles="no")
