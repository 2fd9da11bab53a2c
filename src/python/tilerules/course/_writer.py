"""Keeping a gradebook's pages and tables up to date."""

import contextlib
import dataclasses
import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from tilerules._files import write_whole
from tilerules._text import one_line
from tilerules.course import _uploads
from tilerules.course._entries import Entry
from tilerules.course._feedback_zip import feedback_zip
from tilerules.course._gradebook import Gradebook
from tilerules.course._outputs import Outputs, Places, is_device
from tilerules.course._pages import CLASS_PAGE, class_page, own_pages
from tilerules.course._students import free_name
from tilerules.course._tables import as_csv, as_json
from tilerules.grading import Report, as_gradescope, save_repros

# The tables are written again when this share of their rows is new, so that all the writing is in
# proportion to the class.
_NEW_SHARE = 1 / 6


class Writer:
    """Writes a gradebook's own pages and table, the `outputs`, and those of earlier commands.

    It refuses at once, with a `RulesError`, what it could not write or would write over one of
    `inputs`. After that a write that fails does not stop it, but sets `has_failed`. What the user
    should know is told to `complain`.

    >>> import os, tempfile; from tilerules.course import Gradebook, Outputs, Writer
    >>> Writer(Outputs(html=(folder := tempfile.mkdtemp())), Gradebook()).close()
    >>> "index.html" in os.listdir(folder)
    True
    """

    def __init__(
        self,
        outputs: Outputs,
        gradebook: Gradebook,
        inputs: Sequence[str] = (),
        complain: Callable[[str | Exception], object] = print,
    ) -> None:
        self.has_failed = False
        self._book, self._complain = gradebook, complain
        self._places = Places(outputs, gradebook, inputs, complain)
        self._troubles: set[str] = set()
        self._unwritten = 0

    @contextlib.contextmanager
    def _surviving(self, *, is_final: bool = True) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.has_failed |= is_final
            if is_final and str(error) not in self._troubles:
                self._troubles.add(str(error))
                self._complain(error)

    def _write(self, folder: Path, name: str, content: str | bytes, kind: str) -> None:
        if aside := self._places.written(folder).write(
            name, content, self._places.label(kind, folder)
        ):
            self._complain(
                f"{folder / name} had content that tilerules did not write, so it was renamed to "
                f"{aside}"
            )

    def _write_own(self, entry: Entry, *, is_alone: bool = False) -> tuple[Report, list[str]]:
        """Returns the report with the commands of its repros, and the names of its pages."""
        report = entry.report
        pages = own_pages(entry, self._book.settings.heading) if self._places.page_folders else {}
        if not self._book.students:
            # One submission alone gets only the student's own page.
            pages = dict(list(pages.items())[:1])
        for folder in self._places.page_folders:
            with self._surviving():
                for name, text in pages.items():
                    self._write(folder, name, text, "pages")
        if top := self._places.paths.get("repros"):
            with self._surviving():
                own = top if is_alone else top / f"{entry.page}-feedback"
                report = save_repros(report, own, self._complain)
            with contextlib.suppress(OSError):
                if not is_alone:
                    own.rmdir()
        return report, list(pages)

    def _content(self, kind: str, reports: list[Report]) -> str | bytes:
        title, points = self._book.settings.heading, self._book.settings.full_marks
        makers: dict[str, Callable[[], str | bytes]] = {
            "json": lambda: as_json(reports),
            "csv": lambda: as_csv(reports),
            "canvas": lambda: _uploads.as_canvas(reports, title, points),
            "moodle": lambda: _uploads.as_moodle(reports, points),
            "gradescope": lambda: as_gradescope(reports[0], points),
            "feedback_zip": lambda: feedback_zip(self._book)[0],
        }
        return makers[kind]()

    def _write_tables(self, reports: list[Report], *, is_final: bool) -> None:
        for kind, path in self._places.tables if reports else ():
            # An unfinished report is only for Gradescope.
            if not (is_final or self._book.students or kind == "gradescope"):
                continue
            # A pipe or a device cannot be written again, so it gets all at the end.
            if is_device(path) and not is_final:
                continue
            content = self._content(kind, reports)
            try:
                if is_device(path):
                    write_whole(path, content)
                else:
                    self._write(path.parent, path.name, content, kind)
            except OSError as error:
                if is_final:
                    self.has_failed = True
                    self._complain(
                        f"{path} could not be written ({error.strerror}); {_rescued(path, content)}"
                    )

    def _write_class(self, entries: Sequence[Entry], *, is_final: bool) -> None:
        settings, self._unwritten = self._book.settings, 0
        for folder in self._places.page_folders:
            with self._surviving(is_final=is_final):
                page = class_page(entries, settings.heading, settings.late_penalty)
                self._write(folder, CLASS_PAGE, page, "pages")
        self._write_tables([entry.report for entry in entries], is_final=is_final)

    def refresh(self, *, is_final: bool = False) -> None:
        """Writes every output anew, and removes the pages of those who are no longer there."""
        entries = self._book.entries()
        names = {
            CLASS_PAGE,
            *(
                name
                for one in entries
                for name in self._write_own(one, is_alone=len(entries) == 1)[1]
            ),
        }
        for folder in self._places.page_folders if self._book.folder else ():
            with self._surviving():
                self._places.written(folder).remove(self._places.label("pages", folder), but=names)
        self._write_class(entries, is_final=is_final)

    def add(self, entry: Entry) -> Report:
        """Writes a student's new pages. It returns their report with the commands of its repros."""
        report, _ = self._write_own(entry, is_alone=len(self._book.students) == 1)
        self._unwritten += 1
        if self._unwritten >= _NEW_SHARE * len(self._book.students):
            self._write_class(self._book.entries(), is_final=False)
        return report

    def write_alone(self, report: Report, *, is_final: bool = True) -> Report:
        """Writes the outputs of one submission that is in no gradebook. It has no class's page."""
        report = dataclasses.replace(report, full_marks=self._book.settings.full_marks)
        if is_final:
            entry = Entry(free_name(report.student, report.id, set()), report)
            report, _ = self._write_own(entry, is_alone=True)
        self._write_tables([report], is_final=is_final)
        if is_final:
            self._finish([report])
        return report

    def close(self) -> None:
        """Brings every output up to date. A table that cannot be written gets another name."""
        self.refresh(is_final=True)
        self._finish([entry.report for entry in self._book.entries()])

    def _finish(self, reports: Sequence[Report]) -> None:
        with self._surviving():
            self._places.close()
        for warning in self._warnings(reports):
            self._complain(one_line(warning))

    def _warnings(self, reports: Sequence[Report]) -> Iterator[str]:
        settings, paths = self._book.settings, self._places.paths
        for platform in ("Canvas", "Moodle"):
            yield from _uploads.doubts(reports, platform) if platform.lower() in paths else ()
        is_new_column = settings.roster.max_points and not settings.roster.maximum(settings.title)
        if "canvas" in paths and (is_new_column or not settings.title):
            yield (
                f"--canvas: if Canvas has no assignment named {settings.heading!r}, it will offer "
                f"to make a new one, out of {settings.full_marks:g} points. To use an existing "
                "one, give its name as --title"
            )
        if "feedback_zip" in paths:
            everyone = [report.student for report in reports]
            if names := "; ".join(feedback_zip(self._book)[1] if self._book.students else everyone):
                yield (
                    "--feedback-zip has no page for these students, so send them their feedback "
                    f"yourself: {names}"
                )


def _rescued(path: Path, content: str | bytes) -> str:
    """Saves the content under another name, as when a spreadsheet holds the file open."""
    for folder in (path.parent, None):
        with contextlib.suppress(OSError):
            handle, name = tempfile.mkstemp(path.suffix, f"{path.stem}-", folder)
            os.close(handle)
            try:
                write_whole(name, content)
                return f"its content is in {name}"
            except OSError:
                os.remove(name)
    return "no copy could be saved either"
