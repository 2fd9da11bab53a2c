"""The hand-out as a page and files."""

import os
from pathlib import Path

from tilerules import _checked
from tilerules._files import write_new
from tilerules._html import render
from tilerules._web.links import write_link
from tilerules.grading import Assignment, make_handout


def save_handout(
    assignment: Assignment,
    folder: str | os.PathLike[str],
    title: str = "",
    points: float = 100,
    link: str = "",
) -> list[Path]:
    """Writes index.html, the starter files and test_public.py; or for a program, its samples.

    `link` is the address of the web page on which students can check their work.
    It replaces no file: if another is in the way, it raises a `RulesError` and writes none.

    >>> import tempfile; from tilerules.grading import load_assignment, save_handout
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save_handout(load_assignment("carcassonne", part="short-a"), folder)[0].name
    'index.html'
    """
    each = _checked.positive(points, "points", 1e6) / sum(assignment.weights.values())
    sections, files, checks = make_handout(assignment)
    page = render(
        "course/handout.html",
        title=title or assignment.name,
        sections=sections,
        files=list(files),
        checks=[{**one._asdict(), "points": each * assignment.weights[one.name]} for one in checks],
        points=points,
        link=link and write_link(link, assignment, points),
        hidden=len(assignment.hidden),
        limits=assignment.limits,
    )
    return write_new(Path(folder), {"index.html": page, **files})
