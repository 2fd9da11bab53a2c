"""The names of the files that we write, and how they are known again."""

import contextlib
import itertools
import os
import re
from pathlib import Path

from tilerules._text import file_name
from tilerules.grading._report.repros import is_repro_name

CLASS_PAGE = "index.html"
# A gradebook's own files.
SETTINGS, RECORDS, ADJUSTMENTS = "gradebook.json", "records", "adjustments.csv"
# Every page begins with this.
PAGE_START = '<!DOCTYPE html>\n<html lang="en">\n<meta name="generator" content="tilerules">\n'


def page_name(student: str, number: str, taken: set[str]) -> str:
    """The start of the names of a student's files, which joins `taken`. Case tells none apart."""
    stem = "-".join(filter(None, map(file_name, (student[-100:], number)))) or "student"
    # Windows keeps these names for devices.
    stem += "-student" if re.fullmatch(r"(?i)con|prn|aux|nul|com\d|lpt\d", stem) else ""
    names = itertools.chain([stem], (f"{stem}-{count}" for count in itertools.count(2)))
    name = next(name for name in names if name.casefold() not in taken)
    taken.add(name.casefold())
    return name


def is_output_folder(folder: str) -> bool:
    """Whether an earlier run wrote its records, its pages or its repros there."""
    if os.path.isfile(os.path.join(folder, SETTINGS)) and os.path.isdir(
        os.path.join(folder, RECORDS)
    ):
        return True
    with contextlib.suppress(OSError), Path(folder, CLASS_PAGE).open("rb") as page:
        return page.read(len(PAGE_START)) == PAGE_START.encode()
    files = (name for _, _, names in os.walk(folder) for name in names)
    first = next(files, None)
    return first is not None and is_repro_name(first) and all(map(is_repro_name, files))
