"""What a hand-out tells of an assignment."""

import textwrap
from collections.abc import Callable, Mapping, Sequence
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


class Brief(NamedTuple):
    sections: Sequence[Section]
    # The text of each file that students begin from.
    starters: Mapping[str, str] = {}
    # For a program: a case as its input and a right output, or None if it has no such form.
    sample: Callable[[Case], tuple[str, str] | None] | None = None


def stubs(members: Mapping[str, str], owner: str = "") -> str:
    """Functions that are still to be written; or with `owner`, a class of that name with them."""
    functions = []
    for signature, meaning in members.items():
        if owner:
            signature = signature.replace("(", "(self, ", 1).replace(", )", ")")
        doc = "\n    ".join(textwrap.wrap(meaning.replace("\\", "\\\\").replace('"', "'"), 80))
        functions.append(f'def {signature}:\n    """{doc}"""\n    raise NotImplementedError\n')
    if not owner:
        return "\n\n".join(functions)
    return f"class {owner}:\n" + textwrap.indent("\n".join(functions), "    ")
