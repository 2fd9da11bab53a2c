"""What a download holds, whether it is on disk or in a zip."""

import contextlib
import functools
import os
import zipfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from tilerules.grading._reports.html import CLASS_PAGE, PAGE_START
from tilerules.grading._reports.repros import is_repro_name
from tilerules.grading._submissions.files import File, files_at, is_clutter, on_disk
from tilerules.grading._submissions.submission import Submission


@dataclass(frozen=True)
class Entry:
    """A file or a folder, on disk or in a zip."""

    path: str
    name: str
    # A folder's files with their paths inside it, or the file itself.
    files: Callable[[], Iterable[File]]
    children: Callable[[], list["Entry"]] | None = None
    is_clone: bool = False

    @property
    def is_zip(self) -> bool:
        return not self.children and self.name.lower().endswith(".zip")

    @property
    def holds_files(self) -> bool:
        return bool(self.children) or self.is_zip

    def opened(self, archive: contextlib.ExitStack) -> "Entry":
        """A zip on disk as a folder; anything else as it is."""
        if self.children or not zipfile.is_zipfile(self.path):
            return self
        entries = entries_in_zip(self.path, files_at(Path(self.path), archive, with_folders=True))
        return replace(self, name=os.path.splitext(self.name)[0], children=entries.copy)

    def submission(self) -> Submission:
        student = self.name if self.children else os.path.splitext(self.name)[0]
        return Submission(self.path, student, lambda _: self.files())


def _is_our_output(folder: Path) -> bool:
    """Whether an earlier run wrote its pages or its repros here."""
    with contextlib.suppress(OSError), (folder / CLASS_PAGE).open("rb") as page:
        return page.read(len(PAGE_START)) == PAGE_START.encode()
    files = (name for _, _, names in os.walk(folder) for name in names)
    first = next(files, None)
    return first is not None and is_repro_name(first) and all(map(is_repro_name, files))


def entry_at(location: str) -> Entry:
    path = Path(location)
    name = Path(os.path.abspath(path)).name
    if not path.is_dir():
        return Entry(location, name, lambda: [on_disk(path, path.parent)])

    def children() -> list[Entry]:
        names = (name for name in sorted(os.listdir(path)) if not is_clutter(name))
        entries = (entry_at(os.path.join(location, name)) for name in names)
        return [
            entry for entry in entries if not (entry.children and _is_our_output(Path(entry.path)))
        ]

    def files() -> Iterable[File]:
        return files_at(path, contextlib.ExitStack())

    return Entry(location, name, files, children, os.path.exists(path / ".git"))


def entries_in_zip(location: str, files: Iterable[File]) -> list[Entry]:
    entries = []
    folders: dict[str, list[File]] = {}
    for file in files:
        name, *inner = file.path.parts
        if inner or file.is_folder:
            folders.setdefault(name, [])
        else:
            entries.append(Entry(f"{location}/{name}", name, functools.partial(list, [file])))
        if inner:
            folders[name].append(file._replace(path=PurePosixPath(*inner)))
    for name, inside in folders.items():
        path, own = f"{location}/{name}", [file for file in inside if not file.is_folder]
        entries.append(Entry(path, name, own.copy, functools.partial(entries_in_zip, path, inside)))
    return entries


class Download(NamedTuple):
    """The students of one path."""

    path: str
    # Such as "a Canvas download"; empty if the path is one submission.
    kind: str
    submissions: list[Submission]
    # What it holds that is no student's; or in one submission, folders that might be students.
    strays: Sequence[str] = ()
