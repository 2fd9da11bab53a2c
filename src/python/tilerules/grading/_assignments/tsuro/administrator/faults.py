"""Faults that students' tests should catch in the administrator, on plain data."""

from collections.abc import Callable
from typing import Any

from tilerules.grading._assignments.tsuro import data
from tilerules.grading._checks.spec import Fault


def _loses(player: Any, board: Any, tile: Any) -> bool:
    mover, laid, face = data.question(player, board, tile)
    return mover.color in laid._eliminated_by(mover, face)


def _holds(player: Any, board: Any, tile: Any) -> bool:
    mover, laid, face = data.question(player, board, tile)
    return laid._judge(mover, face) != "not in hand"


def _sees_no_rotations(right: Any, player: Any, board: Any, tile: Any) -> bool:
    is_forced = all(_loses(player, board, held) for held in player[1])
    return bool(right(player, board, tile)) or (_holds(player, board, tile) and is_forced)


class _Turn:
    """A turn's arguments, and its right results for a fault to change."""

    def __init__(self, right: Any, *given: Any) -> None:
        self.pile_before, self.before, self.out_before, self.board_before, _ = given
        self.pile, self.players, self.eliminated, self.board, self.winners = right(*given)
        staying = [color for color, _, _ in self.players]
        self.gone = [player for player in self.before if player[0] not in staying]
        self.holder = next((color for color, _, dragon in self.before if dragon), None)


def _after(change: Callable[[_Turn], None]) -> Callable[..., object]:
    def play_a_turn(*given: Any) -> object:
        change(turn := _Turn(*given))
        return turn.pile, turn.players, turn.eliminated, turn.board, turn.winners

    return play_a_turn


def _mover_stays_first(turn: _Turn) -> None:
    if turn.players and turn.players[-1][0] == turn.before[0][0]:
        turn.players.insert(0, turn.players.pop())


def _others_stand_still(turn: _Turn) -> None:
    for color, _, _ in turn.players:
        if color != turn.before[0][0]:
            turn.board[1][color] = turn.board_before[1][color]


def _earlier_losers_forgotten(turn: _Turn) -> None:
    earlier = [color for color, _, _ in turn.out_before]
    turn.eliminated = [player for player in turn.eliminated if player[0] not in earlier]


def _hands_lost(turn: _Turn) -> None:
    returned = [data.tile(tile) for _, hand, _ in turn.gone for tile in hand]
    turn.pile = [tile for tile in turn.pile if data.tile(tile) not in returned]


def _drawn_tile_stays(turn: _Turn) -> None:
    if not turn.gone:
        turn.pile = list(turn.pile_before)


def _no_dragon_if(is_lost: Callable[[_Turn], object]) -> Callable[[_Turn], None]:
    def change(turn: _Turn) -> None:
        if is_lost(turn):
            turn.players = [(color, hand, False) for color, hand, _ in turn.players]

    return change


def _no_winner_with(counts: range) -> Callable[[_Turn], None]:
    def change(turn: _Turn) -> None:
        if len(turn.players) in counts:
            turn.winners = False

    return change


def _of_turn(kind: str, check: str, change: Callable[[_Turn], None]) -> Fault:
    return Fault(kind, check, "play_a_turn", _after(change))


FAULTS = [
    Fault(
        "legal_play refuses a turned tile",
        "legal_play allows a safe tile in any rotation",
        "legal_play",
        lambda right, player, board, tile: (
            data.tile(tile) in map(data.tile, player[1]) and right(player, board, tile)
        ),
    ),
    Fault(
        "legal_play allows a tile that is not in the hand",
        "legal_play refuses a tile that is not in the hand",
        "legal_play",
        lambda right, *given: right(*given) or not _loses(*given),
    ),
    Fault(
        "legal_play allows a loss that can be avoided",
        "legal_play refuses a loss that can be avoided",
        "legal_play",
        lambda _, *given: _holds(*given),
    ),
    Fault(
        "legal_play misses a way out that needs a tile turned",
        "legal_play finds the one way out",
        "legal_play",
        _sees_no_rotations,
    ),
    Fault(
        "legal_play refuses a forced loss",
        "legal_play allows a forced loss",
        "legal_play",
        lambda right, *given: right(*given) and not _loses(*given),
    ),
    _of_turn("only the mover's pawn moves", "pawns follow their paths", _others_stand_still),
    _of_turn("the mover plays again", "the order of play", _mover_stays_first),
    _of_turn(
        "those who were out before are lost", "the eliminated players", _earlier_losers_forgotten
    ),
    _of_turn("a drawn tile stays in the pile", "the mover draws one tile", _drawn_tile_stays),
    _of_turn(
        "a loser's tiles do not come back", "eliminated hands go back to the pile", _hands_lost
    ),
    _of_turn(
        "nobody takes the dragon",
        "the dragon is taken when the pile is empty",
        _no_dragon_if(lambda turn: not turn.holder),
    ),
    _of_turn(
        "the dragon goes out with its holder",
        "the dragon passes on when its holder is out",
        _no_dragon_if(lambda turn: turn.holder in [color for color, _, _ in turn.gone]),
    ),
    _of_turn(
        "the last player left does not win",
        "the last player left wins",
        _no_winner_with(range(1, 2)),
    ),
    _of_turn(
        "nobody wins when the last players go out together",
        "the last players to go out win together",
        _no_winner_with(range(1)),
    ),
    _of_turn(
        "nobody wins on a full board",
        "all survivors win on a full board",
        _no_winner_with(range(2, 9)),
    ),
]
