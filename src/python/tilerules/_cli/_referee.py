"""`tilerules tsuro referee` and `tilerules tsuro player`."""

import argparse
import html
import json
import random
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from tilerules import bots, referee
from tilerules._cli._console import complain, say, signals_as_ctrl_c
from tilerules._files import move_aside, set_aside, write_whole
from tilerules._text import counted, one_line
from tilerules.referee import Result
from tilerules.referee._games import MOST_PLAYERS
from tilerules.referee._network import LOOPBACK, USUAL_PORT
from tilerules.referee._players import as_player

# Each takes a seed. The search counts iterations, so that a seed gives the same games.
_BOTS: dict[str, Callable[[int], Any]] = {
    "random": referee.RandomPlayer,
    "most-symmetric": referee.MostSymmetric,
    "least-symmetric": referee.LeastSymmetric,
    "greedy": bots.Greedy,
    "search": lambda seed: bots.Search(iterations=2000, seed=seed),
}


def _bot_name(text: str) -> str:
    def bare(name: str) -> str:
        return "".join(filter(str.isalnum, name.lower()))

    for name in _BOTS:
        if bare(name) == bare(text):
            return name
    raise argparse.ArgumentTypeError(f"no bot is called {text[:60]!r}: use {', '.join(_BOTS)}")


def _bot(kind: str, seed: int, name: str | None = None) -> Any:
    player = as_player(_BOTS[kind](seed), seed)
    player.get_name = lambda: name or kind
    return player


def _number(kind: type, low: float, high: float) -> Callable[[str], Any]:
    def number(text: str) -> Any:
        if not low <= (value := kind(text)) <= high:
            raise argparse.ArgumentTypeError(f"must be from {low} to {high}")
        return value

    return number


def add_referee(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--remote",
        type=_number(int, 0, MOST_PLAYERS),
        required=True,
        metavar="N",
        help="how many players will connect",
    )
    add(
        "--bots",
        type=lambda text: [_bot_name(name) for name in text.split(",") if name.strip()],
        metavar="NAME,...",
        help=(
            f"the bots that also play: any of {', '.join(_BOTS)}. By default, random bots are "
            "added until there are two players"
        ),
    )
    add(
        "--games",
        type=_number(int, 1, 10**6),
        default=1,
        metavar="N",
        help="how many games each player plays (default 1)",
    )
    add(
        "--port",
        type=_number(int, 0, 65535),
        default=USUAL_PORT,
        metavar="P",
        help=f"default {USUAL_PORT}; 0 picks a free one",
    )
    add(
        "--host",
        default=LOOPBACK,
        metavar="H",
        help=f"default {LOOPBACK}. Anyone who can reach it can join",
    )
    add(
        "--timeout",
        type=_number(float, 0.001, 10**6),
        default=10,
        metavar="S",
        help="seconds for a call (default 10)",
    )
    add(
        "--seed",
        type=_number(int, 0, 2**64 - 1),
        metavar="N",
        help="the same seed gives the same piles and the same seating",
    )
    add("--json", metavar="FILE", help="write the standings and every game")
    add("--replays", metavar="FOLDER", help="write each game as JSON and as a page")
    parser.set_defaults(main=_referee)


def add_player(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--port",
        type=_number(int, 1, 65535),
        default=USUAL_PORT,
        metavar="P",
        help=f"default {USUAL_PORT}",
    )
    add("--host", default=LOOPBACK, metavar="H", help=f"default {LOOPBACK}")
    add(
        "--bot",
        type=_bot_name,
        default="search",
        metavar="NAME",
        help=f"one of {', '.join(_BOTS)}; default search",
    )
    add("--name", help="the player's name (default: the bot's name)")
    add("--seed", type=_number(int, 0, 2**64 - 1), metavar="N")
    parser.set_defaults(main=_player)


def _player(options: argparse.Namespace) -> int:
    player = _bot(options.bot, random.Random(options.seed).getrandbits(64), options.name)
    won = referee.connect(player, options.port, options.host)
    say(f"won {won.count(True)} of {counted(len(won), 'game')}")
    if None in won:
        say(
            "the referee closed the connection during a game. It has stopped, or it has dropped "
            "this player"
        )
    return 0


