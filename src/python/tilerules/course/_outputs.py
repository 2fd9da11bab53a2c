"""Which files a command writes, and what would keep it from writing them."""

import dataclasses
import os
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from tilerules._errors import RulesError
from tilerules._files import PROGRAM_FILES
from tilerules._written import Written
from tilerules.course._gradebook import Gradebook
from tilerules.course._pages import CLASS_PAGE
from tilerules.course._store import ADJUSTMENTS, FILES, RECORDS, RESULTS, SETTINGS
from tilerules.course._uploads import check_canvas_title

_GRADES = "grades.csv"
_FOLDERS = ("html", "repros")


@dataclass(frozen=True)
class Outputs:
    """The files and folders to write, each as for the flag of its name.

    >>> from tilerules.course import Outputs
    >>> outputs = Outputs(csv="grades.csv", html="feedback")
    """

    json: str | None = None
    csv: str | None = None
    canvas: str | None = None
    moodle: str | None = None
    gradescope: str | None = None
    html: str | None = None
    repros: str | None = None
    feedback_zip: str | None = None


class Places:
    """The gradebook's own outputs, those that are named now, and those of earlier commands."""

    def __init__(
        self,
        outputs: Outputs,
        gradebook: Gradebook,
        inputs: Sequence[str],
        complain: Callable[[str], object],
    ) -> None:
        self._book, self._lists = gradebook, dict[Path, Written]()
        given = dataclasses.asdict(outputs).items()
        named = {kind: Path(path) for kind, path in given if path is not None}
        self.paths = {**self._remembered(named, complain), **named}
        own = [gradebook.folder] if gradebook.folder else []
        folders = [*own, *([self.paths["html"]] if "html" in self.paths else [])]
        self.page_folders = list({folder.resolve(): folder for folder in folders}.values())
        self.tables = [("csv", folder / _GRADES) for folder in own]
        self.tables += [(kind, path) for kind, path in self.paths.items() if kind not in _FOLDERS]
        self._check_uploads()
        self._check_names()
        self._check_inputs([Path(path).resolve() for path in inputs if os.path.exists(path)])
        gradebook.settings.outputs = {
            kind: _relative(path, home)
            for home in own
            for kind, path in self.paths.items()
            if kind != "gradescope" and not is_device(path)
        }

    def written(self, folder: Path) -> Written:
        if (place := folder.resolve()) not in self._lists:
            self._lists[place] = Written(folder)
        return self._lists[place]

    def close(self) -> None:
        for written in self._lists.values():
            written.close()

    def label(self, kind: str, folder: Path) -> str:
        """It names the gradebook too, since several may write into one folder."""
        return f"{kind} {_relative(self._book.folder, folder)}" if self._book.folder else kind

    def _remembered(
        self, named: Collection[str], complain: Callable[[str], object]
    ) -> dict[str, Path]:
        """An earlier command's output is kept up to date for as long as it is as we left it."""
        found, home = {}, self._book.folder or Path()
        for kind, stored in self._book.settings.outputs.items():
            path = Path(_relative(home / stored, Path()))
            file = path / CLASS_PAGE if kind == "html" else path
            label = self.label("pages" if kind == "html" else kind, file.parent)
            if kind in named or not path.exists():
                continue
            is_inside = path.resolve().is_relative_to(home.resolve())
            if kind == "repros" or is_inside or self.written(file.parent).label(file.name) == label:
                found[kind] = path
            else:
                complain(
                    f"{path} was changed by someone else, so it is no longer kept up to date. "
                    f"Name it with {_flag(kind)} to write it again"
                )
        return found

    def _check_uploads(self) -> None:
        settings = self._book.settings
        if "gradescope" in self.paths and len(self._book.students) > 1:
            raise RulesError("--gradescope takes one submission at a time")
        if self.paths.keys() & {"canvas", "moodle"}:
            settings.check_points()
        if "canvas" in self.paths:
            check_canvas_title(settings.heading)
        if "moodle" in self.paths and settings.roster.has_scale:
            raise RulesError(
                "--moodle: the assignment is graded on a scale, but tilerules gives points. "
                "Change its grade type to Point in Moodle, and give the new worksheet as --roster"
            )

    def _check_names(self) -> None:
        folders = [*self.page_folders, *(self.paths[one] for one in _FOLDERS if one in self.paths)]
        for folder in folders:
            if folder.exists() and not folder.is_dir():
                raise RulesError(f"{folder} is not a folder")
        kinds, home = {path.resolve(): kind for kind, path in self.tables}, self._book.folder
        own = SETTINGS, ADJUSTMENTS, RECORDS, RESULTS, FILES, CLASS_PAGE
        kept = [(home / name).resolve() for name in own] if home else []
        for kind, path in self.tables:
            # If the name of an output is forgotten, a submission takes its place.
            suffix = path.suffix.lower()
            if suffix in PROGRAM_FILES or (suffix == ".zip") != (kind == "feedback_zip"):
                raise RulesError(f"{_flag(kind)} cannot write a file named {path}")
            is_made = path.parent.resolve() in map(Path.resolve, folders)
            is_open = path.parent.is_dir() and os.access(path.parent, os.W_OK)
            if path.is_dir() or not (is_made or is_open or is_device(path)):
                raise RulesError(f"cannot write a file at {path}")
            if kinds[path.resolve()] != kind or any(map(path.resolve().is_relative_to, kept)):
                raise RulesError(f"{path} is named twice, or is one of the gradebook's own files")

    def _check_inputs(self, inputs: Sequence[Path]) -> None:
        """A file that is not ours would be renamed, and a student's must not be."""
        if (home := self._book.folder) and home.resolve() in inputs:
            raise RulesError(
                f"{home} holds the work to grade, so the gradebook needs another folder"
            )
        pages = [folder / CLASS_PAGE for folder in self.page_folders if self._book.students]
        for path in (*(path for _, path in self.tables), *pages):
            is_named = any(map(path.resolve().is_relative_to, inputs))
            if is_named and path.is_file() and self.written(path.parent).label(path.name) is None:
                raise RulesError(
                    f"{path} is one of the files that this command reads, so no report is written "
                    "over it"
                )


def is_device(path: Path) -> bool:
    """Whether it is a pipe, or a device such as /dev/stdout."""
    return path.exists() and not (path.is_file() or path.is_dir())


def _flag(kind: str) -> str:
    return f"--{kind.replace('_', '-')}"


def _relative(path: Path, folder: Path) -> str:
    """Windows has no relative path to another drive."""
    path, folder = path.resolve(), folder.resolve()
    return os.path.relpath(path, folder) if path.drive == folder.drive else str(path)
