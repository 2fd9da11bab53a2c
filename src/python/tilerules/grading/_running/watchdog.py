"""Limits on time and memory where the student's code shares the grader's process.

In a browser nothing can stop a call but the end of the whole Python. So the page is told what is
running, and ends Python if that hangs, crashes or fills the memory. It then grades again from the
start, with a list of these mishaps. Grading is repeatable, so it comes to the same requests, and
each of them now fails without being run.
"""

from __future__ import annotations

import contextlib
import hashlib
import json
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextvars import ContextVar
from typing import Any

from tilerules.grading._checks.outcomes import Cause, NoAnswer
from tilerules.grading._running.limits import Limits

# Python is up to this many times slower in a browser, so a call gets that much longer.
SLOWNESS = 5
# A browser's stack can overflow before Python's usual limit of 1,000, but not before this one.
_SAFE_DEPTH = 400

Watch = dict[str, Any]


class Watchdog:
    """`tell` is given a watch before each call that is to be guarded, and None after the last.

    A mishap is the last watch of an ended Python, with the `cause` "time", "memory" or "died".
    """

    def __init__(self, tell: Callable[[Watch | None], object], mishaps: Sequence[Watch]) -> None:
        self._tell = tell
        # Python can report runaway recursion itself, so the first crash gets another try.
        self._first_crash = next((one for one in mishaps if one["cause"] == "died"), None)
        self._mishaps = {one["request"]: one for one in mishaps if one is not self._first_crash}

    @contextlib.contextmanager
    def on_duty(self) -> Iterator[None]:
        token, depth = current.set(self), sys.getrecursionlimit()
        try:
            yield
        finally:
            sys.setrecursionlimit(depth)
            current.reset(token)

    def guarded(
        self,
        run: Callable[[dict[str, Any], Callable[[dict[str, Any]], object]], object],
        request: dict[str, Any],
        limits: Limits,
        factor: float,
    ) -> Iterator[dict[str, Any]]:
        """The replies that `run` sends for a request, up to its mishap if it has had one."""
        name = hashlib.sha256(json.dumps(request).encode()).hexdigest()
        seconds = SLOWNESS * limits.guard(factor).seconds
        watch: Watch = {"request": name, "answered": 0}
        watch |= {"seconds": seconds, "megabytes": limits.megabytes}
        replies: list[dict[str, Any]] = []

        def send(reply: dict[str, Any]) -> None:
            replies.append(reply)
            watch["answered"] += len(reply["answers"])
            self._tell(None if "printed" in reply else watch)

        if self._first_crash:
            request = request | {"depth": _SAFE_DEPTH}
        if mishap := self._mishaps.get(name):
            request = request | {"calls": request["calls"][: mishap["answered"]]}
        if not mishap or mishap["answered"]:
            self._tell(watch)
            run(request, send)
        if not mishap:
            yield from replies
            return
        yield from ({"answers": reply["answers"]} for reply in replies)
        raise _no_answer(mishap)


def _no_answer(mishap: Mapping[str, Any]) -> NoAnswer:
    texts = {
        Cause.TIME: f"did not finish within the time limit of {mishap['seconds']:.3g} s",
        Cause.MEMORY: f"used more than the memory limit of {mishap['megabytes']} MB",
        Cause.DIED: "made Python crash",
    }
    return NoAnswer(cause := Cause(mishap["cause"]), texts[cause])


current: ContextVar[Watchdog | None] = ContextVar("watchdog", default=None)
