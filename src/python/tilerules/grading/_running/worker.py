"""Makes calls on a student's Python modules. It runs as a program, in the student's folder.

Its arguments are the modules that only the student may supply. A request is a line of JSON with
`imports`, `steps`, `reset` and the limits; a step is a variable and an expression.
The reply is `["value", data]` for the imports and for each step, and then
`["end", printed]`; or it ends early with `["stop", cause, text, printed]`. The right answers never
come here.
"""

import ast
import builtins
import contextlib
import errno
import functools
import importlib.machinery
import io
import itertools
import json
import operator
import os
import random
import re
import sys
import threading
import time
import traceback
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import CodeType, FrameType, ModuleType
from typing import Any, NoReturn

FOLDER = os.getcwd() + os.sep
KEPT_OUTPUT = 600
KEPT_TEXT = 1500
MOST_ITEMS = 20_000
MOST_LEVELS = 12
TICK = 0.01
ENDLESS = "did not finish within the time limit; it may be in an endless loop"


class AskedForInput(BaseException):
    """Not an Exception, so that a loop that retries on errors cannot swallow it."""


class TookTooLong(BaseException):
    """The call ended, but after its limit: the watching thread cannot interrupt code in C."""


def refuse_input(prompt: object = "") -> NoReturn:
    raise AskedForInput


class CompiledOnce(importlib.machinery.SourceFileLoader):
    """Importing a module afresh then costs only running it."""

    code: CodeType | None = None

    def get_code(self, fullname: str) -> CodeType:
        self.code = self.code or self.source_to_code(self.get_data(self.path), self.path)
        return self.code


class OnlyTheStudents:
    """Keeps an installed tilerules from standing in for a student's work."""

    def __init__(self, modules: Sequence[str]) -> None:
        self.modules = modules
        self.found: dict[str, importlib.machinery.ModuleSpec] = {}

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        if name.partition(".")[0] == "tilerules":
            raise ModuleNotFoundError("a submission may not import tilerules", name=name)
        if name in self.modules and name not in self.found:
            spec = importlib.machinery.PathFinder.find_spec(name, [FOLDER])
            if not spec or not spec.origin:
                raise ModuleNotFoundError(f"{name}.py is missing from the submission", name=name)
            spec.loader = CompiledOnce(name, spec.origin)
            self.found[name] = spec
        return self.found.get(name)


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


def repeatable(text: str) -> str:
    """The text without what changes from run to run: the scratch folder, and addresses."""
    text = text.replace(FOLDER, "").replace(repr(FOLDER)[1:-1], "")
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text)[:KEPT_TEXT]


def encode(value: Any, count: Iterator[int], level: int = 0) -> Any:
    """Plain data as JSON, with a container as a list that begins with its type."""
    if next(count) > MOST_ITEMS or level > MOST_LEVELS:
        raise OverflowError
    if value is None or isinstance(value, bool | float):
        return value
    if isinstance(value, str):
        return str.__str__(value)[:KEPT_TEXT]
    for kind, name in [(tuple, "tuple"), (list, "list"), (set | frozenset, "set")]:
        if isinstance(value, kind):
            return [name, *[encode_item(item, count, level + 1) for item in value]]
    if isinstance(value, Mapping):
        return ["dict", *[encode(pair, count, level) for pair in value.items()]]
    with contextlib.suppress(TypeError):
        number = operator.index(value)
        if abs(number) < 1 << 256:
            return number
    name = type(value).__name__
    if type(value).__module__ == "numpy":
        name = f"numpy.{name}"
    # Its own repr is the student's code, and could be wrong or slow without costing marks.
    return ["object", name, f"<{name} object>"]


def encode_item(item: Any, count: Iterator[int], level: int) -> Any:
    """Most items are small numbers, and this spares them the tests above."""
    if type(item) is int and -1000 < item < 1000 and next(count) <= MOST_ITEMS:
        return item
    return encode(item, count, level)


def encoded(value: Any) -> Any:
    try:
        return encode(value, itertools.count())
    except OverflowError:
        name = type(value).__name__
        return ["object", f"{name} of this size", f"<a very large or deep {name}>"]


def students(frames: Iterable[tuple[FrameType, int]]) -> list[tuple[FrameType, int]]:
    return [(frame, line) for frame, line in frames if frame.f_code.co_filename.startswith(FOLDER)]


def place(frame: FrameType, line: int) -> str:
    return f" ({frame.f_code.co_filename.removeprefix(FOLDER)}, line {line})"


def describe(error: BaseException) -> tuple[str, str]:
    frames = students(traceback.walk_tb(error.__traceback__))
    where = place(*frames[-1]) if frames else ""
    if isinstance(error, AskedForInput):
        return "crash", f"called input(), but nobody is there to type{where}"
    if isinstance(error, TookTooLong):
        return "time", ENDLESS
    if isinstance(error, SystemExit):
        return "exit", f"called exit(){where}"
    if isinstance(error, MemoryError):
        return "memory", f"ran out of memory{where}"
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        return "trouble", "the disk is full"
    text = repeatable("".join(traceback.format_exception_only(error))).strip()
    if isinstance(error, SyntaxError):
        return "crash", f"hit a syntax error:\n  {text}"
    on_purpose = isinstance(error, Exception) and not isinstance(error, RecursionError | NameError)
    return "raised" if on_purpose else "crash", f"raised {text}{where}"


