"""Which of a submission's files are the solution, and laying them out to be run."""

import collections
import contextlib
import errno
import hashlib
import re
import shutil
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from tilerules.grading._submissions.files import File, Listing, Unusable

ADAPTER = "grading_adapter.py"
_ON_WINDOWS = re.compile(
    r'[\x00-\x1f<>:"|?*\\]|[ .]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))', re.IGNORECASE
)
# What browsers, file managers, editors and course platforms add to a file's name.
_ADDED = re.compile(r"( ?\(\d+\)| \d+|-\d+|-[0-9a-f-]{36}|[ _-]+copy|\.py|\.txt)+$|^copy of ")


@dataclass(frozen=True)
class Solution:
    """Files by the names that they run under."""

    files: Mapping[PurePosixPath, File]
    # Where in the submission they are.
    home: PurePosixPath
    # What a reader of the report should know about the choice.
    notes: tuple[str, ...] = ()

    def has(self, name: str) -> bool:
        return PurePosixPath(name) in self.files

    def content(self) -> bytes:
        """A digest that is equal for copies of one solution."""
        files = sorted((str(path), file.read()) for path, file in self.files.items())
        return hashlib.sha256(repr(files).encode()).digest()

    def lay_out(self, user: str | None) -> tempfile.TemporaryDirectory[str]:
        """A scratch copy, so that running the solution cannot change the original."""
        scratch = tempfile.TemporaryDirectory(prefix="tilerules-", ignore_cleanup_errors=True)
        with contextlib.ExitStack() as undo:
            undo.callback(scratch.cleanup)
            for name, file in self.files.items():
                _write(
                    Path(scratch.name, *(_ON_WINDOWS.sub("_", part) for part in name.parts)), file
                )
            if user:
                for path in (Path(scratch.name), *Path(scratch.name).rglob("*")):
                    shutil.chown(path, user)
            undo.pop_all()
        return scratch


def _write(target: Path, file: File) -> None:
    data = file.read()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(data)
        # Zips made on Windows lose the mark of a script that can be run.
        if file.executable or data.startswith((b"#!", b"\x7fELF")):
            target.chmod(0o755)
    except OSError as error:
        # A name that this system cannot hold is no reason to lose the other files.
        names = (errno.ENAMETOOLONG, errno.EEXIST, errno.EISDIR, errno.ENOTDIR, errno.EILSEQ)
        if error.errno not in (*names, errno.ENOENT, errno.EINVAL):
            raise


def _gist(name: str) -> str:
    """A name without its letter case, its word separators and what gets added to it."""
    return re.sub(r"[ _-]", "", _ADDED.sub("", name.lower()))


def _is_like(path: PurePosixPath, name: str) -> bool:
    suffixes = (PurePosixPath(name).suffix.lower(), ".txt", "")
    stem = _gist(PurePosixPath(name).stem)
    return path.suffix.lower() in suffixes and stem in (_gist(path.name), _gist(path.stem))


def _under(files: Iterable[File], home: PurePosixPath) -> dict[PurePosixPath, File]:
    return {file.path.relative_to(home): file for file in files if home in file.path.parents}


def _listed(files: Iterable[File]) -> str:
    names = [str(file.path) for file in files]
    return ", ".join(names[:8]) + (f" and {len(names) - 8} more" if len(names) > 8 else "")


@dataclass(frozen=True)
class Wanted:
    """The files by which a solution is known."""

    names: Sequence[str]
    # Paths from the solution's folder, which may hold * and ?. No near miss of these is taken.
    patterns: Sequence[str] = ()
    # If not, a submission with none of them is tried as it is.
    needed: bool = True
    # A Python file that mentions one of these may be the solution under another name.
    defines: Sequence[str] = ()

    def includes(self, name: str) -> bool:
        path = PurePosixPath(name)
        return (
            name == ADAPTER
            or any(_is_like(path, wanted) for wanted in self.names)
            or any(path.match(PurePosixPath(pattern).name) for pattern in self.patterns)
        )

    def homes(self, files: Iterable[File]) -> set[PurePosixPath]:
        """The folders that the adapter or a pattern points to."""
        return {
            file.path.parents[pattern.count("/")]
            for file in files
            for pattern in (ADAPTER, *self.patterns)
            if "**" not in pattern and file.path.match(pattern)
        }


