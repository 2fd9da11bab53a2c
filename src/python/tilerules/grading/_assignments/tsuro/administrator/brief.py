"""The administrator, as its hand-outs tell it."""

from tilerules._protocol import write_values
from tilerules.grading._assignments.tsuro import data
from tilerules.grading._assignments.tsuro.administrator.feedback import position
from tilerules.grading._assignments.tsuro.brief import LEGAL_PLAY, XML, board_and_tiles
from tilerules.grading._checks.brief import Brief, Section, stubs
from tilerules.grading._checks.calls import Case
from tilerules.tsuro import legal_play, play_a_turn

_TURN = Section(
    "A turn",
    [
        "The first player in the list of players makes the move. The tile has already been taken "
        "out of their hand, and you may assume that the move is legal. A turn has five steps.",
        "1. Place the tile on the square that this player's pawn faces. Every pawn that faces "
        "that square follows its path. A pawn that reaches the edge of the board stays at the port "
        "where its path ends.",
        "2. Move the players whose pawns reached the edge to the list of eliminated players. Put "
        "the tiles from their hands back in the pile. An eliminated player has no tiles, and does "
        "not have the dragon.",
        "3. Draw tiles. The dragon is a marker for the player who is next to draw when the pile is "
        "empty. If a player had the dragon, that player gives it up and draws first. Otherwise "
        "the player who moved draws first. If the player who should draw first was eliminated, "
        "start with the next player who is still in the game.",
        "The players draw one tile each in the order of play, and go around as often as needed. "
        "Drawing stops at the first player who already has three tiles. It also stops if a player "
        "should draw but the pile is empty, and that player then takes the dragon. A player may "
        "draw any tile of the pile.",
        "4. If the player who moved is still in the game, move them to the end of the list.",
        "5. Decide whether the game is over. If only one player is left, that player wins. If no "
        "player is left, all those who were eliminated in this turn win. If 35 tiles are on the "
        "board, all the players who are left win. Otherwise the game goes on.",
    ],
)
_FUNCTIONS = {
    "legal_play(player, board, tile)": "Returns True if the player may play this tile in this "
    "rotation, and False if not. The tile has not been taken out of the player's hand yet.",
    "play_a_turn(pile, players, eliminated, board, tile)": "Plays one turn, and returns the new "
    "state as a tuple `(pile, players, eliminated, board, winners)`. `pile` is a list of tiles. "
    "`players` is a list of the players who are still in the game, in the order of play. "
    "`eliminated` is a list of the others. `winners` is a list of players if the game is over, "
    "and False if it is not.",
}
_VALUES = {
    "((0, 1), (2, 3), (4, 5), (6, 7))": "A tile is a tuple of four paths, and a path is a pair of "
    "ports. In the arguments, both the pairs and the tuple are sorted.",
    "(color, hand, has_dragon)": "A player is a tuple of a str, a list of tiles and a bool.",
    "({(x, y): tile}, {color: (x, y, port)})": "The board is a tuple of two dicts. The first has "
    "the placed tiles. The second has the square and the port of each pawn. For a player who is "
    "in the game, that is the empty square which the pawn faces. For an eliminated player, it is "
    "the last square of the pawn's path. Your answer may also leave an eliminated pawn out.",
}
_UNTIL_THE_END = (
    "Your program must flush its output after each answer, and repeat this until its input ends. "
    "Write any debugging output to standard error."
)


def in_python() -> Brief:
    freedom = (
        "In your answers, you may use lists instead of tuples, except as the keys of a dict. The "
        "paths of a tile and the ports of a path may be in any order."
    )
    sections = [
        Section("The two functions: tsuro.py", members=_FUNCTIONS),
        board_and_tiles(),
        Section("The arguments and the answers", [freedom], _VALUES),
        LEGAL_PLAY,
        _TURN,
    ]
    return Brief(sections, {"tsuro.py": stubs(_FUNCTIONS)})


def _story(case: Case) -> str:
    """The XML of a whole state is too long to read, so it is left to the samples."""
    answer = case.answers[-1]
    if not isinstance(answer, bool):
        return position(case.steps[-1].call)
    return f"{position(case.steps[-1].call)}\nThe right answer is {write_values([answer]).strip()}."


def turn_program() -> Brief:
    def sample(case: Case) -> tuple[str, str]:
        state = data.turn_state(*case.steps[-1].call.arguments)
        return write_values(state), write_values(play_a_turn(*state))

    text = [
        "Write a program, in any language, that plays one turn of Tsuro at a time. It reads five "
        "lines of XML from standard input: the list of tiles in the pile, the list of players in "
        "the order of play, the list of eliminated players, the board, and the tile to place.",
        "It then writes five lines for the state after the turn: the pile, the players, the "
        "eliminated players, the board, and the list of winners. If the game is not over, the last "
        "line is `<false></false>`.",
        _UNTIL_THE_END,
    ]
    sections = [Section("The program", text), board_and_tiles(), _TURN, XML]
    return Brief(sections, sample=sample, story=_story)


def legal_play_program() -> Brief:
    def sample(case: Case) -> tuple[str, str]:
        question = data.question(*case.steps[-1].call.arguments)
        return write_values(question), write_values([legal_play(*question)])

    text = [
        "Write a program, in any language, that decides whether a move in Tsuro is legal. It reads "
        "three lines of XML from standard input: a player, the board and a tile. The tile has not "
        "been taken out of the player's hand yet. The program writes the line `<true></true>` if "
        "the player may play that tile, and `<false></false>` if not.",
        _UNTIL_THE_END,
    ]
    sections = [Section("The program", text), board_and_tiles(), LEGAL_PLAY, XML]
    return Brief(sections, sample=sample, story=_story)
