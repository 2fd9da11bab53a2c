"""Our tiles and map as the tracing project's right solution."""

from tilerules import carcassonne
from tilerules.carcassonne import CarcassonneTile
from tilerules.generators._builder import Face, course_faces
from tilerules.grading._assignments.carcassonne.long_regions import limit_factor
from tilerules.grading._assignments.carcassonne.tracing.tiles import Workarounds
from tilerules.grading._checks.calls import Reference, Steps
from tilerules.grading._checks.compare import something

FILES = {
    "carcassonne_tile.py": [Face(number, 0).name for number in range(1, 17)],
    "carcassonne_map.py": ["CarcassonneMap"],
}

_TILE_IMPORTS = "".join(f"    {name},\n" for name in FILES["carcassonne_tile.py"])
SOURCES = {
    "carcassonne_tile.py": f'''"""The course's tiles, by the rules of tilerules."""

from tilerules.carcassonne import CENTER, CarcassonneTile, E, N, S, W
from tilerules.carcassonne import (
{_TILE_IMPORTS})
''',
    "carcassonne_map.py": '''"""The course's map, by the rules of tilerules."""

from tilerules.carcassonne import CENTER, CarcassonneMap, E, N, S, W
''',
}


def _argument(value: object) -> object:
    """One of our tiles is spelt as the course's, turned."""
    faces = course_faces(16) if isinstance(value, CarcassonneTile) else ()
    return next((Workarounds(faces).spell(face) for face in faces if face.tile == value), value)


def _limit_factor(steps: Steps) -> float:
    adds = [step for step in steps if step.call.method == "add"]
    return limit_factor(sum("tryOnly" not in step.call.keywords for step in adds))


REFERENCE = Reference(
    {name: getattr(carcassonne, name) for names in FILES.values() for name in names},
    compare={"get": something},
    argument=_argument,
    variable_names={"CarcassonneMap": "m"},
    limit_factor=_limit_factor,
)
