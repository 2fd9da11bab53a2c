"""The students in a download from Canvas, Moodle or Gradescope."""

import contextlib
import functools
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from tilerules.grading._submissions import platforms as _platforms
from tilerules.grading._submissions.entries import Download, Entry
from tilerules.grading._submissions.files import File, Unusable, is_clutter
from tilerules.grading._submissions.platforms import Upload
from tilerules.grading._submissions.solution import Wanted
from tilerules.grading._submissions.submission import Submission


def has_solution(entries: Sequence[Entry], wanted: Wanted) -> bool:
    return any(not entry.children and wanted.includes(entry.name) for entry in entries)


def export(path: str, entries: Sequence[Entry], wanted: Wanted) -> Download | None:
    uploads: dict[Entry, Upload]
    if uploads := _matching(entries, _platforms.moodle):
        return _grouped(path, "Moodle", entries, uploads)
    if found := _gradescope(path, entries):
        return found
    uploads = _matching([entry for entry in entries if not entry.children], _platforms.canvas)
    return (
        _grouped(path, "Canvas", entries, uploads) if _is_canvas(entries, uploads, wanted) else None
    )


def _is_canvas(entries: Sequence[Entry], uploads: dict[Entry, Upload], wanted: Wanted) -> bool:
    """A student's own files may be named like test_1_2_roads.py, too."""
    zips = [(upload.id, upload.file_id) for entry, upload in uploads.items() if entry.is_zip]
    if not uploads or len(set(zips)) < len(zips):
        return False
    with_work = {
        upload.id
        for entry, upload in uploads.items()
        if entry.is_zip or wanted.includes(upload.file)
    }
    if has_solution([entry for entry in entries if entry not in uploads], wanted):
        return len(with_work) > 1
    has_folders = any(entry.children for entry in entries)
    return bool(with_work) or (2 * len(uploads) > len(entries) and not has_folders)


def _matching(
    entries: Sequence[Entry], parse: Callable[[Sequence[str]], list[Upload | None]]
) -> dict[Entry, Upload]:
    pairs = zip(entries, parse([entry.name for entry in entries]), strict=True)
    return {entry: upload for entry, upload in pairs if upload}


def _grouped(
    path: str, platform: str, entries: Sequence[Entry], uploads: dict[Entry, Upload]
) -> Download:
    students: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for entry, upload in uploads.items():
        students[upload.student, upload.id].append(entry)

    def files(own: list[Entry], _: contextlib.ExitStack) -> Iterator[File]:
        names = _platforms.file_names([uploads[entry] for entry in own])
        for entry, name in zip(own, names, strict=True):
            for file in entry.files():
                if entry.children:
                    yield file
                elif name and not is_clutter(name):
                    yield file._replace(path=PurePosixPath(name))

    submissions = []
    for (student, number), own in students.items():
        lateness = [uploads[entry].late for entry in own]
        submissions.append(
            Submission(
                own[0].path
                if len(own) == 1
                else f"{own[0].path.removesuffix(own[0].name)}{student}*{number}_*",
                student,
                functools.partial(files, own),
                id=number,
                late=None if None in lateness else any(lateness),
                platform=platform,
                notes=_repeats([uploads[entry] for entry in own]),
            )
        )
    strays = [entry.name for entry in entries if entry not in uploads]
    return Download(path, f"a {platform} download", submissions, strays)


def _repeats(uploads: Sequence[Upload]) -> tuple[str, ...]:
    pairs = zip(uploads, _platforms.file_names(uploads), strict=True)
    return tuple(
        f"{upload.file} was not graded, since a later upload has the same name"
        for upload, name in pairs
        if name.endswith(_platforms.EARLIER)
    )


def _gradescope(path: str, entries: Sequence[Entry]) -> Download | None:
    folders = [
        entry for entry in entries if entry.children and re.fullmatch(r"submission_\d+", entry.name)
    ]
    metadata = [entry for entry in entries if entry.name == _platforms.GRADESCOPE_METADATA]
    if not folders or not (metadata or len(folders) == len(entries) > 1):
        return None
    notes: tuple[str, ...] = ()
    try:
        submitters = _platforms.submitters(
            b"".join(file.read() for entry in metadata for file in entry.files())
        )
    except (ValueError, Unusable) as error:
        submitters, notes = {}, (f"the student's name is not known: {error}",)
    submissions, present = [], {entry.name for entry in folders}
    missing = [
        Entry(f"{path}/{name}", name, list, list) for name in submitters if name not in present
    ]
    for entry in folders + missing:
        # Each member of a group gets a row.
        for student, number in submitters.get(entry.name) or [(entry.name, "")]:
            submissions.append(
                replace(
                    entry.submission(),
                    student=student,
                    id=number,
                    platform="Gradescope",
                    notes=notes,
                )
            )
    strays = [entry.name for entry in entries if entry not in (*folders, *metadata)]
    return Download(path, "a Gradescope download", submissions, strays)
