"""The bots, matches and analysis."""

import os
import pickle
import random
import signal
import threading
from collections import Counter

import pytest

from harness import random_rules
from test_search import KINDS, advanced
from tilerules import IllegalMoveError, RulesError, carcassonne, tsuro
from tilerules.bots import Greedy, Random, Search, analyze, match
from tilerules.bots._intervals import of_bounded_mean, of_mean, of_rate

BOTS = [Random(), Greedy(), Search(iterations=12)]


@pytest.mark.parametrize("seed", range(8))
def test_bots_play_whole_games_under_any_rules(seed):
    rules = random_rules(random.Random(seed), own_tiles=seed % 2)
    for game in (
        carcassonne.Game(2 + seed % 4, seed=seed, rules=rules),
        tsuro.Game(2 + seed % 7, seed=seed),
    ):
        while not game.is_over:
            before = game.copy()
            move = BOTS[game.to_move % 3].choose(game)
            assert move in game.legal_moves()
            assert game == before
            game.play(move)
        with pytest.raises(IllegalMoveError, match="game is over"):
            Search().choose(game)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("bot", BOTS, ids=repr)
def test_no_bot_sees_hidden_tiles(kind, bot):
    for seed in range(10):
        game = advanced(kind(3, seed=seed), 7)
        assert (
            len({bot.choose(game.determinized(other)) for other in range(4)} | {bot.choose(game)})
            == 1
        )


@pytest.mark.parametrize("kind", KINDS)
def test_iterations_give_the_same_values_on_any_number_of_threads(kind):
    game = advanced(kind(seed=2), 8)
    alone, *others = (analyze(game, Search(iterations=150), threads=n) for n in (1, 1, 3))
    assert others == [alone, alone]
    assert alone != analyze(game, Search(iterations=150, seed=1))
    assert Search(seconds=0.01, threads=2).choose(game) in game.legal_moves()


def test_random_is_about_even():
    game = carcassonne.Game(deck="B")
    counts = Counter(Random(seed).choose(game) for seed in range(900))
    assert counts.keys() == set(game.legal_moves())
    assert all(250 < count < 350 for count in counts.values())


@pytest.mark.parametrize("bot", BOTS, ids=repr)
def test_a_tsuro_bot_needs_only_what_its_player_sees(bot):
    for seed in range(6):
        game = tsuro.Game(3 + seed, seed=seed)
        while player := game.current_player:
            game.play(bot.choose_tile(game.board, player, len(game.pile)))
    game = tsuro.Game(seed=0)
    with pytest.raises(RulesError, match="the pile 29, not 3 and 5"):
        bot.choose_tile(game.board, game.current_player, 5)


@pytest.mark.parametrize(("game", "games", "least"), [("carcassonne", 6, 6), ("tsuro", 100, 85)])
def test_greedy_beats_random(game, games, least):
    first, second = match([Greedy(), Random()], games, game=game, workers=1)
    assert first.wins >= least
    assert (first.wins + second.wins, first.margin) == (games, -second.margin)
    assert 0 < first.margin_low < first.margin < first.margin_high


def around(move):
    steps = -1, 0, 1
    return {(move.x + east, move.y + north) for east in steps for north in steps if east or north}


def fullest_cloisters(game):
    """The moves that put a meeple in a cloister with as many tiles round it as possible."""
    tiles = set(game.map.get_all_coords())
    moves = [move for move in game.legal_moves() if move.meeple == ("center", None)]
    most = max((len(around(move) & tiles) for move in moves), default=0)
    return [move for move in moves if len(around(move) & tiles) == most]


def test_greedy_prefers_a_cloister_that_can_be_completed():
    taken, by_chance = 0, 0
    for seed in range(2000):
        game, chance = carcassonne.Game(2 + seed % 2, seed=seed), random.Random(seed)
        for _ in range(36):
            game.play(chance.choice([move for move in game.legal_moves() if not move.meeple]))
        if "B" in game.tiles_left:
            game.set_current_tile("B")
            moves, dead = fullest_cloisters(game), set(game.dead_squares())
            blocked = [move for move in moves if around(move) & dead]
            if blocked and blocked != moves:
                taken += Greedy().choose(game) in blocked
                by_chance += len(blocked) / len(moves)
    assert by_chance > 5
    assert taken < by_chance / 3


