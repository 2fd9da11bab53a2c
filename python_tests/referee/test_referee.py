"""Refereed games and tournaments of Python players."""

import pickle
import re
import threading
from collections import Counter

import pytest

from rogues import CHEATS, cheat
from tilerules import RulesError, bots, tsuro
from tilerules.referee import (
    LeastSymmetric,
    MostSymmetric,
    Player,
    RandomPlayer,
    play_game,
    standings,
    tournament,
)


class Witness(RandomPlayer):
    def initialize(self, color, colors):
        super().initialize(color, colors)
        self.seen = []

    def play_turn(self, board, hand, pile_size):
        self.seen.append((board, list(hand), pile_size))
        tile = super().play_turn(board, hand, pile_size)
        hand.clear()
        return tile

    def end_game(self, board, winners):
        self.end = board, set(winners)


@pytest.mark.parametrize("count", range(2, 9))
def test_each_player_sees_its_own_side_of_the_game(count):
    players = [Witness(seed) for seed in range(count)]
    result = play_game(players, seed=count)
    game = result.game.copy()
    assert result.faults == []
    assert [player.color for player in players] == list(tsuro.COLORS[:count])
    assert all(one.end == (game.board, {won.color for won in game.winners}) for one in players)
    for _ in result.game.history:
        game.undo()
        seen = game.board, list(game.players[0].hand), len(game.pile)
        assert players[game.to_move].seen.pop() == seen
    assert pickle.loads(pickle.dumps(result)) == result
    assert result == play_game([Witness(seed) for seed in range(count)], seed=count)


@pytest.mark.parametrize(("kind", "best"), [(MostSymmetric, min), (LeastSymmetric, max)])
def test_the_symmetric_players(kind, best):
    for seed in range(20):
        game, player = tsuro.Game(2, seed=seed), kind()
        player.initialize("blue", ["blue", "red"])
        tile = player.play_turn(game.board, list(game.players[0].hand), len(game.pile))
        assert len(tile.rotations()) == best(len(one.rotations()) for one in game.legal_moves())
        game.play(tile)


@pytest.mark.parametrize("count", [2, 5, 8])
def test_bots_are_players(count):
    for seed in range(10):
        players = [bots.Search(iterations=5), *[bots.Greedy()] * (count - 2), bots.Random()]
        assert play_game(players, seed=seed).faults == []


def test_a_bot_keeps_its_strength():
    best, _ = standings(tournament([RandomPlayer(0), bots.Greedy()], 100, seed=0))
    assert best.name == "Greedy"
    assert best.points > 75


@pytest.mark.parametrize("reason", CHEATS)
def test_a_cheater_is_replaced_and_dropped(reason):
    class Cheater(RandomPlayer):
        def place_pawn(self, *given):
            return cheat(reason, self, "place-pawn", given) or super().place_pawn(*given)

        def play_turn(self, *given):
            return cheat(reason, self, "play-turn", given) or super().play_turn(*given)

    results = list(tournament([RandomPlayer(0), Cheater(1), RandomPlayer(2)], 3, seed=0))
    (fault,) = results[0].faults
    assert (fault.name, fault.color, fault.reason) == ("Cheater", "red", reason)
    assert [len(result.names) for result in results] == [3, 2, 2]
    assert standings(results)[-1] == ("Cheater", 1, 0, 0, reason)


@pytest.mark.parametrize(
    "method", ["get_name", "initialize", "place_pawn", "play_turn", "end_game"]
)
def test_a_crash_in_any_method(method):
    def crash(*_):
        raise SystemExit("out\nof luck")

    player = RandomPlayer(0)
    setattr(player, method, crash)
    result = play_game([player, RandomPlayer(1)], seed=0)
    (fault,) = result.faults
    assert (fault.color, fault.call, fault.reason) == ("blue", method.replace("_", "-"), "crash")
    assert re.match(r"in test_referee.py, line \d+, it raised SystemExit: out", fault.message)
    assert "\n" not in fault.message
    assert result.game.is_over


@pytest.mark.parametrize("answer", [None, "north", (9, 9, 9), 3])
@pytest.mark.parametrize("method", ["place_pawn", "play_turn"])
def test_an_answer_of_the_wrong_kind(method, answer):
    player = RandomPlayer(0)
    setattr(player, method, lambda *_: answer)
    assert [fault.reason for fault in play_game([player, RandomPlayer()]).faults] == ["unreadable"]


def test_a_late_player_is_left_behind():
    over, player = threading.Event(), RandomPlayer(0)
    player.play_turn = lambda *_: over.wait()
    result = play_game([player, RandomPlayer(1)], seed=0, timeout=1)
    over.set()
    assert [fault[2:5] for fault in result.faults] == [("play-turn", 0, "timeout")]


@pytest.mark.parametrize(("count", "sizes"), [(8, [8]), (9, [5, 4]), (17, [6, 6, 5])])
def test_everyone_plays_once_a_round(count, sizes):
    results = list(tournament(map(RandomPlayer, range(count)), 3, seed=0))
    assert [len(result.names) for result in results] == sizes * 3
    assert len({tuple(result.names) for result in results}) == len(results)
    rows = standings(results)
    assert Counter(row.games for row in rows) == {3: count}
    assert sum(row.points for row in rows) == pytest.approx(len(results))
    assert [row.points for row in rows] == sorted((row.points for row in rows), reverse=True)


@pytest.mark.parametrize(
    ("players", "error", "words"),
    [
        ([Player()], RulesError, "2 to 8 players"),
        ([Player() for _ in range(9)], RulesError, "for more, use tournament"),
        ([Player()] * 2, RulesError, "two seats"),
        ([Player, Player()], TypeError, "is a class"),
        (["random", Player()], TypeError, "lacks get_name"),
    ],
)
def test_wrong_players(players, error, words):
    with pytest.raises(error, match=words):
        play_game(players)


def test_a_late_players_call_is_ended():
    ended = threading.Event()

    class Stuck(RandomPlayer):
        def place_pawn(self, board):
            try:
                while True:
                    pass
            finally:
                ended.set()

    result = play_game([Stuck(), RandomPlayer()], seed=1, timeout=0.5)
    assert result.faults[0].reason == "timeout"
    assert ended.wait(30)
