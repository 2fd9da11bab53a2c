"""Reports as the command prints them."""

import textwrap
from dataclasses import replace

from tilerules._text import counted, one_line, printable
from tilerules.grading._results import Check, Report

# A position of more lines than this is drawn only once.
_LONG_SCENE = 8


def as_text(report: Report, *, details: bool = True, show_hidden: bool = False) -> str:
    """The score and each failure: in full with `details`, or else only its name.

    >>> from tilerules.grading import Check, Report, as_text
    >>> report = Report("ada", (Check("get", 3, True), Check("add", 1, False, "wrong")))
    >>> print(as_text(report, details=False))
    ada: 75.0%, 1 of 2 checks passed
      FAILED add
    """
    lines = [str(report), *(f"  Note: {note}" for note in report.notes)]
    for points, comment in report.adjustments:
        lines.append(f"  Adjusted by {points:+g}" + (f": {one_line(comment)}" if comment else ""))
    if not report.graded:
        return printable("\n".join(lines))
    shown = [check for check in report.failures if show_hidden or not check.hidden]
    faults: dict[str, str] = {}
    scenes: dict[str, str] = {}
    for check in shown:
        if not details:
            lines.append(f"  FAILED {check.name}")
        elif (first := faults.setdefault(_fault(check), check.name)) != check.name:
            lines.append(f"  FAILED {check.name}: in the same way as {first}")
        else:
            first = scenes.setdefault(check.scene, check.name)
            if first != check.name and check.scene.count("\n") >= _LONG_SCENE:
                check = replace(check, scene=f"The position is the same as in the check {first!r}.")
            lines.append("\n  FAILED " + textwrap.indent(str(check), "    ").lstrip() + "\n")
    if hidden := len(report.failures) - len(shown):
        lines.append(f"  FAILED {counted(hidden, 'hidden check')}")
    return printable("\n".join(lines))


def _fault(check: Check) -> str:
    """A program that cannot answer fails alike in whatever position each check gives it."""
    return (replace(check, scene="") if check.program and not check.got else check).message
