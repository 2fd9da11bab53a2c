"""Whole games and single calls. Prints a Markdown table."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator
from typing import Any

from tilerules import carcassonne, generators, tsuro

EVERYTHING = 'rules=Rules(expansions=["river", "abbot", "inns_cathedrals", "traders_builders"])'

STEPS = """
import random
from tilerules.carcassonne import Game
rng, steps = random.Random(0), 0
for seed in range(games):
    game = Game(seed=seed)
    while not game.is_over:
        game.play(rng.choice(game.legal_moves()))
        steps += 1
print(steps)
"""

EVALUATIONS = """
from tilerules.bots import Greedy
from tilerules.carcassonne import Game
moves = 0
for seed in range(games):
    game = Game(seed=seed)
    while not game.is_over:
        moves += len(game.legal_moves())
        game.play(Greedy().choose(game))
print(moves)
"""

Row = tuple[str, str]


def best_of(work: Callable[[], object], repeats: int = 5) -> float:
    """Seconds for one call, from the quickest of several runs of about 0.2 s."""
    timer = timeit.Timer(work)
    number, _ = timer.autorange()
    return min(timer.repeat(repeats, number)) / number


def instructions(code: str) -> tuple[int, str]:
    """Of a whole Python process, with what it printed."""
    with tempfile.TemporaryDirectory() as scratch:
        tool = ["valgrind", "--tool=callgrind", f"--callgrind-out-file={scratch}/out"]
        environment = {**os.environ, "PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
        command = [*tool, sys.executable, "-c", code]
        report = subprocess.run(
            command, env=environment, capture_output=True, text=True, check=True
        )
    return int(re.findall(r"Collected : (\d+)", report.stderr)[0]), report.stdout


def counted(work: str, code: str, fewer: int, more: int) -> Row:
    """`code` runs with two values of `games`, and prints how often it did the work."""
    if not shutil.which("valgrind"):
        return work, "instructions not counted: no valgrind"
    (few, first), (many, second) = (instructions(f"games = {n}\n{code}") for n in (fewer, more))
    return work, f"{(many - few) // (int(second) - int(first)):,} instructions"


def simulated(work: str, game: str, options: str = "") -> Row:
    run = f"print(len(simulate(games, threads=1, progress=False, {options})))"
    return counted(work, f"from tilerules.{game} import *; {run}", 1000, 3000)


def whole_games(module: Any, games: int) -> Iterator[Row]:
    name = module.__name__.split(".")[1]
    work = f"random 2-player {name.title()} game"
    yield simulated(work, name)
    times: dict[int, list[float]] = {1: [], 2: []}
    for threads in [1, 2] * 7:
        began = time.perf_counter()
        module.simulate(games, threads=threads, progress=False)
        times[threads].append(time.perf_counter() - began)
    yield f"{work}, one thread", f"{games / min(times[1]):,.0f} a second"
    yield f"{work}, two threads", f"{min(times[1]) / min(times[2]):.2f}x one thread"


def timed(name: str, call: Callable[..., object], arguments: list[Any]) -> Row:
    def work() -> None:
        for argument in arguments:
            call(*argument)

    return name, f"{best_of(work) / len(arguments) * 1e6:.2f} µs"


def game_calls(game: Any, turn: int) -> Iterator[Row]:
    """Every legal move at one turn of a simulated game."""
    while len(game.history) > turn:
        game.undo()

    def play_and_undo(move: object) -> None:
        game.play(move)
        game.undo()

    where = f"at turn {turn} of {type(game).__module__.split('.')[1].title()}"
    yield timed(
        f"`play` and `undo` {where}", play_and_undo, [(move,) for move in game.legal_moves()]
    )
    yield timed(f"`key` {where}", game.key, [()] * 50)
    yield timed(f"`copy` {where}", game.copy, [()] * 50)
    yield timed(f"`playouts(1)` {where}", game.playouts, [(1,)] * 50)


def map_calls() -> Iterator[Row]:
    """Every call that makes sense on one 72-tile map with a loop."""
    adds = [(add.x, add.y, add.tile) for add in generators.loop_map(0, 72).adds]

    def build() -> carcassonne.CarcassonneMap:
        built = carcassonne.CarcassonneMap()
        for x, y, tile in adds:
            built.add(x, y, tile)
        return built

    yield "`add`", f"{best_of(build) / len(adds) * 1e6:.2f} µs"
    edges = [(x, y, side, tile.get_edge(side)) for x, y, tile in adds for side in range(4)]
    questions: dict[str, list[Any]] = {
        "trace_road_one_direction": [edge[:3] for edge in edges if edge[3] == "grass+road"],
        "trace_city": [edge[:3] for edge in edges if edge[3] == "city"],
        "find_map_border": [()],
    }
    for name, asked in questions.items():
        yield timed(f"`{name}`", getattr(build(), name), asked)


def tsuro_calls() -> Iterator[Row]:
    """Every turn of five 4-player games."""
    turns = [turn for seed in range(5) for turn in generators.tsuro_turns(seed)]
    plays = [
        (tsuro.Player(mover.color, [*mover.hand, tile]), board, tile)
        for _, (mover, *_), _, board, tile in turns
    ]
    yield timed("`legal_play`", tsuro.legal_play, plays)
    yield timed("`play_a_turn`", tsuro.play_a_turn, turns)


def rows() -> Iterator[Row]:
    yield from whole_games(carcassonne, 50_000)
    yield simulated("the same with every expansion", "carcassonne", EVERYTHING)
    yield counted("a Python step of Carcassonne: `legal_moves`, choose, `play`", STEPS, 100, 300)
    yield counted("one Carcassonne evaluation", EVALUATIONS, 1, 5)
    yield from whole_games(tsuro, 300_000)
    yield from game_calls(carcassonne.Game.simulated(0), 65)
    yield from game_calls(tsuro.Game.simulated(0, 4), 10)
    yield from map_calls()
    yield from tsuro_calls()


if __name__ == "__main__":
    print("| work | measured |\n|---|---|")
    for row in rows():
        print("| " + " | ".join(row) + " |", flush=True)
