"""Grading students' solutions against the rules, with the smallest case that shows each fault.

Submissions run in a child process with limits on time and memory. That guards against mistakes;
it is no security sandbox.
"""

from tilerules.grading._assignment import Assignment
from tilerules.grading._assignments.load import BUILT_IN, load_assignment
from tilerules.grading._assignments.shortcuts import (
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
from tilerules.grading._handout import save_handout
from tilerules.grading._reports.gradebook import Gradebook
from tilerules.grading._reports.html import as_html, save_pages
from tilerules.grading._reports.people import Person, read_roster
from tilerules.grading._reports.repros import save_repros
from tilerules.grading._reports.tables import as_csv, as_gradescope, as_json
from tilerules.grading._reports.text import as_summary, as_text
from tilerules.grading._reports.uploads import as_canvas, as_moodle
from tilerules.grading._reports.writer import Outputs, Writer
from tilerules.grading._results import Adjustment, Check, Report, Status
from tilerules.grading._submissions.roster import Download

__all__ = [
    "BUILT_IN",
    "Adjustment",
    "Assignment",
    "Check",
    "Download",
    "Gradebook",
    "Outputs",
    "Person",
    "Report",
    "Status",
    "Writer",
    "as_canvas",
    "as_csv",
    "as_gradescope",
    "as_html",
    "as_json",
    "as_moodle",
    "as_summary",
    "as_text",
    "carcassonne_tests",
    "check",
    "grade_carcassonne",
    "grade_scoring",
    "grade_tsuro",
    "grade_tsuro_player",
    "grade_tsuro_python",
    "load_assignment",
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
    Download,
    Gradebook,
    Outputs,
    Person,
    Report,
    Status,
    Writer,
):
    _public.__module__ = __name__
