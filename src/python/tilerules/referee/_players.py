"""Players in Python: the protocol's five methods, the course's machine players, and bots."""

import random
from collections.abc import Sequence
from typing import Any

from tilerules import tsuro
from tilerules._errors import RulesError
from tilerules.bots._players import game_as_seen
from tilerules.tsuro import Board, Tile

METHODS = ("get_name", "initialize", "place_pawn", "play_turn", "end_game")


class Player:
    """The base class for your own player. You must write `play_turn`; the rest is optional.

    `color` is the player's colour, `colors` lists everyone's in order of play, and `random` is a
    `random.Random` made from `seed`.

    >>> from tilerules.referee import Player, RandomPlayer, play_game
    >>> class First(Player):
    ...     def play_turn(self, board, hand, pile_size):
    ...         return self.legal_moves(board, hand)[0]
    >>> play_game([First(seed=1), RandomPlayer(seed=2)], seed=3).faults
    []
    """

    color = ""
    colors: Sequence[str] = ()
    # For a subclass that does not call `__init__`.
    random = random.Random()

    def __init__(self, seed: int | None = None) -> None:
        self.random = random.Random(seed)

    def get_name(self) -> str:
        """Returns the player's name in the standings."""
        return type(self).__name__

    def initialize(self, color: str, colors: list[str]) -> None:
        """Called at the start of each game."""
        self.color, self.colors = color, colors

    def place_pawn(self, board: Board) -> tuple[int, int, int]:
        """Returns the `(x, y, port)` of a free start mark."""
        return self.random.choice(board.free_start_marks())

    def play_turn(self, board: Board, hand: list[Tile], pile_size: int) -> Tile:
        """Returns a tile of the hand, in the rotation in which it is to be placed."""
        raise NotImplementedError(f"{type(self).__name__} has no play_turn")

    def end_game(self, board: Board, winners: list[str]) -> None:
        """Called at the end of each game, with the final board and the winners' colours."""

    def legal_moves(self, board: Board, hand: Sequence[Tile]) -> list[Tile]:
        """Every tile and rotation that this player may place."""
        if not self.color:
            raise RulesError(
                "this player has no color: its initialize must call super().initialize(...)"
            )
        return tsuro.legal_plays(tsuro.Player(self.color, hand), board)


class RandomPlayer(Player):
    """A player that makes a random legal move.

    >>> from tilerules.referee import RandomPlayer, play_game
    >>> play_game([RandomPlayer(seed=1), RandomPlayer(seed=2)], seed=3).names
    ['RandomPlayer', 'RandomPlayer (2)']
    """

    def play_turn(self, board: Board, hand: list[Tile], pile_size: int) -> Tile:
        """A legal tile, chosen at random."""
        return self.random.choice(self.legal_moves(board, hand))


class MostSymmetric(Player):
    """A player that places the legal tile with the fewest rotations that look different.

    >>> from tilerules.referee import MostSymmetric, RandomPlayer, play_game
    >>> play_game([MostSymmetric(seed=1), RandomPlayer(seed=2)], seed=3).winners
    ['RandomPlayer']
    """

    def play_turn(self, board: Board, hand: list[Tile], pile_size: int) -> Tile:
        """The most symmetric legal tile. In a tie, it is the first of them."""
        return min(self.legal_moves(board, hand), key=lambda tile: len(tile.rotations()))


class LeastSymmetric(Player):
    """A player that places the legal tile with the most rotations that look different.

    >>> from tilerules.referee import LeastSymmetric, RandomPlayer, play_game
    >>> play_game([LeastSymmetric(seed=1), RandomPlayer(seed=2)], seed=3).winners
    ['LeastSymmetric']
    """

    def play_turn(self, board: Board, hand: list[Tile], pile_size: int) -> Tile:
        """The least symmetric legal tile. In a tie, it is the first of them."""
        return max(self.legal_moves(board, hand), key=lambda tile: len(tile.rotations()))


class _BotPlayer(RandomPlayer):
    """Shows a bot a game that agrees with all that its player sees."""

    def __init__(self, bot: Any, seed: int | None) -> None:
        super().__init__(seed)
        self._bot = bot

    def get_name(self) -> str:
        return type(self._bot).__name__

    def play_turn(self, board: Board, hand: list[Tile], pile_size: int) -> Tile:
        try:
            game = game_as_seen(board, tsuro.Player(self.color, hand), pile_size, self.colors)
        except RulesError:
            # Another referee may deal in a way that no game of ours does.
            return super().play_turn(board, hand, pile_size)
        tile: Tile = self._bot.choose(game.determinized(self.random.getrandbits(64)))
        return tile


def as_player(given: Any, seed: int | None = None) -> Any:
    if isinstance(given, type):
        raise TypeError(f"{given.__name__} is a class: give a player, as in {given.__name__}()")
    missing = [name for name in METHODS if not callable(getattr(given, name, None))]
    if missing and not callable(getattr(given, "choose", None)):
        raise TypeError(
            f"{type(given).__name__} is not a player: it lacks {', '.join(missing)}."
            " It is not a bot either: it lacks choose"
        )
    return _BotPlayer(given, seed) if missing else given
