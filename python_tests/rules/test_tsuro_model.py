"""legal_play and play_a_turn against the plain model, on real and made-up states."""

import copy
import pickle
import random

import pytest

from helpers import outcome
from model import tsuro as model
from plain_values import plain
from tilerules.generators import tsuro_turns
from tilerules.tsuro import COLORS, TILES, Board, Player, legal_play, legal_plays, play_a_turn

FACES = [face for tile in TILES for face in tile.rotations()]
SQUARES = [(x, y) for x in range(6) for y in range(6)]


def compare(state):
    before, state = tuple(state), pickle.loads(pickle.dumps(tuple(state)))
    plain_state = plain(state)
    assert plain(outcome(play_a_turn, *state)) == outcome(model.play_a_turn, *plain_state)
    assert state == before
    _, players, _, board, tile = state
    for player in players[:2]:
        holding = Player(player.color, [tile, *player.hand][:3])
        faces = [face for held in holding.hand for face in held.rotations()]
        asked = plain(holding), plain_state[3]
        verdicts = [outcome(model.legal_play, *asked, face.paths) for face in [*faces, TILES[8]]]
        assert [
            outcome(legal_play, holding, board, face) for face in [*faces, TILES[8]]
        ] == verdicts
        if ("refused", None) not in verdicts:
            legal = [face for face, verdict in zip(faces, verdicts, strict=False) if verdict]
            assert legal_plays(holding, board) == list(dict.fromkeys(legal))


@pytest.mark.parametrize("seed", range(40))
def test_real_games(seed):
    for state in tsuro_turns(seed, 2 + seed % 7):
        compare(state)
    assert copy.deepcopy(state) == state


def made_up_state(seed, laid, count):
    chance = random.Random(seed)
    squares = chance.sample(SQUARES, 36)
    tiles = {square: chance.choice(FACES) for square in squares[:laid]}
    # Pawns crowd onto a few squares, so that their paths often join.
    places = [
        (*square, port)
        for square in squares[max(laid - (seed % 9 == 0), 0) :][:3]
        for port in range(8)
    ]
    pawns = dict(zip(COLORS[:count], chance.sample(places, count), strict=True))
    dragons = chance.choices(COLORS, k=chance.choice([0, 1, 1, 1, 2]))
    players = [
        Player(color, chance.choices(FACES, k=chance.randint(0, 3)), color in dragons)
        for color in chance.sample(COLORS[: count + (seed % 11 == 0)], count)
    ]
    playing = chance.choice([count, count, max(count - 1, 0)])
    eliminated = players[playing:] + players[:1] * (seed % 13 == 0)
    pile = chance.choices(FACES, k=chance.choice([0, 1, 2, 9]))
    return pile, players[:playing], eliminated, Board(tiles, pawns), chance.choice(FACES)


@pytest.mark.parametrize("laid", [0, 10, 25, 31, 34, 35])
def test_made_up_states(laid):
    chance = random.Random(laid)
    for count in [*range(9)] * 28:
        compare(made_up_state(chance.getrandbits(32), laid, count))
