"""What grading finds. It is data, and becomes text only in `_report`."""

import enum
import math
import textwrap
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tilerules._text import one_line

_GRADER_ERROR = "grader error: "


class Status(enum.Enum):
    """Whether a submission has a grade, and if not, whose trouble that is.

    >>> from tilerules.grading import Report, Status
    >>> Report("ada", (), Status.UNUSABLE, "nothing was handed in").graded
    False
    """

    GRADED = "graded"
    # Nothing that was handed in could be run. The score is 0.
    UNUSABLE = "unusable"
    # The student is not at fault, so there is no score.
    GRADER_ERROR = "grader error"
    # A gradebook has work that is still to be graded, so there is no score yet.
    PENDING = "pending"


def _unshown(default: Any) -> Any:
    return field(default=default, repr=False)


@dataclass(frozen=True)
class Check:
    """The result of one named check. The fields after `passed` tell of its failure.

    >>> from tilerules.grading import Check
    >>> print(Check("get", 3, True))
    get: passed
    """

    name: str
    weight: float
    passed: bool
    # What went wrong, in one sentence.
    headline: str = _unshown("")
    repro: str = _unshown("")
    # Whether what students see leaves it out.
    hidden: bool = _unshown(False)
    # The program that reads `repro` as its input. If this is empty, `repro` is a Python program.
    program: str = _unshown("")
    # The command that shows the failure again, once `save_repros` has written its file.
    command: str = _unshown("")
    expected: str = _unshown("")
    got: str = _unshown("")
    hints: tuple[str, ...] = _unshown(())
    # The position, as text.
    scene: str = _unshown("")
    # What the solution printed, or the end of its standard error.
    output: str = _unshown("")
    # The right answer and the student's, as far as they can be drawn, each as words and an SVG.
    pictures: tuple[tuple[str, str], ...] = _unshown(())
    # Of a failed trace: its map in notation, and where it began, such as "1 0 top".
    position: str = _unshown("")
    spot: str = _unshown("")

    @property
    def message(self) -> str:
        """All that is told of the failure but its repro; empty if it passed."""
        lines = [f"expected: {self.expected}"] if self.expected else []
        lines += [f"got:      {self.got}"] if self.got else []
        problem = f"{self.headline}\n" + textwrap.indent("\n".join([*lines, *self.hints]), "  ")
        return "\n\n".join(filter(None, [problem.rstrip("\n"), self.scene, self.output]))

    def __str__(self) -> str:
        if self.passed:
            return f"{self.name}: passed"
        return f"{self.name}: {self.message}{self._again()}"

    def _again(self) -> str:
        if not self.repro:
            return ""
        if not self.program:
            saved = f"\n\nThis command runs that code: {self.command}" if self.command else ""
            return (
                "\n\nTo see it again, run this code in the folder with your files:\n\n"
                f"{self.repro.rstrip()}{saved}"
            )
        if self.command:
            return f"\n\nTo see it again, run:\n\n{self.command}"
        command = f"{self.program} < input.xml"
        return f"\n\nTo see it again, save the failing input as input.xml and run:\n\n{command}"

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Pickles of versions 1 and 2 have the whole message as one text.
        if "message" in state:
            state["headline"] = state.pop("message")
        self.__dict__.update(state)


class Adjustment(NamedTuple):
    """Points that the instructor adds or takes away, and what the student is told of it.

    >>> from tilerules.grading import Adjustment, Check, Report
    >>> Report("ada", (Check("get", 1, True),), adjustments=(Adjustment(-10, "Late"),)).points
    90.0
    """

    points: float
    comment: str = ""


@dataclass(frozen=True)
class Report:
    """The checks of one submission.

    >>> from tilerules.grading import Check, Report
    >>> report = Report("ada", (Check("get", 3, True), Check("add", 1, False, "wrong")))
    >>> report.score, [check.name for check in report.failures]
    (0.75, ['add'])
    """

    path: str
    checks: tuple[Check, ...]
    outcome: Status = Status.GRADED
    # Why no grade could be given.
    reason: str = ""
    student: str = ""
    # What was in doubt about the submission, and how that was settled.
    notes: tuple[str, ...] = ()
    # From a course platform's download: its id for the student, and whether the work was late.
    id: str = ""
    late: bool | None = None
    platform: str = ""
    # If not, the id may be a group's or another student's, so the grade is not uploaded.
    is_id_sure: bool = True
    # For an appeal: the release of tilerules, its settings as JSON, and a SHA-256 of the files.
    release: str = ""
    settings: str = "{}"
    files_hash: str = ""
    # From a gradebook: the course's points for full marks, and the instructor's adjustments.
    full_marks: float = 100
    adjustments: tuple[Adjustment, ...] = ()

    @property
    def status(self) -> str:
        """The word "graded", or why no grade could be given."""
        if self.outcome is Status.GRADER_ERROR:
            return _GRADER_ERROR + self.reason
        return "graded" if self.graded else self.reason

    @property
    def title(self) -> str:
        """Whose it is, in one line."""
        if not self.platform:
            return one_line(self.path)
        details = ", ".join(filter(None, [self.id, "late" if self.late else ""]))
        return one_line(f"{self.student} ({details})" if details else self.student)

    @property
    def name(self) -> str:
        """As `title`, but without the path to a student's folder."""
        return self.title if self.platform else one_line(self.student or self.path)

    @property
    def graded(self) -> bool:
        """Whether a grade could be given. If not, `status` says why."""
        return self.outcome is Status.GRADED

    @property
    def passed(self) -> bool:
        """Whether every check passed."""
        return self.graded and not self.failures

    @property
    def failures(self) -> list[Check]:
        """The checks that failed."""
        return [check for check in self.checks if not check.passed]

    @property
    def score(self) -> float:
        """The weight of the checks that passed, as a share of the whole: 0 to 1.

        Adjustments count too, and may take it above 1. It is NaN, never 0, if the grader itself was
        in trouble or has not run yet.
        """
        if self.outcome in (Status.GRADER_ERROR, Status.PENDING):
            return math.nan
        won = sum(check.weight for check in self.checks if check.passed)
        share = won / (sum(check.weight for check in self.checks) or 1)
        return max(0.0, share + self.adjustment / self.full_marks)

    @property
    def adjustment(self) -> float:
        """The points that the instructor has added in all."""
        return sum(one.points for one in self.adjustments)

    @property
    def points(self) -> float:
        """The grade out of `full_marks`, to two decimals."""
        return round(self.score * self.full_marks, 2)

    @property
    def has_grade(self) -> bool:
        """Whether there is a grade to upload: from the checks, or from the instructor alone."""
        return self.graded or (self.outcome is Status.UNUSABLE and self.adjustment > 0)

    def cost(self, check: Check) -> float:
        """The points that a check is worth."""
        return self.full_marks * check.weight / sum(one.weight for one in self.checks)

    def __str__(self) -> str:
        if not self.graded:
            return f"{self.title}: not graded: {one_line(self.status)}"
        passed = len(self.checks) - len(self.failures)
        return f"{self.title}: {self.score:.1%}, {passed} of {len(self.checks)} checks passed"

    def __repr__(self) -> str:
        return f"<Report {self}>"

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Pickles of version 2 have the outcome and its reason as one text.
        if (status := state.pop("status", "graded")) != "graded":
            is_ours = status.startswith(_GRADER_ERROR)
            state["outcome"] = Status.GRADER_ERROR if is_ours else Status.UNUSABLE
            state["reason"] = status.removeprefix(_GRADER_ERROR)
        self.__dict__.update(state)
