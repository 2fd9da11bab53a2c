"""Splits one `simulate` call over a Dask cluster. Needs `pip install "dask[distributed]"`.

Usage: python dask_simulate.py [SCHEDULER_ADDRESS]
Without an address it starts a cluster on this machine. Workers need tilerules installed.
"""

import sys
from typing import Any

import numpy as np
from distributed import Client
from numpy.typing import NDArray

from tilerules.carcassonne import simulate


def simulate_on(
    client: Any, games: int, *, seed: int = 0, chunk: int = 50_000
) -> NDArray[np.int32]:
    """The same rows as `simulate(games, seed=seed)`, since a row depends only on its number."""
    parts = [
        client.submit(
            simulate, min(chunk, games - start), seed=seed, start=start, threads=1, progress=False
        )
        for start in range(0, games, chunk)
    ]
    return np.concatenate(client.gather(parts))


def connect(address: str | None = None) -> Any:
    local = {
        "host": "127.0.0.1",
        "n_workers": 2,
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    }
    return Client(address, **({} if address else local))


if __name__ == "__main__":
    with connect(*sys.argv[1:2]) as cluster:
        print("mean scores:", simulate_on(cluster, 200_000).mean(axis=0))
