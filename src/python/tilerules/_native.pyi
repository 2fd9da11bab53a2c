from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Literal, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from tilerules._display import Picture, Replay
from tilerules._records import Award, CarcassonneTurn, Meeple, TsuroTurn, TurnResult
from tilerules.bots import TurnLoss

__all__ = [
    "CARCASSONNE_TILES",
    "COLORS",
    "COURSE_TILES",
    "ENCODING_VERSION",
    "MAX_TEXT_BYTES",
    "TSURO_TILES",
    "Board",
    "CarcassonneGame",
    "CarcassonneMap",
    "CarcassonneTile",
    "Encoder",
    "Move",
    "Player",
    "Referee",
    "Region",
    "Rows",
    "Rules",
    "Tile",
    "TileSet",
    "TsuroGame",
    "__version__",
    "carcassonne_hand",
    "carcassonne_panel",
    "carcassonne_sheet",
    "connect",
    "cores",
    "decode",
    "editor_map",
    "editor_picture",
    "from_xml",
    "greedy_move",
    "image_tag",
    "legal_play",
    "legal_plays",
    "message_span",
    "play_a_turn",
    "play_out",
    "random_move",
    "read_call",
    "read_reply",
    "reason_for",
    "saved_format",
    "search_moves",
    "simulate_carcassonne",
    "simulate_tsuro",
    "to_xml",
    "tsuro_panel",
    "tsuro_sheet",
    "write_call",
    "write_reply",
]

__version__: str
MAX_TEXT_BYTES: int
ENCODING_VERSION: int
CARCASSONNE_TILES: tuple[CarcassonneTile, ...]
COURSE_TILES: tuple[CarcassonneTile, ...]
TSURO_TILES: tuple[Tile, ...]
COLORS: tuple[str, ...]

_Text: TypeAlias = str | bytes | bytearray
_Square: TypeAlias = tuple[int, int]
_Triple: TypeAlias = tuple[int, int, int]
_RoadStep: TypeAlias = tuple[int, int, int, int]
_City: TypeAlias = tuple[bool, set[_Triple]]
_Marked: TypeAlias = Region | Move | Meeple | _RoadStep | _Triple | _Square
_Highlight: TypeAlias = _City | _Marked | Iterable[_Marked]
_Tile: TypeAlias = CarcassonneTile | str | int
_Deck: TypeAlias = Iterable[_Tile]
_Placed: TypeAlias = (
    tuple[int | str, int, int, str | int]
    | tuple[int | str, int, int, str | int, int | None]
    | tuple[int | str, int, int, str | int, int | None, str]
)
_Game: TypeAlias = CarcassonneGame | TsuroGame
_Window: TypeAlias = tuple[int, int, int, int]
_XmlValue: TypeAlias = Tile | Board | Player | int | str | Sequence[_XmlValue]

