"""Huge and sparse maps. Each run has a process of its own, so its peak memory is its own."""

import math
import multiprocessing
import resource
import sys
import time
import timeit
from collections.abc import Callable

from tilerules.carcassonne import CarcassonneMap, E, N, tile05


def long_road(tiles: int) -> None:
    land = CarcassonneMap()
    land.place_meeple("red", "right", 1)
    for x in range(1, tiles):
        land.add_tile("U", 1, x, 0)
        land.score_completed()
        land.recover_meeples()
    assert len(land.trace_road(0, 0, E)) == land.score_final()["red"] == tiles


def huge_city(tiles: int) -> None:
    land, width = CarcassonneMap(), math.isqrt(tiles)
    land.place_meeple("red", "top")
    for number in range(tiles - 1):
        land.add_tile("C", 0, number % width, 1 + number // width)
        land.score_completed()
        land.recover_meeples()
    assert len(land.trace_city(0, 0, N)[1]) == 4 * tiles - 3
    assert land.score_final()["red"] == 2 * tiles - 1


def measure(work: Callable[[int], None], tiles: int) -> tuple[float, float]:
    """Seconds, and the peak of resident memory in MB."""
    began = time.perf_counter()
    work(tiles)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return time.perf_counter() - began, peak / (2**20 if sys.platform == "darwin" else 2**10)


def two_forced_tiles(gap: int) -> float:
    def work() -> None:
        land = CarcassonneMap()
        land.add(5, 0, tile05, confirm=False)
        land.add(5 + gap, 0, tile05, confirm=False)
        land.score_final()

    return min(timeit.repeat(work, number=20_000, repeat=15)) / 20_000


if __name__ == "__main__":
    print("| map | 100,000 tiles | 1,000,000 tiles | ratio | peak memory |")
    print("|---|---|---|---|---|")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for name, shape in [("one road", long_road), ("one city", huge_city)]:
            (small, _), (large, memory) = (
                min(pool.apply(measure, (shape, tiles)) for _ in range(3))
                for tiles in (10**5, 10**6)
            )
            times = f"{small:.3f} s | {large:.2f} s | {large / small:.1f}"
            print(f"| {name} | {times} | {memory:.0f} MB |")
    print("\n| two forced tiles | time |\n|---|---|")
    for name, gap in [("side by side", 1), ("10 apart", 10), ("10**12 apart", 10**12)]:
        print(f"| {name} | {two_forced_tiles(gap) * 1e6:.2f} µs |")
