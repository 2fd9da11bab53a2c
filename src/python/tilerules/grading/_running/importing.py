"""A student's modules for a plain test."""

import contextlib
import importlib
import os
from collections.abc import Iterator

from tilerules import _checked
from tilerules._errors import RulesError
from tilerules.grading._running.steps import CountedImports, StepCounter


@contextlib.contextmanager
def import_solution(folder: str | os.PathLike[str], *, steps: int = 10_000_000) -> Iterator[None]:
    """Inside this `with` block, `import` finds the student's files in `folder`.

    Each call of their code may take about `steps` steps, and then raises `StepLimitError`. A step
    is a turn of a loop, or a call of a function. After the block their modules are forgotten.

        with import_solution("submissions/ada"):
            import their_module
    """
    counter = StepCounter(_checked.whole_number(steps, "steps", 1, 10**15), finds_calls=True)
    if not os.path.isdir(path := os.path.realpath(folder)):
        raise RulesError(f"import_solution needs a folder, and there is none at {path}")
    # The files may be newer than Python's last look at the folder.
    importlib.invalidate_caches()
    with CountedImports(path, [path], counter):
        yield
