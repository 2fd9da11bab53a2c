"""The two Carcassonne assignments."""

import argparse
import json
from pathlib import Path
from typing import Any

from tilerules._native import decode
from tilerules.carcassonne import Rules
from tilerules.grading._assignment import Assignment
from tilerules.grading._assignments.built_in import BuiltIn, Option

# Each part of the tracing project, with the highest tile that it needs.
PARTS = {"short-a": 4, "long-a": 12, "short-b": 16, "long-b": 16}


def _tracing(part: str = "long-b", only_new: bool = False) -> Assignment:
    from tilerules.grading._assignments.carcassonne.tracing.checks import define

    return define(part, only_new)


def _scoring(
    rules: Rules | None = None,
    tile_names: Any = None,
    farmer_edition: int | None = None,
    small_city_points: int | None = None,
    anticlockwise: bool = False,
) -> Assignment:
    from tilerules.grading._assignments.carcassonne.scoring.checks import define

    return define(rules, tile_names, farmer_edition, small_city_points, anticlockwise)


def _names_file(path: str) -> object:
    try:
        text = decode(Path(path).read_bytes())
        return json.loads(text) if text.lstrip().startswith(("{", "[")) else text
    except (OSError, ValueError) as error:
        raise argparse.ArgumentTypeError(f"{path}: {error}") from None


_SWITCH = {"action": "store_const", "const": True}

ASSIGNMENTS = {
    "carcassonne": BuiltIn(
        "tiles, the map and tracing: carcassonne_tile.py and carcassonne_map.py",
        _tracing,
        [
            Option("part", "default long-b", {"type": str.lower, "choices": PARTS}),
            Option("only_new", "leave out the checks of the earlier parts", _SWITCH),
        ],
    ),
    "scoring": BuiltIn(
        "the Carcassonne rules checker: carcassonne_rules.py",
        _scoring,
        [
            Option("farmer_edition", "default 3", {"type": int, "choices": (1, 2, 3)}),
            Option("small_city_points", "default 4", {"type": int, "choices": (2, 4)}),
            Option(
                "tile_names",
                'your identifiers: a tile file, or JSON such as {"A": 1, ...}',
                {"type": _names_file, "metavar": "FILE"},
            ),
            Option("anticlockwise", "your rotations turn that way", _SWITCH),
        ],
    ),
}
