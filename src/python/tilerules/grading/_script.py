"""A test case as a few lines of Python, with the answers that our rules give.

The student's modules run the same lines and conditions that the repro shows, so a repro fails
exactly where the check did.
"""

import copy
import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from tilerules import carcassonne
from tilerules._errors import RulesError
from tilerules.generators._builder import Face
from tilerules.grading._worker import compiled, show

_NAMES = {
    name: getattr(carcassonne, name) for name in carcassonne.__all__ if name.startswith("tile")
}


class Step(NamedTuple):
    """An expression about the map `m` or the tiles. Only the value of an asked step is checked."""

    code: str
    asked: bool = True

    @property
    def forced(self) -> "Step":
        """An unasked add with `confirm=False`; any other step as it is."""
        if self.asked or not self.code.startswith("m.add(") or "=" in self.code:
            return self
        return Step(f"{self.code[:-1]}, confirm=False)", asked=False)


NEW_MAP = Step("m = CarcassonneMap()", asked=False)


def _condition(expected: object) -> str:
    if expected is None or isinstance(expected, bool):
        return f"got is {expected}"
    if isinstance(expected, tuple):
        return f"isinstance(got, tuple) and got == {show(expected)} and got[0] is {expected[0]}"
    kind = "(set, frozenset)" if isinstance(expected, set) else type(expected).__name__
    return f"isinstance(got, {kind}) and got == {show(expected)}"


@dataclass(frozen=True)
class Script:
    steps: tuple[Step, ...]
    answers: tuple[object, ...]
    final_map: carcassonne.CarcassonneMap | None

    @functools.cached_property
    def setup(self) -> str:
        code = " ".join(step.code for step in self.steps)
        lines = ["from copy import deepcopy"] * ("deepcopy" in code)
        lines += ["from carcassonne_map import CarcassonneMap"] * (self.final_map is not None)
        if tiles := sorted(set(re.findall(r"tile\d\d", code))):
            lines.append("from carcassonne_tile import " + ", ".join(tiles))
        return "\n".join(lines)

    @functools.cached_property
    def lines(self) -> list[tuple[str, str | None]]:
        """Each step's code, and the condition on its value."""
        pairs = zip(self.steps, self.answers, strict=True)
        return [(step.code, _condition(answer) if step.asked else None) for step, answer in pairs]

    @property
    def tile_count(self) -> int:
        return len(self.final_map or ())

    @property
    def tile(self) -> str:
        """A text picture of the tile that the last step asks about, if it asks about one."""
        found = re.match(r"(?:deepcopy\()?tile(\d\d)\)?((?:\.rotate\(\))*)\.", self.steps[-1].code)
        if not found:
            return ""
        tile = Face(int(found[1]), found[2].count("rotate") % 4).tile
        return tile.to_text().replace(f"{tile.letter}{tile.rotation}", found[1])

    def repro(self, *, catch_exit: bool) -> str:
        """A program that asserts the last step's value."""
        body = [code for code, _ in self.lines]
        if self.lines and self.lines[-1][1]:
            body[-1:] = [f"got = {body[-1]}", f"assert {self.lines[-1][1]}, got"]
        return as_program([*self.setup.splitlines(), "", *body], catch_exit=catch_exit)


def as_program(lines: list[str], *, catch_exit: bool) -> str:
    if catch_exit:
        # exit() would end the repro with a status that looks like success.
        body = [f"    {line}" for line in lines if line]
        lines = [
            "try:",
            *body,
            "except SystemExit:",
            '    raise AssertionError("exit() was called")',
        ]
    return "\n".join(lines).strip() + "\n"


def solve(steps: Sequence[Step]) -> Script | None:
    """The steps with our answers, or None if one of them asks what the course leaves open."""
    names: dict[str, Any] = {**_NAMES, "deepcopy": copy.deepcopy}
    answers: list[object] = []
    for step in steps:
        if step == NEW_MAP:
            names["m"] = carcassonne.CarcassonneMap()
            answers.append(None)
            continue
        before = len(names.get("m", ()))
        try:
            answers.append(eval(compiled(step.code, "eval"), names))
        except (RulesError, AttributeError, NameError):
            return None
        builds = step.code.startswith("m.add(") and "tryOnly" not in step.code
        must_add = builds and (not step.asked or "confirm=False" in step.code)
        if must_add and len(names["m"]) == before:
            return None
    return Script(tuple(steps), tuple(answers), names.get("m"))
