"""A session with a Tsuro player, in any language, that connects to us as its referee."""

import contextlib
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from tilerules import _native
from tilerules._errors import FormatError
from tilerules._text import clipped, command_line
from tilerules.grading._assignments.tsuro.player import reference
from tilerules.grading._checks.calls import Call, Case
from tilerules.grading._checks.outcomes import Cause, Failure, NoAnswer
from tilerules.grading._running.command import CommandSession, Words
from tilerules.grading._running.limits import START_FACTOR, Guard, Limits
from tilerules.grading._running.process import Process
from tilerules.grading._running.session import Start, Trial
from tilerules.grading._running.workspace import Workspace
from tilerules.referee._network import LOOPBACK, Server
from tilerules.referee._wire import Wire
from tilerules.tsuro import to_plain

Answer = TypeVar("Answer")

# Students are graded side by side, and only one at a time can be waited for on a fixed port.
_fixed_port = threading.Lock()
# A call fits the system's buffers, so sending waits only on a player that reads nothing.
_SEND_SECONDS = 30


class PlayerSession(CommandSession):
    """The player learns the port from `{port}` in its command, or else from a last argument. With a
    fixed `port` its command is left as it is."""

    def __init__(
        self, command: Words, limits: Limits, workspace: Workspace, folder: Path | None, port: int
    ) -> None:
        super().__init__(command, limits, workspace, folder)
        self._port = port
        self._wire: Wire | None = None
        self._is_in_a_game = self._has_connected = False
        # The calls of the present case, and those of each case that has been run in a new process.
        self._sent: list[str] = []
        self._transcripts: dict[tuple[str, ...], str] = {}
        self.program = command_line(
            ["tilerules", "tsuro", "ask", *(["--port", str(port)] if port else []), "--", *command]
        )

    def stop(self) -> None:
        super().stop()
        if self._wire:
            self._wire.close()
        self._wire, self._is_in_a_game = None, False

    def repro(self, failure: Failure) -> str:
        return self._transcripts.get(failure.case.sources, "")

    def answers(self, case: Case, trial: Trial) -> Iterator[Sequence[object]]:
        if trial.start is not Start.USED or self._is_in_a_game:
            self.stop()
        self._sent, is_new = [], self.process is None
        for count, step in enumerate(case.steps, 1):
            try:
                answer = self._answer(step.call)
            finally:
                if is_new:
                    self._transcripts[case.sources[:count]] = "".join(self._sent)
            yield [answer]

    def _answer(self, call: Call) -> object:
        if not call.method:
            return True
        if call.method == "play_whole_game":
            whole_game: Callable[..., object] = reference.play_whole_game
            return whole_game(self.ask, *call.arguments)
        return to_plain(self.ask(*reference.in_protocol(call)))

    def _wait(
        self,
        process: Process,
        guard: Guard,
        poll: Callable[[float], Answer | None],
        doing: str,
    ) -> Answer:
        try:
            return process.wait_for(poll, guard)
        except NoAnswer as why:
            text = f"{why}, {doing}"
            if self._wire and self._wire.pending and why.cause.is_limit:
                text += f". It had sent only {_shown(self._wire.pending)}"
            elif self._wire and why.cause is Cause.TIME:
                text += ". Does it flush each reply?"
            raise self._given_up(process, replace(why, text=text)) from None

    def _given_up(self, process: Process, why: NoAnswer) -> NoAnswer:
        self.stop()
        if not why.cause.is_limit:
            why = replace(why, details=self.last_words(process))
        if self._has_connected:
            return why
        self.check_installed(process, why)
        return replace(why, subject="the program", blocks=("Player",))

    def _start(self) -> tuple[Process, Wire]:
        with _fixed_port if self._port else contextlib.nullcontext():
            server = Server(self._port)
            try:
                port, words = str(server.address[1]), list(self.command)
                if not self._port and not any("{port}" in word for word in words):
                    words.append("{port}")
                words = [word.replace("{port}", port).replace("{host}", LOOPBACK) for word in words]
                process = self.launch(words)
                told = f"port {port}" if self._port else "the port that its command is given"
                doing = f"before it had connected to {told}"
                self._wire = self._wait(
                    process, self.limits.guard(START_FACTOR), server._poll, doing
                ).wire
            finally:
                server.stop_listening()
        self._has_connected = True
        return process, self._wire

    def ask(self, call: str, arguments: Sequence[Any]) -> Any:
        """The player's answer to one call. It raises `NoAnswer`, and the player is then ended."""
        line = _native.write_call(call, arguments)
        self._sent.append(line + "\n")
        if self.process and self._wire:
            process, wire, guard = self.process, self._wire, self.limits.guard()
        else:
            # Some players connect first, and then load the rest of themselves.
            (process, wire), guard = self._start(), self.limits.guard(START_FACTOR)
        self._is_in_a_game = {"initialize": True, "end-game": False}.get(call, self._is_in_a_game)
        message = b""
        try:
            wire.send(line, _SEND_SECONDS)
            message = self._wait(process, guard, wire.poll, f"when it was sent <{call}>")
            return _native.read_reply(call, message)
        except FormatError as error:
            reply = _shown(message or wire.pending)
            text = f"answered <{call}> with {reply}, which cannot be read: {error}"
            cause = Cause.UNREADABLE
        except (ConnectionError, TimeoutError):
            text, cause = f"hung up when it was sent <{call}>", Cause.DIED
            # It gets a moment to say why.
            with contextlib.suppress(NoAnswer):
                process.run_to_end(Guard(1))
        raise self._given_up(process, NoAnswer(cause, text))


def _shown(message: bytes) -> str:
    return repr(clipped(message[:1000].decode(errors="replace"), 200))
