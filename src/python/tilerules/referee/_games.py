"""Refereed games and tournaments."""

import itertools
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from tilerules import _checked, _native, tsuro
from tilerules._errors import RulesError
from tilerules.referee._seats import Forfeit, Seat, seat_for

MOST_PLAYERS = 1000
_TABLE = len(tsuro.COLORS)
_NAME_CHARS = 60


class Fault(NamedTuple):
    """A player's fault: who was replaced, at which call and turn, and why.

    `reason` is "inner_start", "taken_start", "not_in_hand", "self_elimination", "unreadable",
    "crash", "hang_up" or "timeout".
    """

    name: str
    color: str
    call: str
    turns: int
    reason: str
    message: str


class Result(NamedTuple):
    """The result of one game. `names` is in seat order. `winners` has no replaced player."""

    round: int
    names: list[str]
    winners: list[str]
    faults: list[Fault]
    game: tsuro.Game


class Standing(NamedTuple):
    """A player's games and wins. A win that n players share gives each 1/n of a point."""

    name: str
    games: int
    wins: int
    points: float
    # Why it was dropped, or None.
    fault: str | None


def referee_one(
    seats: Sequence[Seat], names: list[str], seed: int, timeout: float | None, number: int = 1
) -> Result:
    referee, dismissed = _native.Referee(len(seats), seed), 0
    while asked := referee.next_call():
        seat = seats[asked[0]]
        try:
            if seat.early_forfeit:
                raise seat.early_forfeit
            referee.answer(seat.ask(*asked[1], timeout))
        except Forfeit as forfeit:
            referee.replace(forfeit.reason, forfeit.message)
        if len(referee.faults()) > dismissed:
            seat.dismiss()
            dismissed += 1
    game = referee.game()
    assert game
    faults = []
    for at, call, turns, reason, message in referee.faults():
        call = "get-name" if seats[at].early_forfeit else call
        faults.append(Fault(names[at], game.colors[at], call, turns, reason, message))
    # The end has been decided by the time that it is announced.
    replaced = {fault.name for fault in faults if fault.call != "end-game"}
    winners = [name for name, share in zip(names, game.results or (), strict=True) if share]
    return Result(number, names, [name for name in winners if name not in replaced], faults, game)


def _unique_names(seats: Sequence[Seat], timeout: float | None) -> list[str]:
    """All are asked at once, so that silent ones cost one time limit between them."""
    if timeout is None:
        given = [seat.name(None) for seat in seats]
    else:
        with ThreadPoolExecutor(len(seats)) as pool:
            given = list(pool.map(lambda seat: seat.name(timeout), seats))
    names: dict[str, None] = {}
    for number, name in enumerate(given, 1):
        name = " ".join(name.split())[:_NAME_CHARS] or f"player {number}"
        numbered = (f"{name} ({count})" for count in itertools.count(2))
        names[next(one for one in itertools.chain([name], numbered) if one not in names)] = None
    return list(names)


def _tables(names: list[str], number: int, chance: random.Random) -> list[list[str]]:
    """One table takes turns to begin. More are drawn by lot, and differ in size by one at most."""
    if len(names) <= _TABLE:
        first = (number - 1) % len(names)
        return [names[first:] + names[:first]]
    drawn, count = chance.sample(names, len(names)), -(-len(names) // _TABLE)
    return [drawn[table::count] for table in range(count)]


def _rounds(
    seats: list[Seat], rounds: int, chance: random.Random, timeout: float | None
) -> Iterator[Result]:
    playing = dict(zip(_unique_names(seats, timeout), seats, strict=True))
    for number in range(1, rounds + 1):
        if len(playing) < 2:
            return
        for names in _tables(list(playing), number, chance):
            result = referee_one(
                [playing[name] for name in names], names, chance.getrandbits(64), timeout, number
            )
            for fault in result.faults:
                del playing[fault.name]
            yield result


def tournament(
    players: Iterable[Any],
    rounds: int = 1,
    *,
    seed: int | None = None,
    timeout: float | None = None,
) -> Iterator[Result]:
    """Plays a tournament, and yields the `Result` of each game as it ends.

    In each round, everyone plays one game, at tables of at most eight. If a player cheats, crashes,
    disconnects or takes more than `timeout` seconds for a call, a random player finishes its game,
    and it plays in no later round. The tournament ends early if only one player is left.

    >>> from tilerules.referee import MostSymmetric, RandomPlayer, tournament
    >>> players = [RandomPlayer(seed=1), MostSymmetric(seed=2)]
    >>> [result.winners for result in tournament(players, rounds=2, seed=3)]
    [['RandomPlayer'], ['RandomPlayer']]
    """
    if not isinstance(players, Iterable):
        raise TypeError(f"players must be a list, not {type(players).__name__}")
    players = list(itertools.islice(players, MOST_PLAYERS + 1))
    if not 2 <= len(players) <= MOST_PLAYERS:
        raise RulesError(f"there must be 2 to {MOST_PLAYERS} players")
    chance = random.Random(None if seed is None else _checked.seed(seed))
    seats = [seat_for(player, chance.getrandbits(64)) for player in players]
    sitting = [
        id(player)
        for player in players
        if hasattr(player, "initialize") or isinstance(player, Seat)
    ]
    if len(set(sitting)) < len(sitting):
        raise RulesError("one player object cannot take two seats: make an object for each seat")
    timeout = None if timeout is None else _checked.positive(timeout, "timeout", 1e6)
    return _rounds(seats, _checked.whole_number(rounds, "rounds", 1, 10**9), chance, timeout)


def play_game(
    players: Iterable[Any], *, seed: int | None = None, timeout: float | None = None
) -> Result:
    """Runs one game of 2 to 8 players, who get the colours in order. See `tournament`.

    >>> from tilerules.referee import MostSymmetric, RandomPlayer, play_game
    >>> play_game([RandomPlayer(seed=1), MostSymmetric(seed=2)], seed=3).winners
    ['RandomPlayer']
    """
    players = list(itertools.islice(players, _TABLE + 1))
    if not 2 <= len(players) <= _TABLE:
        raise RulesError(f"one game is for 2 to {_TABLE} players; for more, use tournament")
    return next(tournament(players, seed=seed, timeout=timeout))


def standings(results: Iterable[Result]) -> list[Standing]:
    """A `Standing` for everyone who played, with the most points first and dropped players last.

    >>> from tilerules.referee import MostSymmetric, RandomPlayer, standings, tournament
    >>> results = tournament([RandomPlayer(seed=1), MostSymmetric(seed=2)], rounds=5, seed=3)
    >>> [(row.name, row.points) for row in standings(results)]
    [('RandomPlayer', 4.5), ('MostSymmetric', 0.5)]
    """
    if isinstance(results, Result):
        raise TypeError("results must be a list, as in standings([result])")
    games, wins = Counter[str](), Counter[str]()
    points, faults = dict[str, float](), dict[str, str]()
    for result in results:
        games.update(result.names)
        wins.update(result.winners)
        for name in result.winners:
            points[name] = points.get(name, 0) + 1 / len(result.game.winners)
        faults |= {fault.name: fault.reason for fault in result.faults}
    rows = [
        Standing(name, games[name], wins[name], points.get(name, 0.0), faults.get(name))
        for name in games
    ]
    return sorted(rows, key=lambda row: (row.fault is not None, -row.points, row.name))
