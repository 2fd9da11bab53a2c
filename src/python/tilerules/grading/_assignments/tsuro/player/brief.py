"""The network player, as its hand-out tells it."""

import textwrap
from typing import Any

from tilerules import _native
from tilerules.grading._assignments.tsuro import data
from tilerules.grading._assignments.tsuro.brief import LEGAL_PLAY, XML, board_and_tiles
from tilerules.grading._assignments.tsuro.player.reference import in_protocol, position
from tilerules.grading._checks.brief import Brief, Section
from tilerules.grading._checks.calls import Case
from tilerules.tsuro import COLORS

_CALLS = {
    "<get-name></get-name>": "Reply with `<player-name>your name</player-name>`. The referee may "
    "send this call at any time.",
    "<initialize>color <list>colors</list></initialize>": "A game begins. You get your own color, "
    "and the colors of all players in the order of play. Reply with `<void></void>`.",
    "<place-pawn>board</place-pawn>": "Choose where your pawn starts. Reply with the `<pawn-loc>` "
    "of a port on the edge of the board that has no pawn yet.",
    "<play-turn>board <set>tiles</set><n>pile size</n></play-turn>": "It is your turn, and the set "
    "is your hand. Reply with the `<tile>` of a legal move, in the rotation in which you want to "
    "place it. Use only the board and the hand in this call, because the grader may skip turns.",
    "<end-game>board <set>winners</set></end-game>": "The game is over, and the set has the colors "
    "of the winners. Reply with `<void></void>`. Another game may follow on the same connection.",
}


def _sample(case: Case) -> tuple[str, str] | None:
    calls, replies = [], []
    right: Any
    for step, right in zip(case.steps[1:], case.answers[1:], strict=True):
        call, arguments = in_protocol(step.call)
        if call == "play-whole-game":
            return None
        calls.append(_native.write_call(call, arguments) + "\n")
        replies.append(_reply(call, right) + "\n")
    return "".join(calls), "".join(replies)


def _reply(call: str, right: Any) -> str:
    """One right reply to a call, given all that would be right."""
    answer = {"get-name": "sample", "place-pawn": right and right[0]}.get(call)
    return _native.write_reply(call, data.tile(right[0]) if call == "play-turn" else answer)


def _story(case: Case) -> str:
    """The XML of a board is too long to read, so it is left to the samples."""
    lines, color = [], ""
    right: Any
    for step, right in zip(case.steps[1:], case.answers[1:], strict=True):
        call, arguments = in_protocol(step.call)
        color = arguments[0] if call == "initialize" else color
        if case.steps[-1].call.name == "play_turn" and call != "play-turn":
            # The grader goes straight to the turn, so the start of the game tells nothing.
            continue
        if call == "play-whole-game":
            lines.append(
                f"Your player plays a whole game of {arguments[1]} players, as "
                f"{COLORS[arguments[2]]}.\n  The referee sends <initialize>, <place-pawn>, "
                "<play-turn> for each of your turns, and <end-game>."
            )
            continue
        lines.append(f"The referee sends <{call}>.")
        if step.is_question and step is case.steps[-1]:
            lines.append(textwrap.indent(position(color, call, arguments), "  "))
        reply = data.tile(right[0]) if call == "play-turn" else _reply(call, right)
        lines.append(f"  One right reply is {reply}.")
    return "\n".join(lines)


def brief(port: int) -> Brief:
    where = f"port {port}" if port else "the port number that it gets on its command line"
    text = (
        "Write a program, in any language, that plays Tsuro. The grader is the referee. Your "
        f"program connects to it over TCP, at the address 127.0.0.1 and {where}. The referee "
        "sends each call as one line of XML. Your program sends one line back and flushes it. "
        "This repeats until the referee closes the connection."
    )
    sections = [Section("The program", [text], _CALLS), board_and_tiles(), LEGAL_PLAY, XML]
    return Brief(sections, sample=_sample, story=_story)
