"""Telling a course platform's download from one submission, and finding its students."""

import contextlib
import itertools
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from tilerules.grading._submissions.entries import Download, Entry, entry_at
from tilerules.grading._submissions.exports import export, has_solution
from tilerules.grading._submissions.files import Unusable
from tilerules.grading._submissions.solution import Wanted
from tilerules.grading._submissions.submission import Location, Submission

Layout = Literal["auto", "class", "single"]

_MOST_WRAPPERS = 3
_FILES_SEARCHED = 300
# Folders that one student keeps side by side.
_OWN_FOLDERS = re.compile(
    r"start|templ|skel|backup|copy|solution|attempt|version|draft|^(short|long|part|v\d)"
    r"|^(old|new|final|work|src|lib|tests?|mine)$",
    re.IGNORECASE,
)
_CLASS_FOLDERS = re.compile(r"submissions$|^sec(tion)?[ _-]?\d+$", re.IGNORECASE)


def read(
    locations: Sequence[Location],
    wanted: Wanted,
    opened: contextlib.ExitStack,
    *,
    layout: Layout = "auto",
) -> list[Download]:
    """`opened` keeps the zips open while their students are graded."""
    paths = [os.fspath(location) for location in locations]
    # A shell's * also gives this, in a zip from macOS that has been unpacked.
    paths = [path for path in paths if Path(path).name != "__MACOSX"] or paths
    singles = {path: Download(path, "", [Submission.at(path)]) for path in paths}
    if layout == "single":
        return [singles[path] for path in paths]
    reader = _Reader(wanted, opened, is_class=layout == "class", may_guess=len(paths) == 1)
    entries = [entry_at(path) for path in paths]
    found = {entry: reader.download(entry) or singles[entry.path] for entry in entries}
    # A shell's `download/*` gives the download's own entries.
    loose = [entry for entry in entries if not found[entry].kind]
    if not (together := export("", loose, wanted)):
        return list(found.values())
    # A folder or zip that was named is graded, whatever its name.
    named = [entry for entry in loose if entry.name in together.strays and entry.holds_files]
    strays = [name for name in together.strays if name not in {entry.name for entry in named}]
    others = [found[entry] for entry in entries if entry in named or found[entry].kind]
    return [together._replace(strays=strays), *others]


@dataclass(frozen=True)
class _Reader:
    wanted: Wanted
    opened: contextlib.ExitStack
    is_class: bool = False
    # Whether plain folders side by side may be taken for students.
    may_guess: bool = False

    def download(self, entry: Entry) -> Download | None:
        # If it cannot be read, grading it as one submission will say why.
        with contextlib.ExitStack() as archive, contextlib.suppress(Unusable, OSError):
            found = self._students(entry.opened(archive))
            if found and found.kind:
                self.opened.enter_context(archive.pop_all())
                return found._replace(path=entry.path)
            if found and self.may_guess:
                return found._replace(path=entry.path, submissions=[Submission.at(entry.path)])
        return None

    def _students(self, folder: Entry) -> Download | None:
        """Without a kind, it is one submission whose `strays` might be students."""
        for _ in range(_MOST_WRAPPERS):
            entries = folder.children() if folder.children else []
            if found := export(folder.path, entries, self.wanted):
                return found
            inner = [entry for entry in entries if entry.holds_files]
            is_solution = folder.is_clone or has_solution(entries, self.wanted)
            is_last = is_solution or folder.name.endswith("-submissions")
            if len(inner) != 1 or inner[0].is_zip or inner[0].is_clone or is_last:
                return self._folders(folder, entries, inner, is_solution=is_solution)
            folder = inner[0]
        return None

    def _folders(
        self, folder: Entry, entries: Sequence[Entry], inner: list[Entry], *, is_solution: bool
    ) -> Download | None:
        clones = sum(entry.is_clone for entry in inner)
        # GitHub's own tool gives the folder of clones this name.
        slug = folder.name.removesuffix("submissions")
        is_classroom = (
            slug != folder.name
            and slug.endswith("-")
            and any(entry.name.startswith(slug) for entry in inner)
        )
        if clones > 1 or is_classroom:
            slug = slug if is_classroom else _slug([entry for entry in inner if entry.is_clone])
            inner = [
                entry
                for entry in inner
                if entry.is_clone
                or (slug and entry.name.startswith(slug))
                or self._holds_work(entry)
            ]
            submissions = [
                replace(one, id=one.student.removeprefix(slug), platform="GitHub")
                for one in map(Entry.submission, inner)
            ]
            kind = "a folder of clones"
        elif inner and (self.is_class or self._looks_like_a_class(folder, inner, is_solution)):
            kind, submissions = "a class", [one for entry in inner for one in self._members(entry)]
        else:
            others = [entry for entry in inner if not _OWN_FOLDERS.search(entry.name)]
            doubts = [entry.name for entry in others if not is_solution or self._holds_work(entry)]
            return Download(folder.path, "", [], doubts) if len(doubts) > 1 else None
        strays = [entry.name for entry in entries if entry not in inner]
        return Download(folder.path, kind, submissions, strays)

    def _members(self, entry: Entry) -> list[Submission]:
        """A class may be in sections, or in several downloads."""
        is_section = bool(_CLASS_FOLDERS.search(entry.name))
        found = replace(self, is_class=is_section, may_guess=False).download(entry)
        return found.submissions if found else [entry.submission()]

    def _looks_like_a_class(self, folder: Entry, inner: list[Entry], is_solution: bool) -> bool:
        if not self.may_guess:
            return False
        working = list(filter(self._holds_work, inner))
        named = [folder] if not is_solution else []
        if len(working) > 1 and any(_CLASS_FOLDERS.search(entry.name) for entry in named + working):
            return True
        if sum(bool(_OWN_FOLDERS.search(entry.name)) for entry in working) * 4 >= len(working):
            return False
        return len(working) > 2 or (bool(_slug(working)) and not is_solution)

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
