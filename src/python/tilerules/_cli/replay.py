"""`tilerules replay`: a saved game, checked and told turn by turn."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

from tilerules import carcassonne, tsuro
from tilerules._cli._console import complain
from tilerules._files import set_aside
from tilerules._saved import load_game
from tilerules._text import one_line


def add_arguments(replay: argparse.ArgumentParser, words: Sequence[str]) -> None:
    replay.add_argument("file", metavar="FILE", help="a game saved with to_json, or a .jcz file")
    replay.add_argument("--html", metavar="OUT", help="also write a page that steps through it")
    replay.set_defaults(main=_replay)


def _replay(options: argparse.Namespace) -> int:
    game = load_game(options.file)
    if options.html:
        _make_room(Path(options.html), Path(options.file))
        game.replay().save(options.html)
    for line in tell(game):
        print(one_line(line))
    return 0


def _make_room(page: Path, saved: Path) -> None:
    """Only a replay is written over, since its game can make it again."""
    if not page.is_file():
        return
    if page.samefile(saved) or page.suffix.lower() not in (".html", ".htm"):
        raise argparse.ArgumentError(None, f"--html would overwrite {page}, which is no page")
    with page.open("rb") as file:
        is_replay = b"<div data-tilerules-replay=" in file.read(1000)
    if not is_replay:
        complain(f"{page} was not a replay, and is now {set_aside(page)}")


def tell(game: carcassonne.Game | tsuro.Game) -> Iterator[str]:
    return _tell_tsuro(game) if isinstance(game, tsuro.Game) else _tell_carcassonne(game)


def _tell_carcassonne(game: carcassonne.Game) -> Iterator[str]:
    names = game.names or [f"player {seat}" for seat in range(game.players)]
    at_start = {award.player: award.points for award in game.awards() if award.when == "start"}
    totals = [at_start.get(seat, 0) for seat in range(game.players)]
    for number, turn in enumerate(game.history, 1):
        totals = [total + turn.points.get(player, 0) for player, total in enumerate(totals)]
        move = turn.move
        words = [
            f"{names[turn.player]} lays {turn.tile.letter} at ({move.x}, {move.y})",
            f"rotation {move.rotation}",
        ]
        if move.meeple:
            place = " ".join(str(part) for part in move.meeple if part is not None)
            words.append(f"{move.figure} {place}")
        if move.recall:
            words.append("abbot recalled")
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
    for number, turn in enumerate(game.history, 1):
        playing -= len(turn.eliminated)
        out = "".join(f", {color} is out" for color in turn.eliminated)
        yield f"turn {number:2}: {turn.color} lays {turn.tile}{out}; {playing} in play"
    if game.current_player:
        yield f"not finished; {game.current_player.color} to move"
    else:
        yield "won by " + " and ".join(player.color for player in game.winners)
