"""Grading many submissions at once, so that no one of them can cost the others their grades."""

import contextlib
import os
import queue
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from tilerules.grading._judging import grade
from tilerules.grading._results import Report, Status
from tilerules.grading._running.limits import stopping
from tilerules.grading._submissions.submission import Submission


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def grade_all(
    rubric: grade.Rubric,
    submissions: Sequence[Submission],
    jobs: int | None,
    finished: Callable[[int, Report], None],
    progress: Callable[[int], object],
) -> None:
    """Calls `finished`, in this thread, with each one's index and report as soon as it is there.

    On Ctrl-C it still hands over every report that is finished, so one may come twice. `progress`
    is told, a few times a second, how many checks are done in all.
    """
    done: dict[int, Report] = {}
    checks = [0] * len(submissions)
    news: queue.SimpleQueue[int] = queue.SimpleQueue()
    stop = threading.Event()

    def work(index: int) -> None:
        def count(checks_done: int) -> None:
            checks[index] = min(max(checks[index], checks_done), each)

        stopping.event, submission = stop, submissions[index]
        try:
            done[index] = grade.grade(rubric, submission, count)
        except Exception as error:
            done[index] = grade.ungraded(rubric, submission, Status.GRADER_ERROR, repr(error))
        count(each)
        news.put(index)

    def hand_over(index: int) -> None:
        finished(index, done[index])
        del done[index]

    each, left = sum(spec.is_graded for spec in rubric.checks), len(submissions)
    pool = ThreadPoolExecutor(jobs or cores())
    try:
        for index in range(len(submissions)):
            pool.submit(work, index)
        while left:
            # On Windows, Ctrl-C cannot interrupt a wait that has no time limit.
            with contextlib.suppress(queue.Empty):
                hand_over(news.get(timeout=0.2))
                left -= 1
            progress(sum(checks))
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
        for index in sorted(done):
            hand_over(index)
