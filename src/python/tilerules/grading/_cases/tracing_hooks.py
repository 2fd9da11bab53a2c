"""Limiting, simplifying and describing the cases of the tracing assignment."""

from collections.abc import Iterator

from tilerules import carcassonne
from tilerules.carcassonne import CarcassonneMap, CarcassonneTile
from tilerules.generators._builder import course_faces
from tilerules.grading._calls import Call, Case, Expression, Reference, Step, Steps
from tilerules.grading._cases.long_regions import patience
from tilerules.grading._cases.maps import forced
from tilerules.grading._cases.tiles import METHODS, Workarounds
from tilerules.grading._compare import something
from tilerules.grading._definition import Hooks
from tilerules.grading._session import Failure
from tilerules.grading._shrink import Trial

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
        if (land := map_before(failure)) is not None:
            return (
                f"The map before that call ({_LEGEND}; the numbers name the tiles; north is up):\n"
                + land._course_diagram()
            )
        if failure.cause != "wrong" or not (tile := tile_asked(failure)):
            return ""
        number = next(face.number for face in course_faces(16) if face.tile == tile)
        text = tile.to_text().replace(f"{tile.letter}{tile.rotation}", f"{number:02}")
        return f"The tile should look like this ({_LEGEND}):\n{text}"


def map_before(failure: Failure) -> CarcassonneMap | None:
    """The map on which the failing call was made, if it was made on one."""
    target: Expression = failure.case.steps[-1].call
    while isinstance(target, Call):
        target = target.target
    land = _REFERENCE.variables(failure.case.steps[:-1]).get(target.source)
    return land if isinstance(land, CarcassonneMap) else None


def tile_asked(failure: Failure) -> CarcassonneTile | None:
    *before, last = failure.case.steps
    if last.call.method not in METHODS:
        return None
    tile: CarcassonneTile = last.call.target.evaluate(
        _REFERENCE.scope() | _REFERENCE.variables(before)
    )
    return tile
