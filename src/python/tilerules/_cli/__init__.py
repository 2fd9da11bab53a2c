"""The `tilerules` command. Exit status: 0 all is well, 1 something failed, 2 wrong usage."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from tilerules import __version__
from tilerules._cli import grade, replay, tsuro
from tilerules._errors import RulesError
from tilerules._text import printable


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tilerules", description="The rules of Carcassonne and Tsuro."
    )
    parser.add_argument("--version", action="version", version=f"tilerules {__version__}")
    add = parser.add_subparsers(required=True, dest="command").add_parser
    replay.add_arguments(add("replay", help="check a saved game and print each turn's score"))
    grade.add_arguments(add("grade", help="grade students' submissions"))
    tsuro.add_arguments(add("tsuro", help="speak the Tsuro course's protocol"))
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status: int = options.run(options)
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Python must not flush to it again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    except (RulesError, OSError, argparse.ArgumentError) as error:
        message = str(error)
        if isinstance(error, OSError) and error.filename:
            message = f"{error.filename}: {error.strerror}"
        print(f"tilerules: {printable(message)}", file=sys.stderr)
        return 1 if isinstance(error, RulesError) else 2
