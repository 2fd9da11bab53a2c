"""Importing a student's modules so that their steps are counted.

A step is a turn of a loop, or a call of a function, in the student's own files. A call of a
counter is added to each as the source is compiled, so every Python counts alike, and tracebacks
keep the student's lines. The worker loads this file by itself, so it imports nothing of tilerules.
"""

from __future__ import annotations

import ast
import functools
import itertools
import operator
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, FrameType, ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

# The global names through which the student's code counts a step, and ends a function.
STEP, _LEAVE = "__tilerules_step__", "__tilerules_leave__"
_NOTHING = itertools.repeat(None).__next__
# A limit is handed out in this many parts. After each, the counter looks at the stack.
_PARTS = 8
_LOOPS = {ast.For, ast.AsyncFor, ast.While, ast.comprehension}
_COUNTED = {*_LOOPS, ast.Lambda, ast.FunctionDef, ast.AsyncFunctionDef}
_LEAVES = {int, str, ast.Name, ast.Constant, ast.Load}
# Python loads these before any program runs, so on no computer can a file take their place.
_FIRST_MODULES = {
    *sys.builtin_module_names,
    *("__main__", "abc", "codecs", "encodings", "genericpath", "io", "ntpath", "os", "posixpath"),
    *("site", "stat"),
}


class StepLimitError(BaseException):
    """The error for a student's code that has gone over a limit, as an endless loop does.

    `filename` and `lineno` tell where. Like `KeyboardInterrupt` it is not an `Exception`, so a test
    that expects a move to raise does not take it for a refusal.

    >>> from tilerules.grading import StepLimitError
    >>> print(StepLimitError("work.py", 42, 1000))
    the call took more than 1,000 steps; it may be in an endless loop (work.py, line 42)
    """

    def __init__(self, filename: str, lineno: int, limit: float, unit: str = "steps") -> None:
        super().__init__(filename, lineno, limit, unit)
        self.filename, self.lineno, self.limit, self.unit = filename, lineno, limit, unit

    def __str__(self) -> str:
        return (
            f"the call took more than {self.limit:,.15g} {self.unit}; it may be in an endless loop "
            f"({self.filename}, line {self.lineno})"
        )


class ForbiddenImport(ModuleNotFoundError):
    """The student's code imports the package that would do its work for it."""


def _call(name: str, line: int) -> ast.Call:
    at: dict[str, Any] = {"lineno": line, "end_lineno": line, "col_offset": 0, "end_col_offset": 0}
    return ast.Call(ast.Name(name, ast.Load(), **at), [], [], **at)


def _statement(name: str, line: int) -> ast.stmt:
    call = _call(name, line)
    return ast.copy_location(ast.Expr(call), call)


def _counted_nodes(tree: ast.Module) -> list[ast.AST]:
    """The loops and functions. `ast.walk` is far slower to find them."""
    found: list[Any] = [tree]
    for node in found:
        if type(node) is list:
            found += node
        elif type(node) not in _LEAVES and isinstance(node, ast.AST):
            found += vars(node).values()
    return [node for node in found if type(node) in _COUNTED]


def _add_counting(tree: ast.Module) -> None:
    for node in _counted_nodes(tree):
        if isinstance(node, ast.For | ast.AsyncFor | ast.While):
            node.body.insert(0, _statement(STEP, node.lineno))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, _call(STEP, node.iter.lineno))
        elif isinstance(node, ast.Lambda):
            both = ast.BoolOp(ast.And(), [_call(STEP, node.lineno), node.body])
            node.body = ast.copy_location(both, node.body)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            first = ast.get_docstring(node, clean=False) is not None
            step = _statement(STEP, node.lineno)
            # A function that catches the error must not return as if all were well.
            whole = ast.Try([step, *node.body[first:]], [], [], [_statement(_LEAVE, node.lineno)])
            node.body[first:] = [ast.copy_location(whole, step)]
    tree.body += [_statement(_LEAVE, last.lineno) for last in tree.body[-1:]]


