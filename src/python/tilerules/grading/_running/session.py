"""What the engine needs of a student's running solution, in whatever language."""

import enum
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from tilerules import _checked
from tilerules.grading._checks.calls import Case
from tilerules.grading._checks.compare import Mismatch
from tilerules.grading._running.process import Allowance, Stopped

# Why a call gave no answer.
Cause = Literal["raised", "exit", "crash", "time", "memory"]


@dataclass(frozen=True)
class Limits:
    seconds: float = 2.0
    megabytes: int = 1024
    # The account that runs the student's code, if not the grader's own.
    user: str | None = None

    def __post_init__(self) -> None:
        _checked.positive(self.seconds, "timeout", 3600)
        _checked.whole_number(self.megabytes, "memory", 32, 2**20)

    def allowance(self, work: float) -> Allowance:
        """The guard on sleep is 5 s and three times the limit, and shrinks with a shorter trial."""
        return Allowance(work, (5 + 3 * self.seconds) * min(1, work / self.seconds))


class Start(enum.Enum):
    """How much of the earlier cases a case may find."""

    USED = enum.auto()
    # Whatever can be forgotten cheaply is forgotten.
    RESET = enum.auto()
    NEW = enum.auto()


class Stop(NamedTuple):
    """A call that gave no answer. `text` finishes the sentence "the call ..."."""

    cause: Cause
    text: str
    on_import: bool = False
    # The module, if it is one that cannot be imported at all.
    module: str = ""
    # It came in a new process under the whole limit, so a second try would tell nothing.
    settled: bool = False
    # No other case would fare better, so none is tried.
    final: bool = False
    # The fault shows only over a pipe, so running the case from a file would not show it.
    needs_pipe: bool = False

    @staticmethod
    def of(stopped: Stopped) -> "Stop":
        causes: dict[str, Cause] = {"work": "time", "idle": "time", "memory": "memory"}
        return Stop(causes.get(stopped.cause, "crash"), str(stopped))


class Run(NamedTuple):
    """The answers to a case's first steps, and why the next one gave none."""

    answers: list[object]
    stop: Stop | None = None
    printed: str = ""


@dataclass(frozen=True)
class Failure:
    """A case that fails at its last step, by a wrong answer or by none."""

    case: Case
    problem: Mismatch | Stop
    got: object = None
    printed: str = ""
    # Whether it has been seen to fail by itself, in a new process.
    repeatable: bool = True

    @property
    def cause(self) -> str:
        return self.problem.cause if isinstance(self.problem, Stop) else "wrong"

    @property
    def is_over_limit(self) -> bool:
        return self.cause in ("time", "memory")


class Session(Protocol):
    # The share of the limit under which a case is tried first, to find a hang quickly.
    quick_share: float
    # How many processes have been started. While this stays the same, so does the process.
    starts: int
    # The student's command, which reads a repro; empty if a repro is a Python program.
    command: str

    def run(self, case: Case, seconds: float, start: Start) -> Run:
        """Makes the calls, each within `seconds`. The grader's own trouble is an OSError."""

    def repro(self, failure: Failure) -> str:
        """What the student can run to see the failure."""

    def worked(self) -> float:
        """The processor seconds that the solution has used in all."""

    def close(self) -> None: ...
