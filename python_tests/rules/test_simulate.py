"""simulate and playouts."""

import hashlib
import json
import multiprocessing
import os
import signal
import subprocess
import sys
import threading

import numpy as np
import pytest

from helpers import run
from tilerules import IllegalMoveError, RulesError, carcassonne, tsuro

both = pytest.mark.parametrize("module", [carcassonne, tsuro])


def row_of(game):
    if isinstance(game, carcassonne.Game):
        return game.scores
    return [color in [winner.color for winner in game.winners] for color in game.colors]


def midway(module, turns=6):
    game = module.Game(3, seed=11)
    for _ in range(turns):
        game.play(game.legal_moves()[-1])
    return game


def fingerprint(module):
    results = [
        module.simulate(300, players, seed=2**63 + players).tolist() for players in range(2, 6)
    ]
    results += [
        midway(module).playouts(300, seed=4).tolist(),
        json.loads(midway(module).to_json())["moves"],
    ]
    return hashlib.sha256(json.dumps(results).encode()).hexdigest()[:16]


def test_a_seed_means_the_same_games_in_every_release():
    """These values are a promise to users. A change that alters them is wrong."""
    assert carcassonne.simulate(3, seed=1).tolist() == [[23, 15], [29, 21], [20, 20]]
    assert (fingerprint(carcassonne), fingerprint(tsuro)) == (
        "e85d9311376adf86",
        "08791f3c9783a7a2",
    )


@both
def test_a_row_depends_only_on_its_seed_and_number(module):
    whole = module.simulate(3000, 3, seed=9, threads=1)
    assert (whole.shape, whole.dtype) == (
        (3000, 3),
        np.int32 if module is carcassonne else np.bool_,
    )
    assert np.array_equal(whole, module.simulate(3000, 3, seed=9, threads=5))
    assert np.array_equal(whole[1234:], module.simulate(1766, 3, seed=9, start=1234))
    assert not np.array_equal(whole, module.simulate(3000, 3, seed=10))
    assert module.simulate(0).shape == (0, 2)
    assert module.simulate(1, start=2**64 - 1).tolist() == [
        row_of(module.Game.simulated(2**64 - 1))
    ]


@pytest.mark.parametrize(
    ("module", "players"),
    [*((carcassonne, n) for n in range(2, 6)), *((tsuro, n) for n in range(2, 9))],
)
def test_simulated_games_replay_through_checked_play(module, players):
    for index, row in enumerate(module.simulate(100, players, seed=3).tolist()):
        simulated = module.Game.simulated(index, players, seed=3)
        game = module.Game.from_json(json.dumps(json.loads(simulated.to_json()) | {"moves": []}))
        for turn in simulated.history:
            game.play(turn.move if module is carcassonne else turn.tile)
        assert game.is_over
        assert row_of(game) == row


def test_random_play_has_the_known_averages():
    assert carcassonne.simulate(20_000).mean() == pytest.approx(19.4, abs=0.2)
    assert tsuro.simulate(50_000).mean() == pytest.approx(0.55, abs=0.01)
    assert np.mean(
        [len(tsuro.Game.simulated(index).history) for index in range(3000)]
    ) == pytest.approx(22, abs=0.7)


def test_playouts_do_not_see_the_hidden_order():
    deck = "UVEBJKLMNAAVV"
    first, second = carcassonne.Game(deck=deck), carcassonne.Game(deck=deck[0] + deck[:0:-1])
    move = first.legal_moves()[1]
    assert np.array_equal(first.playouts(200, first=move), second.playouts(200, first=move))
    assert not np.array_equal(first.playouts(200, first=move), first.playouts(200))
    piles = tsuro.TILES, tsuro.TILES[:3] + tsuro.TILES[:2:-1]
    assert np.array_equal(*(tsuro.Game(seed=1, pile=pile).playouts(200) for pile in piles))


@both
def test_playouts_leave_the_game_alone(module):
    game = midway(module)
    assert np.array_equal(game.playouts(500, threads=1), game.playouts(500, threads=3))
    assert game == midway(module)
    over = module.Game.simulated(0)
    assert over.playouts(2).tolist() == [row_of(over)] * 2
    with pytest.raises(IllegalMoveError):
        over.playouts(0, first=game.legal_moves()[0])


@both
@pytest.mark.parametrize(
    "options",
    [
        {"games": -1},
        {"games": 10**15},
        {"players": 1},
        {"threads": 0},
        {"seed": 2**64},
        {"start": 2**64 - 1},
    ],
)
def test_bad_arguments_are_refused(module, options):
    with pytest.raises(RulesError, match=next(iter(options))):
        module.simulate(**{"games": 2, **options})


@both
def test_a_bar_shows_only_when_asked_for_or_watched(module, capsys):
    module.simulate(50)
    assert capsys.readouterr() == ("", "")
    module.simulate(50, progress=True)
    assert "50/50" in capsys.readouterr().err


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@both
def test_a_forked_child_can_simulate(module):
    rows = module.simulate(500, threads=2)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert np.array_equal(
            pool.apply_async(module.simulate, [500], {"threads": 2}).get(60), rows
        )


def test_other_threads_run_and_use_the_game_meanwhile():
    game, turns = midway(carcassonne), 0
    worker = threading.Thread(target=game.playouts, args=[20_000], kwargs={"threads": 1})
    worker.start()
    while worker.is_alive():
        game.play(game.legal_moves()[0])
        game.undo()
        turns += 1
    assert turns > 100


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a terminal")
@both
def test_a_long_run_shows_a_bar_in_a_terminal_and_stops_on_ctrl_c(module):
    code = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from tilerules import _progress; _progress._LONG_RUN = 0.05;"
        f"from {module.__name__} import simulate; simulate(3 * 10**8)"
    )
    ours, theirs = os.openpty()
    import fcntl
    import struct
    import termios

    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    with subprocess.Popen([sys.executable, "-c", code], stderr=theirs) as child:
        os.close(theirs)
        try:
            shown = b""
            while b"game" not in shown:
                shown += os.read(ours, 1000)
            child.send_signal(signal.SIGINT)
            assert child.wait(30) == -signal.SIGINT
        finally:
            child.kill()
            os.close(ours)


def test_numpy_is_imported_only_when_needed():
    code = (
        "import sys, tilerules.grading; tilerules.tsuro.Game().to_svg();"
        "print({'numpy', 'tqdm', 'psutil'} & set(sys.modules))"
    )
    assert run(sys.executable, "-c", code).stdout == "set()\n"
