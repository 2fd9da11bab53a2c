"""Writing reports so that no file is lost. We know our own files by a list of their hashes."""

from __future__ import annotations

import contextlib
import hashlib
import json
from collections.abc import Collection
from pathlib import Path

from tilerules._files import set_aside, write_whole

_LIST = ".tilerules-written"


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class Written:
    """The files that we have written in one folder. Each has a label, which tells what it is for.

    The list gets a line before a file is written, so a run that is killed disowns nothing.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # For each file's name, the label of each content that we have given it.
        self._known: dict[str, dict[str, str]] = {}
        # The hash of each file that this run has written.
        self._current: dict[str, str] = {}
        self._read()

    def _read(self) -> None:
        with contextlib.suppress(OSError):
            for line in (self._folder / _LIST).read_bytes().splitlines():
                with contextlib.suppress(ValueError, TypeError):
                    name, hashed, label = json.loads(line)
                    self._known.setdefault(name, {})[hashed] = label

    def label(self, name: str) -> str | None:
        """The label of a file that is as we wrote it; None for any other."""
        if name not in self._known or not (path := self._folder / name).is_file():
            return None
        return self._known[name].get(digest(path.read_bytes()))

    def claim(self, name: str, hashed: str, label: str) -> None:
        """Notes that this content under this name is ours."""
        if self._known.get(name, {}).get(hashed) != label:
            with (self._folder / _LIST).open("a", encoding="utf-8") as lines:
                print(json.dumps([name, hashed, label]), file=lines)
            self._known.setdefault(name, {})[hashed] = label

    def write(self, name: str, content: str | bytes, label: str) -> Path | None:
        """Writes a file. If it renames one that was not ours, it returns that one's new path."""
        data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
        path, hashed, aside = self._folder / name, digest(data), None
        old = digest(path.read_bytes()) if path.is_file() else None
        path.parent.mkdir(parents=True, exist_ok=True)
        self.claim(name, hashed, label)
        if old != hashed:
            if old and old not in self._known[name]:
                aside = set_aside(path)
            write_whole(path, data)
        self._current[name] = hashed
        return aside

    def remove(self, label: str, but: Collection[str] = ()) -> None:
        """Removes our files of one label, if nobody has changed them."""
        for name, labels in self._known.items():
            is_inside = (self._folder / name).resolve().is_relative_to(self._folder.resolve())
            if (
                name not in but
                and label in labels.values()
                and is_inside
                and self.label(name) == label
            ):
                (self._folder / name).unlink()

    def close(self) -> None:
        """Drops the lines that no longer stand for a file."""
        self._read()
        lines = [
            json.dumps([name, hashed, label]) + "\n"
            for name, labels in sorted(self._known.items())
            for hashed, label in labels.items()
            if self._current.get(name, hashed) == hashed and (self._folder / name).is_file()
        ]
        if lines:
            write_whole(self._folder / _LIST, "".join(lines))
        else:
            (self._folder / _LIST).unlink(missing_ok=True)
