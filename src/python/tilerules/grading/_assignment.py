"""An assignment: what is handed in, a right solution, the checks, and how solutions are run."""

from __future__ import annotations

import difflib
import fnmatch
import functools
import json
import math
import numbers
import os
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from tilerules import _checked
from tilerules._archives import Node, node_at
from tilerules._errors import RulesError
from tilerules._files import write_new
from tilerules._progress import Watcher
from tilerules._text import command_line, counted
from tilerules.grading._checks.brief import Brief
from tilerules.grading._checks.calls import Reference
from tilerules.grading._checks.spec import CheckSpec, Context, Feedback, Role
from tilerules.grading._judging import grade
from tilerules.grading._judging.checking import cases_of, own_seed
from tilerules.grading._report.pytest import as_tests
from tilerules.grading._results import Report
from tilerules.grading._running.command import Command, words
from tilerules.grading._running.copied import Example
from tilerules.grading._running.limits import Limits, stopping
from tilerules.grading._running.own_tests import OwnTestsRunner
from tilerules.grading._running.planting import Recipe
from tilerules.grading._running.python import PythonRunner
from tilerules.grading._running.runner import Runner
from tilerules.grading._submission.solution import WantedFiles
from tilerules.grading._submission.submission import Location, Submission

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from tilerules.course._downloads import Download
    from tilerules.course._roster import Person

Names = str | Iterable[str]

# It stands for the runner of whatever Python files the assignment names.
_PYTHON = PythonRunner({})


class Settings(TypedDict, total=False):
    """What `Assignment.customized` takes."""

    checks: Iterable[CheckSpec]
    weights: Mapping[str, float]
    only: Names
    skip: Names
    hidden: Names
    adapter: Location
    run: str | Command
    build: str | Iterable[str | Command]
    user: str
    env: Names | Mapping[str, str]
    seed: int
    timeout: float
    memory: int
    tests: bool


