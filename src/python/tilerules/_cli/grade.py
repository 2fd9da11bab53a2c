"""`tilerules grade`."""

import argparse
import contextlib
import os
import re
import signal
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path

from tilerules import _checked
from tilerules._cli import _grade_options
from tilerules._cli._console import complain, is_closed_pipe, say
from tilerules._cli._outputs import Output, check_folder, check_places
from tilerules._errors import RulesError
from tilerules._progress import progress_bar
from tilerules._text import one_line
from tilerules.grading import Assignment, Report, _formats, as_gradescope, as_text, save_repros
from tilerules.grading._batch import grade_all
from tilerules.grading._repros import file_name
from tilerules.grading._results import GRADER_ERROR
from tilerules.grading._submission import Submission

_REPROS = "tilerules-repros"


def add_arguments(grade: argparse.ArgumentParser, words: Sequence[str]) -> None:
    for parser in _grade_options.add_assignments(grade, words):
        parser.set_defaults(run=_grade)
        parser.add_argument(
            "submissions",
            nargs="*",
            metavar="SUBMISSION",
            help="a folder or a zip; for a Tsuro program, -- and the command that starts it",
        )
        add = parser.add_argument_group("what is written").add_argument
        add("--list", action="store_true", help="print the checks and their weights, and stop")
        add("--json", metavar="FILE", help="every check's result")
        add("--csv", metavar="FILE", help="one row a student")
        add("--gradescope", metavar="FILE", help="Gradescope's results.json, for one submission")
        add("--points", type=float, default=100, help="full marks on a platform (default 100)")
        add("--repros", metavar="FOLDER", help=f"each repro as a file (for a program: {_REPROS})")
        add("--verbose", action="store_true", help="print each failure in full for a class too")
        add("--show-hidden", action="store_true", help="print the hidden checks that fail too")
        add("--jobs", type=int, metavar="N", help="submissions at a time (default: one a core)")


def _grade(options: argparse.Namespace) -> int:
    try:
        _checked.positive(options.points, "points", 1e6)
        if options.jobs is not None:
            _checked.whole_number(options.jobs, "jobs", 1, 256)
    except RulesError as error:
        raise argparse.ArgumentError(None, f"--{error}") from None
    assignment = _grade_options.assignment(options)
    if options.list:
        for name, weight in assignment.weights.items():
            say(one_line(f"{weight:4g}  {name}{' (hidden)' if name in assignment.hidden else ''}"))
        return 0
    submissions = _submissions(assignment, options.submissions)
    run = _Run(assignment, submissions, options)
    try:
        with _signals_as_ctrl_c():
            grade_all(assignment._setup, submissions, options.jobs, run.finished)
    finally:
        run.close()
    return run.status()


def _submissions(assignment: Assignment, words: list[str]) -> list[Submission]:
    setup = assignment._setup
    if not words:
        wanted = (
            "-- and the command that starts the program"
            if setup.takes_command
            else "a folder or a zip"
        )
        raise argparse.ArgumentError(None, f"name what is to be graded: {wanted}")
    if setup.takes_command:
        return [setup.submission(words)]
    return [setup.submission(word) for word in words]


@contextlib.contextmanager
def _signals_as_ctrl_c() -> Iterator[None]:
    """A closed terminal or a `kill` then also saves the grades and clears the scratch folders."""
    with contextlib.ExitStack() as undo:
        for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
            number = getattr(signal, name, None)
            is_main = threading.current_thread() is threading.main_thread()
            if number and is_main and signal.getsignal(number) == signal.SIG_DFL:
                undo.callback(
                    signal.signal, number, signal.signal(number, signal.default_int_handler)
                )
        yield


def _outputs(assignment: Assignment, options: argparse.Namespace) -> list[Output]:
    kinds = [
        (options.json, _formats.json_entry, _formats.json_document),
        (
            options.csv,
            _formats.csv_row,
            lambda rows: _formats.csv_document(assignment.weights, rows),
        ),
        (options.gradescope, lambda report: as_gradescope(report, options.points), "".join),
    ]
    return [Output(path, piece, whole) for path, piece, whole in kinds if path is not None]


def _is_repro(path: Path) -> bool:
    return bool(re.fullmatch(r"\d+-[\w-]*\.(py|xml)", path.name))


class _Run:
    """Prints and saves each report as it comes. A write that fails stops nothing."""

    def __init__(
        self, assignment: Assignment, submissions: Sequence[Submission], options: argparse.Namespace
    ) -> None:
        self._options = options
        self._count = len(submissions)
        self._outputs = _outputs(assignment, options)
        if options.gradescope and self._count > 1:
            raise argparse.ArgumentError(None, "--gradescope takes one submission at a time")
        named = [*options.submissions, options.adapter, options.assignment]
        check_places(
            [output.path for output in self._outputs],
            [Path(word) for word in named if word and os.path.exists(word)],
        )
        self._repros = options.repros or (_REPROS if submissions[0].command else None)
        if options.repros:
            check_folder(Path(options.repros), _is_repro)
        self._passed: dict[int, bool] = {}
        self._troubles: set[str] = set()
        self._has_failed = False
        self._bar = progress_bar(self._count, "submission") if self._count > 1 else None

    @contextlib.contextmanager
    def _surviving(self, *, is_final: bool = True) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._has_failed |= is_final
            if str(error) not in self._troubles:
                self._troubles.add(str(error))
                complain(error)

    def _say(self, text: str) -> None:
        with (
            self._surviving(),
            self._bar.external_write_mode() if self._bar else contextlib.nullcontext(),
        ):
            if (error := say(text)) and not is_closed_pipe(error):
                raise error

    def finished(self, index: int, report: Report) -> None:
        for output in self._outputs:
            # It is tried again with the next report, and at the end.
            with self._surviving(is_final=False):
                output.add(index, report)
        if self._repros:
            own = f"{index + 1}-{file_name(report.student)}" if self._count > 1 else ""
            with self._surviving(is_final=bool(self._options.repros)):
                report = save_repros(report, Path(self._repros, own))
        if index not in self._passed:
            details = self._options.verbose or self._count == 1
            self._say(as_text(report, details=details, show_hidden=self._options.show_hidden))
        self._passed[index] = report.passed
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
        if len(self._passed) < self._count:
            complain(f"stopped with {len(self._passed)} of {self._count} graded")
        elif self._count > 1:
            self._say(f"{sum(self._passed.values())} of {self._count} submissions passed")

    def status(self) -> int:
        return 2 if self._has_failed else 0 if all(self._passed.values()) else 1
