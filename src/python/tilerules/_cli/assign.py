"""`tilerules assign`: the hand-out."""

import argparse
from collections.abc import Sequence

from tilerules._cli import _grade_options
from tilerules._cli._console import say, usage_errors
from tilerules._text import counted, one_line
from tilerules.course import save_handout


def add_arguments(assign: argparse.ArgumentParser, words: Sequence[str]) -> None:
    for parser in _grade_options.add_assignments(assign, words):
        parser.add_argument(
            "folder",
            metavar="FOLDER",
            help="where to write the files. No existing file is replaced",
        )
        parser.add_argument("--title", default="", help="the heading of the page")
        parser.add_argument(
            "--link", default="", metavar="URL", help="the web page where students check their work"
        )
        parser.set_defaults(main=_write)


def _write(options: argparse.Namespace) -> int:
    with usage_errors():
        assignment = _grade_options.assignment(options)
        page, *rest = save_handout(
            assignment, options.folder, options.title, options.points or 100, options.link
        )
    say(one_line(f"Wrote {page} and {counted(len(rest), 'more file')}"))
    return 0