@dataclass(frozen=True, eq=False, repr=False)
class Assignment:
    """What students hand in, and how it is graded.

    `files` gives each file that they hand in with the names that it must define. `reference` is
    a right solution: a mapping, module or other object with the same names. `checks` are made
    with `check`. The other fields are set by `customized`, and by the built-in assignments.

    >>> from tilerules.grading import Assignment, check
    >>> negative = check("a negative number")(lambda student: student.size(-2))
    >>> Assignment("size", files={"size.py": ["size"]}, reference={"size": abs}, checks=[negative])
    <Assignment size: 1 check>
    """

    name: str
    _: KW_ONLY
    files: Mapping[str, Sequence[str]]
    reference: Any
    checks: Sequence[CheckSpec]
    runner: Runner | OwnTestsRunner = _PYTHON
    feedback: Feedback = field(default_factory=Feedback)
    limits: Limits = field(default_factory=Limits)
    seed: int = 0
    # The settings that were given, as an appeal needs them.
    settings: Mapping[str, Any] = field(default_factory=dict)
    # The text of each of the files, written over tilerules' own rules.
    reference_files: Mapping[str, str] = field(default_factory=dict)
    # The name of a module with `FAULTS` for those files, or for its own `right_solution()`.
    faults: str = ""
    # Gives the examples that a hand-out of some seed can hold, for grading a student's tests.
    handed_out: Callable[[Assignment, int], Sequence[Example]] | None = None
    # What the hand-out tells. Without it, that is taken from the reference's docstrings.
    brief: Callable[[], Brief] | None = None

    def __post_init__(self) -> None:
        settle = functools.partial(object.__setattr__, self)
        settle("files", _checked_files(self.files))
        if not isinstance(self.reference, Reference):
            settle("reference", _reference(self.reference, self.files))
        settle("checks", _checked_specs(self.checks))
        if self.runner is _PYTHON:
            settle("runner", PythonRunner(self.files))
        if not sum(self.weights.values()):
            raise RulesError("no check with a weight above 0 is left")

    @property
    def weights(self) -> dict[str, float]:
        """The weight of each check, in the order of the report."""
        return {spec.name: spec.weight for spec in self.checks if spec.is_graded}

    @property
    def hidden(self) -> list[str]:
        """The names of the hidden checks."""
        return [spec.name for spec in self.checks if spec.is_graded and spec.hidden]

    @property
    def takes_command(self) -> bool:
        """Whether a submission is the command that starts a program, and not a folder or a zip."""
        return self.runner.wanted is None

    @property
    def wanted(self) -> WantedFiles | None:
        """The files by which a solution is known; None if a submission is a command."""
        return self.runner.wanted

    def __repr__(self) -> str:
        return f"<Assignment {self.name}: {counted(len(self.weights), 'check')}>"

    def customized(self, **settings: Unpack[Settings]) -> Assignment:
        """A copy with other settings. A check's name may be a pattern, such as "trace_city*".

        `checks` adds checks. `only` and `skip` choose among them, `weights` changes their weights,
        and `hidden` keeps them from students. `adapter` is a file that stands between the
        students' design and the assignment's. `run` starts each student's program, after `build`.
        `timeout` scales the limits on steps and time, and `memory` is in MB. `user` is the account
        that runs the students' code, and `env` adds to its environment. With `tests=True` the
        students' own tests are graded, by how many faulty solutions they catch.

        A pattern in `weights` changes a check of large cases only if it matches no other check.
        Such a check needs the checks of its small cases to pass, and is hidden if one of them is.

        A student's test catches a fault if it fails after the fault has given a wrong answer. It
        must do so in three more runs, and pass in as many without the fault. Python's `random` is
        seeded before each test. A test may take 5 million steps, where each call of the solution
        counts as 100, and may sleep for 10 seconds. `timeout` scales both. A test that exceeds a
        limit only on a fault has caught that fault.

        >>> from tilerules.grading import load_assignment
        >>> load_assignment("scoring").customized(only="whole games", weights={"whole*": 5}).weights
        {'whole games': 5}
        """
        if unknown := settings.keys() - Settings.__annotations__.keys():
            raise TypeError(f"{self.name} has no setting {min(unknown)!r}")
        if settings.get("tests") and not isinstance(self.runner, OwnTestsRunner):
            return self._for_tests().customized(**settings)
        specs = {
            one.name: one for one in _checked_specs([*self.checks, *settings.get("checks", ())])
        }
        graded = [spec for spec in specs.values() if spec.is_graded]
        for pattern, weight in settings.get("weights", {}).items():
            names = _matching("weights", pattern, graded)
            # Large cases are worth little, and a pattern for a function's checks leaves them so.
            for name in [one for one in names if specs[one].role is not Role.LARGE] or names:
                specs[name] = replace(specs[name], weight=weight)
        for name in _matching("hidden", settings.get("hidden", ()), graded):
            specs[name] = replace(specs[name], hidden=True)
        kept = set(_matching("only", settings.get("only", "*"), graded))
        kept -= set(_matching("skip", settings.get("skip", ()), graded))
        for name in (name for name in kept if specs[name].role is Role.LARGE):
            # What is left out of the grade, or hidden, is so for large maps too.
            large = specs[name]
            needs = tuple(need for need in large.needs if need in kept) or large.needs
            is_hidden = large.hidden or any(specs[need].hidden for need in needs)
            specs[name] = replace(large, needs=needs, hidden=is_hidden)
        return replace(
            self,
            settings={**self.settings, **described(settings)},
            checks=[replace(spec, is_graded=name in kept) for name, spec in specs.items()],
            runner=self.runner.customized(settings),
            limits=self.limits.customized(settings),
            seed=_checked.seed(settings.get("seed", self.seed)),
        )

    def _for_tests(self) -> Assignment:
        if not (self.faults and self.handed_out):
            raise RulesError("tests are graded only for the built-in Python assignments")
        recipe = Recipe(self.faults, self.reference_files, self.files)
        return Assignment(
            f"{self.name} tests",
            files={},
            reference=Reference({}),
            checks=[
                CheckSpec(fault.kind, 1, lambda _: (), hidden=fault.check in self.hidden)
                for fault in recipe.faults.values()
                if fault.check in self.weights
            ],
            runner=OwnTestsRunner(recipe, functools.partial(self.handed_out, self)),
            limits=self.limits,
            seed=self.seed,
            settings=self.settings,
        )

    def record_checks(self) -> None:
        """Runs the instructor's own checks on the reference. A faulty one is a `RulesError`."""
        needed = {name for spec in self.checks for name in spec.needs}
        for spec in self.checks:
            if (spec.is_graded or spec.name in needed) and not spec.prepare:
                seed = own_seed(self.seed, "hidden") if spec.hidden else self.seed
                cases_of(spec, Context(seed, self.reference))

    def save_reference(self, folder: str | os.PathLike[str]) -> list[Path]:
        """Writes a right solution's files, which use tilerules, and returns their paths.

        It replaces no file: if another is in the way, it raises a `RulesError` and writes none.
        """
        if not self.reference_files:
            raise RulesError(f"{self.name} has no Python files of ours to write")
        return write_new(Path(folder), self.reference_files)

    def grade(
        self,
        submission: str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | Node,
        *,
        on_progress: Callable[[Mapping[str, bool]], object] | None = None,
        stop: threading.Event | None = None,
    ) -> Report:
        """Grades a folder or a zip; or for a program, the list of arguments that starts it.

        `on_progress` is told which checks have passed or failed so far, in place of the progress
        bar. Another thread can set `stop` to interrupt the grading, as Ctrl-C would.

        A file with nearly the right name is taken if there is just one, as with another letter
        case, `.py.txt`, or the `-1` that Canvas adds to a second upload. So is a submission's only
        Python file, where the assignment has one file. A solution that misses a module or a data
        file is also tried as a package, and from each of the two folders above its own.

        >>> import tempfile; from tilerules.grading import load_assignment
        >>> with tempfile.TemporaryDirectory() as empty:
        ...     load_assignment("scoring").grade(empty).score
        0.0
        """
        given, settled = self._submission(submission), dict[str, bool]()
        self.record_checks()
        stopping.event = stop or threading.Event()
        with Watcher(len(self.weights), None, "check") as watcher:

            def progress(passed: Mapping[str, bool]) -> None:
                settled.update(passed)
                on_progress(dict(settled)) if on_progress else watcher(len(settled))

            return grade.grade(self, given, progress)

    def report_so_far(self, passed: Mapping[str, bool]) -> Report:
        """The report that stands if a grading is ended now, given what `on_progress` was told."""
        return grade.partial(self, passed)

    def find_submissions(
        self,
        *paths: str | os.PathLike[str],
        layout: Literal["auto", "class", "single"] = "auto",
        people: Sequence[Person] = (),
    ) -> Download:
        """The students' work in some folders, zips or platforms' downloads.

        With `layout="class"` each path holds a class, and with "single" each is one student's. By
        default that is told from what they hold, and a doubt is a `RulesError`. Where the
        assignment takes a command, the paths are that command's words. `people` is a class list
        from `read_roster`.
        """
        from tilerules.course._downloads import find_submissions

        return find_submissions(self, paths, layout, people)

    def grade_class(
        self,
        *downloads: str | os.PathLike[str] | Download,
        jobs: int | None = None,
        on_report: Callable[[int, Report], object] | None = None,
        on_progress: Callable[[int], object] | None = None,
        on_partial: Callable[[Report], object] | None = None,
    ) -> list[Report]:
        """Grades each student of a course platform's download, or of a folder of folders.

        It also takes what `find_submissions` gives. `on_report` is given each report, with its
        place in the class, as soon as it is there. `on_progress` is told how many checks are done,
        in place of the progress bar. `on_partial` is given unfinished reports as they grow.
        """
        from tilerules.course._batch import grade_class

        return grade_class(self, downloads, jobs, on_report, on_progress, on_partial)

    def tests(
        self, submission: str | os.PathLike[str] | Sequence[str | os.PathLike[str]]
    ) -> Callable[..., None]:
        """A pytest test for each check. Give it a name that begins `test_`."""
        if isinstance(submission, str | os.PathLike) and not self.takes_command:
            submission = os.path.abspath(submission)
        return as_tests(list(self.weights), self.hidden, functools.partial(self.grade, submission))

    def _submission(self, given: Location | Command | Node) -> Submission:
        if isinstance(given, Node):
            return Submission(given.location, given.stem, given)
        if self.takes_command:
            if isinstance(given, str | bytes | os.PathLike):
                raise TypeError('command must be a list of arguments, such as ["python3", "x.py"]')
            command = words(given, "command")
            return Submission(command_line(command), command_line(command), command=command)
        if not isinstance(given, str | os.PathLike):
            kind = type(given).__name__
            raise TypeError(f"a submission is the path of a folder or a zip, not {kind}")
        return self._submission(node_at(os.fspath(given)))


