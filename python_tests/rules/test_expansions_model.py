"""Expansions and own tiles against the flood-fill model."""

import random

import pytest

from harness import modelled_map, play_checked, random_rules
from helpers import outcome
from tilerules.carcassonne import CarcassonneMap

EDGES = ["top", "right", "bottom", "left", "center", "inner"]
FIGURES = ["meeple", "big", "abbot", "builder", "pig"]


@pytest.mark.parametrize("seed", range(10))
def test_games_with_any_expansions(seed):
    assert play_checked(seed, random_rules(random.Random(seed))).is_over


@pytest.mark.parametrize("seed", range(40))
def test_games_with_random_tiles(seed):
    assert play_checked(seed, random_rules(random.Random(seed), own_tiles=True)).is_over


@pytest.mark.parametrize("seed", range(40))
def test_any_calls_on_a_map(seed):
    chance = random.Random(seed)
    rules = random_rules(chance, own_tiles=seed % 2)
    real, modelled, kinds = CarcassonneMap(rules), modelled_map(rules), list(rules.tiles.counts)
    kinds += [kind for kind in kinds if kind.startswith("R") and len(kind) > 1] * 3

    def both(method, *args, **keywords):
        got = outcome(getattr(real, method), *args, **keywords)
        assert got == outcome(getattr(modelled, method), *args, **keywords), (method, args)
        return got

    for _ in range(40):
        kind, player, figure = chance.choice(kinds), chance.randrange(2), chance.choice(FIGURES)
        both("add_tile", kind, chance.randrange(4), *chance.choice(sorted(real.find_map_border())))
        if placements := both("legal_placements", kind):
            both("add_tile", kind, *chance.choice(placements))
        if chance.random() < 0.2:
            both("recall_abbot", player)
        both(
            "place_meeple", player, chance.choice(EDGES), chance.choice([None, 0, 1]), figure=figure
        )
        for figure in chance.sample(FIGURES, 5):
            if spots := both("legal_meeple_spots", player, figure=figure):
                both("place_meeple", player, *chance.choice(spots), figure=figure)
        for question in chance.sample(["score_completed", "recover_meeples", "score_final"], 3):
            both(question)
        assert CarcassonneMap.from_notation(real.to_notation()) == real
