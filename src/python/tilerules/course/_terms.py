"""The terms of a grading: the settings that two grades must share to stand side by side."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, Protocol

from tilerules.grading._results import Report

Terms = dict[str, Any]

# These show in the checks, or may well be changed for one student.
_NO_TERMS = {"checks", "only", "skip", "weights", "hidden", "assignment", "file", "file_hash"}
_NO_TERMS |= {"seed", "timeout", "memory", "env", "user", "build", "run", "adapter"}


class Asked(Protocol):
    """What a gradebook must know of an assignment."""

    @property
    def name(self) -> str: ...
    @property
    def weights(self) -> Mapping[str, float]: ...
    @property
    def hidden(self) -> Iterable[str]: ...
    @property
    def settings(self) -> Mapping[str, Any]: ...


def terms_for(assignment: Asked) -> Terms:
    return _terms(assignment.weights, assignment.hidden, assignment.settings)


def _terms(
    weights: Mapping[str, float], hidden: Iterable[str], settings: Mapping[str, Any]
) -> Terms:
    own = {name: value for name, value in settings.items() if name not in _NO_TERMS and value}
    return {**own, "checks": list(weights), "weights": dict(weights), "hidden": sorted(hidden)}


def terms_of(report: Report) -> Terms:
    weights = {check.name: check.weight for check in report.checks}
    hidden = (check.name for check in report.checks if check.hidden)
    return _terms(weights, hidden, json.loads(report.settings))


def differences(old: Terms, new: Terms) -> str:
    """What has changed, in words; or nothing."""
    changed = [name for name in {**old, **new} if old.get(name) != new.get(name)]
    words = {"checks": "the checks", "weights": "the weights", "hidden": "which checks are hidden"}
    return ", ".join(
        words.get(name, f"--{name.replace('_', '-')}")
        for name in changed
        if name != "weights" or "checks" not in changed
    )
