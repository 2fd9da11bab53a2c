"""Starts a student's program on POSIX, and ends all of it when the grader goes.

Usage: supervisor.py SOCKET COMMAND...

The kernel closes the grader's end of the socket however the grader ends, SIGKILL included. The
supervisor writes to it "errno N" if the command cannot be started, or "status N" when it has ended.
This file runs as a program with no site packages, and imports little so that it starts quickly.
"""

import os
import sys
from _thread import LockType, allocate_lock, start_new_thread

# To import `signal` or `contextlib` would add half to the time that this takes to start.
TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
else:
    import _signal as signal

PR_SET_PDEATHSIG = 1
PR_SET_CHILD_SUBREAPER = 36


class Ignoring:
    """As `contextlib.suppress`."""

    def __init__(self, kind: type[Exception]) -> None:
        self._kind = kind

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: object, traceback: object) -> bool:
        return isinstance(error, self._kind)


def prctl(option: int, value: int) -> None:
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(option, ctypes.c_ulong(value))


def tell(grader: int, news: str) -> None:
    with Ignoring(OSError):
        os.write(grader, f"{news}\n".encode())


def start(grader: int, command: list[str]) -> int:
    if pid := os.fork():
        # Both sides set the group, so that it exists whichever runs first.
        with Ignoring(OSError):
            os.setpgid(pid, pid)
        return pid
    try:
        os.setpgid(0, 0)
        prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        # If a container runs out of memory, the kernel is to end the program, not the grader.
        with Ignoring(OSError), open("/proc/self/oom_score_adj", "w") as score:
            score.write("1000")
        # Python ignores these two, and a program would inherit that.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        os.execvp(command[0], command)
    except OSError as error:
        tell(grader, f"errno {error.errno}")
    finally:
        os._exit(127)


def report_the_end(grader: int, pid: int, ended: LockType) -> None:
    with Ignoring(ChildProcessError):
        tell(grader, f"status {os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])}")
    ended.release()


def children() -> list[int]:
    """On Linux these include the orphans of the program, even those that left its group."""
    found = []
    for name in filter(str.isdigit, os.listdir("/proc")):
        try:
            with open(f"/proc/{name}/stat", "rb") as stat:
                if int(stat.read().rpartition(b")")[2].split()[1]) == os.getpid():
                    found.append(int(name))
        except (OSError, IndexError):
            continue
    return found


def kill(pid: int) -> None:
    with Ignoring(OSError):
        os.kill(pid, signal.SIGKILL)


def end_all(pid: int, ended: LockType) -> None:
    kill(-pid)
    # Mostly that is all, and once it has ended the search below can be spared.
    ended.acquire(timeout=0.1)
    # waitpid raises once no child is left.
    with Ignoring(ChildProcessError):
        while sys.platform == "linux":
            if not os.waitpid(-1, os.WNOHANG)[0]:
                for child in children():
                    kill(child)


def main(grader: int, command: list[str]) -> None:
    os.set_inheritable(grader, False)
    prctl(PR_SET_CHILD_SUBREAPER, 1)
    pid, ended = start(grader, command), allocate_lock()
    ended.acquire()
    try:
        for number in (signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, signal.default_int_handler)
        # The grader sees the end of the program's output only once these copies are closed.
        os.closerange(0, 3)
        start_new_thread(report_the_end, (grader, pid, ended))
        os.read(grader, 1)
    finally:
        end_all(pid, ended)
        os._exit(0)


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])
