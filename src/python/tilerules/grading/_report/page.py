"""One submission's report as a self-contained HTML page."""

from collections.abc import Callable, Sequence

from tilerules._html import render
from tilerules.grading._report.repros import repro_file, repro_name
from tilerules.grading._results import Check, Report


def as_html(report: Report, title: str = "Feedback", history: Sequence[str] | None = None) -> str:
    """A student's page. Of hidden checks it tells only how many there are and what they cost.

    With `history`, a line for each attempt, it is the instructor's copy, which shows them too.

    >>> from tilerules.grading import Check, Report, as_html
    >>> "<h1>ada</h1>" in as_html(Report("ada", (Check("get", 3, True),)))
    True
    """
    return page(report, title, history)


def page(
    report: Report,
    title: str,
    history: Sequence[str] | None = None,
    editor_link: Callable[[str, str], str] | None = None,
) -> str:
    """`editor_link` gives the address at which a position and a spot open in the map editor."""
    shown = [check for check in report.checks if history is not None or not check.hidden]
    # Checks that fail with one message, as after a syntax error, share a section.
    failures: dict[str, list[tuple[int, Check]]] = {}
    for number, check in enumerate(shown, 1):
        if not check.passed:
            failures.setdefault(check.message, []).append((number, check))
    hidden = [check for check in report.checks if history is None and check.hidden]
    return render(
        "grading/_report/student.html",
        repro_name=repro_name,
        repro_file=repro_file,
        report=report,
        title=title,
        shown=shown,
        hidden=len(hidden),
        hidden_cost=sum(report.cost(check) for check in hidden if not check.passed),
        failures=list(failures.values()),
        history=history,
        editor_link=editor_link,
    )
