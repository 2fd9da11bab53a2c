"""One submission's report as a self-contained HTML page."""

from collections.abc import Sequence

from tilerules._html import render
from tilerules._text import one_line
from tilerules.grading._report.repros import repro_file, repro_name
from tilerules.grading._results import Check, Report


def whose(report: Report) -> str:
    return report.title if report.platform else one_line(report.student or report.path)


def student_page(report: Report, title: str, attempts: Sequence[object] | None = None) -> str:
    """With `attempts` it is the instructor's copy, which shows the hidden checks too."""
    shown = [check for check in report.checks if attempts is not None or not check.hidden]
    # Checks that fail with one message, as after a syntax error, share a section.
    failures: dict[str, list[tuple[int, Check]]] = {}
    for number, check in enumerate(shown, 1):
        if not check.passed:
            failures.setdefault(check.message, []).append((number, check))
    hidden = [check for check in report.checks if attempts is None and check.hidden]
    return render(
        "grading/_report/student.html",
        whose=whose,
        repro_name=repro_name,
        repro_file=repro_file,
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
    return student_page(report, title)
