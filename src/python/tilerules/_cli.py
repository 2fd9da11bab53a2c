"""The `tilerules` command. Exit status: 0 all is well, 1 something failed, 2 wrong usage."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from tilerules import __version__, _protocol, _replay_command
from tilerules._errors import RulesError
from tilerules._text import one_line, printable
from tilerules.grading import _command as grade_command


def _replay(options: argparse.Namespace) -> int:
    game = _replay_command.load(options.file)
    if options.html:
        if os.path.exists(options.html) and os.path.samefile(options.html, options.file):
            raise argparse.ArgumentError(None, "--html would overwrite the saved game")
        game.replay().save(options.html)
    for line in _replay_command.tell(game):
        print(one_line(line))
    return 0


def _play_a_turn(_: argparse.Namespace) -> int:
    _protocol.serve(sys.stdin.buffer, sys.stdout.buffer)
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tilerules", description="The rules of Carcassonne and Tsuro."
    )
    parser.add_argument("--version", action="version", version=f"tilerules {__version__}")
    commands = parser.add_subparsers(required=True, dest="command")

    replay = commands.add_parser("replay", help="check a saved game and print each turn's score")
    replay.add_argument("file", metavar="FILE", help="a game saved with to_json")
    replay.add_argument("--html", metavar="OUT", help="also write a page that steps through it")
    replay.set_defaults(run=_replay)

    grade_command.add_parsers(commands.add_parser("grade", help="grade students' submissions"))

    tsuro = commands.add_parser("tsuro", help="speak the Tsuro course's protocol")
    turn = tsuro.add_subparsers(required=True, dest="action").add_parser(
        "play-a-turn", help="read five lines of XML and answer with five, until the input ends"
    )
    turn.set_defaults(run=_play_a_turn)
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
