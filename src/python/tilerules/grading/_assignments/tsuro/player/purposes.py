"""What each check of the network player is about, and which calls show that."""

from collections.abc import Callable

from tilerules.grading._checks.calls import Case
from tilerules.grading._checks.spec import Purpose


def _ends_with(*names: str) -> Callable[[Case], bool]:
    return lambda case: tuple(step.call.name for step in case.steps[-len(names) :]) == names


def _turn(text: str) -> Purpose:
    """The turn of each of the check's cases was chosen for what the text says."""
    return Purpose(text, _ends_with("play_turn"))


PURPOSES = {
    "get-name": Purpose("Your player replies with its name.", _ends_with("get_name")),
    "place-pawn: a start mark": Purpose(
        "Your pawn must start at one of the 48 ports on the edge of the board.",
        _ends_with("place_pawn"),
    ),
    "place-pawn: one that is free": Purpose(
        "Your pawn must not start at a port that already has a pawn.", _ends_with("place_pawn")
    ),
    "play-turn: a tile of the hand": _turn("Every move is safe, so any tile of the hand is right."),
    "play-turn: the only safe tile": _turn(
        "Two of the three tiles eliminate your pawn in every rotation. You must play the third."
    ),
    "play-turn: a tile that must be turned": _turn(
        "Every tile eliminates your pawn in the rotation in which you get it. You must rotate one."
    ),
    "play-turn: long paths to the edge": _turn(
        "Your pawn is not next to the edge, but some moves lead it there across other tiles."
    ),
    "play-turn: another pawn at the same square": _turn(
        "Another pawn faces the same square as yours, and some moves eliminate your pawn."
    ),
    "play-turn: every move loses": _turn(
        "Every move eliminates your pawn. You must still reply with a tile of the hand."
    ),
    "play-turn: a short hand": _turn("Near the end of a game, a hand has fewer than three tiles."),
    "order of calls: get-name at any time": Purpose(
        "The referee may ask for your name between any two calls, even during a game.",
        _ends_with("place_pawn", "get_name"),
    ),
    "order of calls: a game with no turn": Purpose(
        "Your pawn can be eliminated before your first turn, so a game can end without one.",
        _ends_with("place_pawn", "end_game"),
    ),
    "whole games": Purpose(
        "Your player plays whole games of 2 to 8 players. It does not need to win, but every move "
        "must be legal.",
        _ends_with("play_whole_game"),
    ),
    "many games on one connection": Purpose(
        "A new game can begin after `<end-game>`, and you may then have another color.",
        _ends_with("play_whole_game", "play_whole_game"),
    ),
}
