"""Saving a class's results as they come."""

import contextlib
import functools
import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tilerules._errors import RulesError
from tilerules._files import write_whole
from tilerules._text import one_line
from tilerules.grading._reports import gradebooks, html, places, tables
from tilerules.grading._reports.gradebooks import Student
from tilerules.grading._reports.repros import CLASS_PAGE, save_repros
from tilerules.grading._results import Report


@dataclass(frozen=True)
class Outputs:
    """The files and folders to write, each as for the flag of its name."""

    json: str | None = None
    csv: str | None = None
    canvas: str | None = None
    moodle: str | None = None
    gradescope: str | None = None
    html: str | None = None
    repros: str | None = None
    title: str = "Feedback"
    points: float = 100


class Writer:
    """Saves each report of a class as it comes. A write that fails does not stop it.

    It refuses at once, with a `RulesError`, to write over one of `inputs` or any student's work.
    Later troubles are told to `complain`, and `has_failed` says whether a file was left unwritten.
    """

    def __init__(
        self,
        outputs: Outputs,
        students: Sequence[Student],
        inputs: Sequence[str] = (),
        complain: Callable[[str | Exception], object] = print,
    ) -> None:
        self.has_failed = False
        self._outputs, self._complain = outputs, complain
        self._pages = html.page_names((one.student, one.id) for one in students)
        self._reports: dict[int, Report] = {}
        self._troubles: set[str] = set()
        points = outputs.points
        kinds: list[tuple[str | None, Callable[[list[Report]], str]]] = [
            (outputs.json, tables.as_json),
            (outputs.csv, tables.as_csv),
            (
                outputs.canvas,
                functools.partial(gradebooks.as_canvas, title=outputs.title, points=points),
            ),
            (outputs.moodle, functools.partial(gradebooks.as_moodle, points=points)),
            (outputs.gradescope, lambda reports: tables.as_gradescope(reports[0], points)),
        ]
        self._files = [(Path(path), text) for path, text in kinds if path is not None]
        self._check(students, inputs)
        if outputs.html:
            self._files.append((Path(outputs.html, CLASS_PAGE), lambda _: self._class_page()))

    def _check(self, students: Sequence[Student], inputs: Sequence[str]) -> None:
        outputs = self._outputs
        if outputs.gradescope and len(students) > 1:
            raise RulesError("--gradescope takes one submission at a time")
        folders = [Path(folder) for folder in (outputs.html, outputs.repros) if folder]
        for folder in folders:
            places.check_folder(folder)
        if outputs.html:
            Path(outputs.html).mkdir(parents=True, exist_ok=True)
        places.check_files([path for path, _ in self._files], inputs)
        for path in (Path(name) for name in (outputs.canvas, outputs.moodle) if name):
            if path.is_file() and not places.is_ours(path):
                raise RulesError(f"{path} is not a file of ours; name a new one")
        twice = gradebooks.repeated(students)
        if names := sorted({one.student for one in students if (one.platform, one.id) in twice}):
            result = (
                ", and so no row in a gradebook file" if outputs.canvas or outputs.moodle else ""
            )
            self._complain(f"these have two submissions{result}: {one_line(', '.join(names))}")
        for file, platform in [(outputs.canvas, "Canvas"), (outputs.moodle, "Moodle")]:
            known = sum(
                bool(one.id) and one.platform in (platform, "Gradescope") for one in students
            )
            if file and known < len(students):
                self._complain(
                    f"--{platform.lower()}: {len(students) - known} of {len(students)} students "
                    f"have no id that {platform} knows; add theirs to the file before you import it"
                )

    def _class_page(self) -> str:
        pages = [(self._reports[index], self._pages[index]) for index in sorted(self._reports)]
        return html.class_page(pages, self._outputs.title)

    def _text(self, write: Callable[[list[Report]], str]) -> str:
        return write([self._reports[index] for index in sorted(self._reports)])

    @contextlib.contextmanager
    def _surviving(self, *, is_final: bool = True) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.has_failed |= is_final
            if str(error) not in self._troubles:
                self._troubles.add(str(error))
                self._complain(error)

    def add(self, index: int, report: Report) -> Report:
        """Saves the report of the student at `index`, and returns it with its repros' commands."""
        outputs, page = self._outputs, self._pages[index]
        self._reports[index] = report
        if outputs.html:
            with self._surviving():
                write_whole(Path(outputs.html, page), html.as_html(report, outputs.title))
        for path, write in self._files:
            # A pipe or a device cannot be written again, so it gets all at the end.
            if path.is_file() or not path.exists():
                with self._surviving(is_final=False):
                    write_whole(path, self._text(write))
        if outputs.repros:
            with self._surviving():
                own = Path(page).stem if len(self._pages) > 1 else ""
                return save_repros(report, Path(outputs.repros, own))
        return report

    def close(self) -> None:
        """Writes each file once more; under another name if it cannot be written."""
        for path, write in self._files if self._reports else ():
            try:
                write_whole(path, text := self._text(write))
            except OSError as error:
                self.has_failed = True
                copy = _rescued(path, text)
                instead = f"its content is in {copy}" if copy else "no copy could be saved either"
                self._complain(f"{path} could not be written ({error.strerror}); {instead}")


def _rescued(path: Path, text: str) -> str | None:
    """Saves the text under another name, as when a spreadsheet holds the file open."""
    for folder in (path.parent, None):
        with contextlib.suppress(OSError):
            handle, name = tempfile.mkstemp(path.suffix, f"{path.stem}-", folder)
            os.close(handle)
            try:
                write_whole(name, text)
                return name
            except OSError:
                os.remove(name)
    return None
