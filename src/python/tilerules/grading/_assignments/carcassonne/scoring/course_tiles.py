"""How a course names and turns the 24 kinds of tile."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tilerules._errors import RulesError
from tilerules.carcassonne import TILES, Rules, TileSet

Identifier = int | str
TileNames = Mapping[str, Identifier] | Sequence[Mapping[str, Any]] | TileSet | str


class CourseTiles(NamedTuple):
    """`identifiers` has one for each letter from A to X, and `box` knows them all."""

    box: TileSet
    identifiers: tuple[Identifier, ...]

    def identifier(self, letter: str) -> Identifier:
        return self.identifiers[ord(letter) - ord("A")]

    def arguments(self, letter: str, rotation: int) -> tuple[Identifier, int]:
        """What the course's `add_tile` takes for one of our letters and rotations."""
        turns = rotation - self.box.tile(self.identifier(letter)).rotation
        return self.identifier(letter), (-turns if self.box.anticlockwise else turns) % 4


def _of_records(records: Sequence[Any]) -> dict[str, Any]:
    """A tiles page: for each kind its `letter`, and its `name` or else its `numbers`."""
    try:
        names = {
            one["letter"]: one["name"] if "name" in one else one["numbers"][0] for one in records
        }
    except (KeyError, IndexError, TypeError):
        raise RulesError('each item needs a "letter", and a "name" or "numbers"') from None
    if len(names) < len(records):
        raise RulesError("a letter has two items")
    return names


def _of_letters(names: Mapping[str, Any], anticlockwise: bool) -> CourseTiles:
    if names.keys() != TILES.keys():
        raise RulesError('give an identifier for each letter from A to X: {"A": 1, ...}')
    identifiers = tuple(names[letter] for letter in TILES)
    for letter, name in zip(TILES, identifiers, strict=True):
        if type(name) not in (int, str):
            raise RulesError(f"that of {letter} must be an int or a str, not {name!r}")
        if identifiers.count(name) > 1:
            raise RulesError(f"two tiles are named {name!r}")
    named = dict(zip(identifiers, TILES.values(), strict=True))
    return CourseTiles(Rules().tiles.with_names(named, anticlockwise=anticlockwise), identifiers)


def _as_typed(name: str) -> Identifier:
    return int(name) if name.isdecimal() and str(int(name)) == name else name


def _of_box(box: TileSet, anticlockwise: bool) -> CourseTiles:
    plain = Rules().tiles
    if (box.counts, box.start) != (plain.counts, plain.start):
        raise RulesError('the checks use the base game: write "use base", then names and rotation')
    # Of several names for a kind, a word comes before a number, and a short one before a long.
    order = sorted(box.names.items(), key=lambda item: (item[0].isdecimal(), len(item[0])))
    names = {letter: letter for letter in TILES} | {tile.letter: name for name, tile in order[::-1]}
    if hidden := [letter for letter, name in names.items() if box.tile(name).letter != letter]:
        raise RulesError(f"tile {hidden[0]} needs a name, since its letter names another tile")
    box = box.with_names({}, anticlockwise=anticlockwise or box.anticlockwise)
    return CourseTiles(box, tuple(map(_as_typed, names.values())))


def course_tiles(names: TileNames, anticlockwise: bool) -> CourseTiles:
    try:
        if isinstance(names, str | TileSet):
            return _of_box(TileSet(names) if isinstance(names, str) else names, anticlockwise)
        if isinstance(names, Sequence):
            return _of_letters(_of_records(names), anticlockwise)
        if isinstance(names, Mapping):
            return _of_letters(names, anticlockwise)
        raise RulesError(f"give a dict, a list of records or a TileSet, not {type(names).__name__}")
    except RulesError as error:
        raise RulesError(f"tile_names: {error}") from None
