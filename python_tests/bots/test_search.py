"""What a bot needs of a game: undo, keys, reshuffled copies and a chosen tile."""

import pickle
import random
import threading
from collections import Counter

import pytest

from harness import random_rules
from helpers import EVERYTHING
from tilerules import IllegalMoveError, RulesError, carcassonne, tsuro
from tilerules.carcassonne import Game, Move, Rules

KINDS = [carcassonne.Game, tsuro.Game]


def advanced(game, turns, seed=0):
    chance = random.Random(seed)
    while not game.is_over and len(game.history) < turns:
        game.play(chance.choice(game.legal_moves()))
    return game


def move_count(game, depth):
    if depth == 1:
        return len(game.legal_moves())
    total = 0
    for move in game.legal_moves():
        game.play(move)
        total += move_count(game, depth - 1)
        game.undo()
    return total


def move_count_on_copies(game, depth):
    if depth == 0:
        return 1
    copies = [(game.copy(), move) for move in game.legal_moves()]
    return sum(copy.play(move) or move_count_on_copies(copy, depth - 1) for copy, move in copies)


PINNED = [
    (lambda: Game(deck="DUVE"), [30, 473, 17926]),
    (lambda: advanced(Game(3, seed=1, rules=EVERYTHING), 14), [92, 8036]),
    (lambda: tsuro.Game(seed=1), [5, 34, 147, 746]),
    (lambda: advanced(tsuro.Game(6, seed=2), 15), [4, 28, 148, 296]),
]


@pytest.mark.parametrize(("make", "counts"), PINNED)
def test_move_counts_to_a_fixed_depth(make, counts):
    game = make()
    assert [move_count(game, depth) for depth in range(1, len(counts) + 1)] == counts
    assert move_count_on_copies(game, 2) == counts[1]
    assert game == make()


def test_keys_are_the_same_everywhere():
    assert [make().key() for make, _ in PINNED] == [
        0xB9DE90576C1624A6,
        0xA0FE6D64B6D99C37,
        0x0E158CD423C237E8,
        0x439F343991FC4791,
    ]


def test_a_position_has_one_key_however_it_was_reached():
    def key(*moves, deck="UUUVE"):
        game = Game(deck=deck)
        for move in moves:
            game.play(Move(*move))
        return game.key()

    east, west = (1, 1, 0), (1, -1, 0)
    assert key(east, west) == key(west, east) == key((3, 1, 0), west, deck="UUUEV")
    others = [
        key(east),
        key(east, (1, 2, 0)),
        key(east, west, deck="UUVUE"),
        key(east, west, deck="UUUV"),
    ]
    others += [key((*east, ("top", None)), west), key(west, (*east, ("top", None)))]
    assert len({key(east, west), *others}) == 7


@pytest.mark.parametrize("kind", KINDS)
def test_different_moves_give_different_keys(kind):
    game, keys = advanced(kind(3, seed=5), 9), set()
    for move in game.legal_moves():
        game.play(move)
        keys.add(game.key())
        game.undo()
    assert len(keys) == len(game.legal_moves())
    assert all(0 <= key < 2**64 for key in keys)


@pytest.mark.parametrize("seed", range(20))
def test_tsuros_undo_and_key_agree_with_fresh_games(seed):
    game = tsuro.Game.simulated(seed, 2 + seed % 7)
    while game.history:
        game.undo()
        fresh = tsuro.Game.from_json(game.to_json())
        assert (game.key(), game.board, game.players, game.pile) == (
            fresh.key(),
            fresh.board,
            fresh.players,
            fresh.pile,
        )
        if game.to_move == 0 and not game.eliminated:
            typed = tsuro.Game.from_position(game.pile[::-1], game.players, [], game.board)
            assert typed.key() == game.key()


@pytest.mark.parametrize("seed", range(10))
def test_a_reshuffled_carcassonne_game_keeps_all_that_is_seen(seed):
    game = advanced(Game(seed=seed, rules=random_rules(random.Random(seed))), seed * 3)
    copy = game.determinized(seed)
    assert (copy.key(), copy.history, copy.tiles_left) == (
        game.key(),
        game.history,
        game.tiles_left,
    )
    assert (
        game != copy == game.determinized(99).determinized(seed) == Game.from_json(copy.to_json())
    )


@pytest.mark.parametrize("seed", range(60))
def test_a_reshuffled_tsuro_game_keeps_all_that_is_seen(seed):
    def seen(game):
        hands = [(one.color, len(one.hand), one.has_dragon) for one in game.players]
        return game.board, game.current_player, game.history, hands, len(game.pile)

    game = tsuro.Game.simulated(seed, 8)
    for _ in range(8):
        game.undo()
    copy, other = game.determinized(seed), game.determinized(99).determinized(seed)
    assert seen(copy) == seen(game)
    assert (copy.players, copy.pile) == (other.players, other.pile) != (game.players, game.pile)
    assert pickle.loads(pickle.dumps(copy)) == copy


