"""`tilerules reference`: a right solution's files, for a course's own programs to import."""

import argparse
from collections.abc import Sequence

from tilerules._cli import _grade_options
from tilerules._cli._console import say, usage_errors
from tilerules._text import one_line


def add_arguments(reference: argparse.ArgumentParser, words: Sequence[str]) -> None:
    for parser in _grade_options.add_assignments(reference, words):
        parser.add_argument(
            "folder",
            metavar="FOLDER",
            help="where to write the files. No existing file is replaced",
        )
        parser.set_defaults(main=_write)


def _write(options: argparse.Namespace) -> int:
    with usage_errors():
        paths = _grade_options.assignment(options).save_reference(options.folder)
    say(one_line(f"The reference is in {' and '.join(map(str, paths))}"))
    return 0
