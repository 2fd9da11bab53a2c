"""A Tsuro player as a program, in any language, that connects to a referee."""

import functools
import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tilerules import _checked, tsuro
from tilerules.grading._assignment import Assignment
from tilerules.grading._assignments.tsuro.player.brief import brief
from tilerules.grading._assignments.tsuro.player.purposes import PURPOSES
from tilerules.grading._assignments.tsuro.player.reference import (
    REFERENCE,
    PlayerFeedback,
    is_among,
    plays_fairly,
)
from tilerules.grading._assignments.tsuro.player.session import PlayerSession
from tilerules.grading._checks.calls import Case, Compare, Name, Step, Steps
from tilerules.grading._checks.spec import CheckSpec, Role, with_purposes
from tilerules.grading._running.command import CommandRunner
from tilerules.tsuro import COLORS, Board, Tile, to_plain

_NEW = Step(Name("Player")(), into="player")
_GAMES, _CASES = 400, 12


def _step(method: str, *arguments: object, compare: Compare | None = None) -> Step:
    return Step(Name("player").call(method, *to_plain(arguments)), compare)


class _Turn(NamedTuple):
    """A turn of a real game, with the faces that would lose and that game's start and end."""

    mover: tsuro.Player
    board: Board
    pile_size: int
    fatal: frozenset[Tile]
    is_forced_loss: bool
    starts: Board
    end: tsuro.Game

    @property
    def faces(self) -> set[Tile]:
        return {face for tile in self.mover.hand for face in tile.rotations()}

    @property
    def square(self) -> tuple[int, int]:
        return self.board.pawns[self.mover.color][:2]

    @property
    def is_tricky(self) -> bool:
        return bool(self.fatal) and not self.is_forced_loss

    def opening(self) -> list[Step]:
        earlier = self.end.colors[: self.end.colors.index(self.mover.color)]
        placed = Board(pawns={color: self.starts.pawns[color] for color in earlier})
        return [_step("initialize", self.mover.color, self.end.colors), _step("place_pawn", placed)]

    def asked(self, hand: list[Tile] | None = None) -> Step:
        return _step(
            "play_turn", self.board, hand or list(self.mover.hand), self.pile_size, compare=is_among
        )

    def ending(self) -> Step:
        return _step("end_game", self.end.board, [winner.color for winner in self.end.winners])

    def with_traps(self) -> Step:
        """Each tile is shown in a losing rotation if it has one, and the worst tile first."""
        hand = [max(tile.rotations(), key=self.fatal.__contains__) for tile in self.mover.hand]
        return self.asked(sorted(hand, key=lambda tile: -len(self.fatal & set(tile.rotations()))))


@functools.lru_cache(maxsize=4)
def _turns(seed: int) -> list[_Turn]:
    turns = []
    for index in range(_GAMES):
        game = (end := tsuro.Game.simulated(index, 2 + index % 7, seed=seed)).copy()
        seen = []
        for _ in end.history:
            game.undo()
            seen.append((game.players[0], game.board, len(game.pile)))
        for mover, board, pile_size in seen[:: 1 + index % 3]:
            fatal = frozenset(board._fatal_faces(mover))
            is_forced_loss = board._judge(mover, mover.hand[0]) == "forced"
            turns.append(_Turn(mover, board, pile_size, fatal, is_forced_loss, seen[-1][1], end))
    return turns


def _on_turns(test: Callable[[_Turn], object]) -> Callable[[int], Iterator[Steps]]:
    """The turns that pass the test and leave least room for luck, small boards first."""

    def cases(seed: int) -> Iterator[Steps]:
        found = sorted(
            filter(test, _turns(seed)), key=lambda turn: -len(turn.fatal) / len(turn.faces)
        )
        for turn in sorted(found[:_CASES], key=lambda turn: len(turn.board.tiles)):
            yield [_NEW, *turn.opening(), turn.with_traps(), turn.ending()]

    return cases


def _names(seed: int) -> Iterator[Steps]:
    yield [_NEW, _step("get_name")]


def _on_free_marks(seed: int, crowded: bool) -> Iterator[Steps]:
    """Between them the crowded boards take every start mark, twice."""
    marks, rng = Board().free_start_marks(), random.Random(seed)
    taken = [*marks, *rng.sample(marks, len(marks))] if crowded else []
    for first in range(0, max(len(taken), 1), 6):
        pawns = dict(zip(COLORS, taken[first : first + 6], strict=False))
        colors = list(COLORS[: len(pawns) + 2])
        placing = _step("place_pawn", Board(pawns=pawns), compare=is_among)
        yield [_NEW, _step("initialize", colors[-2], colors), placing]


