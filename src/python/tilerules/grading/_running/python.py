"""A session with a student's Python modules."""

import contextlib
import json
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tilerules.grading._checks.calls import STANDARD_NAMES, Case
from tilerules.grading._checks.values import decode
from tilerules.grading._judging.explain import python_repro
from tilerules.grading._running.process import Allowance, Process, Stopped
from tilerules.grading._running.session import Failure, Limits, Run, Start, Stop
from tilerules.grading._submissions.solution import ADAPTER, Solution

_START_SECONDS = 30
# A multiple of the limit for one call.
_IMPORT_SHARE = 2.5
_ENVIRONMENT = {
    # A fixed hash seed keeps the order of a student's sets the same from run to run.
    "PYTHONHASHSEED": "0",
    "PYTHONOPTIMIZE": "",
    "PYTHONDONTWRITEBYTECODE": "",
    "PYTHONWARNINGS": "",
    "PYTHONUTF8": "1",
}


class PythonSession:
    quick_share = 1 / 40
    command = ""

    def __init__(
        self, solution: Solution, files: Mapping[str, Sequence[str]], limits: Limits
    ) -> None:
        self._solution = solution
        self._limits = limits
        self._modules = {
            name: Path(ADAPTER if solution.has(ADAPTER) else file).stem
            for file, names in files.items()
            for name in names
        }
        self._own_modules = [Path(file).stem for file in [*files, ADAPTER]]
        self._imports: dict[str, Run | None] = {}
        self._process: Process | None = None
        self._opened = contextlib.ExitStack()
        self._worked_before = 0.0
        self.starts = 0

    def close(self) -> None:
        self._worked_before, self._process = self.worked(), None
        self._opened.close()

    def worked(self) -> float:
        return self._worked_before + (self._process.worked() if self._process else 0)

    def _import_lines(self, case: Case) -> list[str]:
        names: dict[str, list[str]] = {}
        for name in case.names:
            names.setdefault(STANDARD_NAMES.get(name) or self._modules[name], []).append(name)
        return [f"from {module} import {', '.join(names[module])}" for module in sorted(names)]

    def repro(self, failure: Failure) -> str:
        imports = self._import_lines(failure.case)
        sources = (file for name, file in self._solution.files.items() if name.suffix == ".py")
        if any(b"random" in file.read() for file in sources):
            imports = ["import random", *imports, "", "random.seed(0)"]
        return python_repro(failure, imports)

    def run(self, case: Case, seconds: float, start: Start) -> Run:
        # A module that cannot be imported is found out once, not once a check.
        for module in dict.fromkeys(self._modules.get(name) for name in reversed(case.names)):
            if module and (failed := self._import_failure(module)):
                return failed
        if start is Start.NEW:
            self.close()
        steps = [(step.into, step.call.source) for step in case.steps]
        return self._ask(self._import_lines(case), steps, seconds, reset=start is Start.RESET)

    def _import_failure(self, module: str) -> Run | None:
        if module not in self._imports:
            run = self._ask([f"import {module}"], [], 0, reset=True)
            self._imports[module] = run if run.stop else None
            if run.stop:
                notes = [note for note in self._solution.notes if note.startswith(module)]
                text = "; ".join([run.stop.text, *notes])
                self._imports[module] = run._replace(
                    stop=run.stop._replace(text=text, module=module, settled=True)
                )
        return self._imports[module]

    def _start(self) -> Process:
        folder = Path(self._opened.enter_context(self._solution.lay_out(self._limits.user)))
        command = [sys.executable, str(Path(__file__).with_name("worker.py")), *self._own_modules]
        process = Process(
            command,
            self._limits.megabytes,
            folder=folder,
            environment=_ENVIRONMENT,
            user=self._limits.user,
        )
        self._opened.callback(process.close)
        self.starts += 1
        try:
            process.receive(Allowance(_START_SECONDS, _START_SECONDS))
        except Stopped as stop:
            self.close()
            raise OSError(f"the grader's own Python {stop}: {process.error_tail}") from None
        self._process = process
        return process

    def _ask(
        self, imports: list[str], steps: list[tuple[str, str]], seconds: float, *, reset: bool
    ) -> Run:
        process = self._process or self._start()
        import_seconds = self._limits.seconds * _IMPORT_SHARE
        request = {
            "imports": "\n".join(imports),
            "steps": steps,
            "reset": reset,
            "seconds": seconds,
            "import_seconds": import_seconds,
        }
        process.send(json.dumps(request) + "\n")
        values: list[object] = []
        while True:
            kind, *rest = self._receive(process, seconds if values else import_seconds)
            if kind != "value":
                break
            values.append(rest[0])
        if kind == "end":
            return Run(values[1:], printed=rest[0])
        cause, text, printed = rest
        if cause != "raised":
            self.close()
        if cause == "trouble":
            raise OSError(text)
        # The last reply may be the one that fails to come.
        answers = values[1:][: len(steps) - 1]
        return Run(answers, Stop(cause, text, on_import=not values), printed)

    def _receive(self, process: Process, seconds: float) -> list[Any]:
        allowance = self._limits.allowance(seconds)
        # The worker times each call itself. This limit is for when it cannot: a loop inside C.
        allowance.work = 1.25 * seconds + 0.3
        try:
            kind, *rest = json.loads(process.receive(allowance))
            return [kind, decode(rest[0])] if kind == "value" else [kind, *rest]
        except Stopped as stop:
            return ["stop", *Stop.of(stop)[:2], ""]
        except (ValueError, TypeError, LookupError):
            return ["stop", "crash", "gave an answer that is too large, or wrote to our pipe", ""]
