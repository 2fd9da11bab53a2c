"""What a hand-out tells of an assignment."""

import textwrap
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from tilerules.grading._checks.calls import Case


class Section(NamedTuple):
    heading: str
    # Paragraphs, in which `backquotes` mark code.
    text: Sequence[str] = ()
    # Each function or value as code, with its meaning.
    members: Mapping[str, str] = {}
    # Each picture's caption, its SVG, and what it shows in words.
    pictures: Sequence[tuple[str, str, str]] = ()
    # The members and captions that an earlier part of the project did not have.
    new: Collection[str] = ()


class Brief(NamedTuple):
    sections: Sequence[Section]
    # The text of each file that students begin from.
    starters: Mapping[str, str] = {}
    # For a program: a case as its input and a right output, or None if it has no such form.
    sample: Callable[[Case], tuple[str, str] | None] | None = None
    # For a program: a case and its right answer, in words.
    story: Callable[[Case], str] | None = None
    # Paragraphs that say how to use the starter files, where that is not simply to fill them in.
    first_steps: Sequence[str] = ()
    # The checks that an earlier part of the project did not have.
    new_checks: Collection[str] = ()


def _stub(signature: str, meaning: str) -> str:
    doc = "\n    ".join(textwrap.wrap(meaning.replace("\\", "\\\\").replace('"', "'"), 80))
    return f'def {signature}:\n    """{doc}"""\n    raise NotImplementedError\n'


def method_stubs(members: Mapping[str, str]) -> str:
    """Methods that are still to be written, indented for a class."""
    methods = (
        _stub(signature.replace("(", "(self, ", 1).replace(", )", ")"), meaning)
        for signature, meaning in members.items()
    )
    return textwrap.indent("\n".join(methods), "    ")


def stubs(members: Mapping[str, str], owner: str = "") -> str:
    """Functions that are still to be written; or with `owner`, a class of that name with them."""
    if owner:
        return f"class {owner}:\n{method_stubs(members)}"
    return "\n\n".join(_stub(*member) for member in members.items())
