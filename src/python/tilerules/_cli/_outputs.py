"""The options for what is written, which `grade` and `gradebook` share."""

import argparse
from dataclasses import fields

from tilerules._cli._console import complain
from tilerules.grading import Gradebook, Outputs, Writer


def add_outputs(parser: argparse.ArgumentParser) -> argparse._ArgumentGroup:
    group = parser.add_argument_group("what is written")
    add = group.add_argument
    add("--json", metavar="FILE", help="every check's result")
    add("--csv", metavar="FILE", help="one row a student")
    add("--html", metavar="FOLDER", help="a page for each student, and index.html for the class")
    add("--canvas", metavar="FILE", help="a CSV for Canvas's gradebook")
    add("--moodle", metavar="FILE", help="a grading worksheet for Moodle")
    add("--gradescope", metavar="FILE", help="Gradescope's results.json, for one submission")
    add("--repros", metavar="FOLDER", help="each repro as a file")
    add("--title", help="the assignment's name on the pages and in Canvas")
    add("--late-penalty", metavar="POINTS", help="what late work loses, such as 2 or 10%%")
    add("--verbose", action="store_true", help="print each failure in full for a class too")
    add("--show-hidden", action="store_true", help="print the hidden checks that fail too")
    return group


def writer(gradebook: Gradebook, options: argparse.Namespace, inputs: list[str]) -> Writer:
    """Finds all that is wrong with the outputs or the adjustments before anything is changed."""
    gradebook.check_adjustments()
    outputs = Outputs(**{field.name: getattr(options, field.name) for field in fields(Outputs)})
    made = Writer(outputs, gradebook, inputs, complain)
    if options.canvas and not gradebook.course.title:
        complain("--canvas: give --title, or Canvas will not know which assignment is meant")
    return made
