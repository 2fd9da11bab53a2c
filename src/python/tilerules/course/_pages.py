"""A class's pages: one for each student, and one for the instructor."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from tilerules._html import render
from tilerules._written import Written
from tilerules.course._entries import Entry, in_words
from tilerules.course._store import Attempt
from tilerules.course._students import free_name
from tilerules.course._summary import Summary
from tilerules.course._tables import listed
from tilerules.grading import Report, as_html

CLASS_PAGE = "index.html"


def _has_more(entry: Entry) -> bool:
    """Whether there is more to show the instructor than the student's own page has."""
    hidden = entry.report.graded and any(check.hidden for check in entry.report.failures)
    return hidden or len(entry.attempts) > 1


def _page(entry: Entry) -> str:
    return f"{entry.page}-feedback.html"


def _instructors_page(entry: Entry) -> str:
    return f"instructor/{entry.page}.html" if _has_more(entry) else ""


def _told(attempt: Attempt) -> str:
    outcome, how = attempt.problem or "not graded", ""
    if attempt.result:
        report = attempt.result.report
        outcome = f"{report.score:.1%}" if report.graded else report.status
        how = f" Graded by tilerules {report.release}: {in_words(report.settings)}."
    when = attempt.when[:16].replace("T", " ") + (" UTC, late" if attempt.late else " UTC")
    return f"{when}: {outcome}. From {attempt.source}, with the SHA-256 {attempt.files_hash}.{how}"


def own_pages(entry: Entry, title: str) -> dict[str, str]:
    """A student's pages by their paths in the folder."""
    pages = {_page(entry): as_html(entry.report, title)}
    if name := _instructors_page(entry):
        pages[name] = as_html(entry.report, title, [*map(_told, reversed(entry.attempts))])
    return pages


def _failures(entry: Entry) -> Iterator[tuple[str, bool, str, int]]:
    """Each failed check, whether it is hidden, the page that shows it, and its number there."""
    visible = 0
    for number, check in enumerate(entry.report.checks if entry.report.graded else (), 1):
        visible += not check.hidden
        if not check.passed:
            place = (_instructors_page(entry), number) if check.hidden else (_page(entry), visible)
            yield check.name, check.hidden, *place


def class_page(entries: Sequence[Entry], title: str, late_penalty: str = "") -> str:
    """The instructor's page, which names hidden checks."""
    reports = [entry.report for entry in entries]
    failures: dict[tuple[str, bool], list[tuple[str, str, int]]] = {}
    for entry in entries:
        for name, hidden, page, number in _failures(entry):
            failures.setdefault((name, hidden), []).append((entry.report.name, page, number))
    runs = Counter((one.release, in_words(one.settings)) for one in reports if one.release)
    return render(
        "course/class.html",
        title=title,
        rows=[(entry.report, _page(entry), _instructors_page(entry)) for entry in entries],
        unplaced=[(entry.report, _page(entry)) for entry in entries if entry.is_unplaced],
        failures=sorted(failures.items(), key=lambda item: -len(item[1])),
        summary=Summary(reports),
        full_marks=reports[0].full_marks if reports else 100,
        late_penalty=late_penalty,
        runs=runs,
    )


def save_pages(
    reports: Report | Iterable[Report], folder: str | os.PathLike[str], title: str = "Feedback"
) -> None:
    """Writes each student's page, and the class's as index.html. An edited page is renamed.

    >>> import pathlib, tempfile; from tilerules.grading import Check, Report, save_pages
    >>> save_pages(Report("ada", (Check("get", 1, True),), student="Ada"), to := tempfile.mkdtemp())
    >>> sorted(page.name for page in pathlib.Path(to).glob("*.html"))
    ['Ada-feedback.html', 'index.html']
    """
    taken, written = set[str](), Written(Path(folder))
    entries = [Entry(free_name(one.student, one.id, taken), one) for one in listed(reports)]
    pages = {name: text for entry in entries for name, text in own_pages(entry, title).items()}
    for name, text in (pages | {CLASS_PAGE: class_page(entries, title)}).items():
        written.write(name, text, "pages")
    written.close()
