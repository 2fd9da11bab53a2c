"""The map against the flood-fill model, call by call."""

import copy
import pickle
import random
from collections import Counter

import pytest

from helpers import outcome
from model import carcassonne as model
from model.carcassonne_tiles import KINDS, make_tile
from tilerules.carcassonne import CarcassonneMap, CarcassonneTile, Game, Rules

LETTERS = sorted(KINDS)
EDGES = ["top", "right", "bottom", "left", "center", "middle"]
# Few kinds make regions close and cloisters fill; all kinds make variety.
DECKS = [LETTERS, "ABBV", "EEIHNM", "VVVWXLJK", "EHIDJKLSAG"]
COPIES = [
    CarcassonneMap.copy,
    copy.copy,
    copy.deepcopy,
    lambda real: pickle.loads(pickle.dumps(real)),
]


class Pair:
    def __init__(self, edition, small_city):
        self.real, self.model = (
            CarcassonneMap(Rules(edition, small_city)),
            model.Map(edition, small_city),
        )

    def both(self, method, *args):
        before = self.real.copy()
        got = outcome(getattr(self.real, method), *args)
        assert got == outcome(getattr(self.model, method), *args), (method, args)
        if isinstance(got, tuple) and got[0] == "refused":
            assert self.real == before
        return got

    def add(self, x, y, letter, turns, **options):
        got = outcome(self.real.add, x, y, CarcassonneTile(letter, turns), **options)
        assert got == outcome(self.model.add, x, y, make_tile(letter, turns), **options)

    def compare_answers(self):
        for question in (
            "score_completed",
            "score_final",
            "meeples",
            "legal_meeple_spots",
            "find_map_border",
        ):
            self.both(question)
        self.compare_regions(
            self.real.completed_regions(), self.model.completed_regions(), lifted_too=True
        )

    def compare_regions(self, real, modelled, *, lifted_too):
        def summary(region):
            players = self.model.players_in(region, lifted_too=lifted_too)
            return (
                region.kind,
                region.tiles,
                region.complete,
                self.model.points(region),
                len(players),
                frozenset(model.majority(players)),
            )

        got = [
            (r.kind, r.tiles, r.complete, r.points, len(r.meeples), frozenset(r.winners))
            for r in real
        ]
        assert Counter(got) == Counter(map(summary, modelled))

    def compare_everything(self):
        self.compare_regions(self.real.regions(), self.model.regions(), lifted_too=False)
        assert self.real.get_all_coords() == set(self.model.tiles)
        for (x, y), tile in self.model.tiles.items():
            assert make_tile(self.real.get(x, y).letter, self.real.get(x, y).rotation) == tile
            for side in range(4):
                for trace in ("trace_road_one_direction", "trace_road", "trace_city"):
                    self.both(trace, x, y, side)


def act(pair, action, chance, deck):
    letter, turns = chance.choice(deck), chance.randrange(4)
    x, y = chance.randint(-2, 2), chance.randint(-2, 2)
    if action == "turn":
        if placements := pair.both("legal_placements", letter):
            near = min(chance.choices(placements, k=6), key=lambda at: abs(at[1]) + abs(at[2]))
            pair.both("add_tile", letter, *near)
        if spots := pair.real.legal_meeple_spots():
            pair.both("place_meeple", chance.choice([0, 1, "0"]), *chance.choice(spots))
    elif action == "any tile":
        pair.both("add_tile", letter, turns, x, y)
    elif action == "any add":
        x = chance.choice([x, x, x, 2**62, -(2**62) - 1, 10**30])
        pair.add(x, y, letter, turns, confirm=chance.random() < 0.5, tryOnly=chance.random() < 0.3)
    elif action == "force":
        pair.add(x, y, letter, turns, confirm=False)
    elif action == "any meeple":
        pair.both(
            "place_meeple",
            chance.randrange(2),
            chance.choice(EDGES),
            chance.choice([None, 0, 1, 2, 3]),
        )
    elif action == "recover":
        pair.both("recover_meeples")
    else:
        duplicate = chance.choice(COPIES)(pair.real)
        assert duplicate == pair.real
        pair.real.add(50, 50, "B", confirm=False)
        pair.real = duplicate


ACTIONS = ["turn"] * 5 + [
    "any tile",
    "any add",
    "force",
    "any meeple",
    "recover",
    "recover",
    "copy",
]


# The counts of editions, small cities and decks share no factor, so seeds go through every mix.
@pytest.mark.parametrize("seed", range(180))
def test_any_calls(seed):
    pair, chance = Pair(1 + seed % 3, [2, 4][seed % 2]), random.Random(seed)
    for action in chance.choices(ACTIONS, k=chance.randint(25, 70)):
        act(pair, action, chance, DECKS[seed % 5])
        pair.compare_answers()
    pair.compare_everything()


@pytest.mark.parametrize("seed", range(48))
def test_simulated_games_score_as_the_model_does(seed):
    edition, small_city, players = 1 + seed % 3, [2, 4][seed % 2], 2 + seed // 6 % 4
    game = Game.simulated(0, players, seed=seed, rules=Rules(edition, small_city))
    modelled, totals = model.Map(edition, small_city), Counter()
    for turn in game.history:
        assert not any(map(modelled.legal_placements, turn.discarded))
        modelled.add_tile(turn.tile.letter, turn.move.rotation, turn.move.x, turn.move.y)
        if turn.move.meeple:
            modelled.place_meeple(turn.player, *turn.move.meeple)
        assert modelled.score_completed() == turn.points
        totals.update(turn.points)
        modelled.recover_meeples()
    totals.update(modelled.score_final())
    assert game.scores == [totals[player] for player in range(players)]
