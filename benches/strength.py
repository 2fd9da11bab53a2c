"""How the bots do against plain rivals and each other. Prints a Markdown table.

Usage: python strength.py [SCALE], which multiplies the numbers of games.
"""

import sys

from rivals import FlatPlayouts, OneMove
from tilerules.bots import Greedy, Search, match
from tilerules.carcassonne import Rules

EVERYTHING = Rules(expansions=["river", "abbot", "inns_cathedrals", "traders_builders"])
# The game, its rules, the number of games and the bots.
Match = tuple[str, Rules | None, int, list[object]]
MATCHES: list[Match] = [
    ("carcassonne", None, 200, [Greedy(), OneMove()]),
    ("carcassonne", None, 100, [Search(0.02), OneMove()]),
    ("carcassonne", None, 600, [Search(0.02), Greedy()]),
    ("carcassonne", EVERYTHING, 60, [Greedy(), OneMove(), OneMove()]),
    ("tsuro", None, 1000, [Greedy(), FlatPlayouts()]),
    ("tsuro", None, 300, [Search(0.02), FlatPlayouts()]),
    ("tsuro", None, 200, [Search(0.005), *[FlatPlayouts()] * 3]),
]


def print_matches(matches: list[Match], scale: float) -> None:
    print("| game | bot | against | games | won | margin |\n|---|---|---|---|---|---|")
    for game, rules, games, bots in matches:
        own, *others = match(bots, round(games * scale), game=game, rules=rules)
        title = game.title() + ", every expansion" * bool(rules)
        won = f"{own.win_rate:.0%} ({own.win_rate_low:.0%} to {own.win_rate_high:.0%})"
        margin = f"{own.margin:+.2f} ± {own.margin_high - own.margin:.2f}"
        rivals = f"{len(others)} {others[0].bot}"
        print(f"| {title} | {own.bot} | {rivals} | {own.games} | {won} | {margin} |", flush=True)


if __name__ == "__main__":
    print_matches(MATCHES, scale=float(sys.argv[1]) if len(sys.argv) > 1 else 1)
