"""What `grade` and `gradebook` share: the options for what is written, and their last words."""

import argparse
from collections.abc import Mapping
from dataclasses import fields

from tilerules._cli._console import complain, say
from tilerules._text import one_line
from tilerules.course import Gradebook, Outputs
from tilerules.grading import Status


def add_outputs(parser: argparse.ArgumentParser) -> argparse._ArgumentGroup:
    parser.add_argument(
        "--roster", metavar="FILE", help="the class list, from Canvas, from Moodle or as a CSV"
    )
    group = parser.add_argument_group("what is written")
    add = group.add_argument
    add("--json", metavar="FILE", help="every check's result")
    add("--csv", metavar="FILE", help="a table with one row for each student")
    add("--html", metavar="FOLDER", help="a page for each student, and index.html for the class")
    add("--canvas", metavar="FILE", help="a CSV for Canvas's gradebook")
    add("--moodle", metavar="FILE", help="a grading worksheet for Moodle")
    add("--feedback-zip", metavar="FILE", help="the students' pages, to upload to Canvas or Moodle")
    add("--gradescope", metavar="FILE", help="Gradescope's results.json, for one submission")
    add(
        "--repros",
        metavar="FOLDER",
        help="a file for each failure, which shows it again when it is run",
    )
    add("--title", help="the assignment's name on the pages and in Canvas")
    add(
        "--late-penalty",
        metavar="POINTS",
        help="the points that late work loses, such as 2 or 10%%",
    )
    add(
        "--verbose",
        action="store_true",
        help="print the details of each failure, even for a whole class",
    )
    add("--show-hidden", action="store_true", help="also print the hidden checks that fail")
    return group


def outputs(options: argparse.Namespace) -> Outputs:
    return Outputs(**{field.name: getattr(options, field.name) for field in fields(Outputs)})


def conclude(gradebook: Gradebook, before: Mapping[str, tuple[str, str]]) -> None:
    """Says what is left for the instructor to settle, and which grades have changed."""
    entries = gradebook.entries()
    reports = [entry.report for entry in entries]
    has_penalty = bool(gradebook.settings.penalty)
    groups = {
        (
            "this work is unplaced, because it matches nobody on the class list or more than one "
            "student. Correct the --roster or the folder's name for"
        ): [entry.report for entry in entries if entry.is_unplaced],
        (
            "it is not known whether some work was late. For Moodle, give the download together "
            "with its worksheet. These students have no late penalty"
        ): [one for one in reports if has_penalty and one.graded and one.late is None],
        f"run `tilerules grade {gradebook.folder}` to grade the students who are waiting": [
            one for one in reports if one.outcome is Status.PENDING and gradebook.folder
        ],
    }
    for problem, found in groups.items():
        if found:
            complain(one_line(f"{problem}: {'; '.join(report.name for report in found)}"))
    changes = gradebook.changes(before)
    if before or not gradebook.is_new:
        say("\n".join(["\nChanged grades:", *changes]) if changes else "\nNo grade has changed.")
