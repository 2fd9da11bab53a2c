"""Whether an analysis can be believed. Prints Markdown tables.

Usage: python analysis.py [GAME.json ...]

The costly moves of the saved games, or else of some simulated ones, are played out again on other
deals. The chances to win are compared with the results of games that tuning has not seen.
"""

import statistics
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from tilerules import _native, carcassonne, tsuro
from tilerules.bots import Greedy, Search, analyze
from tilerules.bots._intervals import of_mean

DEALS = 150
OTHER_SEED = 12345
BANDS = 5


def costs(games: list[carcassonne.Game]) -> None:
    claimed, found, seconds = [], [], []
    for game in games:
        began = time.process_time()
        turns = analyze(game, turns=True, progress=False)
        seconds.append(time.process_time() - began)
        for turn in reversed(turns):
            game.undo()
            if turn.costly:
                moves = [turn.move], turn.best
                (gains,) = _native.play_out(game, *moves, (0, DEALS), OTHER_SEED, _native.cores())
                claimed.append(turn.loss)
                found.append(statistics.fmean(points for points, _ in gains))
    low, high = of_mean([real - said for real, said in zip(found, claimed, strict=True)])
    mean = statistics.fmean(claimed)
    print(
        "| games | marked | claimed | played out | share | longest analysis |\n" + "|---" * 6 + "|"
    )
    print(
        f"| {len(games)} | {len(claimed)} | {mean:.1f} | {statistics.fmean(found):.1f} | "
        f"{sum(found) / sum(claimed):.0%} ({1 + low / mean:.0%} to {1 + high / mean:.0%}) | "
        f"{max(seconds):.1f} processor seconds |\n"
    )


def forecast(game: Any, turn: int) -> tuple[float, float] | None:
    """The chance that a search gives at one turn of a greedy game, and the mover's result."""
    said = None
    while not game.is_over:
        if turn == 0:
            best = analyze(game, Search(iterations=40), threads=1)[0]
            said = best.win_chance, game.to_move
        game.play(best.move if turn == 0 else Greedy().choose(game))
        turn -= 1
    return said and (said[0], game.results[said[1]])


def calibration(kind: Any, games: int, turns: int) -> Iterator[str]:
    """One forecast a game, so that they are independent. A third are for three players."""
    with ThreadPoolExecutor(_native.cores()) as pool:
        dealt = (kind(2 + (seed % 3 == 0), seed=seed) for seed in range(games))
        pairs = list(
            filter(None, pool.map(forecast, dealt, (n // 3 % turns for n in range(games))))
        )
    for band in range(BANDS):
        own = [pair for pair in pairs if min(int(pair[0] * BANDS), BANDS - 1) == band]
        said, won = zip(*own, strict=True)
        mean, half = statistics.fmean(won), of_mean(won)[1] - statistics.fmean(won)
        yield f"{statistics.fmean(said):.0%}: {mean:.0%} ± {half * 100:.0f}"


def main() -> None:
    saved = [carcassonne.Game.from_json(Path(name).read_bytes()) for name in sys.argv[1:]]
    costs(saved or [carcassonne.Game.simulated(index) for index in range(2)])
    print("| game | games | said: won |" + " |" * (BANDS - 1) + "\n" + "|---" * (BANDS + 2) + "|")
    for kind, games, turns in (carcassonne.Game, 1500, 70), (tsuro.Game, 6000, 30):
        name = kind.__module__.split(".")[1].title()
        print(f"| {name} | {games:,} | " + " | ".join(calibration(kind, games, turns)) + " |")


if __name__ == "__main__":
    main()
