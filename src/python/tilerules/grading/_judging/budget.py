"""The processor time that one grade may take."""

import time

from tilerules.grading._running.limits import Limits
from tilerules.grading._running.session import Session

_LEAST_SECONDS = 120
# A multiple of the limit for one call, so that a longer timeout buys a longer grade.
_SHARE = 60
# What is left over covers starting the grader and writing its reports.
_USABLE = 0.93


class OutOfTime(TimeoutError):
    """The submission gets no grade, rather than a low one."""


class Budget:
    """Counts the grader's own work in this thread, and that of each session."""

    def __init__(self, limits: Limits) -> None:
        self.seconds = max(_LEAST_SECONDS, _SHARE * limits.timeout)
        self.sessions: list[Session] = []
        self._began = time.thread_time()

    def used(self) -> float:
        return time.thread_time() - self._began + sum(one.spent() for one in self.sessions)

    @property
    def is_short(self) -> bool:
        """Whether so much is gone that the grader must save time where it can."""
        return self.used() > self.seconds / 3

    def require(self, seconds: float = 0) -> None:
        if self.used() + seconds > _USABLE * self.seconds:
            raise self.too_slow()

    def too_slow(self) -> OutOfTime:
        return OutOfTime(
            f"the solution is too slow to grade in {self.seconds:g} processor seconds. "
            "A larger timeout gives it longer"
        )
