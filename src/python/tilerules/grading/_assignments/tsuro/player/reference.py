"""What a network player may be asked, and which of its answers are right."""

from collections.abc import Callable, Sequence
from typing import Any

from tilerules import tsuro
from tilerules._errors import RulesError
from tilerules._text import counted
from tilerules.grading._assignments.tsuro import data
from tilerules.grading._assignments.tsuro.administrator.feedback import (
    diagram,
    hand_of,
    legality_reason,
)
from tilerules.grading._checks.calls import Call, Case, Mismatch, Reference
from tilerules.grading._checks.outcomes import Failure
from tilerules.grading._checks.spec import Feedback
from tilerules.referee import RandomPlayer
from tilerules.referee._games import referee_one
from tilerules.referee._seats import Seat, seat_for
from tilerules.tsuro import to_plain


class Player:
    """Keeps the protocol's order of calls, and answers a choice with all that would be right."""

    def __init__(self) -> None:
        self.color, self._last = "", "end_game"

    def _follows(self, name: str, *earlier: str) -> None:
        if self._last not in earlier:
            raise RulesError(f"{name} must come after {' or '.join(earlier)}")
        self._last = name

    def get_name(self) -> None:
        pass

    def initialize(self, color: str, colors: list[str]) -> None:
        self._follows("initialize", "end_game")
        self.color = color

    def place_pawn(self, board: Any) -> list[Any]:
        self._follows("place_pawn", "initialize")
        return data.board(board).free_start_marks()

    def play_turn(self, board: Any, hand: Any, pile_size: int) -> Any:
        self._follows("play_turn", "place_pawn", "play_turn")
        mover = data.player((self.color, hand, False))
        return to_plain(tsuro.legal_plays(mover, data.board(board)))

    def end_game(self, board: Any, winners: list[str]) -> None:
        self._follows("end_game", "place_pawn", "play_turn")

    def play_whole_game(self, seed: int, seats: int, seat: int) -> None:
        """A refereed game against random players, in which the player makes its own moves."""
        self._follows("end_game", "end_game")


def in_protocol(call: Call) -> tuple[str, list[Any]]:
    """A step's call, with our own objects for its plain data."""
    name, arguments = call.name.replace("_", "-"), list(call.arguments)
    if name in ("place-pawn", "play-turn", "end-game"):
        arguments[0] = data.board(arguments[0])
    if name == "play-turn":
        arguments[1] = [data.tile(paths) for paths in arguments[1]]
    return name, arguments


def verdict(color: str, call: str, arguments: Sequence[Any], answer: Any) -> str:
    """What is wrong with an answer, in words; empty if it is right."""
    if call == "place-pawn" and (mark := arguments[0]._judge_start(answer)) != "free":
        x, y, port = answer
        return f"Port {port} of ({x}, {y}) is {mark}."
    if call == "play-turn" and not tsuro.legal_play(
        mover := tsuro.Player(color, arguments[1]), arguments[0], answer
    ):
        return legality_reason(mover, arguments[0], answer)
    return ""


def position(color: str, call: str, arguments: Sequence[Any]) -> str:
    hand = [hand_of(tsuro.Player(color, arguments[1]))] if call == "play-turn" else []
    return "\n".join([f"Your player is {color}.", *hand, diagram(arguments[0])])


class _Student(Seat):
    def __init__(self, ask: Callable[[str, Sequence[Any]], Any], color: str) -> None:
        self._ask, self._color = ask, color
        self.problem = self.scene = ""

    def ask(self, call: str, arguments: Sequence[Any], timeout: float | None) -> Any:
        answer = self._ask(call, arguments)
        if problem := verdict(self._color, call, arguments, answer):
            self.problem, self.scene = problem, position(self._color, call, arguments)
        return answer


def play_whole_game(
    ask: Callable[[str, Sequence[Any]], Any], seed: int, seats: int, seat: int
) -> tuple[str, str, str] | None:
    """The referee's complaint with its reason and its scene, or None."""
    players = [seat_for(RandomPlayer(seed + number), seed) for number in range(seats)]
    players[seat] = student = _Student(ask, tsuro.COLORS[seat])
    faults = referee_one(players, list(tsuro.COLORS[:seats]), seed, None).faults
    return (faults[0].message, student.problem, student.scene) if faults else None


def is_among(call: Call, expected: list[Any], got: Any) -> Mismatch | None:
    if got in expected:
        return None
    if call.name == "place_pawn":
        return Mismatch(
            "a free port on the edge of the board", f"(x, y, port) = {got}", "", "<place-pawn>"
        )
    legal = " or ".join(str(data.tile(paths)) for paths in expected[:3])
    legal += ", ..." if len(expected) > 3 else ""
    return Mismatch(legal, str(data.tile(got)), "", "<play-turn>")


def plays_fairly(call: Call, expected: None, got: Any) -> Mismatch | None:
    return got and Mismatch(
        "only legal moves", got[0], "", f"a game of {call.arguments[1]} players"
    )


REFERENCE = Reference(
    {"Player": Player},
    compare={"place_pawn": is_among, "play_turn": is_among, "play_whole_game": plays_fairly},
    argument=to_plain,
)


class PlayerFeedback(Feedback):
    def _asked(self, case: Case) -> tuple[str, str, list[Any]]:
        *before, last = case.steps
        player = REFERENCE.variables(before).get(last.call.target.source)
        return getattr(player, "color", ""), *in_protocol(last.call)

    def hint(self, failure: Failure) -> str:
        color, call, arguments = self._asked(failure.case)
        games = sum(
            step.call.name in ("end_game", "play_whole_game") for step in failure.case.steps[:-1]
        )
        sentences = []
        if call == "play-whole-game" and isinstance(failure.got, tuple):
            sentences.append(failure.got[1])
        elif call in ("place-pawn", "play-turn") and failure.got is not None:
            answer = data.tile(failure.got) if call == "play-turn" else failure.got
            sentences.append(verdict(color, call, arguments, answer))
        if games:
            sentences.append(
                f"Your player had finished {counted(games, 'game')} on this connection."
            )
        return " ".join(sentences)

    def reason(self, case: Case) -> str:
        color, call, arguments = self._asked(case)
        if call != "play-turn":
            return ""
        board, mover = arguments[0], tsuro.Player(color, arguments[1])
        moves = {face for tile in mover.hand for face in tile.rotations()}
        safe = moves.difference(board._fatal_faces(mover))
        if not safe:
            return "Every move eliminates your pawn, so every move is legal."
        return f"Your pawn stays on the board after {len(safe)} of the {len(moves)} possible moves."

    def scene(self, failure: Failure) -> str:
        color, call, arguments = self._asked(failure.case)
        if call == "play-whole-game" and isinstance(failure.got, tuple):
            return str(failure.got[2])
        return position(color, call, arguments) if call in ("place-pawn", "play-turn") else ""

    def pictures(self, failure: Failure) -> list[str]:
        color, call, arguments = self._asked(failure.case)
        if call != "play-turn":
            return []
        board, right = arguments[0], failure.expected
        assert isinstance(right, list)
        mover = tsuro.Player(color, arguments[1])
        return [
            board._with_tile(mover, data.tile(paths)).to_svg([mover])
            for paths in (right[0], *([] if failure.got in (None, right) else [failure.got]))
        ]
