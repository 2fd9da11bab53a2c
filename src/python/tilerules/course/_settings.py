"""What a gradebook remembers from command to command."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tilerules._errors import RulesError
from tilerules.course._adjustments import points_in
from tilerules.course._roster import Person, Roster
from tilerules.grading import BUILT_IN, Assignment

Terms = dict[str, Any]

# These may be changed for one student, as when a solution is too slow to grade.
LIMITS = {"seed", "timeout", "memory", "env", "user", "build", "run", "adapter"}
# These show in the checks themselves.
_IN_THE_CHECKS = {"checks", "only", "skip", "weights", "hidden", "file"}
_WORDS = {
    "assignment": "another assignment",
    "checks": "other checks",
    "weights": "other weights",
    "hidden": "other hidden checks",
    "file_hash": "another version of the assignment's file",
}


def terms_of(settings: Mapping[str, Any], weights: Mapping[str, float], hidden: list[str]) -> Terms:
    """What two grades must share to stand side by side."""
    rules = {key: value for key, value in settings.items() if key not in LIMITS | _IN_THE_CHECKS}
    checks = {"checks": list(weights), "weights": dict(weights), "hidden": sorted(hidden)}
    return dict(json.loads(json.dumps({key: one for key, one in rules.items() if one} | checks)))


@dataclass
class Settings:
    # A built-in name or the whole path of a file, and the settings for `load_assignment`.
    assignment: str = ""
    flags: dict[str, Any] = field(default_factory=dict)
    terms: Terms = field(default_factory=dict)
    # `--regrade` begins a new edition, and results of an earlier one no longer count.
    edition: int = 1
    title: str = ""
    points: float | None = None
    late_penalty: str = ""
    roster: Roster = field(default_factory=Roster)
    # The path of each output that has been asked for, from the gradebook's folder.
    outputs: dict[str, str] = field(default_factory=dict)
    # Where the folder was when the paths were stored.
    folder: str = ""

    def stored(self) -> dict[str, Any]:
        people = [person._asdict() for person in self.roster]
        return vars(self) | {"roster": {**vars(self.roster), "people": people}}

    @staticmethod
    def from_stored(fields: dict[str, Any]) -> Settings:
        listed = fields.pop("roster")
        people = (
            Person(**one | {"aliases": tuple(one["aliases"])}) for one in listed.pop("people")
        )
        return Settings(**fields, roster=Roster(people, **listed))

    @property
    def heading(self) -> str:
        return self.title or str(self.terms.get("assignment", ""))

    @property
    def full_marks(self) -> float:
        return self.points or self.roster.maximum(self.title) or 100

    @property
    def penalty(self) -> float:
        try:
            return abs(points_in(self.late_penalty or "0", self.full_marks))
        except ValueError as error:
            raise RulesError(f"--late-penalty: {error}") from None

    def check_points(self) -> None:
        """Neither platform changes an assignment's maximum when grades are uploaded."""
        if (maximum := self.roster.maximum(self.title)) and maximum != self.full_marks:
            raise RulesError(
                f"the class list says that the assignment has {maximum:g} points, but --points is "
                f"{self.full_marks:g}. Give --points {maximum:g}, or change it on the platform and "
                "give the new list as --roster"
            )

    def differences(self, terms: Terms) -> str:
        """How other terms differ from these, in words; or nothing."""
        changed = [key for key in {**self.terms, **terms} if self.terms.get(key) != terms.get(key)]
        if "assignment" in changed:
            return f"the assignment {terms['assignment']}"
        return " and ".join(
            _WORDS.get(key, f"another --{key.replace('_', '-')}")
            for key in changed
            if key not in ("weights", "hidden") or "checks" not in changed
        )

    def remember(self, name: str, flags: Mapping[str, Any], assignment: Assignment) -> None:
        self.assignment = name if name in BUILT_IN else os.path.abspath(name)
        self.flags, self.terms = dict(flags), terms_for(assignment)
        if "adapter" in flags:
            self.flags["adapter"] = os.path.abspath(flags["adapter"])
        if "env" in flags:
            # A value may be secret, so only the fact that there was one is kept.
            self.flags["env"] = ["".join(text.partition("=")[:2]) for text in flags["env"]]

    def follow(self, folder: Path) -> None:
        """The assignment's files may have moved together with the gradebook."""

        def moved(path: str) -> str:
            if (
                not (self.folder and os.path.isabs(path))
                or Path(path).drive != Path(self.folder).drive
            ):
                return path
            beside = (folder / os.path.relpath(path, self.folder)).resolve()
            return str(beside) if beside.exists() else path

        self.assignment = moved(self.assignment)
        if "adapter" in self.flags:
            self.flags["adapter"] = moved(self.flags["adapter"])
        self.folder = str(folder.resolve())

    def completed(self, name: str | None, flags: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
        """The flags that were given, over all that we remember; or with a name, over the limits."""
        kept = {key: one for key, one in self.flags.items() if not name or key in LIMITS}
        if name and self.assignment not in (name, os.path.abspath(name)):
            kept = {}
        if "env" not in flags and (lost := [one for one in kept.get("env", ()) if one[-1] == "="]):
            raise RulesError(
                "a gradebook does not store the values of environment variables, so give --env "
                f"{lost[0]}VALUE again"
            )
        return name or self.assignment, {**kept, **flags}


def terms_for(assignment: Assignment) -> Terms:
    settings = {"assignment": assignment.name, **assignment.settings}
    return terms_of(settings, assignment.weights, assignment.hidden)
