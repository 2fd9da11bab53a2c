"""What a download holds, whether it is on disk or in a zip."""

import contextlib
import functools
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from tilerules.grading._listing import File, files_at, is_clutter, on_disk
from tilerules.grading._submission import Submission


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

    def submission(self) -> Submission:
        student = self.name if self.children else os.path.splitext(self.name)[0]
        return Submission(self.path, student, lambda _: self.files())


def entry_at(location: str, ignored: Sequence[Path]) -> Entry:
    path = Path(location)
    name = Path(os.path.abspath(path)).name
    if not path.is_dir():
        return Entry(location, name, lambda: [on_disk(path, path.parent)])

    def children() -> list[Entry]:
        real = path.resolve()
        names = [name for name in sorted(os.listdir(path)) if not is_clutter(name)]
        names = [name for name in names if real / name not in ignored]
        return [entry_at(os.path.join(location, name), ignored) for name in names]

    def files() -> Iterable[File]:
        return files_at(path, contextlib.ExitStack())

    return Entry(location, name, files, children, os.path.exists(path / ".git"))


def entries_in_zip(location: str, files: Iterable[File]) -> list[Entry]:
    entries, folders = [], defaultdict(list)
    for file in files:
        name, *inner = file.path.parts
        if inner:
            folders[name].append(file._replace(path=PurePosixPath(*inner)))
        else:
            entries.append(Entry(f"{location}/{name}", name, functools.partial(list, [file])))
    for name, inside in folders.items():
        path = f"{location}/{name}"
        entries.append(
            Entry(path, name, inside.copy, functools.partial(entries_in_zip, path, inside))
        )
    return entries


class Download(NamedTuple):
    """The students of one path."""

    path: str
    # Such as "a Canvas download"; empty if the path is one submission.
    kind: str
    submissions: list[Submission]
    # What it holds that is no student's.
    strays: Sequence[str] = ()
