"""Repros as files."""

import contextlib
import os
import re
from dataclasses import replace
from pathlib import Path

from tilerules._files import write_whole
from tilerules._text import command_line, one_line
from tilerules.grading._results import Check, Report

CLASS_PAGE = "index.html"
# Every page begins with this.
PAGE_START = '<!DOCTYPE html>\n<html lang="en">\n<meta name="generator" content="tilerules">\n'
_HEADING = """# Run this from the folder that holds the solution.
import sys

sys.path.insert(0, "")

"""


def file_name(text: str) -> str:
    """A name that is safe on every system, and cannot be that of a Python module."""
    return re.sub(r"[\W_]+", "-", text).strip("-")[:50]


def repro_name(check: Check, number: int) -> str:
    return f"{number:02}-{file_name(check.name)}{'.xml' if check.program else '.py'}"


def is_repro_name(name: str) -> bool:
    return bool(re.fullmatch(r"\d\d+-[\w-]*\.(py|xml)", name))


def is_output_folder(folder: str) -> bool:
    """Whether an earlier run wrote its pages or its repros there."""
    with contextlib.suppress(OSError), Path(folder, CLASS_PAGE).open("rb") as page:
        return page.read(len(PAGE_START)) == PAGE_START.encode()
    files = (name for _, _, names in os.walk(folder) for name in names)
    first = next(files, None)
    return first is not None and is_repro_name(first) and all(map(is_repro_name, files))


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
