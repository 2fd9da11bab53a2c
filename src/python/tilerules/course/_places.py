"""Where reports may be written, and what may be written over."""

import csv
import io
import itertools
import json
import os
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path

from tilerules._errors import RulesError
from tilerules._files import PROGRAM_FILES
from tilerules.course._names import PAGE_START
from tilerules.grading._report.repros import is_repro_name

_FILES_SEARCHED = 20_000
# Files of these kinds are students' work, whether or not they are being graded.
_WORK = {*PROGRAM_FILES, ".zip", ".tar", ".gz", ".tgz", ".7z", ".rar", ".ipynb", ".yml"}
# How the reports that we write begin.
_RESULTS_START = '{\n  "score"'
_OUR_STARTS = ('{\n  "submissions"', '"student","id"', '"Student","ID"', '"Identifier"')
_SEAL = "<!-- checksum "


def check_files(outputs: Sequence[Path], given: Iterable[str | Path]) -> None:
    """A forgotten file name makes the first submission the output, so this errs on refusing."""
    inputs = [Path(path).resolve() for path in given if os.path.exists(path)]
    resolved = [path.resolve() for path in outputs]
    for path, place in zip(outputs, resolved, strict=True):
        if (
            path.is_dir()
            or not path.parent.is_dir()
            or not (path.exists() or os.access(path.parent, os.W_OK))
        ):
            raise RulesError(f"cannot write a file at {path}")
        if (resolved + inputs).count(place) > 1:
            raise RulesError(f"{path} is named twice")
        is_inside = any(folder in place.parents for folder in inputs)
        if path.is_file() and _is_work(path, is_inside=is_inside):
            raise RulesError(f"{path} looks like a student's work, so no report is written over it")


def _is_work(path: Path, *, is_inside: bool) -> bool:
    if path.suffix.lower() in _WORK or zipfile.is_zipfile(path):
        return True
    return is_inside and not is_ours(path)


def is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(100).decode("utf-8-sig", errors="replace")
    if start.startswith(PAGE_START):
        text = path.read_bytes().decode(errors="replace")
        # Pages of the first releases have no seal.
        return _SEAL not in text or text == sealed(text.partition(_SEAL)[0])
    return not start or start.startswith((*_OUR_STARTS, _RESULTS_START))


def sealed(page: str) -> str:
    """The page with a checksum at its end, by which a later run sees that it was edited."""
    return f"{page}{_SEAL}{zlib.crc32(page.encode(errors='replace')):08x} -->\n"


def check_folder(folder: Path) -> None:
    """If the name of an output folder is forgotten, a student's folder takes its place."""
    if folder.exists() and not folder.is_dir():
        raise RulesError(f"{folder} is not a folder")
    for path in itertools.islice(folder.rglob("*"), _FILES_SEARCHED):
        if path.suffix.lower() in _WORK and not is_repro_name(path.name) and path.is_file():
            raise RulesError(
                f"{folder} holds {path.name}, which may be a student's work; name a new folder"
            )


def loses_nothing(path: Path, new: str) -> bool:
    """Whether the file is as we wrote it, and the new text has all its students and columns."""
    old = path.read_bytes().decode("utf-8-sig", errors="replace")
    if not old or old.startswith((_RESULTS_START, PAGE_START)):
        return True
    try:
        return old.startswith(_OUR_STARTS) and _rows(old) <= _rows(new.removeprefix("\ufeff"))
    except (ValueError, LookupError, TypeError, csv.Error):
        return False


def _rows(text: str) -> set[object]:
    """Each row's student and id, with its width; and the headings whole."""
    if text.startswith("{"):
        return {(one["student"], one["id"], *one) for one in json.loads(text)["submissions"]}
    headings, *rows = csv.reader(io.StringIO(text, newline=""))
    return {tuple(headings), *((*row[:2], len(row)) for row in rows if row)}
