"""A tree of files, on disk or in an archive, without clutter."""

from __future__ import annotations

import contextlib
import errno
import functools
import hashlib
import os
import re
import shutil
import tempfile
import zipfile
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

_MAX_FILES = 2000
_MAX_BYTES = 50 << 20
_MAX_DEPTH = 100
_MAX_ZIPS = 20
_MAX_ZIP_BYTES = 250 << 20
_MAX_ZIP_LEVELS = 3

# A tar has no table of contents, so it is unpacked whole. This is for a whole class's.
_MAX_TAR_BYTES, _MAX_TAR_FILES = 2 << 30, 200_000

_ARCHIVE = re.compile(r"\.(zip|tgz|tar|tar\.(gz|bz2|xz))$", re.IGNORECASE)
_CLUTTER = {"__MACOSX", "__pycache__", "node_modules", "site-packages", "Thumbs.db", "desktop.ini"}
# Hidden names that a build needs.
_BUILD_SETTINGS = {".mvn", ".cargo"}
# An environment may be the project's own folder, so only these parts of it are left out.
_ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}
_ENVIRONMENT_PARTS = _ENVIRONMENT_MARKS | {
    *("bin", "etc", "include", "lib", "lib64", "man", "share", "ssl"),
    *("DLLs", "Include", "Lib", "Library", "Scripts"),
}


class Unusable(Exception):
    """No grade can be given for what was handed in. The message says why."""


class Damaged(Unusable):
    """A zip cannot be read."""


@dataclass(frozen=True, eq=False)
class File:
    """A file. `location` is where a person would look for it."""

    location: str
    name: str
    size: int
    open: Callable[[], contextlib.AbstractContextManager[IO[bytes]]]
    executable: bool = False
    is_packed: bool = False
    is_link: bool = False

    def read(self) -> bytes:
        with self.open() as stream:
            return stream.read(self.size)

    @property
    def is_archive(self) -> bool:
        return bool(_ARCHIVE.search(self.name))

    @property
    def is_tar(self) -> bool:
        return self.is_archive and not self.name.lower().endswith(".zip")

    @property
    def stem(self) -> str:
        return _ARCHIVE.sub("", self.name) if self.is_archive else os.path.splitext(self.name)[0]


@dataclass(frozen=True, eq=False)
class Folder:
    """A folder, whose entries are read when they are wanted."""

    location: str
    name: str
    entries: Callable[[], Sequence[Node]]
    is_clone: bool = False
    is_link: bool = False

    @property
    def stem(self) -> str:
        return self.name


Node = File | Folder


def holds_files(node: Node) -> bool:
    return isinstance(node, Folder) or node.is_archive


def is_clutter(name: str) -> bool:
    """Hidden names include "..", so nothing in a zip can lead out of a scratch folder."""
    return name in _CLUTTER or (name.startswith(".") and name not in _BUILD_SETTINGS)


def _tidied(names: Collection[str]) -> list[str]:
    environment = () if _ENVIRONMENT_MARKS.isdisjoint(names) else _ENVIRONMENT_PARTS
    return sorted(name for name in names if not is_clutter(name) and name not in environment)


def node_at(location: str) -> Node:
    """The file or folder on disk. One that is not there is an OSError."""
    path, name = Path(location), os.path.basename(os.path.abspath(location))
    if not path.is_dir():
        status = path.stat()
        size, executable = status.st_size, bool(status.st_mode & 0o100)
        return File(
            location, name, size, lambda: path.open("rb"), executable, is_link=path.is_symlink()
        )

    def entries() -> list[Node]:
        inside = (os.path.join(location, name) for name in _tidied(os.listdir(path)))
        return [node_at(one) for one in inside if os.path.isfile(one) or os.path.isdir(one)]

    return Folder(location, name, entries, os.path.exists(path / ".git"), path.is_symlink())


@contextlib.contextmanager
def _reading(archive: File) -> Iterator[None]:
    """Each kind of compression has errors of its own."""
    try:
        yield
    except Exception as error:
        # bz2 reports bad data as an OSError with no number, and a bad offset gives EINVAL.
        is_ours = isinstance(error, OSError) and error.errno not in (None, errno.EINVAL)
        if is_ours or isinstance(error, Unusable):
            raise
        if "requires the (missing)" in str(error):
            raise OSError(f"this Python cannot open {archive.name}: {error}") from None
        cause = "it needs a password" if "encrypted" in str(error) else error
        kind = "tar" if archive.is_tar else "zip"
        raise Damaged(
            f"{archive.name} is not a whole {kind} file that can be read: {cause}"
        ) from None


# The parts of a path in an archive, and the file there; None for a folder.
_Member = tuple[tuple[str, ...], File | None]


def _as_zip(archive: File, tar: IO[bytes], copy: IO[bytes], most_bytes: int) -> None:
    """Writes a tar's files and folders as a zip, in which each can be read by itself."""
    import tarfile

    with (
        _reading(archive),
        tarfile.open(fileobj=tar, mode="r|*") as members,
        zipfile.ZipFile(copy, "w") as contents,
    ):
        for count, member in enumerate(members):
            is_too_large = member.offset_data + member.size > most_bytes
            if is_too_large or member.size > _MAX_ZIP_BYTES or count > _MAX_TAR_FILES:
                raise Unusable(f"the submission is too large: {archive.name} holds too much")
            name = os.fsencode(member.name).decode(errors="replace")
            info = zipfile.ZipInfo(f"{name}/" if member.isdir() else name)
            # A name may come twice, and then the later file counts.
            contents.NameToInfo.pop(info.filename, None)
            info.external_attr = (member.mode & 0o777) << 16
            if member.isdir():
                contents.writestr(info, b"")
            elif member.isfile() and (source := members.extractfile(member)):
                with contents.open(info, "w") as target:
                    shutil.copyfileobj(source, target)


