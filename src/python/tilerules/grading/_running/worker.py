"""Makes calls on a student's Python modules, in a process of its own.

The first line of its input is JSON with the student's `folder`, import `path` and `argv`. Each
further line is a case: `imports`, `steps`, `reset` and the limits. A reply is a line with the next
`answers`. The last one of a case also has `printed`, and `stop` if a call gave no answer.
The right answers never come here.
"""

from __future__ import annotations

import _ast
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
import threading
import time
from collections import Counter
from types import CodeType, FrameType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any, NoReturn

    from tilerules.grading._checks import wire
else:
    import wire

KEPT_OUTPUT = 600
KEPT_TEXT = 1500
# Answers are held back for at most this many seconds, or up to this size.
HELD_SECONDS, HELD_SIZE = 0.01, 10_000
ENDLESS = "did not finish within the time limit; it may be in an endless loop"
# Python loads these before any program runs, so on no computer can a file take their place.
FIRST_MODULES = {
    *sys.builtin_module_names,
    *("__main__", "abc", "codecs", "encodings", "genericpath", "io", "ntpath", "os", "posixpath"),
    *("site", "stat"),
}


class AskedForInput(BaseException):
    """Not an Exception, so that a loop that retries on errors cannot swallow it."""


class TookTooLong(BaseException):
    """The call ended, but after its limit: the watching thread cannot interrupt code in C."""


class Forbidden(ModuleNotFoundError):
    """The submission imports tilerules."""


def refuse_input(prompt: object = "") -> NoReturn:
    raise AskedForInput


class NoTilerules:
    """An import hook that keeps our rules from doing a student's work."""

    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        if name.partition(".")[0] == "tilerules":
            raise Forbidden("a submission may not import tilerules", name=name)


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


def text_to(sink: Sink) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BufferedWriter(sink), "utf-8", "backslashreplace")


class Student:
    """The student's files, and where in them something happened."""

    def __init__(self, folder: str, path: Sequence[str]) -> None:
        self.folder = folder
        sys.path[:0] = path
        # The worker's own imports must not hide a student's token.py or types.py.
        own = {
            name.removesuffix(".py")
            for entry in path
            for name in os.listdir(entry)
            if name.endswith(".py") or os.path.isfile(os.path.join(entry, name, "__init__.py"))
        }
        for name in list(sys.modules):
            if name.partition(".")[0] in (own - FIRST_MODULES) | {"wire", "worker"}:
                del sys.modules[name]
        self.our_modules = set(sys.modules)

    def forget(self) -> None:
        for name in set(sys.modules) - self.our_modules:
            if str(getattr(sys.modules[name], "__file__", "")).startswith(self.folder):
                del sys.modules[name]

    def owns(self, frame: FrameType) -> bool:
        return frame.f_code.co_filename.startswith(self.folder)

    def describe(self, error: BaseException) -> dict[str, Any]:
        """The fields of a `NoAnswer`."""
        places, link = [], error.__traceback__
        while link:
            places += [(link.tb_frame.f_code, link.tb_lineno)] if self.owns(link.tb_frame) else []
            link = link.tb_next
        where = place(*places[-1]) if places else ""
        if isinstance(error, AskedForInput):
            return {"cause": "crash", "text": f"called input(), but nobody is there to type{where}"}
        if isinstance(error, TookTooLong):
            return {"cause": "time", "text": ENDLESS}
        if isinstance(error, SystemExit):
            return {"cause": "exit", "text": f"called exit(){where}"}
        if isinstance(error, MemoryError):
            return {"cause": "memory", "text": f"ran out of memory{where}"}
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            return {"cause": "trouble", "text": "the disk is full"}
        if isinstance(error, SyntaxError):
            text = f"hit a syntax error: {error.msg} ({error.filename}, line {error.lineno})"
            return {"cause": "crash", "text": text, "details": (error.text or "").strip()[:200]}
        if isinstance(error, RecursionError) and len(places) > 50:
            # The call that overflows the stack is any one that the repeating function makes.
            (code, line), _ = Counter(places).most_common(1)[0]
            text = f"raised RecursionError: {code.co_name} keeps calling itself{place(code, line)}"
            return {"cause": "crash", "text": text}
        if isinstance(error, Forbidden):
            return {"cause": "crash", "text": f"failed: {error}{where}", "has_repro": False}
        is_lost = isinstance(error, ImportError | FileNotFoundError)
        is_slip = is_lost or isinstance(error, RecursionError | NameError | NotImplementedError)
        return {
            "cause": "raised" if isinstance(error, Exception) and not is_slip else "crash",
            "text": f"raised {summary(error)}{where}",
            "is_lost": is_lost,
            "module": error.name if isinstance(error, ModuleNotFoundError) else None,
        }

    def stack(self, thread: int) -> list[FrameType]:
        """The student's frames, from the outside in, up to the first recursion."""
        frames, frame = [], sys._current_frames().get(thread)
        while frame:
            frames.append(frame)
            frame = frame.f_back
        found: dict[CodeType, FrameType] = {}
        for frame in filter(self.owns, reversed(frames)):
            if found.setdefault(frame.f_code, frame) is not frame:
                break
        return list(found.values())


def summary(error: BaseException) -> str:
    text = ""
    with contextlib.suppress(Exception):
        text = str(error)[:KEPT_TEXT]
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


def place(code: CodeType, line: int) -> str:
    return f" ({code.co_filename}, line {line})"


