"""A Tsuro bot on `Game.playouts`, matched against random play.

Usage: python tsuro_bot.py [GAMES]
"""

import random
import sys

from tilerules.tsuro import Game, Tile


def choose(game: Game, playouts: int = 300) -> Tile:
    """The move that wins most often, a shared win counting for its share."""
    seat = game.colors.index(game.players[0].color)

    def prospects(tile: Tile) -> float:
        # `first=` reshuffles before the move, so the bot never sees another hand.
        won = game.playouts(playouts, first=tile)
        return float((won[:, seat] / won.sum(axis=1)).mean())

    return max(game.legal_moves(), key=prospects)


def match(games: int) -> int:
    """How many games the bot wins outright, taking each seat in turn."""
    wins = 0
    for number in range(games):
        game, chance = Game(seed=number), random.Random(number)
        color = game.colors[number % 2]
        while mover := game.current_player:
            game.play(choose(game) if mover.color == color else chance.choice(game.legal_moves()))
        wins += [winner.color for winner in game.winners] == [color]
    return wins


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    print(f"the bot won {match(count)} of {count} games")
