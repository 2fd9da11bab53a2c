"""Self-contained HTML pages: one for each student, and one for the class."""

import base64
import functools
import html
import os
import urllib.parse
from collections import Counter
from collections.abc import Iterable, Sequence
from importlib import resources
from pathlib import Path

from tilerules._files import write_whole
from tilerules._text import counted, one_line, printable
from tilerules.grading._reports.repros import file_name, repro_file, repro_name
from tilerules.grading._reports.summary import Row, Summary
from tilerules.grading._reports.tables import Reports, listed
from tilerules.grading._results import Check, Report

CLASS_PAGE = "index.html"
# Every page begins with this.
PAGE_START = '<!DOCTYPE html>\n<html lang="en">\n<meta name="generator" content="tilerules">\n'


def _text(text: object) -> str:
    return html.escape(printable(str(text)))


@functools.cache
def _style() -> str:
    return resources.files("tilerules.grading._reports").joinpath("page.css").read_text("utf-8")


def _page(title: str, parts: Iterable[str]) -> str:
    body = "\n".join(filter(None, parts))
    return f"""{PAGE_START}<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{_text(title)}</title>
<style>
{_style()}</style>
{body}
</html>
"""


def _data(kind: str, text: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(text.encode(errors='replace')).decode()}"


def _table(rows: Iterable[str], heading: str = "", kind: str = "") -> str:
    lines = "\n".join(f"<tr>{row}</tr>" for row in [heading, *rows] if row)
    return f'<table class="{kind}">\n{lines}\n</table>'


def _figures(check: Check) -> str:
    sides = zip([("Expected", "good"), ("Got", "bad")], check.pictures, strict=False)
    figures = "".join(
        f'<figure><b class="{color}">{side}</b>'
        f'<img alt="{side}: {_text(words)}" src="{_data("image/svg+xml", picture)}">'
        f"<figcaption><code>{_text(words)}</code></figcaption></figure>"
        for (side, color), (words, picture) in sides
    )
    return f'<div class="pair">{figures}</div>' if figures else ""


def _repro(check: Check, number: int) -> str:
    name, text = repro_name(check, number), f"<pre>{_text(check.repro)}</pre>"
    address = _data("text/plain", repro_file(check))
    link = f'<a download="{_text(name)}" href="{address}">{_text(name)}</a>'
    if not check.program:
        return f"<p>To see it again, run {link} beside your files:</p>{text}"
    command = _text(f"{check.program} < {name}")
    return (
        f"<p>To see it again, save {link} and run:</p><pre>{command}</pre>"
        f"<details><summary>That input</summary>{text}</details>"
    )


def _failure(checks: Sequence[tuple[int, Check]]) -> str:
    """Checks that fail with one message, as after a syntax error, share a section."""
    (number, check), others = checks[0], [other.name for _, other in checks[1:]]
    problem, _, rest = check.message.partition("\n\n")
    is_open = "" if check.pictures else " open"
    parts = [
        f"<h3>{_text(check.name)}</h3>",
        f'<p class="faint">Also: {_text("; ".join(others))}</p>' if others else "",
        f'<pre class="words">{_text(problem)}</pre>',
        _figures(check),
        rest and f"<details{is_open}><summary>Details</summary><pre>{_text(rest)}</pre></details>",
        check.repro and _repro(check, number),
    ]
    anchors = "".join(f'<a id="check-{number}"></a>' for number, _ in checks)
    return f"<section>{anchors}{''.join(parts)}</section>"


def _check_row(number: int, check: Check) -> str:
    name = _text(check.name)
    result = (
        '<td class="good number">passed</td>'
        if check.passed
        else '<td class="bad number">failed</td>'
    )
    name = name if check.passed else f'<a href="#check-{number}">{name}</a>'
    return f'<td>{name}</td>{result}<td class="number">{check.weight:g}</td>'


def _whose(report: Report) -> str:
    return report.title if report.platform else one_line(report.student or report.path)


