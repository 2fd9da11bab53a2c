"""Repros as files."""

import os
import re
from dataclasses import replace
from pathlib import Path

from tilerules._files import write_whole
from tilerules._text import one_line
from tilerules.grading._program import command_line
from tilerules.grading._results import Check, Report


def file_name(text: str) -> str:
    """A name that is safe on every system, and cannot be that of a Python module."""
    return re.sub(r"[\W_]+", "-", text).strip("-")[:50]


def repro_name(check: Check, number: int) -> str:
    return f"{number:02}-{file_name(check.name)}{'.xml' if check.program else '.py'}"


def save_repros(report: Report, folder: str | os.PathLike[str]) -> Report:
    """Writes the repros, but those of hidden checks, into a folder.

    In the report that it returns, each such check has the `command` that runs its file.
    """
    checks = []
    for number, check in enumerate(report.checks, 1):
        if check.repro and not check.hidden:
            path = Path(folder, repro_name(check, number))
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, check.repro)
            # On its standard input, Python imports from the present folder, not the file's.
            command = f"{check.program or 'python -'} < {command_line([os.fspath(path)])}"
            check = replace(check, command=one_line(command))
        checks.append(check)
    return replace(report, checks=tuple(checks))
