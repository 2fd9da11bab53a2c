"""Whole games: one random-play harness for both, then what is particular to each."""

import copy
import itertools
import pickle
import random
from collections import Counter

import pytest

from helpers import outcome
from tilerules import IllegalMoveError, RulesError, carcassonne, tsuro
from tilerules.carcassonne import Move, Rules

SPOTS = [None, ("center", None), *itertools.product(range(4), (None, 0, 1, 2))]


class Carcassonne:
    player_counts = range(2, 6)

    @staticmethod
    def new(players, seed):
        return carcassonne.Game(players, seed=seed, rules=Rules(1 + seed % 3, 2 + seed % 2 * 2))

    @staticmethod
    def every_move(game):
        squares = [*game.map.find_map_border(), (0, 0), (99, 99)]
        return [Move(turns, x, y, spot) for turns in range(4) for x, y in squares for spot in SPOTS]

    @staticmethod
    def state(game):
        return (
            game.map,
            game.scores,
            game.meeples_left,
            game.tiles_left,
            game.current_player,
            game.current_tile,
            game.history,
        )

    @staticmethod
    def check_conservation(game):
        land = game.map
        seen = [land.get(*square).letter for square in land.get_all_coords()] + game.discarded
        seen += [game.current_tile.letter] if game.current_tile else []
        assert Counter(seen) + Counter(game.tiles_left) == {
            letter: tile.count for letter, tile in carcassonne.TILES.items()
        }
        standing = Counter(meeple.player for meeple in land.meeples())
        assert all(left + standing[player] == 7 for player, left in enumerate(game.meeples_left))


class Tsuro:
    player_counts = range(2, 9)

    @staticmethod
    def new(players, seed):
        return tsuro.Game(players, seed=seed)

    @staticmethod
    def every_move(game):
        return [face for tile in tsuro.TILES for face in tile.rotations()]

    @staticmethod
    def state(game):
        return game.pile, game.players, game.eliminated, game.board, game.winners, game.history

    @staticmethod
    def check_conservation(game):
        tiles = [
            *game.pile,
            *game.board.tiles.values(),
            *(tile for player in game.players for tile in player.hand),
        ]
        assert all(sum(map(tile.same_tile, tiles)) == 1 for tile in tsuro.TILES)
        assert sorted(player.color for player in game.players + game.eliminated) == sorted(
            game.colors
        )


@pytest.mark.parametrize(
    ("kind", "players"),
    [(kind, players) for kind in (Carcassonne, Tsuro) for players in kind.player_counts],
)
def test_random_play(kind, players):
    game, chance = kind.new(players, seed=players), random.Random(players)
    states = []
    while not game.is_over:
        assert game.winners == []
        listed, played = game.legal_moves(), set()
        for move in filter(game.is_legal, kind.every_move(game)):
            game.play(move)
            played.add(game.undo())
        assert len(listed) == len(played)
        assert set(listed) == played

        states.append(kind.state(game))
        twins = [
            game.copy(),
            copy.copy(game),
            copy.deepcopy(game),
            pickle.loads(pickle.dumps(game)),
            type(game).from_json(game.to_json()),
        ]
        wrong = chance.choice([move for move in kind.every_move(game) if not game.is_legal(move)])
        assert outcome(game.play, wrong)[0] == "refused"
        assert all(twin == game for twin in twins)
        game.play(chance.choice(listed))
        assert all(twin != game and kind.state(twin) == states[-1] for twin in twins)
        kind.check_conservation(game)

    assert game.winners
    assert game.legal_moves() == []
    assert outcome(game.play, listed[0]) == ("refused", "game_over")
    for state in reversed(states):
        game.undo()
        assert kind.state(game) == state
    with pytest.raises(RulesError, match="no move to undo"):
        game.undo()


@pytest.mark.parametrize("module", [carcassonne, tsuro])
def test_games_without_a_seed_differ(module):
    assert module.Game() != module.Game()
    assert module.Game(seed=5) == module.Game(seed=5) != module.Game(seed=6)


