"""A student's own trace beside the right one."""

import itertools
import os
from html import escape
from types import ModuleType
from typing import Any, NamedTuple

from tilerules._errors import RulesError
from tilerules._text import clipped
from tilerules._views.questions import Question
from tilerules._views.view import paragraph
from tilerules.carcassonne import CarcassonneMap

Source = str | os.PathLike[str] | ModuleType

# Of a trace that goes on for too long, this many further steps are shown.
_MOST_EXTRA = 5
_NOTHING = object()
_FILES = ("carcassonne_map.py", "carcassonne_tile.py")


class Comparison(NamedTuple):
    html: str = ""
    # Where the first difference is.
    square: tuple[int, int] | None = None
    is_right: bool = False


def folder_of(solution: Source) -> str:
    if isinstance(solution, ModuleType):
        if not (file := getattr(solution, "__file__", None)):
            raise RulesError(f"solution: the module {solution.__name__} has no file")
        solution = file
    if not isinstance(solution, str | os.PathLike):
        kind = type(solution).__name__
        raise TypeError(f"solution must be your module carcassonne_map, or its folder, not {kind}")
    if os.path.isdir(path := os.path.abspath(solution)):
        return path
    if not os.path.exists(path):
        raise RulesError(f"solution: there is no folder or file {path}")
    if (name := os.path.basename(path)) not in _FILES:
        raise RulesError(
            f"solution: {name} would not be run. Your files must be named {' and '.join(_FILES)}"
        )
    return os.path.dirname(path)


def _rows(right: Any, got: Any) -> list[tuple[str, Any, Any]]:
    """A label, the right value and the student's; none if their answer has another shape."""
    if isinstance(right, list):
        if not isinstance(got, list | tuple):
            return []
        pairs = itertools.zip_longest(right, got[: len(right) + _MOST_EXTRA], fillvalue=_NOTHING)
        return [(f"step {number}", *pair) for number, pair in enumerate(pairs, 1)]
    is_pair = isinstance(got, list | tuple) and len(got) == 2
    if not is_pair or not isinstance(got[1], set | frozenset | list | tuple):
        return []
    edges, own = sorted(right[1]), [_as_tuple(edge) for edge in got[1]]
    extra = sorted((edge for edge in own if edge not in edges), key=repr)[:_MOST_EXTRA]
    return [
        *(("edge", edge, edge if edge in own else _NOTHING) for edge in edges),
        *(("edge", _NOTHING, edge) for edge in extra),
        ("complete", right[0], got[0]),
    ]


def _as_tuple(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


def _square(*values: Any) -> tuple[int, int] | None:
    for value in map(_as_tuple, values):
        at = value[:2] if isinstance(value, tuple) else ()
        if len(at) == 2 and all(type(one) is int and abs(one) < 2**62 for one in at):
            return at[0], at[1]
    return None


def _cell(value: object) -> str:
    return "nothing" if value is _NOTHING else f"<code>{escape(clipped(repr(value), 60))}</code>"


def _side_by_side(method: str, right: Any, got: Any, hint: str | None, used: str) -> Comparison:
    """`hint` is None if the answer is right. `used` is HTML that names the files."""
    rows = _rows(right, got)
    wrong = next((row for row in rows if row[1] != _as_tuple(row[2])), None)
    if hint is None:
        words = f"Your {method} gives the same."
    elif wrong:
        words = f"Your {method} differs. The first difference is marked in red."
    else:
        words = hint if rows else f"Your {method} gives {clipped(repr(got), 200)}. {hint}"
    table = "".join(
        ('<tr class="tilerules-wrong">' if row is wrong else "<tr>")
        + f"<td>{row[0]}</td><td>{_cell(row[1])}</td><td>{_cell(row[2])}</td></tr>"
        for row in rows
    )
    table = table and f"<table><tr><td></td><th>right</th><th>yours</th></tr>{table}</table>"
    return Comparison(paragraph(words) + used + table, _square(*wrong[1:]) if wrong else None)


def compare(folder: str, land: CarcassonneMap, question: Question) -> Comparison:
    # The grader is slow to import, and most editors never need it.
    from tilerules.grading._assignments.carcassonne.tracing import asking

    try:
        case = asking.case_of(land, *question)
        (answers, no_answer, printed, _), files = asking.attempt(folder, case)
    except RulesError as error:
        return Comparison(paragraph(f"Your code cannot be asked this: {error}"))
    used = paragraph(f"Files run: {', '.join(files)}")
    output = f"<p>It printed:</p><pre>{escape(printed)}</pre>" if printed else ""
    if no_answer:
        call = no_answer.subject or ("" if no_answer.at_start else case.sources[len(answers)])
        words = f"Your code gave no answer: {call} {no_answer}\n{no_answer.details}"
        return Comparison(f'{used}<pre role="alert">{escape(words.strip())}</pre>{output}')
    step, right = case.steps[-1], case.answers[-1]
    mismatch = step.compare and step.compare(step.call, right, answers[-1])
    hint = mismatch.hint if mismatch else None
    shown = _side_by_side(question.method, right, answers[-1], hint, used)
    return Comparison(shown.html + output, shown.square, not mismatch)
