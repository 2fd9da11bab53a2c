"""Matches between bots, in which each deck is played from every seat."""

from __future__ import annotations

import itertools
import random
import statistics
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import ModuleType
from typing import Any, NamedTuple

from tilerules import _checked, carcassonne, tsuro
from tilerules._errors import RulesError
from tilerules._progress import Watcher
from tilerules.bots import _intervals
from tilerules.bots._players import Game, Greedy, Random, Search

# A bot's share of the win in one game, and its margin.
Outcome = tuple[float, float]


class Standing(NamedTuple):
    """How one bot did in a match. The bounds are of 95% confidence intervals.

    A tie counts as an equal share of a win. `margin` is its mean lead over the best of the others:
    in points in Carcassonne, and in shares of the win in Tsuro.

    >>> from tilerules import bots
    >>> own, rival = bots.match([bots.Random(1), bots.Random(2)], 4, game="tsuro", workers=1)
    >>> own.bot, own.games
    ('Random(seed=1)', 4)
    """

    bot: str
    games: int
    wins: float
    win_rate: float
    win_rate_low: float
    win_rate_high: float
    margin: float
    margin_low: float
    margin_high: float


def _name(bot: Any) -> str:
    has_own_repr = repr(bot) != object.__repr__(bot)
    return str(getattr(bot, "__name__", repr(bot) if has_own_repr else type(bot).__name__))


def chooser(bot: Any) -> Callable[[Any], Any]:
    if isinstance(bot, type):
        raise TypeError(f"{bot.__name__} is a class: give a bot, as in {bot.__name__}()")
    if not callable(choose := getattr(bot, "choose", bot)):
        raise TypeError(
            f"give a bot, such as bots.Greedy() or a function, not {type(bot).__name__}"
        )
    return choose  # type: ignore[no-any-return]


def _where(game: Game, seed: int) -> str:
    return f"at turn {len(game.history) + 1} of the game with seed {seed}"


def _play(bots: Sequence[Any], start: Game, shift: int, seed: int) -> list[Outcome]:
    """One game, in which bot number `shift` has the first seat. The outcomes are by bot."""
    game: Any = start.copy()
    seated, chance = [*bots[shift:], *bots[:shift]], random.Random(seed)
    while (seat := game.to_move) is not None:
        # A user's bot gets a copy with no secrets in it, which it may change.
        is_ours = type(bot := seated[seat]) in (Random, Greedy, Search)
        try:
            move = chooser(bot)(game if is_ours else game.determinized(chance.getrandbits(64)))
        except StopIteration as error:
            # Left as it is, it would be taken for the end of the games.
            raise RuntimeError(f"{_name(bot)} raised StopIteration {_where(game, seed)}") from error
        try:
            game.play(move)
        except (RulesError, TypeError) as error:
            error.args = (f"{_name(bot)} chose {move!r} {_where(game, seed)}: {error}",)
            raise
    points = game.scores if isinstance(game, carcassonne.Game) else game.results
    leads = [own - max(points[:seat] + points[seat + 1 :]) for seat, own in enumerate(points)]
    by_seat = list(zip(game.results, leads, strict=True))
    return by_seat[-shift:] + by_seat[:-shift]


def _dealer(
    game: str | ModuleType, players: int, rules: carcassonne.Rules | None
) -> Callable[[int], Game]:
    if game in (carcassonne, "carcassonne"):
        return lambda seed: carcassonne.Game(players, seed=seed, rules=rules)
    if game not in (tsuro, "tsuro"):
        raise RulesError('game must be "carcassonne" or "tsuro"')
    if rules is not None:
        raise RulesError("only Carcassonne has rules to choose")
    return lambda seed: tsuro.Game(players, seed=seed)


def _outcomes(jobs: Iterable[tuple[Any, ...]], workers: int | None) -> Iterator[list[Outcome]]:
    if workers == 1:
        return itertools.starmap(_play, jobs)
    # Its workers take bots that are defined in a notebook, and are ended on Ctrl-C.
    import joblib

    parallel = joblib.Parallel(n_jobs=workers or -1, return_as="generator")
    return parallel(joblib.delayed(_play)(*job) for job in jobs)  # type: ignore[no-any-return]


def _standing(bot: Any, outcomes: Sequence[Outcome], seats: int, is_tsuro: bool) -> Standing:
    shares, leads = zip(*outcomes, strict=True)
    wins, games = sum(shares), len(shares)
    # The games of one deck are not independent, so each deck is one observation.
    decks = [statistics.fmean(leads[first : first + seats]) for first in range(0, games, seats)]
    rate = wins / games, *_intervals.of_rate(wins, games)
    bounds = _intervals.of_bounded_mean(decks, -1.0, 1.0) if is_tsuro else _intervals.of_mean(decks)
    return Standing(_name(bot), games, wins, *rate, statistics.fmean(decks), *bounds)


def match(
    bots: Iterable[Any],
    games: int = 100,
    *,
    game: str | ModuleType = "carcassonne",
    rules: carcassonne.Rules | None = None,
    seed: int = 0,
    workers: int | None = None,
    progress: bool | None = None,
) -> list[Standing]:
    """Plays the bots against each other, and returns a `Standing` for each, in their order.

    A bot has `choose(game)`, or is such a function. Each deck is played once for each seating that
    keeps their order, and `games` is rounded up to whole decks. The games run in a process for each
    core, on copies of the bots; with `workers=1` they run here, on the bots themselves.

    >>> from tilerules import bots
    >>> greedy, random = bots.match([bots.Greedy(), bots.Random()], games=2, workers=1)
    >>> greedy.wins
    2.0
    """
    if not isinstance(bots, Iterable):
        raise TypeError("bots must be a list, as in match([Search(), Greedy()])")
    bots = list(itertools.islice(bots, 100))
    for bot in bots:
        chooser(bot)
    deal, seats, first = _dealer(game, len(bots), rules), len(bots), _checked.seed(seed)
    is_tsuro = isinstance(deal(first), tsuro.Game)
    decks = -(-_checked.whole_number(games, "games", 1, 10**8) // seats)
    if workers is not None:
        workers = _checked.whole_number(workers, "workers", 1, 1024)
    chance = random.Random(first)
    seeds = (chance.getrandbits(64) for _ in range(decks))
    jobs = ((bots, deal(one), shift, one) for one in seeds for shift in range(seats))
    played = []
    with Watcher(decks * seats, progress) as watcher:
        watcher(0)
        for outcomes in _outcomes(jobs, workers):
            played.append(outcomes)
            watcher(len(played))
    return [
        _standing(bot, own, seats, is_tsuro)
        for bot, own in zip(bots, zip(*played, strict=True), strict=True)
    ]