def _safe_turns(seed: int) -> list[_Turn]:
    """Any tile of the hand is right in these."""
    return [turn for turn in _turns(seed) if not turn.fatal][::97][:4]


def _name_at_any_time(seed: int) -> Iterator[Steps]:
    for turn in _safe_turns(seed)[:2]:
        steps = [*turn.opening(), turn.asked(), turn.ending()]
        yield [
            _NEW,
            *(one for step in steps for one in (_step("get_name"), step)),
            _step("get_name"),
        ]


def _no_turn(seed: int) -> Iterator[Steps]:
    """A player can be put out before its first turn."""
    for turn in _safe_turns(seed)[:2]:
        yield [_NEW, *turn.opening(), turn.ending()]


def _whole_games(seed: int, on_one_connection: bool) -> Iterator[Steps]:
    rng = random.Random(seed)
    games = [
        _step(
            "play_whole_game",
            rng.getrandbits(32),
            seats,
            rng.randrange(seats),
            compare=plays_fairly,
        )
        for seats in (2, 3, 4, 8, 2, 6)
    ]
    yield from [[_NEW, *games]] if on_one_connection else ([_NEW, game] for game in games)


def _shares_a_square(turn: _Turn) -> bool:
    return [at[:2] for at in turn.board.pawns.values()].count(turn.square) > 1


def _needs_turning(turn: _Turn) -> bool:
    return turn.is_tricky and all(turn.fatal & set(tile.rotations()) for tile in turn.mover.hand)


def _has_one_safe_tile(turn: _Turn) -> bool:
    losing = [tile for tile in turn.mover.hand if turn.fatal >= set(tile.rotations())]
    return turn.is_tricky and len(losing) == 2


_CHECKS: list[tuple[str, int, Callable[[int], Iterator[Steps]]]] = [
    ("get-name", 1, _names),
    ("place-pawn: a start mark", 2, lambda seed: _on_free_marks(seed, False)),
    ("place-pawn: one that is free", 2, lambda seed: _on_free_marks(seed, True)),
    ("play-turn: a tile of the hand", 3, _on_turns(lambda turn: not turn.fatal)),
    ("play-turn: the only safe tile", 3, _on_turns(_has_one_safe_tile)),
    ("play-turn: a tile that must be turned", 3, _on_turns(_needs_turning)),
    (
        "play-turn: long paths to the edge",
        2,
        _on_turns(lambda turn: turn.is_tricky and not {0, 5} & set(turn.square)),
    ),
    (
        "play-turn: another pawn at the same square",
        2,
        _on_turns(lambda turn: turn.is_tricky and _shares_a_square(turn)),
    ),
    ("play-turn: every move loses", 2, _on_turns(lambda turn: turn.is_forced_loss)),
    (
        "play-turn: a short hand",
        2,
        _on_turns(lambda turn: len(turn.mover.hand) < 3 and not turn.fatal),
    ),
    ("order of calls: get-name at any time", 1, _name_at_any_time),
    ("order of calls: a game with no turn", 1, _no_turn),
    ("whole games", 3, lambda seed: _whole_games(seed, False)),
]


def _topic(case: Case) -> tuple[bool, bool]:
    """Whether the name is asked for, and whether a game has been finished before the last call."""
    earlier = {step.call.name for step in case.steps[:-1]}
    return "get_name" in earlier, not earlier.isdisjoint(["end_game", "play_whole_game"])


_MANY_GAMES = CheckSpec(
    "many games on one connection",
    3,
    lambda context: _whole_games(context.seed, True),
    role=Role.INDEPENDENCE,
    topic=_topic,
)


@functools.cache
def define(port: int = 0) -> Assignment:
    def spec(name: str, weight: int, cases: Callable[[int], Iterator[Steps]]) -> CheckSpec:
        return CheckSpec(name, weight, lambda context: cases(context.seed), topic=_topic)

    session = functools.partial(PlayerSession, port=_checked.whole_number(port, "port", 0, 65535))
    return Assignment(
        "tsuro-player",
        files={},
        reference=REFERENCE,
        checks=with_purposes([*(spec(*check) for check in _CHECKS), _MANY_GAMES], PURPOSES),
        runner=CommandRunner(session),
        feedback=PlayerFeedback(),
        brief=functools.partial(brief, port),
    )
