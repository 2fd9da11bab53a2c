"""CSV files as spreadsheets save them, in any locale."""

import contextlib
import csv
import io
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from tilerules._errors import FormatError, RulesError
from tilerules._native import decode
from tilerules._text import one_line

_MOST_BYTES = 20 << 20
# A title may stand above the headings.
_LAST_HEADING_LINE = 20


class Row(NamedTuple):
    """A row's cells, with the sheet's headings in lower case, and where it is, for messages."""

    headings: Mapping[str, Sequence[int]]
    cells: Sequence[str]
    place: str

    def get(self, heading: str) -> str:
        found = {self.cells[at] for at in self.headings.get(heading, ()) if at < len(self.cells)}
        if len(found - {""}) > 1:
            raise self.error(f"two columns have the heading {heading}, and their values differ")
        return max(found, default="")

    def error(self, problem: str) -> RulesError:
        return RulesError(one_line(f"{self.place}: {problem}"))


def read_sheet(
    path: Path, has_headings: Callable[[Collection[str]], object], wanted: str
) -> list[Row]:
    """The rows that are not empty. `wanted` names the headings that `has_headings` looks for."""
    with path.open("rb") as file:
        data = file.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES or data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise RulesError(
            f"{path} is a workbook, such as an Excel file, or is over 20 MB. Save the sheet as "
            "CSV UTF-8"
        )
    try:
        lines = io.StringIO(decode(data), newline="").readlines()
    except FormatError as error:
        raise RulesError(f'{path}, {error}. In a spreadsheet, choose "CSV UTF-8"') from None
    for first, line in enumerate(lines[:_LAST_HEADING_LINE]):
        for delimiter in ",;\t|":
            with contextlib.suppress(csv.Error):
                cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
                if has_headings([*map(as_heading, cells)]):
                    return _rows(path, _numbered(path, lines, first, delimiter))
    raise RulesError(f"{path} needs a row with the headings {wanted}")


def as_heading(text: str) -> str:
    return " ".join(text.casefold().split())


def _numbered(
    path: Path, lines: Sequence[str], first: int, delimiter: str
) -> Iterator[tuple[int, list[str]]]:
    """Each row's cells, with the line on which it begins."""
    reader = csv.reader(lines[first:], delimiter=delimiter, skipinitialspace=True, strict=True)
    number = first + 1
    try:
        for cells in reader:
            yield number, [cell.strip() for cell in cells]
            number = first + reader.line_num + 1
    except csv.Error:
        raise RulesError(
            f"{path}, line {number}: a quote is not closed at the end of its cell. "
            'Inside quotes, write a quote twice: ""'
        ) from None


def _rows(path: Path, numbered: Iterator[tuple[int, list[str]]]) -> list[Row]:
    names, headings, rows = [*map(as_heading, next(numbered)[1])], dict[str, list[int]](), []
    for at, name in enumerate(names):
        headings.setdefault(name, []).append(at)
    # A spreadsheet pads the headings with empty cells, to the width of the widest row.
    width = max(at for at, name in enumerate(names) if name) + 1
    for number, cells in numbered:
        row = Row(headings, cells, f"{path}, line {number}")
        if any(cells[width:]):
            raise row.error(
                "it has more cells than headings. Put quotes around a cell that contains a comma"
            )
        if any(cells) and [*map(as_heading, cells)] != names:
            rows.append(row)
    return rows


def same_name(name: str) -> str:
    """A name without what differs from list to list: case, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold()))


def spellings(name: str) -> frozenset[str]:
    """The forms of a person's name. Lists differ in whether the family name comes first."""
    family, comma, given = name.partition(",")
    if not comma:
        given, _, family = name.strip().rpartition(" ")
    return frozenset(map(same_name, [name, given + family, family + given])) - {""}


def same_id(text: str) -> str:
    """An id without what a spreadsheet does to one: leading zeros go, and ".0" comes."""
    number = re.fullmatch(r"'?0*(\d+)([.,]0+)?", text := text.strip())
    return number[1] if number else text.casefold()
