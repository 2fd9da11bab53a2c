"""A class's pages: one for each student, and one for the instructor."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from tilerules._files import set_aside, write_whole
from tilerules._html import render
from tilerules.course._gradebook import Entry
from tilerules.course._names import CLASS_PAGE, page_name
from tilerules.course._places import is_ours, sealed
from tilerules.course._summary import Summary
from tilerules.course._tables import Reports, listed
from tilerules.grading._report.page import as_html, student_page, whose


def _has_more(entry: Entry) -> bool:
    """Whether there is more to show the instructor than the student's own page has."""
    hidden = entry.report.graded and any(check.hidden for check in entry.report.failures)
    return hidden or len(entry.attempts) > 1


def own_pages(entry: Entry, title: str) -> dict[str, str | None]:
    """A student's pages by their paths in the folder; None for one that is not needed."""
    more = student_page(entry.report, title, entry.attempts) if _has_more(entry) else None
    return {_page(entry): as_html(entry.report, title), _instructors_page(entry): more}


def _page(entry: Entry) -> str:
    return f"{entry.page}-feedback.html"


def _instructors_page(entry: Entry) -> str:
    return f"instructor/{entry.page}.html"


def class_page(entries: Sequence[Entry], title: str, waiting: Sequence[str] = ()) -> str:
    """The instructor's page, which names hidden checks."""
    rows = [
        (entry.report, _page(entry), _instructors_page(entry) if _has_more(entry) else "")
        for entry in entries
    ]
    runs = Counter(
        (one.report.release, one.report.settings) for one in entries if one.report.release
    )
    summary = Summary([entry.report for entry in entries])
    return render(
        "course/class.html",
        whose=whose,
        rows=rows,
        summary=summary,
        title=title,
        waiting=waiting,
        runs=runs,
    )


def save_pages(reports: Reports, folder: str | os.PathLike[str], title: str = "Feedback") -> None:
    """Writes each student's page, and the class's as index.html."""
    taken: set[str] = set()
    entries = [Entry(page_name(one.student, one.id, taken), one) for one in listed(reports)]
    pages = {name: text for entry in entries for name, text in own_pages(entry, title).items()}
    for name, text in (pages | {CLASS_PAGE: class_page(entries, title)}).items():
        save_page(Path(folder, name), text)


def save_page(path: Path, text: str | None) -> Path | None:
    """Writes a page, or with None removes it. It returns where it put a file that was not ours."""
    is_strangers = path.is_file() and not is_ours(path)
    if text is None:
        if not is_strangers:
            path.unlink(missing_ok=True)
        return None
    aside = set_aside(path) if is_strangers else None
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, sealed(text))
    return aside
