"""The environments, by PettingZoo's own tests and by whole games."""

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from tilerules import IllegalMoveError, RulesError, carcassonne, tsuro
from tilerules.bots import Greedy, Random, Search
from tilerules.learning import env

# PettingZoo advises against a mask beside the observation, though its own board games have one.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")

SETTINGS = [
    {"game": "carcassonne"},
    {"game": "carcassonne", "players": 3, "rules": carcassonne.Rules(expansions=["abbot"])},
    {"game": "carcassonne", "opponents": {0: Greedy()}},
    {"game": "tsuro"},
    {"game": "tsuro", "players": 8},
    {"game": "tsuro", "players": 4, "opponents": {1: Random(), 2: Search(iterations=5)}},
]


@pytest.mark.parametrize("setting", SETTINGS)
def test_pettingzoos_own_tests(setting):
    made = env(**setting)
    made.reset(seed=0)
    for seed, agent in enumerate(made.possible_agents):
        made.action_space(agent).seed(seed)
    api_test(made, num_cycles=200)
    seed_test(lambda: env(**setting), num_cycles=30)
    render_test(lambda render_mode: env(**setting, render_mode=render_mode))


def play(made, seed):
    """Each agent's last reward and whether it was truncated."""
    made.reset(seed=seed)
    rng, ends = np.random.default_rng(seed), {}
    for agent in made.agent_iter():
        seen, reward, terminated, truncated, _ = made.last()
        if terminated or truncated:
            ends[agent] = reward, truncated
            made.step(None)
        else:
            assert (reward, agent) == (0, f"player_{made.game.to_move}")
            made.step(rng.choice(np.flatnonzero(seen["action_mask"])))
    return ends


@pytest.mark.parametrize("setting", SETTINGS)
def test_the_rewards_are_the_games_results(setting):
    made = env(**setting)
    ends = play(made, 3)
    assert ends == {
        name: (made.game.results[int(name[-1])], False) for name in made.possible_agents
    }
    with pytest.raises(RulesError, match="call reset"):
        made.step(0)


def test_an_opponent_sees_no_hidden_tile():
    piles = []

    def spy(game):
        piles.append(game.pile)
        return game.legal_moves()[0]

    env("tsuro", opponents={0: spy}).reset(seed=1)
    assert len(piles) == 1
    assert piles[0] != tsuro.Game(seed=1).pile


def test_an_illegal_action_changes_nothing():
    made = env("carcassonne", render_mode="svg")
    made.reset(seed=1)
    for _ in range(2):
        before = made.observe("player_0")
        with pytest.raises(IllegalMoveError):
            made.step(0)
        np.testing.assert_equal(made.observe("player_0"), before)
        assert not made.observe("player_1")["action_mask"].any()
        made.step(before["action_mask"].argmax())
    assert (len(made.game.history), made.render()) == (1, made.game.to_svg())


def interrupted(game):
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("bot", "error", "cause"),
    [
        (lambda game: 0, RulesError, "opponent in seat 1 gave 0, which is no legal move"),
        (interrupted, KeyboardInterrupt, None),
    ],
)
def test_no_agent_plays_the_turn_of_an_opponent_that_failed(bot, error, cause):
    made = env("tsuro", opponents={1: bot})
    made.reset(seed=1)
    with pytest.raises(error, match=cause):
        made.step(0)
    with pytest.raises(RulesError, match="an opponent failed"):
        made.step(0)
    assert len(made.game.history) == 1


def test_the_draw_may_be_named_before_a_turn_and_no_other_change_passes():
    made = env("carcassonne")
    made.reset(seed=1)
    made.game.set_current_tile("U")
    for _ in range(2):
        made.step(made.last()[0]["action_mask"].argmax())
    assert made.game.undo()
    with pytest.raises(RulesError, match="was changed"):
        made.last()
    made.reset(seed=1)
    made.step(made.last()[0]["action_mask"].argmax())
    made.game.set_current_tile("C")
    with pytest.raises(RulesError, match="was changed"):
        made.step(2500)


def test_a_look_at_no_game_or_no_agent_says_why():
    made = env("tsuro", opponents={1: Greedy()})
    with pytest.raises(RulesError, match="call reset"):
        made.last()
    play(made, 1)
    with pytest.raises(RulesError, match="call reset"):
        made.last()
    with pytest.raises(RulesError, match="no agent 'player_1', only player_0"):
        made.observe("player_1")


def test_a_map_that_outgrows_the_window_truncates():
    with pytest.warns(RuntimeWarning, match="outgrown"):
        ends = play(env("carcassonne", window=5, opponents={1: Greedy()}), 1)
    assert ends == {"player_0": (0, True)}


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"opponents": Greedy()}, TypeError, "dict from seat to bot"),
        ({"opponents": {1: Greedy}}, TypeError, "must be a bot"),
        ({"opponents": {2: Greedy()}}, RulesError, "seat must be from 0 to 1"),
        ({"opponents": {0: Greedy(), 1: Greedy()}}, RulesError, "leave a seat"),
        ({"render_mode": "rgb_array"}, RulesError, "ansi, human, svg"),
    ],
)
def test_a_bad_setting_says_why(options, error, cause):
    with pytest.raises(error, match=cause):
        env("tsuro", **options)
