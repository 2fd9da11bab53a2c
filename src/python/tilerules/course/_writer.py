"""Saving a class's results as they come."""

import contextlib
import hashlib
import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tilerules._errors import RulesError
from tilerules._files import move_aside, set_aside, write_whole
from tilerules._text import clipped
from tilerules.course import _pages as html
from tilerules.course import _places as places
from tilerules.course import _tables as tables
from tilerules.course import _uploads as uploads
from tilerules.course._gradebook import Entry, Gradebook
from tilerules.course._names import ADJUSTMENTS, CLASS_PAGE, SETTINGS
from tilerules.grading._report import repros
from tilerules.grading._report.gradescope import as_gradescope
from tilerules.grading._results import Report

# The tables are written again when this share of their rows is new, so that all the writing is in
# proportion to the class.
_NEW_SHARE = 1 / 6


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


@dataclass
class _Table:
    path: Path
    text: Callable[[list[Report]], str]
    is_claimed: bool = False
    # Where the file went that had this name before.
    aside: Path | None = None
    # Whether that file is known to have been changed since we wrote it.
    is_edited: bool = False


class Writer:
    """Writes a gradebook's outputs, and keeps them up to date. A write that fails does not stop it.

    It refuses at once, with a `RulesError`, to write over one of `inputs` or any student's work.
    What the user should know is told to `complain`. `has_failed` says if a file was left unwritten.
    """

    def __init__(
        self,
        outputs: Outputs,
        gradebook: Gradebook,
        inputs: Sequence[str] = (),
        complain: Callable[[str | Exception], object] = print,
    ) -> None:
        self.has_failed = False
        self._outputs, self._book, self._complain = outputs, gradebook, complain
        self._title = gradebook.course.title or gradebook.course.assignment
        self._troubles: set[str] = set()
        # The students whose own pages and repros this writer has written.
        self._done: set[str] = set()
        self._unwritten = 0
        self._tables = self._tables_wanted()
        self._check(inputs)

    def _tables_wanted(self) -> list[_Table]:
        outputs, points = self._outputs, self._book.course.full_marks
        most = self._book.course.platforms_most
        kinds: list[tuple[str | None, Callable[[list[Report]], str]]] = [
            (outputs.json, tables.as_json),
            (outputs.csv, tables.as_csv),
            (
                outputs.canvas,
                lambda found: uploads.as_canvas(self._current(found), self._title, points),
            ),
            (outputs.moodle, lambda found: uploads.as_moodle(self._current(found), points, most)),
            (outputs.gradescope, lambda found: as_gradescope(found[0], points)),
        ]
        return [_Table(Path(path), text) for path, text in kinds if path is not None]

    def _current(self, reports: list[Report]) -> list[Report]:
        return [report for report in reports if self._book.is_current(report)]

    def _check(self, inputs: Sequence[str]) -> None:
        outputs, book = self._outputs, self._book.folder
        if outputs.gradescope and len(self._book) != 1:
            raise RulesError("--gradescope takes one submission at a time")
        folders = [Path(folder) for folder in (outputs.html, outputs.repros, book) if folder]
        for folder in folders:
            places.check_folder(folder)
        # A table may be asked for inside one of these folders.
        for table in self._tables:
            if table.path.parent in folders:
                table.path.parent.mkdir(parents=True, exist_ok=True)
        own = [book / ADJUSTMENTS, book / SETTINGS] if book else []
        for table in self._tables:
            if table.path.resolve() in map(Path.resolve, own):
                raise RulesError(f"{table.path} is the gradebook's own file")
        places.check_files([table.path for table in self._tables], inputs)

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
        """Saves the report that the gradebook expects at `index`. It returns it as it is shown."""
        with self._surviving():
            if why_not := self._book.add(index, report):
                self._complain(why_not)
        shown = self._write_own(self._book.entry(index))
        self._unwritten += 1
        if self._unwritten >= _NEW_SHARE * self._book.graded:
            self._write_class(is_final=False)
        # The gradebook may keep an earlier grade, but this run must tell what it found.
        return shown if shown.outcome is report.outcome else report

    def add_partial(self, report: Report) -> None:
        """Keeps Gradescope's results up to date, in case the run is ended from outside."""
        if self._outputs.gradescope and not self._done:
            with self._surviving(is_final=False):
                self._write(self._tables[-1], self._tables[-1].text([report]), is_final=False)

    def _write_own(self, entry: Entry) -> Report:
        outputs, report = self._outputs, entry.report
        self._done.add(entry.page)
        for name, text in html.own_pages(entry, self._title).items() if outputs.html else ():
            self._write_page(name, text)
        if outputs.repros:
            top, own = Path(outputs.repros), Path(outputs.repros, f"{entry.page}-feedback")
            with self._surviving():
                repros.remove_repros(top if len(self._book) > 1 else own)
                report = repros.save_repros(report, own if len(self._book) > 1 else top)
                repros.remove_if_empty(own)
        return report

    def _write_page(self, name: str, text: str | None) -> None:
        path = Path(self._outputs.html or "", name)
        with self._surviving():
            if aside := html.save_page(path, text):
                self._complain(f"{path} was not as we wrote it, and is now {aside}")

    def _write_class(self, *, is_final: bool) -> None:
        entries, self._unwritten = self._book.entries(), 0
        reports = [entry.report for entry in entries]
        if self._outputs.html:
            self._write_page(CLASS_PAGE, html.class_page(entries, self._title, self._book.waiting))
        for table in self._tables if reports else ():
            text = table.text(reports)
            try:
                self._write(table, text, is_final=is_final)
            except OSError as error:
                if is_final:
                    self.has_failed = True
                    copy = _rescued(table.path, text)
                    instead = (
                        f"its content is in {copy}" if copy else "no copy could be saved either"
                    )
                    self._complain(
                        f"{table.path} could not be written ({error.strerror}); {instead}"
                    )

    def _write(self, table: _Table, text: str, *, is_final: bool) -> None:
        path, written = table.path, self._book.course.written
        # A pipe or a device cannot be written again, so it gets all at the end.
        if path.exists() and not path.is_file() and not is_final:
            return
        if not table.is_claimed and path.is_file():
            digest = written.get(os.path.abspath(path))
            is_kept = (
                _digest(path.read_bytes()) == digest if digest else places.loses_nothing(path, text)
            )
            if not is_kept:
                table.aside = set_aside(path)
                table.is_edited = bool(digest)
        table.is_claimed = True
        write_whole(path, text)
        written[os.path.abspath(path)] = _digest(text.encode(errors="backslashreplace"))
        if is_final and table.aside:
            # It may only have been waiting for the rest of its students.
            if not table.is_edited and places.loses_nothing(table.aside, text):
                table.aside.unlink()
            else:
                self._complain(f"{path} held what this run has not, and is now {table.aside}")

    def close(self) -> None:
        """Brings every output up to date. A table that cannot be written gets another name."""
        entries = self._book.entries()
        for entry in entries:
            if entry.page not in self._done:
                self._write_own(entry)
        if self._outputs.html:
            with self._surviving():
                self._remove_stale_pages(Path(self._outputs.html), {one.page for one in entries})
        self._write_class(is_final=True)
        with self._surviving():
            self._book.save()
        reports = [entry.report for entry in entries]
        for path, platform in [(self._outputs.canvas, "Canvas"), (self._outputs.moodle, "Moodle")]:
            most = self._book.course.platforms_most
            for doubt in uploads.doubts(self._current(reports), platform, most) if path else ():
                self._complain(doubt)
        if others := [one.title for one in reports if not self._book.is_current(one)]:
            self._complain(
                "these were graded with other settings than the last run's, and are left out of "
                f"uploads until they are graded again: {clipped('; '.join(others), 300)}"
            )

    def _remove_stale_pages(self, folder: Path, pages: set[str]) -> None:
        found = {
            path: path.name.rpartition("-feedback")[0] for path in folder.glob("*-feedback*.html")
        }
        found |= {path: path.stem for path in folder.glob("instructor/*.html")}
        stale = [path for path, page in found.items() if page not in pages and places.is_ours(path)]
        if stale and self._book.is_new:
            # No record of ours could make them again.
            aside = move_aside(stale, folder)
            self._complain(f"pages of students who are not in this class are now in {aside}")
        for path in stale:
            path.unlink(missing_ok=True)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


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
