"""The bots that the built-in ones are measured against."""

import functools
import random
import subprocess
from dataclasses import dataclass
from typing import Any

from tilerules import carcassonne, tsuro


@dataclass(frozen=True)
class OneMove:
    """Looks one move ahead, at the lead if the game ended then and at spare meeples."""

    points_a_meeple: float = 3.0

    def choose(self, game: carcassonne.Game) -> carcassonne.Move:
        seat, game = game.current_player, game.copy()
        worth = self.points_a_meeple * min(1, sum(game.tiles_left.values()) / 20)

        def lead(move: carcassonne.Move) -> float:
            game.play(move)
            totals = [
                p + worth * n for p, n in zip(game.final_scores(), game.meeples_left, strict=True)
            ]
            game.undo()
            return totals.pop(seat) - max(totals)

        moves = game.legal_moves()
        random.Random(game.key()).shuffle(moves)
        return max(moves, key=lead)


@dataclass(frozen=True)
class FlatPlayouts:
    """Plays the Tsuro move that wins most of its random playouts."""

    playouts: int = 200

    def choose(self, game: tsuro.Game) -> tsuro.Tile:
        def share(tile: tsuro.Tile) -> float:
            won = game.playouts(self.playouts, seed=game.key(), first=tile, threads=1)
            return float((won[:, game.to_move] / won.sum(axis=1)).mean())

        return max(game.legal_moves(), key=share)


# It reads a saved game from each line, and answers with the index of its move.
SERVER = """
import sys
from tilerules import bots, carcassonne, tsuro
for line in sys.stdin:
    game = (tsuro if "tilerules-tsuro" in line else carcassonne).Game.from_json(line)
    move = bots.Search(float(sys.argv[1])).choose(game)
    print(game.legal_moves().index(move), flush=True)
"""


@functools.cache
def server(python: str, seconds: float) -> subprocess.Popen[str]:
    """One for each of a match's processes. It ends when its input is closed."""
    command = [python, "-c", SERVER, str(seconds)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


@dataclass(frozen=True)
class OtherSearch:
    """The `Search` of the release that another Python has installed."""

    python: str
    seconds: float

    def choose(self, game: Any) -> Any:
        process = server(self.python, self.seconds)
        assert process.stdin and process.stdout
        print(game.to_json().replace("\n", ""), file=process.stdin, flush=True)
        return game.legal_moves()[int(process.stdout.readline())]

    def __repr__(self) -> str:
        return f"other Search({self.seconds})"
