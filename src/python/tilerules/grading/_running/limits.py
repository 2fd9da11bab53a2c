"""What a student's code is allowed."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from tilerules import _checked
from tilerules._errors import RulesError

_LEAST_SLEEP = 5


class _Stopping(threading.local):
    """Ctrl-C reaches only the main thread, so a thread that grades is given an event to watch."""

    event = threading.Event()


stopping = _Stopping()


@dataclass
class Allowance:
    """The seconds that one answer may take: of processor time, and of sleeping or being blocked."""

    cpu_seconds: float
    idle_seconds: float
    # The program's two totals at the first look after the question. Up to then it is not charged.
    began: tuple[float, float] | None = None


@dataclass(frozen=True)
class Limits:
    """`timeout` is the processor seconds for one call."""

    timeout: float = 2.0
    megabytes: int = 1024
    # The account that runs the student's code, if not the grader's own.
    user: str | None = None
    # What the instructor adds to the environment.
    environment: Mapping[str, str] = field(default_factory=dict)

    def customized(self, settings: Mapping[str, Any]) -> Limits:
        return Limits(
            _checked.positive(settings.get("timeout", self.timeout), "timeout", 3600),
            _checked.whole_number(settings.get("memory", self.megabytes), "memory", 32, 2**20),
            _user(settings["user"]) if "user" in settings else self.user,
            {**self.environment, **_variables(settings.get("env", ()))},
        )

    def allowance(self, cpu_seconds: float) -> Allowance:
        """The guard on sleep is 5 s and three times the limit, and shrinks with a shorter trial."""
        return Allowance(
            cpu_seconds, _LEAST_SLEEP * min(1, cpu_seconds / self.timeout) + 3 * cpu_seconds
        )


def _variables(given: str | Iterable[str] | Mapping[str, str]) -> dict[str, str]:
    """Each is NAME=VALUE, or a NAME whose value is the grader's own."""
    if isinstance(given, Mapping):
        given = [f"{name}={value}" for name, value in given.items()]
    variables = {}
    for text in [given] if isinstance(given, str) else given:
        name, has_value, value = text.partition("=")
        if name.split() != [name] or "\0" in text:
            raise RulesError(f"env takes NAME or NAME=VALUE, not {text!r}")
        if not has_value and name not in os.environ:
            raise RulesError(f"env {name} is not set here; give its value, as in {name}=1")
        variables[name] = value if has_value else os.environ[name]
    return variables


def _user(name: str) -> str:
    if sys.platform == "win32" or os.geteuid() != 0:
        raise RulesError("user needs a grader that runs as root")
    import pwd

    try:
        return pwd.getpwnam(name).pw_name
    except KeyError:
        raise RulesError(f"user {name!r} does not exist") from None
