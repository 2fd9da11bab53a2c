"""A student's modules for a plain test."""

import builtins
import contextlib
import importlib
import os
import sys
from collections.abc import Iterator
from importlib.machinery import PathFinder
from types import ModuleType
from typing import Any

from tilerules import _checked
from tilerules._errors import RulesError
from tilerules.grading._running.guard import GuardedCounter
from tilerules.grading._running.steps import CountedImports, ForbiddenImport, StepCounter


@contextlib.contextmanager
def import_solution(
    folder: str | os.PathLike[str],
    *,
    steps: int = 10_000_000,
    seconds: float = 10,
    memory: int = 256,
) -> Iterator[Any]:
    """Gives a `with` block the student's modules in `folder`, and stops their endless loops.

    Each module is an attribute of the block's value, and is imported on first use. A plain `import`
    in the block finds them too. After the block they are forgotten. They may not import tilerules.

    One call of their code may take about `steps` steps, `seconds` of processor time and `memory`
    MB. Then it raises `StepLimitError`. A step is a turn of a loop, or a call of a function. The
    code is stopped only at a step, so not while it sleeps or is inside a built-in function.

    >>> import pathlib, tempfile; from tilerules.grading import import_solution
    >>> _ = pathlib.Path(folder := tempfile.mkdtemp(), "work.py").write_text("SIDES = 4")
    >>> with import_solution(folder) as student:
    ...     assert student.work.SIDES == 4
    """
    counter = GuardedCounter(
        _checked.whole_number(steps, "steps", 1, 10**15),
        _checked.positive(seconds, "seconds", 3600),
        _checked.whole_number(memory, "memory", 1, 2**20),
    )
    if not os.path.isdir(path := os.path.realpath(folder)):
        raise RulesError(f"import_solution needs a folder, and there is none at {path}")
    # The files may be newer than Python's last look at the folder.
    importlib.invalidate_caches()
    with counter.watching(), _refusing_tilerules(counter), CountedImports(path, [path], counter):
        yield _Modules(path)


class _Modules:
    """Unlike `import`, it never takes a module from elsewhere, such as the instructor's own."""

    def __init__(self, folder: str) -> None:
        self._folder = folder

    def __getattr__(self, name: str) -> ModuleType:
        __tracebackhide__ = True
        if name.startswith("_"):
            raise AttributeError(name)
        if not PathFinder.find_spec(name, [self._folder]):
            raise ModuleNotFoundError(f"{name}.py is missing from {self._folder}", name=name)
        # Unlike importlib's function, this leaves the import system out of a traceback.
        return __import__(name)

    def __repr__(self) -> str:
        return f"<the modules in {os.path.basename(self._folder)}>"


@contextlib.contextmanager
def _refusing_tilerules(counter: StepCounter) -> Iterator[None]:
    """The test needs the package, so it is refused only to the student's own files."""
    usual = builtins.__import__

    def guarded(name: str, *arguments: Any, **keywords: Any) -> ModuleType:
        __tracebackhide__ = True
        is_ours = name.partition(".")[0] == "tilerules"
        if is_ours and sys._getframe(1).f_code.co_filename in counter.sources:
            raise ForbiddenImport("a submission may not import tilerules", name=name)
        return usual(name, *arguments, **keywords)

    builtins.__import__ = guarded
    try:
        yield
    finally:
        builtins.__import__ = usual
