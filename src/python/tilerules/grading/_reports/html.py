"""Self-contained HTML pages: one for each student, and one for the class."""

from __future__ import annotations

import base64
import functools
import os
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tilerules._files import write_whole
from tilerules._text import counted, one_line, printable
from tilerules.grading._reports.repros import CLASS_PAGE, file_name, repro_file, repro_name
from tilerules.grading._reports.summary import Summary
from tilerules.grading._reports.tables import Reports, listed
from tilerules.grading._results import Check, Report

if TYPE_CHECKING:
    import jinja2


def _data_url(text: str, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(text.encode(errors='replace')).decode()}"


def _whose(report: Report) -> str:
    return report.title if report.platform else one_line(report.student or report.path)


@functools.cache
def _templates() -> jinja2.Environment:
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("tilerules.grading._reports"),
        autoescape=True,
        trim_blocks=True,
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters |= {
        "counted": counted,
        "data_url": _data_url,
        "percent": "{:.1%}".format,
        "repro_file": repro_file,
        "repro_name": repro_name,
        "whose": _whose,
    }
    return environment


def render(template: str, **values: object) -> str:
    """A page in which all the values stay text."""
    return printable(_templates().get_template(template).render(values))


def as_html(report: Report, title: str = "Feedback") -> str:
    """A student's page. It counts hidden checks in the score, and tells nothing else of them."""
    visible = [check for check in report.checks if not check.hidden]
    # Checks that fail with one message, as after a syntax error, share a section.
    failures: dict[str, list[tuple[int, Check]]] = {}
    for number, check in enumerate(visible, 1):
        if not check.passed:
            failures.setdefault(check.message, []).append((number, check))
    return render(
        "student.html",
        report=report,
        title=title,
        visible=visible,
        hidden=len(report.checks) - len(visible),
        failures=list(failures.values()),
    )


def page_names(students: Iterable[tuple[str, str]]) -> list[str]:
    """A file name for each name and id. No two differ in letter case alone."""
    names, uses = [], Counter[str]()
    for student, number in students:
        stem = "-".join(filter(None, map(file_name, (student[-100:], number)))) or "student"
        uses[stem.casefold()] += 1
        count = uses[stem.casefold()]
        names.append(f"{stem}-feedback{count if count > 1 else ''}.html")
    return names


def class_page(pages: Sequence[tuple[Report, str]], title: str) -> str:
    """The instructor's page, which names hidden checks. Each report has its page's name."""
    summary = Summary([report for report, _ in pages])
    return render("class.html", pages=pages, summary=summary, title=title)


def save_pages(reports: Reports, folder: str | os.PathLike[str], title: str = "Feedback") -> None:
    """Writes each student's page, and the class's as index.html."""
    reports = listed(reports)
    names = page_names((report.student, report.id) for report in reports)
    pages = list(zip(reports, names, strict=True))
    Path(folder).mkdir(parents=True, exist_ok=True)
    for report, name in pages:
        write_whole(Path(folder, name), as_html(report, title))
    write_whole(Path(folder, CLASS_PAGE), class_page(pages, title))
