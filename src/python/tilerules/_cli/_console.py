"""The terminal: printing that cannot stop a run, progress, and signals."""

import argparse
import contextlib
import errno
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from typing import TextIO

from tilerules._errors import RulesError
from tilerules._progress import Watcher
from tilerules._text import printable

# A log has no progress bar, so it gets a line after this many seconds of silence.
_LONG_SILENCE = 10


def silence(stream: TextIO) -> None:
    """The reader has gone, as with `| head`. Python must not flush to it again on exit."""
    with contextlib.suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def say(text: str) -> OSError | None:
    """Prints a line at once, and returns the error if it cannot."""
    try:
        print(text, flush=True)
    except OSError as error:
        silence(sys.stdout)
        return error
    return None


def is_closed_pipe(error: OSError) -> bool:
    """Windows reports one as an invalid argument."""
    on_windows = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or on_windows


def complain(problem: Exception | str) -> None:
    if isinstance(problem, OSError) and problem.filename:
        problem = f"{problem.filename}: {problem.strerror}"
    try:
        print(f"tilerules: {printable(str(problem))}", file=sys.stderr, flush=True)
    except OSError:
        silence(sys.stderr)


class Progress:
    """Shows how much of a long run is done, and prints its results beside that."""

    def __init__(self, total: int, unit: str) -> None:
        # Whether something could not be printed, other than to a reader who has gone.
        self.has_failed = False
        self._watcher = Watcher(total, None, unit)
        self._of = f"of {total} {unit}s"
        self._heard = time.monotonic()

    def show(self, done: int) -> None:
        self._watcher(done)
        if not sys.stderr.isatty() and time.monotonic() > self._heard + _LONG_SILENCE:
            complain(f"still working: {done} {self._of} are done")
            self._heard = time.monotonic()

    def say(self, text: str) -> None:
        with self._watcher.hidden():
            error = say(text)
        self._heard = time.monotonic()
        if error and not is_closed_pipe(error):
            self.has_failed = True
            complain(error)

    def close(self) -> None:
        self._watcher.close()


@contextlib.contextmanager
def usage_errors() -> Iterator[None]:
    """Makes a refusal inside the block a matter of usage, which has its own exit status."""
    try:
        yield
    except RulesError as error:
        raise argparse.ArgumentError(None, str(error)) from None


@contextlib.contextmanager
def signals_as_ctrl_c() -> Iterator[None]:
    """Lets a run that a closed terminal or a `kill` ends save its results and tidy up."""
    with contextlib.ExitStack() as undo:
        for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
            number = getattr(signal, name, None)
            is_main = threading.current_thread() is threading.main_thread()
            if number and is_main and signal.getsignal(number) == signal.SIG_DFL:
                earlier = signal.signal(number, signal.default_int_handler)
                undo.callback(signal.signal, number, earlier)
        yield