@final
class CarcassonneTile:
    """A Carcassonne tile in one rotation, such as `CarcassonneTile("tile13")`.

    Its name may also be a letter from "A" to "X" or an expansion's id such as "IK", with
    quarter turns as in "D1". `rotation` turns it further clockwise. A tile never changes, and
    two are equal when they look the same.
    """
    def __new__(cls, letter: str | CarcassonneTile, rotation: int = 0) -> CarcassonneTile: ...
    @property
    def letter(self) -> str:
        """The id of its kind: "A" to "X" in the base game."""
    @property
    def rotation(self) -> int:
        """How far it is turned: the fewest clockwise quarter turns that make its kind look like
        this.
        """
    @property
    def count(self) -> int:
        """How many of this kind the box holds, the start tile included."""
    @property
    def description(self) -> str:
        """What it shows as it lies, in the words of a tile file: "city N, road EW"."""
    def get_edge(self, side: int) -> Literal["grass", "grass+road", "city", "river"]:
        """What a side shows: "grass", "grass+road", "city" or "river"."""
    def edge_has_road(self, side: int) -> bool:
        """Whether a road crosses this side."""
    def edge_has_city(self, side: int) -> bool:
        """Whether this side is city."""
    def edge_has_river(self, side: int) -> bool:
        """Whether a river crosses this side."""
    def has_crossroads(self) -> bool:
        """Whether three or more roads meet here."""
    def has_cloister(self) -> bool:
        """Whether a cloister stands in the centre."""
    def has_pennant(self) -> bool:
        """Whether its city has a pennant."""
    def has_garden(self) -> bool:
        """Whether a garden lies on it."""
    def has_inn(self) -> bool:
        """Whether one of its roads has an inn."""
    def has_cathedral(self) -> bool:
        """Whether its city has a cathedral."""
    def road_get_connection(self, from_side: int) -> int:
        """The road's other side, or -1 where it ends on this tile. No road there is a
        RulesError.
        """
    def city_connects(self, sideA: int, sideB: int) -> bool:
        """Whether the sides are the same side, or one city on this tile."""
    def rotate(self) -> CarcassonneTile:
        """A new tile, a quarter turn clockwise from this one."""
    def to_svg(self, *, spots: bool = False, size: int | None = None) -> Picture:
        """A picture of the tile, `size` pixels wide. `spots=True` names each place for a meeple."""
    def to_text(self) -> str:
        """The tile as three lines of text."""
    def _repr_html_(self) -> str: ...
    def _repr_svg_(self) -> str: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class TileSet:
    """A box of tiles, read from the text of a tile file, such as "use base\nZ 2 city N, road S".
    Raises FormatError at the first fault. `Rules(tiles=...)` plays with it.
    """
    def __new__(cls, text: _Text) -> TileSet: ...
    @property
    def counts(self) -> dict[str, int]:
        """`{id: count}`, the start tile included."""
    @property
    def start(self) -> CarcassonneTile:
        """The tile that a map begins with."""
    @property
    def names(self) -> dict[str, CarcassonneTile]:
        """A course's own identifiers, as `{name: tile}`. A number is given as its digits."""
    @property
    def anticlockwise(self) -> bool:
        """Whether the rotation that goes with a name turns anticlockwise."""
    def with_names(
        self, names: Mapping[Any, _Tile], *, anticlockwise: bool | None = None
    ) -> TileSet:
        """The same box with a course's own identifiers, `{name or number: tile}`. With
        `anticlockwise`, the rotation that goes with a name turns that way; None keeps the
        direction.
        """
    def tile(self, name: _Tile, rotation: int = 0) -> CarcassonneTile:
        """The tile with this id or name, turned `rotation` times in the box's direction."""
    def to_text(self) -> str:
        """A tile file that gives this box."""
    def to_svg(self, *, size: int | None = None) -> Picture:
        """A picture of every kind with its id, count and names, `size` pixels a tile."""
    def _repr_html_(self) -> str: ...
    def _repr_svg_(self) -> str: ...
    def __len__(self) -> int: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Rules:
    """The rules of a Carcassonne game, where editions and boxes differ. The defaults are today's
    base game.

    `expansions` has any of "river", "river_classic", "abbot", "inns_cathedrals" and
    "traders_builders", and `without` those of their figures that nobody has. `tiles` is a
    TileSet that takes the place of the whole box.
    """
    def __new__(
        cls,
        farmer_edition: int = 3,
        small_city_points: int = 4,
        *,
        expansions: Iterable[str] = (),
        without: Iterable[str] = (),
        farmers: bool = True,
        river_clearance: bool = False,
        tiles: TileSet | None = None,
    ) -> Rules: ...
    @property
    def expansions(self) -> tuple[str, ...]:
        """The names of the expansions in play, as a tuple in a fixed order."""
    @property
    def without(self) -> tuple[str, ...]:
        """The names of the expansions' figures that are left out, as a tuple in a fixed order."""
    @property
    def farmers(self) -> bool:
        """Whether figures may stand on fields."""
    @property
    def river_clearance(self) -> bool:
        """Whether the river follows JCloisterZone's stricter rule."""
    @property
    def tiles(self) -> TileSet:
        """The box: the one that was given, or else that of the expansions."""
    @property
    def figures(self) -> list[str]:
        """The kinds of figure that each player has."""
    @property
    def farmer_edition(self) -> int:
        """Which edition's rule scores the farmers.

        3: a field pays 3 for each completed city beside it. 2: the same, but a city pays a
        player once. 1: a completed city pays 4 to the majority of all the farmers round it.
        """
    @property
    def small_city_points(self) -> int:
        """What a completed city of two tiles is worth: 4, or 2 under the old rule."""
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Region:
    """A road, city, cloister, garden or field, which is the reason behind a score. `str` says it
    in words. It does not follow later changes to its map.
    """
    @property
    def kind(self) -> Literal["road", "city", "cloister", "garden", "field"]:
        """ "road", "city", "cloister", "garden" or "field"."""
    @property
    def open_edges(self) -> frozenset[_Triple]:
        """The `(x, y, side)` at which it meets the rim of a tile and joins nothing."""
    @property
    def cities(self) -> list[Region]:
        """For a field, the Region of each city that it borders, complete or not."""
    @property
    def has_inn(self) -> bool:
        """Whether a road has an inn."""
    @property
    def has_cathedral(self) -> bool:
        """Whether a city has a cathedral."""
    @property
    def goods(self) -> dict[str, int]:
        """How many symbols of "wine", "grain" and "cloth" a city has."""
    @property
    def tiles(self) -> frozenset[_Square]:
        """The `(x, y)` of each of its tiles. A cloister's include its filled neighbours."""
    @property
    def spots(self) -> list[tuple[int, int, str, int | None]]:
        """One `(x, y, edge, number)` for each of its parts, sorted."""
    @property
    def complete(self) -> bool:
        """Whether it is finished. A field never is."""
    @property
    def pennants(self) -> int:
        """How many pennants a city has."""
    @property
    def meeples(self) -> list[Meeple]:
        """Its meeples, sorted by square."""
    @property
    def points(self) -> int:
        """What it pays each winner, without a pig: in full if it is complete, else at the end of
        the game.
        """
    @property
    def winners(self) -> list[int | str]:
        """The players who have or share the majority in it, sorted."""
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class CarcassonneMap:
    """A Carcassonne map: the tiles on the table, and the meeples on them. A new one has tile01
    at (0, 0). x grows east and y grows north.

    A turn is `add_tile`, then `place_meeple` if wanted, then `score_completed` and
    `recover_meeples` in either order. The map keeps no supply and no running score.
    """

    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(cls, rules: Rules | None = None) -> CarcassonneMap: ...
    @staticmethod
    def from_position(
        tiles: Mapping[_Square, _Tile], meeples: Iterable[_Placed] = (), rules: Rules | None = None
    ) -> CarcassonneMap:
        """A table as it lies: `{(x, y): tile}`, and `(player, x, y, edge, number)` for each
        meeple, with its figure as an optional sixth. Order does not matter, and no start tile
        is needed.

        Until a tile is added, `score_completed` counts every completed region with meeples in
        it.
        """
    @staticmethod
    def from_notation(text: _Text, rules: Rules | None = None) -> CarcassonneMap:
        """Reads rows of tiles such as "D0 U1", with "." for an empty square, and lines such as
        "meeple red (0, 0) top". Raises FormatError, which gives the line and column.
        """
    def to_notation(self) -> str:
        """A short text from which `from_notation` makes an equal map."""
    @property
    def rules(self) -> Rules:
        """The rules that it scores by."""
    def get(self, x: int, y: int) -> CarcassonneTile | None:
        """The tile on a square, or None."""
    def get_all_coords(self) -> set[_Square]:
        """A new set of the `(x, y)` of every tile."""
    def find_map_border(self) -> set[_Square]:
        """A new set of the empty squares that share a side with a tile."""
    def add(
        self,
        x: int,
        y: int,
        tile: _Tile,
        confirm: bool = True,
        tryOnly: bool = False,
    ) -> bool:
        """Adds a tile if it fits, and says whether it did.

        `tryOnly=True` only asks. `confirm=False` checks nothing: it places apart from the
        rest, against a wrong edge, or over a tile without a meeple.
        """
    def trace_road_one_direction(self, x: int, y: int, side: int) -> list[_RoadStep]:
        """Follows the road that leaves (x, y) by `side`, and returns a list of its steps.

        A step is `(x, y, from_side, to_side)` for each tile that the road enters. It stops at
        an empty square, at the road's end (`to_side` is -1), or after a full loop.
        """
    def trace_road(self, x: int, y: int, side: int) -> list[_RoadStep]:
        """The steps of the whole road, in the direction of `side`: the part behind this tile,
        the tile itself, and the part ahead.
        """
    def trace_city(self, x: int, y: int, side: int) -> _City:
        """Finds the city at a side of a tile. Returns whether it is complete, and the set of its
        `(x, y, side)` edges.
        """
    def add_tile(self, tile: _Tile, rotation: int, x: int, y: int) -> None:
        """Adds a tile, a letter or a name such as "tile13", turned further by `rotation`. Raises
        IllegalMoveError if it does not fit.
        """
    def legal_placements(self, tile: _Tile) -> list[_Triple]:
        """Every way to lay a tile, as a sorted list of `(rotation, x, y)` for `add_tile`.
        Rotations that look alike are listed once.
        """
    def place_meeple(
        self,
        player: int | str,
        edge: str | int,
        number: int | None = None,
        *,
        figure: str = "meeple",
    ) -> None:
        """Puts a meeple on the just-placed tile, or raises IllegalMoveError.

        `edge` is "top", "right", "bottom", "left", "center" or "inner", after rotation. A
        road or river edge needs `number`: 0, 1 or 2 going clockwise, where 1 is the road.
        With expansions, `figure` may be "big", "abbot", "builder" or "pig".
        """
    def legal_meeple_spots(
        self, player: int | str | None = None, *, figure: str = "meeple"
    ) -> list[tuple[str, int | None]]:
        """Where a figure may go on the tile just laid: one `(edge, number)` for each region. A
        builder or a pig needs its `player`.
        """
    def recall_abbot(self, player: int | str) -> Meeple:
        """Takes a player's abbot off the map instead of placing a meeple, and returns him. His
        points are among those of `score_completed`.
        """
    def score_completed(self) -> dict[int | str, int]:
        """The points for the regions that the tile just laid has completed, as `{player:
        points}`.
        """
    def recover_meeples(self) -> list[Meeple]:
        """Takes the meeples off all completed regions, and returns them sorted by square."""
    def score_final(self) -> dict[int | str, int]:
        """The points for fields and unfinished regions if the game ended now, as `{player:
        points}`.
        """
    def completed_awards(self) -> list[Award]:
        """The reasons for `score_completed`, as Award records."""
    def final_awards(self) -> list[Award]:
        """The reasons for `score_final`, as Award records."""
    def meeples(self) -> list[Meeple]:
        """The meeples on the map, sorted by square."""
    def regions(self) -> list[Region]:
        """Every road, city, cloister, garden and field."""
    def completed_regions(self) -> list[Region]:
        """The regions that the just-placed tile completed; the same after their meeples are
        recovered.
        """
    def region_at(self, x: int, y: int, edge: str | int, number: int | None = None) -> Region:
        """The region at a spot of any tile, named as for `place_meeple`."""
    def to_svg(
        self,
        highlight: _Highlight | None = None,
        *,
        placements: _Tile | None = None,
        spots: bool = False,
        window: _Window | None = None,
        size: int | None = None,
    ) -> Picture:
        """A picture of the map, `size` pixels a tile.

        `highlight` is the result of a trace, or one or more regions, moves, meeples,
        placements or squares. `placements` is a tile whose legal placements are marked, or
        whose moves those are. `spots=True` names the legal meeple spots. `window` is `(x_min,
        y_min, x_max, y_max)`.
        """
    def copy(self) -> CarcassonneMap:
        """An independent copy, with the turn under way."""
    def _repr_html_(self) -> str: ...
    def _repr_svg_(self) -> str: ...
    def _course_diagram(self) -> str: ...
    def __len__(self) -> int: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __copy__(self) -> CarcassonneMap: ...
    def __deepcopy__(self, memo: object, /) -> CarcassonneMap: ...

