"""A Carcassonne bot on `Game.playouts`, matched against random play.

Usage: python carcassonne_bot.py [GAMES]
"""

import random
import sys

from tilerules.carcassonne import Game, Move


def lead_after(game: Game, move: Move, playouts: int, seed: int) -> float:
    """The mover's average lead at the end. `first=` keeps the next tile hidden from the bot."""
    scores = game.playouts(playouts, seed=seed, first=move)
    own = scores[:, game.current_player]
    return float((own - scores.mean(axis=1)).mean())


def choose(game: Game, playouts: int = 4) -> Move:
    """Tries every move a little, then keeps the better third and tries those more."""
    moves = game.legal_moves()
    while len(moves) > 1:
        # One seed for all moves means that they are compared on the same draws.
        leads = {move: lead_after(game, move, playouts, seed=playouts) for move in moves}
        moves = sorted(moves, key=leads.__getitem__, reverse=True)[: max(1, len(moves) // 3)]
        playouts *= 3
    return moves[0]


def match(games: int) -> int:
    """How many games the bot wins outright, taking each seat in turn."""
    wins = 0
    for number in range(games):
        game, chance, seat = Game(seed=number), random.Random(number), number % 2
        while not game.is_over:
            game.play(
                choose(game) if game.current_player == seat else chance.choice(game.legal_moves())
            )
        print(f"bot {game.scores[seat]}, random {game.scores[1 - seat]}")
        wins += game.winners == [seat]
    return wins


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 20
    print(f"the bot won {match(count)} of {count} games")
