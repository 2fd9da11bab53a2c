"""Many games as arrays."""

import hashlib
import random
import runpy
import subprocess
import sys
import threading

import numpy as np
import pytest

from harness import random_rules
from helpers import ROOT
from tilerules import IllegalMoveError, RulesError, carcassonne, learning, tsuro
from tilerules.bots import Random, match
from tilerules.carcassonne import Rules, TileSet
from tilerules.learning import Batch, decode_move, legal_mask, observe

EVERYTHING = Rules(expansions=["river", "abbot", "inns_cathedrals", "traders_builders"])
SETTINGS = {
    "base": ("carcassonne", {}),
    "everything": ("carcassonne", {"players": 6, "rules": EVERYTHING}),
    "duel": ("tsuro", {}),
    "crowd": ("tsuro", {"players": 8}),
}


def some_legal(masks, turn):
    """Varied, and with no library's random numbers, which may change."""
    picks = (turn * 7919 + np.arange(len(masks)) * 104729) % 1009 % masks.sum(axis=1)
    return (masks.cumsum(axis=1) > picks[:, None]).argmax(axis=1)


@pytest.mark.parametrize("setting", SETTINGS)
def test_a_row_is_a_real_game(setting):
    name, options = SETTINGS[setting]
    batch, placed, ended = Batch(name, 3, seed=5, **options), None, 0
    game = {"carcassonne": carcassonne, "tsuro": tsuro}[name].Game(seed=5, **options)
    assert batch.last_game(0) is None
    for turn in range(300):
        assert (batch.game(0), batch.to_move[0]) == (game, game.to_move)
        assert np.array_equal(batch.observations[0], observe(game, placed))
        assert np.array_equal(batch.masks[0], legal_mask(game, placed))
        actions = some_legal(batch.masks, turn)
        rewards, done = batch.step(actions)
        if name == "carcassonne" and placed is None:
            placed = actions[0]
        else:
            game.play(decode_move(game, actions[:1] if placed is None else [placed, actions[0]]))
            placed = None
        assert done[0] == game.is_over
        assert rewards[0].tolist() == pytest.approx(game.results or [0] * game.seats)
        if done[0]:
            assert batch.last_game(0) == game == type(game).from_json(game.to_json())
            game, ended = batch.game(0), ended + 1
            assert (game.history, game != batch.last_game(0).copy()) == ([], True)
    assert ended


def digest(setting, size, rows, **more):
    name, options = SETTINGS[setting]
    batch, total = Batch(name, size, **options, **more), hashlib.sha256()
    for turn in range(260):
        seen = batch.observations, batch.masks, batch.to_move
        for array in *seen, *batch.step(some_legal(batch.masks, turn)):
            total.update(array[rows].astype(array.dtype.newbyteorder("<")).tobytes())
    return total.hexdigest()[:12]


@pytest.mark.parametrize(
    ("setting", "pinned"),
    [
        ("base", "0402413db8f6"),
        ("everything", "db76a270b95c"),
        ("duel", "a1e90ea9ebc4"),
        ("crowd", "22d8655b0395"),
    ],
)
def test_version_1_keeps_its_meaning(setting, pinned):
    """If this fails, trained models would break: undo the change, or raise the version."""
    assert (learning.VERSION, digest(setting, 2, slice(2))) == (1, pinned)


@pytest.mark.parametrize("setting", ["base", "crowd"])
def test_games_depend_on_the_seed_alone(setting):
    rows = slice(14, 18)
    alone = digest(setting, 18, rows)
    assert alone == digest(setting, 19, rows, threads=3) != digest(setting, 18, rows, seed=1)


@pytest.mark.parametrize("name", ["carcassonne", "tsuro"])
@pytest.mark.parametrize("bad", [None, -1, 2**40])
def test_an_illegal_action_moves_no_game(name, bad):
    batch, twin = Batch(name, 40, threads=2), Batch(name, 40)
    actions = some_legal(batch.masks, 0)
    wrong, row = actions.copy(), np.flatnonzero(~batch.masks.all(axis=1))[-1]
    wrong[row] = batch.masks[row].argmin() if bad is None else bad
    batch.masks[:] = True
    with pytest.raises(IllegalMoveError, match=f"row {row}: action {wrong[row]} ") as caught:
        batch.step(wrong)
    assert caught.value.reason == "illegal_action"
    batch.step(actions.tolist())
    twin.step(actions.astype(np.uint16))
    assert np.array_equal(batch.observations, twin.observations)


BORROWERS = [
    lambda array: array,
    lambda array: array[-1, ::3],
    lambda array: array.T.view(np.int8),
    memoryview,
    lambda array: np.frombuffer(array.data, np.uint8),
    lambda array: np.lib.stride_tricks.as_strided(array),
]