def stack(thread: int) -> list[FrameType]:
    """The student's frames, from the outside in, up to the first recursion."""
    found: dict[CodeType, FrameType] = {}
    for frame, _ in reversed(students(traceback.walk_stack(sys._current_frames()[thread]))):
        if found.setdefault(frame.f_code, frame) is not frame:
            break
    return list(found.values())


def loop_around(frame: FrameType) -> str:
    """The outermost loop that the frame is in, since the line within it is a matter of chance."""
    line, first = frame.f_lineno or 0, frame.f_code.co_firstlineno
    with contextlib.suppress(OSError, SyntaxError), open(frame.f_code.co_filename, "rb") as file:
        loops = [
            (isinstance(node, ast.For), node.lineno)
            for node in ast.walk(ast.parse(file.read()))
            if isinstance(node, ast.While | ast.For)
            and first <= node.lineno <= line <= (node.end_lineno or 0)
        ]
        line = min(loops)[1] if loops else line
    return place(frame, line)


@functools.lru_cache(maxsize=4096)
def compiled(code: str, mode: str) -> CodeType:
    return compile(code, "<check>", mode)


class Running:
    """A call under way."""

    def __init__(self, seconds: float) -> None:
        self.deadline = time.process_time() + seconds
        self.halfway = self.deadline - seconds / 2
        # The frames that have been there at every look since halfway.
        self.lasting: list[FrameType] | None = None


class Worker:
    def __init__(self) -> None:
        self.requests = os.fdopen(os.dup(0), "rb")
        self.replies = os.fdopen(os.dup(1), "wb")
        self.replying = threading.RLock()
        self.main_thread = threading.get_ident()
        self.running: Running | None = None
        self.our_modules = set(sys.modules)
        self.sink = Sink()
        self.output = text_to(self.sink)
        self.dumps = json.JSONEncoder(separators=(",", ":")).encode

    def reply(self, *message: object) -> None:
        with self.replying:
            self.running = None
            self.replies.write(self.dumps(message).encode() + b"\n")
            self.replies.flush()

    def printed(self) -> str:
        with contextlib.suppress(ValueError):
            self.output.flush()
        return repeatable(self.sink.kept.decode(errors="replace").replace("\r\n", "\n"))

    def watch(self) -> None:
        """Ends the process when a call overruns. An exception could be caught by the student."""
        while True:
            time.sleep(TICK)
            running, now = self.running, time.process_time()
            if not running or now < running.halfway:
                continue
            frames = stack(self.main_thread)
            running.lasting = [frame for frame in running.lasting or frames if frame in frames]
            with self.replying:
                if running is self.running and now > running.deadline:
                    printed = self.printed()
                    where = loop_around(running.lasting[-1]) if running.lasting else ""
                    self.reply("stop", "time", ENDLESS + where, printed)
                    os._exit(0)

    def forget_the_student(self) -> None:
        for name in set(sys.modules) - self.our_modules:
            if str(getattr(sys.modules[name], "__file__", "")).startswith(FOLDER):
                del sys.modules[name]

    def answer(self, request: dict[str, Any]) -> None:
        if request["reset"]:
            self.forget_the_student()
        with contextlib.suppress(OSError):
            os.chdir(FOLDER)
        random.seed(0)
        self.printed()
        self.sink.kept = b""
        if self.output.closed:
            self.sink = Sink()
            self.output = text_to(self.sink)
        sys.stdout = sys.stderr = self.output
        names: dict[str, Any] = {}
        try:
            self.running = Running(request["import_seconds"])
            exec(compiled(request["imports"], "exec"), names)
            self.reply("value", None)
            for variable, expression in request["steps"]:
                code = compiled(expression, "eval")
                self.running = running = Running(request["seconds"])
                value = names[variable] = eval(code, names)
                if time.process_time() > running.deadline:
                    raise TookTooLong
                self.reply("value", encoded(value))
        except BaseException as error:
            self.running = Running(request["import_seconds"])
            self.reply("stop", *describe(error), self.printed())
        else:
            self.reply("end", self.printed())

    def serve(self, modules: Sequence[str]) -> None:
        nothing = os.open(os.devnull, os.O_RDWR)
        for descriptor in range(3):
            os.dup2(nothing, descriptor)
        builtins.input = refuse_input
        sys.meta_path.insert(0, OnlyTheStudents(modules))
        sys.path.insert(0, FOLDER)
        threading.Thread(target=self.watch, daemon=True).start()
        self.reply("ready")
        for line in self.requests:
            self.answer(json.loads(line))
        os._exit(0)


def text_to(sink: Sink) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BufferedWriter(sink), "utf-8", "backslashreplace")


if __name__ == "__main__":
    # Python puts a program's own folder first on the path, and that is part of tilerules.
    own_folder = os.path.dirname(os.path.realpath(__file__))
    sys.path[:] = [entry for entry in sys.path if os.path.realpath(entry) != own_folder]
    Worker().serve(sys.argv[1:])
