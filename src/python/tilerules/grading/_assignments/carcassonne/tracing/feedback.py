"""Simplifying and describing the cases of the tracing assignment."""

import contextlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from tilerules._edges import EDGE_NAMES
from tilerules.carcassonne import CarcassonneMap, CarcassonneTile
from tilerules.generators._builder import course_faces
from tilerules.grading._assignments.carcassonne.feedback import (
    LEGEND,
    MapFeedback,
    has_two_maps,
    titled,
)
from tilerules.grading._assignments.carcassonne.tracing.maps import forced
from tilerules.grading._assignments.carcassonne.tracing.reference import REFERENCE
from tilerules.grading._assignments.carcassonne.tracing.tiles import METHODS, Workarounds
from tilerules.grading._checks.calls import Call, Case, Expression, Step, Steps
from tilerules.grading._checks.outcomes import Cause, Failure

_SMALL_TILES = 7


def _adds(steps: Steps) -> list[Step]:
    """The adds that set a case up."""
    return [step for step in steps if step.call.method == "add" and not step.compare]


class TracingFeedback(MapFeedback):
    def __init__(self, parts: Mapping[str, Sequence[str]]) -> None:
        """`parts` has the names of the checks that each part adds."""
        self._parts = parts

    def advice(self, passed: Mapping[str, bool], files: Collection[str]) -> str:
        results = {
            part: [passed[name] for name in names if name in passed]
            for part, names in self._parts.items()
        }
        begun = [part for part in results if any(results[part])]
        later = list(results)[list(results).index(begun[-1]) + 1 :] if begun else []
        done = [one for part in results if part not in later for one in results[part]]
        # Where much else fails too, the later part may be there, and fail by the same fault.
        if not any(results[part] for part in later) or 4 * sum(done) < 3 * len(done):
            return ""
        return (
            f"no check that is new in {later[0]} passes yet. If this work is for {begun[-1]}, "
            f"grade it with --part {begun[-1]}"
        )

    def simpler(self, steps: Steps, prepared: object) -> Iterator[Steps]:
        """Forcing the tiles in lets those that only lead to the fault go too."""
        adds = _adds(steps[:-1])
        if isinstance(prepared, Workarounds) and prepared.can_force and len(adds) >= _SMALL_TILES:
            for add in adds:
                yield (*(forced(step) for step in steps[:-1] if step is not add), steps[-1])

    def scene(self, failure: Failure) -> str:
        if (land := map_before(failure.case)) is not None:
            return (
                "The map before that call. North is up, and each tile shows its number.\n"
                f"{LEGEND}\n{land._course_diagram()}"
            )
        if failure.cause is not Cause.WRONG or not (tile := _tile_asked(failure)):
            return ""
        number = next(face.number for face in course_faces(16) if face.tile == tile)
        text = tile.to_text().replace(f"{tile.letter}{tile.rotation}", f"{number:02}")
        return f"The tile should look like this. {LEGEND}\n{text}"

    def pictures(self, failure: Failure) -> list[str]:
        if (land := map_before(failure.case)) is None:
            tile = _tile_asked(failure)
            return [titled(tile.to_svg(), "The tile")] if tile else []
        call = failure.step.call
        if right := _drawn(land, call, failure.expected):
            given = "" if failure.no_answer else _drawn(land, call, failure.got)
            return [right, given] if given else [right]
        return [_asked(land, call)]

    def traced(self, failure: Failure) -> tuple[str, str]:
        """The editor has only one map."""
        call, land = failure.step.call, map_before(failure.case)
        if land is None or not call.name.startswith("trace_") or has_two_maps(failure.case):
            return "", ""
        x, y, side = call.arguments
        tile, edge = land.get(x, y), EDGE_NAMES[side]
        # A road is the middle one of its edge's three spots.
        number = " 1" if tile and tile.edge_has_road(side) else ""
        return land.to_notation(), f"{x} {y} {edge}{number}"


def _asked(land: CarcassonneMap, call: Call) -> str:
    """The map with the square marked that a call asks about."""
    while isinstance(call.target, Call):
        call = call.target
    with contextlib.suppress(TypeError, ValueError):
        return land.to_svg([call.arguments[:2]] if len(call.arguments) > 1 else None)
    return land.to_svg()


def _drawn(land: CarcassonneMap, call: Call, answer: Any) -> str:
    """The map with an answer marked on it; or nothing, if it cannot be drawn."""
    with contextlib.suppress(TypeError, ValueError, LookupError, AttributeError):
        if call.method == "add" and isinstance(answer, bool):
            (x, y, tile, *options), land = call.arguments, land.copy()
            if answer and not (call.keywords.get("tryOnly") or any(options[1:])):
                land.add(x, y, tile.evaluate(REFERENCE.scope()), confirm=False)
            return _asked(land, call)
        if call.method == "trace_city":
            return land.to_svg((bool(answer[0]), set(map(tuple, answer[1]))))
        if isinstance(answer, list | set):
            steps = answer if isinstance(answer, list) else sorted(answer)
            return land.to_svg(list(map(tuple, steps)))
    return ""


def map_before(case: Case) -> CarcassonneMap | None:
    """The map on which the last call is made, if it is made on one."""
    target: Expression = case.steps[-1].call
    while isinstance(target, Call):
        target = target.target
    land = REFERENCE.variables(case.steps[:-1]).get(target.source)
    return land if isinstance(land, CarcassonneMap) else None


def _tile_asked(failure: Failure) -> CarcassonneTile | None:
    *before, last = failure.case.steps
    if last.call.method not in METHODS:
        return None
    tile: CarcassonneTile = last.call.target.evaluate(
        REFERENCE.scope() | REFERENCE.variables(before)
    )
    return tile