@pytest.mark.filterwarnings("ignore:a game was given up")
@pytest.mark.parametrize("seed", range(10))
def test_arrays_are_right_whatever_is_done_with_earlier_ones(seed):
    rng, read_only = random.Random(seed), seed % 2 == 1
    name, window, options = "tsuro", None, {"players": rng.randint(2, 5)}
    if seed >= 2:
        name, window = "carcassonne", rng.choice([7, 13, None])
        options["rules"] = random_rules(rng, own_tiles=seed >= 6)
    size, threads = (18, 2) if window == 7 else (2, 1)
    batch = Batch(
        name, size, seed=seed, threads=threads, window=window, read_only=read_only, **options
    )
    game, placed, kept = batch.game(-1), None, []
    for turn in range(160):
        if rng.random() < 0.8:
            assert np.array_equal(batch.observations[-1], observe(game, placed, window=window))
        assert np.array_equal(batch.masks[-1], legal_mask(game, placed, window=window))
        actions = some_legal(batch.masks, turn)
        for member in rng.sample(["observations", "masks"], rng.randint(0, 2)):
            if not read_only and rng.random() < 0.5:
                getattr(batch, member)[:, rng.randrange(9) :: 7] = 1
            if rng.random() < 0.4:
                borrowed = rng.choice(BORROWERS)(getattr(batch, member))
                kept.append((borrowed, borrowed.tobytes()))
                del borrowed
        _, done = batch.step(actions)
        placed = actions[-1] if name == "carcassonne" and placed is None else None
        assert not (done[-1] and placed is not None)
        game = batch.game(-1) if placed is None else game
        assert all(borrowed.tobytes() == before for borrowed, before in kept)
        kept = [pair for pair in kept if rng.random() < 0.6]
    del batch
    assert all(borrowed.tobytes() == before for borrowed, before in kept)


def test_memory_is_used_again_only_when_nothing_borrows_it():
    batch, addresses = Batch("carcassonne", 2), []
    for turn in range(4):
        addresses.append(batch.observations.ctypes.data)
        if turn == 2:
            borrowed = batch.observations.__dlpack__()
        batch.step(some_legal(batch.masks, turn))
    del borrowed
    assert addresses[0] == addresses[1] == addresses[2] != addresses[3]


@pytest.mark.parametrize("member", ["observations", "masks"])
def test_read_only_arrays_refuse_to_change(member):
    array = getattr(Batch("tsuro", 2, read_only=True), member)
    with pytest.raises(ValueError, match="read-only"):
        array[0] = 1
    with pytest.raises(ValueError, match="WRITEABLE"):
        array.flags.writeable = True


def test_a_game_that_outgrows_the_window_is_given_up_and_reported():
    batch = Batch("carcassonne", 2, window=3)
    batch.step(some_legal(batch.masks, 0))
    with pytest.warns(RuntimeWarning, match="needs window=4"):
        rewards, done = batch.step(some_legal(batch.masks, 1))
    assert (rewards.any(), done.all(), batch.truncated.all()) == (False, True, True)
    assert (len(batch.last_game(-1).history), batch.game(-1).history) == (1, [])
    batch.step(some_legal(batch.masks, 2))
    assert not batch.truncated.any()


def test_other_threads_run_during_a_step():
    batch, ticks, stop = Batch("carcassonne", 1000), [0], threading.Event()
    actions, interval = some_legal(batch.masks, 0), sys.getswitchinterval()

    def tick():
        while not stop.wait(0.00001):
            ticks[0] += 1

    # So long that the other thread runs only if the lock is let go.
    sys.setswitchinterval(100)
    thread = threading.Thread(target=tick)
    try:
        thread.start()
        for turn in range(1, 100):
            before = ticks[0]
            batch.step(actions)
            if ticks[0] > before:
                return
            actions = some_legal(batch.masks, turn)
        pytest.fail("the other thread never ran")
    finally:
        stop.set()
        sys.setswitchinterval(interval)


NO_TURNS = Rules(tiles=TileSet("Za 1 city NESW\nZb 2 cloister\nstart Za"))


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Batch("tsuro", 0), RulesError, "size must be from 1"),
        (lambda: Batch("carcassonne", 10**6), RulesError, "2 GiB"),
        (lambda: Batch("tsuro", 2, threads=0), RulesError, "threads"),
        (lambda: Batch("tsuro", 2, read_only="no"), TypeError, "read_only must be True or"),
        (lambda: Batch("tsuro", 2, seed=-1), RulesError, "seed"),
        (lambda: Batch("carcassonne", 2, rules=NO_TURNS), RulesError, "no turns"),
        (lambda: Batch("tsuro", 2).step([0]), RulesError, r"shape \(2,\), not \(1,\)"),
        (lambda: Batch("tsuro", 2).step([0.0, 1.0]), TypeError, "ints, not float64"),
        (lambda: Batch("tsuro", 2).step([True, True]), TypeError, "ints, not bool"),
        (lambda: Batch("tsuro", 2).game(2), RulesError, "row must be"),
    ],
)
def test_a_bad_call_says_why(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_neither_import_loads_more_than_it_needs():
    code = (
        "import sys, tilerules; assert 'tilerules.learning' not in sys.modules\n"
        "sys.modules['pettingzoo'] = None; from tilerules import learning; learning.env('tsuro')"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stderr.rstrip().endswith('pip install "tilerules[pettingzoo]"')


def test_the_example_learns_to_beat_random_play():
    example = runpy.run_path(ROOT / "examples" / "train_tsuro.py")
    policy = example["Policy"](example["train"](steps=150))
    assert match([policy, Random()], 200, game="tsuro", workers=1)[0].win_rate_low > 0.55
