"""Ways to judge an answer, which `wire` has made plain data."""

from __future__ import annotations

import contextlib
import functools
import marshal
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from tilerules.grading._checks.calls import Call, Compare, Mismatch, Step
from tilerules.grading._checks.forms import PLAIN, Form, FormOf
from tilerules.grading._checks.values import in_order, show, simplified
from tilerules.grading._checks.wire import Opaque, is_table

# An answer that is longer than this, in characters, is hard to compare by eye.
_LONG = 60
REFUSED = 'assert got is False, "the call must be refused"'

_compiled = functools.lru_cache(maxsize=8192)(compile)


def mismatch_of(step: Step, expected: object, got: object) -> Mismatch | None:
    """How the answer to a step is wrong."""
    compare = step.compare if step.refusal is None else refused
    return judge(compare, step.call, expected, got) if compare else None


def judge(compare: Compare, call: Call, expected: object, got: object) -> Mismatch | None:
    """The right items in another kind of collection, such as a dict's keys, are a wrong type."""
    mismatch = compare(call, expected, got)
    if not mismatch or mismatch.is_only_form or (listed := _with_lists(got)) == got:
        return mismatch
    other = compare(call, expected, listed)
    return replace(mismatch, is_only_form=not other or other.is_only_form)


def _with_lists(value: Any) -> Any:
    if isinstance(value, Opaque) and value.items is not None:
        value = value.items
    if isinstance(value, dict):
        return {key: _with_lists(item) for key, item in value.items()}
    return type(value)(map(_with_lists, value)) if isinstance(value, (list, tuple)) else value


def refused(call: Call, cause: Any, got: Any) -> Mismatch | None:
    """A refusal's answer is False, however it was made."""
    if got is False:
        return None
    wanted = "a refusal, by raising an exception or by returning False"
    return Mismatch(wanted, show(got), REFUSED, hint=f"This call must be refused, because {cause}.")


def accepted(call: Call, expected: Any, got: Any) -> Mismatch | None:
    """A legal move may return anything but False."""
    if got is not False:
        return None
    wanted = "no refusal, because the move is legal"
    return Mismatch(wanted, "False, which refuses the move", "assert got is not False")


def something(call: Call, expected: Any, got: Any) -> Mismatch | None:
    """An object is the student's own design, so only None or not None is compared."""
    if expected is None:
        return exact(call, None, got)
    return Mismatch("an object", "None", "assert got is not None") if got is None else None


def exact(call: Call, expected: Any, got: Any) -> Mismatch | None:
    """Equal, and of the same types at every depth, but that an int will do for a float."""
    if got is expected or (got == expected and _is_plainly_alike(expected, got)):
        return None
    misfit = FormOf(expected).misfit(got, "answer")
    if not misfit and got == expected:
        return None
    meant, shown = _conformed(expected, got), (show(expected), show(got))
    is_hard_to_see = misfit or max(map(len, shown)) > _LONG
    hints = [_wrong_value(expected, meant, "answer") if is_hard_to_see else ""]
    condition = f"got == {shown[0]}"
    if misfit:
        hints, condition = [*hints, misfit.hint], f"{misfit.condition} and {condition}"
    if expected is None or isinstance(expected, bool):
        condition = f"got is {expected}"
    hint = " ".join(filter(None, hints))
    return Mismatch(*shown, f"assert {condition}, got", hint=hint, is_only_form=meant == expected)


def _is_plainly_alike(expected: Any, got: Any) -> bool:
    """Spares the commonest equal answers the making of a form."""
    if (kind := type(got)) is not type(expected):
        return False
    if kind is tuple:
        return all(map(_is_plainly_alike, expected, got))
    if kind is set:
        return is_table(got) and is_table(expected)
    return kind is str or got is expected or is_identical(expected, got)


def is_identical(expected: Any, got: Any) -> bool:
    """Whether values, types and order all agree. `marshal` shows it far sooner than a form."""
    try:
        return marshal.dumps(expected, 2) == marshal.dumps(got, 2)
    except ValueError:
        return False


