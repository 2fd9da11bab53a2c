"""Sessions with a Tsuro administrator, in any language, that answers lines of XML with lines."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from tilerules._errors import FormatError
from tilerules._protocol import ANSWER, read_value, write_values
from tilerules._text import clipped
from tilerules.grading._assignments.tsuro import data
from tilerules.grading._checks.calls import Call, Case
from tilerules.grading._checks.outcomes import Cause, Failure, NoAnswer
from tilerules.grading._checks.wire import Opaque
from tilerules.grading._running.command import CommandSession
from tilerules.grading._running.limits import START_FACTOR
from tilerules.grading._running.session import Trial
from tilerules.tsuro import to_plain

if TYPE_CHECKING:
    from tilerules.grading._running.process import Process


class LineSession(CommandSession):
    """A request is some lines of input, and its answer a line for each of `roles`."""

    # What the protocol calls a request, and the lines of the answer.
    noun: str
    roles: Sequence[str]
    # If one of the lines from this one on cannot be read, the lines are probably out of step.
    first_needed = 0

    # The requests that the present process has answered.
    _answered = 0
    _has_answered = False

    def request(self, call: Call) -> str:
        raise NotImplementedError

    def answer(self, values: Sequence[object]) -> object:
        raise NotImplementedError

    def repro(self, failure: Failure) -> str:
        return "".join(self.request(step.call) for step in failure.case.steps)

    def answers(self, case: Case, trial: Trial) -> Iterator[Sequence[object]]:
        for step in case.steps:
            try:
                yield [self._ask(step.call)]
            except NoAnswer as why:
                raise replace(why, subject=None if self._has_answered else "the program") from None

    def _ask(self, call: Call) -> object:
        guard, request = self.limits.guard(), self.request(call)
        if not (process := self.process):
            process, self._answered = self.launch(self.command), 0
            guard = self.limits.guard(START_FACTOR)
        process.send(request)
        values: list[object] = []
        try:
            for role in self.roles:
                values.append(_read(role, process.receive(guard)))
        except NoAnswer as why:
            why = self._told(why, process, call, len(values))
            raise _unreadable(values) or why from None
        if (unreadable := _unreadable(values)) and _unreadable(values[self.first_needed :]):
            raise unreadable
        self._answered += 1
        self._has_answered = True
        return self.answer(values)

    def _told(self, why: NoAnswer, process: Process, call: Call, lines: int) -> NoAnswer:
        """Why the program gave only so many lines, as well as can be told."""
        request, has_answered = self.request(call), self._has_answered
        everything = () if has_answered else (call.name,)
        if not has_answered and process.has_read_none_of(request):
            why = replace(why, text=f"{why}, before it had read any input", blocks=everything)
        elif (
            why.cause is Cause.TIME
            and not has_answered
            and self._answers_at_the_end(process, lines)
        ):
            text = (
                "did not answer within the time limit, but only when its input ended. It must "
                f"answer each {self.noun} at once, and flush its output"
            )
            why = replace(why, text=text, blocks=everything, has_repro=False)
        elif why.status == 0 and self._answered and not lines:
            text = (
                f"exited with status 0 when it had answered an earlier {self.noun}. It must keep "
                f"reading {self.noun}s until its input ends"
            )
            why = replace(why, text=text)
        elif len(self.roles) > 1:
            why = replace(why, text=f"{why}, after {lines} of its {len(self.roles)} lines")
        self.stop()
        if not has_answered and not lines:
            self.check_installed(process, why)
        # What a program has written when it is stopped from outside is a matter of chance.
        return why if why.cause.is_limit else replace(why, details=self.last_words(process))

    def _answers_at_the_end(self, process: Process, lines: int) -> bool:
        process.end_input()
        guard = self.limits.guard()
        with contextlib.suppress(NoAnswer):
            return all(process.receive(guard) for _ in self.roles[lines:])
        return False


class TurnSession(LineSession):
    """The course's protocol for `play-a-turn`."""

    noun, roles = "turn", ANSWER
    # The course's tester reads only the board and the winners of a last turn.
    first_needed = ANSWER.index("board")

    def request(self, call: Call) -> str:
        return write_values(data.turn_state(*call.arguments))

    def answer(self, values: Sequence[object]) -> object:
        return tuple(values)


class QuestionSession(LineSession):
    """Our protocol for `legal-play?`, for which the course has none."""

    noun, roles = "question", ["verdict"]

    def request(self, call: Call) -> str:
        return write_values(data.question(*call.arguments))

    def answer(self, values: Sequence[object]) -> object:
        return values[0]


def _read(role: str, line: bytes) -> object:
    try:
        return to_plain(read_value(role, line))
    except FormatError as error:
        shown = clipped(line[:1000].decode(errors="replace"), 200)
        problem = f"a {role} line that cannot be read: {error}\n  The line is: {shown}"
        if not line.lstrip().startswith(b"<"):
            problem += "\n  Debug output belongs on standard error."
        return Opaque("", problem)


def _unreadable(values: Sequence[object]) -> NoAnswer | None:
    problems = (value.text for value in values if isinstance(value, Opaque))
    return next((NoAnswer(Cause.UNREADABLE, f"wrote {problem}") for problem in problems), None)
