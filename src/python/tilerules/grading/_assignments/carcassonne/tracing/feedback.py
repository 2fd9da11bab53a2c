"""Limiting, simplifying and describing the cases of the tracing assignment."""

import contextlib
from collections.abc import Iterator
from typing import Any

from tilerules import carcassonne
from tilerules.carcassonne import CarcassonneMap, CarcassonneTile
from tilerules.generators._builder import course_faces
from tilerules.grading._assignments.carcassonne.long_regions import patience
from tilerules.grading._assignments.carcassonne.tracing.maps import forced
from tilerules.grading._assignments.carcassonne.tracing.tiles import METHODS, Workarounds
from tilerules.grading._checks.calls import Call, Case, Expression, Reference, Step, Steps
from tilerules.grading._checks.compare import something
from tilerules.grading._checks.spec import Hooks
from tilerules.grading._judging.shrink import Trial
from tilerules.grading._running.session import Failure

_REFERENCE = Reference(vars(carcassonne))
_SMALL_TILES = 7
_LEGEND = "# city, - and | road, . grass"


def _adds(steps: Steps) -> list[Step]:
    """The adds that set a case up."""
    return [step for step in steps if step.call.method == "add" and not step.compare]


class TracingHooks(Hooks):
    compare = {"get": something}  # noqa: RUF012

    def patience(self, case: Case) -> float:
        return patience(
            sum(
                step.call.method == "add" and not step.call.keywords.get("tryOnly")
                for step in case.steps
            )
        )

    def simpler(self, steps: Trial, prepared: Workarounds | None) -> Iterator[Trial]:
        """Forcing the tiles in lets those that only lead to the fault go too."""
        adds = _adds(steps[:-1])
        if prepared and prepared.can_force and len(adds) >= _SMALL_TILES:
            for add in adds:
                yield (*(forced(step) for step in steps[:-1] if step is not add), steps[-1])

    def argument(self, value: object) -> object:
        faces = course_faces(16)
        if isinstance(value, CarcassonneTile):
            return next(
                (Workarounds(faces).spell(face) for face in faces if face.tile == value), value
            )
        return value

    def scene(self, failure: Failure) -> str:
        if (land := _map_before(failure)) is not None:
            return (
                f"The map before that call ({_LEGEND}; the numbers name the tiles; north is up):\n"
                + land._course_diagram()
            )
        if failure.cause != "wrong" or not (tile := _tile_asked(failure)):
            return ""
        number = next(face.number for face in course_faces(16) if face.tile == tile)
        text = tile.to_text().replace(f"{tile.letter}{tile.rotation}", f"{number:02}")
        return f"The tile should look like this ({_LEGEND}):\n{text}"

    def pictures(self, failure: Failure) -> list[str]:
        if (land := _map_before(failure)) is None:
            tile = _tile_asked(failure)
            return [tile.to_svg()] * 2 if tile else []
        call = failure.case.steps[-1].call
        return [_drawn(land, call, answer) for answer in (failure.case.answers[-1], failure.got)]


def _drawn(land: CarcassonneMap, call: Call, answer: Any) -> str:
    """The map with an answer marked on it; with only what was asked, if that cannot be drawn."""
    while isinstance(call.target, Call):
        call = call.target
    asked = [call.arguments[:2]] if len(call.arguments) > 1 else None
    with contextlib.suppress(TypeError, ValueError, LookupError, AttributeError):
        if call.method == "add" and answer is True:
            (x, y, tile, *_), land = call.arguments, land.copy()
            land.add(x, y, tile.evaluate(_REFERENCE.scope()), confirm=False)
        elif call.method == "trace_city":
            return land.to_svg((bool(answer[0]), set(map(tuple, answer[1]))))
        elif isinstance(answer, list | set):
            return land.to_svg(
                list(map(tuple, answer if isinstance(answer, list) else sorted(answer)))
            )
    with contextlib.suppress(TypeError, ValueError):
        return land.to_svg(asked)
    return land.to_svg()


def _map_before(failure: Failure) -> CarcassonneMap | None:
    """The map on which the failing call was made, if it was made on one."""
    target: Expression = failure.case.steps[-1].call
    while isinstance(target, Call):
        target = target.target
    land = _REFERENCE.variables(failure.case.steps[:-1]).get(target.source)
    return land if isinstance(land, CarcassonneMap) else None


def _tile_asked(failure: Failure) -> CarcassonneTile | None:
    *before, last = failure.case.steps
    if last.call.method not in METHODS:
        return None
    tile: CarcassonneTile = last.call.target.evaluate(
        _REFERENCE.scope() | _REFERENCE.variables(before)
    )
    return tile
