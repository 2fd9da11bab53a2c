"""Running a student's Python modules."""

from __future__ import annotations

import difflib
import io
import itertools
import json
import os
import random
import re
import sys
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from tilerules._archives import File
from tilerules._errors import RulesError
from tilerules.grading._checks import wire
from tilerules.grading._checks.calls import STANDARD_NAMES, Case, Steps
from tilerules.grading._checks.outcomes import Cause, Failure, GraderError, NoAnswer
from tilerules.grading._checks.repro import import_lines, python_repro
from tilerules.grading._running import watchdog
from tilerules.grading._running.limits import START_FACTOR, Guard, Limits
from tilerules.grading._running.session import Session, Start, Trial
from tilerules.grading._running.workspace import Workspace, place
from tilerules.grading._submission.solution import ADAPTER, Solution, WantedFiles

_START_SECONDS = 30
# A fixed hash seed keeps the order of a student's sets the same from run to run.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}
# The worker is imported with the student's folder off the path, and finds only `steps` and `wire`.
_LOAD_WORKER = (
    "import sys; rest = [entry for entry in sys.path if entry]; sys.path[:] = sys.argv[1:] + rest; "
    "import worker; sys.path[:] = rest; worker.serve()"
)
_WORKER_FOLDERS = [os.path.dirname(__file__), os.path.dirname(wire.__file__)]
_INSTALLED_WITH_US = {"filelock", "joblib", "numpy", "psutil", "pytest", "tqdm", "yaml"}
_BROWSER_ERRORS = {"can't start new thread": "threads", "does not support processes": "processes"}


@dataclass(frozen=True)
class PythonRunner:
    """`files` gives each file of a solution with the names that it defines."""

    files: Mapping[str, Sequence[str]]
    # The instructor's adapter, for the students who have none.
    adapter: File | None = None
    # A browser has no other process to run the code in. Only a watchdog then limits its time.
    in_process: bool = sys.platform == "emscripten"

    @property
    def wanted(self) -> WantedFiles:
        if self.adapter:
            return WantedFiles(list(self.files), needed=False, suffixes=[".py"])
        return WantedFiles(list(self.files), defines=[*itertools.chain(*self.files.values())])

    def customized(self, settings: Mapping[str, Any]) -> PythonRunner:
        if unused := {"run", "build"} & settings.keys():
            raise RulesError(f"{min(unused)} cannot be used when the solution is a Python module")
        if "adapter" not in settings:
            return self
        source = (path := Path(settings["adapter"]).absolute()).read_bytes()
        return replace(
            self, adapter=File(str(path), ADAPTER, len(source), lambda: io.BytesIO(source))
        )

    def sessions(self, solution: Solution, limits: Limits) -> Generator[Session]:
        if self.adapter:
            # A student's own adapter fits their design better than the instructor's.
            files = {solution.home / ADAPTER: self.adapter, **solution.files}
            solution = replace(solution, files=files)
        for way in _ways(place(solution)):
            kind = InProcessSession if self.in_process else PythonSession
            session = kind(solution, way, self.files, limits)
            try:
                yield session
            finally:
                session.stop()


class _Way(NamedTuple):
    """One way to run a solution: from some folders above its own, and as a package or not."""

    below: tuple[str, ...] = ()
    as_package: bool = False


def _ways(home: PurePosixPath) -> Iterator[_Way]:
    yield _Way()
    for count in range(1, len(home.parts) + 1):
        below = home.parts[-count:]
        if all(part.isidentifier() for part in below):
            yield _Way(below, as_package=True)
        if count < len(home.parts):
            yield _Way(below)


def _importing(file: str) -> str:
    return f"importing {file}"


