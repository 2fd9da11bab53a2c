"""What each turn of a game cost.

A search only raises a suspicion. Both moves are then played out to the end on the same deals, and
that decides. The playouts of a game share a budget, so a poor game takes no longer than a good one.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from tilerules import _native, tsuro
from tilerules._progress import Watcher
from tilerules.bots._intervals import Z
from tilerules.bots._losses import (
    COSTLY_POINTS,
    COSTLY_SHARE,
    MOST_DEALS,
    Loss,
    playouts_for,
)
from tilerules.bots._players import Game, Move, Search
from tilerules.bots._ranking import RankedMove, greatest_loss, ranked_moves, utility

# The work of each round of playouts, in multiples of the searches' work.
_ROUNDS = (1.2, 1.6)
_FEWEST_DEALS = 12


class TurnLoss(NamedTuple):
    """A turn, counted from 1, and what its move lost against the best one. See `RankedMove`.

    A move is `costly` if it lost 3 points or 15% of a win, and is either solved or the worse one
    beyond doubt in `playouts` games to the end. Then `reason` says what the best move does better.

    >>> from tilerules import bots, carcassonne
    >>> (game := carcassonne.Game(["Ann", "Bo"], deck="E")).play(carcassonne.Move(2, 0, 1))
    >>> bots.analyze(game)[0].reason
    'After the better move, Ann ends with 4 points, not 0.'
    """

    turn: int
    seat: int
    move: Move
    value: float
    best: Move
    best_value: float
    loss: float
    win_chance: float = math.nan
    best_win_chance: float = math.nan
    loss_low: float = math.nan
    loss_high: float = math.nan
    exact: bool = False
    playouts: int = 0
    costly: bool = False
    reason: str = ""


@dataclass
class _Turn:
    """A turn while it is being judged."""

    number: int
    before: Game
    played: RankedMove
    best: RankedMove
    value: Loss = field(init=False)
    chance: Loss = field(init=False)

    def __post_init__(self) -> None:
        is_tsuro = isinstance(self.before, tsuro.Game)
        self.value = Loss(COSTLY_SHARE if is_tsuro else COSTLY_POINTS, self.played.loss)
        self.chance = Loss(COSTLY_SHARE, max(self.best.win_chance - self.played.win_chance, 0.0))

    @property
    def is_exact(self) -> bool:
        return self.played.exact and self.best.exact

    def may_be_costly(self) -> bool:
        return not self.is_exact and (self.value.may_be_costly() or self.chance.may_be_costly())

    def is_costly(self) -> bool:
        large = [loss for loss in (self.value, self.chance) if loss.size >= loss.threshold]
        if self.is_exact:
            return bool(large)
        return self.value.holds_up() and any(loss.holds_up() for loss in large)

    def play_out(self, iterations: float, search: Search) -> None:
        game, done = self.before, len(self.value.gains)
        deals = min(max(int(playouts_for(iterations, game) / 2), _FEWEST_DEALS), MOST_DEALS)
        moves = [self.played.move], self.best.move
        (gains,) = _native.play_out(game, *moves, (done, done + deals), search.seed, search.threads)
        for loss, more in zip((self.value, self.chance), zip(*gains, strict=True), strict=True):
            loss.gains = [*loss.gains, *more]

    def reason(self) -> str:
        if reason := _native.reason_for(self.before, self.played.move, self.best.move):
            return reason
        if not self.is_exact:
            return "No simple reason was found, but the better move did better in trial games."
        best, played = (round(100 * one.win_chance) for one in (self.best, self.played))
        if best > played:
            return f"With perfect play, the better move has a {best}% chance to win, not {played}%."
        # A costly move that loses no chance loses points.
        points = f"{round(self.played.loss, 1):g} points"
        return f"With perfect play, the better move improves the lead by {points}."

    def record(self) -> TurnLoss:
        played, best, most = self.played, self.best, greatest_loss(self.before)
        value, chance = played.value, played.win_chance
        losses = [played.loss, played.loss_low, played.loss_high]
        if self.value.gains:
            (size, error), chance_lost = self.value.estimate(), max(self.chance.size, 0.0)
            losses = [min(max(size + side * Z * error, 0.0), most) for side in (0, -1, 1)]
            # What neither move decides is shared out as the search saw it.
            chance *= (1 - chance_lost) / max(1 - self.chance.by_search, chance, 1e-9)
            value = chance if isinstance(self.before, tsuro.Game) else value
            # The playouts may have cleared the move.
            best = (best if losses[0] or chance_lost else played)._replace(
                value=min(value + losses[0], most), win_chance=min(chance + chance_lost, 1.0)
            )
        is_costly = self.is_costly()
        return TurnLoss(
            turn=self.number,
            seat=self.before.to_move or 0,
            move=played.move,
            value=value,
            best=best.move,
            best_value=best.value,
            loss=losses[0],
            win_chance=chance,
            best_win_chance=best.win_chance,
            loss_low=losses[1],
            loss_high=losses[2],
            exact=self.is_exact,
            playouts=2 * len(self.value.gains),
            costly=is_costly,
            reason=self.reason() if is_costly else "",
        )


def _searched(game: Game, search_for: Callable[[Game], Search]) -> tuple[_Turn, int]:
    """Takes back the game's last move and searches it. Also returns the work that took."""
    number, move = len(game.history), game.undo()
    # Other hands, in a reshuffled game, may not have allowed the move that was played.
    ranked = ranked_moves(game, search_for(game), move if move in game.legal_moves() else None)
    played = next((one for one in ranked if one.move == move), ranked[0]._replace(move=move))
    best = played if utility(played) >= utility(ranked[0]) else ranked[0]
    return _Turn(number, game.copy(), played, best), sum(one.samples for one in ranked)


def judged_turns(
    game: Game, search_for: Callable[[Game], Search], progress: bool | None
) -> list[TurnLoss]:
    """It undoes the game's moves."""
    count, turns, work = len(game.history), list[_Turn](), 0
    with Watcher(count * (1 + len(_ROUNDS)), progress, "step") as watcher:
        while len(turns) < count:
            watcher(len(turns))
            turn, samples = _searched(game, search_for)
            turns.insert(0, turn)
            work += samples
        for number, share in enumerate(_ROUNDS, 1):
            suspects = [turn for turn in turns if turn.may_be_costly()]
            for turn in suspects:
                turn.play_out(share * work / len(suspects), search_for(turn.before))
                watcher(number * count + turn.number)
        watcher(count * (1 + len(_ROUNDS)))
    return [turn.record() for turn in turns]
