"""The Tsuro administrator's protocols: some lines of XML in, and the answer's lines out."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import IO, Any

from tilerules._errors import FormatError, RulesError
from tilerules._native import MAX_TEXT_BYTES, Board, Player, Tile, from_xml, to_xml

REQUEST = ("pile", "players", "eliminated", "board", "tile")
ANSWER = ("pile", "players", "eliminated", "board", "winners")
QUESTION = ("player", "board", "tile")

# The course's XML has no such element. Only the answer to `legal-play?` needs it.
_TRUE = re.compile(rb"(\xef\xbb\xbf)?\s*<true\s*(/>|>\s*</true\s*>)\s*")


def _list_of(kind: type) -> Callable[[object], bool]:
    return lambda value: isinstance(value, list) and all(isinstance(item, kind) for item in value)


_SHAPES: dict[str, tuple[str, Callable[[object], bool]]] = {
    "pile": ("a <list> of tiles", _list_of(Tile)),
    "players": ("a <list> of players", _list_of(Player)),
    "eliminated": ("a <list> of players", _list_of(Player)),
    "player": ("a player", lambda value: isinstance(value, Player)),
    "verdict": ("<true> or <false>", lambda value: isinstance(value, bool)),
    "board": ("a <board>", lambda value: isinstance(value, Board)),
    "tile": ("a <tile>", lambda value: isinstance(value, Tile)),
    "winners": (
        "<false> or a <list> of players",
        lambda value: value is False or _list_of(Player)(value),
    ),
}


def read_value(role: str, line: bytes) -> Any:
    """The value of a line that must be the pile, the players, and so on."""
    try:
        value = True if role == "verdict" and _TRUE.fullmatch(line) else from_xml(line)
    except FormatError as error:
        raise FormatError(str(error).removeprefix("line 1, ")) from None
    wanted, fits = _SHAPES[role]
    if not fits(value):
        raise FormatError(f"expected {wanted}")
    return value


def write_values(values: Iterable[Any]) -> str:
    return "".join(f"{'<true></true>' if value is True else to_xml(value)}\n" for value in values)


def filled_lines(stream: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    """The lines that are not blank, numbered. An overlong one is cut, but stays over the limit."""
    for number, line in enumerate(iter(lambda: stream.readline(MAX_TEXT_BYTES + 3), b""), 1):
        if len(line) > MAX_TEXT_BYTES + 2:
            yield number, line
        elif line.removeprefix(b"\xef\xbb\xbf").strip():
            yield number, line.rstrip(b"\r\n")


def serve(
    requests: IO[bytes],
    answers: IO[bytes],
    noun: str,
    roles: Sequence[str],
    answer: Callable[..., Iterable[Any]],
) -> None:
    """Reads a line for each role and writes their `answer`, until the input ends."""
    values: list[Any] = []
    for number, line in filled_lines(requests):
        role = roles[len(values)]
        try:
            values.append(read_value(role, line))
        except FormatError as error:
            raise FormatError(f"line {number} (the {role}): {error}") from None
        if len(values) == len(roles):
            try:
                answers.write(write_values(answer(*values)).encode())
            except RulesError as error:
                raise RulesError(f"the {noun} that ends on line {number}: {error}") from None
            answers.flush()
            values.clear()
    if values:
        raise FormatError(
            f"the input ends inside a {noun}: the {roles[len(values)]} line is missing"
        )
