"""The lists that `analyze` returns, which show as tables."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from tilerules import _native, carcassonne
from tilerules._text import counted, one_line
from tilerules.bots._ranking import RankedMove
from tilerules.bots._words import TurnWords, turns_in_words

_USUAL_ROWS = 10

Table = Sequence[Sequence[str]]


def _as_html(table: Table, note: str) -> str:
    """The first row is the heading."""

    def row(cells: Sequence[str], tag: str) -> str:
        opening = f'<{tag} style="text-align:left;padding:0.2em 0.6em">'
        return "".join(
            ["<tr>", *(f"{opening}{escape(one_line(c))}</{tag}>" for c in cells), "</tr>"]
        )

    parts = [f"<p>{escape(note)}</p>"] if note else []
    if table:
        body = "".join(row(cells, "td") for cells in table[1:])
        parts.insert(0, f"<table><thead>{row(table[0], 'th')}</thead><tbody>{body}</tbody></table>")
    # These classes keep a notebook's MathJax out of players' names.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _as_lines(table: Table) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return ["  ".join(map(str.ljust, cells, widths)).rstrip() for cells in table]


def _basis(is_exact: bool) -> str:
    return "exact" if is_exact else "estimate"


class _Records(list[Any]):
    """A list that knows the game of its records. Given other items, it shows as any list does."""

    def __init__(self, records: Iterable[Any] = (), game: Any = None, is_slice: bool = False):
        """`dataclasses.asdict` and the like make a list of this type from its items alone."""
        super().__init__(records)
        self._game, self._is_slice = game, is_slice
        # They are kept so that their ids stay theirs.
        self._own = {id(record): record for record in self}

    def _has_own_records(self) -> bool:
        return self._game is not None and all(id(record) in self._own for record in self)

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        if isinstance(index, slice) and self._has_own_records():
            return type(self)(found, self._game, is_slice=True)
        return found

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds a plain list, so it names no private class and no hidden tile."""
        return list, (list(self),)

    def __str__(self) -> str:
        return "\n".join(map(one_line, self._lines())) if self._has_own_records() else repr(self)

    def _repr_html_(self) -> str | None:
        return _as_html(*self._table()) if self._has_own_records() else None

    def _table(self) -> tuple[Table, str]:
        """The heading and the rows, and a note to go below them."""
        raise NotImplementedError

    def _lines(self) -> list[str]:
        table, note = self._table()
        return _as_lines(table) + ([note] if note else [])


def _loss(move: RankedMove, form: str) -> str:
    loss, low, high = (format(one, form) for one in (move.loss, move.loss_low, move.loss_high))
    return loss if low == high else f"{loss} ({low} to {high})"


class Ranking(_Records):
    """`RankedMove`s. It shows the first few, and a slice of it shows all of its own."""

    def _table(self) -> tuple[Table, str]:
        has_points = isinstance(self._game, carcassonne.Game)
        heading = "lead" if self._game.seats == 2 else "lead over average"
        figures = [heading, "points lost"] if has_points else ["chance lost"]
        table = [["rank", "chance to win", *figures, "accuracy", "move"]]
        shown = list(self)[: None if self._is_slice else _USUAL_ROWS]
        for one in shown:
            # Adding 0.0 takes the sign off a negative zero.
            lead = f"{round(one.value, 1) + 0.0:+.1f}"
            figures = [lead, _loss(one, ".1f")] if has_points else [_loss(one, ".0%")]
            move = _native.move_words(self._game, one.move)
            table.append(
                [str(one.rank), f"{one.win_chance:.0%}", *figures, _basis(one.exact), move]
            )
        rest = len(self) - len(shown)
        return table, f"The list has {counted(rest, 'more move')}." if rest else ""


class JudgedTurns(_Records):
    """`TurnLoss`es. It shows the costly ones, the worst first."""

    def _costly(self) -> list[TurnWords]:
        return turns_in_words(self._game, _native.worst_first([one for one in self if one.costly]))

    def _table(self) -> tuple[Table, str]:
        rows = [
            [str(turn.turn), name, cost, _basis(turn.exact), move, best, turn.reason]
            for turn, name, move, cost, best in self._costly()
        ]
        heading = ["turn", "player", "lost", "accuracy", "costly move", "better move", "reason"]
        return ([heading, *rows], "") if rows else ([], _native.NO_COSTLY_MOVE)

    def _lines(self) -> list[str]:
        """A terminal is too narrow for the table."""
        lines = []
        for turn, name, move, cost, best in self._costly():
            lines += [
                f"turn {turn.turn:2}: {name} lost {cost} [{_basis(turn.exact)}]",
                f"  played: {move}",
                f"  better: {best}",
                f"  {turn.reason}",
            ]
        return ["Costly moves, the worst first:", *lines] if lines else [_native.NO_COSTLY_MOVE]
