"""A session with a Tsuro program, in any language, over the course's protocol."""

import contextlib
import os
import shlex
import subprocess
import textwrap
from collections.abc import Sequence
from pathlib import Path

from tilerules._errors import FormatError
from tilerules._protocol import ANSWER, read_value, write_values
from tilerules._text import clipped
from tilerules.grading._assignments.tsuro import data as tsuro_data
from tilerules.grading._checks.calls import Call, Case
from tilerules.grading._checks.values import Opaque
from tilerules.grading._running.process import Allowance, Process, Stopped
from tilerules.grading._running.session import Failure, Limits, Run, Start, Stop

# A multiple of the limit for one turn.
START_SHARE = 5
# A program that has never answered is given up after this many turns that hit a limit.
_MOST_STALLS = 3
# What a shell and cmd.exe exit with when a script names a program that is not installed.
COMMAND_NOT_FOUND = (127, 9009)


def command_line(command: Sequence[str]) -> str:
    """The command as it is typed in this system's shell."""
    return subprocess.list2cmdline(command) if os.name == "nt" else shlex.join(command)


class ProgramSession:
    quick_share = 1 / 5

    def __init__(self, command: Sequence[str], limits: Limits, folder: Path | None = None) -> None:
        self._arguments = command
        self._limits = limits
        self._folder = folder
        self._process: Process | None = None
        self._answered = self._stalls = 0
        # The work that the first answer took, once there has been one.
        self._start_seconds: float | None = None
        self._worked_before = 0.0
        self.command = command_line(command)
        self.starts = 0

    def close(self) -> None:
        if self._process:
            self._worked_before = self.worked()
            self._process.close()
            self._process = None

    def worked(self) -> float:
        return self._worked_before + (self._process.worked() if self._process else 0)

    def repro(self, failure: Failure) -> str:
        if isinstance(failure.problem, Stop) and failure.problem.needs_pipe:
            return ""
        return "".join(_request(step.call) for step in failure.case.steps)

    def run(self, case: Case, seconds: float, start: Start) -> Run:
        if start is Start.NEW:
            self.close()
        answers: list[object] = []
        for step in case.steps:
            answer = self._ask(step.call, seconds)
            if isinstance(answer, Stop):
                return Run(answers, answer)
            answers.append(answer)
        return Run(answers)

    def _start(self, seconds: float) -> tuple[Process, Allowance]:
        self._process = Process(
            self._arguments, self._limits.megabytes, folder=self._folder, user=self._limits.user
        )
        self._answered = 0
        self.starts += 1
        if self._start_seconds is None:
            allowance = self._limits.allowance(START_SHARE * self._limits.seconds)
        else:
            allowance = self._limits.allowance(seconds)
            allowance.work += 3 * self._start_seconds
        allowance.began = 0
        return self._process, allowance

    def _ask(self, call: Call, seconds: float) -> object:
        if self._process:
            process, allowance = self._process, self._limits.allowance(seconds)
            allowance.began = process.worked()
        else:
            process, allowance = self._start(seconds)
        request = _request(call)
        process.send(request)
        values: list[object] = []
        try:
            for role in ANSWER:
                values.append(_read(role, process.receive(allowance)))
            process.charge(allowance)
        except Stopped as stopped:
            return self._no_answer(process, stopped, values, request)
        # The course's tester reads only the board and the winners of a last turn. If those two
        # cannot be read, the lines are probably out of step.
        if any(isinstance(value, Opaque) for value in values[3:]):
            self.close()
            unreadable = _unreadable(values)
            return unreadable and unreadable._replace(settled=self._start_seconds is None)
        self._answered += 1
        if self._start_seconds is None:
            self._start_seconds = process.worked()
        return tuple(values)

    def _no_answer(
        self, process: Process, stopped: Stopped, values: list[object], request: str
    ) -> Stop:
        stop, never_answered = Stop.of(stopped), self._start_seconds is None
        text = f"{stopped}, after {len(values)} of its five lines"
        if stop.cause != "crash" and never_answered:
            self._stalls += 1
            stop = stop._replace(settled=True, final=self._stalls == _MOST_STALLS)
        if never_answered and process.has_read_none_of(request):
            text = f"{stopped}, before it had read any input"
            stop = stop._replace(settled=True, final=True)
        elif stopped.cause == "idle" and self._answers_at_the_end(process, len(values)):
            text = (
                "did not answer within the time limit, but only when its input ended. It must "
                "answer each turn at once, and flush its output after the five lines"
            )
            stop = stop._replace(final=never_answered, needs_pipe=True)
        elif stop.final:
            text = f"{stopped}, on each of the {_MOST_STALLS} turns that it was given"
        elif stopped.status == 0 and self._answered and not values:
            text = (
                "exited with status 0 when it had answered an earlier turn. It must keep reading "
                "turns, five lines each, until its input ends"
            )
        self.close()
        if stopped.status in COMMAND_NOT_FOUND and never_answered and not values:
            raise OSError(f"{self.command} needs a program that is missing: {process.error_tail}")
        if unreadable := _unreadable(values):
            return unreadable._replace(settled=never_answered)
        # What a program has written when it is stopped from outside is a matter of chance.
        if process.error_tail and stopped.cause == "end":
            text += last_words(process, self._folder)
        return stop._replace(text=text)

    def _answers_at_the_end(self, process: Process, lines: int) -> bool:
        process.end_input()
        allowance = Allowance(self._limits.seconds, idle=1)
        with contextlib.suppress(Stopped):
            return all(process.receive(allowance) for _ in ANSWER[lines:])
        return False


def _request(call: Call) -> str:
    return write_values(tsuro_data.turn_state(*call.arguments))


def _read(role: str, line: bytes) -> object:
    try:
        return tsuro_data.plain(read_value(role, line))
    except FormatError as error:
        shown = clipped(line[:1000].decode(errors="replace"), 200)
        problem = f"a {role} line that cannot be read: {error}\n  The line is: {shown}"
        if not line.lstrip().startswith(b"<"):
            problem += "\n  Debug output belongs on standard error."
        return Opaque("", problem)


def _unreadable(values: Sequence[object]) -> Stop | None:
    problems = (value.text for value in values if isinstance(value, Opaque))
    return next((Stop("crash", f"wrote {problem}") for problem in problems), None)


def last_words(process: Process, folder: Path | None) -> str:
    """Without the scratch folder, which differs from run to run."""
    tail = process.error_tail.replace(f"{folder}{os.sep}", "") if folder else process.error_tail
    return "\n\nIts standard error ends:\n" + textwrap.indent(tail, "  ")
