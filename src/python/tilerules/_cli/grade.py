"""`tilerules grade`."""

import argparse
import contextlib
import glob
import os
import signal
import threading
from collections.abc import Iterator, Sequence

from tilerules import _checked
from tilerules._cli import _grade_options
from tilerules._cli._console import say
from tilerules._cli._run import REPROS, Run
from tilerules._errors import RulesError
from tilerules._text import clipped, counted, one_line
from tilerules.grading import Assignment
from tilerules.grading._judging.batch import grade_all
from tilerules.grading._submissions import roster as _downloads
from tilerules.grading._submissions.entries import Download
from tilerules.grading._submissions.roster import Layout


def add_arguments(grade: argparse.ArgumentParser, words: Sequence[str]) -> None:
    for parser in _grade_options.add_assignments(grade, words):
        parser.set_defaults(main=_grade)
        parser.add_argument(
            "submissions",
            nargs="*",
            metavar="SUBMISSION",
            help="a folder, a zip or a platform's download; or -- and one Tsuro program's command",
        )
        layouts = parser.add_mutually_exclusive_group()
        for layout, meaning in [
            ("class", "holds a folder or zip for each student"),
            ("single", "is one student's"),
        ]:
            layouts.add_argument(
                f"--{layout}",
                dest="layout",
                action="store_const",
                const=layout,
                help=f"each path {meaning}",
            )
        add = parser.add_argument_group("what is written").add_argument
        add("--list", action="store_true", help="print the checks and their weights, and stop")
        add("--json", metavar="FILE", help="every check's result")
        add("--csv", metavar="FILE", help="one row a student")
        add(
            "--html", metavar="FOLDER", help="a page for each student, and index.html for the class"
        )
        add("--canvas", metavar="FILE", help="a CSV for Canvas's gradebook")
        add("--moodle", metavar="FILE", help="a grading worksheet for Moodle")
        add("--title", help="the assignment's name on the pages and in Canvas")
        add("--gradescope", metavar="FILE", help="Gradescope's results.json, for one submission")
        add("--repros", metavar="FOLDER", help=f"each repro as a file (for a program: {REPROS})")
        add("--verbose", action="store_true", help="print each failure in full for a class too")
        add("--show-hidden", action="store_true", help="print the hidden checks that fail too")
        add("--jobs", type=int, metavar="N", help="submissions at a time (default: one a core)")


def _grade(options: argparse.Namespace) -> int:
    try:
        if options.jobs is not None:
            _checked.whole_number(options.jobs, "jobs", 1, 256)
    except RulesError as error:
        raise argparse.ArgumentError(None, f"--{error}") from None
    assignment = _grade_options.assignment(options)
    if options.list:
        for name, weight in assignment.weights.items():
            say(one_line(f"{weight:4g}  {name}{' (hidden)' if name in assignment.hidden else ''}"))
        return 0
    with contextlib.ExitStack() as opened:
        downloads = _read(assignment, options, opened)
        submissions = [one for download in downloads for one in download.submissions]
        run = Run(assignment, submissions, options)
        for download in downloads:
            if download.kind or download.strays:
                run.say(_found(download))
        with contextlib.closing(run), _signals_as_ctrl_c():
            grade_all(assignment._setup, submissions, options.jobs, run.finished)
    return run.status()


def _read(
    assignment: Assignment, options: argparse.Namespace, opened: contextlib.ExitStack
) -> list[Download]:
    setup, words = assignment._setup, options.submissions
    if setup.takes_command:
        if not words or (
            len(words) == 1 and (os.path.isdir(words[0]) or words[0].lower().endswith(".zip"))
        ):
            raise argparse.ArgumentError(
                None,
                "give -- and the program's command; or for folders and zips, --run COMMAND",
            )
        return [Download("", "", [setup.submission(words)])]
    if not words:
        raise argparse.ArgumentError(None, "name what is to be graded: a folder or a zip")
    options.submissions = [path for word in words for path in _expanded(word)]
    layout: Layout = options.layout or ("single" if options.gradescope else "auto")
    return _downloads.read(options.submissions, setup.wanted, opened, layout=layout)


def _expanded(word: str) -> list[str]:
    """Windows' shells leave a pattern to the program."""
    return [word] if os.path.exists(word) else sorted(glob.glob(word)) or [word]


def _found(download: Download) -> str:
    if not download.kind:
        folders = clipped(", ".join(download.strays), 100)
        return one_line(
            f"{download.path} is graded as one student's. If {folders} are students, add --class"
        )
    count = len(download.submissions)
    students = counted(count, "student")
    text = f"{download.path or 'This'} is {download.kind} of {students}"
    if download.strays:
        text += ". Left out: " + clipped(", ".join(download.strays), 200)
    return one_line(text)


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
