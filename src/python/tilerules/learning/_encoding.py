"""One game as arrays."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tilerules import _native, carcassonne, tsuro
from tilerules._errors import RulesError

Game = carcassonne.Game | tsuro.Game
Move = carcassonne.Move | tsuro.Tile

_encoder = functools.lru_cache(maxsize=64, typed=True)(_native.Encoder)


@dataclass(frozen=True)
class Encoding:
    """The sizes and meaning of the arrays of "carcassonne" or "tsuro".

    Only Carcassonne has `rules`, and a `window`: the squares along a side of what an agent sees.

    >>> from tilerules import learning
    >>> learning.Encoding("carcassonne").shapes["map"]
    (25, 25, 65)
    """

    game: str
    _: KW_ONLY
    players: int = 2
    rules: carcassonne.Rules | None = None
    window: int | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.game, str):
            raise TypeError(f"game must be the game's name, not {type(self.game).__name__}")
        if self.game not in ("carcassonne", "tsuro"):
            raise RulesError(f'game must be "carcassonne" or "tsuro", not {self.game!r:.60}')
        if self.game == "tsuro" and (self.rules, self.window) != (None, None):
            raise RulesError("Tsuro has no rules or window to choose")
        if self.game == "carcassonne" and self.rules is None:
            object.__setattr__(self, "rules", carcassonne.Rules())
        # Not the cached one, which would call a wrong argument unhashable.
        _, shape = _native.Encoder(self.players, self.rules, self.window).layout()[0]
        if self.game == "carcassonne":
            object.__setattr__(self, "window", shape[0])

    @property
    def _encoder(self) -> _native.Encoder:
        return _encoder(self.players, self.rules, self.window)

    @property
    def shapes(self) -> dict[str, tuple[int, ...]]:
        """The shape of each section of an observation, in order."""
        return {name: tuple(shape) for name, shape in self._encoder.layout()}

    @property
    def planes(self) -> list[str]:
        """The names along the last axis of the section "map" or "board"."""
        return self._encoder.planes()

    @property
    def observation_size(self) -> int:
        """The length of an observation."""
        return sum(map(math.prod, self.shapes.values()))

    @property
    def action_count(self) -> int:
        """How many actions there are, which is the length of a mask."""
        return self._encoder.action_count()

    def split(self, observations: ArrayLike) -> dict[str, NDArray[Any]]:
        """Views of the sections of one observation or of many, by name and in their shapes."""
        rows, sections, start = np.asarray(observations), {}, 0
        if rows.shape[-1:] != (self.observation_size,):
            raise RulesError(
                f"an observation of this encoding has {self.observation_size} items,"
                f" but the array's shape is {rows.shape}"
            )
        for name, shape in self.shapes.items():
            end = start + math.prod(shape)
            sections[name], start = rows[..., start:end].reshape(rows.shape[:-1] + shape), end
        return sections


def _encoder_of(game: Game, window: int | None) -> _native.Encoder:
    if isinstance(game, carcassonne.Game):
        return _encoder(game.seats, game.rules, window)
    if not isinstance(game, tsuro.Game):
        raise TypeError(f"game must be a Game, not {type(game).__name__}")
    if window is not None:
        raise RulesError("Tsuro has no window to choose")
    return _encoder(game.seats, None, None)


def observe(
    game: Game,
    placed: SupportsIndex | None = None,
    *,
    seat: int | None = None,
    window: int | None = None,
) -> NDArray[np.uint8]:
    """What the player to move can see, as a flat array. `Encoding.split` names its sections.

    In Carcassonne, `placed` is the turn's first action, and gives the view for choosing a figure.
    `seat` is another viewer; once the game is over it is 0 unless given. Raises RulesError if the
    map has outgrown the window.

    >>> from tilerules import learning, tsuro
    >>> learning.observe(tsuro.Game(seed=1)).shape
    (2096,)
    """
    encoder = _encoder_of(game, window)
    viewer = (game.to_move or 0) if seat is None else seat
    return np.frombuffer(encoder.observe(game, placed, viewer), np.uint8)


def legal_mask(
    game: Game, placed: SupportsIndex | None = None, *, window: int | None = None
) -> NDArray[np.bool_]:
    """A bool for each action: whether it is legal. `placed` is as for `observe`.

    >>> from tilerules import carcassonne, learning
    >>> learning.legal_mask(carcassonne.Game(deck="E")).nonzero()[0].tolist()
    [1150, 1349, 1350, 1351]
    """
    encoder = _encoder_of(game, window)
    mask = np.zeros(encoder.action_count(), np.bool_)
    mask[encoder.legal(game, placed)] = True
    return mask


def encode_move(game: Game, move: Move, *, window: int | None = None) -> tuple[int, ...]:
    """The actions that make a legal move: two in Carcassonne, and one in Tsuro.

    >>> from tilerules import carcassonne, learning
    >>> learning.encode_move(carcassonne.Game(deck="E"), carcassonne.Move(2, 0, 1))
    (1150, 2500)
    """
    return tuple(_encoder_of(game, window).encode(game, move))


def decode_move(
    game: Game, actions: SupportsIndex | Iterable[SupportsIndex], *, window: int | None = None
) -> Any:
    """The move that a turn's actions make, ready for `game.play`. Tsuro's one may stand alone.

    >>> from tilerules import learning, tsuro
    >>> game = tsuro.Game(seed=1)
    >>> game.play(learning.decode_move(game, learning.legal_mask(game).argmax()))
    """
    listed = actions if np.iterable(actions) else [actions]
    return _encoder_of(game, window).decode(game, listed)
