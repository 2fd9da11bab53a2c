"""Trains a small Tsuro policy in numpy alone, and matches it against random play.

The policy gives each action a score, which is linear in a few facts about where the pawns would
land. It learns by REINFORCE in games against itself.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilerules import bots, learning, tsuro

Array = NDArray[Any]

ENCODING = learning.Encoding("tsuro")
GAMES = 256
LEARNING_RATE = 0.02
# For each pair of squares, how many steps apart they are.
ROWS, COLUMNS = np.divmod(np.arange(36), 6)
DISTANCE = abs(ROWS[:, None] - ROWS) + abs(COLUMNS[:, None] - COLUMNS)


def features(observations: Array) -> Array:
    """For each game and action: for both pawns, whether they stay, where, and with what room."""
    seen = ENCODING.split(observations)
    stays, x, y, _ = np.moveaxis(seen["landings"].astype(int), -1, 0)
    square, games = 6 * y + x, np.arange(len(observations))[:, None, None]
    empty = 1.0 - seen["board"][..., 0].reshape(-1, 36)
    room = [(empty @ (steps == DISTANCE))[games, square] / 4 for steps in (1, 2, 3)]
    apart = DISTANCE[square[..., :1], square[..., 1:]]
    facts = [np.minimum(x, 5 - x) / 2, np.minimum(y, 5 - y) / 2, *room, stays]
    of_pawns = [fact * stays for fact in facts]
    of_both = [(apart == steps) * stays.min(axis=-1, keepdims=True) for steps in (0, 1, 2)]
    return np.concatenate(of_pawns + of_both, axis=-1)


def train(steps: int = 10_000) -> Array:
    batch, rng, games = learning.Batch("tsuro", GAMES), np.random.default_rng(0), np.arange(GAMES)
    weights = np.zeros(features(batch.observations).shape[-1])
    # For each game and seat, the change of weights that makes its moves so far more likely.
    traces = np.zeros((GAMES, 2, len(weights)))
    for _ in range(steps):
        facts = features(batch.observations)
        scores = np.where(batch.masks, facts @ weights, -np.inf)
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        actions = (scores + rng.gumbel(size=scores.shape)).argmax(axis=1)
        expected = np.einsum("ga,gaf->gf", chances, facts)
        traces[games, batch.to_move] += facts[games, actions] - expected
        rewards, done = batch.step(actions)
        weights += LEARNING_RATE * np.einsum("gs,gsf->f", rewards[done] - 0.5, traces[done])
        traces[done] = 0
    return weights


@dataclass(repr=False)
class Policy:
    """A bot that plays the action with the best score."""

    weights: Array

    def choose(self, game: tsuro.Game) -> Any:
        scores = features(learning.observe(game)[None])[0] @ self.weights
        best = np.where(learning.legal_mask(game), scores, -np.inf).argmax()
        return learning.decode_move(game, best)


if __name__ == "__main__":
    own, _ = bots.match([Policy(train()), bots.Random()], games=2000, game="tsuro", workers=1)
    print(f"won {own.win_rate:.1%} ({own.win_rate_low:.1%} to {own.win_rate_high:.1%})")
