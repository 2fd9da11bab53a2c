"""Showing other people's text."""

import os
import re
import shlex
import subprocess
from collections.abc import Sequence

# Control characters but the newline, line separators, direction overrides and lone surrogates.
_UNSAFE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with control characters spelled out, so that it cannot drive a terminal."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str) -> str:
    """As `printable`, with line breaks spelled out too."""
    return printable(text).replace("\n", "\\n")


def clipped(text: str, limit: int) -> str:
    return (
        text if len(text) <= limit else f"{text[:limit]}... ({len(text) - limit} more characters)"
    )


def command_line(command: Sequence[str]) -> str:
    """The command as it is typed in this system's shell."""
    return subprocess.list2cmdline(command) if os.name == "nt" else shlex.join(command)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def file_name(text: str) -> str:
    """A name that is safe on every system, and cannot be that of a Python module."""
    return re.sub(r"[\W_]+", "-", text).strip("-")[:50]
