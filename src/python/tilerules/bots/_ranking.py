"""The legal moves of a position, from the best to the worst."""

from __future__ import annotations

import math
from typing import NamedTuple

from tilerules import _native, tsuro
from tilerules.bots._intervals import Z
from tilerules.bots._losses import COSTLY_POINTS, MOST_DEALS, Loss, playouts_for
from tilerules.bots._players import Game, Move, Search

# The work of a position's playouts, in multiples of its search's.
_PLAYOUT_WORK = 3
# Earlier, a few playouts differ too much to correct the search.
_LATE_TILES = 20
# Deals differ by about 8 points, so with this many the playouts are twice as sure as the search.
_DEALS = 24


class RankedMove(NamedTuple):
    """A legal move, with its value to the mover and how much less that is than the best move's.

    Values are points of lead in Carcassonne, and shares of the win in Tsuro. The loss has a 95%
    interval. `win_chance` is the share of the win to expect. It decides the rank, in which a point
    of lead counts as a fifth of a percent. `samples` is how many deals the move was tried on: one
    that looks poor gets few or none, and so does one that is `exact`.

    >>> from tilerules import bots, carcassonne
    >>> best = bots.analyze(carcassonne.Game(deck="E"))[0]
    >>> best.rank, best.value, best.win_chance, best.exact
    (1, 4.0, 1.0, True)
    """

    rank: int
    move: Move
    value: float
    loss: float
    samples: int
    win_chance: float = math.nan
    loss_low: float = math.nan
    loss_high: float = math.nan
    exact: bool = False


def utility(move: RankedMove) -> float:
    """What the bots play for."""
    return move.win_chance + _native.CHANCE_A_POINT * move.value


def greatest_loss(game: Game) -> float:
    return 1.0 if isinstance(game, tsuro.Game) else math.inf


def ranked_moves(game: Game, search: Search, kept: Move | None) -> list[RankedMove]:
    """`kept` is tried on as many deals as the best move."""
    rated, most, ranked = search._rate(game, kept), greatest_loss(game), []
    top = min(rated[0][1], most)
    for rank, (move, value, chance, error, samples, exact) in enumerate(rated, 1):
        value = chance if isinstance(game, tsuro.Game) else value
        # A safer move can rank above one that has more points.
        loss, low, high = (
            min(max(top - value + side * Z * error, 0.0), most) for side in (0, -1, 1)
        )
        ranked.append(RankedMove(rank, move, value, loss, samples, chance, low, high, exact))
    return ranked


def with_losses_played_out(
    game: Game, ranked: list[RankedMove], search: Search
) -> list[RankedMove]:
    """Checks the large losses by playouts late in Carcassonne, from the best move down.

    There the evaluation overstates them most, as when it saves a meeple that will not be needed.
    A search with a time limit has left no time for this.
    """
    if search.seconds is not None or search.iterations is None:
        return ranked
    if isinstance(game, tsuro.Game) or sum(game.tiles_left.values()) >= _LATE_TILES:
        return ranked
    best, *others = ranked
    playouts = int(playouts_for(_PLAYOUT_WORK * sum(one.samples for one in ranked), game))
    each = [(one.move, Loss(COSTLY_POINTS, one.loss)) for one in others if not one.exact]
    suspects = [(move, loss) for move, loss in each if loss.may_be_costly()]
    losses = dict(suspects[: max(playouts // _DEALS - 1, 0)])
    if not losses:
        return ranked
    deals = min(playouts // (len(losses) + 1), MOST_DEALS)
    gains = _native.play_out(game, list(losses), best.move, (0, deals), search.seed, search.threads)
    for loss, own in zip(losses.values(), gains, strict=True):
        loss.gains = [points for points, _ in own]

    def checked(one: RankedMove) -> RankedMove:
        if one.move not in losses:
            return one
        size, error = losses[one.move].estimate()
        loss, low, high = (max(size + side * Z * error, 0.0) for side in (0, -1, 1))
        # So few playouts say little of the chance itself, so it follows the points.
        share = one.win_chance / best.win_chance if best.win_chance else 0.0
        return one._replace(
            value=best.value - loss,
            win_chance=best.win_chance * min(share, 1.0) ** (loss / one.loss),
            loss=loss,
            loss_low=low,
            loss_high=high,
            samples=one.samples + deals,
        )

    others = sorted(map(checked, others), key=utility, reverse=True)
    return [one._replace(rank=rank) for rank, one in enumerate([best, *others], 1)]