def _conformed(expected: Any, got: Any) -> Any:
    """The answer in the types of the right one, as far as its meaning is plain."""
    if isinstance(expected, bool):
        return bool(got) if got in (None, 0, 1) else got
    if got is None and isinstance(expected, (list, tuple, set, dict)):
        return type(expected)()
    if isinstance(expected, (list, tuple)) and isinstance(got, (list, tuple)):
        return type(expected)([*map(_conformed, expected, got), *got[len(expected) :]])
    if isinstance(expected, dict) and isinstance(got, dict):
        return {key: _conformed(expected.get(key), item) for key, item in got.items()}
    if isinstance(expected, set) and isinstance(got, (list, tuple)):
        like = next(iter(expected), None)
        with contextlib.suppress(TypeError):
            if len(items := {_conformed(like, item) for item in got}) == len(got):
                return items
    return got


def _wrong_value(expected: Any, got: Any, place: str) -> str:
    """Points to where two answers part, among the parts whose types are right."""
    if isinstance(expected, tuple) and isinstance(got, tuple) and len(got) == len(expected):
        places = (f"{place}[{index}]" for index in range(len(got)))
        return next(filter(None, map(_wrong_value, expected, got, places)), "")
    if expected == got or not FormOf(expected).fits(got):
        return ""
    if isinstance(expected, set):
        parts = [("Missing", expected - got), ("Not expected", got - expected)]
        return " ".join(f"{word}: {_few(items)}." for word, items in parts if items)
    if not isinstance(expected, list):
        return "" if place == "answer" else f"{place} should be {show(expected)}, not {show(got)}."
    for index, found in enumerate(got[: len(expected)]):
        if found != expected[index]:
            return f"Item {index} should be {show(expected[index])}, not {show(found)}."
    return f"It should have {len(expected)} items, not {len(got)}."


def _few(items: set[Any]) -> str:
    more = f" and {len(items) - 4} more" if len(items) > 4 else ""
    return ", ".join(map(show, in_order(items)[:4])) + more


class ByViews:
    """Judges an answer by views, each a name and an expression about `got`, such as "sorted(got)".

    A view is text so that the repro can assert the very expression that was compared. `preamble`
    is run before them. Without a `form`, types are free, but that a bool is no number.
    """

    def __init__(
        self, views: Sequence[tuple[str, str]], form: Form | None = None, preamble: str = ""
    ) -> None:
        self.views, self.form, self.preamble = views, form, preamble

    def __call__(self, call: Call, expected: Any, got: Any) -> Mismatch | None:
        misfit = self.form.misfit(got) if self.form else None
        right, given = {"got": expected}, {"got": got}
        exec(preamble := _compiled(self.preamble, "<comparison>", "exec"), right)
        for part, expression in self.views:
            code = _compiled(expression, "<comparison>", "eval")
            wanted, is_comparable = eval(code, right), True
            try:
                if len(given) == 1:
                    exec(preamble, given)
                found = eval(code, given)
            except (TypeError, LookupError, AttributeError, ValueError, ArithmeticError):
                found, is_comparable, misfit = got, False, misfit or PLAIN.misfit(got)
            if misfit and not is_comparable:
                return misfit.mismatch()
            if found != wanted or not is_comparable:
                lines = [misfit.mismatch().assertion if misfit else "", self.preamble]
                lines.append(f"assert ({expression}) == {show(wanted)}")
                assertion, hint = "\n".join(filter(None, lines)), misfit.hint if misfit else ""
                return Mismatch(show(wanted), show(found), assertion, part, hint)
            if not (self.form or misfit):
                form = FormOf(simplified(wanted), takes_floats=True)
                misfit = form.misfit(simplified(found), expression, f"({expression})")
        return replace(misfit.mismatch(), is_only_form=True) if misfit else None


def by_view(expression: str, part: str = "", form: Form | None = None) -> ByViews:
    _compiled(expression, "<comparison>", "eval")
    return ByViews([(part, expression)], form)


def worst(mismatches: Iterable[Mismatch | None]) -> Mismatch | None:
    """The first wrong value, or else the first wrong type."""
    return min(filter(None, mismatches), key=lambda found: found.is_only_form, default=None)