def described(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Settings as JSON can hold them, without the values of variables, which may be secret."""
    plain = dict(settings)
    if "checks" in plain:
        plain["checks"] = [spec.name for spec in plain["checks"]]
    if "env" in plain:
        names = [plain["env"]] if isinstance(plain["env"], str) else plain["env"]
        plain["env"] = [name.partition("=")[0] for name in names]
    return dict(json.loads(json.dumps(plain, default=str, skipkeys=True)))


def _checked_specs(given: Iterable[CheckSpec]) -> tuple[CheckSpec, ...]:
    """The checks, each with a sound weight and with the whole names of the checks that it needs."""
    specs: dict[str, CheckSpec] = {}
    for spec in given:
        if not isinstance(spec, CheckSpec):
            raise TypeError(f"checks must be made with @check, and {spec!r} is not")
        if spec.name in specs:
            raise RulesError(f"two checks are named {spec.name!r}")
        needs = _matching(f"needs, of {spec.name!r}", spec.needs, list(specs.values()))
        specs[spec.name] = replace(spec, weight=_weight(spec.name, spec.weight), needs=tuple(needs))
    return tuple(specs.values())


def _matching(setting: str, patterns: Names, specs: Sequence[CheckSpec]) -> list[str]:
    """The names of the checks that are called so, or whose names fit these patterns."""
    names = {one: spec.name for spec in specs for one in (spec.name, spec.other_name) if one}
    found: list[str] = []
    for pattern in [patterns] if isinstance(patterns, str) else patterns:
        if not isinstance(pattern, str):
            raise TypeError(f"{setting} takes names of checks, not {type(pattern).__name__}")
        fitting = [name for name in names if fnmatch.fnmatchcase(name, pattern)]
        if not (matches := [pattern] if pattern in names else fitting):
            near = difflib.get_close_matches(pattern, names, 1, 0.4)
            hint = f"; the nearest is {near[0]!r}" if near else ""
            raise RulesError(f"{setting}: no check is named {pattern!r}{hint}")
        found += map(names.__getitem__, matches)
    return list(dict.fromkeys(found))


def _weight(name: str, weight: Any) -> float:
    if not isinstance(weight, numbers.Real):
        raise TypeError(f"the weight of {name!r} must be a number, not {type(weight).__name__}")
    value = float(weight)
    if not 0 <= value < math.inf:
        raise RulesError(f"the weight of {name!r} must be 0 or more, not {weight}")
    return int(value) if value.is_integer() else value


def _checked_files(files: Mapping[str, Sequence[str]]) -> dict[str, tuple[str, ...]]:
    for file in files:
        if not file.endswith(".py") or not file.removesuffix(".py").isidentifier():
            raise RulesError(f"files: {file!r} is not the name of a Python module's file")
    return {
        file: (names,) if isinstance(names, str) else tuple(names) for file, names in files.items()
    }


def _reference(given: object, files: Mapping[str, Sequence[str]]) -> Reference:
    names = {}
    for name in (name for names in files.values() for name in names):
        names[name] = given.get(name) if isinstance(given, Mapping) else getattr(given, name, None)
        if names[name] is None:
            raise RulesError(f"the reference does not define {name}")
    return Reference(names)
