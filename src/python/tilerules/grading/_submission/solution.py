"""Which of a submission's files are the solution."""

import collections
import difflib
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from tilerules._archives import File, Listing, Unusable, files_digest

ADAPTER = "grading_adapter.py"
# How many of one student's solutions are tried.
MOST_SOLUTIONS = 10
# What browsers, file managers, editors and course platforms add to a file's name.
_ADDED = re.compile(r"( ?\(\d+\)| \d+|-\d+|-[0-9a-f-]{36}|[ _-]+copy|\.py|\.txt)+$|^copy of ")

Files = Mapping[PurePosixPath, File]


@dataclass(frozen=True)
class Solution:
    """A submission's files by the names that they run under, or a command that needs none."""

    files: Files = field(default_factory=dict)
    # The folder of the solution itself. The other files are there for it to read.
    home: PurePosixPath = field(default_factory=PurePosixPath)
    # What a reader of the report should know about the choice.
    notes: tuple[str, ...] = ()
    # The name of the submission's own folder, which may be a package's.
    top: str = ""
    command: tuple[str, ...] = ()

    def has(self, name: str) -> bool:
        return self.home / name in self.files

    def content(self) -> str:
        """A digest that is equal for copies of one solution."""
        return files_digest(self._own())

    def _own(self) -> Files:
        return _under(self.files, self.home)

    def why_missing(self, name: str, wanted: Collection[str]) -> str:
        """Says that a file is missing, and names what may have been meant for it."""
        others = {path.name.lower(): path for path in self.files if path.name not in wanted}
        causes = [note for note in self.notes if note.startswith(name)] or [
            f"if {others[near]} is that file, rename it"
            for near in difflib.get_close_matches(name, others, 1, 0.8)
        ]
        return "; ".join([f"{name} is missing from the submission", *causes])


def _gist(name: str) -> str:
    """A name without its letter case, its word separators and what gets added to it."""
    return re.sub(r"[ _-]", "", _ADDED.sub("", name.lower()))


def _is_like(path: PurePosixPath, name: str) -> bool:
    suffixes = (PurePosixPath(name).suffix.lower(), ".txt", "")
    stem = _gist(PurePosixPath(name).stem)
    return path.suffix.lower() in suffixes and stem in (_gist(path.name), _gist(path.stem))


def _under(files: Files, home: PurePosixPath) -> dict[PurePosixPath, File]:
    return {path.relative_to(home): file for path, file in files.items() if home in path.parents}


def _listed(paths: Iterable[PurePosixPath]) -> str:
    names = list(map(str, paths))
    return ", ".join(names[:8]) + (f" and {len(names) - 8} more" if len(names) > 8 else "")


@dataclass(frozen=True)
class WantedFiles:
    """The files by which a solution is known.

    >>> from tilerules.grading import WantedFiles
    >>> WantedFiles(["work.py"]).includes("Work (1).py")
    True
    """

    names: Sequence[str]
    # Paths from the solution's folder, which may hold * and ?. No near miss of these is taken.
    patterns: Sequence[str] = ()
    # If not, a submission with none of them is tried as it is.
    needed: bool = True
    # Where the names are the students' own, any file with one of these suffixes is work.
    suffixes: Collection[str] = ()
    # A Python file that mentions one of these may be the solution under another name.
    defines: Sequence[str] = ()

    def includes(self, name: str) -> bool:
        """Whether a file of this name may be one of them."""
        return bool(self._parts_named(PurePosixPath(name)))

    def _parts_named(self, path: PurePosixPath) -> set[str]:
        parts = {name for name in self.names if _is_like(path, name)}
        parts |= {one for one in (ADAPTER, *self.patterns) if path.match(PurePosixPath(one).name)}
        return parts | ({""} if path.suffix in self.suffixes else set())

    def parts_in(self, file: File) -> set[str]:
        """The names and patterns that a file stands for."""
        return (
            {*self.names} if self.is_renamed(file) else self._parts_named(PurePosixPath(file.name))
        )

    def is_renamed(self, file: File) -> bool:
        """Whether it is the assignment's one file under a name of the student's own."""
        if len(self.names) != 1 or not file.name.endswith(".py") or self.includes(file.name):
            return False
        definition = rf"(?m)^(class|def) +({'|'.join(map(re.escape, self.defines))})\b"
        return bool(self.defines and re.search(definition.encode(), file.read()))

    def homes(self, paths: Iterable[PurePosixPath]) -> set[PurePosixPath]:
        """The folders that the adapter or a pattern points to."""
        return {
            path.parents[pattern.count("/")]
            for path in paths
            for pattern in (ADAPTER, *self.patterns)
            if "**" not in pattern and path.match(pattern)
        }


