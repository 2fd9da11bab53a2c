"""Repros as files."""

import os
import re
from dataclasses import replace
from pathlib import Path

from tilerules._files import write_whole
from tilerules._text import one_line
from tilerules.grading._assignments.tsuro.administrator.session import command_line
from tilerules.grading._results import Check, Report

# Without this, a repro that is run in the wrong place would pass on our own carcassonne_map.
_HEADING = """# Run this from the folder that holds the solution.
import sys

sys.path.insert(0, "")
sys.modules["tilerules"] = None

"""


def file_name(text: str) -> str:
    """A name that is safe on every system, and cannot be that of a Python module."""
    return re.sub(r"[\W_]+", "-", text).strip("-")[:50]


def repro_name(check: Check, number: int) -> str:
    return f"{number:02}-{file_name(check.name)}{'.xml' if check.program else '.py'}"


def is_repro_name(name: str) -> bool:
    return bool(re.fullmatch(r"\d\d+-[\w-]*\.(py|xml)", name))


def repro_file(check: Check) -> str:
    return check.repro if check.program else _HEADING + check.repro


def save_repros(report: Report, folder: str | os.PathLike[str]) -> Report:
    """Writes the repros, but those of hidden checks, into a folder.

    In the report that it returns, each such check has the `command` that runs its file.
    """
    checks, number = [], 0
    for check in report.checks:
        # The numbers are those on the student's page.
        number += not check.hidden
        if check.repro and not check.hidden:
            path = Path(folder, repro_name(check, number))
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, repro_file(check))
            command = f"{check.program} < {command_line([os.fspath(path)])}"
            if not check.program:
                command = command_line(["python", os.fspath(path.absolute())])
            check = replace(check, command=one_line(command))
        checks.append(check)
    return replace(report, checks=tuple(checks))
