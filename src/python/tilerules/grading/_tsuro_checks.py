"""The Tsuro checks: which turns each looks at, and what it compares.

They allow what the course's tester allows: any order in the pile, in a hand and among the
eliminated, and on a game's last turn anything but a wrong board or wrong winners.
"""

import functools
import itertools
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from tilerules._protocol import write_values
from tilerules.generators._tsuro_games import TurnState, game_turns
from tilerules.tsuro import TILES, Player, TurnResult, play_a_turn

Variety = tuple[str, bool, bool, bool]

_WHOLE_GAMES = 14
_GAMES_SEARCHED = 350
_TURNS_PER_VARIETY = 3
_KINDS = {face: str(tile) for tile in TILES for face in tile.rotations()}


def _dragons(players: Iterable[Player]) -> list[str]:
    return [player.color for player in players if player.has_dragon]


@dataclass(frozen=True, eq=False)
class Turn:
    state: TurnState
    expected: TurnResult

    @functools.cached_property
    def request(self) -> str:
        return write_values(self.state)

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
        holders = _dragons(before.players)
        if not holders:
            return (
                "dragon taken"
                if _dragons(after.players)
                else "hands returned"
                if went_out
                else "plain"
            )
        if holders[0] not in after.player_colors:
            return "holder out"
        return "holder draws" if went_out else "dragon kept"

    @property
    def variety(self) -> Variety:
        """The situation; whether the mover stays, several go out, and anyone was out before."""
        playing, survivors = self.state.players, self.expected.player_colors
        several = len(playing) - len(survivors) > 1
        return self.situation, playing[0].color in survivors, several, bool(self.state.eliminated)


def _drawing(result: TurnResult) -> object:
    sizes = {player.color: len(player.hand) for player in result.players}
    return {
        "hand sizes": dict(sorted(sizes.items())),
        "dragon": _dragons(result.players),
        "pile size": len(result.pile),
    }


def _pawns(result: TurnResult, *, in_play: bool) -> object:
    tiles = result.board.tiles
    return {
        color: at
        for color, at in sorted(result.board.pawns.items())
        if (at[:2] not in tiles) == in_play
    }


def _census(result: TurnResult) -> object:
    """An eliminated player's hand is left out, as the course's tester never looks at it."""
    held = [tile for player in result.players for tile in player.hand]
    counts = Counter(_KINDS[tile] for tile in [*result.pile, *held, *result.board.tiles.values()])
    return {
        "lost": sorted(set(_KINDS.values()) - set(counts)),
        "doubled": sorted(tile for tile in counts if counts[tile] > 1),
    }


def _winners(result: TurnResult) -> object:
    return False if result.winners is False else sorted(result.winner_colors)


@dataclass(frozen=True)
class Aspect:
    name: str
    weight: int
    situations: tuple[str, ...]
    what: str
    view: Callable[[TurnResult], object]


_GOING_ON = ("plain", "hands returned", "dragon taken", "dragon kept", "holder draws", "holder out")
_ENDINGS = ("one left", "all out", "full board")
_ALL = _GOING_ON + _ENDINGS


def _draws(name: str, weight: int, situation: str) -> Aspect:
    return Aspect(name, weight, (situation,), "the hands, the dragon or the pile", _drawing)


ASPECTS = (
    Aspect(
        "the tile is placed",
        3,
        _ALL,
        "the board's tiles",
        lambda result: {at: str(tile) for at, tile in result.board.tiles.items()},
    ),
    Aspect(
        "pawns follow their paths",
        5,
        _ALL,
        "the pawns in play",
        lambda result: _pawns(result, in_play=True),
    ),
    Aspect(
        "eliminated pawns stay at the edge",
        1,
        _ALL,
        "the eliminated pawns",
        lambda result: _pawns(result, in_play=False),
    ),
    Aspect(
        "the order of play",
        3,
        _GOING_ON,
        "the players in play",
        lambda result: result.player_colors,
    ),
    Aspect(
        "the eliminated players",
        3,
        _GOING_ON,
        "the eliminated colours",
        lambda result: sorted(result.eliminated_colors),
    ),
    Aspect(
        "no tile is lost or doubled",
        2,
        _GOING_ON,
        "the tiles in the pile, in hands and on the board",
        _census,
    ),
    _draws("the mover draws one tile", 3, "plain"),
    _draws("eliminated hands go back to the pile", 3, "hands returned"),
    _draws("the dragon is taken when the pile is empty", 2, "dragon taken"),
    _draws("the dragon stays while the pile is empty", 1, "dragon kept"),
    _draws("the dragon's holder draws first", 2, "holder draws"),
    _draws("the dragon passes on when its holder is out", 2, "holder out"),
    Aspect("no winner before the end", 2, _GOING_ON, "the winners", _winners),
    Aspect("the last player left wins", 2, ("one left",), "the winners", _winners),
    Aspect("the last players to go out win together", 2, ("all out",), "the winners", _winners),
    Aspect("all survivors win on a full board", 2, ("full board",), "the winners", _winners),
)


@functools.lru_cache(maxsize=4)
def turns(seed: int) -> list[Turn]:
    """Whole games of every player count; then, from many more, a few turns of each variety."""
    chance = random.Random(f"tsuro {seed}")
    whole: list[Turn] = []
    spare: dict[Variety, list[Turn]] = defaultdict(list)
    for number in itertools.count():
        if number >= _GAMES_SEARCHED and {variety[0] for variety in spare} == set(_ALL):
            break
        for state in game_turns(chance, 2 + number % 7):
            turn = Turn(state, play_a_turn(*state))
            (whole if number < _WHOLE_GAMES else spare[turn.variety]).append(turn)
    for found in spare.values():
        first, rest = found[:_TURNS_PER_VARIETY], found[_TURNS_PER_VARIETY:]
        whole += first + sorted(rest, key=lambda turn: turn.complexity)[:_TURNS_PER_VARIETY]
    return whole
