"""Turns of real Tsuro games, with each dragon case and each ending among them."""

import functools
import itertools
import random
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from tilerules.generators._tsuro_games import TurnState, game_turns
from tilerules.grading._checks.calls import Call, Compare, Name, Step
from tilerules.tsuro import TILES, Player, TurnResult, play_a_turn, to_plain

GOING_ON = ("plain", "hands returned", "dragon taken", "dragon kept", "holder draws", "holder out")
ENDINGS = ("one left", "all out", "full board")
SITUATIONS = GOING_ON + ENDINGS

_WHOLE_GAMES = 7
_GAMES_SEARCHED = 350
_TURNS_PER_VARIETY = 2


def _holder(players: Iterable[Player]) -> str | None:
    return next((player.color for player in players if player.has_dragon), None)


@dataclass(frozen=True, eq=False)
class Turn:
    state: TurnState
    expected: TurnResult

    @staticmethod
    def of(state: TurnState) -> "Turn":
        return Turn(state, play_a_turn(*state))

    @functools.cached_property
    def call(self) -> Call:
        return Name("play_a_turn")(*to_plain(self.state))

    @functools.cached_property
    def _answer(self) -> object:
        return to_plain(self.expected)

    def step(self, compare: Compare) -> Step:
        """Many checks ask the same turn, so its answer is worked out once."""
        return Step(self.call, compare, oracle=lambda _: self._answer)

    @property
    def complexity(self) -> tuple[int, int]:
        """The tiles and pawns on the board, and then the players in play."""
        pile, players, eliminated, _, _ = self.state
        laid = len(TILES) - 1 - len(pile) - sum(len(player.hand) for player in players)
        return laid + len(players) + len(eliminated), len(players)

    @functools.cached_property
    def situation(self) -> str:
        before, after = self.state, self.expected
        if after.winners:
            return {0: "all out", 1: "one left"}.get(len(after.players), "full board")
        went_out = len(after.players) < len(before.players)
        holder = _holder(before.players)
        if not holder:
            if _holder(after.players):
                return "dragon taken"
            return "hands returned" if went_out else "plain"
        if holder not in after.player_colors:
            return "holder out"
        return "holder draws" if went_out else "dragon kept"

    @property
    def variety(self) -> object:
        """What a solution may branch on within a situation."""
        playing, survivors = self.state.players, self.expected.player_colors
        gone = len(playing) - len(survivors)
        seats = [player.color for player in playing]
        holder = _holder(playing)
        return (
            self.situation,
            seats[0] in survivors,
            min(gone, 2),
            bool(self.state.eliminated),
            # Drawing starts at the holder, and may have to wrap round or skip a seat.
            holder and (holder == seats[0], holder == seats[-1]),
            holder and seats[(seats.index(holder) + 1) % len(seats)] in survivors,
            bool(_holder(self.expected.players)),
            bool(self.expected.pile),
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
        played.append([Turn.of(state) for state in game_turns(rng, players)])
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
