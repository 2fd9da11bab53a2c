"""A class in figures."""

from collections import Counter
from collections.abc import Sequence

from tilerules._text import clipped, one_line
from tilerules.grading import Report


class Summary:
    def __init__(self, reports: Sequence[Report]) -> None:
        self.graded = [report for report in reports if report.graded]
        self.ungraded = [report for report in reports if not report.graded]
        self.scores = sorted(report.score for report in reports if report.has_grade)

    def spread(self) -> dict[str, float]:
        if not (scores := self.scores):
            return {}
        median = (scores[(len(scores) - 1) // 2] + scores[len(scores) // 2]) / 2
        middle = {"median": median, "mean": sum(scores) / len(scores)}
        return {"lowest": scores[0], **middle, "highest": scores[-1]}

    def tenths(self) -> Counter[int]:
        return Counter(min(10, int(round(score * 10, 6))) for score in self.scores)

    def most_failed(self, count: int) -> list[tuple[tuple[str, bool], int]]:
        """Each check's name, whether it is hidden, and how many failed it."""
        failures = (check for report in self.graded for check in report.failures)
        return Counter((check.name, check.hidden) for check in failures).most_common(count)


def as_summary(reports: Sequence[Report], *, show_hidden: bool = False) -> str:
    """A class in a few lines: the scores, the most failed checks, and who has no grade.

    >>> from tilerules.grading import Check, Report, as_summary
    >>> print(as_summary([Report("ada", (Check("get", 1, True),))]))
    Scores: lowest 100%, median 100%, mean 100%, highest 100%
    1 of 1 submissions passed
    """
    summary, lines = Summary(reports), []
    if spread := summary.spread():
        lines.append("Scores: " + ", ".join(f"{name} {part:.0%}" for name, part in spread.items()))
    for (name, hidden), students in summary.most_failed(3):
        name = "a hidden check" if hidden and not show_hidden else one_line(name)
        lines.append(f"Failed by {students} of {len(summary.scores)}: {name}")
    if len(summary.scores) > 2 and not any(summary.scores):
        lines.append("Nobody scored anything. Are the assignment and its settings right?")
    if ungraded := [report for report in summary.ungraded if not report.has_grade]:
        names = clipped(", ".join(report.title for report in ungraded), 300)
        lines.append(f"Not graded ({len(ungraded)}): {names}")
    lines.append(f"{sum(report.passed for report in reports)} of {len(reports)} submissions passed")
    return "\n".join(lines)
