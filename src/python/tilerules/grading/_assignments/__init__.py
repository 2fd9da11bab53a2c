"""The built-in assignments.

Each module has `HELP`, its own `OPTIONS` for the command, and `define`, which takes those options
and returns the `Assignment`.
"""

import importlib
from types import ModuleType

_MODULES = {
    "carcassonne": "carcassonne.tracing.checks",
    "scoring": "carcassonne.scoring.checks",
    "tsuro": "tsuro.administrator.program",
    "tsuro-player": "tsuro.player.checks",
    "tsuro-python": "tsuro.administrator.python",
}


def built_in() -> dict[str, ModuleType]:
    return {
        name: importlib.import_module(f"{__name__}.{module}") for name, module in _MODULES.items()
    }
