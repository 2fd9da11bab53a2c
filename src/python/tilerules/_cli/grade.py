"""`tilerules grade`."""

import argparse
import atexit
import contextlib
import gc
import glob
import os
from collections.abc import Sequence

from tilerules._cli import _grade_options, _outputs
from tilerules._cli._console import Progress, complain, signals_as_ctrl_c, usage_errors
from tilerules._errors import RulesError
from tilerules._text import one_line
from tilerules.grading import (
    Assignment,
    Download,
    Gradebook,
    Person,
    Report,
    Status,
    Writer,
    as_summary,
    as_text,
    read_roster,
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
        add = parser.add_argument
        add("--student", action="append", metavar="TEXT", help="only those with this name or id")
        add("--roster", metavar="FILE", help="the class list, from Canvas, from Moodle or as a CSV")
        add("--list", action="store_true", help="print the checks and their weights, and stop")
        _outputs.add_outputs(parser).add_argument(
            "--gradebook",
            metavar="FOLDER",
            help="keeps a record of each student (default: --html's)",
        )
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
    with usage_errors(), contextlib.ExitStack() as opened:
        gradebook = opened.enter_context(Gradebook(options.gradebook or options.html))
        last = gradebook.course.title or gradebook.course.assignment
        is_reused = gradebook.is_for_other_work(assignment, options.title)
        # A folder of pages may be used for one assignment after another.
        if is_reused and options.gradebook:
            raise RulesError(f"{options.gradebook} holds grades for {last}; name another folder")
        people = [] if is_reused else gradebook.course.people
        people = read_roster(options.roster) if options.roster else people
        download = opened.enter_context(_found(assignment, options, people))
        everyone = download.submissions
        if options.student:
            download.keep_only(options.student)
        if is_reused:
            complain(f"the grades for {last} are now in {gradebook.start_afresh()}")
        gradebook.customize(options.title, options.points, options.late_penalty, people)
        gradebook.expect(assignment, download.submissions, everyone)
        if assignment.takes_command and os.access(".", os.W_OK):
            options.repros = options.repros or _REPROS
        named = [*options.submissions, options.adapter, options.assignment, options.roster]
        writer = _outputs.writer(gradebook, options, list(filter(None, named)))
        gradebook.save()
        return _run(assignment, download, gradebook, writer, options)


def _run(
    assignment: Assignment,
    download: Download,
    gradebook: Gradebook,
    writer: Writer,
    options: argparse.Namespace,
) -> int:
    count, told = len(download.submissions), dict[int, Report]()
    progress = Progress(count * len(assignment.weights), "check")

    def finished(index: int, report: Report) -> None:
        report, details = writer.add(index, report), options.verbose or count == 1
        if index not in told:
            progress.say(as_text(report, details=details, show_hidden=options.show_hidden))
        told[index] = report

    for note in (*download.notes, *gradebook.notes[:5]):
        progress.say(note)
    if options.late_penalty and all(one.late is None for one in download.submissions):
        complain("--late-penalty: only Canvas's download and Moodle's worksheet tell who was late")
    try:
        with contextlib.closing(writer), contextlib.closing(progress), signals_as_ctrl_c():
            assignment.grade_class(
                download,
                jobs=options.jobs,
                on_report=finished,
                on_progress=progress.show,
                on_partial=writer.add_partial if options.gradescope else None,
            )
    except KeyboardInterrupt:
        complain(f"stopped with {len(told)} of {count} graded")
        raise
    if count > 1:
        reports = [entry.report for entry in gradebook.entries()]
        progress.say("\n" + as_summary(reports, show_hidden=options.show_hidden))
    is_our_trouble = any(report.outcome is Status.GRADER_ERROR for report in told.values())
    if is_our_trouble or writer.has_failed or progress.has_failed:
        return 2
    return 0 if all(report.passed for report in told.values()) else 1


def _found(
    assignment: Assignment, options: argparse.Namespace, people: Sequence[Person]
) -> Download:
    words = options.submissions
    if assignment.takes_command:
        if not words or (
            len(words) == 1
            and (os.path.isdir(words[0]) or words[0].lower().endswith((".zip", ".gz", ".tgz")))
        ):
            message = "give -- and the program's command; or for folders and zips, --run COMMAND"
            if assignment.name in ("tsuro", "tsuro-legal-play"):
                message += ". For the functions of a tsuro.py, the assignment is tsuro-python"
            raise argparse.ArgumentError(None, message)
        return assignment.find_submissions(*words)
    if not words:
        raise argparse.ArgumentError(None, "name what is to be graded: a folder or a zip")
    options.submissions = [path for word in words for path in _expanded(word)]
    options.layout = options.layout or ("single" if options.gradescope else "auto")
    return assignment.find_submissions(*options.submissions, layout=options.layout, people=people)


def _expanded(word: str) -> list[str]:
    """The paths that a word stands for, since Windows' shells leave a pattern to the program."""
    return [word] if os.path.exists(word) else sorted(glob.glob(word)) or [word]
