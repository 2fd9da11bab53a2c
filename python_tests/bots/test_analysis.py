"""What an analysis says of moves and turns, and what players count."""

import math
import pickle
import random
import statistics

import pytest

from harness import random_rules
from test_search import KINDS, advanced
from tilerules import RulesError, _native, tsuro
from tilerules.bots import Greedy, Random, RankedMove, Search, analyze
from tilerules.carcassonne import CarcassonneMap, Game, Move, Rules


def test_the_last_move_of_a_game_is_valued_exactly():
    game = Game(["Ann", "Bo"], deck="E")
    ranked = analyze(game)
    assert ranked[0] == (1, Move(2, 0, 1, ("bottom", None)), 4, 0, 0, 1, 0, 0, True)
    assert [one.rank for one in ranked] == list(range(1, len(game.legal_moves()) + 1))
    assert [one.loss for one in ranked] == sorted(4 - one.value for one in ranked)
    game.play(Move(2, 0, 1))
    (turn,) = analyze(game)
    assert turn[:7] == (1, 0, Move(2, 0, 1), 0, ranked[0].move, 4, 4)
    assert turn[7:-1] == (0.5, 1, 4, 4, True, 0, True)
    assert turn.reason == "After the better move, Ann ends with 4 points, not 0."
    assert "Better by 50% of a win and 4 points" in str(game.replay([turn]))


@pytest.mark.parametrize("kind", KINDS)
def test_random_play_loses_more_than_greedy_play(kind):
    game = kind(seed=4) if kind is tsuro.Game else Game(deck="EUVDKBNJPW")
    while not game.is_over and len(game.history) < 20:
        game.play([Greedy(), Random()][game.to_move].choose(game))
    turns = analyze(game, Search(iterations=30), turns=True)
    assert turns == analyze(game, Search(iterations=30), turns=True, threads=1)
    assert [one.turn for one in turns] == list(range(1, len(game.history) + 1))
    assert 0 <= sum(one.loss for one in turns[::2]) < sum(one.loss for one in turns[1::2])
    for one in turns:
        assert one.loss_low <= one.loss <= one.loss_high
        assert 0 <= one.win_chance <= 1 >= one.best_win_chance >= 0
        assert one.costly == bool(one.reason)
        assert not one.costly or one.exact or (one.playouts and one.loss_low > 0)


CITY = "x: 0 1\n1: F1 .\n0: D0 U1\nmeeple Ann (0, 0) top"


def judged(table, deck, move):
    game = Game.from_position(CarcassonneMap.from_notation(table), ["Ann", "Bo"], deck=deck)
    before = game.copy()
    game.play(move)
    return before, analyze(game, Search(iterations=200), turns=True)[0]


def test_late_in_a_game_a_positions_large_losses_are_played_out():
    game, errors = Game(seed=3), []
    while len(game.history) < 62:
        game.play(Greedy().choose(game))
    search = Search(iterations=1000, threads=2)
    ranked, by_search = analyze(game, search), {one[0]: one for one in search._rate(game)}
    worths = [one.win_chance + _native.CHANCE_A_POINT * one.value for one in ranked]
    assert worths == sorted(worths, reverse=True)
    assert ranked[0].move == search.choose(game)
    large = [one for one in ranked if by_search[ranked[0].move][1] - by_search[one.move][1] > 3]
    large = [one for one in large if one.samples > by_search[one.move][4]]
    assert large
    found = _native.play_out(game, [one.move for one in large], ranked[0].move, (0, 40), 99, 2)
    for one, gains in zip(large, found, strict=True):
        real = statistics.fmean(points for points, _ in gains)
        guessed = by_search[ranked[0].move][1] - by_search[one.move][1]
        errors.append(abs(one.loss - real) - abs(guessed - real))
        assert one.loss_low <= one.loss == pytest.approx(ranked[0].value - one.value)
    assert statistics.fmean(errors) < 0


def test_a_time_limit_leaves_no_room_for_playouts(monkeypatch):
    game, calls, play_out = Game(deck="EUVBUVW"), [], _native.play_out
    monkeypatch.setattr(_native, "play_out", lambda *given: calls.append(1) or play_out(*given))
    analyze(game, Search(seconds=1000, iterations=200))
    assert not calls
    analyze(game, Search(iterations=200))
    assert calls


