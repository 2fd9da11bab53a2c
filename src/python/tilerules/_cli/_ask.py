"""`tilerules tsuro ask`: runs a repro of the network player's grader."""

import argparse
import contextlib
import sys

from tilerules import _checked, _native
from tilerules._cli._console import complain, say
from tilerules._protocol import filled_lines
from tilerules._text import clipped, one_line
from tilerules.grading._assignments.tsuro.player.reference import verdict
from tilerules.grading._assignments.tsuro.player.session import PlayerSession
from tilerules.grading._checks.outcomes import NoAnswer
from tilerules.grading._running.limits import Limits
from tilerules.grading._running.workspace import Workspace
from tilerules.grading._submission.solution import Solution


def add_ask(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=int, default=0, metavar="P", help="for a player with a fixed port"
    )
    parser.add_argument(
        "words", nargs="+", metavar="COMMAND", help="after --, the player's command"
    )
    parser.set_defaults(main=_ask)


def _ask(options: argparse.Namespace) -> int:
    port, limits, color = _checked.whole_number(options.port, "--port", 0, 65535), Limits(), ""
    with contextlib.ExitStack() as opened:
        workspace = opened.enter_context(contextlib.closing(Workspace(Solution(), limits)))
        session = PlayerSession(options.words, limits, workspace, None, port)
        opened.callback(session.stop)
        for _, line in filled_lines(sys.stdin.buffer):
            call, arguments = _native.read_call(line)
            color = arguments[0] if call == "initialize" else color
            say(one_line(f"referee: {clipped(line.decode(errors='replace'), 120)}"))
            try:
                answer = session.ask(call, arguments)
            except NoAnswer as why:
                complain(f"the player {why}\n\n{why.details}".strip())
                return 1
            say(one_line(f"player:  {_native.write_reply(call, answer)}"))
            if problem := verdict(color, call, arguments, answer):
                complain(problem)
                return 1
    say("every answer was legal")
    return 0
