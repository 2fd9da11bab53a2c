"""A student's program as a child process that is spoken to in lines, within limits.

Time is the processor time of the program and all that it starts, so a busy machine costs it
nothing. A second, longer guard counts the time in which it neither runs nor waits to run.
"""

import contextlib
import os
import queue
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Literal, TypeVar

from tilerules._protocol import filled_lines
from tilerules.grading._running.launch import Launched, ending

_POLL_SECONDS = 0.05
_ERROR_TAIL_BYTES = 1500

Found = TypeVar("Found")


class _Stopping(threading.local):
    """Ctrl-C reaches only the main thread, so a thread that grades is given an event to watch."""

    event = threading.Event()


stopping = _Stopping()


@dataclass
class Allowance:
    """The seconds that one answer may take: of work, and of sleeping or being blocked."""

    work: float
    idle: float
    # The program's processor time when the work began. The first poll sets it if it is None.
    began: float | None = None


class Stopped(Exception):
    """The program gave no answer. The message finishes the sentence "it ..."."""

    def __init__(
        self,
        message: str,
        cause: Literal["work", "idle", "memory", "end"],
        status: int | None = None,
    ) -> None:
        super().__init__(message)
        self.cause = cause
        self.status = status


class Process:
    def __init__(
        self,
        command: Sequence[str],
        megabytes: int,
        *,
        folder: Path | None = None,
        environment: Mapping[str, str] | None = None,
        user: str | None = None,
    ) -> None:
        """`environment` is added to the grader's own."""
        import psutil

        variables = {**os.environ, **(environment or {})}
        if user and folder:
            variables["HOME"] = str(folder)
        self._megabytes = megabytes
        self._launched = Launched(command, folder, variables, user)
        popen = self._launched.popen
        self._top: psutil.Process | None = None
        with contextlib.suppress(psutil.Error):
            self._top = psutil.Process(popen.pid)
        self._family: list[psutil.Process] = []
        self._worked = 0.0
        self._next_census = 0.0
        self._requests: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._lines: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._bytes_read = self._bytes_taken = 0
        self._closed = self._is_input_refused = False
        self._has_written = threading.Event()
        self._error_tail = b""
        # Each pipe has a thread, so that a child that stops reading or floods us cannot block us.
        self._serve(self._write, popen.stdin)
        self._serve(self._read, popen.stdout)
        self._error_reader = self._serve(self._read_errors, popen.stderr)

    @staticmethod
    def _serve(work: Callable[[IO[bytes]], None], pipe: IO[bytes] | None) -> threading.Thread:
        def run() -> None:
            assert pipe
            with contextlib.suppress(OSError), pipe:
                work(pipe)

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        return thread

    def _write(self, pipe: IO[bytes]) -> None:
        for request in iter(self._requests.get, None):
            assert request is not None
            try:
                pipe.write(request)
                pipe.flush()
            except OSError:
                self._is_input_refused = True
                raise
            finally:
                self._has_written.set()

    def _read(self, pipe: IO[bytes]) -> None:
        try:
            for _, line in filled_lines(pipe):
                self._lines.put(line)
                self._bytes_read += len(line)
                while self._bytes_read - self._bytes_taken > 1 << 20 and not self._closed:
                    time.sleep(0.002)
                if self._closed:
                    return
        finally:
            self._lines.put(None)

    def _read_errors(self, pipe: IO[bytes]) -> None:
        while chunk := os.read(pipe.fileno(), 1 << 16):
            self._error_tail = (self._error_tail + chunk)[-_ERROR_TAIL_BYTES:]

    @property
    def error_tail(self) -> str:
        """The end of what the program wrote to standard error. It is whole once closed."""
        return self._error_tail.decode(errors="replace").replace("\r\n", "\n").strip()

    def send(self, text: str) -> None:
        self._requests.put(text.encode())

    def end_input(self) -> None:
        self._requests.put(None)

    def has_read_none_of(self, request: str) -> bool:
        """Whether the program left its first request untouched. Only Linux tells."""
        pipe = self._launched.popen.stdin
        if sys.platform == "linux" and pipe and self._has_written.wait(1):
            import fcntl
            import termios

            with contextlib.suppress(OSError, ValueError):
                unread = fcntl.ioctl(pipe, termios.FIONREAD, bytes(4))
                return self._is_input_refused or int.from_bytes(unread, sys.byteorder) == len(
                    request
                )
        return sys.platform == "linux" and self._is_input_refused

    def receive(self, allowance: Allowance) -> bytes:
        """The next line that is not blank. It raises `Stopped`, after which the caller closes."""
        while True:
            self._watch()
            try:
                line = self._lines.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                self._charge_a_poll(allowance)
                continue
            if line is None:
                raise self._ending(allowance)
            self._bytes_taken += len(line)
            return line

    def wait_for(self, poll: Callable[[float], Found | None], allowance: Allowance) -> Found:
        """What `poll` finds, which waits for the seconds that it is given. Output is dropped."""
        while True:
            self._watch()
            has_ended = self._launched.status(0) is not None
            if (found := poll(_POLL_SECONDS)) is not None:
                self.charge(allowance)
                return found
            if has_ended:
                raise self._ending(allowance)
            while not self._lines.empty():
                self._bytes_taken += len(self._lines.get() or b"")
            self._charge_a_poll(allowance)

    def wait_to_end(self, seconds: float) -> None:
        """Gives a program that is failing the time to say why."""
        self._launched.status(seconds)

    def _watch(self) -> None:
        if stopping.event.is_set():
            raise KeyboardInterrupt
        self._take_census()

    def worked(self) -> float:
        """The processor seconds that the program has used."""
        if not self._closed:
            self._worked = max(self._worked, self._launched.worked(self._family))
        return self._worked

    def charge(self, allowance: Allowance) -> None:
        """Raises `Stopped` if the allowance of work is used up."""
        worked = self.worked()
        if allowance.began is None:
            allowance.began = worked
        if worked - allowance.began > allowance.work:
            raise Stopped(
                "did not finish within the time limit; it may be in an endless loop", "work"
            )

    def _charge_a_poll(self, allowance: Allowance) -> None:
        before = self._worked
        self.charge(allowance)
        if self._worked == before and not self._is_waiting_to_run():
            # Counting polls, not the clock, keeps a pause of the grader off the bill.
            allowance.idle -= _POLL_SECONDS
            if allowance.idle < 0:
                raise Stopped("did not finish within the time limit; it slept or waited", "idle")

    def _is_waiting_to_run(self) -> bool:
        """Only Linux tells a thread that wants a processor or the disk from one that sleeps."""
        import psutil

        for member in self._family if sys.platform == "linux" else []:
            with contextlib.suppress(psutil.Error):
                states = {psutil.Process(thread.id).status() for thread in member.threads()}
                if states & {psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP}:
                    return True
        return False

    def _take_census(self) -> None:
        """Resident memory is watched, since a cap on address space stops Java and Go starting."""
        if time.monotonic() < self._next_census or not self._top:
            return
        import psutil

        used = 0
        with contextlib.suppress(psutil.Error):
            self._family = [self._top, *self._top.children(recursive=True)]
        # On POSIX the first is our own warden.
        for member in self._family[1:] if os.name == "posix" else self._family:
            with contextlib.suppress(psutil.Error):
                used += member.memory_info().rss
        self._next_census = time.monotonic() + _POLL_SECONDS
        if used > self._megabytes << 20:
            raise Stopped(f"used more than the memory limit of {self._megabytes} MB", "memory")

    def _ending(self, allowance: Allowance) -> Stopped:
        self._lines.put(None)
        while (status := self._launched.status(_POLL_SECONDS)) is None:
            self._watch()
            self._charge_a_poll(allowance)
        return Stopped(ending(status), "end", status)

    def close(self) -> None:
        """Ends the program and all that it started."""
        if self._closed:
            return
        self._closed = True
        self._launched.end()
        self.end_input()
        self._error_reader.join(1)