class PythonSession(Session):
    """Has a worker make the calls. Each process gets a new copy of the files."""

    def __init__(
        self, solution: Solution, way: _Way, files: Mapping[str, Sequence[str]], limits: Limits
    ) -> None:
        super().__init__(limits)
        self._solution, self._way, self._wanted = solution, way, list(files)
        self._files = {
            name: ADAPTER if solution.has(ADAPTER) else file
            for file, names in files.items()
            for name in names
        }
        self._workspace: Workspace | None = None
        # The files that the present process has imported.
        self._imported: set[str] = set()
        # Its files cannot be imported twice in one place, as with os.mkdir at the top of one.
        self._imports_once = False
        if way.below:
            how = f"as the package {'.'.join(way.below)}, " if way.as_package else ""
            self.notes = (f"the solution was run {how}from the folder above {way.below[0]}",)

    def stop(self) -> None:
        super().stop()
        if self._workspace:
            self._workspace.close()
        self._workspace, self._imported = None, set()

    def _module(self, file: str) -> str:
        return ".".join(
            [*(self._way.below if self._way.as_package else ()), file.removesuffix(".py")]
        )

    def _imports(self, case: Case) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for name in case.names:
            module = STANDARD_NAMES.get(name) or self._module(self._files[name])
            names.setdefault(module, []).append(name)
        return dict(sorted(names.items()))

    def repro(self, failure: Failure) -> str:
        modules = {name: self._module(file) for name, file in self._files.items()}
        lines = import_lines(failure.case.names, modules | STANDARD_NAMES)
        if self._way.below and not self._way.as_package:
            lines[:0] = ["import sys", "", f"sys.path.insert(0, {'/'.join(self._way.below)!r})"]
        sources = (file for name, file in self._solution.files.items() if name.suffix == ".py")
        if any(b"random" in file.read() for file in sources):
            lines = ["import random", *lines, "", "random.seed(0)"]
        return python_repro(failure, lines)

    def _start(self, workspace: Workspace, settings: Mapping[str, Any]) -> None:
        """The worker is ours, so whatever keeps it from starting is the grader's trouble."""
        for _ in range(2):
            command = [sys.executable, "-c", _LOAD_WORKER, *_WORKER_FOLDERS]
            process = self.adopt(workspace.start(command, settings["cwd"], **_ENVIRONMENT))
            process.send(json.dumps(settings) + "\n")
            try:
                process.receive(Guard(_START_SECONDS))
                return
            except NoAnswer as no_answer:
                super().stop()
                trouble = f"the grader's own Python {no_answer}: {process.error_tail}"
        raise GraderError(trouble)

    def _replies(self, request: dict[str, Any], factor: float) -> Iterator[dict[str, Any]]:
        assert self.process
        self.process.send(json.dumps(request) + "\n")
        while True:
            yield json.loads(self.process.receive(self.limits.guard(factor)))

    def _open(self) -> None:
        self._workspace = workspace = Workspace(self._solution, self.limits)
        cwd = [workspace.home, *workspace.home.parents][len(self._way.below)]
        folders = [cwd] if self._way.as_package else [workspace.home, cwd]
        settings = {
            "folder": str(workspace.files),
            "cwd": str(cwd),
            "path": list(dict.fromkeys(map(str, folders))),
            "argv": self._wanted[-1:],
        }
        self._start(workspace, settings)

    def answers(self, case: Case, trial: Trial) -> Iterator[Sequence[object]]:
        files = list(dict.fromkeys(self._files[name] for name in case.names if name in self._files))
        if missing := [file for file in files if not self._solution.has(file)]:
            raise self._missing_file(missing[0])
        if trial.start is Start.RESET and self._workspace:
            self._reset(files)
        self._import(files)
        yield from self._ask(self._imports(case), case.steps, trial)

    def _reset(self, files: Sequence[str]) -> None:
        """Imports the files again, or where that fails, begins anew."""
        if not self._imports_once:
            before, self._imported = self._imported, set()
            try:
                return self._import([*files, *sorted(before)])
            except NoAnswer as why:
                self._imports_once = not why.ends_process and why.subject in [
                    *map(_importing, before)
                ]
        self.stop()

    def _import(self, files: Sequence[str]) -> None:
        """Each file is first imported alone, so that a failure is known to be that file's."""
        trial = Trial(Start.USED, START_FACTOR, self.limits.call_steps(START_FACTOR), 0)
        for file in (file for file in reversed(files) if file not in self._imported):
            try:
                list(self._ask({self._module(file): []}, (), trial))
            except NoAnswer as no_answer:
                if not no_answer.at_start:
                    no_answer.subject = _importing(file)
                no_answer.blocks = self._names_in(file)
                raise
            self._imported.add(file)

    def _names_in(self, file: str) -> tuple[str, ...]:
        return tuple(name for name, own in self._files.items() if own == file)

    def _missing_file(self, file: str) -> NoAnswer:
        text = self._solution.why_missing(file, self._wanted)
        return NoAnswer(
            Cause.RAISED, text, subject="", blocks=self._names_in(file), has_repro=False
        )

    def _ask(
        self, imports: Mapping[str, list[str]], steps: Steps, trial: Trial
    ) -> Iterator[Sequence[object]]:
        if not self._workspace:
            self._open()
        request = {
            "reset": not self._imported,
            "imports": imports,
            "calls": [
                (step.into, step.call.source, step.is_question, step.refusal is not None)
                for step in steps
            ],
            "call_steps": trial.call_steps,
            "all_steps": trial.all_steps,
            # Only a new process must show at which call it dies.
            "hold": trial.start is not Start.NEW,
        }
        try:
            for reply in self._replies(request, trial.factor):
                yield [*map(wire.decode, reply["answers"])]
                if "printed" in reply:
                    break
        except (ValueError, TypeError, LookupError, RecursionError):
            text = (
                "gave an answer that cannot be read, or wrote to a file descriptor that the "
                "grader uses"
            )
            raise NoAnswer(Cause.UNREADABLE, text) from None
        self.printed, self.steps = self._repeatable(reply["printed"]), reply["steps"]
        if reply["stop"]:
            raise self._no_answer(reply["stop"], trial)

    def _no_answer(self, stop: dict[str, Any], trial: Trial) -> NoAnswer:
        module = stop.pop("module", None) or ""
        file = module.rpartition(".")[2] + ".py"
        if name := stop.get("missing"):
            defined = (other for other in stop["has"] if other not in self._files)
            near = difflib.get_close_matches(name, list(defined), 1, 0.75)
            text = f"{file} does not define {name}" + (f"; did you mean {near[0]}?" if near else "")
            return NoAnswer(Cause.RAISED, text, subject="", blocks=(name,))
        if "trouble" in stop:
            raise GraderError(stop["trouble"])
        if "limit" in stop:
            self.steps += stop["limit"]
            return self._over_limit(stop["limit"], self._repeatable(stop["where"]), trial)
        if file in self._wanted and not self._solution.has(file):
            return self._missing_file(file)
        stop.update(cause=Cause(stop["cause"]), text=self._repeatable(stop["text"]))
        return NoAnswer(**stop)

    def _over_limit(self, limit: int, where: str, trial: Trial) -> NoAnswer:
        if limit == trial.call_steps:
            text = f"took more than {limit:,} steps; it may be in an endless loop{where}"
            return NoAnswer(Cause.CALL_STEPS, text)
        text = (
            f"took more than {self.limits.check_steps:,} steps in total, so the code is too slow. "
            f"It was stopped here{where}"
        )
        return NoAnswer(Cause.CHECK_STEPS, text, has_repro=False)

    def _repeatable(self, text: str) -> str:
        """The text without what changes from run to run: the scratch folder, and addresses."""
        assert self._workspace
        return text and re.sub(r" at 0x[0-9a-fA-F]+", "", self._workspace.without_paths(text))


