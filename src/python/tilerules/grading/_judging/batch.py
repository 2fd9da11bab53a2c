"""Grading many submissions at once, so that no one of them can cost the others their grades."""

import contextlib
import os
import queue
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from tilerules.grading._judging import grade as _grading
from tilerules.grading._results import GRADER_ERROR, Report
from tilerules.grading._running import process as _process
from tilerules.grading._submissions.submission import Setup, Submission


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def grade_all(
    setup: Setup,
    submissions: Sequence[Submission],
    jobs: int | None,
    finished: Callable[[int, Report], None],
) -> None:
    """Calls `finished`, in this thread, with each one's index and report as soon as it is there.

    On Ctrl-C it still hands over every report that is finished, so one may come twice.
    """
    done: dict[int, Report] = {}
    news: queue.SimpleQueue[int] = queue.SimpleQueue()
    stop = threading.Event()

    def grade(index: int) -> None:
        _process.stopping.event = stop
        try:
            done[index] = _grading.grade(setup, submissions[index])
        except Exception as error:
            done[index] = _grading.ungraded(setup, submissions[index], f"{GRADER_ERROR}{error!r}")
        news.put(index)

    def hand_over(index: int) -> None:
        finished(index, done[index])
        del done[index]

    pool = ThreadPoolExecutor(jobs or cores())
    try:
        for index in range(len(submissions)):
            pool.submit(grade, index)
        for _ in submissions:
            hand_over(_next(news))
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
        for index in sorted(done):
            hand_over(index)


def _next(news: queue.SimpleQueue[int]) -> int:
    """On Windows, Ctrl-C cannot interrupt a wait that has no time limit."""
    while True:
        with contextlib.suppress(queue.Empty):
            return news.get(timeout=0.2)
