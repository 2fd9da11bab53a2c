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
from tilerules._cli._grade_class import grade_class
from tilerules._errors import RulesError
from tilerules._text import one_line
from tilerules.course import Download, Gradebook, Writer, read_roster
from tilerules.course._downloads import Layout, read_download
from tilerules.grading import BUILT_IN, Assignment, Report, Status, as_text

_REPROS = "tilerules-repros"


def add_arguments(grade: argparse.ArgumentParser, words: Sequence[str]) -> None:
    for parser in _grade_options.add_assignments(grade, words, folders=True):
        parser.set_defaults(main=_grade)
        parser.add_argument(
            "submissions",
            nargs="*",
            metavar="SUBMISSION",
            help=(
                "a folder, a zip or a platform's download. For one program, write -- and then "
                "its command"
            ),
        )
        layouts = parser.add_mutually_exclusive_group()
        for layout, meaning in [
            ("class", "holds a folder or zip for each student"),
            ("single", "is one student's work"),
        ]:
            layouts.add_argument(
                f"--{layout}",
                dest="layout",
                action="store_const",
                const=layout,
                help=f"each path {meaning}",
            )
        add = parser.add_argument
        add(
            "--student",
            action="append",
            metavar="TEXT",
            help=(
                "grade only the student with this name or id. This work replaces their earlier work"
            ),
        )
        add(
            "--regrade",
            action="store_true",
            help="grade everybody in the gradebook again, with these settings",
        )
        add("--list", action="store_true", help="print the checks and their weights, and stop")
        _outputs.add_outputs(parser).add_argument(
            "--gradebook",
            metavar="FOLDER",
            help=(
                "keep the settings and each student's work here (for a class, the default is the "
                "--html folder)"
            ),
        )
        add(
            "--jobs",
            type=_jobs,
            metavar="N",
            help="how many submissions are graded at once (default: one for each core)",
        )


def _jobs(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 256):
        raise argparse.ArgumentTypeError("must be from 1 to 256")
    return int(text)


def _grade(options: argparse.Namespace) -> int:
    # The cases are many small objects that are all kept, so collecting them gains nothing.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    name: str | None = options.assignment
    if options.assignment not in BUILT_IN and os.path.isdir(options.assignment):
        if options.gradebook:
            raise argparse.ArgumentError(None, f"{name} is the gradebook, so leave out --gradebook")
        name, options.gradebook = None, name
    with usage_errors(), contextlib.ExitStack() as opened:
        gradebook = opened.enter_context(Gradebook(options.gradebook or options.html))
        if gradebook.is_new and not name:
            known = ", ".join(BUILT_IN)
            raise RulesError(
                f"{options.gradebook} is not a gradebook. Name the assignment first: {known} or a "
                ".py file"
            )
        if gradebook.is_new and options.regrade:
            raise RulesError(
                "--regrade needs a gradebook. Give its folder in place of the assignment's name"
            )
        name, flags = gradebook.settings.completed(name, _grade_options.settings(options))
        assignment = _grade_options.assignment(options, name, flags)
        if options.list:
            return _list(assignment)
        before = gradebook.last_grades()
        regrade = options.regrade and not options.student
        gradebook.use(assignment, name, flags, options.title, regrade=regrade)
        people = read_roster(options.roster) if options.roster else None
        gradebook.customize(options.title, options.points, options.late_penalty, people)
        download = opened.enter_context(_found(assignment, gradebook, options))
        inputs = [*options.submissions, flags.get("adapter", ""), name, options.roster or ""]
        is_told = options.gradebook or options.roster or options.student or not gradebook.is_new
        if not (is_told or download.is_class or len(download.submissions) != 1):
            gradebook.close()
            return _grade_one(assignment, download, gradebook, inputs, options)
        if assignment.takes_command:
            raise RulesError(
                "a gradebook keeps each student's files, so it cannot grade a command alone. "
                "Give the students' folders, and the command as --run COMMAND"
            )
        return grade_class(assignment, download, gradebook, before, inputs, options)


def _list(assignment: Assignment) -> int:
    for name, weight in assignment.weights.items():
        print(one_line(f"{weight:4g}  {name}{' (hidden)' if name in assignment.hidden else ''}"))
    return 0


def _grade_one(
    assignment: Assignment,
    download: Download,
    gradebook: Gradebook,
    inputs: Sequence[str],
    options: argparse.Namespace,
) -> int:
    """One submission is kept in no gradebook, and gets only its own page."""
    if assignment.takes_command and os.access(".", os.W_OK):
        options.repros = options.repros or _REPROS
    unkept = Gradebook()
    unkept.settings = gradebook.settings
    writer = Writer(_outputs.outputs(options), unkept, inputs, complain)
    progress = Progress(len(assignment.weights), "check")
    for note in download.notes:
        progress.say(note)
    if options.late_penalty:
        complain("it is not known whether this work was late, so it has no late penalty")

    def unfinished(report: Report) -> None:
        """Gradescope may end the run from outside, and then takes the results as they are."""
        writer.write_alone(report, is_final=False)

    with contextlib.closing(progress), signals_as_ctrl_c():
        partial = unfinished if options.gradescope else None
        (report,) = assignment.grade_class(download, on_progress=progress.show, on_partial=partial)
        report = writer.write_alone(report)
        progress.say(as_text(report, show_hidden=options.show_hidden))
    if report.outcome is Status.GRADER_ERROR or writer.has_failed or progress.has_failed:
        return 2
    return 0 if report.passed else 1


def _found(assignment: Assignment, gradebook: Gradebook, options: argparse.Namespace) -> Download:
    words = options.submissions
    if assignment.takes_command:
        if not words or (
            len(words) == 1
            and (os.path.isdir(words[0]) or words[0].lower().endswith((".zip", ".gz", ".tgz")))
        ):
            message = (
                "to grade one program, write -- and then its command. To grade folders or zips, "
                "add --run COMMAND"
            )
            if assignment.name in ("tsuro", "tsuro-legal-play"):
                message += ". To grade the functions in a tsuro.py, use the assignment tsuro-python"
            raise argparse.ArgumentError(None, message)
        return read_download(assignment, words)
    if not words and gradebook.is_new:
        raise argparse.ArgumentError(
            None, "give the folder or zip to grade. For the current folder, write a dot"
        )
    options.submissions = [path for word in words for path in _expanded(word)]
    layout: Layout = options.layout or ("single" if options.gradescope else "auto")
    ours = [path for path in (gradebook.folder, options.html, options.repros) if path]
    return read_download(assignment, options.submissions, layout, gradebook.settings.roster, ours)


def _expanded(word: str) -> list[str]:
    """The paths that a word stands for, since Windows' shells leave a pattern to the program."""
    return [word] if os.path.exists(word) else sorted(glob.glob(word)) or [word]