def test_a_forced_loss_still_loads_once_the_hands_are_reshuffled():
    games = (advanced(tsuro.Game(8, seed=seed), 12).determinized(0) for seed in range(500))
    game = next(game for game in games if '"forced"' in game.to_json())
    assert tsuro.Game.from_json(game.to_json()) == game
    with pytest.raises(IllegalMoveError, match="another move is safe"):
        tsuro.Game.from_json(game.to_json().partition(',\n  "forced"')[0] + "}")


def test_the_current_tile_can_be_chosen():
    game = Game(deck="EUCB")
    game.play(Move(2, 0, 1))
    game.set_current_tile("B")
    assert (game.current_tile.letter, game.tiles_left) == ("B", {"U": 1, "C": 1})
    game.set_current_tile("C")
    game.set_current_tile("U1")
    assert (game.current_tile.letter, game.discarded, game.tiles_left) == ("U", ["C"], {"B": 1})
    assert Game.from_json(game.to_json()).key() == game.key()
    before = game.copy()
    with pytest.raises(RulesError, match="no copy of tile X is left"):
        game.set_current_tile("X")
    assert game == before
    with pytest.raises(RulesError, match="the river tiles come first"):
        Game(seed=0, rules=EVERYTHING).set_current_tile("RL")


def test_a_tile_that_chance_discarded_goes_back_when_another_is_chosen():
    game = Game(deck="ECUB")
    game.play(Move(2, 0, 1))
    assert game.discarded == ["C"]
    game.set_current_tile("B")
    assert (game.discarded, game.tiles_left) == ([], {"C": 1, "U": 1})


@pytest.mark.parametrize("seed", range(30))
def test_a_live_game_can_be_followed(seed):
    live = Game.simulated(seed, rules=random_rules(random.Random(seed)))
    game = Game(seed=seed + 1, rules=live.rules)
    for turn in live.history:
        for tile in [*turn.discarded, turn.tile]:
            game.set_current_tile(tile)
        game.play(turn.move)
    assert (game.key(), game.scores, Counter(game.discarded)) == (
        live.key(),
        live.scores,
        Counter(live.discarded),
    )


def test_any_spelling_becomes_the_listed_one():
    game = Game(deck="U")
    assert game.canonical(Move(3, 1, 0, ("LEFT", 1))) == Move(1, 1, 0, ("right", 1))
    with pytest.raises(IllegalMoveError):
        game.canonical(Move(0, 1, 0))


@pytest.mark.parametrize("kind", KINDS)
def test_both_games_tell_seats_and_results_alike(kind):
    game, movers = kind(["a", "b", "c"], seed=3), []
    assert (game.seats, game.results) == (3, None)
    while game.to_move is not None:
        movers.append(game.to_move)
        game.play(game.canonical(game.legal_moves()[-1]))
    assert movers[:2] == [0, 1]
    assert (sum(game.results), sum(map(bool, game.results))) == (1, len(game.winners))


@pytest.mark.parametrize("kind", KINDS)
def test_reading_a_game_never_disturbs_a_move_in_another_thread(kind):
    game, done, faults = advanced(kind(seed=1), 6), threading.Event(), []

    def read():
        try:
            while not done.is_set():
                game.replay(), game.history, game.to_svg(), game == game.copy()
        except BaseException as error:
            faults.append(error)

    (reader := threading.Thread(target=read)).start()
    move = game.legal_moves()[0]
    try:
        for _ in range(30_000):
            game.play(move)
            game.undo()
    finally:
        done.set()
        reader.join()
    assert (faults, len(game.history)) == ([], 6)


def test_a_named_discard_is_saved():
    game = Game(deck="ECUV")
    game.play(Move(2, 0, 1))
    game.set_current_tile("C")
    text = game.to_json()
    for same in game, Game.from_json(text), pickle.loads(pickle.dumps(game)):
        same.set_current_tile("V")
        assert same.discarded == ["C"]
    with pytest.raises(RulesError, match=r"named_discards.*so many discards"):
        Game.from_json(text.replace('"named_discards": 1', '"named_discards": 2'))


def test_a_lake_that_fits_nowhere_stays_discarded():
    game = Game(seed=9999, rules=Rules(expansions=["river", "abbot"]))
    tiles = ["RC", "RE", "RK", "RG+g", "RD", "RH", "RD", "RG", "RB", "RI"]
    squares = [
        (1, 0),
        (2, 0),
        (2, -1),
        (2, -2),
        (1, -2),
        (0, -2),
        (-1, -2),
        (-2, -2),
        (-2, -1),
        (-2, 0),
    ]
    for tile, rotation, square in zip(tiles, [0, 0, 0, 0, 1, 0, 1, 1, 3, 0], squares, strict=True):
        game.set_current_tile(tile)
        game.play(Move(rotation, *square))
    for tile in "Q", "V":
        game.set_current_tile(tile)
        assert (game.discarded, "RL" in game.tiles_left) == (["RL"], False)
    assert Game.from_json(game.to_json()).key() == game.key()
