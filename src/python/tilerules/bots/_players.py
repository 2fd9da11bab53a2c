"""The three bots. Each choice depends on the bot's settings and on what the mover can see alone."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, overload

from tilerules import _checked, _native, carcassonne, tsuro
from tilerules._errors import RulesError

Game = carcassonne.Game | tsuro.Game
Move = carcassonne.Move | tsuro.Tile

_USUAL_SECONDS = 0.1


def check_game(game: object) -> None:
    if not isinstance(game, carcassonne.Game | tsuro.Game):
        raise TypeError(f"game must be a Game of Carcassonne or Tsuro, not {type(game).__name__}")


def game_as_seen(
    board: tsuro.Board, player: tsuro.Player, pile_size: int, colors: Iterable[str] | None
) -> tsuro.Game:
    """Some game that looks like this to the player."""
    if not isinstance(board, tsuro.Board) or not isinstance(player, tsuro.Player):
        raise TypeError(
            "choose_tile takes a Board, a Player and the size of the pile."
            " If you have plain data, convert it first with tilerules.tsuro.from_plain"
        )
    usual = [color for color in tsuro.COLORS if color in board.pawns]
    order = list(
        dict.fromkeys([*(usual if colors is None else colors), *board.pawns, player.color])
    )
    seat = order.index(player.color)
    others = [tsuro.Player(color) for color in order[seat + 1 :] + order[:seat]]
    in_play = board._colors_in_play()
    players = [player, *(other for other in others if other.color in in_play)]
    out = [other for other in others if other.color not in in_play]
    game = tsuro.Game.from_position(None, players, out, board, seed=0)
    size = _checked.whole_number(pile_size, "pile_size", 0, len(tsuro.TILES))
    if (len(game.pile), game.players[0].hand) != (size, player.hand):
        raise RulesError(
            f"with {len(board.tiles)} tiles laid and {len(players)} in play, the mover holds"
            f" {len(game.players[0].hand)} tiles and the pile {len(game.pile)},"
            f" not {len(player.hand)} and {size}"
        )
    return game


class _Bot:
    @overload
    def choose(self, game: carcassonne.Game) -> carcassonne.Move: ...
    @overload
    def choose(self, game: tsuro.Game) -> tsuro.Tile: ...
    def choose(self, game: Game) -> Move:
        """One of `game.legal_moves()`. The game is left as it is."""
        return self._choose(game)

    def choose_tile(
        self,
        board: tsuro.Board,
        player: tsuro.Player,
        pile_size: int,
        colors: Iterable[str] | None = None,
    ) -> tsuro.Tile:
        """A Tsuro move from what its player sees. `colors` is an unusual order of play."""
        order = None if colors is None else list(colors)
        game = game_as_seen(board, player, pile_size, order)
        if order is not None and sorted(order) != sorted(board.pawns):
            raise RulesError(f"colors must list each of {', '.join(board.pawns)} once")
        return self.choose(game)

    def _choose(self, game: Game) -> Move:
        raise NotImplementedError


@dataclass(frozen=True)
class Random(_Bot):
    """A bot that plays any legal move, each as likely as the others.

    >>> from tilerules import bots, tsuro
    >>> game = tsuro.Game(seed=1)
    >>> game.play(bots.Random(seed=7).choose(game))
    """

    seed: int = 0

    def __post_init__(self) -> None:
        _checked.seed(self.seed)

    def _choose(self, game: Game) -> Move:
        return _native.random_move(game, self.seed)


@dataclass(frozen=True)
class Greedy(_Bot):
    """A bot that plays the move after which the position looks best. It does not look ahead.

    >>> from tilerules import bots, carcassonne
    >>> bots.Greedy().choose(carcassonne.Game(deck="E"))
    Move(2, 0, 1, ('bottom', None))
    """

    seed: int = 0

    def __post_init__(self) -> None:
        _checked.seed(self.seed)

    def _choose(self, game: Game) -> Move:
        return _native.greedy_move(game, self.seed)


@dataclass(frozen=True)
class Search(_Bot):
    """The strongest bot. It tries its best moves on many deals of the hidden tiles, and solves
    endings exactly. The longer it has, the further ahead it looks.

    It stops after `seconds`, or after `iterations` tries, whichever is first; with neither, after
    0.1 seconds. With `iterations` alone its choice is repeatable, on any number of `threads`.

    >>> from tilerules import bots, carcassonne
    >>> game = carcassonne.Game(seed=1)
    >>> game.play(bots.Search(iterations=50).choose(game))
    """

    seconds: float | None = None
    iterations: int | None = None
    seed: int = 0
    threads: int = 1

    def __post_init__(self) -> None:
        if self.seconds is not None:
            _checked.positive(self.seconds, "seconds", 1e6)
        if self.iterations is not None:
            _checked.whole_number(self.iterations, "iterations", 1, 2**32 - 1)
        _checked.seed(self.seed)
        _checked.whole_number(self.threads, "threads", 1, 1024)

    def _rate(
        self, game: Game, kept: Move | None = None
    ) -> list[tuple[Any, float, float, float, int, bool]]:
        has_no_limit = self.seconds is None and self.iterations is None
        seconds = _USUAL_SECONDS if has_no_limit else self.seconds
        return _native.search_moves(game, seconds, self.iterations, self.seed, self.threads, kept)

    def _choose(self, game: Game) -> Move:
        best: Move = self._rate(game)[0][0]
        return best
