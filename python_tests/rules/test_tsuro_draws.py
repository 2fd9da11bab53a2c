"""Naming Tsuro's next draw."""

import json
import pickle
import random

import pytest

from helpers import FIXTURES
from tilerules import FormatError, IllegalMoveError, RulesError
from tilerules.tsuro import Game


def with_named_draws(seed, players):
    """Yields a game after each of its turns, about half of which had their draw named."""
    game, rng = Game(players, seed=seed), random.Random(seed)
    if seed % 2:
        game = Game.from_position(game.pile, game.players, [], game.board)
    while not game.is_over:
        if game.pile and rng.random() < 0.5:
            game.set_next_draw(rng.choice(game.pile))
            yield game
        game.play(rng.choice(game.legal_moves()))
        yield game


def test_the_named_tile_is_drawn_and_the_rest_keep_their_order():
    game = Game(seed=1)
    pile, key = game.pile, game.key()
    game.set_next_draw(pile[5].rotate())
    assert (game.pile, game.key()) == ([pile[5], *pile[:5], *pile[6:]], key)
    assert game != Game(seed=1)
    game.play(game.legal_moves()[0])
    assert game.players[-1].hand[-1] == pile[5]
    game.undo()
    assert game.pile[0] == pile[5]


def test_only_a_tile_of_the_pile_can_be_named():
    game = Game(seed=1)
    with pytest.raises(RulesError, match="not in the pile"):
        game.set_next_draw(game.players[1].hand[0])
    assert game == Game(seed=1)
    over = Game.simulated(0)
    with pytest.raises(IllegalMoveError, match="over"):
        over.set_next_draw(game.pile[0])


@pytest.mark.parametrize("players", [2, 4, 8])
def test_such_a_game_is_saved_and_reshuffled_whole(players):
    for seed in range(6):
        for game in with_named_draws(seed, players):
            other = game.determinized(seed)
            assert (other.board, other.current_player) == (game.board, game.current_player)
            for own in game, other:
                loaded = pickle.loads(pickle.dumps(own))
                assert (loaded, loaded.pile, loaded.players) == (own, own.pile, own.players)


def test_a_draw_that_changes_nothing_needs_no_new_version():
    game = Game(seed=1)
    game.set_next_draw(game.pile[0])
    assert game.to_json() == Game(seed=1).to_json()


def test_version_3_opens():
    game = Game.from_json((FIXTURES / "draws-v3.json").read_bytes())
    assert game == list(with_named_draws(2, 3))[-1]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda draws: draws.append(draws[0]), '"after" must be larger'),
        (lambda draws: draws.append({**draws[0], "after": 99}), '"after" must be larger'),
        (lambda draws: draws[0]["pile"].pop(), "each must be listed once"),
        (lambda draws: draws[-1].update(pile=draws[0]["pile"]), "not in the pile"),
    ],
)
def test_bad_draws_in_a_file_say_why(change, cause):
    document = json.loads((FIXTURES / "draws-v3.json").read_bytes())
    change(document["draws"])
    with pytest.raises(FormatError, match=cause):
        Game.from_json(json.dumps(document))
