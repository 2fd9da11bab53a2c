"""Seeded positions for instructors' own checks. The same arguments give the same position."""

import random
from collections.abc import Sequence

from tilerules import _checked
from tilerules._errors import RulesError
from tilerules.carcassonne import Game, Rules
from tilerules.generators._builder import Add, Builder, Layout, Shape, course_faces
from tilerules.generators._tsuro_games import TurnState, game_turns

__all__ = [
    "Add",
    "Layout",
    "TurnState",
    "dragon_state",
    "legal_map",
    "loop_map",
    "scoring_position",
    "tsuro_turns",
]

# Pickles name a class by its module, so that must be the public one.
Add.__module__ = Layout.__module__ = TurnState.__module__ = __name__

_MAX_TILES = 1000


def _chance(seed: int, purpose: str) -> random.Random:
    return random.Random(f"{purpose} {_checked.seed(seed)}")


def legal_map(seed: int, tiles: int = 20, *, highest_tile: int = 16) -> Layout:
    """A random legal map with `tiles` tiles, including the start tile.

    It uses the course's tiles from tile01 to number `highest_tile`.

    >>> from tilerules.generators import legal_map
    >>> legal_map(seed=1, tiles=10).map
    <CarcassonneMap: 10 tiles, 0 meeples>
    """
    faces = course_faces(_checked.whole_number(highest_tile, "highest_tile", 1, 16))
    builder = Builder(_chance(seed, "legal"), faces)
    builder.grow(_checked.whole_number(tiles, "tiles", 1, _MAX_TILES))
    return builder.layout()


def loop_map(seed: int, tiles: int = 20, *, near: bool = False) -> Layout:
    """A random legal map with a road that forms a loop.

    With `near=True`, the road is almost a loop: it leaves a crossroads and comes back to it.

    >>> from tilerules.generators import loop_map
    >>> loop_map(seed=1, tiles=12).map
    <CarcassonneMap: 12 tiles, 0 meeples>
    """
    size = _checked.whole_number(tiles, "tiles", 5, _MAX_TILES)
    chance = _chance(seed, "loop")
    while True:
        builder = Builder(chance, course_faces(16))
        if builder.plant(Shape.CROSSROADS_LOOP if near else Shape.LOOP, size):
            builder.grow(size)
            return builder.layout()


def scoring_position(
    seed: int, turns: int = 30, *, players: int = 2, rules: Rules | None = None
) -> Game:
    """A Carcassonne game after `turns` turns, played so that many regions score.

    The game's `history` has the moves and their points, and its `map` has the position.

    >>> from tilerules.generators import scoring_position
    >>> scoring_position(seed=1, turns=20).scores
    [2, 0]
    """
    turns = _checked.whole_number(turns, "turns", 0, 71)
    chance = _chance(seed, "scoring")
    game = Game(players, seed=seed, rules=rules)
    for _ in range(turns):
        moves = game.legal_moves()
        if not moves:
            break
        candidates = [game.copy() for _ in range(8)]
        for candidate in candidates:
            candidate.play(chance.choice(moves))
        game = max(candidates, key=lambda candidate: sum(candidate.scores))
    return game


def tsuro_turns(seed: int, players: int | Sequence[str] = 4) -> list[TurnState]:
    """The arguments of `play_a_turn` for every turn of one whole game.

    >>> from tilerules.tsuro import play_a_turn
    >>> from tilerules.generators import tsuro_turns
    >>> last_turn = tsuro_turns(seed=1)[-1]
    >>> play_a_turn(*last_turn).winner_colors
    ['red']
    """
    return game_turns(_chance(seed, "turns"), players)


def dragon_state(seed: int, players: int | Sequence[str] = 4) -> TurnState:
    """The arguments of `play_a_turn` for a turn of a real game in which someone has the dragon.

    >>> from tilerules.generators import dragon_state
    >>> turn = dragon_state(seed=1)
    >>> [player.color for player in turn.players if player.has_dragon]
    ['red']
    """
    chance = _chance(seed, "dragon")
    for _ in range(10_000):
        turns = game_turns(chance, players)
        if found := [turn for turn in turns if any(player.has_dragon for player in turn.players)]:
            return chance.choice(found)
    raise RulesError(f"nobody got the dragon in any game of {players} players")
