"""The files that `tilerules grade` writes: kept up to date, and never in a submission's place."""

import argparse
import itertools
import os
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Generic, TypeVar

from tilerules._files import write_whole
from tilerules.grading import Report
from tilerules.grading._reports.html import CLASS_PAGE, PAGE_START
from tilerules.grading._reports.repros import is_repro_name
from tilerules.grading._running.command import PROGRAM_FILES

_FILES_SEARCHED = 20_000
# Files of these kinds are students' work, whether or not they are being graded.
_WORK = {*PROGRAM_FILES, ".zip", ".tar", ".gz", ".tgz", ".7z", ".rar", ".ipynb", ".yml"}
# How the reports that we write begin.
_OUR_STARTS = (
    b'{\n  "submissions"',
    b'{\n  "score"',
    b'{\n  "output"',
    b'"path","passed"',
    b'"Student","ID"',
    b'"Identifier"',
)


Piece = TypeVar("Piece")


class Output(Generic[Piece]):
    """A file with a piece for each report. It is written again whenever a piece is added."""

    def __init__(
        self,
        path: str | Path,
        piece: Callable[[int, Report], Piece],
        whole: Callable[[list[Piece]], str],
    ) -> None:
        self.path = Path(path)
        self._piece = piece
        self._whole = whole
        self._pieces: dict[int, Piece] = {}
        self._is_saved = True

    def add(self, index: int, report: Report) -> None:
        self._pieces[index] = self._piece(index, report)
        self._is_saved = False
        # A pipe or a device cannot be written again, so it gets all at the end.
        if self.path.is_file() or not self.path.exists():
            self.save()

    def save(self) -> None:
        if not self._is_saved:
            write_whole(self.path, self._text())
            self._is_saved = True

    def _text(self) -> str:
        return self._whole([self._pieces[index] for index in sorted(self._pieces)])

    def rescue(self) -> Path | None:
        """Saves it under another name, as when a spreadsheet holds the file open."""
        for folder in (self.path.parent, None):
            try:
                handle, name = tempfile.mkstemp(self.path.suffix, f"{self.path.stem}-", folder)
            except OSError:
                continue
            os.close(handle)
            try:
                write_whole(name, self._text())
                return Path(name)
            except OSError:
                os.remove(name)
        return None


def check_places(outputs: Sequence[Path], inputs: Iterable[Path]) -> None:
    """A forgotten file name makes the first submission the output, so this errs on refusing."""
    inputs = [path.resolve() for path in inputs]
    resolved = [path.resolve() for path in outputs]
    for path, place in zip(outputs, resolved, strict=True):
        if (
            path.is_dir()
            or not path.parent.is_dir()
            or not (path.exists() or os.access(path.parent, os.W_OK))
        ):
            raise argparse.ArgumentError(None, f"cannot write a file at {path}")
        if (resolved + inputs).count(place) > 1:
            raise argparse.ArgumentError(None, f"{path} is named twice")
        is_inside = any(folder in place.parents for folder in inputs)
        if path.is_file() and _is_work(path, is_inside=is_inside):
            raise argparse.ArgumentError(
                None, f"{path} looks like a student's work, so no report is written over it"
            )


def _is_work(path: Path, *, is_inside: bool) -> bool:
    if path.suffix.lower() in _WORK or zipfile.is_zipfile(path):
        return True
    return is_inside and not is_ours(path)


def is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(100).removeprefix(b"\xef\xbb\xbf")
    return not start or start.startswith((*_OUR_STARTS, PAGE_START.encode()))


def check_folder(folder: Path) -> None:
    """If the name of an output folder is forgotten, a student's folder takes its place."""
    if folder.exists() and not folder.is_dir():
        raise argparse.ArgumentError(None, f"{folder} is not a folder")
    for path in itertools.islice(folder.rglob("*"), _FILES_SEARCHED):
        is_work = path.suffix.lower() in _WORK and not is_repro_name(path.name)
        if path.is_file() and (is_work or (path == folder / CLASS_PAGE and not is_ours(path))):
            raise argparse.ArgumentError(
                None,
                f"{folder} holds {path.name}, which may be a student's work; name a new folder",
            )
