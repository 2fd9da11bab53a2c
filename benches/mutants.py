"""Every single small change to a Python file, found in its syntax tree and made in its text."""

import ast
import copy
import difflib
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import TypeVar

Node = TypeVar("Node", bound=ast.AST)

COMPARISONS: dict[type[ast.cmpop], list[ast.cmpop]] = {
    ast.Eq: [ast.NotEq(), ast.LtE(), ast.GtE()],
    ast.NotEq: [ast.Eq(), ast.Lt(), ast.Gt()],
    ast.Lt: [ast.LtE(), ast.Gt()],
    ast.LtE: [ast.Lt(), ast.GtE()],
    ast.Gt: [ast.GtE(), ast.Lt()],
    ast.GtE: [ast.Gt(), ast.LtE()],
    ast.In: [ast.NotIn()],
    ast.NotIn: [ast.In()],
    ast.Is: [ast.IsNot()],
    ast.IsNot: [ast.Is()],
}
ARITHMETIC: dict[type[ast.operator], list[ast.operator]] = {
    ast.Add: [ast.Sub()],
    ast.Sub: [ast.Add()],
    ast.Mult: [ast.Add(), ast.FloorDiv()],
    ast.FloorDiv: [ast.Mult(), ast.Mod()],
    ast.Mod: [ast.FloorDiv()],
    ast.BitOr: [ast.BitAnd()],
    ast.BitAnd: [ast.BitOr()],
}
PAIRS = [("min", "max"), ("any", "all"), ("x", "y"), ("dx", "dy"), ("a", "b"), ("sideA", "sideB")]
MISTAKEN_NAMES = dict(PAIRS) | {b: a for a, b in PAIRS} | {"set": "list", "sum": "any"}

# The letters of the tile tables. A typing error gives another letter of the same alphabet.
ALPHABETS = ["grc", "NESW"]
HALF_EDGES = ["Nw", "Ne", "En", "Es", "Se", "Sw", "Ws", "Wn"]
REMOVABLE = (
    ast.Assign | ast.AugAssign | ast.Expr | ast.Return | ast.Raise | ast.Break | ast.Continue
)


@dataclass(frozen=True)
class Mutant:
    path: Path
    text: str

    def diff(self) -> str:
        name = f"{self.path.parent.name}/{self.path.name}"
        old, new = self.path.read_text().splitlines(), self.text.splitlines()
        return "\n".join(difflib.unified_diff(old, new, name, name, n=2, lineterm=""))


def changed(node: Node, **fields: object) -> Node:
    result = copy.copy(node)
    vars(result).update(fields)
    return result


def other_strings(text: str) -> Iterator[str]:
    words = text.split()
    if words and set(words) <= set(HALF_EDGES):
        # By whole words: a misspelt one only crashes, which any grader notices.
        for at, word in enumerate(words):
            for new in [], [HALF_EDGES[HALF_EDGES.index(word) - 1]]:
                yield " ".join(words[:at] + new + words[at + 1 :])
        return
    if not text or not set(text) <= set(" ".join(ALPHABETS)):
        yield text + "N"
        return
    for at, letter in enumerate(text):
        before, after = text[:at], text[at + 1 :]
        yield before + after
        for alphabet in ALPHABETS:
            if letter in alphabet:
                yield before + alphabet[alphabet.index(letter) - 1] + after
        if letter.isupper() and after[:1].isupper():
            yield f"{before}{letter} {after}"


def other_constants(value: object) -> list[int | str]:
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value + 1, value - 1]
    return list(other_strings(value)) if isinstance(value, str) else []


def swaps(items: list[ast.expr]) -> Iterator[list[ast.expr]]:
    for at in range(len(items) - 1):
        yield [*items[:at], items[at + 1], items[at], *items[at + 2 :]]


def other_expressions(node: ast.expr) -> Iterator[ast.expr]:
    match node:
        case ast.Constant(value):
            yield from map(ast.Constant, other_constants(value))
        case ast.Name(name, ast.Load()) if name in MISTAKEN_NAMES:
            yield changed(node, id=MISTAKEN_NAMES[name])
        case ast.Compare(_, operators):
            for at, operator in enumerate(operators):
                for other in COMPARISONS[type(operator)]:
                    yield changed(node, ops=[*operators[:at], other, *operators[at + 1 :]])
        case ast.BinOp(left, sign, right):
            yield from (changed(node, op=other) for other in ARITHMETIC.get(type(sign), []))
            yield from (left, right)
        case ast.BoolOp(word, values):
            yield changed(node, op=ast.Or() if isinstance(word, ast.And) else ast.And())
            yield from values
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.Tuple(items, ast.Load()) | ast.List(items, ast.Load()):
            yield from (changed(node, elts=swapped) for swapped in swaps(items))
        case ast.Subscript(whole, ast.Slice(), ast.Load()):
            yield whole
        case ast.Call(ast.Name("list" | "dict" | "set" | "sorted"), [argument]):
            yield argument


def other_statements(node: ast.stmt) -> Iterator[ast.stmt]:
    if isinstance(node, REMOVABLE):
        yield ast.Pass()
    match node:
        case ast.Break():
            yield ast.Continue()
        case ast.Continue():
            yield ast.Break()
        case ast.AugAssign(target, sign, value):
            yield from (changed(node, op=other) for other in ARITHMETIC.get(type(sign), []))
            yield ast.Assign([target], value, lineno=node.lineno)


def conditions(node: ast.AST) -> list[ast.expr]:
    if isinstance(node, ast.If | ast.IfExp | ast.While):
        return [node.test]
    return node.ifs if isinstance(node, ast.comprehension) else []


def edits(node: ast.AST, skip: Collection[str]) -> Iterator[tuple[ast.expr | ast.stmt, str]]:
    """Each node that can be changed, with a text to put in its place."""
    match node:
        case ast.FunctionDef(name) if name in skip:
            return
        case ast.Expr(ast.Constant()) | ast.JoinedStr():
            return
        case ast.stmt():
            yield from ((node, ast.unparse(other)) for other in other_statements(node))
        case ast.expr():
            yield from ((node, f"({ast.unparse(other)})") for other in other_expressions(node))
    for test in conditions(node):
        yield from ((test, text) for text in (f"(not ({ast.unparse(test)}))", "True", "False"))
    if not isinstance(node, ast.Raise):  # No grader reads an error's message.
        for child in ast.iter_child_nodes(node):
            yield from edits(child, skip)


def mutants_of(path: Path, skip: Collection[str] = ()) -> list[Mutant]:
    """The distinct mutants of a file, leaving alone the functions named in `skip`."""
    source = path.read_bytes()  # The tree's columns count bytes.
    starts = [0, 0, *accumulate(map(len, source.splitlines(keepends=True)))]
    tree = ast.parse(source)
    found, seen = [], {ast.dump(tree)}
    for node, new in edits(tree, skip):
        assert node.end_lineno is not None and node.end_col_offset is not None
        before = source[: starts[node.lineno] + node.col_offset].decode()
        after = source[starts[node.end_lineno] + node.end_col_offset :].decode()
        text = before + new + after
        shape = ast.dump(ast.parse(text))
        if shape not in seen:
            seen.add(shape)
            found.append(Mutant(path, text))
    return found
