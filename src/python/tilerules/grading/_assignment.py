"""An assignment: its files, its reference and its checks, with the instructor's settings."""

from __future__ import annotations

import contextlib
import copy
import difflib
import fnmatch
import functools
import math
import numbers
import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

from tilerules import _checked
from tilerules._errors import RulesError
from tilerules.grading._checks.calls import Reference
from tilerules.grading._checks.recording import OwnCheck, recorded_cases
from tilerules.grading._checks.spec import Criterion, Hooks
from tilerules.grading._judging import batch as _batch
from tilerules.grading._judging import grade as _grading
from tilerules.grading._reports import pytest as _pytest
from tilerules.grading._results import Report
from tilerules.grading._running.command import words
from tilerules.grading._running.session import Limits
from tilerules.grading._submissions import roster as _downloads
from tilerules.grading._submissions.submission import Adapter, Command, Location, Setup

if TYPE_CHECKING:
    from typing_extensions import Unpack

Names = str | Iterable[str]


class Settings(TypedDict, total=False):
    """What `Assignment.customized` takes."""

    checks: Iterable[OwnCheck]
    weights: Mapping[str, float]
    only: Names
    skip: Names
    hidden: Names
    adapter: Location
    run: str | Command
    build: str | Iterable[str | Command]
    user: str
    seed: int
    timeout: float
    memory: int


class Assignment:
    """What students hand in, and how it is graded.

    `files` gives each file that they hand in with the names that it must define. `reference` is
    a right solution: a mapping, module or other object with the same names. `checks` are made
    with `check`.
    """

    def __init__(
        self,
        name: str,
        *,
        files: Mapping[str, Sequence[str]],
        reference: object,
        checks: Iterable[OwnCheck | Criterion],
        _hooks: Hooks | None = None,
    ) -> None:
        self.name = name
        self._setup = Setup(_checked_files(files), _reference(reference, files), _hooks or Hooks())
        # Checks that are left out stay here, since others may need them.
        self._defined: dict[str, Criterion] = {}
        self._add(checks)
        self._check_weights()

    @property
    def weights(self) -> dict[str, float]:
        """The weight of each check, in the order of the report."""
        return {criterion.name: criterion.weight for criterion in self._setup.criteria}

    @property
    def hidden(self) -> list[str]:
        """The names of the hidden checks."""
        return [criterion.name for criterion in self._setup.criteria if criterion.hidden]

    def __repr__(self) -> str:
        return f"<Assignment {self.name}: {len(self.weights)} checks>"

    def customized(self, **settings: Unpack[Settings]) -> Assignment:
        """A copy with other settings. A check's name may be a pattern, such as "trace_city*".

        `checks` adds checks. `only` and `skip` choose among them, `weights` changes their weights,
        and `hidden` keeps them from students. `adapter` is a file that stands between the
        students' design and the assignment's. `run` starts each student's program, after `build`.
        `timeout` is the seconds of work for one call, `memory` is in MB, and `user` is the account
        that runs the students' code.
        """
        if unknown := settings.keys() - Settings.__annotations__.keys():
            raise TypeError(f"{self.name} has no setting {min(unknown)!r}")
        new = copy.copy(self)
        new._defined = dict(self._defined)
        new._add(settings.get("checks", ()))
        criteria = {criterion.name: criterion for criterion in new._setup.criteria}
        for pattern, weight in settings.get("weights", {}).items():
            for name in new._matching("weights", pattern):
                criteria[name] = replace(criteria[name], weight=_weight(name, weight))
        for name in new._matching("hidden", settings.get("hidden", ())):
            criteria[name] = replace(criteria[name], hidden=True)
        kept = set(new._matching("only", settings.get("only", "*")))
        kept -= set(new._matching("skip", settings.get("skip", ())))
        chosen = tuple(criteria[name] for name in criteria if name in kept)
        new._setup = _with_running(replace(new._setup, criteria=chosen), settings)
        new._check_weights()
        return new

    def grade(self, submission: Location | Command) -> Report:
        """Grades a folder or a zip; or for a program, the list of arguments that starts it."""
        return _grading.grade(self._setup, self._setup.submission(submission))

    def grade_class(self, *downloads: Location, jobs: int | None = None) -> list[Report]:
        """Grades each student of a course platform's download, or of a folder of folders."""
        if self._setup.takes_command:
            raise RulesError("a class of programs needs run, the command that starts each")
        if jobs is not None:
            _checked.whole_number(jobs, "jobs", 1, 256)
        _grading.make_cases(self._setup)
        reports: dict[int, Report] = {}
        with contextlib.ExitStack() as opened:
            layout: _downloads.Layout = "class" if len(downloads) == 1 else "auto"
            found = _downloads.read(downloads, self._setup.wanted, opened, layout=layout)
            submissions = [one for download in found for one in download.submissions]
            _batch.grade_all(self._setup, submissions, jobs, reports.__setitem__)
        return [reports[index] for index in sorted(reports)]

    def tests(self, submission: Location | Command) -> Callable[..., None]:
        """A pytest test for each check. Give it a name that begins `test_`."""
        if isinstance(submission, str | os.PathLike) and not self._setup.takes_command:
            submission = os.path.abspath(submission)
        return _pytest.tests(self._setup.criteria, functools.partial(self.grade, submission))

    def _add(self, checks: Iterable[OwnCheck | Criterion]) -> None:
        added = []
        for given in checks:
            if not isinstance(given, OwnCheck | Criterion):
                raise TypeError(f"checks must be made with @check, and {given!r} is not")
            if given.name in self._defined:
                raise RulesError(f"two checks are named {given.name!r}")
            criterion = given if isinstance(given, Criterion) else self._criterion(given)
            self._defined[criterion.name] = criterion
            added.append(criterion)
        self._setup = replace(self._setup, criteria=(*self._setup.criteria, *added))

    def _criterion(self, own: OwnCheck) -> Criterion:
        reference, hooks = self._setup.reference, self._setup.hooks
        needed = self._matching(f"needs, of {own.name!r}", own.needs, self._defined)
        return Criterion(
            own.name,
            _weight(own.name, own.weight),
            lambda seed, _: recorded_cases(own, reference, hooks, seed),
            needs=tuple(self._defined[name] for name in needed),
            hidden=own.hidden,
        )

    def _matching(
        self, setting: str, patterns: Names, among: Iterable[str] | None = None
    ) -> list[str]:
        names, found = list(self.weights if among is None else among), []
        for pattern in [patterns] if isinstance(patterns, str) else patterns:
            if not isinstance(pattern, str):
                raise TypeError(f"{setting} takes names of checks, not {type(pattern).__name__}")
            matches = [name for name in names if fnmatch.fnmatchcase(name, pattern)]
            if pattern in names:
                matches = [pattern]
            if not matches:
                near = difflib.get_close_matches(pattern, names, 1, 0.4)
                hint = f"; the nearest is {near[0]!r}" if near else ""
                raise RulesError(f"{setting}: no check is named {pattern!r}{hint}")
            found += matches
        return found

    def _check_weights(self) -> None:
        if not sum(self.weights.values()):
            raise RulesError("no check with a weight above 0 is left")


