"""The administrator, as its hand-outs tell it."""

from tilerules._protocol import write_values
from tilerules.grading._assignments.tsuro import data
from tilerules.grading._assignments.tsuro.brief import LEGAL_PLAY, XML, board_and_tiles
from tilerules.grading._checks.brief import Brief, Section, stubs
from tilerules.grading._checks.calls import Case
from tilerules.tsuro import legal_play, play_a_turn

_LEGAL = Section("A legal move", [LEGAL_PLAY])
_TURN = Section(
    "A turn",
    [
        "The tile has already left the hand of the first player, and the move is legal. The tile "
        "goes on the square that this player faces, and every pawn there follows its path.",
        "The hands of those who go out return to the pile, and they join the eliminated with no "
        "tiles and no dragon.",
        "Drawing begins with the dragon's holder, who gives it up, or else with the mover; if that "
        "player is out, with the next one. Each draws one tile in order of play, until someone "
        "already has three. A player who is due a tile from an empty pile takes the dragon, and "
        "the drawing stops. Any tile of the pile may be drawn.",
        "The mover goes to the end of the players. The winners are the last player left; or all "
        "who went out in this turn, if none is left; or all who are left, once 35 tiles are laid. "
        "Until then they are false.",
    ],
)
_FUNCTIONS = {
    "legal_play(player, board, tile)": "Whether the player may lay the tile, as a bool. The hand "
    "still holds it.",
    "play_a_turn(pile, players, eliminated, board, tile)": "The state after the turn, as `(pile, "
    "players, eliminated, board, winners)`. `winners` is a list of players, or False.",
}
_VALUES = {
    "((0, 1), (2, 3), (4, 5), (6, 7))": "A tile: a sorted tuple of four sorted pairs of ports.",
    "(color, hand, has_dragon)": "A player: a str, a list of tiles and a bool.",
    "({(x, y): tile}, {color: (x, y, port)})": "The board: its tiles and its pawns.",
}
_UNTIL_THE_END = (
    "It flushes its output, and goes on until its input ends. Debug output goes to standard error."
)


def in_python() -> Brief:
    sections = [
        Section("The two functions: tsuro.py", members=_FUNCTIONS),
        Section(
            "Their values", ["Answers may have lists or tuples, and pairs in any order."], _VALUES
        ),
        *(_LEGAL, _TURN, board_and_tiles()),
    ]
    return Brief(sections, {"tsuro.py": stubs(_FUNCTIONS)})


def turn_program() -> Brief:
    def sample(case: Case) -> tuple[str, str]:
        state = data.turn_state(*case.steps[-1].call.arguments)
        return write_values(state), write_values(play_a_turn(*state))

    text = (
        "Write a program in any language that reads five lines: the pile, the players in order of "
        "play, the eliminated, the board and the tile. It writes five: the pile, the players, the "
        "eliminated, the board, and the winners or `<false></false>`."
    )
    program = Section("The program", [text, _UNTIL_THE_END])
    return Brief([program, _TURN, XML, board_and_tiles()], sample=sample)


def legal_play_program() -> Brief:
    def sample(case: Case) -> tuple[str, str]:
        question = data.question(*case.steps[-1].call.arguments)
        return write_values(question), write_values([legal_play(*question)])

    text = (
        "Write a program, in any language, that reads three lines: a player, the board and a tile. "
        "It writes `<true></true>` if that move is legal, and `<false></false>` if not."
    )
    program = Section("The program", [text, _UNTIL_THE_END])
    return Brief([program, _LEGAL, XML, board_and_tiles()], sample=sample)
