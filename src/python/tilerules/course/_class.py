"""Finding and grading a class, for the methods of `Assignment`."""

import contextlib
from collections.abc import Callable, Sequence

from tilerules import _checked
from tilerules._errors import RulesError
from tilerules._progress import Watcher
from tilerules.course._batch import grade_all
from tilerules.course._downloads import Download, Layout, read
from tilerules.course._people import Person
from tilerules.course._submission import Submission
from tilerules.grading import Assignment, Report
from tilerules.grading._submission.submission import Location


def find_submissions(
    assignment: Assignment, paths: Sequence[Location], layout: Layout, people: Sequence[Person]
) -> Download:
    if layout not in ("auto", "class", "single"):
        raise RulesError(f"layout must be 'auto', 'class' or 'single', not {layout!r}")
    if wanted := assignment.runner.wanted:
        return read(paths, wanted, layout, people)
    return Download([Submission(*assignment._submission(paths))])


def grade_class(
    assignment: Assignment,
    downloads: Sequence[Location | Download],
    jobs: int | None,
    on_report: Callable[[int, Report], object] | None,
    on_progress: Callable[[int], object] | None,
    on_partial: Callable[[Report], object] | None,
) -> list[Report]:
    if jobs is not None:
        _checked.whole_number(jobs, "jobs", 1, 256)
    paths = [one for one in downloads if not isinstance(one, Download)]
    if paths and assignment.takes_command:
        raise RulesError("a class of programs needs run, the command that starts each")
    assignment.record_checks()
    reports: dict[int, Report] = {}

    def finished(index: int, report: Report) -> None:
        reports[index] = report
        if on_report:
            on_report(index, report)

    with contextlib.ExitStack() as opened:
        found = [one for one in downloads if isinstance(one, Download)]
        if paths:
            layout: Layout = "class" if len(paths) == 1 else "auto"
            found.append(opened.enter_context(assignment.find_submissions(*paths, layout=layout)))
        submissions = [one for download in found for one in download.submissions]
        bar = opened.enter_context(
            Watcher(len(submissions) * len(assignment.weights), None, "check")
        )
        grade_all(assignment, submissions, jobs, finished, on_progress or bar, on_partial)
    return [reports[index] for index in sorted(reports)]
