"""How many wrong solutions the graders pass.

Each mutant is a right solution with one small automatic change. A long comparison with the plain
model decides whether it is wrong; then it is graded. The exit status is 1 if a wrong one passes.
"""

import argparse
import pickle
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

from tqdm import tqdm

import oracles
from comparison import Case, first_difference
from mutants import Mutant, mutants_of
from tilerules import grading
from tilerules.grading._judging import smallest

# Shrinking takes most of the time, and only the verdict is wanted here.
smallest._MOST_RUNS = -1

SOLUTIONS = Path(__file__).resolve().parents[1] / "python_tests" / "solutions"
TIMEOUT = 0.3  # Short, because many mutants hang.


@dataclass(frozen=True)
class Subject:
    function: str
    solution: str
    cases: Callable[[], Iterator[Case]]
    unused: tuple[str, ...] = ()  # functions of the solution that this grader never reaches


SUBJECTS = {
    "carcassonne": Subject("grade_carcassonne", "plain", oracles.tracing_cases),
    "scoring": Subject(
        "grade_scoring", "scoring_flood", oracles.scoring_cases, ("score_by_older_edition",)
    ),
    "tsuro": Subject(
        "grade_tsuro",
        "tsuro_plain",
        oracles.tsuro_turn_cases,
        ("legal_play", "rotations", "rotate"),
    ),
    "tsuro-python": Subject("grade_tsuro_python", "tsuro_plain", oracles.tsuro_cases),
}


@dataclass(frozen=True)
class Verdict:
    mutant: Mutant | None
    difference: str
    passed: bool


def all_mutants(subject: Subject) -> list[Mutant]:
    paths = sorted((SOLUTIONS / subject.solution).glob("*.py"))
    return [mutant for path in paths for mutant in mutants_of(path, subject.unused)]


def store_cases(subject: Subject, path: Path) -> int:
    """Writes the cases one after another, and returns how many calls they make."""
    calls = 0
    with path.open("wb") as file:
        for case in subject.cases():
            pickle.dump(case, file)
            calls += len(case)
    return calls


def judge(grader: str, cases: Path, seed: int, mutant: Mutant | None) -> Verdict:
    """Compares and grades a mutant, or with None the solution as it is."""
    subject = SUBJECTS[grader]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "student")
        shutil.copytree(
            SOLUTIONS / subject.solution, folder, ignore=shutil.ignore_patterns("__pycache__")
        )
        if mutant:
            (folder / mutant.path.name).write_text(mutant.text)
        command = [sys.executable, SOLUTIONS / "tsuro_admin.py", folder / "tsuro.py"]
        grade = getattr(grading, subject.function)
        report = grade(command if grader == "tsuro" else folder, timeout=TIMEOUT, seed=seed)
        # A mutant that gets no grade has not been caught.
        is_passed = report.passed or not report.graded
        return Verdict(mutant, first_difference(grader, cases, folder), is_passed)


def measure(grader: str, options: argparse.Namespace) -> list[Verdict]:
    subject = SUBJECTS[grader]
    available = all_mutants(subject)
    sample = Random(options.seed).sample(available, min(options.count, len(available)))
    with tempfile.TemporaryDirectory() as scratch:
        cases = Path(scratch, "cases")
        calls = store_cases(subject, cases)
        print(
            f"{grader}: {len(sample)} of {len(available)} mutants, compared on {calls:,} calls",
            file=sys.stderr,
        )
        judge_one = partial(judge, grader, cases, options.grader_seed)
        original = judge_one(None)
        if original.difference or not original.passed:
            sys.exit(f"{grader}: the right solution fails: {original.difference or 'its grading'}")
        with ProcessPoolExecutor(options.jobs) as pool:
            verdicts = pool.map(judge_one, sample)
            return list(tqdm(verdicts, total=len(sample), leave=False, disable=None))


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--grader", choices=SUBJECTS, action="append", help="only this one; may be repeated")
    add("--count", type=positive, default=200, help="mutants for each grader (default 200)")
    add("--seed", type=int, default=0, help="picks the mutants")
    add("--grader-seed", type=int, default=0, help="picks the graders' cases")
    add("--jobs", type=positive, default=1, help="mutants at a time (default 1)")
    add("--diffs", action="store_true", help="show each mutant on which the two disagree")
    return parser.parse_args()


def main() -> int:
    options = arguments()
    print("| grader | mutants | wrong by the model | caught | missed | failed, not found wrong |")
    print("|---|---|---|---|---|---|", flush=True)
    disputed: list[tuple[str, Verdict]] = []
    for grader in options.grader or SUBJECTS:
        verdicts = measure(grader, options)
        wrong = [verdict for verdict in verdicts if verdict.difference]
        missed = [verdict for verdict in wrong if verdict.passed]
        alarms = [verdict for verdict in verdicts if not verdict.difference and not verdict.passed]
        counts = len(verdicts), len(wrong), len(wrong) - len(missed), len(missed), len(alarms)
        print("|", " | ".join(map(str, [grader, *counts])), "|", flush=True)
        disputed += [(grader, verdict) for verdict in missed + alarms]
    for grader, verdict in disputed if options.diffs else []:
        assert verdict.mutant
        what = f"missed ({verdict.difference})" if verdict.passed else "failed, not found wrong"
        print(f"\n{grader}: {what}\n\n```diff\n{verdict.mutant.diff()}\n```")
    return int(any(verdict.passed for _, verdict in disputed))


if __name__ == "__main__":
    sys.exit(main())
