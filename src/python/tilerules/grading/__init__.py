"""Grading students' solutions against the rules, with the smallest case that shows each fault.

Submissions run in a child process with limits on time and memory. That guards against mistakes;
it is no security sandbox.
"""

from tilerules.grading._carcassonne import grade_carcassonne
from tilerules.grading._pytest import carcassonne_tests, tsuro_tests
from tilerules.grading._results import Check, Report
from tilerules.grading._tsuro import grade_tsuro

__all__ = [
    "Check",
    "Report",
    "carcassonne_tests",
    "grade_carcassonne",
    "grade_tsuro",
    "tsuro_tests",
]

# Pickles name a class by its module, so that must be the public one.
Check.__module__ = Report.__module__ = __name__
