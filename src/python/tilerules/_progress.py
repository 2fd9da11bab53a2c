"""Progress bars for long runs."""

from __future__ import annotations

import contextlib
import sys
import time
from collections.abc import Callable
from contextvars import ContextVar
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from tqdm import tqdm

# A run is long once it has taken this many seconds.
_LONG_RUN = 1.0
# A host that draws its own bar is told how much is done, and of how much.
listener: ContextVar[Callable[[int, int], object] | None] = ContextVar("listener", default=None)


def progress_bar(
    total: int, unit: str, done: int = 0, *, always: bool = False
) -> tqdm[NoReturn] | None:
    """A bar on standard error; None unless that is a terminal or a notebook, or `always`."""
    stream = sys.stderr
    in_notebook = type(stream).__module__.startswith("ipykernel")
    if stream is None or not (always or in_notebook or stream.isatty()):
        return None
    from tqdm import tqdm

    # A notebook paints standard error red.
    file = sys.stdout if in_notebook else stream
    return tqdm(total=total, initial=done, unit=unit, unit_scale=total >= 10_000, file=file)


class Watcher:
    """Is told how much is done. With `wanted=None` it shows a bar once the run is long."""

    def __init__(self, total: int, wanted: bool | None, unit: str = "game") -> None:
        self._total, self._wanted, self._unit = total, wanted, unit
        self._due = time.monotonic() + _LONG_RUN
        self._bar: tqdm[NoReturn] | None = None

    def __call__(self, done: int) -> None:
        if tell := listener.get():
            tell(done, self._total)
        elif self._bar is not None:
            self._bar.update(done - self._bar.n)
        elif self._wanted or (self._wanted is None and time.monotonic() > self._due):
            self._bar = progress_bar(self._total, self._unit, done, always=bool(self._wanted))

    def hidden(self) -> contextlib.AbstractContextManager[None]:
        """A block in which lines can be printed without breaking the bar."""
        return contextlib.nullcontext() if self._bar is None else self._bar.external_write_mode()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar, self._wanted = None, False

    def __enter__(self) -> Watcher:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
