"""Grading students' solutions against the rules, with the smallest case that shows each fault.

Submissions run in a child process with limits on time and memory. That guards against mistakes;
it is no security sandbox.

A `Report` has a `score`, its `checks` and `failures`, and `notes` on what was unclear about the
files. `path`, `student`, `id` and `late` say whose work it is. For an appeal, it has the `release`
of tilerules, the `settings` and the `files_hash`. One from a gradebook also has the course's
`points` and the instructor's `adjustments`. Its `outcome` is `Status.GRADED`; `UNUSABLE`, which
scores 0; or `GRADER_ERROR` or `PENDING`, which have no score. A failed `Check` has a `headline`,
`expected`, `got`, `hints`, `scene` and `output`, which `message` joins, and a `repro`.

In an `Assignment` of your own, the reference may answer with plain data: numbers, text and None, in
tuples, lists, sets and dicts. The student's answer must then be equal and of the same type. A
subclass is accepted, and so is an int for a float, but not 1 for True. Where the reference answers
with an object of your own class, or with one that a later call uses, the student may answer with
anything but None. Other answers, such as bytes, a `Fraction` or a NumPy number, cannot be compared.

An answer may have 100,000 items and characters, 20 levels of nesting, and numbers of 10,000 bits,
but no NaN. An argument must be a Python literal, so it cannot be infinity. A check that breaks one
of these rules is refused before anyone is graded.
"""

from typing import TYPE_CHECKING

from tilerules.grading._assignment import Assignment
from tilerules.grading._assignments.load import BUILT_IN, load_assignment
from tilerules.grading._assignments.shortcuts import (
    assert_tsuro_turn,
    carcassonne_tests,
    grade_carcassonne,
    grade_scoring,
    grade_tsuro,
    grade_tsuro_player,
    grade_tsuro_python,
    scoring_tests,
    tsuro_player_tests,
    tsuro_python_tests,
    tsuro_tests,
)
from tilerules.grading._checks.recording import check
from tilerules.grading._handout import Handout, make_handout
from tilerules.grading._report.gradescope import as_gradescope
from tilerules.grading._report.page import as_html
from tilerules.grading._report.repros import save_repros
from tilerules.grading._report.text import as_text
from tilerules.grading._results import Adjustment, Check, Report, Status
from tilerules.grading._running.importing import import_solution
from tilerules.grading._running.steps import StepLimitError
from tilerules.grading._submission.solution import WantedFiles

if TYPE_CHECKING:
    from tilerules.course import (
        Download,
        Gradebook,
        Outputs,
        Person,
        Writer,
        as_canvas,
        as_csv,
        as_json,
        as_moodle,
        as_summary,
        read_roster,
        save_handout,
        save_pages,
    )

__all__ = [
    "BUILT_IN",
    "Adjustment",
    "Assignment",
    "Check",
    "Download",
    "Gradebook",
    "Handout",
    "Outputs",
    "Person",
    "Report",
    "Status",
    "StepLimitError",
    "WantedFiles",
    "Writer",
    "as_canvas",
    "as_csv",
    "as_gradescope",
    "as_html",
    "as_json",
    "as_moodle",
    "as_summary",
    "as_text",
    "assert_tsuro_turn",
    "carcassonne_tests",
    "check",
    "grade_carcassonne",
    "grade_scoring",
    "grade_tsuro",
    "grade_tsuro_player",
    "grade_tsuro_python",
    "import_solution",
    "load_assignment",
    "make_handout",
    "read_roster",
    "save_handout",
    "save_pages",
    "save_repros",
    "scoring_tests",
    "tsuro_player_tests",
    "tsuro_python_tests",
    "tsuro_tests",
]

# Pickles name a class by its module, so that must be the public one.
for _public in (
    Adjustment,
    Assignment,
    Check,
    Handout,
    Report,
    Status,
    StepLimitError,
    WantedFiles,
):
    _public.__module__ = __name__

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """The tools for a class are in `tilerules.course`, which is imported on first use."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from tilerules import course

        return getattr(course, name)
