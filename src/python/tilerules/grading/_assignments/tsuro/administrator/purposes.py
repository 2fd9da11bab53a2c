"""What each check of the administrator is about, and which calls show that."""

from collections.abc import Callable

from tilerules.generators._tsuro_games import TurnState
from tilerules.grading._assignments.tsuro import data
from tilerules.grading._assignments.tsuro.administrator import legality
from tilerules.grading._assignments.tsuro.administrator.turns import situation
from tilerules.grading._checks.calls import Case
from tilerules.grading._checks.spec import Purpose
from tilerules.tsuro import Board, Player, Tile, TurnResult, legal_plays, play_a_turn

TurnTest = Callable[[TurnState, TurnResult], object]


def _turn(text: str, wanted: str, test: TurnTest = lambda *_: True) -> Purpose:
    """It is shown by a turn in the wanted situation that passes the test."""

    def shows(case: Case) -> object:
        before = data.turn_state(*case.steps[-1].call.arguments)
        after = play_a_turn(*before)
        found = situation(before.players, after.players, is_over=bool(after.winners))
        return found == wanted and test(before, after)

    return Purpose(text, shows)


def _question(
    text: str, verdict: str, test: Callable[[Player, Board, Tile], object] = lambda *_: True
) -> Purpose:
    def shows(case: Case) -> object:
        player, board, tile = data.question(*case.steps[-1].call.arguments)
        return board._judge(player, tile) == verdict and test(player, board, tile)

    return Purpose(text, shows)


def _crosses_another_tile(before: TurnState, after: TurnResult) -> bool:
    mover = before.players[0].color
    if mover not in after.player_colors:
        return False
    (x, y, _), (new_x, new_y, _) = before.board.pawns[mover], after.board.pawns[mover]
    return abs(new_x - x) + abs(new_y - y) > 1


def _holder_is_not_the_mover(before: TurnState, after: TurnResult) -> bool:
    return not before.players[0].has_dragon


def _holder_draws(before: TurnState, after: TurnResult) -> bool:
    holder = next(player for player in before.players if player.has_dragon)
    (later,) = (player for player in after.players if player.color == holder.color)
    return _holder_is_not_the_mover(before, after) and len(later.hand) > len(holder.hand)


PURPOSES = {
    "legal_play allows a safe tile in any rotation": _question(
        "A tile from the hand is legal if the pawn stays on the board. It may be rotated.",
        legality.SAFE,
        lambda player, _, tile: tile not in player.hand,
    ),
    "legal_play refuses a tile that is not in the hand": _question(
        "A tile is illegal if no rotation of it is in the hand. A mirror image is not a rotation.",
        legality.NOT_IN_HAND,
    ),
    "legal_play refuses a loss that can be avoided": _question(
        "A move that eliminates the player is illegal if the player has a safe move.",
        legality.AVOIDABLE,
    ),
    "legal_play finds the one way out": _question(
        "Only one rotation of one tile is safe, so all other moves are illegal. You must try "
        "every rotation of every tile in the hand to find it.",
        legality.AVOIDABLE,
        lambda player, board, _: len(legal_plays(player, board)) == 1,
    ),
    "legal_play allows a forced loss": _question(
        "If every possible move eliminates the player, each of them is legal.", legality.FORCED
    ),
    "the tile is placed": _turn(
        "The new board has the new tile on the right square, and all the earlier tiles.", "plain"
    ),
    "pawns follow their paths": _turn(
        "A pawn follows its path to the end, which can be several tiles away.",
        "plain",
        _crosses_another_tile,
    ),
    "eliminated pawns stay at the edge": _turn(
        "An eliminated pawn stays at the port where its path reaches the edge of the board.",
        "hands returned",
    ),
    "the order of play": _turn(
        "The player who moved goes to the end of the list, and the others keep their order.",
        "plain",
        lambda _, after: len(after.players) > 2,
    ),
    "the eliminated players": _turn(
        "The list has everybody who was eliminated in this turn or earlier, in any order. They "
        "have no tiles, and none of them has the dragon.",
        "hands returned",
    ),
    "no tile is lost or doubled": _turn(
        "After the turn, each tile is in exactly one place: in the pile, in a hand or on the "
        "board. A player who is still in the game keeps the tiles that they already had.",
        "hands returned",
    ),
    "the mover draws one tile": _turn(
        "In an ordinary turn, the player who moved draws one tile from the pile.", "plain"
    ),
    "eliminated hands go back to the pile": _turn(
        "The tiles of an eliminated player go back to the pile, before anybody draws.",
        "hands returned",
    ),
    "the dragon is taken when the pile is empty": _turn(
        "A player who should draw from an empty pile takes the dragon.", "dragon taken"
    ),
    "the dragon stays while the pile is empty": _turn(
        "If no tiles go back to the empty pile, the same player keeps the dragon.",
        "dragon kept",
        _holder_is_not_the_mover,
    ),
    "the dragon's holder draws first": _turn(
        "When tiles go back to the pile, the player who has the dragon draws first.",
        "holder draws",
        _holder_draws,
    ),
    "the dragon passes on when its holder is out": _turn(
        "If the player who has the dragon is eliminated, drawing starts with the next player.",
        "holder out",
        lambda _, after: any(player.has_dragon for player in after.players),
    ),
    "no winner before the end": _turn(
        "There are no winners while the game goes on, even if a player has just been eliminated.",
        "hands returned",
    ),
    "the last player left wins": _turn("If only one player is left, that player wins.", "one left"),
    "the last players to go out win together": _turn(
        "If all the remaining players are eliminated in the same turn, they all win.", "all out"
    ),
    "all survivors win on a full board": _turn(
        "When all 35 tiles are on the board, every player who is still in the game wins.",
        "full board",
    ),
}
