"""Both games as numpy arrays, for training agents: one game, a batch, or a PettingZoo environment.

An observation is a flat row of bytes. An action is an int, and a mask says which are legal.
`VERSION` goes up whenever either changes its meaning, so store it with a trained model.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from tilerules._native import ENCODING_VERSION as VERSION
from tilerules.carcassonne import Rules
from tilerules.learning._batch import Batch
from tilerules.learning._encoding import Encoding, decode_move, encode_move, legal_mask, observe

if TYPE_CHECKING:
    from tilerules.learning._pettingzoo import Environment

__all__ = [
    "VERSION",
    "Batch",
    "Encoding",
    "decode_move",
    "encode_move",
    "env",
    "legal_mask",
    "observe",
]

# Pickles name a class by its module, so that must be the public one.
Batch.__module__ = Encoding.__module__ = __name__


def env(
    game: str,
    *,
    players: int = 2,
    rules: Rules | None = None,
    window: int | None = None,
    opponents: Mapping[int, object] | None = None,
    render_mode: str | None = None,
) -> Environment:
    """A PettingZoo environment of "carcassonne" or "tsuro", in which agents take turns.

    `opponents` is `{seat: bot}`, and the other seats are the agents. `render_mode` is "ansi",
    "human" or "svg". It needs the extra `tilerules[pettingzoo]`.

    >>> from tilerules import learning
    >>> learning.env("tsuro").possible_agents
    ['player_0', 'player_1']
    """
    try:
        from tilerules.learning._pettingzoo import Environment
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f'{error}: install it with pip install "tilerules[pettingzoo]"', name=error.name
        ) from None
    encoding = Encoding(game, players=players, rules=rules, window=window)
    return Environment(encoding, {} if opponents is None else opponents, render_mode)
