"""A step of a batch, beside a simulated game and OpenSpiel. Prints a Markdown table.

OpenSpiel is measured where it is installed: pip install open_spiel.
"""

import importlib.util
import random
import tempfile
import time
from typing import Any

import numpy as np

from speed import counted
from tilerules import carcassonne, tsuro
from tilerules.learning import Batch, Encoding

SIZE = 256
RUNS = 7

STEPS = """
import numpy as np
from tilerules.learning import Batch
chosen = np.load({path!r})[:, :32]
for _ in range(games):
    batch = Batch({name!r}, 32, read_only={read_only})
    for actions in chosen:
        arrays = batch.observations, batch.masks, batch.to_move, batch.step(actions)
print(games * chosen.size)
"""


def random_actions(name: str, steps: int) -> list[Any]:
    """They are chosen beforehand, since choosing is the agent's work."""
    batch, rng, chosen = Batch(name, SIZE), np.random.default_rng(0), []
    for _ in range(steps):
        chosen.append((batch.masks * (1 + rng.random(batch.masks.shape))).argmax(axis=1))
        batch.step(chosen[-1])
    return chosen


def batch_step(name: str, chosen: list[Any], threads: int, read_only: bool) -> float:
    """Seconds for one game's step, with all its arrays."""
    batch = Batch(name, SIZE, threads=threads, read_only=read_only)
    began = time.perf_counter()
    for actions in chosen:
        _arrays = batch.observations, batch.masks, batch.to_move, batch.step(actions)
    return (time.perf_counter() - began) / (SIZE * len(chosen))


def step_instructions(name: str, chosen: list[Any], read_only: bool) -> str:
    """Unlike a time, this is about the same on every machine."""
    with tempfile.TemporaryDirectory() as scratch:
        path = f"{scratch}/actions.npy"
        np.save(path, chosen)
        return counted(name, STEPS.format(path=path, name=name, read_only=read_only), 1, 2)[1]


def simulated_game(module: Any, games: int) -> float:
    began = time.perf_counter()
    module.simulate(games, threads=1, progress=False)
    return (time.perf_counter() - began) / games


def open_spiel_step(board_size: int, games: int) -> float:
    """Seconds for a step of Go, with its mask and its observation as a numpy array."""
    import pyspiel
    from open_spiel.python.observation import make_observation

    game, rng = pyspiel.load_game("go", {"board_size": board_size}), random.Random(0)
    observation, seconds, steps = make_observation(game), 0.0, 0
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            action, began = rng.choice(state.legal_actions()), time.perf_counter()
            observation.set_from(state, state.current_player())
            state.legal_actions_mask()
            state.apply_action(action)
            seconds, steps = seconds + time.perf_counter() - began, steps + 1
    return seconds / steps


def outgrown(rules: carcassonne.Rules, games: int) -> int:
    """How many random games are too wide for their usual window before the last tile."""
    window, count = Encoding("carcassonne", rules=rules).window or 0, 0
    for index in range(games):
        game = carcassonne.Game.simulated(index, rules=rules)
        game.undo()
        axes = zip(*game.map.get_all_coords(), strict=True)
        count += max(max(axis) - min(axis) + 1 for axis in axes) + 2 > window
    return count


def main() -> None:
    columns = ["game", "`read_only`", "a step", "on two threads", "a simulated game", "share"]
    print("|", " | ".join([*columns, "work of a step", "OpenSpiel's Go"]), "|")
    print("|---" * 8 + "|")
    for module, steps, games, board in (carcassonne, 284, 20_000, 19), (tsuro, 600, 100_000, 6):
        name = module.__name__.split(".")[1]
        chosen, peer = random_actions(name, steps), "not installed"
        if importlib.util.find_spec("pyspiel"):
            best = min(open_spiel_step(board, 10) for _ in range(RUNS))
            peer = f"{best * 1e6:.1f} µs at {board}x{board}"
        for read_only in False, True:
            runs = [
                (
                    batch_step(name, chosen, 1, read_only),
                    batch_step(name, chosen, 2, read_only),
                    simulated_game(module, games),
                )
                for _ in range(RUNS)
            ]
            one, two, whole = (min(times) * 1e6 for times in zip(*runs, strict=True))
            times = " | ".join(f"{value:.2f} µs" for value in (one, two, whole))
            work = step_instructions(name, chosen, read_only)
            cells = [name.title(), read_only, times, f"{one / whole:.0%}", work, peer]
            print("|", " | ".join(map(str, cells)), "|", flush=True)
    print("\n| expansions | of 100,000 games, outgrow the window |\n|---|---|")
    for names in [], ["river"], ["river", "abbot", "inns_cathedrals", "traders_builders"]:
        count = outgrown(carcassonne.Rules(expansions=names), 100_000)
        print(f"| {', '.join(names) or 'none'} | {count} |")


if __name__ == "__main__":
    main()
