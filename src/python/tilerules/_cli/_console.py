"""Printing that cannot stop a run."""

import contextlib
import errno
import os
import sys
from typing import TextIO

from tilerules._text import printable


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
