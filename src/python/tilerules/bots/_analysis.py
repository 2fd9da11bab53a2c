"""What the search makes of a position, or of each turn of a game."""

from __future__ import annotations

from typing import Any, NamedTuple

from tilerules import carcassonne, tsuro
from tilerules._progress import Watcher
from tilerules.bots._players import Game, Greedy, Move, Search


class RankedMove(NamedTuple):
    """A legal move, with its value to the mover and how much less that is than the best move's.

    Values are points of lead in Carcassonne, and shares of the win in Tsuro. `samples` is how many
    deals it was tried on: moves that look poor get few or none.
    """

    rank: int
    move: Move
    value: float
    loss: float
    samples: int


class TurnLoss(NamedTuple):
    """A turn, counted from 1, and what its move lost against the best one. See `RankedMove`."""

    turn: int
    seat: int
    move: Move
    value: float
    best: Move
    best_value: float
    loss: float


def _ranked(game: Game, search: Search, kept: Move) -> list[RankedMove]:
    rated = search._rate(game, kept)
    if isinstance(game, tsuro.Game):
        # The evaluation can overshoot a little.
        rated = [(move, min(max(value, 0.0), 1.0), samples) for move, value, samples in rated]
    return [
        RankedMove(rank, move, value, rated[0][1] - value, samples)
        for rank, (move, value, samples) in enumerate(rated, 1)
    ]


def _losses(game: Game, search: Search, progress: bool | None) -> list[TurnLoss]:
    game, losses, turns = game.copy(), list[TurnLoss](), len(game.history)
    with Watcher(turns, progress, "turn") as watcher:
        for turn in range(turns, 0, -1):
            watcher(len(losses))
            move = game.undo()
            ranked, seat = _ranked(game, search, move), game.to_move or 0
            # Other hands, in a reshuffled game, may not have allowed the move that was played.
            played = next((one for one in ranked if one.move == move), ranked[0])
            losses.append(
                TurnLoss(
                    turn, seat, move, played.value, ranked[0].move, ranked[0].value, played.loss
                )
            )
        watcher(turns)
    return losses[::-1]


def analyze(
    game: Game,
    search: Search | None = None,
    *,
    turns: bool | None = None,
    progress: bool | None = None,
) -> list[Any]:
    """A `RankedMove` for each legal move, the best first; for a finished game, a `TurnLoss` a turn.

    `turns=True` gives the turns so far of an unfinished game too. Each position is judged by
    `search`, which is `Search(iterations=400)` unless given, from what its mover could see.
    """
    if not isinstance(game, carcassonne.Game | tsuro.Game):
        raise TypeError(f"game must be a Game of Carcassonne or Tsuro, not {type(game).__name__}")
    if not isinstance(search := Search(iterations=400) if search is None else search, Search):
        raise TypeError(f"search must be a Search or None, not {type(search).__name__}")
    if not isinstance(turns, bool | None):
        raise TypeError(f"turns must be True, False or None, not {type(turns).__name__}")
    if game.is_over if turns is None else turns:
        return _losses(game, search, progress)
    return _ranked(game, search, Greedy(search.seed)._choose(game))