def find(listing: Listing, wanted: Wanted) -> list[Solution]:
    """A solution for each folder that has one of the wanted files, the likeliest first."""
    files, names = listing.files, wanted.names
    likes = {name: [file for file in files if _is_like(file.path, name)] for name in names}
    marked = wanted.homes(files)
    sources = [file for file in files if file.path.suffix == ".py"]
    is_alone = wanted.needed and len(names) == len(sources) == 1 and not marked
    if is_alone and any(name.encode() in sources[0].read() for name in wanted.defines):
        likes[names[0]] = likes[names[0]] or sources
    homes = marked | {file.path.parent for found in likes.values() for file in found}
    solutions = [_solution(listing, home, likes) for home in sorted(homes)]
    usable = [found for found in solutions if found.home in marked or any(map(found.has, names))]
    if not usable and files and not wanted.needed:
        usable = [_solution(listing, _common_folder(files), likes)]
    if not usable and not files and listing.damaged:
        raise Unusable("; ".join(listing.damaged))
    if not usable:
        problem = "the submission has no files"
        if files:
            missing = f"{' and '.join(names)} {'is' if len(names) == 1 else 'are'} missing"
            problem = f"{missing} from the submission; it has {_listed(files)}"
        elif wanted.needed:
            problem += f", so {' and '.join(names)} {'is' if len(names) == 1 else 'are'} missing"
        raise Unusable(
            "; ".join([problem, *(solutions[0].notes if solutions else listing.damaged)])
        )
    # Starter files are shorter than the work that was done on them.
    usable.sort(
        key=lambda found: (
            -sum(file.size for path, file in found.files.items() if wanted.includes(str(path)))
        )
    )
    distinct: dict[object, Solution] = {}
    for found in usable:
        own = (file for path, file in found.files.items() if len(path.parts) == 1)
        distinct.setdefault(frozenset(own), found)
    return list(distinct.values())


def _common_folder(files: Sequence[File]) -> PurePosixPath:
    """The deepest folder with all the files, not counting notes that were handed in beside it."""
    notes = (".txt", ".md", ".pdf", ".html", ".docx")
    work = [file for file in files if file.path.suffix.lower() not in notes] or files
    parents = work[0].path.parents
    return next(home for home in parents if all(home in file.path.parents for file in work))


def _solution(listing: Listing, home: PurePosixPath, likes: Mapping[str, list[File]]) -> Solution:
    files, notes = _under(listing.files, home), list(listing.damaged)
    for name, everywhere in likes.items():
        near = _nearest(everywhere, home)
        chosen = [file for file in near if file.path.name == name] or near
        if len(chosen) > 1:
            notes.append(f"{name} could be any of {_listed(chosen)}, so none was taken")
        elif chosen:
            (file,) = chosen
            if file.path != home / name:
                elsewhere = f"{file.path} was taken, though it is in another folder"
                notes.append(
                    elsewhere if file.path.name == name else f"{file.path} was taken as {name}"
                )
                # Its own helper modules come with it.
                files = {**_under(listing.files, file.path.parent), **files}
                # Windows and macOS take names that differ in letter case for one file.
                files = {
                    path: kept
                    for path, kept in files.items()
                    if str(path).lower() != name.lower() and kept != file
                }
                files[PurePosixPath(name)] = file
            if others := [other for other in near if other != file]:
                notes.append(f"{file.path} was graded, not {_listed(others)}")
    # Helper modules may have been handed in as a zip beside the rest.
    for path, file in list(files.items()):
        if len(path.parts) == 2 and path.parent.suffix.lower() == ".zip" and path.suffix == ".py":
            files.setdefault(PurePosixPath(path.name), file)
    return Solution(_renamed(files), home, tuple(notes))


def _renamed(files: dict[PurePosixPath, File]) -> dict[PurePosixPath, File]:
    """A helper that a browser saved as "helper (1).py" gets its name back, if that is free.

    If not it is left out, since a compiler would take it for a second definition.
    """
    clean = {
        path: path.with_name(re.sub(r"(?<=\S) ?\(\d+\)(?=\.\w+$)", "", path.name)) for path in files
    }
    uses = collections.Counter(clean.values())
    return {
        clean[path]: file
        for path, file in files.items()
        if uses[clean[path]] == 1 or clean[path] == path
    }


def _nearest(files: Sequence[File], home: PurePosixPath) -> list[File]:
    def distance(file: File) -> int:
        folder = file.path.parent
        return len({folder, *folder.parents} ^ {home, *home.parents})

    least = min(map(distance, files), default=0)
    return [file for file in files if distance(file) == least]
