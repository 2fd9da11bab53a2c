"""The students in a download from Canvas, Moodle or Gradescope."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tilerules._archives import File, Folder, Node, Unusable, is_clutter
from tilerules.course import _platforms as platforms
from tilerules.course._placing import Sender
from tilerules.course._platforms import Upload
from tilerules.grading import WantedFiles


@dataclass(frozen=True)
class Submission:
    """Some work, and what its download tells of it."""

    path: str
    sender: Sender
    # Its files, or the command that starts its program.
    work: Node | tuple[str, ...]
    late: bool | None = None
    notes: tuple[str, ...] = ()
    # The platform's number for the upload, or 0 if it needs none; None if it takes no feedback.
    upload: int | None = None

    @staticmethod
    def of(node: Node) -> "Submission":
        """The work in a folder, a zip or a file, whose name is taken for the student's."""
        return Submission(node.location, Sender(node.stem), node)

    @property
    def student(self) -> str:
        return self.sender.name

    @property
    def id(self) -> str:
        return self.sender.id


class Students(NamedTuple):
    """The submissions in one folder."""

    # Such as "a Canvas download".
    kind: str
    submissions: list[Submission]
    # What it holds that is no student's.
    strays: Sequence[Node] = ()


def export(folder: Folder, wanted: WantedFiles, known_ids: Collection[str]) -> Students | None:
    """The students, if the folder's entries are named as some platform names them."""
    entries = folder.entries()
    if uploads := _matching(entries, platforms.moodle):
        return _grouped("Moodle", entries, uploads)
    if found := _gradescope(folder.location, entries):
        return found
    files = [node for node in entries if isinstance(node, File)]
    uploads = _matching(files, lambda names: platforms.canvas(names, known_ids))
    return _grouped("Canvas", entries, uploads) if _is_canvas(entries, uploads, wanted) else None


def _is_canvas(entries: Sequence[Node], uploads: dict[Node, Upload], wanted: WantedFiles) -> bool:
    """A student's own files may be named like test_1_2_roads.py, too."""
    archives = {node for node in uploads if isinstance(node, File) and node.is_archive}
    ids = {(uploads[node].id, uploads[node].file_id) for node in archives}
    if not uploads or len(ids) < len(archives):
        return False
    with_work = {
        upload.id
        for node, upload in uploads.items()
        if node in archives or wanted.includes(upload.file)
    }
    others = [node for node in entries if node not in uploads]
    if any(isinstance(node, File) and wanted.includes(node.name) for node in others):
        return len(with_work) > 1
    has_folders = any(isinstance(node, Folder) for node in others)
    return bool(with_work) or (len(uploads) > len(others) and not has_folders)


def _matching(
    entries: Sequence[Node], parse: Callable[[Sequence[str]], list[Upload | None]]
) -> dict[Node, Upload]:
    pairs = zip(entries, parse([node.name for node in entries]), strict=True)
    return {node: upload for node, upload in pairs if upload}


def _grouped(platform: str, entries: Sequence[Node], uploads: dict[Node, Upload]) -> Students:
    students: dict[tuple[str, str], dict[Node, Upload]] = defaultdict(dict)
    for node, upload in uploads.items():
        students[upload.student, upload.id][node] = upload
    return Students(
        f"a {platform} download",
        [_gathered(platform, own) for own in students.values()],
        [node for node in entries if node not in uploads],
    )


def _gathered(platform: str, uploads: dict[Node, Upload]) -> Submission:
    """One student's uploads as a folder, in which each has the name that the student gave it."""
    names = dict(zip(uploads, platforms.file_names(list(uploads.values())), strict=True))
    first, (student, number, *_) = next(iter(uploads.items()))
    location = first.location
    if len(uploads) > 1:
        location = f"{location.removesuffix(first.name)}{student}*{number}_*"

    def entries() -> list[Node]:
        found: list[Node] = []
        for node, name in names.items():
            if isinstance(node, Folder):
                found += node.entries()
            elif name and not is_clutter(name):
                found.append(replace(node, name=name))
        return found

    is_sure = any(upload.is_sure for upload in uploads.values())
    lateness = [upload.late for upload in uploads.values()]
    # A quiz's uploads tell no lateness, and take no feedback.
    late = None if None in lateness else any(lateness)
    file_id = max(int(upload.file_id or 0) for upload in uploads.values())
    takes_feedback = number and (platform == "Moodle" or (file_id and late is not None))
    return Submission(
        location,
        # Only the worksheet can tell a Moodle group's number from a participant's.
        Sender(student, number, platform, is_sure and platform != "Moodle"),
        Folder(location, student, entries),
        late,
        upload=file_id if takes_feedback else None,
        notes=tuple(
            f"{uploads[node].file} was not graded, since a later upload has the same name"
            for node, name in names.items()
            if name.endswith(platforms.EARLIER)
        ),
    )


def _gradescope(location: str, entries: Sequence[Node]) -> Students | None:
    folders = {
        node.name: node
        for node in entries
        if isinstance(node, Folder) and re.fullmatch(r"submission_\d+", node.name)
    }
    files = (node for node in entries if isinstance(node, File))
    metadata = next((file for file in files if file.name == platforms.GRADESCOPE_METADATA), None)
    if not folders or not (metadata or len(folders) == len(entries) > 1):
        return None
    notes: tuple[str, ...] = ()
    try:
        submitters = platforms.submitters(metadata.read()) if metadata else {}
    except (ValueError, Unusable) as error:
        submitters, notes = {}, (f"the student's name is not known: {error}",)
    strays = [node for node in entries if node.name not in folders and node is not metadata]
    for name in submitters:
        folders.setdefault(name, Folder(f"{location}/{name}", name, list))
    submissions = [
        Submission(folder.location, Sender(student, number, "Gradescope"), folder, notes=notes)
        for name, folder in folders.items()
        # Each member of a group gets a row.
        for student, number in submitters.get(name) or [(name, "")]
    ]
    return Students("a Gradescope download", submissions, strays)