def test_a_costly_move_holds_up_when_it_is_played_out_here():
    before, turn = judged(CITY, "EUVBUVW", Move(2, 0, -1))
    assert (turn.costly, turn.exact, tuple(turn.best)[:3]) == (True, False, (2, 0, 2))
    assert "Ann scores 8 points this turn, not 0" in turn.reason

    def lead(move, seed):
        deal = before.determinized(seed)
        deal.play(move)
        while not deal.is_over:
            deal.play(Greedy().choose(deal))
        return deal.scores[0] - deal.scores[1]

    cost = statistics.fmean(lead(turn.best, seed) - lead(turn.move, seed) for seed in range(60))
    assert turn.loss_low - 1.5 < cost < turn.loss_high + 1.5


def test_a_share_of_the_win_is_from_0_to_1():
    turns = analyze(tsuro.Game.simulated(0, players=4), Search(iterations=40))
    assert all(0 <= turn.value <= turn.best_value <= 1 >= turn.loss_high for turn in turns)


def test_chances_to_win_are_calibrated():
    said = []
    for seed in range(400):
        game, own = tsuro.Game(seed=seed), []
        while not game.is_over:
            top = analyze(game, Search(iterations=1), threads=1)[0] if len(own) % 5 == 4 else None
            own.append((game.to_move, top))
            game.play(top.move if top else Greedy().choose(game))
        said += [(top.win_chance, game.results[seat]) for seat, top in own if top]
    for low, high in (0, 0.4), (0.4, 0.6), (0.6, 1):
        chances, results = zip(*(pair for pair in said if low <= pair[0] <= high), strict=True)
        assert statistics.fmean(chances) == pytest.approx(statistics.fmean(results), abs=0.08)


def test_a_city_pays_a_farmer_once_under_edition_2():
    table = "x: 0\n1: E2\n0: D0\nmeeple 0 (0, 1) top"

    def gain(edition):
        land = CarcassonneMap.from_notation(table, Rules(farmer_edition=edition))
        ranked = analyze(Game.from_position(land, deck="UWWWW"), Search(iterations=1))
        values = {one.move: one.value for one in ranked}
        return values[Move(1, 1, 0, ("top", None))] - values[Move(1, 1, 0)]

    assert gain(3) > gain(2) + 1.5


def test_a_record_of_an_earlier_release_opens():
    stored = b"\x80\x02ctilerules.bots\nRankedMove\n(K\x01NK\x02K\x03K\x04t\x81."
    record = pickle.loads(stored)
    assert (type(record), record[:5], record.exact) == (RankedMove, (1, None, 2, 3, 4), False)
    assert math.isnan(record.win_chance)


@pytest.mark.parametrize("seed", range(6))
def test_the_tiles_that_fit_and_the_dead_squares(seed):
    game = advanced(Game(seed=seed, rules=random_rules(random.Random(seed))), 5 + 12 * seed)
    land, left = game.map, game.tiles_left
    places = {letter: {one[1:] for one in land.legal_placements(letter)} for letter in left}
    for square in [*land.find_map_border(), (0, 0), (99, 0)]:
        assert game.fits(*square) == {one: left[one] for one in left if square in places[one]}
    usable = {(move.x, move.y) for move in game.legal_moves()}
    unusable = land.find_map_border().difference(usable, *places.values())
    # A river tile may yet come to a square that the river has not reached.
    assert game.dead_squares() == unusable or (seed == 0 and game.dead_squares() < unusable)
    assert game.to_svg(counts=True).count("M25 25L75 75") == len(game.dead_squares())


def test_a_regions_chance_of_being_completed():
    land = CarcassonneMap.from_notation(CITY.replace("Ann", "0"))
    game = Game.from_position(land, deck="EUV")
    city, road = game.map.region_at(0, 0, "top"), game.map.region_at(0, 0, "left", 1)
    assert game.completion_chances(20) == {city: 1, road: 0}
    assert ">100%<" in game.to_svg(game.completion_chances(20))
    game = Game.from_position(land, deck="UEV")
    assert 0.3 < game.completion_chances()[city] < 0.7
    with pytest.raises(RulesError, match="playouts must be from 1"):
        game.completion_chances(0)
    with pytest.raises(RulesError, match="a chance must be"):
        game.to_svg({city: 50})


def test_a_tsuro_move_that_wins_at_once_is_said_to():
    turn = analyze(tsuro.Game.simulated(0), Search(iterations=50))[2]
    assert turn.reason == "The better move ends the game, won by blue."
    with pytest.raises(RulesError, match="the analysis is of another game"):
        Game.simulated(0).replay([turn])
