"""Finding an assignment by its name or its file."""

import hashlib
import inspect
import os
import runpy
import sys
import traceback
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tilerules._errors import RulesError
from tilerules.grading._assignment import Assignment, described
from tilerules.grading._assignments import carcassonne, tsuro
from tilerules.grading._assignments.handed_out import handed_out

BUILT_IN = {**carcassonne.ASSIGNMENTS, **tsuro.ASSIGNMENTS}


def load_assignment(name: str | os.PathLike[str], **settings: Any) -> Assignment:
    """A built-in assignment, or the one that a .py file defines, with other settings.

    `BUILT_IN` has the names. The settings are those of `Assignment.customized`. carcassonne also
    takes `part` and `only_new`; scoring `rules`, `farmer_edition`, `small_city_points`,
    `tile_names` and `anticlockwise`; tsuro-player `port`.

    >>> from tilerules.grading import load_assignment
    >>> load_assignment("carcassonne", part="short-a")
    <Assignment carcassonne: 7 checks>
    """
    name = os.fspath(name)
    if name.lower().endswith(".py"):
        return _from_file(Path(name)).customized(**settings)
    if name not in BUILT_IN:
        known = ", ".join(BUILT_IN)
        raise RulesError(f"the assignment must be {known} or a .py file, not {name!r}")
    define = BUILT_IN[name].define
    own = {
        key: settings.pop(key) for key in inspect.signature(define).parameters if key in settings
    }
    given = inspect.signature(define).bind(**own)
    given.apply_defaults()
    told = {key: value for key, value in given.arguments.items() if value is not None}
    built_in = replace(define(**own), settings=described(told), handed_out=handed_out)
    return built_in.customized(**settings)


def _from_file(path: Path) -> Assignment:
    path.stat()
    # As for a script, the modules beside it can be imported.
    sys.path.insert(0, folder := str(path.resolve().parent))
    try:
        names = runpy.run_path(str(path))
    except Exception as error:
        lines = [
            at.lineno
            for at in traceback.extract_tb(error.__traceback__)
            if at.filename == str(path)
        ]
        where = f"{path}, line {lines[-1]}" if lines else path
        raise RulesError(f"{where}: {type(error).__name__}: {error}") from error
    finally:
        sys.path.remove(folder)
    found = {key: value for key, value in names.items() if isinstance(value, Assignment)}
    if "assignment" not in found and len(found) != 1:
        raise RulesError(f"{path} must set a variable named assignment to an Assignment")
    assignment = found.get("assignment") or found.popitem()[1]
    sources = {file: _forwarding(path, names) for file, names in assignment.files.items()}
    source = {"file": path.name, "file_hash": hashlib.sha256(path.read_bytes()).hexdigest()}
    return replace(
        assignment,
        reference_files=assignment.reference_files or sources,
        settings={**assignment.settings, **source},
    )


def _forwarding(path: Path, names: Sequence[str]) -> str:
    """A file that takes these names from the reference of an instructor's own assignment."""
    return (
        '"""The right solution that the file of the assignment defines."""\n\n'
        "from tilerules.grading import load_assignment\n\n"
        f"_assignment = load_assignment({str(path.resolve())!r})\n"
    ) + "".join(f"{name} = _assignment.reference.names[{name!r}]\n" for name in names)
