"""CSV files as spreadsheets save them, in any locale."""

import csv
import functools
import io
import itertools
import re
import unicodedata
from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple

from tilerules._errors import RulesError
from tilerules._text import one_line

_MOST_BYTES = 20 << 20
# A title may stand above the headings.
_LAST_HEADING_LINE = 20


class Row(NamedTuple):
    """A row's cells by their headings in lower case, and where it is, for messages."""

    cells: dict[str, str]
    place: str

    def get(self, heading: str) -> str:
        return self.cells.get(heading, "")

    def error(self, problem: str) -> RulesError:
        return RulesError(one_line(f"{self.place}: {problem}"))


def read_sheet(
    path: Path, has_headings: Callable[[Collection[str]], object], wanted: str
) -> list[Row]:
    """The rows that are not empty. `wanted` names the headings that `has_headings` looks for."""
    import chardet

    with path.open("rb") as file:
        data = file.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES or data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise RulesError(f"{path} is a workbook or is over 20 MB. Save the sheet as CSV")
    try:
        text = data.decode(chardet.detect(data)["encoding"] or "utf-8").removeprefix("\ufeff")
    except UnicodeError:
        raise RulesError(f"{path} cannot be read as text. Save it as CSV in UTF-8") from None
    for delimiter in ",;\t|":
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True
        )
        try:
            lines = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
        except csv.Error as error:
            raise RulesError(f"{path}, line {reader.line_num}: {error}") from None
        for index, (_, cells) in enumerate(lines[:_LAST_HEADING_LINE]):
            if has_headings(headings := [" ".join(cell.casefold().split()) for cell in cells]):
                return _rows(path, headings, lines[index:])
    raise RulesError(f"{path} needs a row with the headings {wanted}")


def _rows(path: Path, headings: list[str], lines: list[tuple[int, list[str]]]) -> list[Row]:
    rows = []
    for (last, _), (_, cells) in itertools.pairwise(lines):
        # Of two columns with one heading, the first counts.
        row = Row(dict(reversed([*zip(headings, cells, strict=False)])), f"{path}, line {last + 1}")
        if any(cells[len(headings) :]):
            raise row.error("it has more cells than headings. Put quotes round a cell with a comma")
        if any(cells) and [cell.casefold() for cell in cells] != headings:
            rows.append(row)
    return rows


@functools.lru_cache(maxsize=8192)
def same_name(name: str) -> str:
    """A name without what differs from list to list: case, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold()))


@functools.lru_cache(maxsize=8192)
def spellings(name: str) -> frozenset[str]:
    """The forms of a person's name. Lists differ in whether the family name comes first."""
    family, comma, given = name.partition(",")
    if not comma:
        given, _, family = name.strip().rpartition(" ")
    return frozenset(map(same_name, [name, given + family, family + given])) - {""}


@functools.lru_cache(maxsize=8192)
def same_id(text: str) -> str:
    """An id without what a spreadsheet does to one: leading zeros go, and ".0" comes."""
    number = re.fullmatch(r"'?0*(\d+)([.,]0+)?", text := text.strip())
    return number[1] if number else text.casefold()
