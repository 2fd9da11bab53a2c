"""Many games as arrays."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tilerules import _checked, _native
from tilerules._errors import RulesError
from tilerules.carcassonne import Rules
from tilerules.learning._encoding import Encoding
from tilerules.learning._numbers import refuse_bools


class Batch:
    """`size` games of "carcassonne" or "tsuro" that step together, with a row of each array a game.

    A game that ends is replaced by a new one. The games depend on `seed` and the actions alone.
    Each step has new arrays, so you can keep the old ones. With `read_only=True` you promise not
    to write into `observations` and `masks`, and a step of Carcassonne is faster.

    >>> from tilerules.learning import Batch
    >>> batch = Batch("tsuro", 8)
    >>> rewards, done = batch.step(batch.masks.argmax(axis=1))
    """

    encoding: Encoding
    """The sizes and meaning of the arrays."""
    truncated: NDArray[np.bool_]
    """Whether the last step gave up each row's game, because its map outgrew the window."""

    def __init__(
        self,
        game: str,
        size: int,
        *,
        players: int = 2,
        rules: Rules | None = None,
        seed: int = 0,
        threads: int = 1,
        window: int | None = None,
        read_only: bool = False,
    ) -> None:
        self.encoding = Encoding(game, players=players, rules=rules, window=window)
        self._rows = _native.Rows(self.encoding._encoder, size, seed, threads, read_only)
        self.truncated = np.zeros(size, np.bool_)

    def __len__(self) -> int:
        return len(self.truncated)

    def __repr__(self) -> str:
        game, players = self.encoding.game.title(), self.encoding.players
        return f"<Batch of {len(self)}: {game} for {players} players>"

    def __reduce__(self) -> str:
        raise TypeError(
            "a Batch cannot be copied or pickled: make one in each process, by its seed"
        )

    @cached_property
    def observations(self) -> NDArray[np.uint8]:
        """What each game's mover sees."""
        return np.asarray(self._rows.observations()).reshape(len(self), -1)

    @cached_property
    def masks(self) -> NDArray[np.bool_]:
        """Which actions are legal in each game. There is always one."""
        return np.asarray(self._rows.masks()).reshape(len(self), -1)

    @cached_property
    def to_move(self) -> NDArray[np.int64]:
        """Each game's seat to move."""
        return np.frombuffer(self._rows.to_move(), np.uint8).astype(np.int64)

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Takes an action in each game, and returns `(rewards, done)`.

        A row of rewards has each seat's share of the win, and is 0 until its game is done. An
        illegal action raises IllegalMoveError, which names its row, and then no game moves.
        """
        chosen = np.asarray(actions)
        if chosen.shape != (len(self),):
            raise RulesError(f"actions must have the shape ({len(self)},), not {chosen.shape}")
        if chosen.dtype.kind not in "iu":
            raise TypeError(f"actions must be ints, not {chosen.dtype}")
        if isinstance(actions, Sequence):
            refuse_bools(actions, "an action")  # Among ints, numpy has made ints of them.
        # Dropped first, so that an interrupt cannot leave the arrays of an earlier step.
        for name in ("observations", "masks", "to_move"):
            vars(self).pop(name, None)
        rewards, done, given_up = self._rows.step(chosen.astype(np.int64, copy=False).tobytes())
        self.truncated = np.zeros(len(self), np.bool_)
        if given_up:
            self.truncated[[row for row, _ in given_up]] = True
            message = f"a game was given up with no winner, as `truncated` shows: {given_up[0][1]}"
            warnings.warn(message, RuntimeWarning, stacklevel=2)
        shares = np.frombuffer(rewards, np.float32).reshape(len(self), -1)
        return shares, np.frombuffer(done, np.bool_)

    def game(self, row: int) -> Any:
        """A copy of a row's game, to draw or save. It lacks a tile that still awaits its figure."""
        return self._rows.game(self._row(row), False)

    def last_game(self, row: int) -> Any:
        """The game that was last done in a row, or None if there is none yet."""
        return self._rows.game(self._row(row), True)

    def _row(self, row: int) -> int:
        refuse_bools([row], "row")
        return _checked.whole_number(row, "row", -len(self), len(self) - 1) % len(self)
