"""Running a student's Python modules."""

from __future__ import annotations

import contextlib
import difflib
import io
import itertools
import json
import os
import re
import sys
from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any, NamedTuple

from tilerules._archives import File
from tilerules._errors import RulesError
from tilerules.grading._checks import wire
from tilerules.grading._checks.calls import STANDARD_NAMES, Case, Steps
from tilerules.grading._checks.outcomes import Failure, NoAnswer
from tilerules.grading._checks.repro import import_lines, python_repro
from tilerules.grading._checks.values import is_plain, show
from tilerules.grading._running.limits import Allowance, Limits
from tilerules.grading._running.session import Session, Start, Trial
from tilerules.grading._running.workspace import Workspace, place
from tilerules.grading._submission.solution import ADAPTER, Solution, Wanted

if TYPE_CHECKING:
    from tilerules.grading._running.process import Process

_START_SECONDS = 30
# A multiple of the limit for one call.
_IMPORT_SHARE = 2.5
# A fixed hash seed keeps the order of a student's sets the same from run to run.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}
# The worker is imported with the student's folder off the path, and finds only `wire` beside it.
_LOAD_WORKER = (
    "import sys; rest = [entry for entry in sys.path if entry]; sys.path[:] = sys.argv[1:] + rest; "
    "import worker; sys.path[:] = rest; worker.Worker().serve()"
)
_WORKER_FOLDERS = [os.path.dirname(__file__), os.path.dirname(wire.__file__)]
# A status with which no student's exit() would end a repro.
_PASSED = 86


@dataclass(frozen=True)
class PythonRunner:
    """`files` gives each file of a solution with the names that it defines."""

    files: Mapping[str, Sequence[str]]
    # The instructor's adapter, for the students who have none.
    adapter: File | None = None

    @property
    def wanted(self) -> Wanted:
        if self.adapter:
            return Wanted(list(self.files), needed=False, suffixes=[".py"])
        return Wanted(list(self.files), defines=[*itertools.chain(*self.files.values())])

    def customized(self, settings: Mapping[str, Any]) -> PythonRunner:
        if unused := {"run", "build"} & settings.keys():
            raise RulesError(f"{min(unused)} has no use where the solution is in Python")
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
            session = PythonSession(solution, way, self.files, limits)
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


