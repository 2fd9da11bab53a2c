"""Our map behind the scoring assignment's interface, and how its answers are judged."""

import functools
import pprint
from typing import Any

from tilerules._errors import IllegalMoveError, RulesError
from tilerules.carcassonne import CarcassonneMap, Rules
from tilerules.grading._assignments.carcassonne.long_regions import limit_factor
from tilerules.grading._assignments.carcassonne.scoring.course_tiles import CourseTiles
from tilerules.grading._assignments.carcassonne.scoring.refusals import (
    REFUSALS,
    meeple_refusal,
    tile_refusal,
)
from tilerules.grading._checks.calls import Call, Mismatch, Reference
from tilerules.grading._checks.compare import accepted, by_view
from tilerules.grading._checks.forms import ANYTHING, Form
from tilerules.grading._checks.repro import judges_as

_PLAYER = Form("a player, as the int that place_meeple was given", (int,))
_SCORES = Form("a dict {player: points}", (dict,), [_PLAYER, Form("a number", (int, float))])
_MEEPLE = Form(
    "a player, or a tuple that begins with the player", (int, tuple, list), [_PLAYER], ANYTHING
)
_MEEPLES = Form("a list with one item for each meeple", (list, tuple, set), each=_MEEPLE)

# These read None as nothing and pairs as a dict, so that such a slip is charged as one of form.
points = by_view("{p: n for p, n in sorted(dict(got or {}).items()) if n}", form=_SCORES)
_shares = by_view(
    "{p: n / max(dict(got).values()) for p, n in dict(got or {}).items() if n}", form=_SCORES
)
owners = by_view(
    "sorted(item[0] if isinstance(item, (tuple, list)) else item for item in got or [])",
    "the players whose meeples came back",
    _MEEPLES,
)


@judges_as(lambda *_: [_shares])
def shares(call: Call, expected: Any, got: Any) -> Mismatch | None:
    """Who scores, and that they score alike. How much is for the checks of each kind of region."""
    mismatch = _shares(call, expected, got)
    # Points are easier to read than shares.
    return points(call, expected, got) if mismatch and not mismatch.is_only_form else mismatch


class ReferenceMap:
    """It raises a plain `RulesError` for each order of calls that the assignment leaves open."""

    def __init__(self, rules: Rules, tiles: CourseTiles) -> None:
        self.map = CarcassonneMap(rules)
        self._tiles = tiles
        self._last = ""
        # Where the last tile lies.
        self.square = 0, 0
        # Whether meeples may still stand on a completed region.
        self._unsettled = False

    def _follows(self, name: str, *earlier: str) -> None:
        if self._last not in earlier:
            raise RulesError(f"{name} must come straight after {' or '.join(earlier)}")
        self._last = name

    def _settled(self) -> None:
        if self._last == "score_completed" or (self._unsettled and self.map.score_completed()):
            raise RulesError("the turn must first end with score_completed and recover_meeples")

    def add_tile(self, tile: int | str, rotation: int, x: int, y: int, /) -> None:
        self._settled()
        if tile not in self._tiles.identifiers:
            raise RulesError(f"no tile is named {tile!r}")
        turned = self._tiles.box.tile(tile, rotation)
        try:
            self.map.add_tile(turned, 0, x, y)
        except IllegalMoveError as error:
            words = tile_refusal(error.reason, self.map, turned, (x, y))
            raise IllegalMoveError(words, error.reason) from None
        self._last, self._unsettled, self.square = "add_tile", True, (x, y)

    def place_meeple(self, player: int, edge: str, number: int | None, /) -> None:
        self._follows("place_meeple", "add_tile", "place_meeple")
        try:
            self.map.place_meeple(player, edge, number)
        except IllegalMoveError as error:
            words = meeple_refusal(error.reason, self.map, self.square, edge, number)
            raise IllegalMoveError(words, error.reason) from None

    def score_completed(self) -> dict[int | str, int]:
        self._follows("score_completed", "add_tile", "place_meeple")
        return self.map.score_completed()

    def recover_meeples(self) -> list[int | str]:
        self._follows("recover_meeples", "score_completed")
        self._unsettled = False
        return [meeple.player for meeple in self.map.recover_meeples()]

    def score_final(self) -> dict[int | str, int]:
        self._settled()
        self._last = "score_final"
        return self.map.score_final()


_SOURCE = '''"""The rules checker, by the rules of tilerules."""

from tilerules import IllegalMoveError, carcassonne

RULES = carcassonne.Rules(farmer_edition={edition}, small_city_points={small})
# 1 if the course's rotations go clockwise, and -1 if not.
DIRECTION = {direction}
# Each of the course's tiles, as a letter and the clockwise turns by which the course draws it.
TILES = {tiles}
# These take the place of the messages of tilerules, which name tiles by its own letters.
REFUSALS = {refusals}


def _play(move, *arguments):
    try:
        move(*arguments)
    except IllegalMoveError as error:
        raise IllegalMoveError(REFUSALS[error.reason], error.reason) from None


class CarcassonneMap:
    def __init__(self):
        self.map = carcassonne.CarcassonneMap(RULES)

    def add_tile(self, tile, rotation, x, y):
        letter, turns = TILES[tile]
        _play(self.map.add_tile, letter, (turns + DIRECTION * rotation) % 4, x, y)

    def place_meeple(self, player, edge, number=None):
        _play(self.map.place_meeple, player, edge, number)

    def score_completed(self):
        return self.map.score_completed()

    def recover_meeples(self):
        return [meeple.player for meeple in self.map.recover_meeples()]

    def score_final(self):
        return self.map.score_final()
'''


def source(rules: Rules, tiles: CourseTiles) -> str:
    """A right solution's file."""
    drawn = {name: tiles.box.tile(name) for name in tiles.identifiers}
    return _SOURCE.format(
        edition=rules.farmer_edition,
        small=rules.small_city_points,
        refusals=pprint.pformat(REFUSALS, width=100),
        direction=-1 if tiles.box.anticlockwise else 1,
        tiles=pprint.pformat({name: (tile.letter, tile.rotation) for name, tile in drawn.items()}),
    )


def reference(rules: Rules, tiles: CourseTiles) -> Reference:
    return Reference(
        {"CarcassonneMap": functools.partial(ReferenceMap, rules, tiles)},
        compare={
            "add_tile": accepted,
            "place_meeple": accepted,
            "score_completed": points,
            "recover_meeples": owners,
            "score_final": points,
        },
        variable_names={"CarcassonneMap": "m"},
        limit_factor=lambda steps: limit_factor(
            1 + sum(step.call.method == "add_tile" for step in steps)
        ),
    )
