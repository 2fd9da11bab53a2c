"""The named tuples that the extension returns."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, cast

if TYPE_CHECKING:
    from tilerules._native import Board, CarcassonneTile, Move, Player, Region, Tile


class _Place(NamedTuple):
    player: int | str
    x: int
    y: int
    edge: str
    number: int | None


class _PlaceAndFigure(NamedTuple):
    player: int | str
    x: int
    y: int
    edge: str
    number: int | None
    figure: str


class Meeple(_Place):
    """A figure and where it stands.

    `figure` is "meeple", "big", "abbot", "builder" or "pig". An ordinary meeple is a tuple of five
    values. Any other figure has its name as a sixth value.

    >>> from tilerules.carcassonne import Meeple
    >>> player, x, y, edge, number = Meeple("red", 0, 1, "left", 1)
    >>> Meeple("red", 0, 1, "left", 1, "big").figure
    'big'
    """

    def __new__(
        cls,
        player: int | str,
        x: int,
        y: int,
        edge: str,
        number: int | None,
        figure: str = "meeple",
    ) -> Meeple:
        if figure == "meeple":
            return tuple.__new__(Meeple, (player, x, y, edge, number))
        values = player, x, y, edge, number, figure
        return cast(Meeple, tuple.__new__(OtherFigure, values))

    @property
    def figure(self) -> str:
        """Which kind of figure it is."""
        return "meeple"

    @classmethod
    def _make(cls, values: Iterable[Any]) -> Meeple:  # type: ignore[override]
        return Meeple(*values)

    def _replace(self, **changes: Any) -> Meeple:
        return Meeple(**self._asdict() | changes)

    __replace__ = _replace

    def __reduce__(self) -> tuple[Any, ...]:
        return Meeple, tuple(self)

    def __setstate__(self, state: dict[str, str]) -> None:
        """A pickle of version 2 has the figure apart from the five values."""
        self.__dict__.update(state)
        self.__class__ = _StoredFigure  # type: ignore[assignment]


class OtherFigure(Meeple, _PlaceAndFigure):  # type: ignore[misc]
    """A Meeple that is not a plain one."""

    _fields = _PlaceAndFigure._fields  # type: ignore[assignment]
    figure = _PlaceAndFigure.figure

    def __repr__(self) -> str:
        values = ", ".join(
            f"{name}={value!r}" for name, value in zip(self._fields, self, strict=True)
        )
        return f"Meeple({values})"


class _StoredFigure(OtherFigure):
    """Out of a pickle of version 2, whose tuple is made before its figure is known."""

    @property
    def figure(self) -> str:  # type: ignore[override]
        return str(self.__dict__["_figure"])

    def __iter__(self) -> Iterator[Any]:
        return iter((self.player, self.x, self.y, self.edge, self.number, self.figure))

    def __len__(self) -> int:
        return 6

    def __getitem__(self, index: Any) -> Any:
        return (*self,)[index]

    def __eq__(self, other: object) -> bool:
        return (*self,) == other

    def __ne__(self, other: object) -> bool:
        return (*self,) != other

    def __hash__(self) -> int:
        return hash((*self,))


class TileId(str):
    """An id that tilerules returned. It means that tile, even if a course reuses the name."""

    __slots__ = ()


class Award(NamedTuple):
    """Points for one player, with the reason for them.

    `turn` is the number of turns played so far, or None on a map. `kind` is a kind of region, one
    of the goods, or "start". `when` is "completed", "recalled", "end" or "start". `x` and `y` give
    the region's first square, and `tiles` is its size. `winners` lists everyone who got points for
    it.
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
