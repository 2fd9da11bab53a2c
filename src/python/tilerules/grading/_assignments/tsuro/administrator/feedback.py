"""Simplifying and describing the cases of the Tsuro assignments."""

import contextlib
import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from tilerules._errors import RulesError
from tilerules._text import counted
from tilerules.generators._tsuro_games import TurnState
from tilerules.grading._assignments.tsuro import data
from tilerules.grading._assignments.tsuro.administrator.turns import situation
from tilerules.grading._checks.calls import Name, Steps
from tilerules.grading._checks.outcomes import Failure
from tilerules.grading._checks.spec import SHARED_STATE, Feedback
from tilerules.tsuro import (
    Board,
    Player,
    Tile,
    legal_play,
    legal_plays,
    play_a_turn,
    to_plain,
    to_xml,
)


class AdministratorFeedback(Feedback):
    def __init__(self, *, is_program: bool) -> None:
        self._is_program = is_program

    def advice(self, passed: Mapping[str, bool], files: Collection[str]) -> str:
        if (
            self._is_program
            and not any(passed.values())
            and "tsuro.py" in map(os.path.basename, files)
        ):
            return "if tsuro.py only defines legal_play and play_a_turn, grade it as tsuro-python"
        return ""

    def simpler(self, steps: Steps, prepared: None) -> Iterator[Steps]:
        *before, last = steps
        if last.call.name == "play_a_turn":
            variants: Iterable[Any] = _simpler_turns(data.turn_state(*last.call.arguments))
        else:
            variants = _simpler_questions(*data.question(*last.call.arguments))
        for arguments in variants:
            call = Name(last.call.name)(*to_plain(arguments))
            yield (*before, last._replace(call=call, oracle=None))

    def scene(self, failure: Failure) -> str:
        call = failure.step.call
        if len(failure.case.steps) > 1:
            earlier = counted(len(failure.case.steps) - 1, "earlier call")
            return (
                f"The same call is answered rightly on its own. It fails after {earlier} "
                f"in the same process, as in the repro. {SHARED_STATE}"
            )
        if call.name == "play_a_turn":
            state = data.turn_state(*call.arguments)
            return f"{_tell_turn(state)}\n{diagram(state.board)}"
        player, board, tile = data.question(*call.arguments)
        return f"{tell_question(player, board, tile)}\n{diagram(board)}"

    def pictures(self, failure: Failure) -> list[str]:
        call, answers = failure.step.call, [failure.expected, failure.got]
        if call.name == "play_a_turn":
            return list(filter(None, map(_drawn, answers)))
        player, board, tile = data.question(*call.arguments)
        # A tile that is called legal is shown as laid.
        boards = [
            board._with_tile(player, tile) if answer is True else board
            for answer in answers
            if isinstance(answer, bool)
        ]
        return [shown.to_svg([player]) for shown in boards]


def _drawn(answer: Any) -> str:
    """As much of an answer as can be drawn, which may be nothing."""
    errors = TypeError, ValueError, LookupError, AttributeError
    with contextlib.suppress(*errors):
        board = data.board(answer[3])
        with contextlib.suppress(*errors):
            return board.to_svg([data.player(one) for one in answer[1]])
        return board.to_svg()
    return ""


def _without(board: Board, squares: Iterable[Any] = (), colors: Iterable[str] = ()) -> Board:
    return Board(
        {square: tile for square, tile in board.tiles.items() if square not in squares},
        {color: at for color, at in board.pawns.items() if color not in colors},
    )


def _barer_boards(board: Board) -> Iterator[Board]:
    """With a tile less, where every pawn keeps a meaning in the course's XML."""
    standing = {at[:2] for at in board.pawns.values()}
    for square in (square for square in board.tiles if square not in standing):
        with contextlib.suppress(RulesError):
            barer = _without(board, [square])
            to_xml(barer)
            yield barer


def _story(state: TurnState) -> tuple[str, dict[str, Any]] | None:
    """The situation, and where each player ends and with what; None if the move is illegal."""
    mover = state.players[0]
    try:
        after = play_a_turn(*state)
        to_xml(after.board)
        if not legal_play(Player(mover.color, [*mover.hand, state.tile]), state.board, state.tile):
            return None
    except RulesError:
        return None
    hands = {player.color: len(player.hand) for player in after.players}
    pawns = after.board.pawns
    return situation(state.players, after.players, is_over=bool(after.winners)), {
        player.color: (pawns.get(player.color), hands.get(player.color)) for player in state.players
    }


def _simpler_turns(state: TurnState) -> Iterator[TurnState]:
    """Fewer players, tiles or tiles to draw, in a turn that plays out as before."""
    pile, players, eliminated, board, _ = state
    variants = [
        state._replace(
            players=[other for other in players if other is not player],
            eliminated=[other for other in eliminated if other is not player],
            board=_without(board, colors=[player.color]),
        )
        for player in eliminated + (players[1:] if len(players) > 2 else [])
    ]
    variants += [state._replace(pile=pile[:size]) for size in range(min(len(pile), 8))]
    variants += [state._replace(board=barer) for barer in _barer_boards(board)]
    story = _story(state)
    for variant in variants if story else ():
        assert story
        told = _story(variant)
        if told and told[0] == story[0] and told[1].items() <= story[1].items():
            yield variant


def _simpler_questions(
    player: Player, board: Board, tile: Tile
) -> Iterator[tuple[Player, Board, Tile]]:
    """Fewer pawns or tiles on the board, where each face leads the pawn to the same place."""

    def ends(on: Board) -> list[object]:
        faces = [tile, *(face for held in player.hand for face in held.rotations())]
        return [on._with_tile(player, face).pawns.get(player.color) for face in faces]

    others = [_without(board, colors=[color]) for color in board.pawns if color != player.color]
    for barer in [*others, *_barer_boards(board)]:
        with contextlib.suppress(RulesError):
            if ends(barer) == ends(board):
                yield player, barer, tile


def _tell_turn(state: TurnState) -> str:
    pile, players, _, board, tile = state
    hands = ", ".join(
        f"{player.color} {len(player.hand)}" + (" and the dragon" if player.has_dragon else "")
        for player in players
    )
    losers = board._eliminated_by(players[0], tile)
    out = [player.color for player in players if player.color in losers]
    return (
        f"{players[0].color} plays {tile}, which puts {' and '.join(out) or 'nobody'} out.\n"
        f"Tiles in hand, in order of play: {hands}. Tiles in the pile: {len(pile)}."
    )


def tell_question(player: Player, board: Board, tile: Tile) -> str:
    """The verdict on a tile in words, and the hand."""
    match board._judge(player, tile):
        case "not in hand":
            reason = "is no rotation of a tile in the hand"
        case "safe":
            reason = "is in the hand, and keeps the pawn on the board"
        case "forced":
            reason = "eliminates the player, but so does every rotation of every tile in the hand"
        case "avoidable":
            reason = f"eliminates the player, and {legal_plays(player, board)[0]} would not"
    hand = "".join(f"\n  {held}" for held in player.hand)
    return f"{tile} {reason}. {player.color} holds:{hand}"


def diagram(board: Board) -> str:
    return f"The board before the move (each square lists its paths):\n{board._cropped_text()}"
