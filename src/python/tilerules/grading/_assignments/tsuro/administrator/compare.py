"""Judging one aspect of the five results of a Tsuro turn.

This allows what the course's tester allows: any order in the pile, in a hand and among the
eliminated, any rotation of a tile that is not on the board, and on a game's last turn anything but
a wrong board or wrong winners. But a player who stays in keeps the tiles already in hand.
"""

import contextlib
import functools
import marshal
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from tilerules._protocol import ANSWER
from tilerules.grading._assignments.tsuro import data
from tilerules.grading._checks.calls import Call, Compare, Mismatch
from tilerules.grading._checks.compare import ByViews, is_identical, worst
from tilerules.grading._checks.forms import ANYTHING, Form
from tilerules.grading._checks.repro import judges_as
from tilerules.tsuro import TILES

Views = Iterable[tuple[str, str]]

_ROW = (list, tuple)
_NUMBER = Form("an int", (int,))
_COLOR = Form("a colour, as a str", (str,))
_PATH = Form("a pair of ports", _ROW, [_NUMBER] * 2)
_TILE = Form("a tile: four pairs of ports", _ROW, [_PATH] * 4)
_TILES = Form("a list of tiles", _ROW, each=_TILE)
_PLAYER = Form(
    "a player: (color, hand, has_dragon)", _ROW, [_COLOR, _TILES, Form("a bool", (bool,))]
)
_PLAYERS = Form("a list of players", _ROW, each=_PLAYER)
_LAID = Form(
    "a dict {(x, y): tile}", (dict,), [Form("a square (x, y)", (tuple,), [_NUMBER] * 2), _TILE]
)
_PAWNS = Form(
    "a dict {color: (x, y, port)}", (dict,), [_COLOR, Form("(x, y, port)", _ROW, [_NUMBER] * 3)]
)
_FORMS = {
    "pile": _TILES,
    "players": _PLAYERS,
    "eliminated": _PLAYERS,
    "board": Form("a board: (tiles, pawns)", _ROW, [_LAID, _PAWNS]),
    "winners": Form("False or a list of players", (bool, *_ROW), each=_PLAYER),
}

_UNPACK = f"{', '.join(ANSWER)} = got"
_HANDS = "hands = {color: hand for color, hand, _ in players}"
# A hand-out has the views too, so they list a tile's faces and do not show how to turn one.
_COUNT = """def count(faces, tiles):
    return sum(tuple(sorted(tuple(sorted(path)) for path in tile)) in faces for tile in tiles)"""


def _results(parts: list[str]) -> Form:
    """The form of an answer of which only these parts are read."""
    forms = [_FORMS[part] if part in parts else ANYTHING for part in ANSWER]
    return Form("five results: " + ", ".join(ANSWER), _ROW, forms, labels=ANSWER)


@functools.lru_cache(maxsize=4096)
def _fits(part: str, marshalled: bytes) -> bool:
    """Many checks read the same part of an answer. Its bytes tell 1 from True, as == does not."""
    return _FORMS[part].fits(marshal.loads(marshalled))


def _has_form(places: list[int], expected: Any, got: Any) -> bool:
    given, right = ([answer[place] for place in places] for answer in (got, expected))
    if is_identical(right, given):
        return True
    if type(got) not in _ROW or len(got) != len(ANSWER):
        return False
    try:
        return all(_fits(ANSWER[place], marshal.dumps(got[place], 2)) for place in places)
    except ValueError:
        return False


def _aspect(parts: list[str], views: Callable[[Call, Any], Views], *preamble: str) -> Compare:
    """`parts` are the results that the views read. The others may be anything."""
    places = [ANSWER.index(part) for part in parts]
    form, lines = _results(parts), "\n".join([_UNPACK, *preamble])

    def by_views(call: Call, expected: Any) -> Compare:
        return ByViews(list(views(call, expected)), form, lines)

    @judges_as(lambda call, expected: [by_views(call, expected)])
    def compare(call: Call, expected: Any, got: Any) -> Mismatch | None:
        is_row = isinstance(got, _ROW) and len(got) == len(ANSWER)
        is_equal = is_row and all(got[place] == expected[place] for place in places)
        if is_equal and _has_form(places, expected, got):
            return None
        return by_views(call, expected)(call, expected, got)

    return compare


def _tiles(call: Call, expected: Any) -> Views:
    yield "the squares with a tile", "sorted(board[0])"
    for square in expected[3][0]:
        yield f"the tile at {square}", f"sorted(map(sorted, board[0][{square}]))"


def _pawns_in_play(call: Call, expected: Any) -> Views:
    for color in data.board(expected[3])._colors_in_play():
        yield f"the (x, y, port) of {color}'s pawn", f"tuple(board[1].get({color!r}, ()))"
    yield (
        "the pawns that face an empty square",
        "sorted(color for color, at in board[1].items() if tuple(at[:2]) not in board[0])",
    )


