"""What the search makes of a position, or of each turn of a game."""

from __future__ import annotations

import dataclasses
from typing import Any

from tilerules import _checked, _native, carcassonne
from tilerules.bots._players import Game, Greedy, Search, check_game
from tilerules.bots._ranking import ranked_moves, with_losses_played_out
from tilerules.bots._tables import JudgedTurns, Ranking
from tilerules.bots._turns import judged_turns

_USUAL_ITERATIONS = 2000
# A whole game of Carcassonne has many turns, and each iteration is slow.
_ITERATIONS_A_TURN = 170


def _usual_search(game: Game, by_turn: bool) -> Search:
    if by_turn and isinstance(game, carcassonne.Game):
        # The last three tiles are solved with 1,000.
        return Search(iterations=_ITERATIONS_A_TURN if sum(game.tiles_left.values()) > 2 else 1000)
    return Search(iterations=_USUAL_ITERATIONS)


def analyze(
    game: Game,
    search: Search | None = None,
    *,
    turns: bool | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> list[Any]:
    """Ranks the moves of a position, or judges each turn of a finished game.

    It returns a `RankedMove` for each legal move, the best first; or a `TurnLoss` for each turn.
    The list shows as a short table in a notebook, and with `print`.

    `turns=True` gives the turns so far of an unfinished game too. Each position is judged by
    `search`, from what its mover could see. The default has 2,000 iterations, but 170 for most
    turns of a whole game of Carcassonne. All cores are used unless `threads` is given.

    >>> from tilerules import bots, carcassonne
    >>> bots.analyze(carcassonne.Game(deck="E"))[0].move
    Move(2, 0, 1, ('bottom', None))
    """
    check_game(game)
    if not isinstance(search, Search | None):
        raise TypeError(f"search must be a Search or None, not {type(search).__name__}")
    if not isinstance(turns, bool | None):
        raise TypeError(f"turns must be True, False or None, not {type(turns).__name__}")
    game = game.copy()
    by_turn = game.is_over if turns is None else turns
    if threads is None:
        threads = max(search.threads if search else 1, _native.cores())
    threads = _checked.whole_number(threads, "threads", 1, 1024)

    def search_for(position: Game) -> Search:
        return dataclasses.replace(search or _usual_search(position, by_turn), threads=threads)

    if by_turn:
        return JudgedTurns(judged_turns(game.copy(), search_for, progress), game)
    own = search_for(game)
    ranked = ranked_moves(game, own, Greedy(own.seed)._choose(game))
    return Ranking(with_losses_played_out(game, ranked, own), game)
