"""A class in figures."""

import statistics
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tilerules._text import clipped, one_line
from tilerules.grading._results import Report


class Row(NamedTuple):
    """What is kept of a report once it has been printed and saved."""

    # The report without its checks.
    report: Report
    score: float
    passed: bool
    # The name of each failed check, and whether it is hidden.
    failed: tuple[tuple[str, bool], ...]

    @staticmethod
    def of(report: Report) -> "Row":
        failed = tuple((check.name, check.hidden) for check in report.failures)
        return Row(replace(report, checks=()), report.score, report.passed, failed)


@dataclass(frozen=True)
class Summary:
    rows: Sequence[Row]

    @property
    def scores(self) -> list[float]:
        return sorted(row.score for row in self.rows if row.report.graded)

    @property
    def ungraded(self) -> list[Report]:
        return [row.report for row in self.rows if not row.report.graded]

    def spread(self) -> dict[str, float]:
        if not (scores := self.scores):
            return {}
        middle = {"median": statistics.median(scores), "mean": statistics.fmean(scores)}
        return {"lowest": scores[0], **middle, "highest": scores[-1]}

    def most_failed(self, count: int) -> list[tuple[tuple[str, bool], int]]:
        failures: Iterable[tuple[str, bool]] = (
            check for row in self.rows if row.report.graded for check in row.failed
        )
        return Counter(failures).most_common(count)

    def text(self, *, show_hidden: bool) -> str:
        lines = [""]
        if spread := self.spread():
            lines.append(
                "Scores: " + ", ".join(f"{name} {share:.0%}" for name, share in spread.items())
            )
        for (name, hidden), students in self.most_failed(3):
            name = "a hidden check" if hidden and not show_hidden else one_line(name)
            lines.append(f"Failed by {students} of {len(self.scores)}: {name}")
        if len(self.scores) > 2 and not any(self.scores):
            lines.append("Nobody scored anything. Are the assignment and its settings right?")
        if ungraded := self.ungraded:
            names = clipped(", ".join(report.title for report in ungraded), 300)
            lines.append(f"Not graded ({len(ungraded)}): {names}")
        lines.append(
            f"{sum(row.passed for row in self.rows)} of {len(self.rows)} submissions passed"
        )
        return "\n".join(lines)
