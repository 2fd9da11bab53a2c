"""The Tsuro assignments."""

from tilerules.grading._assignment import Assignment
from tilerules.grading._assignments.built_in import BuiltIn, Option


def _turn_program() -> Assignment:
    from tilerules.grading._assignments.tsuro.administrator.checks import turn_program

    return turn_program()


def _legal_play_program() -> Assignment:
    from tilerules.grading._assignments.tsuro.administrator.checks import legal_play_program

    return legal_play_program()


def _in_python() -> Assignment:
    from tilerules.grading._assignments.tsuro.administrator.checks import in_python

    return in_python()


def _player(port: int = 0) -> Assignment:
    from tilerules.grading._assignments.tsuro.player.checks import define

    return define(port)


ASSIGNMENTS = {
    "tsuro": BuiltIn("play-a-turn in any language, over the course's protocol", _turn_program),
    "tsuro-legal-play": BuiltIn("legal-play? in any language, over XML", _legal_play_program),
    "tsuro-python": BuiltIn("legal_play and play_a_turn on plain data: tsuro.py", _in_python),
    "tsuro-player": BuiltIn(
        "a network player in any language, over the course's protocol",
        _player,
        [Option("port", "for players that always use this port", {"type": int, "metavar": "P"})],
    ),
}
