"""A Carcassonne bot of your own, matched against the built-in ones.

It looks at its move and at the next player's best reply, averaged over the tiles that may come.

Usage: python carcassonne_bot.py [GAMES]
"""

import sys

from tilerules import bots
from tilerules.carcassonne import Game, Move


def lead(game: Game, seat: int) -> float:
    """The lead if the game ended now, with spare meeples worth less as the deck runs out."""
    worth = min(3, sum(game.tiles_left.values()) / 7)
    totals = [p + worth * n for p, n in zip(game.final_scores(), game.meeples_left, strict=True)]
    return totals.pop(seat) - max(totals)


def lead_after(game: Game, move: Move, seat: int) -> float:
    game.play(move)
    result = lead(game, seat)
    game.undo()
    return result


def lead_after_reply(game: Game, move: Move, tiles: list[str]) -> float:
    seat, leads = game.current_player, []
    for tile in tiles:
        # A chance node: this tile is drawn next.
        branch = game.copy()
        branch.play(move)
        if not branch.is_over:
            branch.set_current_tile(tile)
        replies = [lead_after(branch, reply, seat) for reply in branch.legal_moves()]
        leads.append(min(replies, default=lead(branch, seat)))
    return sum(leads) / len(leads)


def two_moves_ahead(game: Game) -> Move:
    moves = sorted(
        game.legal_moves(), key=lambda move: -lead_after(game, move, game.current_player)
    )
    left = game.tiles_left
    likeliest = sorted(left, key=lambda tile: -left[tile])[:4]
    if not likeliest:
        return moves[0]
    return max(moves[:3], key=lambda move: lead_after_reply(game, move, likeliest))


if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 20
    for rival in bots.Random(), bots.Greedy():
        own, _ = bots.match([two_moves_ahead, rival], games)
        print(f"against {rival}: {own.win_rate:.0%} won, by {own.margin:+.1f} points on average")
