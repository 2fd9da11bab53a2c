"""Whole games, copies, and single calls against the plain model. Prints a Markdown table."""

import importlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from tilerules import carcassonne, generators, tsuro

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python_tests"))
model_map = importlib.import_module("model.carcassonne")
model_tiles = importlib.import_module("model.carcassonne_tiles")
model_tsuro = importlib.import_module("model.tsuro")

Row = tuple[str, str, str]


def best_of(work: Callable[[], object], repeats: int = 9) -> float:
    """Seconds for one call, from the quickest of several runs of about 0.2 s."""
    timer = timeit.Timer(work)
    number, _ = timer.autorange()
    return min(timer.repeat(repeats, number)) / number


def instructions(game: str, games: int) -> int:
    code = f"from tilerules.{game} import simulate; simulate({games}, threads=1, progress=False)"
    with tempfile.TemporaryDirectory() as scratch:
        command = [
            "valgrind",
            "--tool=callgrind",
            f"--callgrind-out-file={scratch}/out",
            sys.executable,
            "-c",
            code,
        ]
        environment = {**os.environ, "PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
        report = subprocess.run(
            command, env=environment, capture_output=True, text=True, check=True
        )
    return int(re.findall(r"Collected : (\d+)", report.stderr)[0])


def whole_games(module: Any, games: int, most: int, rate: int) -> Iterator[Row]:
    name = module.__name__.split(".")[1]
    work = f"random 2-player {name.title()} game"
    if shutil.which("valgrind"):
        each = (instructions(name, 11_000) - instructions(name, 1000)) // 10_000
        yield work, f"{each:,} instructions", f"at most {most:,}"
    else:
        yield work, "instructions not counted: no valgrind", f"at most {most:,}"
    times: dict[int, list[float]] = {1: [], 2: []}
    for threads in [1, 2] * 7:
        began = time.perf_counter()
        module.simulate(games, threads=threads, progress=False)
        times[threads].append(time.perf_counter() - began)
    yield f"{work}, one thread", f"{games / min(times[1]):,.0f} a second", f"about {rate:,}"
    yield f"{work}, two threads", f"{min(times[1]) / min(times[2]):.2f}x one thread", "1.8x"


def copying() -> Row:
    game = carcassonne.Game.simulated(0)
    while len(game.history) > 36:
        game.undo()
    return (
        "copy of a Carcassonne `Game` after 36 turns",
        f"{best_of(game.copy) * 1e6:.2f} µs",
        "about 1 µs",
    )


def against_model(
    name: str, ours: Callable[[], object], theirs: Callable[[], object], calls: int
) -> Row:
    fast, slow = best_of(ours) / calls, best_of(theirs) / calls
    return f"`{name}` from Python", f"{fast * 1e6:.2f} µs, {slow / fast:.1f}x the model", "5x"


def each_call(function: Callable[..., object], arguments: list[Any]) -> Callable[[], None]:
    def work() -> None:
        for argument in arguments:
            function(*argument)

    return work


def map_calls() -> Iterator[Row]:
    """Every call that makes sense on one 72-tile map with a loop."""
    adds = [(add.x, add.y, add.tile) for add in generators.loop_map(0, 72).adds]
    plain_adds = [(x, y, model_tiles.make_tile(tile.letter, tile.rotation)) for x, y, tile in adds]

    def build(kind: Callable[[], Any], moves: list[Any]) -> Any:
        built = kind()
        for x, y, tile in moves:
            built.add(x, y, tile)
        return built

    ours, theirs = build(carcassonne.CarcassonneMap, adds), build(model_map.Map, plain_adds)
    yield against_model(
        "add",
        lambda: build(carcassonne.CarcassonneMap, adds),
        lambda: build(model_map.Map, plain_adds),
        len(adds),
    )
    edges = [(x, y, side, tile.get_edge(side)) for x, y, tile in adds for side in range(4)]
    questions: dict[str, list[Any]] = {
        "trace_road_one_direction": [edge[:3] for edge in edges if edge[3] == "grass+road"],
        "trace_city": [edge[:3] for edge in edges if edge[3] == "city"],
        "find_map_border": [()],
    }
    for name, asked in questions.items():
        yield against_model(
            name,
            each_call(getattr(ours, name), asked),
            each_call(getattr(theirs, name), asked),
            len(asked),
        )


def tsuro_calls() -> Iterator[Row]:
    """Every turn of five 4-player games."""
    plain = importlib.import_module("plain_values").plain
    turns = [turn for seed in range(5) for turn in generators.tsuro_turns(seed)]
    plays = [
        (tsuro.Player(mover.color, [*mover.hand, tile]), board, tile)
        for _, (mover, *_), _, board, tile in turns
    ]
    calls: dict[str, list[Any]] = {"legal_play": plays, "play_a_turn": turns}
    for name, asked in calls.items():
        ours, theirs = getattr(tsuro, name), getattr(model_tsuro, name)
        yield against_model(
            name, each_call(ours, asked), each_call(theirs, plain(asked)), len(asked)
        )


def rows() -> Iterator[Row]:
    yield from whole_games(carcassonne, 50_000, 200_000, 40_000)
    yield from whole_games(tsuro, 300_000, 25_000, 150_000)
    yield copying()
    yield from map_calls()
    yield from tsuro_calls()


if __name__ == "__main__":
    print("| work | measured | target |\n|---|---|---|")
    for row in rows():
        print("| " + " | ".join(row) + " |", flush=True)
