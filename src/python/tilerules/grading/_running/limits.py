"""What a student's code is allowed."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from tilerules import _checked
from tilerules._errors import SettingError

# For each second of `timeout`: the steps of a small call, and those of all the calls of a check.
_CALL_STEPS, _CHECK_STEPS = 500_000, 10_000_000
# For each second of `timeout`, the seconds of a whole grade. Starting processes takes as long under
# a short timeout, so there is a least.
_GRADE_SECONDS, _LEAST_GRADE_SECONDS = 150, 60
# An import, or the start of a program, gets this many times the limits of a small call.
START_FACTOR = 5


class _Stopping(threading.local):
    """Ctrl-C reaches only the main thread, so a thread that grades is given an event to watch."""

    event = threading.Event()


stopping = _Stopping()


@dataclass
class Guard:
    """The seconds that one answer may take, at work or asleep."""

    seconds: float
    # The program's clock at the first look after the question. Up to then it is not charged.
    began: float | None = None


@dataclass(frozen=True)
class Limits:
    """`timeout` is the guard on a small call, in seconds. The limits on steps scale with it."""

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

    def guard(self, factor: float = 1) -> Guard:
        return Guard(self.timeout * factor)

    def call_steps(self, factor: float = 1) -> int:
        return round(_CALL_STEPS * self.timeout * factor)

    @property
    def check_steps(self) -> int:
        return round(_CHECK_STEPS * self.timeout)

    @property
    def grade_seconds(self) -> float:
        return max(_LEAST_GRADE_SECONDS, _GRADE_SECONDS * self.timeout)


def _variables(given: str | Iterable[str] | Mapping[str, str]) -> dict[str, str]:
    """Each is NAME=VALUE, or a NAME whose value is the grader's own."""
    if isinstance(given, Mapping):
        given = [f"{name}={value}" for name, value in given.items()]
    variables = {}
    for text in [given] if isinstance(given, str) else given:
        name, has_value, value = text.partition("=")
        if name.split() != [name] or "\0" in text:
            raise SettingError(f"env takes NAME or NAME=VALUE, not {text!r}")
        if not has_value and name not in os.environ:
            raise SettingError(f"env {name} is not set here; give its value, as in {name}=1")
        variables[name] = value if has_value else os.environ[name]
    return variables


def _user(name: str) -> str:
    if sys.platform == "win32" or os.geteuid() != 0:
        raise SettingError("user needs a grader that runs as root")
    import pwd

    try:
        return pwd.getpwnam(name).pw_name
    except KeyError:
        raise SettingError(f"user {name!r} does not exist") from None
