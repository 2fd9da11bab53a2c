"""Repros as files."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from tilerules._text import command_line, file_name, one_line
from tilerules._written import Written
from tilerules.grading._results import Check, Report

_HEADING = """# Run this from the folder that holds the solution.
import sys

sys.path.insert(0, "")

"""


def repro_name(check: Check, number: int) -> str:
    return f"{number:02}-{file_name(check.name)}{'.xml' if check.program else '.py'}"


def repro_file(check: Check) -> str:
    return check.repro if check.program else _HEADING + check.repro


def save_repros(
    report: Report, folder: str | os.PathLike[str], tell: Callable[[str], object] = print
) -> Report:
    """Writes the repros, but those of hidden checks, into a folder, in place of any earlier ones.

    In the report that it returns, each such check has the `command` that runs its file. A repro
    that someone has changed is renamed, and `tell` is given a sentence that says so.

    >>> import tempfile; from tilerules.grading import Check, Report, save_repros
    >>> report = Report("ada", (Check("get", 3, False, repro="assert False"),))
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     "01-get.py" in save_repros(report, folder).checks[0].command
    True
    """
    written, checks, names, number = Written(Path(folder)), [], [], 0
    for check in report.checks:
        # The numbers are those on the student's page.
        number += not check.hidden
        if check.repro and not check.hidden:
            names.append(name := repro_name(check, number))
            path = Path(folder, name)
            if aside := written.write(name, repro_file(check), "repro"):
                tell(f"{path} was not as we wrote it, so it was renamed to {aside}")
            command = f"{check.program} < {command_line([os.fspath(path)])}"
            if not check.program:
                command = command_line(["python", os.fspath(path.absolute())])
            check = replace(check, command=one_line(command))
        checks.append(check)
    written.remove("repro", but=names)
    written.close()
    return replace(report, checks=tuple(checks))
