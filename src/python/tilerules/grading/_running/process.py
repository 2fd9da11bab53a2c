"""A student's program as a child process that is spoken to in lines, within limits.

Its clock counts the time in which it, or anything that it starts, works or sleeps. Waiting for a
processor is not counted, so a busy machine costs it nothing.
"""

import contextlib
import os
import queue
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import IO, TypeVar

import psutil

from tilerules.grading._checks.outcomes import Cause, NoAnswer
from tilerules.grading._running.launch import Launched, ending
from tilerules.grading._running.limits import Guard, stopping

_POLL_SECONDS = 0.05
_CENSUS_SECONDS = 0.25
_KEPT_BYTES = 1500
_LONGEST_LINE = 4 << 20
# Only Linux tells a process that waits for a processor from one that sleeps. So on every system a
# second of work excuses this many of waiting, up to what one tick of the coarsest clock would.
_EXCUSED_WAIT = 40
_MOST_EXCUSED = _EXCUSED_WAIT / 64
# Being suspended is nearly always the machine's doing, but must not hold the grader for ever.
_SUSPENDED_WEIGHT = 0.1

Found = TypeVar("Found")


class Excerpt:
    """The start and the end of what a program writes to one stream."""

    def __init__(self) -> None:
        self._head = self._tail = b""
        self._size = 0

    def add(self, data: bytes) -> None:
        self._head += data[: _KEPT_BYTES - len(self._head)]
        self._tail = (self._tail + data)[-_KEPT_BYTES:]
        self._size += len(data)

    @property
    def end(self) -> str:
        return _text(self._tail)

    @property
    def start_and_end(self) -> str:
        if (rest := self._size - len(self._head)) <= _KEPT_BYTES:
            return _text(self._head + self._tail[len(self._tail) - rest :])
        # Lines that are cut are left out, unless there is no other.
        head = self._head.rpartition(b"\n")[0] or self._head
        tail = self._tail.rstrip().partition(b"\n")[2] or self._tail
        return f"{_text(head)}\n...\n{_text(tail)}"


def _text(data: bytes) -> str:
    return data.decode(errors="replace").replace("\r\n", "\n").strip()


