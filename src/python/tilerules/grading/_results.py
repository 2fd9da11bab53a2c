"""What grading finds."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Check:
    """One named check. `message` and `repro` are empty if it passed."""

    name: str
    weight: int
    passed: bool
    message: str = field(default="", repr=False)
    repro: str = field(default="", repr=False)

    def __str__(self) -> str:
        if self.passed:
            return f"{self.name}: passed"
        repro = f"\n\nTo see it again:\n\n{self.repro.rstrip()}" if self.repro else ""
        return f"{self.name}: {self.message}{repro}"


@dataclass(frozen=True)
class Report:
    """The checks of one submission."""

    path: str
    checks: tuple[Check, ...]

    @property
    def passed(self) -> bool:
        """Whether every check passed."""
        return not self.failures

    @property
    def failures(self) -> list[Check]:
        """The checks that failed."""
        return [check for check in self.checks if not check.passed]

    @property
    def score(self) -> float:
        """The weight of the checks that passed, as a share of the whole: 0 to 1."""
        won = sum(check.weight for check in self.checks if check.passed)
        return won / sum(check.weight for check in self.checks)

    def __str__(self) -> str:
        passed = len(self.checks) - len(self.failures)
        return f"{self.path}: {self.score:.1%}, {passed} of {len(self.checks)} checks passed"

    def __repr__(self) -> str:
        return f"<Report {self}>"
