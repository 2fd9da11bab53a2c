"""Our map behind the scoring assignment's interface, and how its answers are judged."""

import contextlib
import functools
import pprint
from typing import Any

from tilerules._errors import RulesError
from tilerules.carcassonne import CarcassonneMap, Rules
from tilerules.grading._assignments.carcassonne.feedback import MapFeedback
from tilerules.grading._assignments.carcassonne.long_regions import limit_factor
from tilerules.grading._assignments.carcassonne.scoring.course_tiles import CourseTiles
from tilerules.grading._assignments.carcassonne.scoring.topics import scored_regions
from tilerules.grading._checks.calls import Call, Case, Mismatch, Reference
from tilerules.grading._checks.compare import accepted, by_view
from tilerules.grading._checks.forms import ANYTHING, Form
from tilerules.grading._checks.outcomes import Cause, Failure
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
        self.map.add_tile(self._tiles.box.tile(tile, rotation), 0, x, y)
        self._last, self._unsettled, self.square = "add_tile", True, (x, y)

    def place_meeple(self, player: int, edge: str, number: int | None, /) -> None:
        self._follows("place_meeple", "add_tile", "place_meeple")
        self.map.place_meeple(player, edge, number)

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

from tilerules import carcassonne

RULES = carcassonne.Rules(farmer_edition={edition}, small_city_points={small})
# 1 if the course's rotations go clockwise, and -1 if not.
DIRECTION = {direction}
# Each of the course's tiles, as a letter and the clockwise turns by which the course draws it.
TILES = {tiles}


class CarcassonneMap:
    def __init__(self):
        self.map = carcassonne.CarcassonneMap(RULES)

    def add_tile(self, tile, rotation, x, y):
        letter, turns = TILES[tile]
        self.map.add_tile(letter, (turns + DIRECTION * rotation) % 4, x, y)

    def place_meeple(self, player, edge, number=None):
        self.map.place_meeple(player, edge, number)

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


class ScoringFeedback(MapFeedback):
    def __init__(self, right: Reference, tiles: CourseTiles) -> None:
        self.reference, self.tiles = right, tiles

    def map_before(self, failure: Failure) -> CarcassonneMap | None:
        *before, last = failure.case.steps
        found = self.reference.variables(before).get(last.call.target.source)
        return found.map if found else None

    def scene(self, failure: Failure) -> str:
        if (land := self.map_before(failure)) is None:
            return ""
        lines = [
            "The map before that call (# city, - and | road, . grass; D1 is tile D at rotation 1;",
            "north is up):",
            str(land),
        ]
        letters = sorted({tile.letter for at in land.get_all_coords() if (tile := land.get(*at))})
        lines += self.tiles.key(letters)
        if reasons := scored_regions(land, failure.step.call):
            lines += ["What the rules count:", *(f"  {region}" for region in reasons[:8])]
        return "\n".join(lines)

    def pictures(self, failure: Failure) -> list[str]:
        if (land := self.map_before(failure)) is None:
            return []
        step = failure.step
        if step.call.method not in ("add_tile", "place_meeple"):
            return [land.to_svg(scored_regions(land, step.call) or None)]
        is_taken = [step.refusal is None]
        if failure.cause in (Cause.WRONG, Cause.RAISED):
            is_taken.append(failure.cause is Cause.WRONG and failure.got is not False)
        return [self._move(land.copy(), failure.case, is_taken=taken) for taken in is_taken]

    def _move(self, land: CarcassonneMap, case: Case, *, is_taken: bool) -> str:
        """The map with the last step's move made, or with only its place marked."""
        call = case.steps[-1].call
        with contextlib.suppress(RulesError, TypeError, StopIteration):
            if call.method == "add_tile":
                name, rotation, x, y = call.arguments
                if is_taken:
                    land.add(x, y, self.tiles.box.tile(name, rotation), confirm=False)
                return land.to_svg([(x, y)])
            adds = (step.call for step in reversed(case.steps) if step.call.method == "add_tile")
            square = next(
                add.arguments[2:] for add in adds if add.target.source == call.target.source
            )
            region = land.region_at(*square, *call.arguments[1:])
            if is_taken and not region.meeples:
                land.place_meeple(*call.arguments)
            return land.to_svg(land.region_at(*square, *call.arguments[1:]))
        return land.to_svg()
