"""The network player, as its hand-out tells it."""

from typing import Any

from tilerules import _native
from tilerules.grading._assignments.tsuro import data
from tilerules.grading._assignments.tsuro.brief import LEGAL_PLAY, XML, board_and_tiles
from tilerules.grading._assignments.tsuro.player.reference import in_protocol
from tilerules.grading._checks.brief import Brief, Section
from tilerules.grading._checks.calls import Case

_CALLS = {
    "<get-name></get-name>": "Reply `<player-name>your name</player-name>`. It comes at any time.",
    "<initialize>color <list>colors</list></initialize>": "A game begins: your color, and all in "
    "order of play. Reply `<void></void>`.",
    "<place-pawn>board</place-pawn>": "Reply with the pawn-loc of a free place on the edge.",
    "<play-turn>board <set>tiles</set><n>pile size</n></play-turn>": "Reply with a legal tile of "
    "that hand, turned as it is to lie. Go by this board and hand alone.",
    "<end-game>board <set>winners</set></end-game>": "Reply `<void></void>`. More games may come.",
}


def _sample(case: Case) -> tuple[str, str] | None:
    calls, replies = [], []
    right: Any
    for step, right in zip(case.steps[1:], case.answers[1:], strict=True):
        call, arguments = in_protocol(step.call)
        if call == "play-whole-game":
            return None
        answer = {"get-name": "sample", "place-pawn": right and right[0]}.get(call)
        calls.append(_native.write_call(call, arguments) + "\n")
        replies.append(
            _native.write_reply(call, data.tile(right[0]) if call == "play-turn" else answer) + "\n"
        )
    return "".join(calls), "".join(replies)


def brief(port: int) -> Brief:
    where = f"port {port}" if port else "the port that its command is given"
    text = (
        f"Write a program, in any language, that connects over TCP to 127.0.0.1 at {where}. The "
        "referee sends a line, and your program sends one back, until the connection is closed."
    )
    sections = [Section("The program", [text], _CALLS), Section("A legal move", [LEGAL_PLAY])]
    return Brief([*sections, XML, board_and_tiles()], sample=_sample)
