"""Naming the tiles that are drawn on a real table, and taking that back."""

import contextlib
from collections import Counter
from collections.abc import Iterable

from tilerules._errors import RulesError
from tilerules.carcassonne import Game


def before_the_draw(game: Game) -> Game:
    """A copy without what chance has discarded this turn. Its current tile counts as in the bag."""
    copy = game.copy()
    if copy.current_tile:
        copy.set_current_tile(copy.current_tile)
    return copy


def in_the_bag(game: Game) -> Counter[str]:
    """How many there are of each letter."""
    game = before_the_draw(game)
    return Counter(game.tiles_left) + Counter([tile.letter for tile in [game.current_tile] if tile])


def drawable(game: Game) -> dict[str, int]:
    """Those in the bag that the rules let come next, in the order of the box."""
    bag, found = in_the_bag(game), {}
    for letter in filter(bag.__contains__, game.rules.tiles.counts):
        with contextlib.suppress(RulesError):
            game.copy().set_current_tile(letter)
            found[letter] = bag[letter]
    return found


def name_each(game: Game, letters: Iterable[str]) -> None:
    for letter in letters:
        game.set_current_tile(letter)


def take_back_discard(game: Game) -> bool:
    """Puts the last tile that was named and discarded this turn back, if there is one."""
    if game.is_over:
        return False
    earlier = sum(len(turn.discarded) for turn in game.history)
    discards = before_the_draw(game).discarded[earlier:]
    # Undoing a move is the one thing that makes a game forget which discards were named.
    game.play(game.legal_moves()[0])
    game.undo()
    # River tiles that fit nowhere are discarded whether they were named or not.
    if len(before_the_draw(game).discarded[earlier:]) == len(discards):
        return False
    name_each(game, discards[:-1])
    return True
