"""The plain bots that the built-in ones are measured against."""

import random
from dataclasses import dataclass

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
