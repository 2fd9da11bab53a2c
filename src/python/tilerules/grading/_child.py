"""A student's program as a child process that is spoken to in lines, within limits."""

import contextlib
import os
import queue
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import IO, Literal

from tilerules import _checked
from tilerules._protocol import filled_lines

_POLL_SECONDS = 0.05
_ERROR_TAIL_BYTES = 1500

# Set by Ctrl-C in the command, so that the threads that grade a class stop too.
interrupted = threading.Event()


@dataclass(frozen=True)
class Limits:
    seconds: float = 2.0
    megabytes: int = 1024

    def __post_init__(self) -> None:
        _checked.positive(self.seconds, "timeout", 3600)
        _checked.whole_number(self.megabytes, "memory", 32, 2**20)


class Stopped(Exception):
    """The child gave no answer. The message finishes the sentence "it ..."."""

    def __init__(self, message: str, limit: Literal["time", "memory"] | None = None) -> None:
        super().__init__(message)
        self.limit = limit


class Child:
    def __init__(
        self,
        command: Sequence[str],
        megabytes: int,
        *,
        folder: str | None = None,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self._megabytes = megabytes
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=folder,
            env=environment,
            start_new_session=True,
        )
        self._requests: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._lines: queue.Queue[bytes | None] = queue.Queue(maxsize=16)
        self._closed = False
        self._error_tail = b""
        self._next_poll = time.monotonic() + _POLL_SECONDS
        # Each pipe has a thread, so that a child that stops reading or floods us cannot block us.
        self._serve(self._write, self._process.stdin)
        self._serve(self._read, self._process.stdout)
        self._error_reader = self._serve(self._read_errors, self._process.stderr)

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
            pipe.write(request)
            pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        for _, line in filled_lines(pipe):
            if not self._deliver(line):
                return
        self._deliver(None)

    def _deliver(self, line: bytes | None) -> bool:
        while not self._closed:
            with contextlib.suppress(queue.Full):
                self._lines.put(line, timeout=_POLL_SECONDS)
                return True
        return False

    def _read_errors(self, pipe: IO[bytes]) -> None:
        while chunk := os.read(pipe.fileno(), 1 << 16):
            self._error_tail = (self._error_tail + chunk)[-_ERROR_TAIL_BYTES:]

    @property
    def error_tail(self) -> str:
        """The end of what the child wrote to standard error."""
        return self._error_tail.decode(errors="replace").strip()

    def send(self, text: str) -> None:
        self._requests.put(text.encode())

    def receive(self, seconds: float) -> bytes:
        """The next line that is not blank. If there is none in time, the child is ended."""
        waited = 0.0
        while waited < seconds:
            if interrupted.is_set():
                raise KeyboardInterrupt
            self._check_memory()
            try:
                line = self._lines.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                # Counting polls, not the clock, keeps a stall of the whole machine off the bill.
                waited += _POLL_SECONDS
                continue
            if line is None:
                raise Stopped(self._ending())
            return line
        self.close()
        raise Stopped("did not answer within the time limit", "time")

    def _ending(self) -> str:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(0.5)
        status = self._process.returncode
        self.close()
        self._error_reader.join(0.5)
        if status is None:
            return "closed its output"
        if status < 0:
            return f"crashed ({signal.strsignal(-status)})"
        return f"exited with status {status}"

    def _check_memory(self) -> None:
        """Resident memory is watched, since a cap on address space stops Java and Go starting."""
        if time.monotonic() < self._next_poll:
            return
        import psutil

        used = 0
        with contextlib.suppress(psutil.Error):
            top = psutil.Process(self._process.pid)
            for process in [top, *top.children(recursive=True)]:
                used += process.memory_info().rss
        self._next_poll = time.monotonic() + _POLL_SECONDS
        if used > self._megabytes << 20:
            self.close()
            raise Stopped(f"used more than the memory limit of {self._megabytes} MB", "memory")

    def close(self) -> None:
        """Ends the child and what it started."""
        if self._closed:
            return
        self._closed = True
        self._requests.put(None)
        if hasattr(os, "killpg"):
            with contextlib.suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
