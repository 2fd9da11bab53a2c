"""`tilerules tsuro`: the course's protocols."""

import argparse
import sys
from collections.abc import Sequence

from tilerules import _protocol, legal_play, play_a_turn

_ACTIONS = {
    "play-a-turn": "read five lines of XML and answer with five, until the input ends",
    "legal-play": "read three lines of XML and answer <true> or <false>, until the input ends",
    "referee": "referee games between players that connect and bots",
    "player": "play at a referee",
    "ask": "start a player, send it each call of the input, and print its replies",
}


def add_arguments(tsuro: argparse.ArgumentParser, words: Sequence[str]) -> None:
    actions = tsuro.add_subparsers(required=True, dest="action")
    parsers = {
        name: actions.add_parser(name, help=summary, description=summary)
        for name, summary in _ACTIONS.items()
    }
    parsers["play-a-turn"].set_defaults(main=_play_a_turn)
    parsers["legal-play"].set_defaults(main=_legal_play)
    # The others take long to import, so only the one that is asked for is set up.
    if "referee" in words[:1] or "player" in words[:1]:
        from tilerules._cli._referee import add_player, add_referee

        add_referee(parsers["referee"])
        add_player(parsers["player"])
    elif "ask" in words[:1]:
        from tilerules._cli._ask import add_ask

        add_ask(parsers["ask"])


def _play_a_turn(_: argparse.Namespace) -> int:
    _protocol.serve(sys.stdin.buffer, sys.stdout.buffer, "turn", _protocol.REQUEST, play_a_turn)
    return 0


def _legal_play(_: argparse.Namespace) -> int:
    streams = sys.stdin.buffer, sys.stdout.buffer
    _protocol.serve(*streams, "question", _protocol.QUESTION, lambda *given: [legal_play(*given)])
    return 0