class InProcessSession(PythonSession):
    """Has the same worker make the calls here. A new start is a new copy of the files."""

    can_die_again = False

    def _start(self, workspace: Workspace, settings: Mapping[str, Any]) -> None:
        from tilerules.grading._running.worker import Worker

        self._worker = Worker(**settings)
        self.starts += 1

    def _replies(self, request: dict[str, Any], factor: float) -> Iterator[dict[str, Any]]:
        if not (dog := watchdog.current.get()):
            replies: list[dict[str, Any]] = []
            self._run(request, replies.append)
            yield from replies
            return
        # One submission may hold several solutions, which are asked the same.
        request = request | {"of": [str(self._solution.home), self._way]}
        try:
            yield from dog.guarded(self._run, request, self.limits, factor)
        except NoAnswer as mishap:
            self._seconds += self.limits.guard(factor).seconds * (mishap.cause is Cause.TIME)
            raise

    def _run(self, request: dict[str, Any], send: Callable[[dict[str, Any]], object]) -> None:
        folder, luck = os.getcwd(), random.getstate()
        try:
            self._worker.answer(request, send)
        finally:
            os.chdir(folder)
            random.setstate(luck)

    def _no_answer(self, stop: dict[str, Any], trial: Trial) -> NoAnswer:
        if sys.platform == "emscripten" and (lacking := _lacking_in_a_browser(stop)):
            raise GraderError(
                f"the solution uses {lacking}, which Python in a browser does not have. "
                "Check it with the command `tilerules grade` instead"
            )
        return super()._no_answer(stop, trial)


def _lacking_in_a_browser(stop: Mapping[str, Any]) -> str:
    """What a call has failed for, if the command would have had it."""
    module = (stop.get("module") or "").partition(".")[0]
    if module in sys.stdlib_module_names or module in _INSTALLED_WITH_US:
        return f"the module {module}"
    text = stop.get("text", "")
    return next((what for error, what in _BROWSER_ERRORS.items() if error in text), "")
