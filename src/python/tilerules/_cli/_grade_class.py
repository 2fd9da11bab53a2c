"""`tilerules grade` for a class, whose work goes through a gradebook."""

import argparse
import contextlib
from collections.abc import Mapping, Sequence

from tilerules._cli import _outputs
from tilerules._cli._console import Progress, complain, signals_as_ctrl_c
from tilerules._errors import RulesError
from tilerules._text import one_line
from tilerules.course import Download, Gradebook, Writer, as_summary
from tilerules.course._batch import grade_all
from tilerules.course._store import Attempt
from tilerules.course._students import Student
from tilerules.grading import Assignment, Report, Status, as_text


def grade_class(
    assignment: Assignment,
    download: Download,
    gradebook: Gradebook,
    before: Mapping[str, tuple[str, str]],
    inputs: Sequence[str],
    options: argparse.Namespace,
) -> int:
    """All that could refuse the command comes before the first write."""
    names, follow_links = options.student or (), not assignment.limits.user
    handed = gradebook.hand_over(download.submissions, names, follow_links=follow_links)
    if not any(student.records for student in gradebook.students):
        raise RulesError("there is no work to grade in the folders or zips that you gave")
    due = _due(gradebook, handed if names else gradebook.students, options)
    gradebook.check_adjustments()
    writer = Writer(_outputs.outputs(options), gradebook, inputs, complain)
    run = _Run(gradebook, writer, due, len(assignment.weights), options)
    for note in (*download.notes, *gradebook.notes):
        run.progress.say(note)
    try:
        with contextlib.closing(writer), contextlib.closing(run.progress), signals_as_ctrl_c():
            gradebook.save()
            writer.refresh()
            run.tell_kept([student for student in handed if student not in run.waiting])
            works = [work for attempt in due if (work := gradebook.files(attempt))]
            grade_all(assignment, works, options.jobs, run.finished, run.show)
    except KeyboardInterrupt:
        complain(
            f"stopped after grading {len(run.told)} of {len(run.told) + len(run.waiting)} students"
        )
        _outputs.conclude(gradebook, before)
        raise
    if len(gradebook.students) > 1:
        reports = [entry.report for entry in gradebook.entries()]
        run.progress.say("\n" + as_summary(reports, show_hidden=options.show_hidden))
    _outputs.conclude(gradebook, before)
    if run.has_failed or writer.has_failed or run.progress.has_failed:
        return 2
    return 0 if all(report.passed for report in run.told.values()) else 1


def _due(
    gradebook: Gradebook, students: Sequence[Student], options: argparse.Namespace
) -> dict[Attempt, list[Student]]:
    """The attempts to grade, each with all the students for whom it counts."""
    due: dict[Attempt, list[Student]] = {}
    missing = []
    for student in students:
        if len(counting := student.counting) != 1 or (attempt := counting[0]).problem:
            continue
        if options.student or gradebook.needs_grading(attempt):
            if gradebook.files(attempt):
                due[attempt] = []
            else:
                missing.append(student.who.name)
    if missing:
        problem = one_line(
            f"the gradebook does not have the files of {'; '.join(missing)}. Add their download "
            "to the command"
        )
        if options.regrade or options.student:
            raise RulesError(f"{problem}. Nothing was changed")
        complain(problem)
    for student in gradebook.students:
        if len(counting := student.counting) == 1 and counting[0] in due:
            due[counting[0]].append(student)
    return due


class _Run:
    """Saves and prints each grade as it is finished."""

    def __init__(
        self,
        gradebook: Gradebook,
        writer: Writer,
        due: Mapping[Attempt, Sequence[Student]],
        checks: int,
        options: argparse.Namespace,
    ) -> None:
        self._book, self._writer, self._due, self._options = (
            gradebook,
            writer,
            [*due.items()],
            options,
        )
        self.progress = Progress(len(due) * checks, "check")
        self.waiting = {student for students in due.values() for student in students}
        self.told: dict[Student, Report] = {}
        self.has_failed = False

    def _tell(self, student: Student, report: Report) -> None:
        details = self._options.verbose or len(self.told) + len(self.waiting) == 1
        self.waiting.discard(student)
        self.told[student] = report
        self.progress.say(as_text(report, details=details, show_hidden=self._options.show_hidden))

    def tell_kept(self, students: Sequence[Student]) -> None:
        """Those whose work was not new keep the grade that they have."""
        self.waiting.update(students)
        for student in students:
            self._tell(student, self._book.entry(student).report)
        if kept := sum(len(one.counting) == 1 and bool(one.counting[0].result) for one in students):
            self.progress.say(
                f"The gradebook already has the same files for {kept} of these students, so their "
                "grades stay as they are. To grade everybody again, add --regrade"
            )

    def show(self, settled: Sequence[Mapping[str, bool]]) -> None:
        self.progress.show(sum(map(len, settled)))

    def finished(self, index: int, report: Report) -> None:
        attempt, students = self._due[index]
        try:
            self._book.add(attempt, report)
        except OSError as error:
            self.has_failed = True
            complain(error)
        if report.outcome is Status.GRADER_ERROR:
            self.has_failed = True
            if not self._book.needs_grading(attempt):
                complain(
                    f"{attempt.path} could not be graded again, so it keeps its earlier grade: "
                    f"{report.reason}"
                )
        for student in students:
            if student in self.waiting:
                self._tell(student, self._writer.add(self._book.entry(student)))
