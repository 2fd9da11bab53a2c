"""Runs scripts against a student's two modules. It runs as a program, in the student's folder.

Each request is a line of JSON: `setup` (imports), `steps` (an expression, and a condition on
`got` or null) and the time limits. The reply is `{}`, or the first step that failed and how.
A failure is only ever reported from freshly imported modules, so it needs no earlier script.
"""

import builtins
import contextlib
import functools
import importlib.machinery
import io
import json
import os
import sys
import threading
import time
import traceback
from collections.abc import Iterable, Sequence
from types import CodeType, FrameType, ModuleType
from typing import Any, NoReturn

COURSE_MODULES = ("carcassonne_tile", "carcassonne_map")
FOLDER = os.getcwd()
KEPT_OUTPUT = 600
KEPT_VALUE = 1500
TICK = 0.01
SLOW_IMPORT = 0.02


class AskedForInput(BaseException):
    """Not an Exception, so that a loop that retries on errors cannot swallow it."""


def refuse_input(prompt: object = "") -> NoReturn:
    raise AskedForInput


class OnlyTheStudents:
    """Keeps an installed tilerules from standing in for a student's work."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        if name in COURSE_MODULES:
            if spec := importlib.machinery.PathFinder.find_spec(name, [FOLDER]):
                return spec
            raise ModuleNotFoundError(f"{name}.py is missing from the submission", name=name)
        if name.partition(".")[0] == "tilerules":
            raise ModuleNotFoundError("a submission may not import tilerules", name=name)
        return None


class Sink(io.RawIOBase):
    """Takes the student's prints, and keeps the first few."""

    kept = b""

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        if len(self.kept) < KEPT_OUTPUT:
            self.kept += bytes(data[: KEPT_OUTPUT - len(self.kept)])
        return len(data)


def where(frames: Iterable[tuple[FrameType, int]]) -> str:
    """The innermost place in the student's files, given frames from the inside out."""
    for frame, line in frames:
        if frame.f_code.co_filename.startswith(FOLDER):
            return f" ({os.path.relpath(frame.f_code.co_filename, FOLDER)}, line {line})"
    return ""


def describe(error: BaseException) -> dict[str, str]:
    place = where(reversed(list(traceback.walk_tb(error.__traceback__))))
    if isinstance(error, AskedForInput):
        return {"kind": "error", "got": f"called input(), but nobody is there to type{place}"}
    if isinstance(error, SystemExit):
        return {"kind": "exit", "got": f"called exit(){place}"}
    if isinstance(error, MemoryError):
        return {"kind": "limit", "got": f"ran out of memory{place}"}
    text = "".join(traceback.format_exception_only(error)).replace(FOLDER + os.sep, "").strip()
    if isinstance(error, SyntaxError):
        return {"kind": "error", "got": f"hit a syntax error:\n  {text[:KEPT_VALUE]}"}
    return {"kind": "error", "got": f"raised {text[:KEPT_VALUE]}{place}"}


@functools.lru_cache(maxsize=4096)
def compiled(code: str, mode: str) -> CodeType:
    return compile(code, "<check>", mode)


def show(value: object) -> str:
    """Like repr, with sets in order so that they can be compared by eye."""
    if type(value) is set and value:
        try:
            return "{" + ", ".join(map(repr, sorted(value))) + "}"
        except TypeError:
            return repr(value)
    if type(value) is tuple and len(value) == 2:
        return f"({show(value[0])}, {show(value[1])})"
    return repr(value)


class Worker:
    def __init__(self) -> None:
        self.requests = os.fdopen(os.dup(0), "rb")
        self.replies = os.fdopen(os.dup(1), "wb")
        self.replying = threading.Lock()
        self.main_thread = threading.get_ident()
        # The step under way and the seconds left for it, while student code runs.
        self.running: list[float] | None = None
        self.sink = Sink()
        self.our_modules = set(sys.modules)
        self.import_times: dict[bool, list[float]] = {False: [], True: []}

    def reply(self, failure: dict[str, Any]) -> None:
        if failure:
            failure["printed"] = self.sink.kept.decode(errors="replace")
        self.replies.write(json.dumps(failure).encode() + b"\n")
        self.replies.flush()

    def watch(self) -> None:
        """Ends the process when a step overruns. An exception could be caught by the student."""
        while True:
            before, running = time.monotonic(), self.running
            time.sleep(TICK)
            with self.replying:
                if running is None or running is not self.running:
                    continue
                # A stall of the whole machine counts as one tick.
                running[1] -= min(time.monotonic() - before, 2 * TICK)
                if running[1] < 0:
                    place = where(traceback.walk_stack(sys._current_frames()[self.main_thread]))
                    got = (
                        f"did not finish within the time limit; it may be in an endless loop{place}"
                    )
                    self.reply({"step": running[0], "kind": "limit", "got": got})
                    os._exit(0)

    def forget_the_student(self) -> None:
        for name in set(sys.modules) - self.our_modules:
            if str(getattr(sys.modules[name], "__file__", "")).startswith(FOLDER):
                del sys.modules[name]

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        """Modules that are slow to import are kept for as long as they pass."""
        times = self.import_times["carcassonne_map" in request["setup"]]
        if len(times) >= 3 and min(times) > SLOW_IMPORT and not self.run(request, []):
            return {}
        self.forget_the_student()
        failure = self.run(request, times)
        if failure:
            self.forget_the_student()
        return failure

    def run(self, request: dict[str, Any], import_times: list[float]) -> dict[str, Any]:
        os.chdir(FOLDER)
        self.sink = Sink()
        output = io.TextIOWrapper(io.BufferedWriter(self.sink), "utf-8", "backslashreplace")
        sys.stdout = sys.stderr = output
        try:
            return self.first_failure(request, import_times)
        finally:
            with contextlib.suppress(ValueError):
                output.flush()

    def first_failure(self, request: dict[str, Any], import_times: list[float]) -> dict[str, Any]:
        names: dict[str, Any] = {}
        step, began = -1, time.monotonic()
        try:
            self.running = [step, request["import_seconds"]]
            exec(compiled(request["setup"], "exec"), names)
            import_times.append(time.monotonic() - began)
            for step, (code, condition) in enumerate(request["steps"]):
                self.running = [step, request["seconds"]]
                exec(compiled(f"got = {code}" if condition else code, "exec"), names)
                if condition and not eval(compiled(condition, "eval"), names):
                    got = names["got"]
                    return {
                        "step": step,
                        "kind": "wrong",
                        "got": show(got)[:KEPT_VALUE],
                        "type": type(got).__name__,
                    }
        except BaseException as error:
            return {"step": step, **describe(error)}
        return {}

    def serve(self) -> None:
        nothing = os.open(os.devnull, os.O_RDWR)
        for descriptor in range(3):
            os.dup2(nothing, descriptor)
        builtins.input = refuse_input
        sys.meta_path.insert(0, OnlyTheStudents())
        sys.path.insert(0, FOLDER)
        threading.Thread(target=self.watch, daemon=True).start()
        self.reply({})
        for line in self.requests:
            failure = self.answer(json.loads(line))
            with self.replying:
                self.running = None
                self.reply(failure)
        os._exit(0)


if __name__ == "__main__":
    # Python puts a program's own folder first on the path, and that is part of tilerules.
    own_folder = os.path.dirname(os.path.realpath(__file__))
    sys.path[:] = [entry for entry in sys.path if os.path.realpath(entry) != own_folder]
    Worker().serve()
