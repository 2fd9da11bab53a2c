"""Turns of real Tsuro games, with each dragon case and each ending among them."""

import functools
import itertools
import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tilerules.generators._tsuro_games import game_moves, turn_arguments
from tilerules.grading._checks.calls import Call, Compare, Name, Step
from tilerules.tsuro import Game, Player, Tile, play_a_turn, to_plain

GOING_ON = ("plain", "hands returned", "dragon taken", "dragon kept", "holder draws", "holder out")
ENDINGS = ("one left", "all out", "full board")
SITUATIONS = GOING_ON + ENDINGS

_WHOLE_GAMES = 7
_GAMES_SEARCHED = 350
_TURNS_PER_VARIETY = 2


def _holder(players: Iterable[Player]) -> str | None:
    for player in players:
        if player.has_dragon:
            return player.color
    return None


def situation(before: Sequence[Player], after: Sequence[Player], *, is_over: bool) -> str:
    """Which of `SITUATIONS` a turn is, from the players in play before and after it."""
    if is_over:
        return {0: "all out", 1: "one left"}.get(len(after), "full board")
    went_out = len(after) < len(before)
    holder = _holder(before)
    if not holder:
        if _holder(after):
            return "dragon taken"
        return "hands returned" if went_out else "plain"
    if holder not in [player.color for player in after]:
        return "holder out"
    return "holder draws" if went_out else "dragon kept"


@dataclass(eq=False)
class Turn:
    """Thousands are searched and few are asked, so it holds games and makes no lists until then."""

    before: Game
    tile: Tile
    after: Game
    # How many tiles are on the board before it.
    laid: int

    def __post_init__(self) -> None:
        playing = self.before.players
        self.situation = situation(playing, self.after.players, is_over=self.after.is_over)
        # The tiles and pawns on the board, and then the players in play.
        self.complexity = self.laid + self.before.seats, len(playing)

    @functools.cached_property
    def call(self) -> Call:
        return Name("play_a_turn")(*to_plain(turn_arguments(self.before, self.tile)))

    @functools.cached_property
    def _answer(self) -> object:
        return to_plain(play_a_turn(*turn_arguments(self.before, self.tile)))

    def step(self, compare: Compare) -> Step:
        """Many checks ask the same turn, so its answer is worked out once."""
        return Step(self.call, compare, oracle=lambda _: self._answer)

    @property
    def variety(self) -> object:
        """What a solution may branch on within a situation."""
        playing, staying = self.before.players, self.after.players
        survivors = [player.color for player in staying]
        gone = len(playing) - len(survivors)
        seats = [player.color for player in playing]
        holder = _holder(playing)
        return (
            self.situation,
            seats[0] in survivors,
            min(gone, 2),
            len(playing) < self.before.seats,
            # Drawing starts at the holder, and may have to wrap round or skip a seat.
            holder and (holder == seats[0], holder == seats[-1]),
            holder and seats[(seats.index(holder) + 1) % len(seats)] in survivors,
            bool(_holder(staying)),
            bool(self.after.pile),
        )


@functools.lru_cache(maxsize=2)
def games(seed: int) -> list[list[Turn]]:
    """Games of every player count, and enough of them to hold every situation."""
    rng = random.Random(f"tsuro {seed}")
    played: list[list[Turn]] = []
    missing = set(SITUATIONS)
    for players in itertools.cycle(range(2, 9)):
        if len(played) >= _GAMES_SEARCHED and not missing:
            break
        played.append([Turn(*move, laid) for laid, move in enumerate(game_moves(rng, players))])
        missing -= {turn.situation for turn in played[-1]}
    return played


@functools.lru_cache(maxsize=2)
def turns(seed: int) -> list[Turn]:
    """Some whole games, and a few turns of each variety from the rest. The simplest come first."""
    chosen = list(itertools.chain(*games(seed)[:_WHOLE_GAMES]))
    spare: dict[object, list[Turn]] = defaultdict(list)
    for turn in itertools.chain(*games(seed)[_WHOLE_GAMES:]):
        spare[turn.variety].append(turn)
    for found in spare.values():
        first, rest = found[:_TURNS_PER_VARIETY], found[_TURNS_PER_VARIETY:]
        chosen += first + sorted(rest, key=lambda turn: turn.complexity)[:1]
    return sorted(chosen, key=lambda turn: turn.complexity)
