"""`tilerules grade`."""

import argparse
import atexit
import contextlib
import gc
import glob
import os
from collections.abc import Sequence
from dataclasses import fields

from tilerules._cli import _grade_options
from tilerules._cli._console import Progress, complain, signals_as_ctrl_c, usage_errors
from tilerules._text import one_line
from tilerules.grading import (
    Assignment,
    Download,
    Outputs,
    Report,
    Status,
    Writer,
    as_summary,
    as_text,
)

_REPROS = "tilerules-repros"


def add_arguments(grade: argparse.ArgumentParser, words: Sequence[str]) -> None:
    for parser in _grade_options.add_assignments(grade, words):
        parser.set_defaults(main=_grade)
        parser.add_argument(
            "submissions",
            nargs="*",
            metavar="SUBMISSION",
            help="a folder, a zip or a platform's download; or -- and one program's command",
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
        add("--repros", metavar="FOLDER", help=f"each repro as a file (for a program: {_REPROS})")
        add("--verbose", action="store_true", help="print each failure in full for a class too")
        add("--show-hidden", action="store_true", help="print the hidden checks that fail too")
        add("--jobs", type=_jobs, metavar="N", help="submissions at a time (default: one a core)")


def _jobs(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 256):
        raise argparse.ArgumentTypeError("must be from 1 to 256")
    return int(text)


def _grade(options: argparse.Namespace) -> int:
    # The cases are many small objects that are all kept, so collecting them gains nothing.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    assignment = _grade_options.assignment(options)
    if options.list:
        for name, weight in assignment.weights.items():
            print(
                one_line(f"{weight:4g}  {name}{' (hidden)' if name in assignment.hidden else ''}")
            )
        return 0
    with usage_errors(), _found(assignment, options) as download:
        writer, count = _writer(assignment, download, options), len(download.submissions)
        progress, told = Progress(count * len(assignment.weights), "check"), set[int]()

        def finished(index: int, report: Report) -> None:
            report, details = writer.add(index, report), options.verbose or count == 1
            if index not in told:
                progress.say(as_text(report, details=details, show_hidden=options.show_hidden))
            told.add(index)

        for note in download.notes:
            progress.say(note)
        try:
            with contextlib.closing(writer), contextlib.closing(progress), signals_as_ctrl_c():
                reports = assignment.grade_class(
                    download, jobs=options.jobs, on_report=finished, on_progress=progress.show
                )
        except KeyboardInterrupt:
            complain(f"stopped with {len(told)} of {count} graded")
            raise
    if count > 1:
        progress.say("\n" + as_summary(reports, show_hidden=options.show_hidden))
    is_our_trouble = any(report.outcome is Status.GRADER_ERROR for report in reports)
    if is_our_trouble or writer.has_failed or progress.has_failed:
        return 2
    return 0 if all(report.passed for report in reports) else 1


def _found(assignment: Assignment, options: argparse.Namespace) -> Download:
    words = options.submissions
    if assignment.takes_command:
        if not words or (
            len(words) == 1 and (os.path.isdir(words[0]) or words[0].lower().endswith(".zip"))
        ):
            raise argparse.ArgumentError(
                None, "give -- and the program's command; or for folders and zips, --run COMMAND"
            )
        return assignment.find_submissions(*words)
    if not words:
        raise argparse.ArgumentError(None, "name what is to be graded: a folder or a zip")
    options.submissions = [path for word in words for path in _expanded(word)]
    options.layout = options.layout or ("single" if options.gradescope else "auto")
    return assignment.find_submissions(*options.submissions, layout=options.layout)


def _expanded(word: str) -> list[str]:
    """The paths that a word stands for, since Windows' shells leave a pattern to the program."""
    return [word] if os.path.exists(word) else sorted(glob.glob(word)) or [word]


def _writer(assignment: Assignment, download: Download, options: argparse.Namespace) -> Writer:
    if options.canvas and not options.title:
        complain("--canvas: give --title, or Canvas will not know which assignment is meant")
    given = {field.name: getattr(options, field.name) for field in fields(Outputs)}
    given["title"] = options.title or assignment.name
    if assignment.takes_command and os.access(".", os.W_OK):
        given["repros"] = options.repros or _REPROS
    inputs = [word for word in (*options.submissions, options.adapter, options.assignment) if word]
    return Writer(Outputs(**given), download.submissions, inputs, complain)
