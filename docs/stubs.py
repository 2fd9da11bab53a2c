"""Copies the extension's docstrings into its stubs, where editors read them.

Usage: python stubs.py FILE
"""

import ast
import inspect
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path

from tilerules import _native

Definition = ast.ClassDef | ast.FunctionDef


def definitions(body: list[ast.stmt], owner: object) -> Iterator[tuple[Definition, str]]:
    """Each public class and function of the stubs, with its docstring at run time."""
    for node in body:
        if isinstance(node, Definition) and not node.name.startswith("_"):
            member = getattr(owner, node.name)
            if text := inspect.getdoc(member):
                yield node, text
            yield from definitions(node.body, member)


def documented(stubs: str) -> str:
    lines = stubs.splitlines(keepends=True)
    # From the end, so that the line numbers stay right.
    for node, text in reversed(list(definitions(ast.parse(stubs).body, _native))):
        first, indent = node.body[0], " " * (node.col_offset + 4)
        # A line of 100 characters, with room for the quotes.
        width = 100 - len(indent) - 6
        text = "\n\n".join(
            paragraph if paragraph.startswith(">>>") else textwrap.fill(paragraph, width)
            for paragraph in text.split("\n\n")
        )
        prefix = "r" * ("\\" in text)
        opening = " " * text.startswith('"')
        ending = "\n" if "\n" in text else " " * text.endswith('"')
        docstring = textwrap.indent(f'{prefix}"""{opening}{text}{ending}"""\n', indent)
        if isinstance(first, ast.Expr):
            # An earlier docstring, or the "..." that ends a signature's line.
            signature = lines[first.lineno - 1][: first.col_offset].rstrip()
            lines[first.lineno - 1 : first.end_lineno] = [signature and signature + "\n", docstring]
        else:
            lines.insert(node.lineno, docstring)
    return "".join(lines)


if __name__ == "__main__":
    path = Path(sys.argv[1])
    path.write_text(documented(path.read_text("utf-8")), "utf-8")