@final
class Move:
    """One turn of Carcassonne: how the current tile is turned, its square, and perhaps a meeple.
    `meeple` is its place on the tile, as an `(edge, number)` pair, or None.

    With expansions, `figure` says what is put there, and `recall=True` takes the abbot home
    instead. Such a move unpacks to all six values, and any other to four.
    """
    def __new__(
        cls,
        rotation: int,
        x: int,
        y: int,
        meeple: tuple[str | int, int | None] | None = None,
        figure: str = "meeple",
        recall: bool = False,
    ) -> Move: ...
    @property
    def rotation(self) -> int:
        """Quarter turns clockwise, 0 to 3."""
    @property
    def x(self) -> int:
        """The square's column, growing east."""
    @property
    def y(self) -> int:
        """The square's row, growing north."""
    @property
    def meeple(self) -> tuple[str, int | None] | None:
        """The figure's place on the tile, as `(edge, number)` with a lower-case edge; or None."""
    @property
    def figure(self) -> str:
        """What goes to `meeple`: "meeple", "big", "abbot", "builder" or "pig"."""
    @property
    def recall(self) -> bool:
        """Whether the player's abbot comes home."""
    def __iter__(self) -> Iterator[Any]: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class CarcassonneGame:
    """A whole game for 2 to 5 players, given as a count or a list of names. Each has a seat,
    numbered from 0, and 7 meeples.

    `deck` is the tiles in drawing order, without the start tile. Without it the box is
    shuffled, the same way each time for the same `seed`.
    """

    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(
        cls,
        players: int | Iterable[str] = 2,
        *,
        seed: int | None = None,
        deck: _Deck | None = None,
        rules: Rules | None = None,
    ) -> CarcassonneGame: ...
    @staticmethod
    def from_position(
        map: CarcassonneMap,
        players: int | Iterable[str] = 2,
        *,
        scores: Iterable[int] | None = None,
        current_player: int = 0,
        goods: Iterable[Mapping[str, int]] | None = None,
        second_turn: bool = False,
        seed: int | None = None,
        deck: _Deck | None = None,
    ) -> CarcassonneGame:
        """A game that goes on from a map, with that map's rules, between two turns.

        The map's players are seats, or the names in `players`. `scores` and `goods` have an
        item for each seat. Without a `deck`, what the box has left is shuffled.
        """
    @staticmethod
    def simulated(
        index: int, players: int | Iterable[str] = 2, *, seed: int = 0, rules: Rules | None = None
    ) -> CarcassonneGame:
        """The finished game behind row `index` of `simulate` with the same arguments."""
    @classmethod
    def from_json(cls, text: _Text) -> CarcassonneGame:
        """Loads a saved game, checking every move. Raises FormatError at the first fault."""
    @classmethod
    def from_jcz(cls, text: _Text) -> CarcassonneGame:
        """Loads a save of JCloisterZone 4 to 6, checking every move. A turn that is not finished
        is left out. Raises FormatError at the first fault, or for anything that tilerules
        lacks.
        """
    @property
    def names(self) -> list[str] | None:
        """The players' names by seat; None if they were given as a count."""
    @property
    def is_second_turn(self) -> bool:
        """Whether the mover's builder has earned this turn."""
    @property
    def figures_left(self) -> list[list[str]]:
        """Each player's other figures that are not on the map, such as ["big", "pig"]."""
    @property
    def goods(self) -> list[dict[str, int]]:
        """Each player's tokens, as `{"wine": 0, "grain": 2, "cloth": 1}`."""
    @property
    def players(self) -> int:
        """The number of players."""
    @property
    def rules(self) -> Rules:
        """The rules that it scores by."""
    @property
    def current_player(self) -> int:
        """The number of the player to move."""
    @property
    def current_tile(self) -> CarcassonneTile | None:
        """The tile to place, at rotation 0; None once the game is over."""
    @property
    def meeples_left(self) -> list[int]:
        """Each player's supply of plain meeples."""
    @property
    def tiles_left(self) -> dict[str, int]:
        """The tiles still to be drawn, as `{letter: count}`. The current tile is not among them."""
    @property
    def discarded(self) -> list[str]:
        """The letters of all tiles so far that fitted nowhere."""
    @property
    def is_over(self) -> bool:
        """Whether the deck has run out."""
    @property
    def winners(self) -> list[int]:
        """The players with the most points; empty until the end."""
    @property
    def map(self) -> CarcassonneMap:
        """A copy of the map: changing it does not change the game."""
    @property
    def history(self) -> list[CarcassonneTurn]:
        """The turns played, each with `player`, `tile`, `move`, `points` and `discarded`."""
    @property
    def scores(self) -> list[int]:
        """The totals so far, by player. They include the end scoring once the game is over."""
    def awards(self, *, final: bool = False) -> list[Award]:
        """The reason for every point, as Award records that add up to `scores`. With
        `final=True` they add up to `final_scores()`.
        """
    def fits(self, x: int, y: int) -> dict[str, int]:
        """The tiles of `tiles_left` that could be laid on a square now, as `{letter: count}`."""
    def dead_squares(self) -> set[tuple[int, int]]:
        """The `(x, y)` of the empty squares beside the map that nothing can fill any more:
        neither the current tile nor one that is left.
        """
    def completion_chances(self, playouts: int = 200, *, seed: int = 0) -> dict[Region, float]:
        """The chance that each unfinished road, city, cloister and garden will be completed, as
        `{region: chance}`.

        It is the share of `playouts` reshuffled games between `bots.Greedy` players in which
        it was.
        """
    def final_scores(self) -> list[int]:
        """The totals by player if the game ended now."""
    def legal_moves(self) -> list[Move]:
        """Each distinct legal move once, in a stable order."""
    def is_legal(self, move: Move) -> bool:
        """Whether `play` would take the move, in any spelling."""
    def play(self, move: Move) -> None:
        """Plays a whole turn, or raises IllegalMoveError and changes nothing."""
    def undo(self) -> Move:
        """Takes back the last move and returns it."""
    @property
    def seats(self) -> int:
        """How many seats there are."""
    @property
    def to_move(self) -> int | None:
        """The seat that is to move; None once the game is over."""
    @property
    def results(self) -> list[float] | None:
        """Each seat's share of the win, in equal parts for a tie; None until the game is over."""
    def canonical(self, move: Move) -> Move:
        """The move as `legal_moves` lists it. Raises IllegalMoveError if it is not legal."""
    def key(self) -> int:
        """A number that stands for the position, to use as a key in a dict or a set.

        It has 64 bits, and is the same however the position was reached. The hidden order of
        the tiles still to be drawn does not count.
        """
    def determinized(self, seed: int | None = None) -> CarcassonneGame:
        """A copy in which all that the mover cannot see is reshuffled, the same way for the same
        `seed`.
        """
    def set_current_tile(self, tile: _Tile) -> None:
        """Takes a tile of this kind from the deck as the current one, and puts the other back.

        If it fits nowhere it is discarded and the next is drawn, as in play.
        """
    def playouts(
        self,
        n: int,
        *,
        seed: int = 0,
        threads: int | None = None,
        first: Move | None = None,
        progress: bool | None = None,
    ) -> NDArray[np.int32]:
        """Plays on at random `n` times, reshuffling the unseen tiles each time, and returns the
        final scores as `simulate` does. With `first`, each playout begins with that move.
        """
    def to_json(self) -> str:
        """The set-up and moves as readable JSON."""
    def to_svg(
        self,
        highlight: _Highlight | Mapping[Region, float] | None = None,
        *,
        placements: bool = False,
        counts: bool = False,
        window: _Window | None = None,
        size: int | None = None,
    ) -> Picture:
        """A picture of the map and the scores. `placements=True` marks where the current tile
        fits, and `counts=True` how many of the tiles left fit each square. `highlight` may be
        what `completion_chances` gives. The rest is as for `CarcassonneMap.to_svg`.
        """
    def replay(self, analysis: Iterable[TurnLoss] | None = None) -> Replay:
        """The game so far as self-contained HTML, with a slider to step through it.

        With `analysis`, the list that `bots.analyze` gives for its turns, costly moves are
        marked.
        """
    def copy(self) -> CarcassonneGame:
        """An independent copy."""
    def _repr_html_(self) -> str: ...
    def _repr_svg_(self) -> str: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __copy__(self) -> CarcassonneGame: ...
    def __deepcopy__(self, _memo: object, /) -> CarcassonneGame: ...

