"""The built-in assignments, one file each.

A file has `HELP`, its own `OPTIONS` for the command, and `define`, which takes those options and
returns the `Assignment`. Its name, with a hyphen for an underscore, is the assignment's.
"""

import importlib
import pkgutil
from types import ModuleType


def built_in() -> dict[str, ModuleType]:
    return {
        found.name.replace("_", "-"): importlib.import_module(f"{__name__}.{found.name}")
        for found in pkgutil.iter_modules(__path__)
    }