def unpacked(
    archive: File, opened: contextlib.ExitStack, most_bytes: int = _MAX_TAR_BYTES
) -> Folder:
    """An archive as a folder, which can be read until `opened` is closed."""
    stream = opened.enter_context(archive.open())
    if archive.is_tar:
        copy = opened.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        _as_zip(archive, stream, copy, most_bytes)
        stream = copy
    elif archive.is_packed:
        # Seeking in a packed file unpacks it again from its start.
        copy = opened.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        with _reading(archive):
            shutil.copyfileobj(stream, copy)
        stream = copy
    with _reading(archive):
        contents = opened.enter_context(zipfile.ZipFile(stream))

    @contextlib.contextmanager
    def open_member(info: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
        with _reading(archive), contents.open(info) as member:
            yield member

    members: list[_Member] = []
    for info in contents.infolist():
        path = _member_path(info)
        file = File(
            f"{archive.location}/{path}",
            path.name,
            info.file_size,
            functools.partial(open_member, info),
            executable=bool(info.external_attr >> 16 & 0o100),
            is_packed=True,
        )
        members.append((path.parts, None if info.filename.endswith(("/", "\\")) else file))
    return _folder_of(archive.location, archive.stem, members)


def _member_path(info: zipfile.ZipInfo) -> PurePosixPath:
    name = info.filename
    if not info.flag_bits & 0x800:
        # macOS and Canvas write UTF-8 without saying so, and zipfile then takes it for cp437.
        with contextlib.suppress(UnicodeError):
            name = name.encode("cp437").decode()
    # Some Windows tools write backslashes.
    return PurePosixPath(name.replace("\\", "/").lstrip("/"))


def _folder_of(location: str, name: str, members: Sequence[_Member]) -> Folder:
    files: dict[str, File] = {}
    folders: dict[str, list[_Member]] = {}
    for parts, file in members:
        if file and len(parts) == 1:
            files[parts[0]] = file
        elif parts:
            folders.setdefault(parts[0], []).append((parts[1:], file))

    def entries() -> list[Node]:
        return [
            _folder_of(f"{location}/{one}", one, folders[one]) if one in folders else files[one]
            for one in _tidied({*files, *folders})
        ]

    return Folder(location, name, entries, is_clone=".git" in folders)


def files_digest(files: Mapping[PurePosixPath, File]) -> str:
    """A SHA-256 of the files with their names. Gradebooks store it, so it must not change."""
    digest = hashlib.sha256()
    for path, file in sorted(files.items(), key=lambda item: str(item[0])):
        digest.update(f"{path}\0{file.size}\0".encode(errors="replace") + file.read())
    return digest.hexdigest()


class Listing:
    """One submission's files, within the limits. A zip among them stands as a folder."""

    def __init__(
        self, top: Node, opened: contextlib.ExitStack, *, follow_links: bool = True
    ) -> None:
        self.files: dict[PurePosixPath, File] = {}
        # Each zip that could not be opened, and what was wrong with it.
        self.damaged_files: dict[PurePosixPath, File] = {}
        self.damaged: list[str] = []
        self._opened = opened
        self._follow_links = follow_links
        self._bytes = self._zips = self._zip_bytes = 0
        if isinstance(top, File) and top.name.lower().endswith((".py", ".py.txt")):
            self._add_file(top, PurePosixPath(top.name))
        else:
            folder = unpacked(top, opened, _MAX_ZIP_BYTES) if isinstance(top, File) else top
            self._add(folder, PurePosixPath(), 0)

    def _add(self, folder: Folder, at: PurePosixPath, level: int) -> None:
        if len(at.parts) > _MAX_DEPTH:
            raise Unusable(f"the submission is too large: its folders are over {_MAX_DEPTH} deep")
        for node in folder.entries():
            if node.is_link and (isinstance(node, Folder) or not self._follow_links):
                continue
            if isinstance(node, Folder):
                self._add(node, at / node.name, level)
            elif node.is_archive:
                self._add_archive(node, at / node.name, level + 1)
            else:
                self._add_file(node, at / node.name)

    def _add_file(self, file: File, path: PurePosixPath) -> None:
        self.files[path] = file
        self._bytes += file.size
        if len(self.files) > _MAX_FILES or self._bytes > _MAX_BYTES:
            raise Unusable(
                f"the submission is too large: the limit is {_MAX_FILES} files "
                f"and {_MAX_BYTES >> 20} MB, and was passed at {path}"
            )

    def _add_archive(self, file: File, path: PurePosixPath, level: int) -> None:
        self._zips += 1
        self._zip_bytes += file.size
        if self._zips > _MAX_ZIPS or self._zip_bytes > _MAX_ZIP_BYTES or level > _MAX_ZIP_LEVELS:
            raise Unusable(
                f"the submission is too large: the limit on zips inside it is {_MAX_ZIPS}, "
                f"of {_MAX_ZIP_BYTES >> 20} MB in all and {_MAX_ZIP_LEVELS} deep"
            )
        try:
            self._add(unpacked(file, self._opened, _MAX_ZIP_BYTES), path, level)
        except Damaged as damage:
            self.damaged_files[path] = file
            self.damaged.append(str(damage))