@final
class Tile:
    """A Tsuro tile in one rotation: four paths, each a pair of ports. The ports are numbered 0
    to 7, clockwise from the top left. `==` compares tiles as they lie, and `same_tile` in any
    rotation.
    """
    def __new__(cls, paths: Iterable[Iterable[int]]) -> Tile: ...
    @staticmethod
    def parse(text: _Text) -> Tile:
        """Reads a tile as the assignment writes it: "((0 1) (2 3) (4 5) (6 7))"."""
    @property
    def paths(self) -> tuple[tuple[int, int], ...]:
        """The sorted tuple of sorted pairs of ports."""
    def same_tile(self, other: Tile) -> bool:
        """Whether the tiles are equal up to rotation."""
    def rotate(self, turns: int = 1) -> Tile:
        """The tile turned clockwise: each quarter turn makes port p into p+2 mod 8."""
    def rotations(self) -> list[Tile]:
        """The rotations that look different, this one first and then clockwise."""
    def to_svg(self, *, ports: bool = False, size: int | None = None) -> Picture:
        """A picture of the tile, `size` pixels wide. `ports=True` numbers its ports."""
    def _repr_html_(self) -> str: ...
    def _repr_svg_(self) -> str: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Player:
    """A Tsuro player: a colour, a hand of at most three tiles, and whether they have the dragon."""
    def __new__(cls, color: str, hand: Iterable[Tile] = (), has_dragon: bool = False) -> Player: ...
    @property
    def color(self) -> str:
        """The player's name."""
    @property
    def hand(self) -> tuple[Tile, ...]:
        """The tiles held, as a tuple; the last drawn is last."""
    @property
    def has_dragon(self) -> bool:
        """Whether the player holds the dragon tile, and so draws first."""
    def _without(self, tile: Tile) -> Player:
        """The player once the tile has left the hand. IllegalMoveError if it is not there."""
    def to_svg(self, *, size: int | None = None) -> Picture:
        """A picture of the pawn and the hand."""
    def _repr_html_(self) -> str: ...
    def _repr_svg_(self) -> str: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Board:
    """The 6x6 board: `tiles` is `{(x, y): Tile}` and `pawns` is `{color: (x, y, port)}`.

    x is the column from the left and y the row from the top. A pawn in play is on a port of
    the empty square that it faces.
    """
    def __new__(
        cls, tiles: Mapping[_Square, Tile] | None = None, pawns: Mapping[str, _Triple] | None = None
    ) -> Board: ...
    @property
    def tiles(self) -> Mapping[_Square, Tile]:
        """The tiles that have been laid, as a read-only `{(x, y): Tile}`."""
    @property
    def pawns(self) -> Mapping[str, _Triple]:
        """Where the pawns stand, as a read-only `{color: (x, y, port)}`. An eliminated pawn is
        on a filled square.
        """
    def with_pawn(self, color: str, x: int, y: int, port: int) -> Board:
        """A new board with a pawn on a free start mark."""
    def free_start_marks(self) -> list[_Triple]:
        """The `(x, y, port)` of each start mark that `with_pawn` would take."""
    def _judge_start(self, at: _Triple) -> Literal["free", "taken", "not on the edge"]:
        """Whether a pawn may start at `(x, y, port)`."""
    def _judge(
        self, player: Player, tile: Tile
    ) -> Literal["safe", "forced", "avoidable", "not in hand"]:
        """Why `legal_play` accepts a tile, as in the first two cases, or refuses it."""
    def _fatal_faces(self, player: Player) -> list[Tile]:
        """The distinct faces in the player's hand that would eliminate the player."""
    def _with_tile(self, player: Player, tile: Tile) -> Board:
        """The board after the player lays a tile, whether or not that is legal."""
    def _eliminated_by(self, player: Player, tile: Tile) -> list[str]:
        """The colours that go out if the player lays a tile, whether or not that is legal."""
    def _colors_in_play(self) -> list[str]:
        """The colours whose pawns are in play, in the order of `pawns`."""
    def _cropped_text(self) -> str:
        """What `print` shows, without the rows above and below all that is on the board."""
    def to_svg(
        self,
        players: Iterable[Player] | None = None,
        *,
        viewer: str | None = None,
        size: int | None = None,
    ) -> Picture:
        """A picture of the board, `size` pixels a tile, with the hands and dragon of any
        `players`. `viewer` is the colour of a player, who sees only the backs of the others'
        tiles.
        """
    def _repr_html_(self) -> str: ...
    def _repr_svg_(self) -> str: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class TsuroGame:
    """A whole game for 2 to 8 players, given as a count or a list of colours.

    `starts` is `{color: (x, y, port)}`, and `pile` is all 35 tiles before dealing. What is
    not given is picked at random, the same way each time for the same `seed`.
    """

    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(
        cls,
        players: int | Iterable[str] = 2,
        *,
        seed: int | None = None,
        starts: Mapping[str, _Triple] | None = None,
        pile: Iterable[Tile] | None = None,
    ) -> TsuroGame: ...
    @staticmethod
    def from_position(
        pile: Iterable[Tile] | None,
        players: Iterable[Player],
        eliminated: Iterable[Player],
        board: Board,
        *,
        seed: int | None = None,
    ) -> TsuroGame:
        """A game that goes on from the first four results of `play_a_turn`, or from a state like
        them.

        It needs all 35 tiles. With None as the pile, those that are missing are shuffled, by
        `seed` if given, and dealt to the short hands and then to the pile.
        """
    @staticmethod
    def simulated(index: int, players: int = 2, *, seed: int = 0) -> TsuroGame:
        """The finished game behind row `index` of `simulate` with the same arguments."""
    @classmethod
    def from_json(cls, text: _Text) -> TsuroGame:
        """Loads a saved game, checking every move. Raises FormatError at the first fault."""
    @property
    def colors(self) -> list[str]:
        """Every colour in seat order, which is the order of the columns of `playouts`."""
    @property
    def pile(self) -> list[Tile]:
        """The tiles to be drawn, the next one first."""
    @property
    def players(self) -> list[Player]:
        """The players in play; the first is to move."""
    @property
    def eliminated(self) -> list[Player]:
        """The players who are out, in the order in which they went."""
    @property
    def board(self) -> Board:
        """The tiles and pawns."""
    @property
    def winners(self) -> list[Player]:
        """The players who have won; empty until the end."""
    @property
    def current_player(self) -> Player | None:
        """The Player to move; None once the game is over."""
    @property
    def is_over(self) -> bool:
        """Whether the game has winners."""
    @property
    def history(self) -> list[TsuroTurn]:
        """The turns played, each with `color`, `tile` and `eliminated` (colours)."""
    def legal_moves(self) -> list[Tile]:
        """Every tile and rotation that the mover may place, in a stable order. Rotations that
        look alike are listed once.
        """
    def is_legal(self, tile: Tile) -> bool:
        """Whether `play` would take the tile as it lies."""
    def play(self, tile: Tile) -> None:
        """Plays a whole turn, or raises IllegalMoveError and changes nothing."""
    def set_next_draw(self, tile: Tile) -> None:
        """Makes this tile the next to be drawn, by moving it to the top of the pile.

        Any rotation names it. Raises RulesError if it is not in the pile.
        """
    def undo(self) -> Tile:
        """Takes back the last move and returns its tile."""
    @property
    def seats(self) -> int:
        """How many seats there are."""
    @property
    def to_move(self) -> int | None:
        """The seat that is to move; None once the game is over."""
    @property
    def results(self) -> list[float] | None:
        """Each seat's share of the win, in equal parts for a tie; None until the game is over."""
    def canonical(self, move: Tile) -> Tile:
        """The move as `legal_moves` lists it. Raises IllegalMoveError if it is not legal."""
    def key(self) -> int:
        """A number that stands for the position, to use as a key in a dict or a set.

        It has 64 bits, and is the same however the position was reached. The hidden order of
        the tiles still to be drawn does not count.
        """
    def determinized(self, seed: int | None = None) -> TsuroGame:
        """A copy in which all that the mover cannot see is reshuffled, the same way for the same
        `seed`.
        """
    def playouts(
        self,
        n: int,
        *,
        seed: int = 0,
        threads: int | None = None,
        first: Tile | None = None,
        progress: bool | None = None,
    ) -> NDArray[np.bool_]:
        """Plays on at random `n` times, reshuffling the pile and the other hands each time, and
        returns who won as `simulate` does. With `first`, each playout begins with that tile.
        """
    def to_json(self) -> str:
        """The set-up and moves as readable JSON."""
    def to_svg(self, *, viewer: str | None = None, size: int | None = None) -> Picture:
        """A picture of the board, the hands and the dragon, `size` pixels a tile. `viewer` is
        the colour of a player, who sees only the backs of the others' tiles.
        """
    def to_text(self, *, viewer: str | None = None) -> str:
        """What `print` shows, and then the hands: all of them, or only that of the colour
        `viewer`.
        """
    def replay(self, analysis: Iterable[TurnLoss] | None = None) -> Replay:
        """The game so far as self-contained HTML, with a slider to step through it.

        With `analysis`, the list that `bots.analyze` gives for its turns, costly moves are
        marked.
        """
    def copy(self) -> TsuroGame:
        """An independent copy."""
    def _repr_html_(self) -> str: ...
    def _repr_svg_(self) -> str: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __copy__(self) -> TsuroGame: ...
    def __deepcopy__(self, _memo: object, /) -> TsuroGame: ...

