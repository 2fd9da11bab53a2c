"""Grading many submissions at once, so that no one of them can cost the others their grades."""

import contextlib
import os
import queue
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from tilerules._text import one_line
from tilerules.course._submission import Submission
from tilerules.grading._judging import grade
from tilerules.grading._results import Report, Status
from tilerules.grading._running.limits import stopping
from tilerules.grading._submission import submission as single


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _work(one: Submission) -> single.Submission:
    return single.Submission(one.path, one.student, one.files, one.command)


def _of_student(report: Report, one: Submission) -> Report:
    notes = (*map(one_line, one.notes), *report.notes)
    return replace(
        report, student=one.student, id=one.id, late=one.late, platform=one.platform, notes=notes
    )


def grade_all(
    rubric: grade.Rubric,
    submissions: Sequence[Submission],
    jobs: int | None,
    finished: Callable[[int, Report], None],
    progress: Callable[[int], object],
    partial: Callable[[Report], object] | None,
) -> None:
    """Calls `finished`, in this thread, with each one's index and report as soon as it is there.

    On Ctrl-C it still hands over every report that is finished, so one may come twice. `progress`
    is told, a few times a second, how many checks are done in all, and `partial` is given the
    report so far of any submission that has got further.
    """
    done: dict[int, Report] = {}
    results: list[Mapping[str, bool]] = [{} for _ in submissions]
    told = list(results)
    news: queue.SimpleQueue[int] = queue.SimpleQueue()
    stop = threading.Event()

    def work(members: list[int]) -> None:
        def count(passed: Mapping[str, bool]) -> None:
            settled = {**results[members[0]], **passed}
            for index in members:
                results[index] = settled

        stopping.event, submission = stop, _work(submissions[members[0]])
        try:
            report = grade.grade(rubric, submission, count)
        except Exception as error:
            report = grade.ungraded(rubric, submission, Status.GRADER_ERROR, repr(error))
        count({check.name: check.passed for check in report.checks})
        for index in members:
            done[index] = _of_student(report, submissions[index])
            news.put(index)

    def hand_over(index: int) -> None:
        finished(index, done[index])
        del done[index]

    left = len(submissions)
    # A group's work is graded once, so that its members cannot get different grades.
    groups: dict[object, list[int]] = {}
    for index, submission in enumerate(submissions):
        groups.setdefault(submission.files or index, []).append(index)
    pool = ThreadPoolExecutor(jobs or cores())
    try:
        for members in groups.values():
            pool.submit(work, members)
        while left:
            # On Windows, Ctrl-C cannot interrupt a wait that has no time limit.
            with contextlib.suppress(queue.Empty):
                hand_over(news.get(timeout=0.2))
                left -= 1
            progress(sum(map(len, results)))
            for index, passed in enumerate(results if partial else ()):
                if partial and passed != told[index]:
                    told[index] = passed
                    one = submissions[index]
                    partial(_of_student(grade.partial(rubric, _work(one), passed), one))
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
        for index in sorted(done):
            hand_over(index)
