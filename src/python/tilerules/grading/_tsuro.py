"""Grading a Tsuro program, in any language, over the course's protocol."""

import contextlib
import os
import shlex
import textwrap
import time
from collections.abc import Sequence
from typing import Any

from tilerules import _checked
from tilerules._errors import FormatError, RulesError
from tilerules._protocol import ANSWER, read_value
from tilerules._text import clipped, printable
from tilerules.grading._child import Child, Limits, Stopped
from tilerules.grading._results import Check, Report
from tilerules.grading._tsuro_checks import ASPECTS, Aspect, Turn, turns
from tilerules.tsuro import TurnResult

# These are multiples of the limit for one turn.
_START_SHARE = 5
_WHOLE_RUN_SHARE = 150
# Once a program has hit a limit, waiting in full for each later check would take too long.
_REPEAT_SHARE = 1 / 4

Command = Sequence[str | os.PathLike[str]]


def grade_tsuro(
    command: Command,
    *,
    seed: int = 0,
    timeout: float = Limits.seconds,
    memory: int = Limits.megabytes,
) -> Report:
    """Grades the program that `command`, a list of arguments, starts. No shell is involved.

    `timeout` is the seconds allowed for one turn, and `memory` is in MB. Each failure is the
    simplest turn that shows it, and its `repro` is that turn's five input lines.
    """
    if isinstance(command, str | bytes | os.PathLike):
        raise TypeError('command must be a list of arguments, such as ["python3", "admin.py"]')
    arguments = [os.fspath(argument) for argument in command]
    if not arguments:
        raise RulesError("command is empty")
    limits = Limits(timeout, memory)
    with contextlib.closing(_Program(arguments, limits)) as program:
        failures = _find_failures(program, turns(_checked.seed(seed)))
    checks = []
    for aspect in ASPECTS:
        turn, problem = failures.get(aspect, (None, ""))
        message = printable(f"{problem}\n\n{_describe(turn)}") if turn else ""
        checks.append(
            Check(aspect.name, aspect.weight, not turn, message, turn.request if turn else "")
        )
    return Report(shlex.join(arguments), tuple(checks))


class _NoAnswer(Exception):
    """The message says why. `final` means that starting the program again would not help."""

    def __init__(self, message: str, *, final: bool = False) -> None:
        super().__init__(message)
        self.final = final


class _Program:
    def __init__(self, command: list[str], limits: Limits) -> None:
        self._command = command
        self._limits = limits
        self._child: Child | None = None
        self._seconds = limits.seconds
        # How long the first answer took, once there has been one.
        self._start_seconds: float | None = None
        self._deadline = time.monotonic() + max(60, limits.seconds * _WHOLE_RUN_SHARE)

    def close(self) -> None:
        if self._child:
            self._child.close()
            self._child = None

    def ask(self, turn: Turn) -> TurnResult:
        if time.monotonic() > self._deadline:
            raise _NoAnswer(
                "the program is too slow: its time ran out before this turn", final=True
            )
        began, seconds = time.monotonic(), self._seconds
        if not self._child:
            try:
                self._child = Child(self._command, self._limits.megabytes)
            except OSError as error:
                raise _NoAnswer(
                    f"the program could not be started: {self._command[0]}: {error.strerror}",
                    final=True,
                ) from None
            if self._start_seconds is None:
                seconds += self._limits.seconds * (_START_SHARE - 1)
            else:
                seconds += 3 * self._start_seconds
        child = self._child
        child.send(turn.request)
        values = []
        try:
            for role in ANSWER:
                values.append(_read(role, child.receive(seconds), turn))
        except FormatError:
            self.close()
            raise
        except Stopped as stop:
            self.close()
            if stop.limit:
                self._seconds = self._limits.seconds * _REPEAT_SHARE
            message = f"the program {stop}, after {len(values)} of its five lines"
            if stop.limit == "time":
                message += "; it may be in an endless loop, or not flushing its output"
            if child.error_tail:
                message += "\n\nIts standard error ends:\n" + textwrap.indent(
                    child.error_tail, "  "
                )
            raise _NoAnswer(
                message, final=bool(stop.limit) and self._start_seconds is None
            ) from None
        if self._start_seconds is None:
            self._start_seconds = time.monotonic() - began
        return TurnResult(*values)


def _read(role: str, line: bytes, turn: Turn) -> Any:
    if turn.expected.winners and role not in ("board", "winners"):
        return []
    try:
        return read_value(role, line)
    except FormatError as error:
        shown = clipped(line.decode(errors="replace"), 200)
        hint = (
            "" if line.lstrip().startswith(b"<") else "\n  Debug output belongs on standard error."
        )
        raise FormatError(
            f"the answer's {role} line cannot be read: {error}\n  got: {shown}{hint}"
        ) from None


def _find_failures(program: _Program, games: list[Turn]) -> dict[Aspect, tuple[Turn, str]]:
    """The simplest failing turn of each check that has one."""
    failures: dict[Aspect, tuple[Turn, str]] = {}
    waiting, hopeless = games[::-1], ""
    while waiting:
        turn = waiting.pop()
        aspects = [
            aspect
            for aspect in ASPECTS
            if turn.situation in aspect.situations
            and (aspect not in failures or turn.complexity < failures[aspect][0].complexity)
        ]
        if not aspects:
            continue
        try:
            if hopeless:
                raise _NoAnswer(hopeless, final=True)
            got = program.ask(turn)
        except (_NoAnswer, FormatError) as problem:
            if not hopeless:
                # Restarts are slow. With the simplest turns first, each check needs only one.
                waiting.sort(key=lambda later: later.complexity, reverse=True)
            if isinstance(problem, _NoAnswer) and problem.final:
                hopeless = str(problem)
            failures.update(dict.fromkeys(aspects, (turn, str(problem))))
            continue
        for aspect in aspects:
            expected, found = aspect.view(turn.expected), aspect.view(got)
            if expected != found:
                failures[aspect] = turn, _difference(aspect.what, expected, found)
    return failures


def _difference(what: str, expected: object, got: object) -> str:
    if isinstance(expected, dict) and isinstance(got, dict):
        keys = [key for key in {**expected, **got} if expected.get(key) != got.get(key)]
        expected, got = (
            {key: side[key] for key in keys if key in side} for side in (expected, got)
        )
    shown = clipped(str(got), 1000)
    return f"the answer differs in {what}\n  expected: {expected}\n  got:      {shown}"


def _describe(turn: Turn) -> str:
    pile, players, _, board, tile = turn.state
    hands = ", ".join(
        f"{player.color} {len(player.hand)}" + " and the dragon" * player.has_dragon
        for player in players
    )
    out = [player.color for player in players if player.color not in turn.expected.player_colors]
    return (
        f"{players[0].color} plays {tile}, which puts {' and '.join(out) or 'nobody'} out.\n"
        f"Tiles in hand, in order of play: {hands}. Tiles in the pile: {len(pile)}.\n"
        f"The board before the turn (each square lists its paths):\n{board}"
    )
