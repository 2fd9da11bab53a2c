"""What grading finds."""

import math
from dataclasses import dataclass, field

from tilerules._text import one_line

GRADED = "graded"
# A status begins with this if the trouble was not the student's.
GRADER_ERROR = "grader error: "


@dataclass(frozen=True)
class Check:
    """One named check. `message` and `repro` are empty if it passed."""

    name: str
    weight: float
    passed: bool
    message: str = field(default="", repr=False)
    repro: str = field(default="", repr=False)
    # Whether what students see leaves it out.
    hidden: bool = field(default=False, repr=False)
    # The program that reads `repro` as its input. If this is empty, `repro` is a Python program.
    program: str = field(default="", repr=False)
    # The command that shows the failure again, once `save_repros` has written its file.
    command: str = field(default="", repr=False)
    # The right answer and the student's, each as words and an SVG picture; or nothing.
    pictures: tuple[tuple[str, str], ...] = field(default=(), repr=False)

    def __str__(self) -> str:
        if self.passed:
            return f"{self.name}: passed"
        return f"{self.name}: {self.message}{self._again()}"

    def _again(self) -> str:
        if not self.repro:
            return ""
        if not self.program:
            saved = f" (or, in the solution's folder: {self.command})" if self.command else ""
            return f"\n\nTo see it again{saved}:\n\n{self.repro.rstrip()}"
        if self.command:
            return f"\n\nTo see it again, run:\n\n{self.command}"
        return (
            f"\n\nTo see it again, save the repro as turn.xml and run:\n\n{self.program} < turn.xml"
        )


@dataclass(frozen=True)
class Report:
    """The checks of one submission."""

    path: str
    checks: tuple[Check, ...]
    # "graded", or why no grade could be given.
    status: str = GRADED
    student: str = ""
    # What was in doubt about the submission's files, and how that was settled.
    notes: tuple[str, ...] = ()
    # From a course platform's download: its id for the student, and whether the work was late.
    id: str = ""
    late: bool | None = None
    platform: str = ""

    @property
    def title(self) -> str:
        """Whose it is, in one line."""
        if not self.platform:
            return one_line(self.path)
        details = ", ".join(filter(None, [self.id, "late" if self.late else ""]))
        return one_line(f"{self.student} ({details})" if details else self.student)

    @property
    def graded(self) -> bool:
        """Whether a grade could be given. If not, `status` says why."""
        return self.status == GRADED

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
        """The weight of the checks that passed, as a share of the whole: 0 to 1.

        It is NaN, never 0, if the grader itself was in trouble.
        """
        if self.status.startswith(GRADER_ERROR):
            return math.nan
        won = sum(check.weight for check in self.checks if check.passed)
        return won / sum(check.weight for check in self.checks)

    def __str__(self) -> str:
        if not self.graded:
            return f"{self.title}: not graded: {one_line(self.status)}"
        passed = len(self.checks) - len(self.failures)
        return f"{self.title}: {self.score:.1%}, {passed} of {len(self.checks)} checks passed"

    def __repr__(self) -> str:
        return f"<Report {self}>"
