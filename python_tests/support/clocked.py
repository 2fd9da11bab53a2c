"""The grader's own worker in this process, under a clock that the test sets.

A solution calls `spend(seconds)` where a real one would sleep or work inside C.
"""

import builtins
import contextlib
from unittest import mock

from tilerules.grading._checks.outcomes import Cause, NoAnswer
from tilerules.grading._running import python


@contextlib.contextmanager
def scripted_clock(mishap=lambda session: None):
    """`mishap` is asked before each request, and may give the cause that ends its process."""

    class Session(python.InProcessSession):
        def _replies(self, request, factor):
            def spend(seconds):
                self._seconds += min(seconds, guard)
                if seconds > guard:
                    late.append(seconds)
                    raise SystemExit

            guard, late = self.limits.guard(factor).seconds, []
            if cause := mishap(self):
                raise NoAnswer(cause, "had a mishap")
            builtins.spend = spend
            for reply in super()._replies(request, factor):
                yield {"answers": reply["answers"]} if late else reply
            raise NoAnswer(Cause.TIME, "did not finish within the time limit")

    with (
        mock.patch.object(python, "InProcessSession", Session),
        mock.patch.object(builtins, "spend", None, create=True),
    ):
        yield
