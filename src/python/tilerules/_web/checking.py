"""Checking a student's work."""

import dataclasses
import os
from typing import Any
from urllib.parse import parse_qsl, urlencode

from tilerules._archives import holds_files, node_at
from tilerules._errors import RulesError
from tilerules._web.links import ASSIGNMENTS, read_link
from tilerules.grading import BUILT_IN, Assignment, Report, as_html
from tilerules.grading._report.page import page


def _assignment(query: str) -> tuple[Assignment, float]:
    try:
        return read_link(query)
    except RulesError as error:
        raise RulesError(f"The link has a mistake: {error}") from None


def settings_form(query: str) -> list[dict[str, Any]]:
    """The settings that a student can choose. One without `choices` is on or off."""
    given = dict(parse_qsl(query))
    name = given.setdefault("assignment", "carcassonne").lower()
    fields = [{"name": "assignment", "label": "Assignment", "choices": [*ASSIGNMENTS.items()]}]
    for option in BUILT_IN[name].options if name in ASSIGNMENTS else ():
        flag, label = option.name.replace("_", "-"), option.name.replace("_", " ").capitalize()
        if choices := option.details.get("choices"):
            listed = [("", option.help), *((str(one), str(one)) for one in choices)]
            fields.append({"name": flag, "label": label, "choices": listed})
        elif "const" in option.details:
            fields.append({"name": flag, "label": f"{label}: {option.help}"})
    return [field | {"value": given.get(str(field["name"]), "").lower()} for field in fields]


def prepare(query: str) -> str:
    """Does the work that needs no files, and says which are wanted."""
    assignment, _ = _assignment(query)
    assignment.record_checks()
    as_html(Report("", ()))
    return f"It has {len(assignment.weights)} checks, and needs {' and '.join(assignment.files)}."


def editor_link(position: str, spot: str) -> str:
    return "#" + urlencode({"screen": "explore", "map": position, "spot": spot})


def check(query: str, folder: str) -> dict[str, str]:
    """The feedback on the files in a folder. A lone folder or zip there is the submission."""
    assignment, points = _assignment(query)
    paths = [os.path.join(folder, name) for name in os.listdir(folder)]
    is_packed = len(paths) == 1 and holds_files(node_at(paths[0]))
    report = assignment.grade(paths[0] if is_packed else folder)
    report = dataclasses.replace(report, student="Your work", path="Your work", full_marks=points)
    return {"summary": str(report), "page": page(report, "Feedback", None, editor_link)}
