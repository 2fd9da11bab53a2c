"""`Search` against the `Search` of another release, at equal time. Prints a Markdown table.

Usage: python releases.py PYTHON [SCALE], where that Python has the other release installed.
SCALE multiplies the numbers of games.
"""

import sys

from rivals import OtherSearch
from strength import EVERYTHING, print_matches
from tilerules.bots import Search

SECONDS = 0.02

if __name__ == "__main__":
    own, other = Search(SECONDS), OtherSearch(sys.argv[1], SECONDS)
    print_matches(
        [
            ("carcassonne", None, 400, [own, other]),
            ("carcassonne", EVERYTHING, 160, [own, other]),
            ("carcassonne", None, 240, [own, other, other, other]),
            ("tsuro", None, 400, [own, other]),
        ],
        scale=float(sys.argv[2]) if len(sys.argv) > 2 else 1,
    )