def loops(node: Any) -> Iterator[Any]:
    if isinstance(node, _ast.While | _ast.For):
        yield node
    for field in ("body", "orelse", "handlers", "finalbody", "cases"):
        for child in getattr(node, field, ()):
            yield from loops(child)


def loop_around(frame: FrameType) -> str:
    """The outermost loop that the frame is in, since the line within it is a matter of chance."""
    code, line = frame.f_code, frame.f_lineno or 0
    with contextlib.suppress(OSError, SyntaxError), open(code.co_filename, "rb") as file:
        around = [
            (isinstance(node, _ast.For), node.lineno)
            for node in loops(compile(file.read(), "", "exec", _ast.PyCF_ONLY_AST))
            if code.co_firstlineno <= node.lineno <= line <= node.end_lineno
        ]
        line = min(around)[1] if around else line
    return place(code, line)


@functools.lru_cache(maxsize=8192)
def compiled(expression: str) -> CodeType:
    return compile(expression, "<check>", "eval")


class Running:
    """A call under way."""

    # The frames that have been there at every look since half its time was used.
    lasting: list[FrameType] | None = None

    def __init__(self, seconds: float, began: float) -> None:
        self.seconds = seconds
        self.deadline = began + seconds


class Worker:
    def __init__(self) -> None:
        self.requests = os.fdopen(os.dup(0), "rb")
        self.replies = os.fdopen(os.dup(1), "wb")
        self.replying = threading.RLock()
        self.main_thread = threading.get_ident()
        self.running: Running | None = None
        self.tick = 0.01
        self.held: list[object] = []
        self.sink = Sink()
        self.output = text_to(self.sink)
        self.dumps = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
        settings = json.loads(self.requests.readline())
        self.cwd = os.getcwd()
        self.student = Student(settings["folder"], settings["path"])
        sys.argv = settings["argv"]

    def reply(self, **more: object) -> None:
        with self.replying:
            self.running = None
            self.replies.write(self.dumps({"answers": self.held, **more}).encode() + b"\n")
            self.replies.flush()
            self.held = []

    def printed(self) -> str:
        with contextlib.suppress(ValueError):
            self.output.flush()
        return self.sink.kept.decode(errors="replace").replace("\r\n", "\n")

    def watch(self) -> None:
        """Ends the process when a call overruns. An exception could be caught by the student."""
        sleep, clock = time.sleep, time.process_time
        while True:
            sleep(self.tick)
            running, now = self.running, clock()
            if not running or now < running.deadline - running.seconds / 2:
                continue
            frames = self.student.stack(self.main_thread)
            running.lasting = [frame for frame in running.lasting or frames if frame in frames]
            with self.replying:
                if running is self.running and now > running.deadline:
                    where = loop_around(running.lasting[-1]) if running.lasting else ""
                    stop = {"cause": "time", "text": ENDLESS + where}
                    self.reply(stop=stop, printed=self.printed())
                    os._exit(0)

    def begin(self, request: dict[str, Any]) -> None:
        if request["reset"]:
            self.student.forget()
        with contextlib.suppress(OSError):
            os.chdir(self.cwd)
        random.seed(0)
        self.printed()
        self.sink.kept = b""
        if self.output.closed:
            self.sink = Sink()
            self.output = text_to(self.sink)
        sys.stdout = sys.stderr = self.output
        self.tick = min(max(0.01, request["seconds"] / 8), 0.1)

    def answer(self, request: dict[str, Any]) -> None:
        self.begin(request)
        names: dict[str, Any] = {}
        try:
            self.running = Running(request["import_seconds"], time.process_time())
            for module, wanted in request["imports"].items():
                found = importlib.import_module(module)
                if missing := [name for name in wanted if not hasattr(found, name)]:
                    stop = {"module": module, "missing": missing[0], "has": dir(found)[:1000]}
                    return self.reply(stop=stop, printed=self.printed())
                names |= {name: getattr(found, name) for name in wanted}
            self.call_all(request, names)
        except BaseException as error:
            self.running = Running(request["import_seconds"], time.process_time())
            self.reply(stop=self.student.describe(error), printed=self.printed())
        else:
            self.reply(printed=self.printed())

    def call_all(self, request: dict[str, Any], names: dict[str, Any]) -> None:
        seconds, encoder, size = request["seconds"], wire.Encoder(), 0
        running = Running(seconds, time.process_time())
        pause = time.monotonic() + HELD_SECONDS
        for variable, expression, is_wanted in request["steps"]:
            # Most calls take microseconds. Those of a moment share one limit, and one reply.
            if self.held and (not request["hold"] or time.monotonic() > pause or size > HELD_SIZE):
                self.reply()
                running = Running(seconds, time.process_time())
                pause, size = time.monotonic() + HELD_SECONDS, 0
            code, self.running = compiled(expression), running
            value = names[variable] = eval(code, names)
            if time.monotonic() > pause and time.process_time() > running.deadline:
                raise TookTooLong
            answer = encoder.encode(value) if is_wanted else None
            self.held.append(answer)
            size += encoder.size if is_wanted else 0

    def serve(self) -> None:
        nothing = os.open(os.devnull, os.O_RDWR)
        for descriptor in range(3):
            os.dup2(nothing, descriptor)
        # The collector need never look at the worker's own modules again.
        gc.freeze()
        builtins.input = refuse_input
        sys.meta_path.insert(0, NoTilerules)
        threading.Thread(target=self.watch, daemon=True).start()
        self.reply()
        for line in self.requests:
            self.answer(json.loads(line))
        os._exit(0)
