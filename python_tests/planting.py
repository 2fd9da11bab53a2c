"""Right solutions, and copies of them with a fault planted."""

import shutil
import sys
from pathlib import Path

SOLUTIONS = Path(__file__).resolve().parent / "solutions"
TSURO_RULES = SOLUTIONS.parent / "model" / "tsuro.py"

TAKES_FILLED = ("(x, y) in self.tiles or not sides", "not sides")
NEVER_ENDS = ("if (x, y, side) == start:", "if False:")


def planted(folder, *changes, solution="plain"):
    """A copy of a right solution with each (old, new) text replaced."""
    shutil.copytree(SOLUTIONS / solution, folder, ignore=shutil.ignore_patterns("__pycache__"))
    for old, new in changes:
        (path,) = (path for path in folder.glob("*.py") if old in path.read_text())
        path.write_text(path.read_text().replace(old, new, 1))
    return folder


def tsuro_program(folder=None, *changes):
    """The command of the Tsuro solution, with each (old, new) text of its rules replaced."""
    rules = TSURO_RULES
    if changes:
        text, rules = rules.read_text(), folder / "rules.py"
        for old, new in changes:
            assert text.count(old) == 1, old
            text = text.replace(old, new)
        rules.write_text(text)
    return [sys.executable, str(SOLUTIONS / "tsuro_admin.py"), str(rules)]
