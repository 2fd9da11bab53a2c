"""Questions for `legal_play`: positions of real games, with hands dealt to hit each corner."""

import functools
import itertools
import random
from collections import defaultdict
from collections.abc import Iterator

from tilerules.generators._tsuro_games import turn_arguments
from tilerules.grading._assignments.tsuro.administrator.turns import Turn, games
from tilerules.grading._checks.calls import Name, Step
from tilerules.grading._checks.compare import exact
from tilerules.tsuro import Board, Player, Tile, legal_play, to_plain

# All but ONE_WAY_OUT are verdicts of `Board._judge`.
SAFE = "safe"
AVOIDABLE = "avoidable"
ONE_WAY_OUT = "one way out"
FORCED = "forced"
NOT_IN_HAND = "not in hand"

_PER_VARIETY = 3
_POSITIONS = 260

Question = tuple[tuple[object, ...], list[Tile], Tile]


@functools.cache
def _mirrored(tile: Tile) -> Tile:
    return Tile([((9 - a) % 8, (9 - b) % 8) for a, b in tile.paths])


@functools.cache
def _paths(tile: Tile) -> frozenset[tuple[int, int]]:
    return frozenset(tile.paths)


class _Position:
    """The mover of a turn, with every tile that is not on the board to make a hand from."""

    def __init__(self, turn: Turn, rng: random.Random) -> None:
        pile, self.players, _, self.board, tile = turn_arguments(turn.before, turn.tile)
        self.rng = rng
        self.mover = self.players[0]
        self.spare = [tile, *pile, *(held for player in self.players for held in player.hand)]
        rng.shuffle(self.spare)
        # Who goes out with each face.
        self.out = {
            face: self.board._eliminated_by(self.mover, face)
            for held in self.spare
            for face in held.rotations()
        }
        self.fatal = [held for held in self.spare if not self.safe_faces(held)]

    def is_safe(self, face: Tile) -> bool:
        return self.mover.color not in self.out[face]

    def safe_faces(self, tile: Tile) -> list[Tile]:
        return [face for face in tile.rotations() if self.is_safe(face)]

    def turned(self, tiles: list[Tile]) -> list[Tile]:
        return [tile.rotate(self.rng.randrange(4)) for tile in tiles]

    def questions(self) -> Iterator[Question]:
        size = min(self.rng.choice([1, 2, 3, 3]), len(self.spare))
        yield from self._of_hand(self.turned(self.spare[:size]))
        for size in range(1, min(3, len(self.fatal)) + 1):
            yield from self._of_hand(self.turned(self.fatal[:size]))
        yield from self._one_way_out()

    def _of_hand(self, hand: list[Tile]) -> Iterator[Question]:
        player = Player(self.mover.color, hand)
        is_forced = self.board._judge(player, hand[0]) == FORCED
        for (place, held), turns in itertools.product(enumerate(hand), range(4)):
            face = held.rotate(turns)
            kind = self.board._judge(player, face)
            yield (kind, len(hand), place, turns), hand, face
            others_out = len(self.out[face]) - (not self.is_safe(face))
            ends_game = len(self.players) - len(self.out[face]) < 2
            yield (kind, "others", min(others_out, 2), ends_game, len(self.spare) == 1), hand, face
        for other in self.spare:
            if self.board._judge(player, other) == NOT_IN_HAND:
                # A mirror image, or a tile that shares two paths, is easily taken for the tile.
                shared = max(len(_paths(other) & _paths(held)) for held in hand)
                likeness = self.board._judge(player, _mirrored(other)) != NOT_IN_HAND, shared
                yield (NOT_IN_HAND, is_forced, self.is_safe(other), *likeness), hand, other

    def _one_way_out(self) -> Iterator[Question]:
        """Just one face of one tile saves the pawn: at each place in the hand, in each rotation."""
        for tile in self.spare:
            if len(safe := self.safe_faces(tile)) == 1 and len(tile.rotations()) > 1:
                size = 1 + min(len(self.fatal), self.rng.choice([0, 1, 2, 2, 2]))
                place, turns = self.rng.randrange(size), self.rng.randrange(4)
                hand = self.turned(self.fatal[: size - 1])
                hand.insert(place, safe[0].rotate(-turns % 4))
                fatal = [face for held in hand for face in held.rotations() if face != safe[0]]
                face = self.rng.choice(fatal)
                variety = size, place, turns, face.same_tile(tile), len(tile.rotations())
                yield (ONE_WAY_OUT, *variety), hand, face


def step(player: Player, board: Board, tile: Tile) -> Step:
    answer = legal_play(player, board, tile)
    return Step(
        Name("legal_play")(*to_plain((player, board, tile))), exact, oracle=lambda _: answer
    )


@functools.lru_cache(maxsize=2)
def questions(seed: int) -> dict[object, list[list[Step]]]:
    """A few cases of each variety, by kind. Those with the fewest tiles come first."""
    rng = random.Random(f"legal_play {seed}")
    turns = list(itertools.chain(*games(seed)))
    # Late turns and those that put someone out are where most tiles are fatal.
    tight = [turn for turn in turns if turn.situation not in ("plain", "dragon kept")]
    last = [turn for turn in turns if turn.laid == 34][:20]
    chosen = rng.sample(turns, _POSITIONS // 3) + rng.sample(tight, _POSITIONS // 2) + last
    rng.shuffle(chosen)
    asked: dict[object, int] = defaultdict(int)
    found: dict[object, list[tuple[int, Step]]] = defaultdict(list)
    for turn in chosen:
        position, taken = _Position(turn, rng), set()
        for variety, hand, tile in position.questions():
            if (
                asked[variety] < (1 if variety[0] == ONE_WAY_OUT else _PER_VARIETY)
                and variety not in taken
            ):
                asked[variety] += 1
                taken.add(variety)
                player = Player(position.mover.color, hand, position.mover.has_dragon)
                found[variety[0]].append((turn.complexity[0], step(player, position.board, tile)))
    return {
        kind: [[step] for _, step in sorted(steps, key=lambda pair: pair[0])]
        for kind, steps in found.items()
    }
