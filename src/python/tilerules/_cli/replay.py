"""`tilerules replay`: a saved game, checked and told turn by turn."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

from tilerules import bots, carcassonne, tsuro
from tilerules._cli._console import complain, usage_errors
from tilerules._files import set_aside
from tilerules._saved import load_game
from tilerules._text import one_line
from tilerules.bots._words import played_moves, player_names

# Only an analysed replay has this graph. No player's name can match, since quotes are escaped.
_OF_AN_ANALYSIS = b'aria-label="A graph of the chance to win'


def add_arguments(replay: argparse.ArgumentParser, words: Sequence[str]) -> None:
    replay.add_argument("file", metavar="FILE", help="a game saved with to_json, or a .jcz file")
    replay.add_argument("--html", metavar="OUT", help="also write a page that steps through it")
    replay.add_argument(
        "--analyze",
        "--analyse",
        action="store_true",
        help="also print the costly moves with their reasons, and mark them on the page",
    )
    replay.add_argument(
        "--iterations",
        type=int,
        metavar="N",
        help="with --analyze: how many for each turn. Try 30 for a quick look",
    )
    replay.set_defaults(main=_replay)


def _replay(options: argparse.Namespace) -> int:
    if options.iterations is not None and not options.analyze:
        raise argparse.ArgumentError(None, "--iterations needs --analyze")
    with usage_errors():
        search = None if options.iterations is None else bots.Search(iterations=options.iterations)
    game = load_game(options.file)
    page = Path(options.html) if options.html else None
    if page and page.is_file():
        _check_replaceable(page, Path(options.file), options.analyze)
    analysis = bots.analyze(game, search, turns=True) if options.analyze else None
    if page:
        # Only a replay is written over, since its game can make it again.
        if page.is_file() and not _is_replay(page):
            complain(f"{page} was not a replay, and is now {set_aside(page)}")
        game.replay(analysis).save(page)
    for line in tell(game):
        print(one_line(line))
    if analysis is not None:
        print(f"\n{analysis}")
    return 0


def _is_replay(page: Path) -> bool:
    with page.open("rb") as file:
        return b"<div data-tilerules-replay=" in file.read(1000)


def _check_replaceable(page: Path, saved: Path, will_analyze: bool) -> None:
    if page.samefile(saved) or page.suffix.lower() not in (".html", ".htm"):
        raise argparse.ArgumentError(None, f"--html would overwrite {page}, which is no page")
    if not will_analyze and _is_replay(page) and _OF_AN_ANALYSIS in page.read_bytes():
        remedy = "Add --analyze, or give --html another name"
        raise argparse.ArgumentError(None, f"{page} has an analysis that would be lost. {remedy}")


def tell(game: carcassonne.Game | tsuro.Game) -> Iterator[str]:
    return _tell_tsuro(game) if isinstance(game, tsuro.Game) else _tell_carcassonne(game)


def _tell_carcassonne(game: carcassonne.Game) -> Iterator[str]:
    names, moves = player_names(game), played_moves(game)
    at_start = {award.player: award.points for award in game.awards() if award.when == "start"}
    totals = [at_start.get(seat, 0) for seat in range(game.players)]
    for number, turn in enumerate(game.history, 1):
        totals = [total + turn.points.get(player, 0) for player, total in enumerate(totals)]
        words = [f"{names[turn.player]} lays {moves[number - 1]}"]
        if turn.discarded:
            words.append("after discarding " + " and ".join(turn.discarded))
        words += [f"+{points} for {names[player]}" for player, points in turn.points.items()]
        yield f"turn {number:2}: {', '.join(words)}; scores {totals}"
    if game.is_over:
        gains = [final - total for final, total in zip(game.scores, totals, strict=True)]
        yield f"end scoring: {gains}"
        for award in game.awards():
            if award.when == "end":
                yield f"  +{award.points} for {names[int(award.player)]}: {award.reason}"
        yield f"final scores {game.scores}; won by " + " and ".join(
            names[player] for player in game.winners
        )
    else:
        yield f"not finished; if it ended now the scores would be {game.final_scores()}"


def _tell_tsuro(game: tsuro.Game) -> Iterator[str]:
    playing = len(game.players) + sum(len(turn.eliminated) for turn in game.history)
    moves = played_moves(game)
    for number, turn in enumerate(game.history, 1):
        playing -= len(turn.eliminated)
        out = "".join(f"; {color} is out" for color in turn.eliminated)
        yield f"turn {number:2}: {turn.color} lays {moves[number - 1]}{out}; {playing} in play"
    if game.current_player:
        yield f"not finished; {game.current_player.color} to move"
    else:
        yield "won by " + " and ".join(player.color for player in game.winners)
