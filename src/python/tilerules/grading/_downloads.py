"""Telling a course platform's download from one submission, and finding its students."""

import contextlib
import functools
import itertools
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Literal, NamedTuple

from tilerules.grading import _platforms
from tilerules.grading._listing import File, Unusable, files_at, is_clutter, on_disk
from tilerules.grading._platforms import Upload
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


@dataclass(frozen=True)
class _Entry:
    """A file or a folder, on disk or in a zip."""

    path: str
    name: str
    # A folder's files with their paths inside it, or the file itself.
    files: Callable[[], Iterable[File]]
    children: Callable[[], list["_Entry"]] | None = None
    is_clone: bool = False

    @property
    def is_zip(self) -> bool:
        return not self.children and self.name.lower().endswith(".zip")

    def submission(self) -> Submission:
        student = self.name if self.children else os.path.splitext(self.name)[0]
        return Submission(self.path, student, lambda _: self.files())


def _on_disk(location: str, ignored: Sequence[Path]) -> _Entry:
    path = Path(location)
    name = Path(os.path.abspath(path)).name
    if not path.is_dir():
        return _Entry(location, name, lambda: [on_disk(path, path.parent)])

    def children() -> list[_Entry]:
        real = path.resolve()
        names = [name for name in sorted(os.listdir(path)) if not is_clutter(name)]
        names = [name for name in names if real / name not in ignored]
        return [_on_disk(os.path.join(location, name), ignored) for name in names]

    def files() -> Iterable[File]:
        return files_at(path, contextlib.ExitStack())

    return _Entry(location, name, files, children, os.path.exists(path / ".git"))


def _in_zip(location: str, files: Iterable[File]) -> list[_Entry]:
    entries, folders = [], defaultdict(list)
    for file in files:
        name, *inner = file.path.parts
        if inner:
            folders[name].append(file._replace(path=PurePosixPath(*inner)))
        else:
            entries.append(_Entry(f"{location}/{name}", name, functools.partial(list, [file])))
    for name, inside in folders.items():
        path = f"{location}/{name}"
        entries.append(_Entry(path, name, inside.copy, functools.partial(_in_zip, path, inside)))
    return entries


class Download(NamedTuple):
    """The students of one path."""

    path: str
    # Such as "a Canvas download"; empty if the path is one submission.
    kind: str
    submissions: list[Submission]
    # What it holds that is no student's.
    strays: Sequence[str] = ()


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
    entries = [_on_disk(path, ignored) for path in paths]
    # A shell's `download/*` gives the download's own entries.
    if found := _Reader(wanted).platform("", entries):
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


def _download(entry: _Entry, reader: "_Reader", opened: contextlib.ExitStack) -> Download | None:
    # If it cannot be read, grading it as one submission will say why.
    with contextlib.ExitStack() as archive, contextlib.suppress(Unusable, OSError):
        if not entry.children:
            entries = _in_zip(entry.path, files_at(Path(entry.path), archive))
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

    def students(self, folder: _Entry) -> Download | None:
        for _ in range(_MOST_WRAPPERS):
            assert folder.children
            entries = folder.children()
            if found := self.platform(folder.path, entries):
                return found
            inner = [entry for entry in entries if entry.children or entry.is_zip]
            is_solution = folder.is_clone or self._has_solution(entries)
            if len(inner) != 1 or inner[0].is_zip or inner[0].is_clone or is_solution:
                return self._folders(folder, entries, inner)
            folder = inner[0]
        return None

    def _has_solution(self, entries: Sequence[_Entry]) -> bool:
        return any(not entry.children and self.wanted.includes(entry.name) for entry in entries)

    def platform(self, path: str, entries: Sequence[_Entry]) -> Download | None:
        uploads: dict[_Entry, Upload]
        if uploads := _matching(entries, _platforms.moodle):
            return _grouped(path, "Moodle", entries, uploads)
        if found := _gradescope(path, entries):
            return found
        uploads = _matching([entry for entry in entries if not entry.children], _platforms.canvas)
        return (
            _grouped(path, "Canvas", entries, uploads)
            if self._is_canvas(entries, uploads)
            else None
        )

    def _is_canvas(self, entries: Sequence[_Entry], uploads: dict[_Entry, Upload]) -> bool:
        """A student's own files may be named like test_1_2_roads.py, too."""
        zips = [(upload.id, upload.file_id) for entry, upload in uploads.items() if entry.is_zip]
        if not uploads or len(set(zips)) < len(zips):
            return False
        with_work = {
            upload.id
            for entry, upload in uploads.items()
            if entry.is_zip or self.wanted.includes(upload.file)
        }
        if self._has_solution([entry for entry in entries if entry not in uploads]):
            return len(with_work) > 1
        has_folders = any(entry.children for entry in entries)
        return bool(with_work) or (2 * len(uploads) > len(entries) and not has_folders)

    def _folders(
        self, folder: _Entry, entries: Sequence[_Entry], inner: list[_Entry]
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
        self, folder: _Entry, entries: Sequence[_Entry], inner: list[_Entry]
    ) -> bool:
        if not self.may_guess or folder.is_clone or self._has_solution(entries):
            return False
        working = list(filter(self._holds_work, inner))
        if len(working) > 1 and folder.name.lower().endswith("submissions"):
            return True
        if sum(bool(_OWN_FOLDERS.search(entry.name)) for entry in working) * 4 >= len(working):
            return False
        return len(working) > 2 or bool(_slug(working))

    def _holds_work(self, entry: _Entry) -> bool:
        with contextlib.suppress(OSError):
            files = itertools.islice(entry.files(), _FILES_SEARCHED)
            return any(file.is_zip or self.wanted.includes(file.path.name) for file in files)
        return True


