"""The named tuples that the extension returns."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from tilerules._native import Board, CarcassonneTile, Move, Player, Tile


class Meeple(NamedTuple):
    """A meeple and where it stands."""

    player: int | str
    x: int
    y: int
    edge: str
    number: int | None


class CarcassonneTurn(NamedTuple):
    """An entry of a Carcassonne game's history."""

    player: int
    tile: CarcassonneTile
    move: Move
    points: dict[int, int]
    discarded: list[str]


class TsuroTurn(NamedTuple):
    """An entry of a Tsuro game's history."""

    color: str
    tile: Tile
    eliminated: list[str]


class TurnResult(NamedTuple):
    """The five results of `play_a_turn`."""

    pile: list[Tile]
    players: list[Player]
    eliminated: list[Player]
    board: Board
    winners: list[Player] | Literal[False]

    @property
    def player_colors(self) -> list[str]:
        """The colours still in play, in order of play."""
        return [player.color for player in self.players]

    @property
    def eliminated_colors(self) -> list[str]:
        """The colours that are out."""
        return [player.color for player in self.eliminated]

    @property
    def winner_colors(self) -> list[str]:
        """The colours that have won; empty until the game is over."""
        return [player.color for player in self.winners or []]

    def _repr_svg_(self) -> str:
        return str(self.board.to_svg(self.players))


# Pickles name a class by its module, so that must be the public one.
Meeple.__module__ = CarcassonneTurn.__module__ = "tilerules.carcassonne"
TsuroTurn.__module__ = TurnResult.__module__ = "tilerules.tsuro"
