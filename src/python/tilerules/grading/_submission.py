"""Finding a student's files in a folder or a zip, and copying them to a scratch folder."""

import os
import shutil
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

MODULE_FILES = ("carcassonne_tile.py", "carcassonne_map.py")
_MAX_FILES = 2000
_MAX_BYTES = 50 << 20
_MAX_LEVELS = 3


class Unusable(Exception):
    """The submission cannot be run. The message says why."""


def unpack(path: Path, scratch: Path) -> Path:
    """Copies the submission into `scratch`, so that running it cannot change the original."""
    try:
        if path.is_dir():
            sizes = _within_limits(_folder_sizes(path))
            home = _home(sizes)
            for name in sizes:
                shutil.copyfile(path / name, _target(scratch, name))
        elif zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                members = _zip_members(archive)
                home = _home(
                    _within_limits((name, info.file_size) for name, info in members.items())
                )
                for name, info in members.items():
                    with archive.open(info) as source, _target(scratch, name).open("wb") as copy:
                        shutil.copyfileobj(source, copy)
        else:
            raise Unusable("the submission is neither a folder nor a whole zip file")
    except (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        cause = error.strerror if isinstance(error, OSError) and error.strerror else error
        raise Unusable(f"the submission cannot be read: {cause}") from None
    return scratch / home


def _is_clutter(name: str) -> bool:
    """Hidden names include "..", so nothing in a zip can lead out of the scratch folder."""
    return name.startswith(".") or name in ("__MACOSX", "__pycache__", "venv") or ":" in name


def _folder_sizes(folder: Path) -> Iterator[tuple[PurePosixPath, int]]:
    for parent, folders, files in os.walk(folder):
        if "pyvenv.cfg" in files:
            folders.clear()
            continue
        folders[:] = sorted(name for name in folders if not _is_clutter(name))
        for file in (Path(parent, name) for name in sorted(files) if not _is_clutter(name)):
            if file.is_file():
                yield PurePosixPath(file.relative_to(folder).as_posix()), file.stat().st_size


def _zip_members(archive: zipfile.ZipFile) -> dict[PurePosixPath, zipfile.ZipInfo]:
    # Some Windows tools write backslashes.
    named = {info.filename.replace("\\", "/").lstrip("/"): info for info in archive.infolist()}
    files = {
        PurePosixPath(name): info for name, info in named.items() if name and not name.endswith("/")
    }
    return {name: info for name, info in files.items() if not any(map(_is_clutter, name.parts))}


def _within_limits(sizes: Iterable[tuple[PurePosixPath, int]]) -> list[PurePosixPath]:
    names, total = [], 0
    for name, size in sizes:
        names.append(name)
        total += size
        if len(names) > _MAX_FILES or total > _MAX_BYTES:
            raise Unusable(
                f"the submission is too large: the limit is {_MAX_FILES} files "
                f"and {_MAX_BYTES >> 20} MB"
            )
    return names


def _home(names: list[PurePosixPath]) -> PurePosixPath:
    """The shallowest folder with one of the course's files."""
    homes = {name.parent for name in names if name.name in MODULE_FILES}
    for level in range(_MAX_LEVELS):
        found = sorted(home for home in homes if len(home.parts) == level)
        if len(found) == 1:
            return found[0]
        if found:
            raise Unusable(
                "the submission has several solutions, in " + ", ".join(map(str, found[:5]))
            )
    seen = ", ".join(map(str, names[:8])) or "no files"
    raise Unusable(f"{' and '.join(MODULE_FILES)} are missing from the submission; it has {seen}")


def _target(scratch: Path, name: PurePosixPath) -> Path:
    target = scratch / name
    target.parent.mkdir(parents=True, exist_ok=True)
    return target