def as_html(report: Report, title: str = "Feedback") -> str:
    """A student's page. It counts hidden checks in the score, and tells nothing else of them."""
    parts = [f'<p class="faint">{_text(title)}</p>', f"<h1>{_text(_whose(report))}</h1>"]
    notes = [f'<p class="note">{_text(note)}</p>' for note in report.notes]
    if not report.graded:
        parts += [
            '<p class="score"><b>Not graded</b></p>',
            f"<p>The reason: {_text(report.status)}</p>",
            *notes,
        ]
        return _page(f"{_whose(report)}: {title}", parts)
    visible = list(enumerate((check for check in report.checks if not check.hidden), 1))
    count = f"{sum(check.passed for _, check in visible)} of {len(visible)} checks passed."
    if hidden := len(report.checks) - len(visible):
        count += f" The score also counts {counted(hidden, 'hidden check')}."
    parts += [f'<p class="score"><b>{report.score:.1%}</b></p>', f"<p>{count}</p>", *notes]
    failures: dict[str, list[tuple[int, Check]]] = {}
    for number, check in visible:
        if not check.passed:
            failures.setdefault(check.message, []).append((number, check))
    parts += ["<h2>What failed</h2>" if failures else "", *map(_failure, failures.values())]
    heading = '<th>Check</th><th class="number">Result</th><th class="number">Weight</th>'
    parts += ["<h2>All checks</h2>", _table((_check_row(*pair) for pair in visible), heading)]
    return _page(f"{_whose(report)}: {title}", parts)


def page_names(students: Iterable[tuple[str, str]]) -> list[str]:
    """A file name for each name and id. No two differ in letter case alone."""
    names, uses = [], Counter[str]()
    for student, number in students:
        stem = "-".join(filter(None, map(file_name, (student[-100:], number)))) or "student"
        uses[stem.casefold()] += 1
        count = uses[stem.casefold()]
        names.append(f"{stem}-feedback{count if count > 1 else ''}.html")
    return names


def _bars(counts: Sequence[tuple[str, int]], most: int, kind: str = "") -> str:
    return _table(
        (
            f'<td>{_text(label)}</td><td class="number">{count}</td>'
            f'<td><div class="bar" style="width:{count / most:.0%}"></div></td>'
            for label, count in counts
        ),
        kind=f"bars {kind}",
    )


def _link(report: Report, page: str) -> str:
    return f'<a href="{urllib.parse.quote(page)}">{_text(_whose(report))}</a>'


def _student_row(row: Row, page: str) -> str:
    notes = "".join(f'<p class="faint">{_text(note)}</p>' for note in row.report.notes)
    cells = (f"{row.score:.1%}", len(row.failed)) if row.report.graded else ("not graded", "")
    return f"<td>{_link(row.report, page)}{notes}</td>" + "".join(
        f'<td class="number">{cell}</td>' for cell in cells
    )


def class_page(pages: Sequence[tuple[Row, str]], title: str) -> str:
    """For the instructor: it names hidden checks."""
    summary = Summary([row for row, _ in pages])
    scores = summary.scores
    parts = [
        f"<h1>{_text(title)}</h1>",
        f"<p>{len(scores)} of {len(pages)} submissions graded.</p>",
    ]
    if ungraded := [(row.report, page) for row, page in pages if not row.report.graded]:
        rows = (
            f'<td>{_link(report, page)}<p class="faint">{_text(report.status)}</p></td>'
            for report, page in ungraded
        )
        parts += ["<h2>Not graded</h2>", _table(rows)]
    if scores:
        tenths = Counter(int(round(score * 10, 6)) for score in scores)
        labels = [f"{10 * tenth}\N{EN DASH}{10 * tenth + 9}%" for tenth in range(10)] + ["100%"]
        figures = ", ".join(f"{name} {share:.1%}" for name, share in summary.spread().items())
        counts = [(labels[tenth], tenths[tenth]) for tenth in reversed(range(11))]
        parts += [
            "<h2>Scores</h2>",
            f"<p>{figures.capitalize()}.</p>",
            _bars(counts, max(tenths.values()), "spread"),
        ]
    if failed := summary.most_failed(10):
        counts = [
            (name + (" (hidden)" if hidden else ""), count) for (name, hidden), count in failed
        ]
        parts += ["<h2>Most failed checks</h2>", _bars(counts, len(scores))]
    heading = '<th>Student</th><th class="number">Score</th><th class="number">Failed</th>'
    parts += ["<h2>Students</h2>", _table((_student_row(*pair) for pair in pages), heading)]
    return _page(title, parts)


def save_pages(reports: Reports, folder: str | os.PathLike[str], title: str = "Feedback") -> None:
    """Writes each student's page, and the class's as index.html."""
    reports = listed(reports)
    names = page_names((report.student, report.id) for report in reports)
    Path(folder).mkdir(parents=True, exist_ok=True)
    for report, name in zip(reports, names, strict=True):
        write_whole(Path(folder, name), as_html(report, title))
    pages = list(zip(map(Row.of, reports), names, strict=True))
    write_whole(Path(folder, CLASS_PAGE), class_page(pages, title))
