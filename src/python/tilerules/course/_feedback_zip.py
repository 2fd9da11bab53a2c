"""The students' pages as the zip that Canvas's re-upload or Moodle's feedback upload takes."""

import io
import zipfile
from dataclasses import replace

from tilerules._text import file_name
from tilerules.course._entries import Entry
from tilerules.course._gradebook import Gradebook
from tilerules.course._placing import Sender
from tilerules.course._students import Student
from tilerules.grading import Status, as_html


def _name(who: Sender, upload: int) -> str:
    """Both split a name at its underscores, and Canvas takes its first two numbers for the ids."""
    if who.platform == "Canvas":
        return f"{file_name(who.name)}-feedback_{who.id}_{upload}_feedback.html"
    return f"{file_name(who.name)}_{who.id}_assignsubmission_file_/feedback.html"


def _address(student: Student, has_groups: bool) -> tuple[Sender, int] | None:
    """The student's last upload. Moodle finds one without any, unless its numbers are groups'."""
    uploads = [
        (attempt.upload, attempt.command, record.sender)
        for record in student.records
        for attempt in record.attempts
        if attempt.upload is not None
    ]
    if uploads:
        upload, _, sender = max(uploads)
        return sender, upload
    is_known = student.who.platform == "Moodle" and student.person and not has_groups
    return (student.who, 0) if is_known else None


def feedback_zip(gradebook: Gradebook) -> tuple[bytes, list[str]]:
    """The zip, and the names of those who have work but no page in it."""
    has_groups = any(person.group for person in gradebook.settings.roster)
    readers: dict[tuple[Sender, int] | None, list[Entry]] = {}
    for student in gradebook.students:
        if student.records:
            readers.setdefault(_address(student, has_groups), []).append(gradebook.entry(student))
    data, left_out = io.BytesIO(), []
    with zipfile.ZipFile(data, "w") as archive:
        for address in sorted(readers, key=str):
            reports = [entry.report for entry in readers[address]]
            is_alike = len({(one.path, one.files_hash) for one in reports}) == 1
            if not (address and is_alike) or reports[0].outcome in (
                Status.PENDING,
                Status.GRADER_ERROR,
            ):
                left_out += [report.student for report in reports]
                continue
            report = reports[0]
            if len(reports) > 1:
                # Every member gets this page, so it shows nobody's own adjustments.
                note = "this is your group's page. Your own grade may have been adjusted since"
                report = replace(
                    report,
                    student=address[0].name,
                    id="",
                    adjustments=(),
                    notes=(*report.notes, note),
                )
            page = as_html(report, gradebook.settings.heading)
            archive.writestr(zipfile.ZipInfo(_name(*address)), page, zipfile.ZIP_DEFLATED)
    return data.getvalue(), left_out
