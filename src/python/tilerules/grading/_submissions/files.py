"""The files of a folder or a zip, without clutter, and with the zips inside it opened."""

import contextlib
import errno
import functools
import lzma
import os
import shutil
import struct
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

_MAX_FILES = 2000
_MAX_BYTES = 50 << 20
_MAX_ZIPS = 20
_MAX_ZIP_BYTES = 250 << 20
_MAX_ZIP_LEVELS = 3

_CLUTTER = {"__MACOSX", "__pycache__", "node_modules", "site-packages", "Thumbs.db", "desktop.ini"}
# Hidden names that a build needs.
_BUILD_SETTINGS = {".mvn", ".cargo"}
# An environment may be the project's own folder, so only these parts of it are left out.
_ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}
_ENVIRONMENT_PARTS = _ENVIRONMENT_MARKS | {
    *("bin", "etc", "include", "lib", "lib64", "man", "share", "ssl"),
    *("DLLs", "Include", "Lib", "Library", "Scripts"),
}
_ZIP_ERRORS = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, struct.error),
    *(EOFError, RuntimeError, ValueError),
)


class Unusable(Exception):
    """No grade can be given for what was handed in. The message says why."""


class Damaged(Unusable):
    """A zip cannot be read."""


class File(NamedTuple):
    path: PurePosixPath
    size: int
    open: Callable[[], contextlib.AbstractContextManager[IO[bytes]]]
    executable: bool = False
    is_folder: bool = False

    def read(self) -> bytes:
        with self.open() as stream:
            return stream.read(self.size)

    @property
    def is_zip(self) -> bool:
        return self.path.suffix.lower() == ".zip"


def is_clutter(name: str, *, in_environment: bool = False) -> bool:
    """Hidden names include "..", so nothing in a zip can lead out of a scratch folder."""
    if name.startswith("."):
        return name not in _BUILD_SETTINGS
    return name in _CLUTTER or (in_environment and name in _ENVIRONMENT_PARTS)


def files_at(
    path: Path, opened: contextlib.ExitStack, *, with_folders: bool = False
) -> Iterator[File]:
    """The files of a folder or a zip, or one source file. `opened` closes the zip.

    `with_folders` adds a zip's entries for folders, which is all that shows an empty one.
    """
    if path.is_dir():
        return _folder_files(path)
    if path.name.lower().endswith((".py", ".py.txt")):
        return iter([on_disk(path, path.parent)])
    files = _zip_files(opened.enter_context(path.open("rb")), opened, "the submission")
    return (file for file in files if with_folders or not file.is_folder)


def on_disk(path: Path, top: Path) -> File:
    status = path.stat()
    name = PurePosixPath(path.relative_to(top).as_posix())
    return File(name, status.st_size, lambda: path.open("rb"), bool(status.st_mode & 0o100))


def _raise(error: OSError) -> None:
    raise error


def _folder_files(top: Path) -> Iterator[File]:
    for parent, folders, names in os.walk(top, onerror=_raise):
        in_environment = not _ENVIRONMENT_MARKS.isdisjoint([*folders, *names])
        is_left_out = functools.partial(is_clutter, in_environment=in_environment)
        folders[:] = sorted(name for name in folders if not is_left_out(name))
        for name in sorted(names):
            if not is_left_out(name) and Path(parent, name).is_file():
                yield on_disk(Path(parent, name), top)


@contextlib.contextmanager
def _zip_errors(name: str) -> Iterator[None]:
    try:
        yield
    except (*_ZIP_ERRORS, OSError) as error:
        # bz2 reports bad data as an OSError with no number, and a bad offset gives EINVAL.
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
            raise
        cause = "it needs a password" if "encrypted" in str(error) else error
        raise Damaged(f"{name} is not a whole zip file that can be read: {cause}") from None


def _zip_files(stream: IO[bytes], opened: contextlib.ExitStack, name: str) -> Iterator[File]:
    with _zip_errors(name):
        archive = opened.enter_context(zipfile.ZipFile(stream))

    @contextlib.contextmanager
    def open_member(info: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
        with _zip_errors(name), archive.open(info) as member:
            yield member

    members = {_member_path(info): info for info in archive.infolist()}
    environments = {
        path.parts[:index]
        for path in members
        for index, part in enumerate(path.parts)
        if part in _ENVIRONMENT_MARKS
    }
    for path, info in sorted(members.items()):
        is_left_out = any(
            is_clutter(part, in_environment=path.parts[:index] in environments)
            for index, part in enumerate(path.parts)
        )
        if path.parts and not is_left_out:
            executable = bool(info.external_attr >> 16 & 0o100)
            yield File(
                path,
                info.file_size,
                functools.partial(open_member, info),
                executable,
                info.filename.endswith(("/", "\\")),
            )


def _member_path(info: zipfile.ZipInfo) -> PurePosixPath:
    name = info.filename
    if not info.flag_bits & 0x800:
        # macOS and Canvas write UTF-8 without saying so, and zipfile then takes it for cp437.
        with contextlib.suppress(UnicodeError):
            name = name.encode("cp437").decode()
    # Some Windows tools write backslashes.
    return PurePosixPath(name.replace("\\", "/").lstrip("/"))


class Listing:
    """A submission's files within the limits. A zip among them stands as a folder of its name."""

    def __init__(self, files: Iterable[File], opened: contextlib.ExitStack) -> None:
        self.files: list[File] = []
        # What was wrong with each zip that could not be opened.
        self.damaged: list[str] = []
        self._opened = opened
        self._bytes = self._zips = self._zip_bytes = 0
        self._add(files, PurePosixPath(), 0)

    def _add(self, files: Iterable[File], folder: PurePosixPath, level: int) -> None:
        for file in files:
            file = file._replace(path=folder / file.path)
            if file.is_folder:
                continue
            if file.is_zip:
                self._add_zip(file, level + 1)
                continue
            self.files.append(file)
            self._bytes += file.size
            if len(self.files) > _MAX_FILES or self._bytes > _MAX_BYTES:
                raise Unusable(
                    f"the submission is too large: the limit is {_MAX_FILES} files "
                    f"and {_MAX_BYTES >> 20} MB, and was passed at {file.path}"
                )

    def _add_zip(self, file: File, level: int) -> None:
        self._zips += 1
        self._zip_bytes += file.size
        if self._zips > _MAX_ZIPS or self._zip_bytes > _MAX_ZIP_BYTES or level > _MAX_ZIP_LEVELS:
            raise Unusable(
                f"the submission is too large: the limit on zips inside it is {_MAX_ZIPS}, "
                f"of {_MAX_ZIP_BYTES >> 20} MB in all and {_MAX_ZIP_LEVELS} deep"
            )
        copy = self._opened.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        try:
            with file.open() as stream:
                shutil.copyfileobj(stream, copy)
            self._add(_zip_files(copy, self._opened, str(file.path)), file.path, level)
        except Damaged as damage:
            self.damaged.append(str(damage))