def _check_outputs(options: argparse.Namespace) -> None:
    """Before anyone has played."""
    if options.replays:
        Path(options.replays).mkdir(parents=True, exist_ok=True)
    if options.json and (Path(options.json).is_dir() or not Path(options.json).parent.is_dir()):
        raise argparse.ArgumentError(
            None, f"--json: {options.json} is not a file in a folder that exists"
        )


def _keep_earlier_games(options: argparse.Namespace) -> None:
    """A tournament cannot be played again, so nothing of an earlier one is written over."""
    if options.json and (path := Path(options.json)).is_file() and path.stat().st_size:
        complain(f"{path} already existed, so it was renamed to {set_aside(path)}")
    if options.replays:
        folder = Path(options.replays)
        games = [
            path for path in folder.iterdir() if re.fullmatch(r"game-\d+\.(json|html)", path.name)
        ]
        if games:
            complain(f"the earlier games were moved to {move_aside(games, folder)}")


def _referee(options: argparse.Namespace) -> int:
    kinds = ["random"] * (2 - options.remote) if options.bots is None else options.bots
    if not 2 <= options.remote + len(kinds) <= MOST_PLAYERS:
        raise argparse.ArgumentError(
            None, f"--remote and --bots together must give 2 to {MOST_PLAYERS} players"
        )
    _check_outputs(options)
    chance, results = random.Random(options.seed), list[Result]()
    with signals_as_ctrl_c(), referee.Server(options.port, options.host) as server:
        host, port = server.address
        say(f"listening on {f'[{host}]' if ':' in host else host}:{port}")
        players = []
        for number in range(1, options.remote + 1):
            players.append(server.accept())
            say(f"{number} of {options.remote} joined")
        server.stop_listening()
        players += [_bot(kind, chance.getrandbits(64)) for kind in kinds]
        _keep_earlier_games(options)
        try:
            for result in referee.tournament(
                players, options.games, seed=options.seed, timeout=options.timeout
            ):
                results.append(result)
                _report(result, len(results), options.replays)
            if results[-1].round < options.games:
                say("the other games were not played, since fewer than two players were left")
        except KeyboardInterrupt:
            say("stopped early; these are the standings so far")
            raise
        finally:
            server.close()
            for line in _table(referee.standings(results)):
                say(line)
            if options.json:
                write_whole(options.json, _as_json(results))
    return 0


def _report(result: Result, number: int, folder: str | None) -> None:
    seats = zip(result.game.colors, result.names, strict=True)
    seating = one_line(", ".join(f"{color} is {name}" for color, name in seats))
    say(f"game {number}: {seating}")
    for fault in result.faults:
        when = f"{fault.call}, after {counted(fault.turns, 'turn')}"
        who, why = f"{fault.name} ({fault.color})", f"{fault.reason}: {fault.message}"
        say(one_line(f"game {number}: {who} was replaced at {when}: {why}"))
    stand_ins = ["a replacement"] * (len(result.game.winners) - len(result.winners))
    say(one_line(f"game {number}: won by {' and '.join(result.winners + stand_ins)}"))
    if folder:
        write_whole(Path(folder, f"game-{number:03}.json"), result.game.to_json())
        page = result.game.replay().replace("<body>", f"<body><p>{html.escape(seating)}</p>", 1)
        write_whole(Path(folder, f"game-{number:03}.html"), page)


def _table(rows: Sequence[referee.Standing]) -> Iterator[str]:
    yield "\nstandings\npoints  wins  games  player"
    for row in rows:
        dropped = f" (dropped: {row.fault})" if row.fault else ""
        yield one_line(f"{row.points:6.2f}{row.wins:6}{row.games:7}  {row.name}{dropped}")


def _as_json(results: Sequence[Result]) -> str:
    games = [
        {
            "round": result.round,
            "players": dict(zip(result.game.colors, result.names, strict=True)),
            "winners": result.winners,
            "faults": [fault._asdict() for fault in result.faults],
            "game": json.loads(result.game.to_json()),
        }
        for result in results
    ]
    rows = [row._asdict() for row in referee.standings(results)]
    return (
        json.dumps(
            {"format": "tilerules-tournament", "version": 1, "standings": rows, "games": games},
            indent=1,
        )
        + "\n"
    )
