"""`tilerules tsuro`: the course's protocol."""

import argparse
import sys
from collections.abc import Sequence

from tilerules import _protocol


def add_arguments(tsuro: argparse.ArgumentParser, words: Sequence[str]) -> None:
    turn = tsuro.add_subparsers(required=True, dest="action").add_parser(
        "play-a-turn", help="read five lines of XML and answer with five, until the input ends"
    )
    turn.set_defaults(main=_play_a_turn)


def _play_a_turn(_: argparse.Namespace) -> int:
    _protocol.serve(sys.stdin.buffer, sys.stdout.buffer)
    return 0
