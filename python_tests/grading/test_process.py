"""A student's process: what counts as its time, and that it never outlives the grader."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
import time

import psutil
import pytest

from helpers import counts_work
from tilerules.grading._checks.outcomes import Cause, NoAnswer
from tilerules.grading._running import process as process_module
from tilerules.grading._running.launch import ending
from tilerules.grading._running.limits import Guard
from tilerules.grading._running.process import Process

SPIN = "while True: pass"


def started(code):
    return contextlib.closing(Process([sys.executable, "-c", code], 200))


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        pytest.param(SPIN, Cause.TIME, marks=counts_work),
        pytest.param(
            f"import subprocess, sys; subprocess.run([sys.executable, '-c', {SPIN!r}])",
            Cause.TIME,
            marks=counts_work,
        ),
        ("import time; time.sleep(99)", Cause.TIME),
        ("input()", Cause.TIME),
        ("x = b'x' * 300_000_000; input()", Cause.MEMORY),
        ("raise SystemExit(3)", Cause.DIED),
    ],
)
def test_each_way_to_give_no_answer_is_told_apart(code, cause):
    with started(code) as process, pytest.raises(NoAnswer) as stop:
        process.receive(Guard(9 if cause is Cause.MEMORY else 0.2))
    assert stop.value.cause == cause


def test_a_missing_program_is_an_error_of_the_system():
    with (
        pytest.raises(FileNotFoundError),
        contextlib.closing(Process(["no-such-program"], 100)) as process,
    ):
        process.receive(Guard(30))


def test_crash_codes_are_put_in_words():
    assert ending(0xC00000FD) == "crashed (stack overflow, code 0xC00000FD)"
    assert ending(3) == "exited with status 3"


# The student starts a process in a session of its own, and both loop.
STUDENT = f"""
import os, subprocess, sys
apart = sys.platform == "linux"
child = subprocess.Popen([sys.executable, "-c", {SPIN!r}], start_new_session=apart)
print(os.getpid(), child.pid, flush=True)
{SPIN}
"""
GRADER = f"""
import sys
from tilerules.grading._running.limits import Guard
from tilerules.grading._running.process import Process
process = Process([sys.executable, "-c", {STUDENT!r}], 200)
print(process.receive(Guard(30)).decode(), flush=True)
input()
process.close()
input()
"""


def is_alive(pid):
    with contextlib.suppress(psutil.Error):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.parametrize("end", ["close", "terminate", "kill"])
def test_nothing_outlives_the_grader(end):
    with subprocess.Popen([sys.executable, "-c", GRADER], stdin=-1, stdout=-1) as grader:
        pids = [int(pid) for pid in grader.stdout.readline().split()]
        assert [is_alive(pid) for pid in pids] == [True, True]
        if end == "close":
            os.write(grader.stdin.fileno(), b"\n")
        else:
            getattr(grader, end)()
        for _ in range(300):
            if not (left := [pid for pid in pids if is_alive(pid)]):
                break
            time.sleep(0.1)
        grader.kill()
    for pid in left:
        psutil.Process(pid).kill()
    assert not left


@pytest.mark.skipif(os.name != "posix", reason="Wine tells neither time nor suspension")
def test_a_starved_or_suspended_program_is_not_asleep_where_that_cannot_be_asked(monkeypatch):
    """It works for a twentieth of the time. Windows and macOS could not tell why."""
    monkeypatch.setattr(process_module, "_wants_to_run", lambda _: False)
    starved = (
        "import time\n"
        "for _ in range(12):\n"
        "    end = time.process_time() + 0.005\n"
        "    while time.process_time() < end: pass\n"
        "    time.sleep(0.1)\n"
        "print(1)"
    )
    with started(starved) as process:
        assert process.receive(Guard(0.7)) == b"1"
    suspended = (
        "import os, signal; print(os.getpid(), flush=True)\n"
        "os.kill(os.getpid(), signal.SIGSTOP); print(2)"
    )
    with started(suspended) as process:
        pid = int(process.receive(Guard(30)))
        threading.Timer(1.5, os.kill, (pid, signal.SIGCONT)).start()
        assert process.receive(Guard(0.5)) == b"2"