def eliminated_pawns(*, may_be_left_out: bool) -> Compare:
    def views(call: Call, expected: Any) -> Views:
        board = data.board(expected[3])
        in_play = board._colors_in_play()
        for color, at in board.pawns.items():
            if color not in in_play:
                found = f"tuple(board[1].get({color!r}, {at if may_be_left_out else ()}))"
                yield f"the (x, y, port) where {color}'s pawn left the board", found

    return _aspect(["board"], views)


def _order(call: Call, expected: Any) -> Views:
    yield "the players in play, in order", "[color for color, _, _ in players]"


def _eliminated(call: Call, expected: Any) -> Views:
    yield "the eliminated colours", "sorted(color for color, _, _ in eliminated)"
    yield "the eliminated who hold tiles", "sorted(color for color, hand, _ in eliminated if hand)"
    yield "the eliminated who hold the dragon", "sorted(c for c, _, dragon in eliminated if dragon)"


def _drawing(call: Call, expected: Any) -> Views:
    yield "the sizes of the hands", "dict(sorted((color, len(hand)) for color, hand, _ in players))"
    yield "the holder of the dragon", "[color for color, _, dragon in players if dragon]"
    yield "the size of the pile", "len(pile)"


def _winners(call: Call, expected: Any) -> Views:
    # This reads None as False, so that it is charged as a wrong type.
    yield "the winners", "winners is not None and winners and sorted(c for c, _, _ in winners)"


def _kinds(tiles: Iterable[Any]) -> list[Any]:
    """The tiles, each by one of its faces; anything that is no tile as ()."""
    return sorted([_kind(tuple(map(tuple, tile))) for tile in tiles])


@functools.lru_cache(maxsize=4096)
def _kind(tile: Any) -> Any:
    return _KINDS.get(tuple(sorted(map(tuple, map(sorted, tile)))), ())


def _everywhere(answer: Any) -> Iterator[Any]:
    pile, players, _, (laid, _), _ = answer
    yield from (*pile, *laid.values(), *(tile for _, hand, _ in players for tile in hand))


def _census(call: Call, expected: Any) -> Views:
    for tile in _everywhere(expected):
        yield (
            f"how many of {tile} there are in the pile, in hands and on the board",
            f"count({_FACES[tile]}, everywhere)",
        )
    yield "the number of tiles in the pile, in hands and on the board", "len(everywhere)"
    staying = [color for color, _, _ in expected[1]]
    for color, hand, _ in call.arguments[1]:
        for tile in hand if color in staying else ():
            # A player who is wrongly missing is another check's fault.
            kept = f"count({_FACES[tile]}, hands.get({color!r}, [{tile}])) > 0"
            yield f"whether {color} still holds {tile}, as before the turn", kept


_EVERYWHERE = (
    "everywhere = [*pile, *board[0].values(), *(t for _, hand, _ in players for t in hand)]"
)
_COUNTED = ["pile", "players", "board"]
_COUNTED_PLACES = [ANSWER.index(part) for part in _COUNTED]
_slow_census = _aspect(_COUNTED, _census, _HANDS, _EVERYWHERE, _COUNT)


@judges_as(lambda *_: [_slow_census])
def census(call: Call, expected: Any, got: Any) -> Mismatch | None:
    """The views take long, so an answer that is plainly right is let through first."""
    with contextlib.suppress(TypeError, ValueError, AttributeError, LookupError):
        hands = {color: _kinds(hand) for color, hand, _ in got[1]}
        kept = all(
            set(_kinds(hand)) <= set(hands[color])
            for color, hand, _ in call.arguments[1]
            if color in hands
        )
        is_whole = _kinds(_everywhere(got)) == _kinds(_everywhere(expected))
        if kept and is_whole and _has_form(_COUNTED_PLACES, expected, got):
            return None
    return _slow_census(call, expected, got)


_KINDS = {face.paths: tile.paths for tile in TILES for face in tile.rotations()}
_FACES = {face: sorted(f for f in _KINDS if _KINDS[f] == kind) for face, kind in _KINDS.items()}

tiles = _aspect(["board"], _tiles)
pawns_in_play = _aspect(["board"], _pawns_in_play)
order = _aspect(["players"], _order)
eliminated = _aspect(["eliminated"], _eliminated)
drawing = _aspect(["pile", "players"], _drawing)
winners = _aspect(["winners"], _winners)


def whole_turn(*, pawns_may_be_left_out: bool) -> Compare:
    """Every aspect that counts in the turn, for an instructor's own checks."""
    always = [
        tiles,
        pawns_in_play,
        eliminated_pawns(may_be_left_out=pawns_may_be_left_out),
        winners,
    ]

    def aspects(expected: Any) -> list[Compare]:
        return always if expected[4] else [*always, order, eliminated, drawing, census]

    @judges_as(lambda _, expected: aspects(expected))
    def compare(call: Call, expected: Any, got: Any) -> Mismatch | None:
        return worst(aspect(call, expected, got) for aspect in aspects(expected))

    return compare
