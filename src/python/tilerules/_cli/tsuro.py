"""`tilerules tsuro`: the course's protocols."""

import argparse
import importlib
import sys
from collections.abc import Sequence

from tilerules import _protocol

# Each with its summary, and the module that has its `add_...` function.
_NETWORK_ACTIONS = {
    "referee": ("referee games between players that connect and bots", "_referee"),
    "player": ("play at a referee", "_referee"),
    "ask": ("start a player, send it each call of the input, and print its replies", "_ask"),
}


def add_arguments(tsuro: argparse.ArgumentParser, words: Sequence[str]) -> None:
    actions = tsuro.add_subparsers(required=True, dest="action")
    turn = actions.add_parser(
        "play-a-turn", help="read five lines of XML and answer with five, until the input ends"
    )
    turn.set_defaults(main=_play_a_turn)
    for name, (summary, module) in _NETWORK_ACTIONS.items():
        action = actions.add_parser(name, help=summary, description=summary)
        if name in words[:1]:
            getattr(importlib.import_module(f"{__package__}.{module}"), f"add_{name}")(action)


def _play_a_turn(_: argparse.Namespace) -> int:
    _protocol.serve(sys.stdin.buffer, sys.stdout.buffer)
    return 0
