"""The public generators."""

import hashlib
from types import SimpleNamespace

import pytest

from tilerules import RulesError, carcassonne, generators
from tilerules.tsuro import play_a_turn

SEEDS = range(10)


def roads(land):
    edges = [(x, y, side) for x, y in land.get_all_coords() for side in range(4)]
    return [
        land.trace_road(x, y, side) for x, y, side in edges if land.get(x, y).edge_has_road(side)
    ]


@pytest.mark.parametrize(
    "make",
    [
        generators.legal_map,
        generators.loop_map,
        generators.scoring_position,
        generators.dragon_state,
        generators.tsuro_turns,
    ],
)
def test_a_seed_decides_the_position(make):
    assert make(1) == make(1) != make(2)
    with pytest.raises(RulesError, match="seed"):
        make(-1)


@pytest.mark.parametrize("tiles", [1, 5, 72])
def test_maps_are_legal_and_of_the_size_asked(tiles):
    for seed in SEEDS:
        layout = generators.legal_map(seed, tiles, highest_tile=4 + seed)
        assert len(layout.map) == tiles
        assert layout.build(carcassonne, carcassonne) == layout.map
        assert all(add.number <= 4 + seed for add in layout.adds)


@pytest.mark.parametrize("tiles", [5, 30])
def test_loop_maps_have_their_loop(tiles):
    for seed in SEEDS:
        land, near = (generators.loop_map(seed, tiles, near=near).map for near in (False, True))
        assert len(land) == len(near) == tiles
        assert any(
            road[-1][3] != -1 and road == land.trace_road_one_direction(*road[-1][:2], road[-1][3])
            for road in roads(land)
        )
        assert any(len(road) > 1 and road[0][:2] == road[-1][:2] for road in roads(near))


def test_scoring_positions_have_scored_and_have_more_to_score():
    for seed in SEEDS:
        game = generators.scoring_position(seed, 25, players=3)
        assert len(game.history) == 25
        assert 0 < sum(game.scores) < sum(game.final_scores())


@pytest.mark.parametrize("players", range(2, 9))
def test_dragon_states_have_the_dragon(players):
    state = generators.dragon_state(players, players)
    assert [player.has_dragon for player in state.players].count(True) == 1
    assert len(play_a_turn(*state).board.tiles) == len(state.board.tiles) + 1


# Instructors' checks rest on these positions, so a seed keeps them from release to release.
PINNED = {
    "00d06bdd22442b4a": lambda seed: (
        generators.legal_map(seed, 8 + 6 * seed, highest_tile=16 - seed).adds
    ),
    "e046e2845c5c24dc": lambda seed: (
        generators.loop_map(seed, 5 + 6 * seed, near=seed % 2 == 1).adds
    ),
    "1934f0f2e803cd91": lambda seed: generators.scoring_position(
        seed, players=2 + seed % 4
    ).to_json(),
    "5cdf1649a13be1ae": lambda seed: generators.tsuro_turns(seed, 2 + seed % 7),
    "421dbcba8cfccc04": lambda seed: generators.dragon_state(seed, 2 + seed % 7),
}


@pytest.mark.parametrize("digest", PINNED)
def test_a_seed_keeps_its_position(digest):
    text = repr([PINNED[digest](seed) for seed in SEEDS])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == digest


def test_a_list_of_colours_gives_the_game_of_that_many_players():
    for seed in SEEDS:
        named, counted = (generators.tsuro_turns(seed, players) for players in (["x", "y", "z"], 3))
        assert [player.color for player in named[0].players] == ["x", "y", "z"]
        assert [turn.tile for turn in named] == [turn.tile for turn in counted]


def test_a_solution_that_refuses_a_tile_is_told_which():
    class Refusing:
        def add(self, x, y, tile):
            return False

    call = r"add\(-1, 0, tile13(\.rotate\(\)){3}\) returned False"
    with pytest.raises(AssertionError, match=call):
        generators.legal_map(1, tiles=3).build(
            SimpleNamespace(CarcassonneMap=Refusing), carcassonne
        )
