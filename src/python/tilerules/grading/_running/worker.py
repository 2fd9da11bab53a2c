"""Makes calls on a student's Python modules, in a process of its own or in the grader's.

A request is a case: its `imports` and `calls`, whether to `reset` the modules first, and the
limits on steps. A reply has the next `answers`. The last one of a case also has `printed` and
`steps`, and `stop` if a call gave no answer. The right answers never come here.

As a process it reads and writes lines of JSON. The first line has the arguments of `Worker`.
"""

from __future__ import annotations

import builtins
import contextlib
import errno
import functools
import gc
import importlib
import io
import json
import os
import random
import sys
import time
from collections import Counter
from types import CodeType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, NoReturn

# In its own process the worker is no part of tilerules, which the student may not import.
if TYPE_CHECKING or __package__:
    from tilerules.grading._checks import wire
    from tilerules.grading._running import steps
else:
    import steps
    import wire

FORBIDDEN = "tilerules"
KEPT_OUTPUT = 600
KEPT_TEXT = 1500
# Students often raise Python's limit on recursion. No case needs more than this, and far above it
# an endless recursion ends in a way that depends on the machine.
MOST_DEPTH = 10_000
# Answers are held back for at most this many seconds, or up to this size.
HELD_SECONDS, HELD_SIZE = 0.01, 10_000


class AskedForInput(BaseException):
    """Not an Exception, so that a loop that retries on errors cannot swallow it."""


def refuse_input(prompt: object = "") -> NoReturn:
    raise AskedForInput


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


def summary(error: BaseException) -> str:
    text = ""
    with contextlib.suppress(Exception, steps.StepLimitError):
        text = str(error)[:KEPT_TEXT]
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


def place(file: str, line: int | None) -> str:
    return f" ({file}, line {line})"


@functools.lru_cache(maxsize=8192)
def compiled(expression: str) -> CodeType:
    return compile(expression, "<check>", "eval")