class PythonSession(Session):
    """Has a worker make the calls. Each process gets a new copy of the files."""

    quick_share = 1 / 40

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

    def repro_passes(self, failure: Failure) -> bool:
        lines = [self.repro(failure), f"raise SystemExit({_PASSED})\n"]
        if not failure.no_answer and is_plain(failure.got):
            # An answer whose == says yes to everything is still the wrong one.
            lines.insert(1, f"assert not got == {show(failure.got)}")
        process = self._launch("-")
        process.send("\n".join(lines))
        process.end_input()
        try:
            return process.run_to_end(self.limits.allowance(5 * self.limits.timeout)) == _PASSED
        except NoAnswer:
            return False
        finally:
            self.stop()

    def _launch(self, *arguments: str) -> Process:
        self.stop()
        self._workspace = workspace = Workspace(self._solution, self.limits)
        command = [sys.executable, *arguments]
        return self.adopt(workspace.start(command, self._folder(workspace), **_ENVIRONMENT))

    def _folder(self, workspace: Workspace) -> Path:
        return [workspace.home, *workspace.home.parents][len(self._way.below)]

    def _start(self) -> Process:
        """The worker is ours, so whatever keeps it from starting is the grader's trouble."""
        for _ in range(2):
            process = self._launch("-c", _LOAD_WORKER, *_WORKER_FOLDERS)
            workspace = self._workspace
            assert workspace
            folders = [self._folder(workspace)]
            folders[:0] = [] if self._way.as_package else [workspace.home]
            settings = {
                "folder": str(workspace.files),
                "path": list(dict.fromkeys(map(str, folders))),
                "argv": self._wanted[-1:],
            }
            process.send(json.dumps(settings) + "\n")
            try:
                process.receive(Allowance(_START_SECONDS, _START_SECONDS))
                return process
            except NoAnswer as no_answer:
                self.stop()
                trouble = f"the grader's own Python {no_answer}: {process.error_tail}"
        raise OSError(trouble)

    def answers(self, case: Case, trial: Trial) -> Iterator[Sequence[object]]:
        files = list(dict.fromkeys(self._files[name] for name in case.names if name in self._files))
        if missing := [file for file in files if not self._solution.has(file)]:
            raise self._missing_file(missing[0])
        if trial.start is Start.RESET:
            self._imported.clear()
        for file in reversed(files):
            if file not in self._imported:
                self._import(file, trial)
        yield from self._ask(self._imports(case), case.steps, trial)

    def _import(self, file: str, trial: Trial) -> None:
        """Each file is first imported alone, so that a failure is known to be that file's."""
        try:
            list(self._ask({self._module(file): []}, (), trial))
        except NoAnswer as no_answer:
            if not no_answer.at_start:
                no_answer.at_start, no_answer.subject = True, f"importing {file}"
            no_answer.blocks = self._names_in(file)
            raise
        self._imported.add(file)

    def _names_in(self, file: str) -> tuple[str, ...]:
        return tuple(name for name, own in self._files.items() if own == file)

    def _missing_file(self, file: str) -> NoAnswer:
        text = self._solution.why_missing(file, self._wanted)
        return NoAnswer("crash", text, at_start=True, blocks=self._names_in(file), has_repro=False)

    def _ask(
        self, imports: Mapping[str, list[str]], steps: Steps, trial: Trial
    ) -> Iterator[Sequence[object]]:
        process, import_seconds = self.process or self._start(), self.limits.timeout * _IMPORT_SHARE
        request = {
            "reset": not self._imported,
            "imports": imports,
            "steps": [(step.into, step.call.source, step.is_question) for step in steps],
            "seconds": trial.seconds,
            "import_seconds": import_seconds,
            "hold": trial.is_first_look,
        }
        process.send(json.dumps(request) + "\n")
        reply: dict[str, Any] = {}
        while "printed" not in reply:
            answers, reply = self._receive(process, trial.seconds if steps else import_seconds)
            yield answers
            if "stop" in reply:
                raise self._no_answer(reply["stop"])

    def _receive(self, process: Process, seconds: float) -> tuple[list[object], dict[str, Any]]:
        allowance = self.limits.allowance(seconds)
        # The worker times each call itself. This limit is for when it cannot: a loop inside C.
        allowance.cpu_seconds = 1.25 * seconds + 0.3
        with contextlib.suppress(ValueError, TypeError, LookupError, RecursionError):
            reply = json.loads(process.receive(allowance))
            self.printed = self._repeatable(reply.get("printed", ""))
            return [wire.decode(data) for data in reply["answers"]], reply
        raise NoAnswer("crash", "gave an answer that cannot be read, or wrote to the grader's pipe")

    def _no_answer(self, stop: dict[str, Any]) -> NoAnswer:
        module = stop.pop("module", None) or ""
        file = module.rpartition(".")[2] + ".py"
        if name := stop.get("missing"):
            defined = (other for other in stop["has"] if other not in self._files)
            near = difflib.get_close_matches(name, list(defined), 1, 0.75)
            text = f"{file} does not define {name}" + (f"; is {near[0]} meant?" if near else "")
            return NoAnswer("raised", text, at_start=True, blocks=(name,))
        if stop["cause"] == "trouble":
            raise OSError(stop["text"])
        if file in self._wanted and not self._solution.has(file):
            return self._missing_file(file)
        stop["text"] = self._repeatable(stop["text"])
        return NoAnswer(**stop)

    def _repeatable(self, text: str) -> str:
        """The text without what changes from run to run: the scratch folder, and addresses."""
        assert self._workspace
        return text and re.sub(r" at 0x[0-9a-fA-F]+", "", self._workspace.without_paths(text))
