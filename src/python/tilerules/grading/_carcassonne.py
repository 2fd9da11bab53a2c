"""Grading one Carcassonne submission."""

import contextlib
import os
import tempfile
import textwrap
from dataclasses import replace
from pathlib import Path

from tilerules import _checked
from tilerules._text import printable
from tilerules.generators._builder import Face, course_faces
from tilerules.grading import _catalog
from tilerules.grading._catalog import Plan
from tilerules.grading._child import Limits
from tilerules.grading._results import Check, Report
from tilerules.grading._runner import Failure, OutOfTime, Runner
from tilerules.grading._script import NEW_MAP, Script, Step, as_program, solve
from tilerules.grading._submission import Unusable, unpack
from tilerules.grading._tile_cases import METHODS, Style, questions
from tilerules.grading._worker import show

_ISLAND_OFFSET = 200
_LEGEND = "(# city, - and | road, . grass; the numbers name the tiles; north is up)"


def grade_carcassonne(
    path: str | os.PathLike[str],
    *,
    part: str = "long-b",
    seed: int = 0,
    timeout: float = Limits.seconds,
    memory: int = Limits.megabytes,
) -> Report:
    """Grades a folder or zip that holds carcassonne_tile.py and carcassonne_map.py.

    `part` is short-a, long-a, short-b or long-b. `timeout` is the seconds allowed for one call,
    and `memory` is in MB. The same seed gives the same grade.
    """
    plans, seed, limits = _catalog.plans(part), _checked.seed(seed), Limits(timeout, memory)
    Path(path).stat()
    with tempfile.TemporaryDirectory(prefix="tilerules-", ignore_cleanup_errors=True) as scratch:
        try:
            folder = unpack(Path(path), Path(scratch))
        except Unusable as problem:
            checks = [
                Check(plan.name, plan.weight, False, printable(str(problem))) for plan in plans
            ]
        else:
            with contextlib.closing(Runner(folder, limits)) as runner:
                grading = _Grading(runner, seed, course_faces(_catalog.PARTS[part]))
                checks = [grading.check(plan) for plan in plans]
    return Report(os.fspath(path), tuple(checks))


class _Grading:
    """Runs the checks in order. Later ones step round the faults that earlier ones found."""

    def __init__(self, runner: Runner, seed: int, faces: tuple[Face, ...]) -> None:
        self.runner = runner
        self.seed = seed
        self.style = self.plain_style = Style(faces)
        self.imports: dict[str, Failure | None] = {}
        self.passed: set[str] = set()
        self.faulty_methods: set[str] = set()

    def check(self, plan: Plan) -> Check:
        try:
            message, repro = self._import_problem(plan) or self._problem(plan) or ("", "")
        except OutOfTime:
            message, repro = "the submission is too slow: its time ran out before this check", ""
        if not message:
            self.passed.add(plan.name)
        elif plan.method:
            self.faulty_methods.add(plan.method)
        return Check(plan.name, plan.weight, not message, printable(message), repro)

    def _import_problem(self, plan: Plan) -> tuple[str, str] | None:
        for module in ["carcassonne_tile", "carcassonne_map"][: 1 + plan.needs_map]:
            if module not in self.imports:
                self.imports[module] = self.runner.try_import(module)
            if failure := self.imports[module]:
                repro = as_program([f"import {module}"], catch_exit=failure.kind == "exit")
                return f"importing {module} {failure.got}{_printed(failure)}", repro
        return None

    def _problem(self, plan: Plan) -> tuple[str, str] | None:
        self._adapt_before(plan)
        for script in self._scripts(plan):
            if failure := self.runner.run(script):
                failure = self.runner.shrink(failure, may_force=_catalog.ADD_FORCED in self.passed)
                return _explain(failure), failure.script.repro(catch_exit=failure.kind == "exit")
        return None

    def _scripts(self, plan: Plan) -> list[Script]:
        """If stepping round faults leaves too little to ask, the check is asked in full."""
        full = _catalog.scripts(plan, self.seed, self.plain_style)
        if plan.method or self.style == self.plain_style:
            return full
        adapted = _catalog.scripts(plan, self.seed, self.style)
        return adapted if 2 * len(adapted) >= len(full) else full

    def _adapt_before(self, plan: Plan) -> None:
        style = self.style
        if plan.name == _catalog.ROTATE_KEEPS and self.faulty_methods:
            self.style = self._sound_tiles()
        elif plan.name == _catalog.ROTATE_TURNS:
            self.style = replace(
                style, copy_before_rotating=_catalog.ROTATE_KEEPS not in self.passed
            )
        elif plan.name == _catalog.ADD_FITS:
            if _catalog.ROTATE_TURNS not in self.passed:
                style = replace(style, faces=self._sound(style.faces, style.methods) or style.faces)
            if Face(1, 0) not in style.faces and self._can_force():
                style = replace(style, offset=_ISLAND_OFFSET)
            self.style = style
        elif _catalog.ADD_FORCED in self.passed and _catalog.ADD_FITS not in self.passed:
            self.style = replace(style, force_adds=True)

    def _can_force(self) -> bool:
        add = Step(f"m.add({_ISLAND_OFFSET}, 0, tile01, confirm=False)", asked=False)
        script = solve([NEW_MAP, add, Step(f"m.get({_ISLAND_OFFSET}, 0) is not None")])
        return script is not None and not self.runner.run(script)

    def _sound_tiles(self) -> Style:
        """Leaves out the few tiles that are wrong; or, if most are, the methods that are."""
        faces = self.style.faces
        upright = tuple(face for face in faces if face.turns == 0)
        others = tuple(method for method in METHODS if method not in self.faulty_methods)
        if sound := self._sound(upright, METHODS):
            return Style(tuple(face for face in faces if Face(face.number, 0) in sound))
        return Style(faces, others or METHODS)

    def _sound(self, faces: tuple[Face, ...], methods: tuple[str, ...]) -> tuple[Face, ...]:
        """The faces that answer rightly; none if under half do, or if one runs out of time."""
        sound = []
        for face in faces:
            script = solve(questions(face, methods, self.style.spell(face)))
            failure = script and self.runner.run(script)
            if failure and failure.kind == "limit":
                return ()
            sound += [face] * (not failure)
        return tuple(sound) if 2 * len(sound) >= len(faces) else ()


def _printed(failure: Failure) -> str:
    printed = failure.printed.rstrip()
    return "\n\nIt printed:\n" + textwrap.indent(printed, "  ") if printed else ""


def _explain(failure: Failure) -> str:
    script = failure.script
    if failure.on_import:
        return f"{script.setup.splitlines()[-1]} {failure.got}{_printed(failure)}"
    step, expected = script.steps[-1], script.answers[-1]
    lines = [
        f"{step.code} " + ("gave the wrong answer" if failure.kind == "wrong" else failure.got)
    ]
    if step.asked:
        lines.append(f"  expected: {show(expected)}")
        lines.append("  got:      " + (failure.got if failure.kind == "wrong" else "no answer"))
    if failure.kind == "wrong" and expected is not None and failure.type != type(expected).__name__:
        lines.append(f"  The answer must be of type {type(expected).__name__}, not {failure.type}.")
    before = solve(script.steps[:-1])
    if before and before.final_map:
        lines += ["", f"The map before that call {_LEGEND}:", before.final_map._course_diagram()]
    elif script.tile and failure.kind == "wrong":
        lines += [
            "",
            "The tile should look like this (# city, - and | road, . grass):",
            script.tile,
        ]
    return "\n".join(lines) + _printed(failure)
