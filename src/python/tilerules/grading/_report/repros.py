"""Repros as files."""

import contextlib
import os
import re
from dataclasses import replace
from pathlib import Path

from tilerules._files import write_whole
from tilerules._text import command_line, file_name, one_line
from tilerules.grading._results import Check, Report

_HEADING = """# Run this from the folder that holds the solution.
import sys

sys.path.insert(0, "")

"""


def repro_name(check: Check, number: int) -> str:
    return f"{number:02}-{file_name(check.name)}{'.xml' if check.program else '.py'}"


def is_repro_name(name: str) -> bool:
    return bool(re.fullmatch(r"\d\d+-[\w-]*\.(py|xml)", name))


def repro_file(check: Check) -> str:
    return check.repro if check.program else _HEADING + check.repro


def remove_repros(folder: Path) -> None:
    """Removes the repros that an earlier run left in a folder."""
    for path in folder.glob("*"):
        if is_repro_name(path.name) and path.is_file():
            starts = _HEADING.partition("\n")[0], "<list", "<splayer", "<get-name", "<initialize"
            if path.read_text("utf-8", errors="replace").startswith(starts):
                path.unlink()


def remove_if_empty(folder: Path) -> None:
    with contextlib.suppress(OSError):
        folder.rmdir()


def save_repros(report: Report, folder: str | os.PathLike[str]) -> Report:
    """Writes the repros, but those of hidden checks, into a folder, in place of any earlier ones.

    In the report that it returns, each such check has the `command` that runs its file.
    """
    remove_repros(Path(folder))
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