def test_a_users_bot_plays_each_deck_from_each_seat_in_other_processes():
    class Last:
        def choose(self, game):
            game.play(move := game.legal_moves()[-1])
            return move

    bots = [Last(), lambda game: game.legal_moves()[0], Random()]
    here = match(bots, 10, game=tsuro, workers=1)
    assert here == match(bots, 10, game=tsuro, workers=2) == pickle.loads(pickle.dumps(here))
    assert [(one.bot, one.games) for one in here] == [
        ("Last", 12),
        ("<lambda>", 12),
        ("Random(seed=0)", 12),
    ]
    assert {one.win_rate for one in match([Greedy(), Greedy()], 6, game=tsuro, workers=1)} == {0.5}


def test_a_users_bot_is_shown_no_secret():
    shown = []
    match(
        [lambda game: shown.append(game.pile) or game.legal_moves()[0]] * 2,
        2,
        game=tsuro,
        workers=1,
    )
    assert shown[1][:5] not in (shown[0][:5], shown[0][1:6])


@pytest.mark.parametrize("workers", [1, 2])
def test_an_illegal_choice_names_its_bot(workers):
    def cheat(game):
        return carcassonne.Move(0, 9, 9)

    with pytest.raises(IllegalMoveError, match=r"cheat chose Move\(0, 9, 9\) at turn") as caught:
        match([Random(), cheat], 2, workers=workers)
    assert caught.value.reason == "not_adjacent"


def test_the_intervals_match_published_values():
    assert of_rate(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert of_rate(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert of_mean([-1, 1] * 5)[1] * 3 == pytest.approx(2.262, abs=1e-3)


@pytest.mark.parametrize("decks", [1, 5, 10, 50])
@pytest.mark.parametrize("rate", [0.5, 0.9, 0.98, 0.999])
def test_a_margins_interval_holds_in_lopsided_matches(decks, rate):
    rng, held = random.Random(0), 0
    for _ in range(300):
        margins = [sum(rng.random() < rate for _ in range(2)) - 1 for _ in range(decks)]
        low, high = of_bounded_mean(margins, -1, 1)
        assert -1 <= low < high <= 1
        held += low <= 2 * rate - 1 <= high
    assert held >= 0.94 * 300


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Search(seconds=0), "seconds must be above 0"),
        (lambda: Search(iterations=1.5), "iterations must be an int"),
        (lambda: Search(threads=0), "threads must be from 1"),
        (lambda: Greedy(-1), "seed must be"),
        (lambda: Greedy().choose(carcassonne.CarcassonneMap()), "game must be a Game"),
        (lambda: match([Greedy()]), "2 to 5 players"),
        (lambda: match([Greedy, Random]), r"as in Greedy\(\)"),
        (lambda: match([Greedy(), Random()], game="chess"), "game must be"),
        (lambda: analyze(tsuro.Game(), Greedy()), "search must be a Search"),
    ],
)
def test_wrong_arguments_are_named(make, cause):
    with pytest.raises((RulesError, TypeError), match=cause):
        make()


@pytest.mark.skipif(os.name == "nt", reason="it signals its own process")
def test_ctrl_c_stops_a_search():
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        Search(seconds=1000, threads=2).choose(carcassonne.Game(seed=0))


@pytest.mark.parametrize("workers", [1, 2])
def test_a_bots_stop_iteration_is_not_taken_for_the_end(workers):
    def picky(game):
        return next(move for move in game.legal_moves() if move.meeple)

    with pytest.raises(RuntimeError, match=r"picky raised StopIteration at turn \d+ of the game"):
        match([picky, Random()], 2, workers=workers)


@pytest.mark.parametrize("colors", ["blue", [], ["blue"], ["blue", "red", "red"]])
def test_an_order_of_play_lists_everyone_once(colors):
    game = tsuro.Game(2, seed=0)
    with pytest.raises(RulesError):
        Greedy().choose_tile(game.board, game.players[0], len(game.pile), colors)


def test_turns_is_not_a_selection():
    with pytest.raises(TypeError, match="turns must be True, False or None, not list"):
        analyze(tsuro.Game(2, seed=0), turns=[1, 2])