def test_a_tile_that_fits_nowhere_is_discarded():
    game = carcassonne.Game(deck="ecbq")
    game.play(Move(2, 0, 1, ("BOTTOM", 2)))
    assert (game.current_player, game.current_tile.letter, game.tiles_left) == (1, "B", {"Q": 1})
    game.play(Move(3, 0, 2, (carcassonne.CENTER, None)))
    assert game.history[0] == (
        0,
        carcassonne.TILES["E"],
        Move(2, 0, 1, ("bottom", None)),
        {0: 4},
        [],
    )
    assert game.history[1][2:] == (Move(0, 0, 2, ("center", None)), {}, ["C"])
    assert (game.scores, game.final_scores()) == ([4, 0], [4, 2])
    game.play(game.legal_moves()[0])
    assert (game.scores, game.winners, game.current_tile) == (game.final_scores(), [0], None)


def test_an_empty_deck_is_a_finished_game():
    assert carcassonne.Game(3, deck=[]).winners == [0, 1, 2]


def test_a_player_without_meeples_is_told_so_last():
    game = carcassonne.Game(seed=1)
    while game.meeples_left[game.current_player]:
        game.play(game.legal_moves()[-1])
    assert not any(move.meeple for move in game.legal_moves())
    reasons = {
        outcome(game.copy().play, move) for move in Carcassonne.every_move(game) if move.meeple
    }
    assert {reason for _, reason in reasons} == {
        "occupied",
        "not_adjacent",
        "edge_mismatch",
        "no_such_region",
        "region_occupied",
        "no_meeple_left",
    }


def test_changing_the_map_does_not_change_the_game():
    game = carcassonne.Game(seed=1)
    game.map.add(5, 5, "C", confirm=False)
    assert len(game.map) == 1


def test_moves_are_values():
    move = Move(1, 10**30, -2, [carcassonne.E, 1])
    assert tuple(move) == (1, 10**30, -2, ("right", 1))
    assert (
        len(
            {
                move,
                eval(repr(move)),
                pickle.loads(pickle.dumps(move)),
                Move(1, 10**31, -2, ("right", 1)),
            }
        )
        == 2
    )
    assert not carcassonne.Game(seed=1).is_legal(move)


def test_tsuro_deals_in_seat_order_and_follows_play_a_turn():
    starts = {"ann": (0, 0, 0), "bo": (5, 5, 4)}
    game = tsuro.Game(["ann", "bo"], starts=starts, pile=tsuro.TILES)
    assert game.players == [
        tsuro.Player("ann", tsuro.TILES[:3]),
        tsuro.Player("bo", tsuro.TILES[3:6]),
    ]
    assert game.board.pawns == starts
    assert outcome(game.play, tsuro.TILES[0]) == ("refused", "self_elimination")
    with pytest.raises(IllegalMoveError, match='"ann" does not hold the tile'):
        game.play(tsuro.TILES[3])
    while mover := game.current_player:
        tile = game.legal_moves()[-1]
        moved = tsuro.Player(
            mover.color, [held for held in mover.hand if not held.same_tile(tile)], mover.has_dragon
        )
        result = tsuro.play_a_turn(
            game.pile, [moved, *game.players[1:]], game.eliminated, game.board, tile
        )
        game.play(tile)
        assert result == (
            game.pile,
            game.players,
            game.eliminated,
            game.board,
            game.winners or False,
        )
    assert [color for turn in game.history for color in turn.eliminated] == result.eliminated_colors


@pytest.mark.parametrize(
    ("module", "options", "cause"),
    [
        (carcassonne, {"players": 6}, "2 to 5"),
        (carcassonne, {"deck": "DDDD"}, "too many copies of tile D"),
        (carcassonne, {"deck": "U" * 10**6}, "too long"),
        (carcassonne, {"deck": "AZ"}, '"Z"'),
        (carcassonne, {"seed": -1}, "seed"),
        (tsuro, {"players": 10**30}, "2 to 8"),
        (tsuro, {"players": ["a", "a"]}, "twice"),
        (tsuro, {"pile": tsuro.TILES[1:]}, "35 tiles, not 34"),
        (tsuro, {"pile": [*tsuro.TILES[1:], tsuro.TILES[2].rotate()]}, "twice"),
        (tsuro, {"starts": {"blue": (0, 0, 0)}}, 'no start mark for "red"'),
        (tsuro, {"starts": {"pink": (0, 0, 0)}}, "not a player"),
        (tsuro, {"starts": {"blue": (0, 0, 0), "red": (0, 0, 0)}}, "share one port"),
    ],
)
def test_a_bad_set_up_is_refused(module, options, cause):
    with pytest.raises(RulesError, match=cause):
        module.Game(**options)
