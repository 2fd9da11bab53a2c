"""The limits on a student's code that runs in a test's own process.

Steps alone do not bound an endless loop, since one step may copy or add a long list. So a thread
interrupts the counting many times a second, and the student's next step looks at time and memory.
"""

import contextlib
import ctypes
import gc
import sys
import threading
import time
from collections.abc import Iterator
from types import FrameType

from tilerules.grading._running.steps import STEP, StepCounter, shared_frames

_LOOK_SECONDS = 0.01


class GuardedCounter(StepCounter):
    """Each call from outside gets these limits anew, without `allow`."""

    def __init__(self, steps: int, seconds: float, megabytes: int) -> None:
        # It is slow to import.
        import psutil

        super().__init__(steps)
        self._seconds, self._megabytes, self._process = seconds, megabytes, psutil.Process()
        self._thread = threading.get_ident()
        self._outermost: FrameType | None = None
        # The frames that every look at this call has found, its start, and its least memory.
        self._running: list[FrameType] = []
        self._began, self._least_bytes = 0.0, 0

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        done = threading.Event()

        def interrupt() -> None:
            while not done.wait(_LOOK_SECONDS):
                for scope in self.scopes[:]:
                    scope[STEP] = self._look

        thread = threading.Thread(target=interrupt, daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()

    def _call(self) -> FrameType:
        """A call is known by its outermost frame, and other threads work for the main one."""
        threads = sys._current_frames()
        stacks = map(self._stack, [threads.get(self._thread), *threads.values()])
        return next(filter(None, stacks))[0]

    def _next_part(self) -> bool:
        __tracebackhide__ = True
        before, self._outermost = self._outermost, self._call()
        if self._outermost is before:
            return super()._next_part()
        self.allow(self._limit)
        return True

    def _look(self) -> bool:
        """It takes the place of one step, and then counts that step."""
        __tracebackhide__ = True
        # Processor time, so that neither a busy machine nor a debugger fails a test.
        now, used = time.process_time(), self._process.memory_info().rss
        stack = self._stack(sys._getframe())
        if not (running := shared_frames(self._running, stack)):
            self._began, self._least_bytes = now, used
        self._running, self._least_bytes = running or stack, min(used, self._least_bytes)
        if used - self._least_bytes > self._megabytes << 20:
            self._stop(self._running[-1], self._megabytes, "MB of memory")
        elif now - self._began > self._seconds:
            self._stop(self._running[-1], self._seconds, "s")
        for scope in self.scopes:
            self.connect(scope)
        return self._step()

    def _stop(self, frame: FrameType, limit: float, unit: str = "steps") -> None:
        self._outermost = self._call()
        super()._stop(frame, limit, unit)
        # The tracebacks of earlier stops hold all that their loops built, in reference cycles.
        gc.collect()
        if sys.platform == "linux":
            # glibc keeps freed memory, and each loop would fill that before its limit began.
            getattr(ctypes.CDLL(None), "malloc_trim", int)(0)
