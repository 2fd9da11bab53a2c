"""`Search` against the `Search` of another release, at equal time. Prints a Markdown table.

Usage: python releases.py PYTHON [SCALE], where that Python has the other release installed.
SCALE multiplies the numbers of games.
"""

import functools
import subprocess
import sys
from dataclasses import dataclass
from typing import Any

from strength import EVERYTHING, print_matches
from tilerules.bots import Search

SECONDS = 0.02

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
    python: str
    seconds: float

    def choose(self, game: Any) -> Any:
        process = server(self.python, self.seconds)
        assert process.stdin and process.stdout
        print(game.to_json().replace("\n", ""), file=process.stdin, flush=True)
        return game.legal_moves()[int(process.stdout.readline())]

    def __repr__(self) -> str:
        return f"other Search({self.seconds})"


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
