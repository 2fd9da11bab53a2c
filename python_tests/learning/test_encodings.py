"""One game as arrays. The harness also checks masks and hidden tiles, under every rule."""

import pickle
import random

import numpy as np
import pytest

import encodings_model as model
from harness import random_rules
from tilerules import IllegalMoveError, RulesError, carcassonne, tsuro
from tilerules.carcassonne import CarcassonneMap, Move, Rules
from tilerules.learning import Batch, Encoding, decode_move, encode_move, env, legal_mask, observe

EVERYTHING = Rules(expansions=["river", "abbot", "inns_cathedrals", "traders_builders"])


def assert_shows(game, observation, expected):
    sections = model.encoding_of(game).split(observation)
    assert list(sections) == list(expected)
    for name, section in sections.items():
        np.testing.assert_array_equal(section, expected[name], err_msg=name)


@pytest.mark.parametrize("seed", range(5))
def test_carcassonne_shows_what_the_game_says(seed):
    rng = random.Random(seed)
    rules = [Rules(), EVERYTHING][seed] if seed < 2 else random_rules(rng, own_tiles=seed > 2)
    game = carcassonne.Game(2 + seed % 4, seed=seed, rules=rules)
    while not game.is_over:
        move = min(rng.choices(game.legal_moves(), k=3), key=lambda at: abs(at.x) + abs(at.y))
        if len(game.history) % 17 == 5:
            placed, seat = encode_move(game, move)[0], rng.randrange(game.seats)
            assert_shows(game, observe(game), model.carcassonne_sections(game, game.to_move))
            seen = observe(game, placed, seat=seat)
            assert_shows(game, seen, model.carcassonne_sections(game, seat, move))
        game.play(move)
    assert_shows(game, observe(game), model.carcassonne_sections(game, 0))
    assert not legal_mask(game).any()


@pytest.mark.parametrize("players", range(2, 9))
def test_tsuro_shows_what_the_game_says(players):
    for seed in range(3):
        game, rng = tsuro.Game(players, seed=seed), random.Random(seed)
        while not game.is_over:
            move = rng.choice(game.legal_moves())
            assert_shows(game, observe(game), model.tsuro_sections(game))
            model.check_masks(game)
            model.check_nothing_hidden_shows(game, move, seed)
            game.play(move)
        assert not legal_mask(game).any()


def test_another_seat_sees_its_own_hand_alone():
    game = tsuro.Game(3, seed=1)
    seen = model.encoding_of(game).split(observe(game, seat=1))
    assert seen["hand"][::4].tolist() == [model.path_planes(t) for t in game.players[1].hand]
    assert (seen["unseen"].sum(), seen["to_move"].tolist()) == (32, [0, 0, 1])


def test_the_numbers_of_actions():
    game = carcassonne.Game(deck="EA")
    # North of the start tile, which is in the middle of 25 rows; then a meeple at the bottom.
    actions = 4 * (11 * 25 + 12) + 2, 2500 + 2 + 6
    assert encode_move(game, Move(2, 0, 1, ("bottom", 2))) == actions
    assert decode_move(game, np.array(actions)) == Move(2, 0, 1, ("bottom", None))
    assert encode_move(game, Move(2, 0, 1))[1] == 2500
    game = tsuro.Game(seed=1)
    assert decode_move(game, np.int64(5)) == game.current_player.hand[1].rotate()


def test_a_map_that_outgrows_the_window_is_refused():
    land = CarcassonneMap.from_position({(x, 10**9): "U1" for x in range(8)})
    game = carcassonne.Game.from_position(land, deck="V")
    for show in observe, legal_mask:
        with pytest.raises(RulesError, match="window of 9 squares: it needs window=10"):
            show(game, window=9)
    model.check_masks(game, window=10)


def test_large_numbers_stop_at_255():
    game = carcassonne.Game.from_position(CarcassonneMap(), scores=[1234, 10**6])
    assert Encoding("carcassonne").split(observe(game))["scores"].tolist() == [[12, 34], [255, 0]]


def test_an_encoding_is_a_value():
    encoding = Encoding("carcassonne", players=3)
    assert pickle.loads(pickle.dumps(encoding)) == encoding
    assert encoding == Encoding("carcassonne", players=3, rules=Rules(), window=25)
    assert Encoding("carcassonne", rules=EVERYTHING).window == 33
    rows = np.zeros((2, 3, encoding.observation_size))
    assert encoding.split(rows)["map"].shape == (2, 3, 25, 25, len(encoding.planes))


NEW, DEALT = carcassonne.Game(seed=1), tsuro.Game(seed=1)
PLACED = encode_move(NEW, NEW.legal_moves()[0])[0]


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: observe(NEW.map), TypeError, "must be a Game"),
        (lambda: observe(NEW, 0), IllegalMoveError, "action 0 is not legal"),
        (lambda: observe(NEW, 1.5), TypeError, "placed must be an int"),
        (lambda: observe(NEW, seat=2), RulesError, "seat must be from 0 to 1"),
        (lambda: observe(NEW, window=256), RulesError, "window must be from 3 to 255"),
        (lambda: observe(DEALT, window=9), RulesError, "no window"),
        (lambda: observe(DEALT, legal_mask(DEALT).argmax()), RulesError, "one action a turn"),
        (lambda: decode_move(NEW, PLACED), RulesError, "two actions"),
        (lambda: decode_move(NEW, []), RulesError, "at least one"),
        (lambda: decode_move(NEW, [PLACED, PLACED]), IllegalMoveError, "not legal"),
        (lambda: decode_move(DEALT, -1), IllegalMoveError, "action -1"),
        (lambda: decode_move(tsuro.Game.simulated(0), 0), IllegalMoveError, "over"),
        (lambda: encode_move(NEW, Move(0, 5, 5)), IllegalMoveError, "5, 5"),
        (lambda: encode_move(DEALT, DEALT.pile[0]), IllegalMoveError, "does not hold"),
        (lambda: Encoding("chess"), RulesError, '"carcassonne" or "tsuro"'),
        (lambda: Encoding(NEW), TypeError, "the game's name"),
        (lambda: Encoding("tsuro", rules=Rules()), RulesError, "no rules"),
        (lambda: Encoding("tsuro", players=9), RulesError, "2 to 8"),
        (lambda: Encoding("tsuro", players=["a"]), TypeError, "players must be an int"),
        (lambda: Encoding("tsuro").split(observe(NEW)), RulesError, "shape is"),
    ],
)
def test_a_bad_call_says_why(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def step_an_environment(action):
    made = env("tsuro")
    made.reset(seed=1)
    made.step(action)


@pytest.mark.parametrize("flag", [True, False, np.True_])
def test_a_bool_is_not_taken_for_a_number(flag):
    for call in [
        lambda: decode_move(DEALT, flag),
        lambda: decode_move(NEW, [PLACED, flag]),
        lambda: legal_mask(NEW, flag),
        lambda: observe(NEW, flag),
        lambda: observe(DEALT, seat=flag),
        lambda: Batch("tsuro", flag),
        lambda: Batch("tsuro", 2, seed=flag),
        lambda: Batch("tsuro", 2, threads=flag),
        lambda: Batch("tsuro", 2).step([0, flag]),
        lambda: Batch("tsuro", 2).game(flag),
        lambda: env("tsuro", opponents={flag: print}),
        lambda: env("tsuro").reset(seed=flag),
        lambda: step_an_environment(flag),
    ]:
        with pytest.raises(TypeError, match=r"must be an int, not .*bool"):
            call()
