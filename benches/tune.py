"""Tunes the bots' networks by self-play, and writes their weights. Rebuild to play with them.

Each round plays greedy games under the present weights, with a little noise. The networks are then
fitted to what each position turned out to be worth: the later values of the same seat and its
result, blended by TD(lambda).

Usage: python tune.py carcassonne|tsuro [--rounds N] [--games N] [--resume] [--rate R]
"""

import argparse
import random
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilerules import _native, carcassonne, tsuro

Floats = NDArray[np.float32]

WEIGHTS = Path(__file__).resolve().parents[1] / "src" / "search" / "weights"
INPUTS, HIDDEN = 28, 24
LAMBDA = 0.7
TURNS_A_BATCH = 512


class Recipe(NamedTuple):
    networks: int
    # The size of a typical difference in value, and of the noise on each move's value.
    unit: float
    noise: float


RECIPES = {"carcassonne": Recipe(5, 5.0, 0.5), "tsuro": Recipe(2, 0.5, 0.04)}


def new_game(name: str, seed: int) -> carcassonne.Game | tsuro.Game:
    """Mostly the base game for two, with enough of the rest for the networks to learn it."""
    chance = random.Random(seed)
    if name == "tsuro":
        return tsuro.Game(chance.choice([2] * 9 + [3, 3, 4, 5, 6, 8]), seed=seed)
    added = ["river", "abbot", "inns_cathedrals", "traders_builders"]
    rules = carcassonne.Rules(
        small_city_points=chance.choice([2, 4]),
        expansions=chance.sample(added, chance.choice([0] * 12 + [2, 3, 4])),
        farmers=chance.random() > 0.03,
    )
    return carcassonne.Game(chance.choice([2] * 15 + [3, 4, 5]), seed=seed, rules=rules)


def as_text(weights: Floats) -> str:
    return "".join(
        " ".join(f"{x:.4g}" for x in line) + "\n" for line in weights.reshape(-1, HIDDEN)
    )


def targets(turns: Floats) -> Floats:
    """What each turn's rows should add up to."""
    wanted, later = np.empty(len(turns), np.float32), dict[float, float]()
    for index, (seat, base, value, result) in reversed(list(enumerate(turns.tolist()))):
        target = later.get(seat, result)
        wanted[index], later[seat] = target - base, LAMBDA * target + (1 - LAMBDA) * value
    return wanted


def play(name: str, weights: Floats, seeds: range) -> tuple[Floats, Floats]:
    """The rows of many games, numbered by turn, and each turn's target."""
    text, tables, wanted, count = as_text(weights), [], [], 0
    for seed in seeds:
        rows, turns = _native.self_play(new_game(name, seed), text, RECIPES[name].noise, seed)
        tables.append(np.frombuffer(rows, np.float32).reshape(-1, INPUTS + 3).copy())
        tables[-1][:, 0] += count
        wanted.append(targets(np.frombuffer(turns, np.float32).reshape(-1, 4)))
        count += len(wanted[-1])
    return np.concatenate(tables), np.concatenate(wanted)


def gradient(weights: Floats, rows: Floats, turn: NDArray[np.intp], wanted: Floats) -> Floats:
    """Of half the mean squared error. `turn` gives each row's index in `wanted`."""
    error, layers, result = -wanted, [], np.empty_like(weights)
    for number, network in enumerate(weights):
        own = rows[:, 1] == number
        inputs, share = rows[own, 3:], rows[own, 2]
        hidden = np.maximum(inputs @ network[:INPUTS] + network[INPUTS], 0)
        error = error + np.bincount(turn[own], share * (hidden @ network[-1]), len(wanted))
        layers.append((turn[own], inputs, share, hidden))
    for number, (turns, inputs, share, hidden) in enumerate(layers):
        pull = (error[turns] * share / len(wanted)).astype(np.float32)
        inner = (hidden > 0) * np.outer(pull, weights[number, -1])
        result[number] = np.vstack([inputs.T @ inner, inner.sum(axis=0), pull @ hidden])
    return result


class Adam:
    def __init__(self, weights: Floats) -> None:
        self.mean, self.square, self.steps = np.zeros_like(weights), np.zeros_like(weights), 0

    def step(self, slope: Floats) -> Floats:
        self.steps += 1
        self.mean += 0.1 * (slope - self.mean)
        self.square += 0.001 * (slope * slope - self.square)
        spread = np.sqrt(self.square / (1 - 0.999**self.steps)) + 1e-8
        return np.asarray(self.mean / (1 - 0.9**self.steps) / spread, np.float32)


def fit(weights: Floats, adam: Adam, rate: float, rows: Floats, wanted: Floats, seed: int) -> None:
    """One pass over the turns, in a random order."""
    order = np.random.default_rng(seed).permutation(len(wanted))
    place = np.argsort(order)[rows[:, 0].astype(np.intp)]
    by_place = np.argsort(place)
    rows, place, wanted = rows[by_place], place[by_place], wanted[order]
    for first in range(0, len(wanted), TURNS_A_BATCH):
        low, high = np.searchsorted(place, [first, first + TURNS_A_BATCH])
        batch = rows[low:high], place[low:high] - first, wanted[first : first + TURNS_A_BATCH]
        weights -= rate * adam.step(gradient(weights, *batch))


def first_weights(recipe: Recipe) -> Floats:
    weights = np.random.default_rng(0).normal(0, 0.3, (recipe.networks, INPUTS + 2, HIDDEN))
    weights[:, -1] *= recipe.unit / 20
    return weights.astype(np.float32)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=RECIPES)
    parser.add_argument("--rounds", type=int, default=60)
    parser.add_argument("--games", type=int, default=500, help="a round")
    parser.add_argument("--rate", type=float, default=0.01, help="falls to a tenth of this")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--resume", action="store_true", help="begin from the present weights")
    options = parser.parse_args()
    path, weights = WEIGHTS / f"{options.game}.txt", first_weights(RECIPES[options.game])
    if options.resume:
        weights = np.loadtxt(path, np.float32).reshape(weights.shape)
    adam = Adam(weights)
    for number in range(options.rounds):
        first = (options.seed * options.rounds + number) * options.games
        rows, wanted = play(options.game, weights, range(first, first + options.games))
        for repeat in range(2):
            fit(
                weights, adam, options.rate * 0.1 ** (number / options.rounds), rows, wanted, repeat
            )
        path.write_text("# Written by benches/tune.py.\n" + as_text(weights), "utf-8")
        print(f"round {number + 1}: {len(wanted):,} turns", flush=True)


if __name__ == "__main__":
    main()