@functools.lru_cache(maxsize=64)
def _first_code(source: bytes) -> list[CodeType]:
    """A place for the source's code. Compiling needs a path too, for its errors."""
    return []


@functools.lru_cache(maxsize=64)
def _compiled(source: bytes, path: str) -> CodeType:
    """Each new start has its own copy of the files, so code is moved and not compiled again."""
    if kept := _first_code(source):
        return _moved(kept[0], path)
    tree = ast.parse(source, path)
    _add_counting(tree)
    kept.append(code := compile(tree, path, "exec", dont_inherit=True))
    return code


def _moved(code: CodeType, path: str) -> CodeType:
    inner = [_moved(one, path) if isinstance(one, CodeType) else one for one in code.co_consts]
    return code.replace(co_filename=path, co_consts=tuple(inner))


def _loop_around(frame: FrameType, source: bytes) -> int:
    """The line of the loop that the frame is in. An endless one is most often a `while`."""
    first, line = frame.f_code.co_firstlineno, frame.f_lineno
    loops = [
        (isinstance(node, ast.For), node.lineno)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.For | ast.While)
        and first <= node.lineno <= line <= (node.end_lineno or 0)
    ]
    return min(loops)[1] if loops else line


def shared_frames(earlier: list[FrameType], later: list[FrameType]) -> list[FrameType]:
    """The calls that have been running from one look at the stack to the next."""
    return [a for a, b in zip(earlier, later, strict=False) if a is b]


