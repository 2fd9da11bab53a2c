"""Telling a course platform's download from one submission, and finding its students."""

import contextlib
import itertools
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from tilerules.grading._entries import Download, Entry, entries_in_zip, entry_at
from tilerules.grading._exports import export, has_solution
from tilerules.grading._listing import Unusable, files_at
from tilerules.grading._solutions import Wanted
from tilerules.grading._submission import Location, Submission

Layout = Literal["auto", "class", "single"]

_MOST_WRAPPERS = 3
_FILES_SEARCHED = 300
# Folders that one student keeps side by side.
_OWN_FOLDERS = re.compile(
    r"start|templ|skel|backup|copy|solution|attempt|version|draft|^(short|long|part|v\d)"
    r"|^(old|new|final|work|src|lib|tests?|mine)$",
    re.IGNORECASE,
)


def read(
    locations: Sequence[Location],
    wanted: Wanted,
    opened: contextlib.ExitStack,
    *,
    layout: Layout = "auto",
    ignored: Sequence[Path] = (),
) -> list[Download]:
    """`opened` keeps the zips open while their students are graded."""
    paths = [os.fspath(location) for location in locations]
    # A shell's * also gives this, in a zip from macOS that has been unpacked.
    paths = [path for path in paths if Path(path).name != "__MACOSX"] or paths
    singles = {path: Submission.at(path) for path in paths}
    if layout == "single":
        return [Download(path, "", [singles[path]]) for path in paths]
    ignored = [path.resolve() for path in ignored]
    entries = [entry_at(path, ignored) for path in paths]
    # A shell's `download/*` gives the download's own entries.
    if found := export("", entries, wanted):
        rest = [entry for entry in entries if entry.name in found.strays]
        # A folder or zip that was named is graded, whatever its name.
        named = [entry for entry in rest if entry.children or entry.is_zip]
        found = found._replace(strays=[entry.name for entry in rest if entry not in named])
        return [found, *(Download(entry.path, "", [singles[entry.path]]) for entry in named)]
    reader = _Reader(wanted, is_class=layout == "class", may_guess=len(paths) == 1)
    return [
        _download(entry, reader, opened) or Download(entry.path, "", [singles[entry.path]])
        for entry in entries
    ]


def _download(entry: Entry, reader: "_Reader", opened: contextlib.ExitStack) -> Download | None:
    # If it cannot be read, grading it as one submission will say why.
    with contextlib.ExitStack() as archive, contextlib.suppress(Unusable, OSError):
        if not entry.children:
            entries = entries_in_zip(entry.path, files_at(Path(entry.path), archive))
            entry = replace(entry, name=os.path.splitext(entry.name)[0], children=entries.copy)
        if found := reader.students(entry):
            opened.enter_context(archive.pop_all())
            return found._replace(path=entry.path)
    return None


@dataclass(frozen=True)
class _Reader:
    wanted: Wanted
    is_class: bool = False
    # Whether plain folders side by side may be taken for students.
    may_guess: bool = False

    def students(self, folder: Entry) -> Download | None:
        for _ in range(_MOST_WRAPPERS):
            assert folder.children
            entries = folder.children()
            if found := export(folder.path, entries, self.wanted):
                return found
            inner = [entry for entry in entries if entry.children or entry.is_zip]
            is_solution = folder.is_clone or has_solution(entries, self.wanted)
            if len(inner) != 1 or inner[0].is_zip or inner[0].is_clone or is_solution:
                return self._folders(folder, entries, inner)
            folder = inner[0]
        return None

    def _folders(
        self, folder: Entry, entries: Sequence[Entry], inner: list[Entry]
    ) -> Download | None:
        clones = [entry for entry in inner if entry.is_clone]
        is_named = folder.name.lower().endswith("submissions")
        if len(clones) > 1 or (clones and (is_named or self.is_class)):
            inner = [entry for entry in inner if entry.is_clone or self._holds_work(entry)]
        elif not inner or not (self.is_class or self._looks_like_a_class(folder, entries, inner)):
            return None
        slug = _slug(inner)
        submissions = [entry.submission() for entry in inner]
        if clones:
            submissions = [
                replace(one, id=one.student.removeprefix(slug), platform="GitHub")
                for one in submissions
            ]
        strays = [entry.name for entry in entries if entry not in inner]
        return Download(
            folder.path, "a folder of clones" if clones else "a class", submissions, strays
        )

    def _looks_like_a_class(
        self, folder: Entry, entries: Sequence[Entry], inner: list[Entry]
    ) -> bool:
        if not self.may_guess or folder.is_clone or has_solution(entries, self.wanted):
            return False
        working = list(filter(self._holds_work, inner))
        if len(working) > 1 and folder.name.lower().endswith("submissions"):
            return True
        if sum(bool(_OWN_FOLDERS.search(entry.name)) for entry in working) * 4 >= len(working):
            return False
        return len(working) > 2 or bool(_slug(working))

    def _holds_work(self, entry: Entry) -> bool:
        with contextlib.suppress(OSError):
            files = itertools.islice(entry.files(), _FILES_SEARCHED)
            return any(file.is_zip or self.wanted.includes(file.path.name) for file in files)
        return True


def _slug(entries: Sequence[Entry]) -> str:
    """GitHub Classroom begins each repository's name with the assignment's."""
    columns = zip(*(entry.name.split("-")[:-1] for entry in entries), strict=False)
    shared = itertools.takewhile(lambda words: len(set(words)) == 1 < len(words), columns)
    return "".join(f"{words[0]}-" for words in shared)
