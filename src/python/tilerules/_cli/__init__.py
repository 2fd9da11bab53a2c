"""The `tilerules` command.

Exit status: 0 all is well, 1 something failed, 2 wrong usage or trouble of our own.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from types import ModuleType

from tilerules import __version__
from tilerules._cli._console import complain, is_closed_pipe, silence
from tilerules._errors import RulesError

_COMMANDS = {
    "replay": "check a saved game, print each turn's score, and find costly moves",
    "assign": "write an assignment's hand-out for students",
    "grade": "grade students' submissions",
    "gradebook": "write grades and pages from a gradebook's records",
    "gradescope": "make an autograder for Gradescope",
    "reference": "write a right solution's files, which use tilerules",
    "tsuro": "answer, referee or play in the Tsuro course's protocol",
}


def _module(command: str) -> ModuleType:
    """The graders take long to import, so each command imports only its own module."""
    module: ModuleType
    match command:
        case "replay":
            import tilerules._cli.replay as module
        case "assign":
            import tilerules._cli.assign as module
        case "grade":
            import tilerules._cli.grade as module
        case "gradebook":
            import tilerules._cli.gradebook as module
        case "gradescope":
            import tilerules._cli.gradescope as module
        case "reference":
            import tilerules._cli.reference as module
        case _:
            import tilerules._cli.tsuro as module
    return module


def _parser(words: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tilerules", description="The rules of Carcassonne and Tsuro."
    )
    parser.add_argument("--version", action="version", version=f"tilerules {__version__}")
    commands = parser.add_subparsers(required=True, dest="command")
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(name, help=summary)
        if name in words[:1]:
            _module(name).add_arguments(command, words[1:])
    return parser


def _prepare_streams() -> None:
    for name, mode in [("stdin", "r"), ("stdout", "w"), ("stderr", "w")]:
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    # Into a pipe or a file, Windows would write its local code page, which lacks most names.
    encoding = "utf-8" if os.name == "nt" and not os.environ.get("PYTHONIOENCODING") else None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def main(arguments: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if arguments is None else list(arguments)
    _prepare_streams()
    options = _parser(words).parse_args(words)
    try:
        status: int = options.main(options)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return 130
    except (RulesError, OSError, argparse.ArgumentError) as error:
        if isinstance(error, OSError) and is_closed_pipe(error):
            silence(sys.stdout)
            return 1
        complain(error)
        return 1 if isinstance(error, RulesError) else 2
