"""A session with a Tsuro player, in any language, that connects to us as its referee."""

import contextlib
import functools
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from tilerules import _native
from tilerules._errors import FormatError
from tilerules._text import clipped
from tilerules.grading._assignments.tsuro import data as tsuro_data
from tilerules.grading._assignments.tsuro.administrator.session import (
    COMMAND_NOT_FOUND,
    START_SHARE,
    command_line,
    last_words,
)
from tilerules.grading._assignments.tsuro.player import reference as player_reference
from tilerules.grading._checks.calls import Call, Case
from tilerules.grading._running.process import Allowance, Process, Stopped
from tilerules.grading._running.session import Failure, Limits, Run, Start, Stop
from tilerules.referee._network import LOOPBACK, Server
from tilerules.referee._wire import Wire

Answer = TypeVar("Answer")

# Students are graded side by side, and only one at a time can be waited for on a fixed port.
_fixed_port = threading.Lock()


class NoReply(Exception):
    def __init__(self, stop: Stop) -> None:
        self.stop = stop


class PlayerSession:
    """The player learns the port from `{port}` in its command, or else from a last argument. With a
    fixed `port` its command is left as it is."""

    quick_share = 1 / 2

    def __init__(
        self, command: Sequence[str], limits: Limits, folder: Path | None = None, port: int = 0
    ) -> None:
        self._arguments, self._limits, self._folder, self._port = command, limits, folder, port
        self._process: Process | None = None
        self._wire: Wire | None = None
        self._worked_before = 0.0
        self._is_in_a_game = False
        # The calls of the present case, and those of each case that has been run in a new process.
        self._sent: list[str] = []
        self._transcripts: dict[tuple[str, ...], str] = {}
        self.command = command_line(
            ["tilerules", "tsuro", "ask", *(["--port", str(port)] if port else []), "--", *command]
        )
        self.starts = 0

    def close(self) -> None:
        if self._process:
            self._worked_before = self.worked()
            self._process.close()
        if self._wire:
            self._wire.close()
        self._process, self._wire, self._is_in_a_game = None, None, False

    def worked(self) -> float:
        return self._worked_before + (self._process.worked() if self._process else 0)

    def repro(self, failure: Failure) -> str:
        return self._transcripts.get(failure.case.sources, "")

    def run(self, case: Case, seconds: float, start: Start) -> Run:
        if start is not Start.USED or self._is_in_a_game:
            self.close()
        self._sent, answers, is_new = [], list[object](), self._process is None
        for count, step in enumerate(case.steps, 1):
            try:
                answers.append(self._answer(step.call, seconds))
            except NoReply as silence:
                return Run(answers, silence.stop)
            finally:
                if is_new:
                    self._transcripts[case.sources[:count]] = "".join(self._sent)
        return Run(answers)

    def _answer(self, call: Call, seconds: float) -> object:
        if not call.method:
            return True
        if call.method == "play_whole_game":
            whole_game: Callable[..., object] = player_reference.play_whole_game
            return whole_game(functools.partial(self.ask, seconds=seconds), *call.arguments)
        return tsuro_data.plain(self.ask(*player_reference.in_protocol(call), seconds))

    def _wait(
        self,
        process: Process,
        allowance: Allowance,
        poll: Callable[[float], Answer | None],
        doing: str,
    ) -> Answer:
        try:
            return process.wait_for(poll, allowance)
        except Stopped as stopped:
            stop = Stop.of(stopped)._replace(text=f"{stopped}, {doing}")
            if self._wire and self._wire.pending and stop.cause == "time":
                stop = stop._replace(
                    text=f"{stop.text}. It had sent only {_shown(self._wire.pending)}"
                )
            elif self._wire and stopped.cause == "idle":
                stop = stop._replace(text=f"{stop.text}. Does it flush each reply?")
            if not self._wire and stopped.status in COMMAND_NOT_FOUND:
                raise OSError(
                    f"{command_line(self._arguments)} needs a program that is missing"
                ) from None
            raise self._gives_up(process, stop) from None

    def _gives_up(self, process: Process, stop: Stop) -> NoReply:
        has_connected = self._wire is not None
        self.close()
        if process.error_tail and stop.cause == "crash":
            stop = stop._replace(text=stop.text + last_words(process, self._folder))
        return NoReply(stop if has_connected else stop._replace(settled=True, final=True))

    def _start(self) -> tuple[Process, Wire]:
        with _fixed_port if self._port else contextlib.nullcontext():
            server = Server(self._port)
            try:
                port, words = str(server.address[1]), list(self._arguments)
                if not self._port and not any("{port}" in word for word in words):
                    words.append("{port}")
                words = [word.replace("{port}", port).replace("{host}", LOOPBACK) for word in words]
                self._process = process = Process(
                    words, self._limits.megabytes, folder=self._folder, user=self._limits.user
                )
                self.starts += 1
                allowance = self._limits.allowance(START_SHARE * self._limits.seconds)
                told = f"port {port}" if self._port else "the port that its command is given"
                self._wire = self._wait(
                    process, allowance, server._poll, f"before it had connected to {told}"
                ).wire
            finally:
                server.stop_listening()
        return process, self._wire

    def ask(self, call: str, arguments: Sequence[Any], seconds: float) -> Any:
        """The player's answer to one call. It raises `NoReply`, and the player is then ended."""
        line = _native.write_call(call, arguments)
        self._sent.append(line + "\n")
        is_first = not (self._process and self._wire)
        process, wire = (
            (self._process, self._wire) if self._process and self._wire else self._start()
        )
        # Some players connect first, and then load the rest of themselves.
        allowance = self._limits.allowance(
            START_SHARE * self._limits.seconds if is_first else seconds
        )
        allowance.began = process.worked()
        self._is_in_a_game = {"initialize": True, "end-game": False}.get(call, self._is_in_a_game)
        message = b""
        try:
            wire.send(line, allowance.idle)
            message = self._wait(process, allowance, wire.poll, f"when it was sent <{call}>")
            return _native.read_reply(call, message)
        except FormatError as error:
            reply = _shown(message or wire.pending)
            text = f"answered <{call}> with {reply}, which cannot be read: {error}"
        except (ConnectionError, TimeoutError):
            text = f"hung up when it was sent <{call}>"
            process.wait_to_end(1)
        raise self._gives_up(process, Stop("crash", text))


def _shown(message: bytes) -> str:
    return repr(clipped(message[:1000].decode(errors="replace"), 200))