@final
class Referee:
    """Says whom to ask what in one game, and judges the replies."""
    def __new__(cls, seats: int, seed: int | None) -> Referee: ...
    def next_call(self) -> tuple[int, tuple[str, tuple[Any, ...]]] | None:
        """`(seat, (name, arguments))`, or None once everyone has heard the end."""
    def answer(self, value: object) -> None:
        """Takes what the player returned from that call."""
    def replace(self, reason: str, message: str) -> None:
        """Replaces the player who is being asked."""
    def faults(self) -> list[tuple[int, str, int, str, str]]:
        """`(seat, call, turns, reason, message)` for each player who was replaced."""
    def game(self) -> TsuroGame | None:
        """The game, once the pawns are placed."""

def write_call(name: str, arguments: Sequence[object]) -> str:
    """One line of XML for a call."""

def read_call(message: bytes) -> tuple[str, tuple[Any, ...]]:
    """The name and the arguments of a call."""

def write_reply(call: str, value: object) -> str:
    """One line of XML for what a player returned from the call of this name."""

def read_reply(call: str, message: bytes) -> Any:
    """The value of a reply to the call of this name."""

def message_span(received: bytes) -> tuple[int, int] | None:
    """Where the first whole message begins and ends, or None if more must come."""

def legal_play(player: Player, board: Board, tile: Tile) -> bool:
    """Whether a player may place a tile, turned as it is. The tile is still in their hand.

    It must be a rotation of a tile in the hand, and may take the player's own pawn off the
    board only if every other move does too.
    """

