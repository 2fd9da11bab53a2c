"""Describing the cases of the scoring assignment, in the course's own names and rotations."""

import collections
import contextlib
import re

from tilerules._errors import RulesError
from tilerules._text import counted
from tilerules.carcassonne import CarcassonneMap, Region
from tilerules.grading._assignments.carcassonne.feedback import LEGEND, MapFeedback
from tilerules.grading._assignments.carcassonne.scoring.course_tiles import CourseTiles
from tilerules.grading._assignments.carcassonne.scoring.topics import scored_regions, shared_city
from tilerules.grading._checks.calls import Case, Reference
from tilerules.grading._checks.outcomes import Cause, Failure

_MOST_REGIONS = 5
_MOST_TILES = 12


def _told(region: Region, method: str) -> str:
    counts = collections.Counter(meeple.player for meeple in region.meeples)
    meeples = " and ".join(
        f"{counted(count, 'meeple')} of player {player}" for player, count in counts.items()
    )
    description = str(region).partition(":")[0]
    if method == "recover_meeples":
        return f"The {description} has {meeples}."
    return f"The {description} is worth {counted(region.points, 'point')}. It has {meeples}."


class ScoringFeedback(MapFeedback):
    def __init__(self, right: Reference, tiles: CourseTiles) -> None:
        self.reference, self.tiles = right, tiles

    def map_before(self, case: Case) -> CarcassonneMap | None:
        *before, last = case.steps
        found = self.reference.variables(before).get(last.call.target.source)
        return found.map if found else None

    def reason(self, case: Case) -> str:
        call = case.steps[-1].call
        if (land := self.map_before(case)) is None:
            return ""
        regions = scored_regions(land, call)
        lines = [_told(region, call.name) for region in regions[:_MOST_REGIONS]]
        if more := regions[_MOST_REGIONS:]:
            lines.append(f"This list leaves out {counted(len(more), 'more region')}.")
        if land.rules.farmer_edition != 3 and shared_city(land, regions):
            lines.append("Some fields border the same city, so their points do not simply add up.")
        if not regions and call.name in ("score_completed", "recover_meeples"):
            lines.append("The last tile did not complete any region that has a meeple.")
        return "\n".join(lines)

    def scene(self, failure: Failure) -> str:
        if (land := self.map_before(failure.case)) is None:
            return ""
        *before, last = failure.case.steps
        laid = [(*self.tiles.arguments("D", 0), 0, 0)] + [
            step.call.arguments
            for step in before
            if step.call.method == "add_tile" and step.call.target.source == last.call.target.source
        ]
        lines = [
            "The map before that call. North is up, and [] is the middle of a tile.",
            LEGEND,
            # The diagram has our letter and rotation in the middle of each tile.
            re.sub("[A-X][0-3]", "[]", str(land)),
            *(
                f"tile {name!r} at rotation {rotation}: ({x}, {y})"
                for name, rotation, x, y in laid[-_MOST_TILES:]
            ),
        ]
        if earlier := laid[:-_MOST_TILES]:
            lines.append(f"and {counted(len(earlier), 'earlier tile')}")
        return "\n".join(lines)

    def pictures(self, failure: Failure) -> list[str]:
        if (land := self.map_before(failure.case)) is None:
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
