"""One run of `tilerules grade`: each report is printed and saved as it comes."""

import argparse
import contextlib
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from tilerules._cli._console import complain, is_closed_pipe, say
from tilerules._cli._outputs import Output, check_folder, check_places, is_ours
from tilerules._files import write_whole
from tilerules._progress import progress_bar
from tilerules._text import one_line
from tilerules.grading import Assignment, Report, save_repros
from tilerules.grading._reports import gradebooks as _gradebooks
from tilerules.grading._reports import html as _pages
from tilerules.grading._reports import tables as _formats
from tilerules.grading._reports.summary import Row, Summary
from tilerules.grading._results import GRADER_ERROR
from tilerules.grading._submissions.submission import Submission

REPROS = "tilerules-repros"


def _files(assignment: Assignment, options: argparse.Namespace, title: str) -> list[Output[Any]]:
    points = options.points
    kinds: list[tuple[str | None, Any, Any]] = [
        (options.json, lambda _, report: _formats.json_entry(report), _formats.json_document),
        (
            options.csv,
            lambda _, report: _formats.csv_row(report),
            lambda rows: _formats.csv_document(assignment.weights, rows),
        ),
        (
            options.canvas,
            lambda _, report: Row.of(report),
            lambda rows: _gradebooks.canvas_document(rows, title, points),
        ),
        (
            options.moodle,
            lambda _, report: Row.of(report),
            lambda rows: _gradebooks.moodle_document(rows, points),
        ),
        (options.gradescope, lambda _, report: _formats.as_gradescope(report, points), "".join),
    ]
    return [Output(path, piece, whole) for path, piece, whole in kinds if path is not None]


def _check_gradebooks(submissions: Sequence[Submission], options: argparse.Namespace) -> None:
    for path in (Path(name) for name in (options.canvas, options.moodle) if name):
        if path.is_file() and not is_ours(path):
            raise argparse.ArgumentError(None, f"{path} is not a file of ours; name a new one")
    if options.canvas and not options.title:
        complain("--canvas: give --title, or Canvas will not know which assignment is meant")
    twice = _gradebooks.repeated(submissions)
    if names := sorted({one.student for one in submissions if (one.platform, one.id) in twice}):
        gradebook = (
            ", and so no row in a gradebook file" if options.canvas or options.moodle else ""
        )
        complain(f"these have two submissions{gradebook}: {one_line(', '.join(names))}")
    for flag, platform in [("canvas", "Canvas"), ("moodle", "Moodle")]:
        unknown = [
            one for one in submissions if not one.id or one.platform not in (platform, "Gradescope")
        ]
        if getattr(options, flag) and unknown:
            complain(
                f"--{flag}: {len(unknown)} of {len(submissions)} students have no id that "
                f"{platform} knows; add theirs to the file before you import it"
            )


class Run:
    """A write that fails stops nothing."""

    def __init__(
        self, assignment: Assignment, submissions: Sequence[Submission], options: argparse.Namespace
    ) -> None:
        self._options = options
        self._count = len(submissions)
        self._title = options.title or assignment.name
        self._page_names = _pages.page_names((one.student, one.id) for one in submissions)
        self._repros = options.repros or (REPROS if submissions[0].command else None)
        self._outputs = _files(assignment, options, self._title)
        self._check_outputs()
        _check_gradebooks(submissions, options)
        if options.html:
            self._outputs.append(
                Output(
                    Path(options.html, _pages.CLASS_PAGE),
                    lambda index, report: (Row.of(report), self._page_names[index]),
                    lambda pages: _pages.class_page(pages, self._title),
                )
            )
        self._rows: dict[int, Row] = {}
        self._troubles: set[str] = set()
        self._has_failed = False
        self._bar = progress_bar(self._count, "submission") if self._count > 1 else None

    def _check_outputs(self) -> None:
        options = self._options
        if options.gradescope and self._count > 1:
            raise argparse.ArgumentError(None, "--gradescope takes one submission at a time")
        folders = [Path(folder) for folder in (options.html, options.repros) if folder]
        for folder in folders:
            check_folder(folder)
        for folder in folders:
            folder.mkdir(parents=True, exist_ok=True)
        named = [*options.submissions, options.adapter, options.assignment]
        inputs = [Path(word) for word in named if word and os.path.exists(word)]
        check_places([output.path for output in self._outputs], inputs)

    @contextlib.contextmanager
    def _surviving(self, *, is_final: bool = True) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._has_failed |= is_final
            if str(error) not in self._troubles:
                self._troubles.add(str(error))
                complain(error)

    def say(self, text: str) -> None:
        beside_the_bar = self._bar.external_write_mode() if self._bar else contextlib.nullcontext()
        with self._surviving(), beside_the_bar:
            if (error := say(text)) and not is_closed_pipe(error):
                raise error

    def finished(self, index: int, report: Report) -> None:
        options, page = self._options, self._page_names[index]
        if options.html:
            with self._surviving():
                write_whole(Path(options.html, page), _pages.as_html(report, self._title))
        for output in self._outputs:
            # It is tried again with the next report, and at the end.
            with self._surviving(is_final=False):
                output.add(index, report)
        if self._repros:
            with self._surviving(is_final=bool(options.repros)):
                own = Path(page).stem if self._count > 1 else ""
                report = save_repros(report, Path(self._repros, own))
        if index not in self._rows:
            details = options.verbose or self._count == 1
            self.say(_formats.as_text(report, details=details, show_hidden=options.show_hidden))
        self._rows[index] = Row.of(report)
        self._has_failed |= report.status.startswith(GRADER_ERROR)
        if self._bar:
            self._bar.update()

    def close(self) -> None:
        if self._bar:
            self._bar.close()
        for output in self._outputs:
            try:
                output.save()
            except OSError as error:
                self._has_failed = True
                copy = output.rescue()
                instead = f"its content is in {copy}" if copy else "no copy could be saved either"
                complain(f"{output.path} could not be written ({error.strerror}); {instead}")
        if len(self._rows) < self._count:
            complain(f"stopped with {len(self._rows)} of {self._count} graded")
        elif self._count > 1:
            rows = [self._rows[index] for index in sorted(self._rows)]
            self.say(Summary(rows).text(show_hidden=self._options.show_hidden))

    def status(self) -> int:
        return 2 if self._has_failed else 0 if all(row.passed for row in self._rows.values()) else 1
