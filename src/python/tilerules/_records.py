"""The named tuples that the extension returns."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    from tilerules._native import Board, CarcassonneTile, Move, Player, Region, Tile


class _Place(NamedTuple):
    player: int | str
    x: int
    y: int
    edge: str
    number: int | None


class Meeple(_Place):
    """A figure and where it stands. It unpacks to five values; `figure` is an attribute."""

    _figure = "meeple"

    def __new__(
        cls,
        player: int | str,
        x: int,
        y: int,
        edge: str,
        number: int | None,
        figure: str = "meeple",
    ) -> Meeple:
        meeple = super().__new__(cls, player, x, y, edge, number)
        if figure != cls._figure:
            meeple._figure = figure
        return meeple

    @property
    def figure(self) -> str:
        """Its kind: "meeple", "big", "abbot", "builder" or "pig"."""
        return self._figure

    def _replace(self, **changes: Any) -> Meeple:
        figure = changes.pop("figure", self.figure)
        return Meeple(*super()._replace(**changes), figure)

    __replace__ = _replace

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Meeple) and self.figure != other.figure:
            return False
        return super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__

    def __repr__(self) -> str:
        plain = super().__repr__()
        return plain if self.figure == "meeple" else f"{plain[:-1]}, figure={self.figure!r})"


class Award(NamedTuple):
    """Points for one player, with their reason.

    `turn` counts the turns played by then, and is None on a map. `kind` is a kind of region, one
    of the goods, or "start". `when` is "completed", "recalled", "end" or "start". `x` and `y` are
    the region's first square and `tiles` its size. `winners` has all who were paid for it.
    """

    turn: int | None
    player: int | str
    points: int
    kind: str
    when: str
    x: int | None
    y: int | None
    tiles: int | None
    winners: tuple[int | str, ...]
    reason: str
    region: Region | None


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

    def _repr_html_(self) -> str:
        return self.board.to_svg(self.players)._repr_html_()

    def _repr_svg_(self) -> str:
        return str(self.board.to_svg(self.players))


# Pickles name a class by its module, so that must be the public one.
Award.__module__ = Meeple.__module__ = CarcassonneTurn.__module__ = "tilerules.carcassonne"
TsuroTurn.__module__ = TurnResult.__module__ = "tilerules.tsuro"