def _with_running(setup: Setup, settings: Settings) -> Setup:
    """Applies the settings that say how solutions are run."""
    for name in ("adapter",) if setup.hooks.is_program else ("run", "build"):
        if name in settings:
            kind = "a program" if setup.hooks.is_program else "in Python"
            raise RulesError(f"{name} has no use where the solution is {kind}")
    limits, commands, adapter = setup.limits, setup.commands, setup.adapter
    if "adapter" in settings:
        adapter = Adapter(path := Path(settings["adapter"]).absolute(), path.read_bytes())
    if "run" in settings:
        commands = replace(commands, run=words(settings["run"], "run"))
    if "build" in settings:
        steps = [settings["build"]] if isinstance(settings["build"], str) else settings["build"]
        commands = replace(commands, build=tuple(words(step, "build") for step in steps))
    if commands.build and not commands.run:
        raise RulesError("build is not enough: also give the command to run each program")
    limits = Limits(
        settings.get("timeout", limits.seconds),
        settings.get("memory", limits.megabytes),
        _user(settings["user"]) if "user" in settings else limits.user,
    )
    seed = _checked.seed(settings.get("seed", setup.seed))
    return replace(setup, seed=seed, limits=limits, adapter=adapter, commands=commands)


def _user(name: str) -> str:
    if sys.platform == "win32" or os.geteuid() != 0:
        raise RulesError("user needs a grader that runs as root")
    import pwd

    try:
        return pwd.getpwnam(name).pw_name
    except KeyError:
        raise RulesError(f"user {name!r} does not exist") from None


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
    for name in (name for names in _checked_files(files).values() for name in names):
        names[name] = given.get(name) if isinstance(given, Mapping) else getattr(given, name, None)
        if names[name] is None:
            raise RulesError(f"the reference does not define {name}")
    return Reference(names)
