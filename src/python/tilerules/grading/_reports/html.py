"""Self-contained HTML pages: one for each student, and one for the class."""

from __future__ import annotations

import base64
import functools
import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tilerules._files import set_aside, write_whole
from tilerules._text import counted, one_line, printable
from tilerules.grading._reports.gradebook import Entry
from tilerules.grading._reports.names import CLASS_PAGE, page_name
from tilerules.grading._reports.places import is_ours, sealed
from tilerules.grading._reports.records import Attempt
from tilerules.grading._reports.repros import repro_file, repro_name
from tilerules.grading._reports.summary import Summary
from tilerules.grading._reports.tables import Reports, listed
from tilerules.grading._results import Check, Report

if TYPE_CHECKING:
    import jinja2


def _data_url(text: str, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(text.encode(errors='replace')).decode()}"


def _points(number: float, sign: str = "") -> str:
    return f"{number:{sign}.2f}".rstrip("0").rstrip(".").replace("-", "\N{MINUS SIGN}")


def _whose(report: Report) -> str:
    return report.title if report.platform else one_line(report.student or report.path)


@functools.cache
def _templates() -> jinja2.Environment:
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("tilerules.grading._reports"),
        autoescape=jinja2.select_autoescape(["html"]),
        trim_blocks=True,
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters |= {
        "counted": counted,
        "data_url": _data_url,
        "percent": "{:.1%}".format,
        "points": _points,
        "repro_file": repro_file,
        "repro_name": repro_name,
        "whose": _whose,
    }
    return environment


def render(template: str, **values: object) -> str:
    """A page in which all the values stay text."""
    return printable(render_text(template, **values))


def render_text(template: str, **values: object) -> str:
    """A file that is no page, and whose values the caller has made safe."""
    return _templates().get_template(template).render(values)


def _student_page(report: Report, title: str, attempts: Sequence[Attempt] | None = None) -> str:
    """With `attempts` it is the instructor's copy, which shows the hidden checks too."""
    shown = [check for check in report.checks if attempts is not None or not check.hidden]
    # Checks that fail with one message, as after a syntax error, share a section.
    failures: dict[str, list[tuple[int, Check]]] = {}
    for number, check in enumerate(shown, 1):
        if not check.passed:
            failures.setdefault(check.message, []).append((number, check))
    hidden = [check for check in report.checks if attempts is None and check.hidden]
    return render(
        "student.html",
        report=report,
        title=title,
        shown=shown,
        hidden=len(hidden),
        hidden_cost=sum(report.cost(check) for check in hidden if not check.passed),
        failures=list(failures.values()),
        attempts=attempts,
    )


def as_html(report: Report, title: str = "Feedback") -> str:
    """A student's page. Of hidden checks it tells only how many there are and what they cost."""
    return _student_page(report, title)


def _has_more(entry: Entry) -> bool:
    """Whether there is more to show the instructor than the student's own page has."""
    hidden = entry.report.graded and any(check.hidden for check in entry.report.failures)
    return hidden or len(entry.attempts) > 1


def own_pages(entry: Entry, title: str) -> dict[str, str | None]:
    """A student's pages by their paths in the folder; None for one that is not needed."""
    more = _student_page(entry.report, title, entry.attempts) if _has_more(entry) else None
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
    return render("class.html", rows=rows, summary=summary, title=title, waiting=waiting, runs=runs)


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