def _slug(entries: Sequence[_Entry]) -> str:
    """GitHub Classroom begins each repository's name with the assignment's."""
    columns = zip(*(entry.name.split("-")[:-1] for entry in entries), strict=False)
    shared = itertools.takewhile(lambda words: len(set(words)) == 1 < len(words), columns)
    return "".join(f"{words[0]}-" for words in shared)


def _matching(
    entries: Sequence[_Entry], parse: Callable[[str], Upload | None]
) -> dict[_Entry, Upload]:
    return {entry: upload for entry in entries if (upload := parse(entry.name))}


def _grouped(
    path: str, platform: str, entries: Sequence[_Entry], uploads: dict[_Entry, Upload]
) -> Download:
    students: dict[tuple[str, str], list[_Entry]] = defaultdict(list)
    for entry, upload in uploads.items():
        students[upload.student, upload.id].append(entry)

    def files(own: list[_Entry], _: contextlib.ExitStack) -> Iterator[File]:
        names = _platforms.file_names([uploads[entry] for entry in own])
        for entry, name in zip(own, names, strict=True):
            for file in entry.files():
                if entry.children:
                    yield file
                elif name and not is_clutter(name):
                    yield file._replace(path=PurePosixPath(name))

    submissions = []
    for (student, number), own in students.items():
        lateness = [uploads[entry].late for entry in own]
        submissions.append(
            Submission(
                own[0].path
                if len(own) == 1
                else f"{own[0].path.removesuffix(own[0].name)}{student}*{number}_*",
                student,
                functools.partial(files, own),
                id=number,
                late=None if None in lateness else any(lateness),
                platform=platform,
            )
        )
    strays = [entry.name for entry in entries if entry not in uploads]
    return Download(path, f"a {platform} download", submissions, strays)


def _gradescope(path: str, entries: Sequence[_Entry]) -> Download | None:
    folders = [
        entry for entry in entries if entry.children and re.fullmatch(r"submission_\d+", entry.name)
    ]
    metadata = [entry for entry in entries if entry.name == _platforms.GRADESCOPE_METADATA]
    if not folders or not (metadata or len(folders) == len(entries) > 1):
        return None
    notes: tuple[str, ...] = ()
    try:
        submitters = _platforms.submitters(
            b"".join(file.read() for entry in metadata for file in entry.files())
        )
    except (ValueError, Unusable) as error:
        submitters, notes = {}, (f"the student's name is not known: {error}",)
    submissions = []
    for entry in folders:
        # Each member of a group gets a row.
        for student, number in submitters.get(entry.name) or [(entry.name, "")]:
            submissions.append(
                replace(
                    entry.submission(),
                    student=student,
                    id=number,
                    platform="Gradescope",
                    notes=notes,
                )
            )
    strays = [entry.name for entry in entries if entry not in (*folders, *metadata)]
    return Download(path, "a Gradescope download", submissions, strays)
