"""Starting a program so that neither it nor anything that it starts outlives the grader."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import psutil

_PIPES: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
_WINDOWS_CRASHES = {
    0x40000015: "aborted",
    0x80000003: "breakpoint",
    0xC0000005: "access violation",
    0xC0000017: "out of memory",
    0xC000001D: "illegal instruction",
    0xC0000094: "division by zero",
    0xC00000FD: "stack overflow",
    0xC0000135: "a DLL is missing",
    0xC000013A: "stopped by Ctrl-C",
    0xC0000374: "heap corruption",
    0xC0000409: "aborted",
    0xE0434352: "uncaught .NET exception",
    0xE06D7363: "uncaught C++ exception",
}


def ending(status: int) -> str:
    """How a program ended, to finish the sentence "it ..."."""
    if status < 0:
        return f"crashed ({signal.strsignal(-status)})"
    if status in _WINDOWS_CRASHES or status >= 0xC0000000:
        return f"crashed ({_WINDOWS_CRASHES.get(status, 'Windows error')}, code 0x{status:08X})"
    return f"exited with status {status}"


if sys.platform == "win32":
    from tilerules.grading._running.windows import CREATE_SUSPENDED, Job

    class Launched:
        """A program in a job object, which Windows ends when the grader's handle is closed."""

        def __init__(
            self,
            command: Sequence[str],
            folder: Path | None,
            environment: Mapping[str, str],
            user: str | None,
        ) -> None:
            import psutil

            # Windows itself adds only ".exe", and does not look in the child's folder.
            beside = Path(folder or ".", command[0]).absolute()
            program = (
                shutil.which(beside.name, path=beside.parent)
                or shutil.which(command[0])
                or command[0]
            )
            with contextlib.ExitStack() as undo:
                self._job = undo.enter_context(contextlib.closing(Job()))
                try:
                    self.popen = subprocess.Popen(
                        [program, *command[1:]],
                        cwd=folder,
                        env=environment,
                        creationflags=CREATE_SUSPENDED | subprocess.CREATE_NO_WINDOW,
                        **_PIPES,
                    )
                except OSError as error:
                    # Windows does not say which file it means.
                    raise OSError(error.errno, error.strerror, command[0]) from None
                undo.callback(self.popen.kill)
                self._job.add(self.popen.pid)
                psutil.Process(self.popen.pid).resume()
                undo.pop_all()

        def status(self, seconds: float) -> int | None:
            with contextlib.suppress(subprocess.TimeoutExpired):
                return self.popen.wait(seconds)
            return None

        def cpu_seconds(self, family: Sequence["psutil.Process"]) -> float:
            return self._job.cpu_seconds()

        def end(self) -> None:
            self._job.close()
            self.popen.wait()

else:

    def _account(user: str) -> dict[str, Any]:
        import pwd

        return {"user": user, "group": pwd.getpwnam(user).pw_gid, "extra_groups": []}

    class Launched:
        """A program under a supervisor, which ends it when the grader's socket is closed."""

        def __init__(
            self,
            command: Sequence[str],
            folder: Path | None,
            environment: Mapping[str, str],
            user: str | None,
        ) -> None:
            self._name = command[0]
            self._news: list[bytes] = []
            self._socket, theirs = socket.socketpair()
            script = str(Path(__file__).with_name("supervisor.py"))
            with theirs:
                self.popen = subprocess.Popen(
                    [sys.executable, "-I", "-S", script, str(theirs.fileno()), *command],
                    cwd=folder,
                    env=environment,
                    pass_fds=[theirs.fileno()],
                    start_new_session=True,
                    **(_account(user) if user else {}),
                    **_PIPES,
                )

        def status(self, seconds: float) -> int | None:
            """The exit status, if it comes in time. OSError if the program never started."""
            self._socket.settimeout(seconds)
            try:
                self._news = news = self._news or self._socket.recv(100).split()
            except (TimeoutError, BlockingIOError):
                return None
            if not news:
                return self.popen.wait()
            if news[0] == b"errno":
                raise OSError(int(news[1]), os.strerror(int(news[1])), self._name)
            return int(news[1])

        def cpu_seconds(self, family: Sequence["psutil.Process"]) -> float:
            """The processor seconds of these processes, and of their children that have ended."""
            import psutil

            total = 0.0
            for member in family:
                with contextlib.suppress(psutil.Error):
                    total += sum(member.cpu_times()[:4])
            return total

        def end(self) -> None:
            # Closing is not enough where a fork of the grader holds a copy.
            with self._socket, contextlib.suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)
            self.popen.send_signal(signal.SIGCONT)
            self.popen.wait()
