"""Endings, against a plain solver that tries everything."""

import random
from fractions import Fraction

import pytest

from harness import random_rules
from helpers import EVERYTHING
from tilerules import tsuro
from tilerules.bots import Greedy, Search, analyze
from tilerules.carcassonne import CarcassonneMap, Game, Move, Rules

SEARCH = Search(iterations=1000)


def worth(outcome, seat):
    shares, scores = outcome
    return shares[seat], scores[seat] - Fraction(sum(scores) - scores[seat], len(scores) - 1)


def after(game, move):
    """The shares of the win and the scores to expect, over every tile that can be drawn next."""
    left = game.tiles_left
    game.play(move)
    outcome = best(game) if game.is_over or sum(left.values()) == 1 else drawn(game, left)
    game.undo()
    return outcome


def drawn(game, left):
    """A tile that fits nowhere is as good as not there, so each one that fits is as likely."""
    land = game.map
    fitting = {letter: count for letter, count in left.items() if land.legal_placements(letter)}
    total = [[0] * game.seats, [0] * game.seats]
    for first, count in fitting.items():
        # Each tile that fits nowhere is discarded only if it comes before all that do.
        for discards, chance in discarded(sorted(left.keys() - fitting.keys()), left):
            branch = game.copy()
            for letter in [*discards, first]:
                branch.set_current_tile(letter)
            for sums, values in zip(total, best(branch), strict=True):
                share = chance * Fraction(count, sum(fitting.values()))
                sums[:] = [old + share * new for old, new in zip(sums, values, strict=True)]
    return total


def discarded(misfits, left):
    assert sum(left.values()) == 2
    return [([], Fraction(1, 2)), (misfits, Fraction(1, 2))] if misfits else [([], 1)]


def best(game):
    if game.is_over:
        shares = [Fraction(seat in game.winners, len(game.winners)) for seat in range(game.seats)]
        return shares, game.scores
    seat = game.to_move
    return max((after(game, move) for move in game.legal_moves()), key=lambda one: worth(one, seat))


def check(game):
    ranked = analyze(game, SEARCH)
    right = {move: worth(after(game, move), game.to_move) for move in game.legal_moves()}
    assert all(one.exact and one.loss_low == one.loss == one.loss_high for one in ranked)
    found = {one.move: (one.win_chance, one.value) for one in ranked}
    assert found == {move: pytest.approx(tuple(map(float, own))) for move, own in right.items()}
    assert right[SEARCH.choose(game)] == right[ranked[0].move] == max(right.values())


@pytest.mark.parametrize("seed", range(12))
def test_the_last_two_tiles_of_whole_games(seed):
    rules = random_rules(random.Random(seed)) if seed % 3 == 0 else Rules()
    game = Game.simulated(seed, 2 + seed % 4, rules=rules)
    while sum(game.tiles_left.values()) < 1:
        game.undo()
    check(game)


@pytest.mark.parametrize(
    ("players", "deck"), [(2, "ENB"), (2, "BEE"), (2, "ECN"), (2, "CEF"), (3, "EBA"), (4, "BCE")]
)
def test_three_tiles_with_discards(players, deck):
    check(Game(players, deck=deck))


def test_three_tiles_with_second_turns():
    table = "rules traders_builders farmers=false\nD0 U1\nmeeple 0 0 0 left 1\nbuilder 0 1 0 left 1"
    game = Game.from_position(CarcassonneMap.from_notation(table), scores=[0, 4], deck="ABE")
    game.play(Move(1, 2, 0))
    assert game.is_second_turn
    game.undo()
    check(game)


def with_tiles_left(game, count):
    """`count` includes the tile in hand."""
    while game.is_over or sum(game.tiles_left.values()) + 1 < count:
        game.undo()
    return game


@pytest.mark.parametrize("seed", range(3))
def test_two_players_of_the_base_game_have_their_last_three_tiles_solved(seed):
    game = with_tiles_left(Game.simulated(seed), 3)
    assert all(one.exact for one in analyze(game, SEARCH))
    assert not any(one.exact for one in analyze(game, Search(iterations=2)))


def test_an_ending_beyond_the_budget_is_estimated():
    game = with_tiles_left(Game.simulated(0, 4, rules=EVERYTHING), 3)
    rated = SEARCH._rate(game)
    assert not any(exact for *_, exact in rated)
    assert 500 < sum(samples for *_, samples, _ in rated) < 1100


@pytest.mark.parametrize("seed", range(4))
def test_the_threads_do_not_decide_whether_an_ending_is_solved(seed):
    game, solved = with_tiles_left(Game.simulated(seed, 3), 2), []
    for iterations in 1, 3, 6, 10, 20, 200:
        alone, shared = (analyze(game, Search(iterations=iterations), threads=n) for n in (1, 3))
        assert alone == shared
        solved.append(alone[0].exact)
    assert solved == sorted(solved)
    assert (solved[0], solved[-1]) == (False, True)


def test_a_lost_game_is_played_for_points():
    lost = 0
    for seed in range(15):
        game = with_tiles_left(Game.simulated(seed, 5), 4)
        rated = Search(iterations=40)._rate(game)
        if max(chance for _, _, chance, *_ in rated) < 0.002:
            lost += 1
            assert rated[0][1] > max(value for _, value, *_ in rated) - 1
    assert lost >= 5


@pytest.mark.parametrize("bot", [Greedy(), Search(iterations=1)], ids=repr)
def test_the_last_move_is_played_for_the_win_and_then_for_points(bot):
    for index in range(60):
        game = Game.simulated(index, 3 + index % 3)
        game.undo()
        if not game.tiles_left:
            ends = {move: worth(after(game, move), game.to_move) for move in game.legal_moves()}
            assert ends[bot.choose(game)] == max(ends.values())


def tsuro_share(game, move, seat):
    game.play(move)
    if game.is_over:
        share = game.results[seat]
    else:
        pick = max if game.to_move == seat else min
        share = pick(tsuro_share(game, reply, seat) for reply in game.legal_moves())
    game.undo()
    return share


def test_two_tsuro_players_with_an_empty_pile():
    shares = []
    for seed in range(150):
        game = tsuro.Game(2 + seed % 2, seed=seed)
        while not game.is_over and (game.pile or len(game.players) > 2):
            game.play(Greedy().choose(game))
        if not game.is_over:
            right = {move: tsuro_share(game, move, game.to_move) for move in game.legal_moves()}
            ranked = analyze(game, Search(iterations=1))
            assert {one.move: one.value for one in ranked if one.exact} == right
            assert ranked[0].win_chance == max(right.values())
            shares += right.values()
    assert len(shares) > 50
    assert set(shares) == {0, 0.5, 1}