def legal_plays(player: Player, board: Board) -> list[Tile]:
    """Every tile and rotation that `legal_play` accepts. Rotations that look alike are listed
    once.
    """

def play_a_turn(
    pile: Iterable[Tile],
    players: Iterable[Player],
    eliminated: Iterable[Player],
    board: Board,
    tile: Tile,
) -> TurnResult:
    """Plays one turn of Tsuro: lays `tile`, moves the pawns, and deals. The tile has already
    left the hand of `players[0]`, and is taken to be legal.

    Returns the named tuple `(pile, players, eliminated, board, winners)`, where `winners` is
    False until the game is over. The arguments are left unchanged.
    """

def to_xml(value: _XmlValue) -> str:
    """One line of the course's XML for a tile, a board, a player, a list of them, or False."""

def from_xml(text: _Text) -> Any:
    """The value of one line of the course's XML. Raises FormatError, which says where the fault
    is.
    """

def random_move(game: _Game, seed: int) -> Move | Tile:
    """Any legal move."""

def greedy_move(game: _Game, seed: int) -> Move | Tile:
    """The move that looks best at once."""

def search_moves(
    game: _Game,
    seconds: float | None,
    iterations: int | None,
    seed: int,
    threads: int,
    kept: Move | Tile | None,
) -> list[tuple[Move | Tile, float, float, float, int, bool]]:
    """`(move, value, chance, error, samples, exact)` for every legal move, the best first.
    `kept` is tried to the end. The package has checked the numbers.
    """

