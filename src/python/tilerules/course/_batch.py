"""Grading many submissions at once, so that no one of them can cost the others their grades."""

import contextlib
import queue
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from tilerules import _checked, _native
from tilerules._archives import Node
from tilerules._errors import RulesError
from tilerules._progress import Watcher
from tilerules._text import one_line
from tilerules.course._downloads import Download, Layout, Location, find_submissions
from tilerules.course._exports import Submission
from tilerules.course._placing import Sender
from tilerules.grading import Assignment, Report, Status

# For each piece of work, the checks that have passed or failed so far.
Progress = Callable[[Sequence[Mapping[str, bool]]], object]


def grade_all(
    assignment: Assignment,
    works: Sequence[Node | tuple[str, ...]],
    jobs: int | None,
    finished: Callable[[int, Report], object],
    progress: Progress,
) -> None:
    """Calls `finished`, in this thread, with each one's index and report as soon as it is there.

    On Ctrl-C it still hands over every report that is finished, so one may come twice. `progress`
    is called a few times a second.
    """
    done: dict[int, Report] = {}
    settled: list[Mapping[str, bool]] = [{} for _ in works]
    news: queue.SimpleQueue[int] = queue.SimpleQueue()
    stop = threading.Event()

    def work(index: int) -> None:
        def count(passed: Mapping[str, bool]) -> None:
            settled[index] = passed

        try:
            done[index] = assignment.grade(works[index], on_progress=count, stop=stop)
        except Exception as error:
            done[index] = Report("", (), Status.GRADER_ERROR, one_line(repr(error)))
        count(dict.fromkeys(assignment.weights, False) | dict(settled[index]))
        news.put(index)

    def hand_over(index: int) -> None:
        finished(index, done[index])
        del done[index]

    left, pool = len(works), ThreadPoolExecutor(jobs or _native.cores())
    try:
        for index in range(left):
            pool.submit(work, index)
        while left:
            # On Windows, Ctrl-C cannot interrupt a wait that has no time limit.
            with contextlib.suppress(queue.Empty):
                hand_over(news.get(timeout=0.2))
                left -= 1
            if left:
                progress(settled)
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
        for index in sorted(done):
            hand_over(index)


def signed(
    report: Report, who: Sender, path: str, late: bool | None, notes: Sequence[str]
) -> Report:
    """The report with whose work it was."""
    return replace(
        report,
        path=path,
        student=who.name,
        id=who.id,
        platform=who.platform,
        is_id_sure=who.is_sure,
        late=late,
        notes=(*map(one_line, notes), *report.notes),
    )


def grade_class(
    assignment: Assignment,
    downloads: Sequence[Location | Download],
    jobs: int | None,
    on_report: Callable[[int, Report], object] | None,
    on_progress: Callable[[int], object] | None,
    on_partial: Callable[[Report], object] | None,
) -> list[Report]:
    """The work of `Assignment.grade_class`."""
    if jobs is not None:
        _checked.whole_number(jobs, "jobs", 1, 256)
    paths = [one for one in downloads if not isinstance(one, Download)]
    if paths and assignment.takes_command:
        raise RulesError(
            "to grade a class of programs, set run to the command that starts each one"
        )
    assignment.record_checks()
    with contextlib.ExitStack() as opened:
        found = [one for one in downloads if isinstance(one, Download)]
        if paths:
            layout: Layout = "class" if len(paths) == 1 else "auto"
            found.append(opened.enter_context(find_submissions(assignment, paths, layout, ())))
        submissions = [one for download in found for one in download.submissions]
        # A group's work is graded once, so that its members cannot get different grades.
        groups: dict[Node | tuple[str, ...], list[int]] = {}
        for index, submission in enumerate(submissions):
            groups.setdefault(submission.work, []).append(index)
        members, reports, told = list(groups.values()), dict[int, Report](), dict[int, object]()
        bar = opened.enter_context(
            Watcher(len(submissions) * len(assignment.weights), None, "check")
        )

        def finished(number: int, report: Report) -> None:
            for index in members[number]:
                reports[index] = _of(report, submissions[index])
                if on_report:
                    on_report(index, reports[index])

        def progress(settled: Sequence[Mapping[str, bool]]) -> None:
            (on_progress or bar)(sum(len(one) * len(members[n]) for n, one in enumerate(settled)))
            for number, passed in enumerate(settled if on_partial else ()):
                first = members[number][0]
                if on_partial and passed != told.get(number, {}) and first not in reports:
                    told[number] = passed
                    on_partial(_of(assignment.report_so_far(passed), submissions[first]))

        grade_all(assignment, list(groups), jobs, finished, progress)
        (on_progress or bar)(len(submissions) * len(assignment.weights))
    return [reports[index] for index in sorted(reports)]


def _of(report: Report, submission: Submission) -> Report:
    return signed(report, submission.sender, submission.path, submission.late, submission.notes)