def find(listing: Listing, wanted: WantedFiles) -> list[Solution]:
    """A solution for each folder that has one of the wanted files, the likeliest first."""
    files, names = listing.files, wanted.names
    likes = {name: [path for path in files if _is_like(path, name)] for name in names}
    marked = wanted.homes(files)
    sources = [path for path in files if path.suffix == ".py"]
    is_alone = wanted.needed and len(names) == len(sources) == 1 and not marked
    if is_alone and any(name.encode() in files[sources[0]].read() for name in wanted.defines):
        likes[names[0]] = likes[names[0]] or sources
    homes = marked | {path.parent for found in likes.values() for path in found}
    solutions = [_solution(listing, home, likes) for home in sorted(homes)]
    usable = [found for found in solutions if found.home in marked or any(map(found.has, names))]
    if not usable and files and not wanted.needed:
        usable = [_solution(listing, _common_folder(list(files)), likes)]
    if not usable:
        causes = solutions[0].notes if solutions else listing.damaged
        problem = [] if causes and not files else [_lacking(files, wanted)]
        raise Unusable("; ".join([*problem, *causes]))
    # Starter files are shorter than the work that was done on them.
    usable.sort(
        key=lambda found: (
            -sum(file.size for path, file in found._own().items() if wanted.includes(str(path)))
        )
    )
    distinct: dict[object, Solution] = {}
    for found in usable:
        own = (file for path, file in found.files.items() if path.parent == found.home)
        distinct.setdefault(frozenset(own), found)
    return list(distinct.values())


def _lacking(files: Files, wanted: WantedFiles) -> str:
    missing = f"{' and '.join(wanted.names)} {'is' if len(wanted.names) == 1 else 'are'} missing"
    if files:
        return f"{missing} from the submission; it has {_listed(files)}"
    return "the submission has no files" + (f", so {missing}" if wanted.needed else "")


def _common_folder(paths: Sequence[PurePosixPath]) -> PurePosixPath:
    """The deepest folder with all the files, not counting notes that were handed in beside it."""
    notes = (".txt", ".md", ".pdf", ".html", ".docx")
    work = [path for path in paths if path.suffix.lower() not in notes] or paths
    return next(home for home in work[0].parents if all(home in path.parents for path in work))


def _solution(
    listing: Listing, home: PurePosixPath, likes: Mapping[str, list[PurePosixPath]]
) -> Solution:
    files, notes = _under(listing.files, home), list(listing.damaged)
    for name, everywhere in likes.items():
        near = _nearest(everywhere, home)
        chosen = [path for path in near if path.name == name] or near
        if len(chosen) > 1:
            notes.append(f"{name} could be any of {_listed(chosen)}, so none of them was used")
        elif chosen:
            (path,) = chosen
            if path != home / name:
                elsewhere = f"{path} was used, though it is in another folder"
                notes.append(elsewhere if path.name == name else f"{path} was used as {name}")
                # Its own helper modules come with it.
                files = {**_under(listing.files, path.parent), **files}
                # Windows and macOS take names that differ in letter case for one file.
                files = {
                    inside: file
                    for inside, file in files.items()
                    if str(inside).lower() != name.lower() and file is not listing.files[path]
                }
                files[PurePosixPath(name)] = listing.files[path]
            if others := [other for other in near if other != path]:
                notes.append(f"{path} was graded, not {_listed(others)}")
    # Helper modules may have been handed in as a zip beside the rest.
    for path, file in list(files.items()):
        if (
            len(path.parts) == 2
            and path.parent.suffix.lower() in (".zip", ".gz", ".tgz")
            and path.suffix == ".py"
        ):
            files.setdefault(PurePosixPath(path.name), file)
    around = {path: file for path, file in listing.files.items() if home not in path.parents}
    own = {home / path: file for path, file in _renamed(files).items()}
    return Solution(around | own, home, tuple(notes))


def _renamed(files: Files) -> Files:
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


def _nearest(paths: Sequence[PurePosixPath], home: PurePosixPath) -> list[PurePosixPath]:
    def distance(path: PurePosixPath) -> int:
        return len({*path.parents} ^ {home, *home.parents})

    least = min(map(distance, paths), default=0)
    return [path for path in paths if distance(path) == least]