def play_out(
    game: _Game,
    worse: Sequence[Move | Tile],
    better: Move | Tile,
    deals: tuple[int, int],
    seed: int,
    threads: int,
) -> list[list[tuple[float, float]]]:
    """For each of the `worse` moves and each deal in a range, the value and the share of the win
    that `better` gains over it when the game is played out greedily.
    """

def reason_for(game: _Game, worse: Move | Tile, better: Move | Tile) -> str:
    """A sentence on what `better` does that `worse` does not; empty if nothing shows at once."""

def cores() -> int:
    """How many threads this process can run at once."""

def decode(data: bytes) -> str:
    """The text of a file in UTF-8 or UTF-16."""

def connect(parts: Mapping[str, object]) -> None:
    """Takes the package's classes and helpers. Only the first call counts."""

def saved_format(text: _Text) -> str:
    """The format that a saved game names."""

def carcassonne_sheet(course: bool, size: int | None) -> Picture:
    """The work of `tilerules.carcassonne.tile_sheet`."""

@final
class Encoder:
    """The encoding of Carcassonne under some rules, or with None for them of Tsuro."""
    def __new__(cls, players: int, rules: Rules | None, window: int | None) -> Encoder: ...
    def layout(self) -> list[tuple[str, list[int]]]:
        """The name and shape of each section of an observation."""
    def planes(self) -> list[str]:
        """The names of the planes of the first section."""
    def action_count(self) -> int:
        """How many actions there are."""
    def observe(self, game: object, placed: SupportsIndex | None, seat: int) -> bytearray:
        """What a seat sees."""
    def legal(self, game: object, placed: SupportsIndex | None) -> list[int]:
        """The legal actions."""
    def encode(self, game: object, move: object) -> list[int]:
        """The actions that make a move."""
    def decode(self, game: object, actions: object) -> Any:
        """The move that some actions make."""

