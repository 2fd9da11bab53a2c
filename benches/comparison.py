"""Runs a solution on the cases of oracles.py, in a process of its own, up to the first difference.

It allows what the assignments leave open, and imports neither the product nor the model.
"""

import importlib
import pickle
import resource
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

SECONDS_A_CASE = 2
SECONDS_IN_ALL = 600
MEMORY = 1 << 30

# What is called, its arguments, and the model's answer. A case is a list of these.
Step = tuple[str, Any, Any]
Case = list[Step]


class Differs(Exception):
    pass


def expect(what: object, got: object, wanted: object) -> None:
    if got != wanted or isinstance(got, bool) != isinstance(wanted, bool):
        raise Differs(f"{what}: expected {wanted!r:.200}, got {got!r:.200}")


def course_tile(number: int, turns: int) -> Any:
    tile = getattr(importlib.import_module("carcassonne_tile"), f"tile{number:02}")
    for _ in range(turns):
        tile, before = tile.rotate(), tile
        expect("rotate gives a new tile", tile is not before, True)
    return tile


def check_tile(tile: Any, questions: Case) -> None:
    for method, arguments, wanted in questions:
        expect((method, arguments), getattr(tile, method)(*arguments), wanted)


def check_tracing(case: Case) -> None:
    maps: dict[int, Any] = {}
    for method, arguments, wanted in case:
        if method == "tile":
            check_tile(course_tile(*arguments), wanted)
            continue
        which, *rest = arguments
        if which not in maps:
            maps[which] = importlib.import_module("carcassonne_map").CarcassonneMap()
        if method == "add":
            x, y, face, options = rest
            got = maps[which].add(x, y, course_tile(*face), **options)
        else:
            got = getattr(maps[which], method)(*rest)
        if method == "get" and wanted is not None:
            check_tile(got, wanted)
            continue
        expect((method, arguments), got, wanted)
        if method == "trace_city":
            expect((method, arguments), got[0], wanted[0])


def check_scoring(case: Case) -> None:
    board = importlib.import_module("carcassonne_rules").CarcassonneMap()
    for method, arguments, wanted in case:
        call = getattr(board, method)
        try:
            got = call(*arguments)
        except Exception:
            if wanted is False:
                return
            raise
        if method == "recover_meeples":
            got = sorted(item[0] if isinstance(item, tuple) else item for item in got)
        elif method.startswith("score"):
            got = {player: points for player, points in got.items() if points != 0}
        else:
            got = got is not False
        expect((method, arguments), got, wanted)


def face(tile: Any) -> Any:
    return tuple(sorted(tuple(sorted(path)) for path in tile))


@cache
def kind(paths: Any) -> Any:
    """The same for every rotation of a face."""
    return min(face([(port + by) % 8 for port in path] for path in paths) for by in (0, 2, 4, 6))


def kinds(tiles: Any) -> Counter[Any]:
    return Counter(kind(face(tile)) for tile in tiles)


def point(x: int, y: int, port: int) -> tuple[int, int]:
    """Where a port lies. The XML does not tell which of the two squares there is meant."""
    across, down = [(1, 0), (2, 0), (3, 1), (3, 2), (2, 3), (1, 3), (0, 2), (0, 1)][port]
    return 3 * x + across, 3 * y + down


def check_board(got: Any, wanted: Any, eliminated: Any, xml: bool) -> None:
    tiles, pawns = got
    expect("the board's tiles", {square: face(tile) for square, tile in tiles.items()}, wanted[0])
    left_out = set() if xml else {color for color, _, _ in eliminated} - set(pawns)

    def places(pawns: Any) -> dict[str, Any]:
        kept = set(pawns) - left_out
        return {color: point(*pawns[color]) if xml else tuple(pawns[color]) for color in kept}

    expect("the pawns", places(pawns), places(wanted[1]))


def check_turn(before: Any, got: Any, wanted: Any, xml: bool) -> None:
    def seats(players: Any) -> list[tuple[str, int, bool]]:
        return [(color, len(hand), bool(dragon)) for color, hand, dragon in players]

    def colors(players: Any) -> list[str]:
        return sorted(color for color, _, _ in players)

    def loose_tiles(pile: Any, players: Any) -> Counter[Any]:
        return kinds([*pile, *(tile for _, hand, _ in players for tile in hand)])

    pile, players, eliminated, board, winners = got
    check_board(board, wanted[3], wanted[2], xml)
    if wanted[4]:
        expect("the winners", colors(winners), colors(wanted[4]))
        if xml:  # These may hold anything that the XML layer can write.
            loose_tiles(pile, [*players, *eliminated, *winners])
        return
    expect("the winners", bool(winners) if xml else winners, False)
    expect("the pile's size", len(pile), len(wanted[0]))
    expect("the players", seats(players), seats(wanted[1]))
    expect("the eliminated", sorted(seats(eliminated)), sorted(seats(wanted[2])))
    expect("the tiles off the board", loose_tiles(pile, players), loose_tiles(*wanted[:2]))
    held = {color: kinds(hand) for color, hand, _ in before[1]}
    for color, hand, _ in players:
        expect(f"the tiles that {color} lost", held[color] - kinds(hand), Counter())


def check_tsuro(case: Case, xml: bool = False) -> None:
    """With `xml`, the solution is asked as tsuro_admin.py asks it, and heard as it is heard."""

    def fresh(players: Any) -> list[Any]:
        return [(color, (tuple if xml else list)(hand), dragon) for color, hand, dragon in players]

    solution = importlib.import_module("tsuro")
    for method, arguments, wanted in case:
        *rest, (tiles, pawns), tile = arguments
        board = dict(tiles), dict(pawns)
        if method == "legal_play":
            expect(method, solution.legal_play(*fresh(rest), board, tile), wanted)
            continue
        pile, players, eliminated = rest
        got = solution.play_a_turn(list(pile), fresh(players), fresh(eliminated), board, tile)
        if got != wanted:
            check_turn(arguments, got, wanted, xml)


CHECKS: dict[str, Callable[[Case], None]] = {
    "carcassonne": check_tracing,
    "scoring": check_scoring,
    "tsuro": lambda case: check_tsuro(case, xml=True),
    "tsuro-python": check_tsuro,
}


def stored(path: Path) -> Iterator[Case]:
    with path.open("rb") as file:
        while file.peek(1):
            yield pickle.load(file)


def run_here(grader: str, cases: Path, folder: Path) -> str:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS_IN_ALL, SECONDS_IN_ALL))
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    sys.path.insert(0, str(folder))
    for number, case in enumerate(stored(cases)):
        signal.setitimer(signal.ITIMER_PROF, SECONDS_A_CASE)  # Unhandled, it ends the process.
        try:
            CHECKS[grader](case)
        except Exception as error:
            return f"case {number}: {type(error).__name__}: {error}"
    return ""


def first_difference(grader: str, cases: Path, folder: Path) -> str:
    """How the solution in `folder` first differs from the model; empty if it never does."""
    with tempfile.NamedTemporaryFile("r") as verdict:
        status = subprocess.run(
            [sys.executable, "-B", __file__, grader, cases, folder, verdict.name],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        ).returncode
        if status == -signal.SIGPROF:
            return "ran out of time"
        return f"ended with status {status}" if status else verdict.read()


if __name__ == "__main__":
    Path(sys.argv[4]).write_text(run_here(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])))