class StepCounter:
    """Counts the steps of one call at a time, with those of any threads that it starts."""

    def __init__(self, limit: int) -> None:
        # The source of each counted file, and the globals of each counted module.
        self.sources: dict[str, bytes] = {}
        self.scopes: list[dict[str, Any]] = []
        self._left = itertools.repeat(True, 0)
        self.allow(limit)

    def allow(self, limit: int) -> None:
        """Begins a call that may take so many steps."""
        # Most calls are short, so the rest of the last one's part will do to begin with.
        left = operator.length_hint(self._left)
        self.error: StepLimitError | None = None
        self._limit, self._handed_out = limit, left if left <= limit // _PARTS else 0
        # The frames that have been on the stack at every look since half the limit was used.
        self._lasting: list[FrameType] = []
        if not self._handed_out:
            self._hand_out()

    @property
    def used(self) -> int:
        return self._handed_out - operator.length_hint(self._left)

    def take(self, count: int) -> None:
        """Counts steps for work that is done on behalf of the student's code."""
        while count := count - len(list(itertools.islice(self._left, count))):
            count -= self._step()

    def _hand_out(self) -> None:
        """Until a part is used up, counting runs in C and needs no lock."""
        part = min(self._limit - self._handed_out, self._limit // _PARTS + 1)
        self._handed_out += part
        self._left = itertools.repeat(True, part)
        self._step = itertools.chain(self._left, iter(self._next_part, None)).__next__
        for scope in self.scopes:
            self.connect(scope)

    def connect(self, scope: dict[str, Any]) -> None:
        scope[STEP], scope[_LEAVE] = self._step, self._leave if self.error else _NOTHING

    def _stop(self, frame: FrameType, limit: float, unit: str = "steps") -> None:
        """Each further step of this call raises an error, which names the frame's loop."""
        file = frame.f_code.co_filename
        self.error = StepLimitError(file, _loop_around(frame, self.sources[file]), limit, unit)
        self._handed_out = self._limit
        self._hand_out()

    def _stack(self, frame: FrameType | None) -> list[FrameType]:
        """The student's frames, from the outside in."""
        frames = []
        while frame:
            if frame.f_code.co_filename in self.sources:
                frames.append(frame)
            frame = frame.f_back
        return frames[::-1]

    def _next_part(self) -> bool:
        __tracebackhide__ = True
        if not self.error:
            stack = self._stack(sys._getframe())
            if 2 * self._handed_out >= self._limit:
                self._lasting = shared_frames(self._lasting, stack) or stack
            if self._handed_out < self._limit:
                self._hand_out()
                return next(self._left, True)
            self._stop(self._lasting[-1], self._limit)
        assert self.error
        raise StepLimitError(*self.error.args) from None

    def _leave(self) -> None:
        """Past the limit, no function returns."""
        __tracebackhide__ = True
        if not isinstance(sys.exc_info()[1], StepLimitError | GeneratorExit):
            self._next_part()


class _CountingLoader(SourceFileLoader):
    """It reads and writes no `__pycache__`, whose code counts nothing."""

    def __init__(self, name: str, path: str, counter: StepCounter) -> None:
        super().__init__(name, path)
        self._counter = counter

    def exec_module(self, module: ModuleType) -> None:
        __tracebackhide__ = True
        source = self._counter.sources[self.path] = self.get_data(self.path)
        self._counter.scopes.append(vars(module))
        self._counter.connect(vars(module))
        exec(_compiled(source, self.path), vars(module))


class CountedImports:
    """Inside a `with` block, `import` looks in `path` first, and counts the files in `folder`.

    Between two blocks the student's modules are kept, but out of sight. The package `forbidden`
    cannot be imported inside one.
    """

    def __init__(
        self, folder: str, path: Sequence[str], counter: StepCounter, forbidden: str = ""
    ) -> None:
        self._folder, self._path = os.path.join(folder, ""), list(path)
        self._counter, self._forbidden = counter, forbidden
        own = {
            name.removesuffix(".py")
            for entry in path
            for name in os.listdir(entry)
            if name.endswith(".py") or os.path.isfile(os.path.join(entry, name, "__init__.py"))
        }
        # What is imported already must not hide a student's token.py, or stand in for their file.
        hidden = (own - _FIRST_MODULES) | {forbidden}
        self._hidden = [name for name in list(sys.modules) if name.partition(".")[0] in hidden]
        self._names: set[str] = set()
        self._modules: dict[str, ModuleType] = {}

    def __enter__(self) -> CountedImports:
        self._outer_modules, self._outer_path = _taken_out(self._hidden), sys.path[:]
        sys.modules.update(self._modules)
        sys.path[:0] = self._path
        sys.meta_path.insert(0, self)
        return self

    def __exit__(self, *_: object) -> None:
        self._modules = _taken_out(list(self._names))
        self._path = [entry for entry in sys.path if entry not in self._outer_path] or self._path
        sys.modules.update(self._outer_modules)
        sys.path[:] = self._outer_path
        sys.meta_path.remove(self)

    def forget(self) -> None:
        """The next import runs the student's files again."""
        _taken_out(list(self._names))
        self._counter.scopes.clear()

    def _owns(self, location: str) -> bool:
        location = os.path.abspath(location)
        inside = location[len(self._folder) :].split(os.sep)
        return location.startswith(self._folder) and "site-packages" not in inside

    def find_spec(self, name: str, path: Sequence[str] | None, *_: object) -> ModuleSpec | None:
        if name.partition(".")[0] == self._forbidden:
            raise ForbiddenImport(f"a submission may not import {self._forbidden}", name=name)
        if name in _FIRST_MODULES or not (spec := PathFinder.find_spec(name, path)):
            return None
        if not any(map(self._owns, spec.submodule_search_locations or [spec.origin or ""])):
            return None
        self._names.add(name)
        if not isinstance(spec.loader, SourceFileLoader):
            return None
        spec.loader = _CountingLoader(name, spec.loader.path, self._counter)
        return spec


def _taken_out(names: Sequence[str]) -> dict[str, ModuleType]:
    return {name: sys.modules.pop(name) for name in names if name in sys.modules}
