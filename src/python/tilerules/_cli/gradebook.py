"""`tilerules gradebook`: brings a gradebook's outputs up to date, and grades nothing."""

import argparse
from collections.abc import Sequence

from tilerules._cli import _outputs
from tilerules._cli._console import complain, say, usage_errors
from tilerules._errors import RulesError
from tilerules.course import Gradebook, Writer, as_summary, read_roster
from tilerules.grading import as_text


def add_arguments(parser: argparse.ArgumentParser, words: Sequence[str]) -> None:
    parser.add_argument(
        "folder",
        metavar="FOLDER",
        help="the folder that you gave to `tilerules grade` as --gradebook or --html",
    )
    _outputs.add_outputs(parser).add_argument(
        "--points", type=float, help="the points for a perfect solution"
    )
    parser.set_defaults(main=_write)


def _write(options: argparse.Namespace) -> int:
    with usage_errors(), Gradebook(options.folder) as gradebook:
        if gradebook.is_new:
            raise RulesError(
                f"{options.folder} has no records. To make a gradebook, run `tilerules grade` "
                "with --gradebook"
            )
        before = gradebook.last_grades()
        people = read_roster(options.roster) if options.roster else None
        gradebook.customize(options.title, options.points, options.late_penalty, people)
        reports = gradebook.reports()
        writer = Writer(_outputs.outputs(options), gradebook, [options.roster or ""], complain)
        gradebook.save()
        writer.close()
        for report in reports:
            say(as_text(report, details=options.verbose, show_hidden=options.show_hidden))
        say("\n" + as_summary(reports, show_hidden=options.show_hidden))
        _outputs.conclude(gradebook, before)
    return 2 if writer.has_failed else 0