class Process:
    """A running program. Each wait raises `NoAnswer` at a limit, after which the caller closes."""

    def __init__(
        self,
        command: Sequence[str],
        megabytes: int,
        *,
        folder: Path | None = None,
        environment: Mapping[str, str] = os.environ,
        user: str | None = None,
    ) -> None:
        # Totals for the program and all that it starts, as of the last look.
        self.seconds = self._cpu_seconds = 0.0
        self._megabytes = megabytes
        self._launched = Launched(command, folder, environment, user)
        popen = self._launched.popen
        self._top: psutil.Process | None = None
        with contextlib.suppress(psutil.Error):
            self._top = psutil.Process(popen.pid)
        self._everyone: list[psutil.Process] = []
        self._started = self._looked = self._counted = time.monotonic()
        self._excused = 0.0
        self._requests: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._lines: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._bytes_read = self._bytes_taken = 0
        self._closed = self._is_input_refused = False
        self._has_written = threading.Event()
        self.errors = Excerpt()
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
            while not self._closed and (line := pipe.readline(_LONGEST_LINE)):
                if line.removeprefix(b"\xef\xbb\xbf").strip():
                    self._lines.put(line := line.rstrip(b"\r\n"))
                    self._bytes_read += len(line)
                while self._bytes_read - self._bytes_taken > 1 << 20 and not self._closed:
                    time.sleep(0.002)
        finally:
            self._lines.put(None)

    def _read_errors(self, pipe: IO[bytes]) -> None:
        while chunk := os.read(pipe.fileno(), 1 << 16):
            self.errors.add(chunk)

    @property
    def error_tail(self) -> str:
        """The end of what the program wrote to standard error. It is whole once closed."""
        return self.errors.end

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
                if int.from_bytes(unread, sys.byteorder) == len(request):
                    return True
        return sys.platform == "linux" and self._is_input_refused

    def receive(self, guard: Guard) -> bytes:
        """The next line that is not blank."""
        while True:
            self._watch(guard)
            with contextlib.suppress(queue.Empty):
                if (line := self._lines.get(timeout=_POLL_SECONDS)) is None:
                    self._lines.put(None)
                    raise self.ending(guard)
                self._bytes_taken += len(line)
                return line

    def wait_for(self, poll: Callable[[float], Found | None], guard: Guard) -> Found:
        """What `poll` finds, which waits for the seconds that it is given. Output is dropped."""
        while True:
            self._watch(guard)
            has_ended = self._launched.status(0) is not None
            if (found := poll(_POLL_SECONDS)) is not None:
                return found
            if has_ended:
                raise self.ending(guard)
            while not self._lines.empty():
                self._bytes_taken += len(self._lines.get() or b"")

    def run_to_end(self, guard: Guard, on_line: Callable[[bytes], object] = len) -> int:
        """The exit status. Only a limit raises `NoAnswer`."""
        try:
            while True:
                on_line(self.receive(guard))
        except NoAnswer as no_answer:
            if no_answer.status is None:
                raise
            return no_answer.status

    def ending(self, guard: Guard) -> NoAnswer:
        """Waits for the program to end, and says how it did."""
        while (status := self._launched.status(_POLL_SECONDS)) is None:
            self._watch(guard)
        return NoAnswer(Cause.DIED, ending(status), status=status)

    def _watch(self, guard: Guard) -> None:
        if stopping.event.is_set():
            raise KeyboardInterrupt
        if time.monotonic() < self._looked + _POLL_SECONDS / 2:
            return
        family = self._look()
        if guard.began is None:
            guard.began = self.seconds
        if self.seconds - guard.began > guard.seconds:
            raise NoAnswer(
                Cause.TIME, f"did not finish within the time limit of {guard.seconds:.3g} s"
            )
        if _resident_bytes(family) > self._megabytes << 20:
            raise NoAnswer(Cause.MEMORY, f"used more than the memory limit of {self._megabytes} MB")

    def _look(self) -> list[psutil.Process]:
        """Brings the totals up to date, and returns the student's processes."""
        # Finding them reads the whole table of processes, so it is done seldom once they are known.
        is_young = len(self._everyone) < 2 and time.monotonic() < self._started + _CENSUS_SECONDS
        if self._top and (is_young or time.monotonic() > self._counted + _CENSUS_SECONDS):
            with contextlib.suppress(psutil.Error):
                self._everyone = [self._top, *self._top.children(recursive=True)]
            self._counted = time.monotonic()
        everyone = self._everyone
        # On POSIX the first is our own supervisor.
        family = everyone[1:] if os.name == "posix" else everyone
        gained = max(0, self._launched.cpu_seconds(everyone) - self._cpu_seconds)
        self._cpu_seconds += gained
        self.seconds += gained
        # A longer gap than a poll means that the grader itself was paused or busy.
        waited = min(time.monotonic() - self._looked, 1.5 * _POLL_SECONDS)
        self._excused = min(self._excused + _EXCUSED_WAIT * gained, _MOST_EXCUSED)
        if waited > self._excused:
            self.seconds += (waited - self._excused) * _blame(family or everyone)
        self._excused = max(0, self._excused - waited)
        self._looked = time.monotonic()
        return family

    def close(self) -> None:
        """Ends the program and all that it started."""
        if self._closed:
            return
        self._look()
        self._closed = True
        self._launched.end()
        self.end_input()
        self._error_reader.join(5)


def _resident_bytes(family: Sequence[psutil.Process]) -> int:
    """This is watched and not capped, since a cap on address space stops Java and Go starting."""
    used = 0
    for member in family:
        with contextlib.suppress(psutil.Error):
            used += member.memory_info().rss
    return used


def _blame(family: Sequence[psutil.Process]) -> float:
    """How much of a time without work counts as the program's own sleep."""
    states = set()
    for member in family:
        with contextlib.suppress(psutil.Error):
            if _wants_to_run(member):
                return 0
            states.add(member.status())
    return _SUSPENDED_WEIGHT if psutil.STATUS_STOPPED in states else 1


def _wants_to_run(process: psutil.Process) -> bool:
    threads = process.threads() if sys.platform == "linux" else []
    waiting = psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP
    return any(psutil.Process(thread.id).status() in waiting for thread in threads)
