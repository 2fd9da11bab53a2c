from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Literal, SupportsIndex, final

import numpy as np
from numpy.typing import NDArray

from tilerules._display import Picture, Replay
from tilerules._records import Award, CarcassonneTurn, Meeple, TsuroTurn, TurnResult
from tilerules.bots import TurnLoss

__all__ = [
    "CARCASSONNE_TILES",
    "CHANCE_A_POINT",
    "COLORS",
    "COURSE_TILES",
    "ENCODING_VERSION",
    "MAX_TEXT_BYTES",
    "NO_COSTLY_MOVE",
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
    "cost_words",
    "decode",
    "editor_map",
    "editor_picture",
    "from_xml",
    "greedy_move",
    "image_tag",
    "legal_play",
    "legal_plays",
    "message_span",
    "move_words",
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
    "worst_first",
    "write_call",
    "write_reply",
]

__version__: str
MAX_TEXT_BYTES: int
CHANCE_A_POINT: float
NO_COSTLY_MOVE: str
ENCODING_VERSION: int
CARCASSONNE_TILES: tuple[CarcassonneTile, ...]
COURSE_TILES: tuple[CarcassonneTile, ...]
TSURO_TILES: tuple[Tile, ...]
COLORS: tuple[str, ...]

@final
class CarcassonneTile:
    """A Carcassonne tile in one rotation.

    `letter` is a letter from "A" to "X", a course name such as "tile13", or an expansion's id
    such as "IK". A letter or id may end in a rotation, as in "D1". `rotation` turns the tile
    by that many more quarter turns clockwise. A tile never changes. Two tiles are equal when
    they look the same.

    >>> from tilerules.carcassonne import CarcassonneTile, E, tile01
    >>> tile = CarcassonneTile("D", rotation=1)
    >>> tile.get_edge(E), tile == tile01.rotate()
    ('city', True)
    """
    def __new__(cls, letter: str | CarcassonneTile, rotation: int = 0) -> CarcassonneTile: ...
    @property
    def letter(self) -> str:
        """The id of this kind of tile: "A" to "X" in the base game."""
    @property
    def rotation(self) -> int:
        """The smallest number of clockwise quarter turns that turns its kind into this tile."""
    @property
    def count(self) -> int:
        """How many copies of this kind the game has, including the start tile."""
    @property
    def description(self) -> str:
        """What the tile shows in this rotation, in the words of a tile file.

        >>> from tilerules.carcassonne import tile01
        >>> tile01.rotate().description
        'city E, road NS'
        """
    def get_edge(self, side: int) -> Literal["grass", "grass+road", "city", "river"]:
        """What a side shows: "grass", "grass+road", "city" or "river".

        >>> from tilerules.carcassonne import E, N, S, tile01
        >>> tile01.get_edge(N), tile01.get_edge(E), tile01.get_edge(S)
        ('city', 'grass+road', 'grass')
        """
    def edge_has_road(self, side: int) -> bool:
        """Whether a road crosses this side.

        >>> from tilerules.carcassonne import E, N, tile01
        >>> tile01.edge_has_road(N), tile01.edge_has_road(E)
        (False, True)
        """
    def edge_has_city(self, side: int) -> bool:
        """Whether this side is part of a city.

        >>> from tilerules.carcassonne import E, N, tile01
        >>> tile01.edge_has_city(N), tile01.edge_has_city(E)
        (True, False)
        """
    def edge_has_river(self, side: int) -> bool:
        """Whether a river crosses this side.

        >>> from tilerules.carcassonne import CarcassonneTile, N
        >>> CarcassonneTile("RD").edge_has_river(N)
        True
        """
    def has_crossroads(self) -> bool:
        """Whether three or more roads meet on this tile.

        >>> from tilerules.carcassonne import tile01, tile03
        >>> tile01.has_crossroads(), tile03.has_crossroads()
        (False, True)
        """
    def has_cloister(self) -> bool:
        """Whether the tile has a cloister in its centre.

        >>> from tilerules.carcassonne import CarcassonneTile
        >>> CarcassonneTile("B").has_cloister()
        True
        """
    def has_pennant(self) -> bool:
        """Whether a city on this tile has a pennant (a shield).

        >>> from tilerules.carcassonne import CarcassonneTile
        >>> CarcassonneTile("C").has_pennant()
        True
        """
    def has_garden(self) -> bool:
        """Whether the tile has a garden."""
    def has_inn(self) -> bool:
        """Whether a road on this tile has an inn."""
    def has_cathedral(self) -> bool:
        """Whether a city on this tile has a cathedral."""
    def road_get_connection(self, from_side: int) -> int:
        """The side where the road from `from_side` leaves the tile, or -1 if the road ends on
        this tile. Raises RulesError if `from_side` has no road.

        >>> from tilerules.carcassonne import E, W, tile01, tile03
        >>> tile01.road_get_connection(W) == E
        True
        >>> tile03.road_get_connection(W)  # a crossroads
        -1
        """
    def city_connects(self, sideA: int, sideB: int) -> bool:
        """Whether one city on this tile joins the two sides. A side is always connected to
        itself.

        >>> from tilerules.carcassonne import E, W, tile07, tile08
        >>> tile08.city_connects(E, W), tile07.city_connects(E, W)
        (True, False)
        """
    def rotate(self) -> CarcassonneTile:
        """Returns a new tile, turned a quarter turn clockwise. This tile does not change.

        >>> from tilerules.carcassonne import E, N, tile01
        >>> tile01.get_edge(N), tile01.rotate().get_edge(E)
        ('city', 'city')
        """
    def to_svg(self, *, spots: bool = False, size: int | None = None) -> Picture:
        """A picture of the tile, `size` pixels wide. `spots=True` labels each place for a
        meeple.

        >>> from tilerules.carcassonne import tile01
        >>> tile01.to_svg(spots=True).save("tile01.svg")
        """
    def to_text(self) -> str:
        """The tile as three lines of text.

        >>> from tilerules.carcassonne import tile01
        >>> tile01.to_text().splitlines()
        ['.####.', '--D0--', '......']
        """
    def _repr_html_(self) -> str: ...
    def _repr_svg_(self) -> str: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class TileSet:
    r"""All the tiles of a game, read from the text of a tile file.

    To play with them, use `Rules(tiles=...)`. Raises FormatError at the first mistake.

    >>> from tilerules.carcassonne import TileSet
    >>> TileSet("use base \n Z 2 city N, road S")
    <TileSet: 74 tiles of 25 kinds>
    """
    def __new__(cls, text: str | bytes | bytearray) -> TileSet: ...
    @property
    def counts(self) -> dict[str, int]:
        """How many copies there are of each kind, as `{id: count}`. This includes the start
        tile.
        """
    @property
    def start(self) -> CarcassonneTile:
        """The tile that a map begins with."""
    @property
    def names(self) -> dict[str, CarcassonneTile]:
        """A course's own names, as `{name: tile}`. A name that is a number is given as a str."""
    @property
    def anticlockwise(self) -> bool:
        """Whether a rotation that is given with a name turns anticlockwise."""
    def with_names(
        self, names: Mapping[Any, CarcassonneTile | str | int], *, anticlockwise: bool | None = None
    ) -> TileSet:
        """A copy of the tile set that also has a course's own names, given as `{name or number:
        tile}`.

        With `anticlockwise=True`, a rotation that is given with a name turns anticlockwise.
        None keeps the present direction.

        >>> from tilerules.carcassonne import TileSet
        >>> TileSet("use base").with_names({19: "E"}).tile(19)
        CarcassonneTile('E', rotation=0)
        """
    def tile(self, name: CarcassonneTile | str | int, rotation: int = 0) -> CarcassonneTile:
        """The tile with this id or name, turned `rotation` times in the tile set's direction.

        >>> from tilerules.carcassonne import TileSet
        >>> TileSet("use base").tile("D", 1)
        CarcassonneTile('D', rotation=1)
        """
    def to_text(self) -> str:
        r"""The text of a tile file for this tile set.

        >>> from tilerules.carcassonne import TileSet
        >>> tiles = TileSet("use base \n remove C")
        >>> TileSet(tiles.to_text()) == tiles
        True
        """
    def to_svg(self, *, size: int | None = None) -> Picture:
        """A picture of every kind of tile with its id, count and names. Each is `size` pixels
        wide.

        >>> from tilerules.carcassonne import TileSet
        >>> TileSet("use base").to_svg().save("tiles.svg")
        """
    def _repr_html_(self) -> str: ...
    def _repr_svg_(self) -> str: ...
    def __len__(self) -> int: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Rules:
    """The rules that differ between editions and expansions. The default is today's base game.

    `expansions` lists any of "river", "river_classic", "abbot", "inns_cathedrals" and
    "traders_builders". `without` lists figures of those expansions to leave out. `tiles` is a
    TileSet that replaces all the tiles of the game.

    >>> from tilerules.carcassonne import Game, Rules
    >>> game = Game(rules=Rules(expansions=["river", "abbot"]))
    >>> game.rules.figures
    ['meeple', 'abbot']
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
        """The TileSet in use: the one that was given, or else the base game with its expansions."""
    @property
    def figures(self) -> list[str]:
        """The kinds of figure that each player has."""
    @property
    def farmer_edition(self) -> int:
        """Which edition's rule scores the farmers.

        In edition 3, a field gives 3 points for each completed city that it touches. Edition
        2 is the same, but each city counts only once for each player. In edition 1, each
        completed city gives 4 points to the players with the most farmers in all the fields
        that touch it.
        """
    @property
    def small_city_points(self) -> int:
        """What a completed city of two tiles is worth: 4, or 2 under the old rule."""
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Region:
    """A whole road, city, cloister, garden or field, across all its tiles.

    A map's `regions` and `region_at` return these. A region does not change when its map
    changes later. `str(region)` describes it in words.

    >>> from tilerules.carcassonne import CarcassonneMap
    >>> city = CarcassonneMap().region_at(0, 0, "top")
    >>> city.kind, city.complete, city.points
    ('city', False, 1)
    """
    @property
    def kind(self) -> Literal["road", "city", "cloister", "garden", "field"]:
        """ "road", "city", "cloister", "garden" or "field"."""
    @property
    def open_edges(self) -> frozenset[tuple[int, int, int]]:
        """The `(x, y, side)` of each edge where it is still open, because no matching tile is
        there.
        """
    @property
    def cities(self) -> list[Region]:
        """For a field, the Region of each city that it touches, complete or not."""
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
    def tiles(self) -> frozenset[tuple[int, int]]:
        """The `(x, y)` of each of its tiles. For a cloister, this includes the tiles around it."""
    @property
    def spots(self) -> list[tuple[int, int, str, int | None]]:
        """One `(x, y, edge, number)` for each of its parts, sorted."""
    @property
    def complete(self) -> bool:
        """Whether it is complete. A field is never complete."""
    @property
    def pennants(self) -> int:
        """How many pennants a city has."""
    @property
    def meeples(self) -> list[Meeple]:
        """Its meeples, sorted by square."""
    @property
    def points(self) -> int:
        """The points for each of its winners, without a pig's bonus. For an incomplete region,
        these are the points at the end of the game.
        """
    @property
    def winners(self) -> list[int | str]:
        """The players who have the most meeples in it, sorted."""
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class CarcassonneMap:
    """A Carcassonne map: the tiles on the table, and the meeples on them.

    A new map has tile01 at `(0, 0)`. x grows to the east, and y grows to the north. To play a
    turn, call `add_tile`, then `place_meeple` if you want to, then `score_completed` and
    `recover_meeples` in either order. A map does not keep total scores or count each player's
    meeples. A `Game` does.

    >>> from tilerules.carcassonne import CarcassonneMap
    >>> land = CarcassonneMap()
    >>> land.add_tile("E", 2, 0, 1)
    >>> land.place_meeple("red", "bottom")
    >>> land.score_completed()
    {'red': 4}
    """

    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(cls, rules: Rules | None = None) -> CarcassonneMap: ...
    @staticmethod
    def from_position(
        tiles: Mapping[tuple[int, int], CarcassonneTile | str | int],
        meeples: Iterable[
            tuple[int | str, int, int, str | int]
            | tuple[int | str, int, int, str | int, int | None]
            | tuple[int | str, int, int, str | int, int | None, str]
        ] = (),
        rules: Rules | None = None,
    ) -> CarcassonneMap:
        """Makes a map from all its tiles and meeples at once, in any order. It needs no start
        tile.

        `tiles` is `{(x, y): tile}`. Each meeple is `(player, x, y, edge)`, followed by a
        number and a figure's name where those are needed. Until you add a tile,
        `score_completed` counts every completed region that has meeples.

        >>> from tilerules.carcassonne import CarcassonneMap
        >>> tiles = {(0, 0): "D", (1, 0): "U1"}
        >>> CarcassonneMap.from_position(tiles, [("red", 1, 0, "left", 1)]).score_final()
        {'red': 2}
        """
    @staticmethod
    def from_notation(text: str | bytes | bytearray, rules: Rules | None = None) -> CarcassonneMap:
        r"""Reads a map from text.

        The text has rows of tiles, with "." for an empty square, and a line for each meeple.
        Raises FormatError with the line and column of a mistake.

        >>> from tilerules.carcassonne import CarcassonneMap
        >>> CarcassonneMap.from_notation("D0 U1 \n meeple red (0, 0) top")
        <CarcassonneMap: 2 tiles, 1 meeple>
        """
    def to_notation(self) -> str:
        """The map as a short text, which `from_notation` can read back.

        >>> from tilerules.carcassonne import CarcassonneMap
        >>> print(CarcassonneMap().to_notation(), end="")
        x: 0
        0: D0
        last (0, 0)
        """
    @property
    def rules(self) -> Rules:
        """The rules that this map uses."""
    def get(self, x: int, y: int) -> CarcassonneTile | None:
        """The tile on a square, or None if the square is empty.

        >>> from tilerules.carcassonne import CarcassonneMap
        >>> land = CarcassonneMap()
        >>> land.get(0, 0), land.get(1, 0)
        (CarcassonneTile('D', rotation=0), None)
        """
    def get_all_coords(self) -> set[tuple[int, int]]:
        """A new set with the `(x, y)` of every tile.

        >>> from tilerules.carcassonne import CarcassonneMap
        >>> CarcassonneMap().get_all_coords()
        {(0, 0)}
        """
    def find_map_border(self) -> set[tuple[int, int]]:
        """A new set with the `(x, y)` of every empty square that shares a side with a tile.

        >>> from tilerules.carcassonne import CarcassonneMap
        >>> sorted(CarcassonneMap().find_map_border())
        [(-1, 0), (0, -1), (0, 1), (1, 0)]
        """
    def add(
        self,
        x: int,
        y: int,
        tile: CarcassonneTile | str | int,
        confirm: bool = True,
        tryOnly: bool = False,
    ) -> bool:
        """Adds the tile if it fits, and returns whether it fits.

        With `tryOnly=True`, the map does not change. With `confirm=False`, the tile is added
        without any check: it may touch no other tile, have a wrong edge, or replace a tile
        that has no meeple.

        >>> from tilerules.carcassonne import CarcassonneMap, tile06
        >>> land = CarcassonneMap()
        >>> land.add(1, 0, tile06), land.add(1, 0, tile06.rotate())
        (False, True)
        """
    def trace_road_one_direction(
        self, x: int, y: int, side: int
    ) -> list[tuple[int, int, int, int]]:
        """Follows the road that leaves the tile at `(x, y)` by `side`, and returns a list of
        steps.

        There is one step `(x, y, from_side, to_side)` for each tile that the road enters. The
        list stops before an empty square, at the end of the road (`to_side` is -1), or after
        a full loop.

        >>> from tilerules.carcassonne import CarcassonneMap, E, tile03
        >>> land = CarcassonneMap()
        >>> land.add(1, 0, tile03)  # a crossroads
        True
        >>> land.trace_road_one_direction(0, 0, E)
        [(1, 0, 3, -1)]
        """
    def trace_road(self, x: int, y: int, side: int) -> list[tuple[int, int, int, int]]:
        """The steps of the whole road, in the direction of `side`: first the part behind this
        tile, then this tile, then the part ahead. A step is `(x, y, from_side, to_side)`.

        >>> from tilerules.carcassonne import CarcassonneMap, W, tile03
        >>> land = CarcassonneMap()
        >>> land.add(1, 0, tile03)  # a crossroads
        True
        >>> land.trace_road(0, 0, W)
        [(1, 0, -1, 3), (0, 0, 1, 3)]
        """
    def trace_city(self, x: int, y: int, side: int) -> tuple[bool, set[tuple[int, int, int]]]:
        """Finds the city on one side of a tile. Returns whether the city is complete, and the
        set of its edges. Each edge is `(x, y, side)`.

        >>> from tilerules.carcassonne import CarcassonneMap, N
        >>> CarcassonneMap().trace_city(0, 0, N)
        (False, {(0, 0, 0)})
        """
    def add_tile(self, tile: CarcassonneTile | str | int, rotation: int, x: int, y: int) -> None:
        """Turns a tile by `rotation` quarter turns and adds it at `(x, y)`.

        `tile` is a CarcassonneTile, a letter, or a name such as "tile13". Raises
        IllegalMoveError if the tile does not fit.

        >>> from tilerules.carcassonne import CarcassonneMap
        >>> land = CarcassonneMap()
        >>> land.add_tile("U", 1, 1, 0)
        >>> land.get(1, 0)
        CarcassonneTile('U', rotation=1)
        """
    def legal_placements(self, tile: CarcassonneTile | str | int) -> list[tuple[int, int, int]]:
        """Every way to add the tile, as a sorted list of `(rotation, x, y)` for `add_tile`.
        Rotations that look the same are listed once.

        >>> from tilerules.carcassonne import CarcassonneMap
        >>> CarcassonneMap().legal_placements("U")
        [(1, -1, 0), (1, 0, -1), (1, 1, 0)]
        """
    def place_meeple(
        self,
        player: int | str,
        edge: str | int,
        number: int | None = None,
        *,
        figure: str = "meeple",
    ) -> None:
        """Puts a meeple on the tile that was just added, or raises IllegalMoveError.

        `edge` is "top", "right", "bottom", "left", "center" or "inner", as the tile lies on
        the map. An edge with a road or a river also needs `number`: 0, 1 or 2 going
        clockwise, where 1 is the road and the others are fields. With expansions, `figure`
        may be "big", "abbot", "builder" or "pig".

        >>> from tilerules.carcassonne import CarcassonneMap
        >>> land = CarcassonneMap()
        >>> land.add_tile("U", 1, 1, 0)
        >>> land.place_meeple("red", "right", 1)
        >>> land.meeples()
        [Meeple(player='red', x=1, y=0, edge='right', number=1)]
        """
    def legal_meeple_spots(
        self, player: int | str | None = None, *, figure: str = "meeple"
    ) -> list[tuple[str, int | None]]:
        """Where a figure may go on the tile that was just added, as one `(edge, number)` for
        each region. For a builder or a pig, also give its `player`. The list is empty once
        the turn allows no more figures.

        >>> from tilerules.carcassonne import CarcassonneMap
        >>> land = CarcassonneMap()
        >>> land.add_tile("E", 2, 0, 1)
        >>> land.legal_meeple_spots()
        [('top', None), ('bottom', None)]
        """
    def recall_abbot(self, player: int | str) -> Meeple:
        """Takes a player's abbot off the map and returns it. Call this instead of
        `place_meeple`. `score_completed` then includes the abbot's points.

        >>> from tilerules.carcassonne import CarcassonneMap, Rules
        >>> abbot = ("red", 0, 0, "center", None, "abbot")
        >>> land = CarcassonneMap.from_position({(0, 0): "B"}, [abbot], Rules(expansions=["abbot"]))
        >>> land.add_tile("B", 0, 1, 0)
        >>> land.recall_abbot("red").figure, land.score_completed()
        ('abbot', {'red': 2})
        """
    def score_completed(self) -> dict[int | str, int]:
        """The points for the regions that the last tile completed, as `{player: points}`.

        >>> from tilerules.carcassonne import CarcassonneMap
        >>> land = CarcassonneMap()
        >>> land.add_tile("E", 2, 0, 1)
        >>> land.place_meeple("red", "bottom")
        >>> land.score_completed()
        {'red': 4}
        """
    def recover_meeples(self) -> list[Meeple]:
        """Takes the meeples off all completed regions, and returns them sorted by square.

        >>> from tilerules.carcassonne import CarcassonneMap
        >>> land = CarcassonneMap()
        >>> land.add_tile("E", 2, 0, 1)
        >>> land.place_meeple("red", "bottom")
        >>> land.recover_meeples()
        [Meeple(player='red', x=0, y=1, edge='bottom', number=None)]
        """
    def score_final(self) -> dict[int | str, int]:
        """The points for fields and incomplete regions if the game ended now, as `{player:
        points}`.

        >>> from tilerules.carcassonne import CarcassonneMap
        >>> land = CarcassonneMap()
        >>> land.add_tile("U", 1, 1, 0)
        >>> land.place_meeple("red", "left", 1)
        >>> land.score_final()
        {'red': 2}
        """
    def completed_awards(self) -> list[Award]:
        r"""The reasons for the points of `score_completed`, as a list of `Award`.

        >>> from tilerules.carcassonne import CarcassonneMap
        >>> land = CarcassonneMap.from_notation("E2 \n D0 \n meeple red (0, 0) top")
        >>> [(award.player, award.points, award.reason) for award in land.completed_awards()]
        [('red', 4, 'complete city of 2 tiles')]
        """
    def final_awards(self) -> list[Award]:
        r"""The reasons for the points of `score_final`, as a list of `Award`.

        >>> from tilerules.carcassonne import CarcassonneMap
        >>> land = CarcassonneMap.from_notation("D0 U1 \n meeple red (0, 0) left 1")
        >>> [(award.player, award.points, award.reason) for award in land.final_awards()]
        [('red', 2, 'incomplete road of 2 tiles')]
        """
    def meeples(self) -> list[Meeple]:
        r"""The meeples on the map, sorted by square.

        >>> from tilerules.carcassonne import CarcassonneMap
        >>> CarcassonneMap.from_notation("D0 \n meeple red (0, 0) top").meeples()
        [Meeple(player='red', x=0, y=0, edge='top', number=None)]
        """
    def regions(self) -> list[Region]:
        """A list of every road, city, cloister, garden and field on the map.

        >>> from tilerules.carcassonne import CarcassonneMap
        >>> [region.kind for region in CarcassonneMap().regions()]
        ['city', 'field', 'road', 'field']
        """
    def completed_regions(self) -> list[Region]:
        """The regions that the last tile completed. `recover_meeples` does not change this list.

        >>> from tilerules.carcassonne import CarcassonneMap
        >>> land = CarcassonneMap()
        >>> land.add_tile("E", 2, 0, 1)
        >>> land.completed_regions()
        [<Region: complete city of 2 tiles: 4 points, winners []>]
        """
    def region_at(self, x: int, y: int, edge: str | int, number: int | None = None) -> Region:
        """The region at one spot of any tile. `edge` and `number` are as for `place_meeple`.

        >>> from tilerules.carcassonne import CarcassonneMap
        >>> print(CarcassonneMap().region_at(0, 0, "left", 1))
        incomplete road of 1 tile: 1 point
        """
    def to_svg(
        self,
        highlight: tuple[bool, set[tuple[int, int, int]]]
        | Region
        | Move
        | Meeple
        | tuple[int, ...]
        | Iterable[Region | Move | Meeple | tuple[int, ...]]
        | None = None,
        *,
        placements: CarcassonneTile | str | int | None = None,
        spots: bool = False,
        window: tuple[int, int, int, int] | None = None,
        size: int | None = None,
    ) -> Picture:
        """A picture of the map, with `size` pixels for each tile.

        `highlight` marks the result of a trace, or one or more regions, moves, meeples,
        placements or squares of this map. `placements` is a tile: the picture marks where it
        fits, or shows it in the highlighted moves. `spots=True` labels the legal meeple
        spots. `window` is the part of the map to show, as `(x_min, y_min, x_max, y_max)`.

        >>> from tilerules.carcassonne import CarcassonneMap, E
        >>> land = CarcassonneMap()
        >>> land.to_svg(land.trace_road(0, 0, E)).save("road.svg")
        """
    def copy(self) -> CarcassonneMap:
        """An independent copy, which also remembers the current turn.

        >>> from tilerules.carcassonne import CarcassonneMap
        >>> land = CarcassonneMap()
        >>> land.copy().add_tile("U", 1, 1, 0)
        >>> len(land)
        1
        """
    def _repr_html_(self) -> str: ...
    def _repr_svg_(self) -> str: ...
    def _course_diagram(self) -> str: ...
    def __len__(self) -> int: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __copy__(self) -> CarcassonneMap: ...
    def __deepcopy__(self, memo: object, /) -> CarcassonneMap: ...

@final
class Move:
    """One turn of Carcassonne: the rotation of the current tile, its square, and an optional
    meeple.

    `meeple` is the meeple's place on the tile, as `(edge, number)`. With expansions, `figure`
    says which figure goes there, and `recall=True` takes the abbot back instead. A move that
    uses either of those unpacks to six values. Any other move unpacks to four.

    >>> from tilerules.carcassonne import Move
    >>> rotation, x, y, meeple = Move(1, 2, 0, meeple=("left", 1))
    >>> meeple
    ('left', 1)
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
        """The square's column. It grows to the east."""
    @property
    def y(self) -> int:
        """The square's row. It grows to the north."""
    @property
    def meeple(self) -> tuple[str, int | None] | None:
        """The figure's place on the tile, as `(edge, number)` with a lower-case edge; or None."""
    @property
    def figure(self) -> str:
        """Which figure is placed: "meeple", "big", "abbot", "builder" or "pig"."""
    @property
    def recall(self) -> bool:
        """Whether the player takes the abbot back."""
    def __iter__(self) -> Iterator[Any]: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class CarcassonneGame:
    """A whole game of Carcassonne.

    `players` is a count from 2 to 5, or a list of names. Each player has 7 meeples and a
    seat, which is a number from 0. `deck` lists the tiles in the order in which they are
    drawn, without the start tile. With no `deck`, the tiles are shuffled, and the same `seed`
    gives the same order.

    >>> from tilerules.carcassonne import Game
    >>> game = Game(players=2, seed=1)
    >>> while not game.is_over:
    ...     game.play(game.legal_moves()[-1])
    >>> game.scores
    [22, 9]
    """

    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(
        cls,
        players: int | Iterable[str] = 2,
        *,
        seed: int | None = None,
        deck: Iterable[CarcassonneTile | str | int] | None = None,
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
        deck: Iterable[CarcassonneTile | str | int] | None = None,
    ) -> CarcassonneGame:
        r"""Starts a game from a map, between two turns. The game uses the map's rules.

        The players on the map must be seat numbers, or names that are listed in `players`.
        `scores` and `goods` have one item for each seat. With no `deck`, the tiles that are
        not on the map are shuffled.

        >>> from tilerules.carcassonne import CarcassonneMap, Game
        >>> land = CarcassonneMap.from_notation("D0 U1 \n meeple red (0, 0) top")
        >>> Game.from_position(land, ["red", "blue"], scores=[10, 12]).final_scores()
        [11, 12]
        """
    @staticmethod
    def simulated(
        index: int, players: int | Iterable[str] = 2, *, seed: int = 0, rules: Rules | None = None
    ) -> CarcassonneGame:
        """The finished game whose scores are row `index` of `simulate` with the same arguments.

        >>> from tilerules.carcassonne import Game, simulate
        >>> Game.simulated(3, seed=7).scores == simulate(5, seed=7)[3].tolist()
        True
        """
    @classmethod
    def from_json(cls, text: str | bytes | bytearray) -> CarcassonneGame:
        """Loads a saved game and checks every move. Raises FormatError at the first mistake.

        >>> from tilerules.carcassonne import Game
        >>> game = Game(seed=1)
        >>> Game.from_json(game.to_json()) == game
        True
        """
    @classmethod
    def from_jcz(cls, text: str | bytes | bytearray) -> CarcassonneGame:
        """Loads a game that JCloisterZone 4 to 6 saved, and checks every move.

        `text` is the contents of the file. An unfinished turn is left out. Raises FormatError
        at the first mistake, or if the game uses something that tilerules does not have.
        """
    @property
    def names(self) -> list[str] | None:
        """The players' names in seat order, or None if the game was given only a count."""
    @property
    def is_second_turn(self) -> bool:
        """Whether this is an extra turn, earned by the current player's builder."""
    @property
    def figures_left(self) -> list[list[str]]:
        """Each player's other figures that are not on the map, such as ["big", "pig"]."""
    @property
    def goods(self) -> list[dict[str, int]]:
        """Each player's goods tokens, as `{"wine": 0, "grain": 2, "cloth": 1}`."""
    @property
    def players(self) -> int:
        """The number of players."""
    @property
    def rules(self) -> Rules:
        """The rules that this game uses."""
    @property
    def current_player(self) -> int:
        """The seat of the player whose turn it is."""
    @property
    def current_tile(self) -> CarcassonneTile | None:
        """The tile to place, at rotation 0; None once the game is over."""
    @property
    def meeples_left(self) -> list[int]:
        """How many ordinary meeples each player can still place."""
    @property
    def tiles_left(self) -> dict[str, int]:
        """The tiles still to be drawn, as `{letter: count}`. The current tile is not among them."""
    @property
    def discarded(self) -> list[str]:
        """The letters of the tiles that were discarded because they did not fit anywhere."""
    @property
    def is_over(self) -> bool:
        """Whether the deck has run out."""
    @property
    def winners(self) -> list[int]:
        """The seats of the players with the most points. The list is empty until the game is
        over.
        """
    @property
    def map(self) -> CarcassonneMap:
        """A copy of the map: changing it does not change the game."""
    @property
    def history(self) -> list[CarcassonneTurn]:
        """The turns played, each with `player`, `tile`, `move`, `points` and `discarded`."""
    @property
    def scores(self) -> list[int]:
        """Each player's points so far. When the game is over, they include the final scoring."""
    def awards(self, *, final: bool = False) -> list[Award]:
        """The reason for every point, as a list of `Award` that adds up to `scores`. With
        `final=True`, it adds up to `final_scores()`.

        >>> from tilerules.carcassonne import Game, Move
        >>> game = Game(deck="EU")
        >>> game.play(Move(2, 0, 1, meeple=("bottom", None)))
        >>> [(award.player, award.points, award.reason) for award in game.awards()]
        [(0, 4, 'complete city of 2 tiles')]
        """
    def fits(self, x: int, y: int) -> dict[str, int]:
        """The tiles in `tiles_left` that fit on this square now, as `{letter: count}`.

        >>> from tilerules.carcassonne import Game
        >>> Game(deck="UEEV").fits(0, 1)
        {'E': 2}
        """
    def dead_squares(self) -> set[tuple[int, int]]:
        """The `(x, y)` of each empty square next to the map that can never be filled, because
        neither the current tile nor any tile in the deck fits there.

        >>> from tilerules.carcassonne import Game
        >>> Game(deck="UV").dead_squares()
        {(0, 1)}
        """
    def completion_chances(self, playouts: int = 200, *, seed: int = 0) -> dict[Region, float]:
        """The chance that each incomplete road, city, cloister and garden will be completed, as
        `{region: chance}`.

        `bots.Greedy` players finish the game `playouts` times, each time with the deck
        shuffled again. A chance is the fraction of those games in which the region was
        completed.

        >>> from tilerules.carcassonne import Game
        >>> chances = Game(deck="UV").completion_chances(playouts=10)
        >>> {region.kind: chance for region, chance in chances.items()}
        {'city': 0.0, 'road': 0.0}
        """
    def final_scores(self) -> list[int]:
        """Each player's points if the game ended now.

        >>> from tilerules.carcassonne import Game, Move
        >>> game = Game(deck="UV")
        >>> game.play(Move(1, 1, 0, meeple=("left", 1)))
        >>> game.scores, game.final_scores()
        ([0, 0], [2, 0])
        """
    def legal_moves(self) -> list[Move]:
        """A list of the legal moves, always in the same order. Each distinct move is listed
        once.

        >>> from tilerules.carcassonne import Game
        >>> Game(deck="C").legal_moves()
        [Move(0, 0, 1), Move(0, 0, 1, ('top', None))]
        """
    def is_legal(self, move: Move) -> bool:
        """Whether `play` would accept the move. It need not be written as `legal_moves` writes
        it.

        >>> from tilerules.carcassonne import Game, Move
        >>> game = Game(deck="U")
        >>> game.is_legal(Move(0, 1, 0)), game.is_legal(Move(1, 1, 0))
        (False, True)
        """
    def play(self, move: Move) -> None:
        """Plays a whole turn. An illegal move raises IllegalMoveError and changes nothing.

        >>> from tilerules.carcassonne import Game, Move
        >>> game = Game(deck="EU")
        >>> game.play(Move(rotation=2, x=0, y=1, meeple=("bottom", None)))
        >>> game.scores, game.current_player
        ([4, 0], 1)
        """
    def undo(self) -> Move:
        """Takes back the last move and returns it.

        >>> from tilerules.carcassonne import Game, Move
        >>> game = Game(deck="UV")
        >>> game.play(Move(1, 1, 0))
        >>> game.undo()
        Move(1, 1, 0)
        """
    @property
    def seats(self) -> int:
        """The number of players."""
    @property
    def to_move(self) -> int | None:
        """The seat of the player whose turn it is, or None when the game is over."""
    @property
    def results(self) -> list[float] | None:
        """Each seat's share of the win: 1 for a single winner, equal parts in a tie, and 0 for
        the others. It is None until the game is over.
        """
    def canonical(self, move: Move) -> Move:
        """The same move, written as `legal_moves` writes it. Raises IllegalMoveError if it is
        not legal.

        >>> from tilerules.carcassonne import Game, Move
        >>> Game(deck="U").canonical(Move(3, 1, 0, ("left", 1)))
        Move(1, 1, 0, ('right', 1))
        """
    def key(self) -> int:
        """A 64-bit number for the position, to use as a key in a dict or a set.

        It does not depend on the moves that led to the position, or on the hidden order of
        the deck.

        >>> from tilerules.carcassonne import Game
        >>> Game(deck="EUV").key() == Game(deck="EVU").key()
        True
        """
    def determinized(self, seed: int | None = None) -> CarcassonneGame:
        """A copy of the game with the deck shuffled again, so that a bot cannot look ahead at
        the real order. The same `seed` gives the same order.

        >>> from tilerules.carcassonne import Game
        >>> game = Game(seed=1)
        >>> game.determinized(seed=2).tiles_left == game.tiles_left
        True
        """
    def set_current_tile(self, tile: CarcassonneTile | str | int) -> None:
        """Takes a tile of this kind from the deck and makes it the current tile. The old current
        tile goes back into the deck.

        If the new tile does not fit anywhere, it is discarded and the next one is drawn, as
        in a normal turn.

        >>> from tilerules.carcassonne import Game
        >>> game = Game(seed=1)
        >>> game.set_current_tile("X")
        >>> game.current_tile
        CarcassonneTile('X', rotation=0)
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
        """Finishes the game `n` times with random moves, and returns the final scores as
        `simulate` does.

        The deck is shuffled again each time, and this game does not change. With `first`,
        each playout begins with that move.

        >>> from tilerules.carcassonne import Game
        >>> Game(seed=1).playouts(10).shape
        (10, 2)
        """
    def to_json(self) -> str:
        """The game's set-up and moves as JSON text, which `from_json` can load.

        >>> import json
        >>> from tilerules.carcassonne import Game
        >>> json.loads(Game(deck="EUV").to_json())["deck"]
        'EUV'
        """
    def to_svg(
        self,
        highlight: tuple[bool, set[tuple[int, int, int]]]
        | Region
        | Move
        | Meeple
        | tuple[int, ...]
        | Iterable[Region | Move | Meeple | tuple[int, ...]]
        | Mapping[Region, float]
        | None = None,
        *,
        placements: bool = False,
        counts: bool = False,
        window: tuple[int, int, int, int] | None = None,
        size: int | None = None,
    ) -> Picture:
        """A picture of the map and the scores.

        `placements=True` marks where the current tile fits. `counts=True` shows how many of
        the remaining tiles fit each square. `highlight` may also be the result of
        `completion_chances` for this position. The other arguments are as for
        `CarcassonneMap.to_svg`.

        >>> from tilerules.carcassonne import Game
        >>> Game(seed=1).to_svg(placements=True).save("game.svg")
        """
    def replay(self, analysis: Iterable[TurnLoss] | None = None) -> Replay:
        """The game so far as an HTML page, with a slider to step through the turns.

        To mark the costly moves, give the result of `bots.analyze(game, turns=True)` as
        `analysis`.

        >>> from tilerules.carcassonne import Game
        >>> Game.simulated(0).replay().save("game.html")
        """
    def copy(self) -> CarcassonneGame:
        """An independent copy.

        >>> from tilerules.carcassonne import Game, Move
        >>> game = Game(deck="UV")
        >>> game.copy().play(Move(1, 1, 0))
        >>> game.history
        []
        """
    def _repr_html_(self) -> str: ...
    def _repr_svg_(self) -> str: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __copy__(self) -> CarcassonneGame: ...
    def __deepcopy__(self, _memo: object, /) -> CarcassonneGame: ...

@final
class Tile:
    """A Tsuro tile in one rotation. It has four paths, and each path is a pair of ports.

    The ports are numbered 0 to 7, clockwise from the top left. `==` is true only for the same
    rotation. Use `same_tile` to ignore the rotation.

    >>> from tilerules.tsuro import Tile
    >>> tile = Tile([(0, 5), (1, 3), (2, 6), (4, 7)])
    >>> tile == tile.rotate(), tile.same_tile(tile.rotate())
    (False, True)
    """
    def __new__(cls, paths: Iterable[Iterable[int]]) -> Tile: ...
    @staticmethod
    def parse(text: str | bytes | bytearray) -> Tile:
        """Reads a tile in the assignment's notation.

        >>> from tilerules.tsuro import Tile
        >>> Tile.parse("((0 1) (2 3) (4 5) (6 7))")
        Tile(((0, 1), (2, 3), (4, 5), (6, 7)))
        """
    @property
    def paths(self) -> tuple[tuple[int, int], ...]:
        """The four paths, as a sorted tuple of sorted pairs of ports."""
    def same_tile(self, other: Tile) -> bool:
        """Whether some rotation of this tile is equal to `other`.

        >>> from tilerules.tsuro import TILES
        >>> TILES[5].same_tile(TILES[5].rotate()), TILES[5].same_tile(TILES[6])
        (True, False)
        """
    def rotate(self, turns: int = 1) -> Tile:
        """Returns the tile turned clockwise by `turns` quarter turns. Each quarter turn moves
        port p to port `(p + 2) % 8`.

        >>> from tilerules.tsuro import Tile
        >>> Tile([(0, 1), (2, 4), (3, 6), (5, 7)]).rotate()
        Tile(((0, 5), (1, 7), (2, 3), (4, 6)))
        """
    def rotations(self) -> list[Tile]:
        """The rotations of this tile that look different, in clockwise order. This one is first.

        >>> from tilerules.tsuro import TILES
        >>> len(TILES[0].rotations()), len(TILES[5].rotations())
        (1, 4)
        """
    def to_svg(self, *, ports: bool = False, size: int | None = None) -> Picture:
        """A picture of the tile, `size` pixels wide. `ports=True` numbers its ports.

        >>> from tilerules.tsuro import TILES
        >>> TILES[5].to_svg(ports=True).save("tile.svg")
        """
    def _repr_html_(self) -> str: ...
    def _repr_svg_(self) -> str: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Player:
    """A Tsuro player: a colour, a hand of at most three tiles, and whether they have the dragon.

    >>> from tilerules.tsuro import TILES, Player
    >>> player = Player("red", TILES[:3])
    >>> player.color, len(player.hand), player.has_dragon
    ('red', 3, False)
    """
    def __new__(cls, color: str, hand: Iterable[Tile] = (), has_dragon: bool = False) -> Player: ...
    @property
    def color(self) -> str:
        """The player's colour, which is also their name."""
    @property
    def hand(self) -> tuple[Tile, ...]:
        """The player's tiles, as a tuple. The newest tile is last."""
    @property
    def has_dragon(self) -> bool:
        """Whether the player holds the dragon tile, and so draws first."""
    def _without(self, tile: Tile) -> Player:
        """The player once the tile has left the hand. IllegalMoveError if it is not there."""
    def to_svg(self, *, size: int | None = None) -> Picture:
        """A picture of the pawn and the hand.

        >>> from tilerules.tsuro import TILES, Player
        >>> Player("red", TILES[:3]).to_svg().save("hand.svg")
        """
    def _repr_html_(self) -> str: ...
    def _repr_svg_(self) -> str: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Board:
    """The 6x6 Tsuro board. `tiles` is `{(x, y): Tile}`, and `pawns` is `{color: (x, y, port)}`.

    x is the column, counted from the left, and y is the row, counted from the top. A pawn in
    play stands on a port of the empty square where its next tile will go. A board never
    changes.

    >>> from tilerules.tsuro import Board
    >>> board = Board(pawns={"red": (0, 0, 0), "blue": (5, 5, 4)})
    >>> board.pawns["red"], len(board.tiles)
    ((0, 0, 0), 0)
    """
    def __new__(
        cls,
        tiles: Mapping[tuple[int, int], Tile] | None = None,
        pawns: Mapping[str, tuple[int, int, int]] | None = None,
    ) -> Board: ...
    @property
    def tiles(self) -> Mapping[tuple[int, int], Tile]:
        """The tiles on the board, as a read-only `{(x, y): Tile}`."""
    @property
    def pawns(self) -> Mapping[str, tuple[int, int, int]]:
        """Where the pawns stand, as a read-only `{color: (x, y, port)}`. An eliminated pawn is
        on a square that has a tile.
        """
    def with_pawn(self, color: str, x: int, y: int, port: int) -> Board:
        """Returns a new board with one more pawn. The pawn must go on a free start mark.

        >>> from tilerules.tsuro import Board
        >>> Board().with_pawn("red", 0, 0, 7)
        Board({}, {'red': (0, 0, 7)})
        """
    def free_start_marks(self) -> list[tuple[int, int, int]]:
        """The `(x, y, port)` of each place on the edge of the board where a new pawn may start.

        >>> from tilerules.tsuro import Board
        >>> Board().free_start_marks()[:3]
        [(0, 0, 0), (0, 0, 1), (1, 0, 0)]
        """
    def _judge_start(self, at: tuple[int, int, int]) -> Literal["free", "taken", "not on the edge"]:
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
        """A picture of the board, with `size` pixels for each tile.

        It also shows the hands of `players`, and who has the dragon. If `viewer` is a
        player's colour, the other players' tiles are face down.

        >>> from tilerules.tsuro import TILES, Board, Player
        >>> Board(pawns={"red": (0, 0, 0)}).to_svg([Player("red", TILES[:3])]).save("board.svg")
        """
    def _repr_html_(self) -> str: ...
    def _repr_svg_(self) -> str: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class TsuroGame:
    """A whole game of Tsuro.

    `players` is a count from 2 to 8, or a list of colours. `starts` is `{color: (x, y,
    port)}`, and `pile` is all 35 tiles before they are dealt. If you leave these out, they
    are chosen at random, and the same `seed` gives the same choice.

    >>> from tilerules.tsuro import Game
    >>> game = Game(["red", "blue"], seed=1)
    >>> while not game.is_over:
    ...     game.play(game.legal_moves()[0])
    >>> [player.color for player in game.winners]
    ['red']
    """

    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(
        cls,
        players: int | Iterable[str] = 2,
        *,
        seed: int | None = None,
        starts: Mapping[str, tuple[int, int, int]] | None = None,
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
        """Starts a game from a position, given like the first four results of `play_a_turn`.

        The position must have all 35 tiles. If `pile` is None, the missing tiles are shuffled
        with `seed`. They fill up the hands, and the rest become the pile.

        >>> from tilerules.tsuro import Board, Game, Player
        >>> board = Board(pawns={"red": (0, 0, 0), "blue": (5, 5, 4)})
        >>> len(Game.from_position(None, [Player("red"), Player("blue")], [], board).pile)
        29
        """
    @staticmethod
    def simulated(index: int, players: int = 2, *, seed: int = 0) -> TsuroGame:
        """The finished game whose winners are row `index` of `simulate` with the same arguments.

        >>> from tilerules.tsuro import Game, simulate
        >>> Game.simulated(3, seed=7).results, simulate(5, seed=7)[3].tolist()
        ([0.0, 1.0], [False, True])
        """
    @classmethod
    def from_json(cls, text: str | bytes | bytearray) -> TsuroGame:
        """Loads a saved game and checks every move. Raises FormatError at the first mistake.

        >>> from tilerules.tsuro import Game
        >>> game = Game(seed=1)
        >>> Game.from_json(game.to_json()) == game
        True
        """
    @property
    def colors(self) -> list[str]:
        """Every colour in seat order, which is the order of the columns of `playouts`."""
    @property
    def pile(self) -> list[Tile]:
        """The tiles to be drawn, the next one first."""
    @property
    def players(self) -> list[Player]:
        """The players who are still in the game. It is the first one's turn."""
    @property
    def eliminated(self) -> list[Player]:
        """The players who are out, in the order in which they were eliminated."""
    @property
    def board(self) -> Board:
        """The tiles and pawns."""
    @property
    def winners(self) -> list[Player]:
        """The players who have won. The list is empty until the game is over."""
    @property
    def current_player(self) -> Player | None:
        """The Player whose turn it is, or None when the game is over."""
    @property
    def is_over(self) -> bool:
        """Whether the game has winners."""
    @property
    def history(self) -> list[TsuroTurn]:
        """The turns played, each with `color`, `tile` and `eliminated` (colours)."""
    def legal_moves(self) -> list[Tile]:
        """Every tile and rotation that the current player may place, always in the same order.
        Rotations that look the same are listed once.

        >>> from tilerules.tsuro import Game
        >>> print(Game(seed=1).legal_moves()[0])
        ((0 4) (1 5) (2 7) (3 6))
        """
    def is_legal(self, tile: Tile) -> bool:
        """Whether `play` would accept this tile, in this rotation.

        >>> from tilerules.tsuro import Game
        >>> game = Game(seed=1)
        >>> game.is_legal(game.legal_moves()[0]), game.is_legal(game.pile[0])
        (True, False)
        """
    def play(self, tile: Tile) -> None:
        """Plays a whole turn. An illegal move raises IllegalMoveError and changes nothing.

        >>> from tilerules.tsuro import Game
        >>> game = Game(["red", "blue"], seed=1)
        >>> game.play(game.legal_moves()[0])
        >>> game.current_player.color
        'blue'
        """
    def set_next_draw(self, tile: Tile) -> None:
        """Moves this tile to the top of the pile, so that it is drawn next.

        The tile may be in any rotation. Raises RulesError if it is not in the pile.

        >>> from tilerules.tsuro import Game
        >>> game = Game(seed=1)
        >>> last = game.pile[-1]
        >>> game.set_next_draw(last)
        >>> game.pile[0] == last
        True
        """
    def undo(self) -> Tile:
        """Takes back the last move and returns its tile.

        >>> from tilerules.tsuro import Game
        >>> game = Game(seed=1)
        >>> game.play(game.legal_moves()[0])
        >>> game.undo() == game.legal_moves()[0]
        True
        """
    @property
    def seats(self) -> int:
        """The number of players, including those who are out."""
    @property
    def to_move(self) -> int | None:
        """The seat of the player whose turn it is, or None when the game is over."""
    @property
    def results(self) -> list[float] | None:
        """Each seat's share of the win: 1 for a single winner, equal parts in a tie, and 0 for
        the others. It is None until the game is over.
        """
    def canonical(self, move: Tile) -> Tile:
        """The same move, written as `legal_moves` writes it. Raises IllegalMoveError if it is
        not legal.
        """
    def key(self) -> int:
        """A 64-bit number for the position, to use as a key in a dict or a set.

        It does not depend on the moves that led to the position, or on the hidden order of
        the pile.

        >>> from tilerules.tsuro import Game
        >>> game = Game(seed=1)
        >>> game.key() == game.copy().key()
        True
        """
    def determinized(self, seed: int | None = None) -> TsuroGame:
        """A copy of the game in which the pile and the other players' hands are shuffled
        together and dealt again, so that a bot cannot look at them. The same `seed` gives the
        same copy.

        >>> from tilerules.tsuro import Game
        >>> game = Game(seed=1)
        >>> game.determinized(seed=2).current_player == game.current_player
        True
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
        """Finishes the game `n` times with random moves, and returns who won as `simulate` does.

        The pile and the other players' hands are shuffled again each time, and this game does
        not change. With `first`, each playout begins with that tile.

        >>> from tilerules.tsuro import Game
        >>> Game(3, seed=1).playouts(10).shape
        (10, 3)
        """
    def to_json(self) -> str:
        """The game's set-up and moves as JSON text, which `from_json` can load.

        >>> import json
        >>> from tilerules.tsuro import Game
        >>> json.loads(Game(seed=1).to_json())["format"]
        'tilerules-tsuro'
        """
    def to_svg(self, *, viewer: str | None = None, size: int | None = None) -> Picture:
        """A picture of the board, the hands and the dragon, with `size` pixels for each tile. If
        `viewer` is a player's colour, the other players' tiles are face down.

        >>> from tilerules.tsuro import Game
        >>> Game(["red", "blue"], seed=1).to_svg(viewer="red").save("game.svg")
        """
    def to_text(self, *, viewer: str | None = None) -> str:
        """The board as `print` shows it, followed by the hands. If `viewer` is a player's
        colour, only that player's hand is shown.
        """
    def replay(self, analysis: Iterable[TurnLoss] | None = None) -> Replay:
        """The game so far as an HTML page, with a slider to step through the turns.

        To mark the costly moves, give the result of `bots.analyze(game, turns=True)` as
        `analysis`.

        >>> from tilerules.tsuro import Game
        >>> Game.simulated(0).replay().save("game.html")
        """
    def copy(self) -> TsuroGame:
        """An independent copy.

        >>> from tilerules.tsuro import Game
        >>> game = Game(seed=1)
        >>> game.copy().play(game.legal_moves()[0])
        >>> game.history
        []
        """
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
    """Whether the player may place this tile, in this rotation. The tile is still in their hand.

    The tile must be a rotation of a tile in the hand. It may take the player's own pawn off
    the board only if every other move does that too.

    >>> from tilerules.tsuro import TILES, Board, Player, legal_play
    >>> board = Board(pawns={"red": (2, 0, 0)})
    >>> player = Player("red", [TILES[0], TILES[34]])
    >>> legal_play(player, board, TILES[34]), legal_play(player, board, TILES[0])
    (True, False)
    """

def legal_plays(player: Player, board: Board) -> list[Tile]:
    """Every tile and rotation that `legal_play` accepts. Rotations that look the same are listed
    once.

    >>> from tilerules.tsuro import TILES, Board, Player, legal_plays
    >>> board = Board(pawns={"red": (2, 0, 0)})
    >>> legal_plays(Player("red", [TILES[0], TILES[34]]), board) == TILES[34].rotations()
    True
    """

def play_a_turn(
    pile: Iterable[Tile],
    players: Iterable[Player],
    eliminated: Iterable[Player],
    board: Board,
    tile: Tile,
) -> TurnResult:
    """Plays one turn of Tsuro: places `tile`, moves the pawns, and draws new tiles.

    The tile must already be out of the hand of `players[0]`. This function does not check
    that the move is legal; `legal_play` does.

    Returns the named tuple `(pile, players, eliminated, board, winners)`. `winners` is False
    until the game is over. The arguments do not change.

    >>> from tilerules.tsuro import TILES, Board, Player, play_a_turn
    >>> board = Board(pawns={"red": (2, 0, 0), "blue": (5, 5, 4)})
    >>> players = [Player("red", TILES[1:3]), Player("blue", TILES[3:6])]
    >>> result = play_a_turn(TILES[6:34], players, [], board, TILES[34])
    >>> result.board.pawns["red"], result.player_colors, result.winners
    ((2, 1, 0), ['blue', 'red'], False)
    """

def to_xml(value: Tile | Board | Player | int | str | Sequence[Any]) -> str:
    """Writes a tile, a board, a player, a list of them, or False as one line of the course's
    XML.

    >>> from tilerules.tsuro import Player, to_xml
    >>> to_xml(Player("red"))
    '<splayer-nodragon><color>red</color><set></set></splayer-nodragon>'
    """

def from_xml(text: str | bytes | bytearray) -> Any:
    """Reads one line of the course's XML. Raises FormatError, which says where the mistake is.

    >>> from tilerules.tsuro import TILES, from_xml, to_xml
    >>> from_xml(to_xml(TILES[0]))
    Tile(((0, 1), (2, 3), (4, 5), (6, 7)))
    """

def random_move(game: CarcassonneGame | TsuroGame, seed: int) -> Move | Tile:
    """Any legal move."""

def greedy_move(game: CarcassonneGame | TsuroGame, seed: int) -> Move | Tile:
    """The move that looks best at once."""

def search_moves(
    game: CarcassonneGame | TsuroGame,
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
    game: CarcassonneGame | TsuroGame,
    worse: Sequence[Move | Tile],
    better: Move | Tile,
    deals: tuple[int, int],
    seed: int,
    threads: int,
) -> list[list[tuple[float, float]]]:
    """For each of the `worse` moves and each deal in a range, the value and the share of the win
    that `better` gains over it when the game is played out greedily.
    """

def reason_for(game: CarcassonneGame | TsuroGame, worse: Move | Tile, better: Move | Tile) -> str:
    """A sentence on what `better` does that `worse` does not; empty if nothing shows at once."""

def move_words(game: CarcassonneGame | TsuroGame, chosen: Move | Tile) -> str:
    """A move of the player whose turn it is, in words. Whether it is legal is not checked."""

def cost_words(turn: TurnLoss, has_points: bool) -> str:
    """What a `TurnLoss` lost, in words."""

def worst_first(turns: Sequence[TurnLoss]) -> list[TurnLoss]:
    """These `TurnLoss`es by the chance that they lost, and then by points."""

def cores() -> int:
    """How many threads this process can run at once."""

def decode(data: bytes) -> str:
    """The text of a file in UTF-8 or UTF-16."""

def connect(parts: Mapping[str, object]) -> None:
    """Takes the package's classes and helpers. Only the first call counts."""

def saved_format(text: str | bytes | bytearray) -> str:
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
    def __new__(
        cls, encoder: Encoder, size: int, seed: int, threads: int, read_only: bool
    ) -> Rows: ...
    def step(self, actions: bytes) -> tuple[bytearray, bytearray, list[tuple[int, str]]]:
        """Takes int64 actions. Gives float32 rewards, done flags, and each truncated row with
        its cause.
        """
    def observations(self) -> Any:
        """What each mover sees, for `numpy.asarray`."""
    def masks(self) -> Any:
        """A flag for each action of each row, for `numpy.asarray`."""
    def to_move(self) -> bytes:
        """Each row's seat to move."""
    def game(self, row: int, last: bool) -> Any:
        """A row's game, or the one that ended there last. None if there is none."""

def image_tag(svg: str) -> str:
    """One of our pictures as an HTML image."""

def carcassonne_panel(
    game: CarcassonneGame,
    preview: Move | None,
    squares: Sequence[tuple[int, int]],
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
    tiles: Mapping[tuple[int, int], CarcassonneTile | str | int],
    meeples: Iterable[
        tuple[int | str, int, int, str | int]
        | tuple[int | str, int, int, str | int, int | None]
        | tuple[int | str, int, int, str | int, int | None, str]
    ],
    rules: Rules,
    players: Iterable[int | str],
    changed: tuple[int, int] | None,
) -> CarcassonneMap:
    """A table as it lies, where only the tile on `changed` must fit. `players` get their colours
    in this order.
    """

def editor_picture(
    map: CarcassonneMap,
    highlight: tuple[bool, set[tuple[int, int, int]]]
    | Region
    | Move
    | Meeple
    | tuple[int, ...]
    | Iterable[Region | Move | Meeple | tuple[int, ...]]
    | None,
    tool: str | None,
    wrong: tuple[int, int] | None,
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
