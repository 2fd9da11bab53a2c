"""A class in figures."""

from collections import Counter
from collections.abc import Sequence

from tilerules.grading._results import Report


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