class Worker:
    """`folder` holds the student's files. They run in `cwd`, with this `path` and `argv`."""

    def __init__(self, folder: str, cwd: str, path: list[str], argv: list[str]) -> None:
        self.cwd, self.argv = cwd, argv
        self.counter = steps.StepCounter(0)
        self.imports = steps.CountedImports(folder, path, self.counter, FORBIDDEN)
        self.open_output()

    def open_output(self) -> None:
        self.sink = Sink()
        self.output = io.TextIOWrapper(io.BufferedWriter(self.sink), "utf-8", "backslashreplace")

    @contextlib.contextmanager
    def as_the_student(self, depth: int) -> Iterator[None]:
        """The student's code finds what it would as a script, and leaves the rest as it was."""
        if self.output.closed:
            self.open_output()
        before = sys.stdout, sys.stderr, sys.argv, builtins.input
        with contextlib.suppress(OSError):
            os.chdir(self.cwd)
        sys.stdout = sys.stderr = self.output
        sys.argv, builtins.input = self.argv, refuse_input
        set_depth = sys.setrecursionlimit
        set_depth(min(sys.getrecursionlimit(), depth))
        sys.setrecursionlimit = lambda limit: set_depth(min(limit, depth))
        random.seed(0)
        try:
            with self.imports:
                yield
        finally:
            sys.stdout, sys.stderr, sys.argv, builtins.input = before
            sys.setrecursionlimit = set_depth

    def printed(self) -> str:
        with contextlib.suppress(ValueError):
            self.output.flush()
        kept, self.sink.kept = self.sink.kept, b""
        return kept.decode(errors="replace").replace("\r\n", "\n")

    def answer(self, request: dict[str, Any], send: Callable[[dict[str, Any]], object]) -> None:
        held: list[object] = []
        self.used = 0
        with self.as_the_student(request.get("depth", MOST_DEPTH)):
            try:
                stop = self.run(request, held, send)
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                stop = self.describe(self.counter.error or error)
        send({"answers": held, "stop": stop, "steps": self.used, "printed": self.printed()})

    def run(
        self, request: dict[str, Any], held: list[object], send: Callable[[dict[str, Any]], object]
    ) -> dict[str, Any] | None:
        if request["reset"]:
            self.imports.forget()
        names: dict[str, Any] = {}
        self.counter.allow(request["call_steps"])
        for module, wanted in request["imports"].items():
            found = importlib.import_module(module)
            if missing := [name for name in wanted if not hasattr(found, name)]:
                return {"module": module, "missing": missing[0], "has": dir(found)[:1000]}
            names |= {name: getattr(found, name) for name in wanted}
        encoder, size, pause = wire.Encoder(), 0, time.monotonic() + HELD_SECONDS
        counter, may_hold = self.counter, request["hold"]
        call_steps, all_steps = request["call_steps"], request["all_steps"]
        for variable, expression, is_question, may_refuse in request["calls"]:
            # Most calls take microseconds, so those of a moment share one reply.
            if held and (not may_hold or time.monotonic() > pause or size > HELD_SIZE):
                send({"answers": held[:]})
                held.clear()
                pause, size = time.monotonic() + HELD_SECONDS, 0
            left = all_steps - self.used
            counter.allow(call_steps if call_steps < left else left)
            try:
                value = names[variable] = eval(compiled(expression), names)
            except Exception as error:
                if not may_refuse or wire.is_bug(error):
                    raise
                value = False
            answer = encoder.encode(value) if is_question else None
            if counter.error:
                raise counter.error
            self.used += counter.used
            held.append(answer)
            size += encoder.size if is_question else 0
        return None

    def describe(self, error: BaseException) -> dict[str, Any]:
        """The fields of a `NoAnswer`."""
        if isinstance(error, steps.StepLimitError):
            return {"limit": error.limit, "where": place(error.filename, error.lineno)}
        places, link = [], error.__traceback__
        while link:
            if (code := link.tb_frame.f_code).co_filename in self.counter.sources:
                places.append((code.co_name, code.co_filename, link.tb_lineno))
            link = link.tb_next
        where = place(*places[-1][1:]) if places else ""
        if isinstance(error, AskedForInput):
            text = f"called input(), but the grader gives no keyboard input{where}"
            return {"cause": "raised", "text": text}
        if isinstance(error, SystemExit):
            return {"cause": "exit", "text": f"called exit(){where}"}
        if isinstance(error, MemoryError):
            return {"cause": "memory", "text": f"ran out of memory{where}"}
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            return {"trouble": "the disk is full"}
        if isinstance(error, SyntaxError):
            text = f"hit a syntax error: {error.msg}{place(str(error.filename), error.lineno)}"
            return {"cause": "raised", "text": text, "details": (error.text or "").strip()[:200]}
        if isinstance(error, RecursionError) and len(places) > 50:
            # The call that overflows the stack is any one that the repeating function makes.
            (function, file, line), _ = Counter(places).most_common(1)[0]
            text = f"raised RecursionError: {function} keeps calling itself{place(file, line)}"
            return {"cause": "raised", "text": text}
        if isinstance(error, steps.ForbiddenImport):
            return {"cause": "raised", "text": f"failed: {error}{where}", "has_repro": False}
        return {
            "cause": "raised",
            "text": f"raised {summary(error)}{where}",
            "is_lost": isinstance(error, ImportError | FileNotFoundError),
            "module": error.name if isinstance(error, ModuleNotFoundError) else None,
        }


def serve() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    dumps = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

    def send(reply: dict[str, Any]) -> None:
        replies.write(dumps(reply).encode() + b"\n")
        replies.flush()

    for name in ("steps", "wire", "worker"):
        del sys.modules[name]
    worker = Worker(**json.loads(requests.readline()))
    nothing = os.open(os.devnull, os.O_RDWR)
    for descriptor in range(3):
        os.dup2(nothing, descriptor)
    # The collector need never look at the worker's own modules again.
    gc.freeze()
    send({})
    for line in requests:
        worker.answer(json.loads(line), send)
    os._exit(0)
