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
from tilerules.grading._checks.calls import Call, Case, Name, Steps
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

    def hint(self, failure: Failure) -> str:
        if len(failure.case.steps) == 1:
            return super().hint(failure)
        earlier = counted(len(failure.case.steps) - 1, "earlier call")
        return (
            f"Your answer is right when this is the only call. It fails after {earlier} in the "
            f"same process. {SHARED_STATE}"
        )

    def reason(self, case: Case) -> str:
        call = case.steps[-1].call
        # An instructor's own check may ask what our rules refuse.
        with contextlib.suppress(RulesError):
            if call.name == "play_a_turn":
                return _turn_reason(data.turn_state(*call.arguments))
            return legality_reason(*data.question(*call.arguments))
        return ""

    def scene(self, failure: Failure) -> str:
        return position(failure.step.call) if len(failure.case.steps) == 1 else ""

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


def position(call: Call) -> str:
    """The arguments of a call, as words and a diagram."""
    if call.name == "play_a_turn":
        state = data.turn_state(*call.arguments)
        return f"{_before_turn(state)}\n{diagram(state.board)}"
    player, board, tile = data.question(*call.arguments)
    return f"{player.color} wants to play {tile}.\n{hand_of(player)}\n{diagram(board)}"


def _before_turn(state: TurnState) -> str:
    pile, players, _, _, tile = state
    hands = ", ".join(
        f"{player.color} has {counted(len(player.hand), 'tile')}"
        + (" and the dragon" if player.has_dragon else "")
        for player in players
    )
    return (
        f"{players[0].color} plays {tile}. The pile has {counted(len(pile), 'tile')}.\n"
        f"The players in order of play: {hands}."
    )


def _turn_reason(state: TurnState) -> str:
    """What happens in the turn, in the order of the rules."""
    after, held = play_a_turn(*state), {player.color: len(player.hand) for player in state.players}
    mover, pawns = state.players[0].color, state.board.pawns
    square = pawns[mover][:2]
    sentences = [f"{mover} places the tile on {square}."]
    for color in held:
        if pawns[color][:2] == square and color in after.board.pawns:
            x, y, port = after.board.pawns[color]
            sentences.append(f"{color}'s pawn moves to port {port} of ({x}, {y}).")
    out = [color for color in held if color not in after.player_colors]
    sentences.append(f"This eliminates {' and '.join(out) or 'nobody'}.")
    moves, sentences = " ".join(sentences), []
    if after.winners:
        winners = " and ".join(after.winner_colors)
        return f"{moves}\nThe game is over, and it is won by {winners}."
    if returned := sum(held[color] for color in out):
        sentences.append(f"The pile gets {counted(returned, 'tile')} back.")
    draws = [
        f"{player.color} draws {counted(count, 'tile')}"
        for player in after.players
        if (count := len(player.hand) - held[player.color])
    ]
    sentences.append(f"{' and '.join(draws) or 'Nobody draws a tile'}.")
    holder = next((player.color for player in after.players if player.has_dragon), "nobody")
    sentences.append(f"After the turn, {holder} has the dragon.")
    sentences.append(f"The game goes on in the order {', '.join(after.player_colors)}.")
    return f"{moves}\n{' '.join(sentences)}"


def legality_reason(player: Player, board: Board, tile: Tile) -> str:
    """Why the player may or may not play the tile."""
    match board._judge(player, tile):
        case "not in hand":
            return f"{tile} is not in {player.color}'s hand, in any rotation."
        case "safe":
            return f"{tile} is in {player.color}'s hand, and it keeps the pawn on the board."
        case "forced":
            return (
                f"{tile} eliminates {player.color}. It is still legal, because every rotation of "
                "every tile in the hand does that too."
            )
    safe, *others = legal_plays(player, board)
    return (
        f"{tile} eliminates {player.color}. It is illegal, because {safe} keeps the pawn on the "
        f"board.{'' if others else ' That is the only safe move.'}"
    )


def hand_of(player: Player) -> str:
    return f"{player.color}'s hand:" + "".join(f"\n  {held}" for held in player.hand)


def diagram(board: Board) -> str:
    return f"The board before the move (each square lists its paths):\n{board._cropped_text()}"
