"""Reading and writing users' files."""

import itertools
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from tilerules._errors import RulesError

PROGRAM_FILES = {
    *(".py", ".jar", ".java", ".kt", ".scala", ".rkt", ".js", ".mjs", ".ts", ".rb", ".sh", ".bat"),
    *(".c", ".cc", ".cpp", ".cs", ".go", ".hs", ".ml", ".rs", ".exe"),
}


def write_whole(path: str | os.PathLike[str], text: str | bytes) -> None:
    """Writes bytes, or text as UTF-8, so that a failure leaves any earlier file as it was."""
    data = text.encode(errors="backslashreplace") if isinstance(text, str) else text
    target = Path(path)
    if target.exists() and not target.is_file():
        # A pipe or a device such as /dev/stdout must be written to, not replaced.
        target.write_bytes(data)
        return
    target = target.resolve()
    draft = target.with_name(f".tilerules-{os.urandom(6).hex()}.tmp")
    try:
        draft.write_bytes(data)
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def write_new(folder: Path, files: Mapping[str, str]) -> list[Path]:
    """Writes all the files, or none if one would replace a file that says something else."""
    texts = {folder / name: text for name, text in files.items()}
    for path, text in texts.items():
        if os.path.lexists(path) and not (path.is_file() and path.read_bytes() == text.encode()):
            raise RulesError(f"{path} is there already, so nothing was written. Name a new folder")
    for path, text in texts.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, text)
    return list(texts)


def set_aside(path: Path) -> Path:
    """Gives a file a free name beside its own, and returns that."""
    names = (f"{path.stem}-earlier-{count}{path.suffix}" for count in itertools.count(1))
    return path.rename(next(one for one in map(path.with_name, names) if not os.path.lexists(one)))


def move_aside(paths: Iterable[Path], folder: Path) -> Path:
    """Moves files into a new folder inside `folder`, and returns that."""
    names = (folder / f"earlier-{count}" for count in itertools.count(1))
    (aside := next(name for name in names if not os.path.lexists(name))).mkdir()
    for path in paths:
        path.rename(aside / path.name)
    return aside