@final
class Rows:
    """Games of one encoding that step together."""
    def __new__(cls, encoder: Encoder, size: int, seed: int, threads: int) -> Rows: ...
    def step(self, actions: bytes) -> tuple[bytearray, bytearray, list[tuple[int, str]]]:
        """Takes int64 actions. Gives float32 rewards, done flags, and each truncated row with
        its cause.
        """
    def observations(self) -> bytearray:
        """What each mover sees."""
    def masks(self) -> bytearray:
        """A flag for each action of each row."""
    def to_move(self) -> bytes:
        """Each row's seat to move."""
    def game(self, row: int, last: bool) -> Any:
        """A row's game, or the one that ended there last. None if there is none."""

def image_tag(svg: str) -> str:
    """One of our pictures as an HTML image."""

def carcassonne_panel(
    game: CarcassonneGame,
    preview: Move | None,
    squares: Sequence[_Square],
    since: int,
    counts: bool,
) -> tuple[str, str, str, str]:
    """The board with squares to click, the status, the standings, and the turns after the first
    `since`.
    """

def carcassonne_hand(
    game: CarcassonneGame, preview: Move | None, spots: Sequence[tuple[str, int | None]]
) -> str:
    """The tile in hand as a move would lay it, with spots to click."""

def editor_map(
    tiles: Mapping[_Square, _Tile],
    meeples: Iterable[_Placed],
    rules: Rules,
    players: Iterable[int | str],
    changed: _Square | None,
) -> CarcassonneMap:
    """A table as it lies, where only the tile on `changed` must fit. `players` get their colours
    in this order.
    """

def editor_picture(
    map: CarcassonneMap, highlight: _Highlight | None, tool: str | None, wrong: _Square | None
) -> tuple[str, list[str]]:
    """A map to click, and each player's label as HTML. A `tool` acts on whole tiles, and `wrong`
    is a square to mark in red.
    """

def tsuro_panel(game: TsuroGame, board: Board, since: int) -> tuple[str, str, str, str]:
    """For a widget: this board with the mover's square to click, the status, the standings, and
    the turns after the first `since`.
    """

def tsuro_sheet(size: int | None) -> Picture:
    """The work of `tilerules.tsuro.tile_sheet`."""

def simulate_carcassonne(
    games: int,
    players: int,
    seed: int,
    start: int,
    rules: Rules | None,
    threads: int | None,
    progress: bool | None,
) -> NDArray[np.int32]:
    """The work of `tilerules.carcassonne.simulate`."""

def simulate_tsuro(
    games: int, players: int, seed: int, start: int, threads: int | None, progress: bool | None
) -> NDArray[np.bool_]:
    """The work of `tilerules.tsuro.simulate`."""
