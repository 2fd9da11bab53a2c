"""A student's record, which is stored as one JSON file and from which every output is made."""

from __future__ import annotations

import dataclasses
import json
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from tilerules._errors import RulesError
from tilerules._files import write_whole
from tilerules.grading._results import Check, Report, Status

VERSION = 1


class Attempt(NamedTuple):
    """One grading. `when` is in UTC, and `source` is the whole path of what was graded."""

    when: str
    source: str
    report: Report


@dataclass(eq=False)
class Record:
    """`page` names the student's page and files, and stays the same for good."""

    page: str
    attempts: list[Attempt] = field(default_factory=list)

    @property
    def report(self) -> Report:
        """The last grading; unless the grader failed on files that it had graded before."""
        last = self.attempts[-1].report
        if last.outcome is Status.GRADER_ERROR:
            for _, _, report in reversed(self.attempts):
                if report.graded and report.files_hash == last.files_hash != "":
                    note = f"grading it again failed, so the earlier grade stands: {last.reason}"
                    return replace(report, notes=(*report.notes, note))
        return last

    def has_replaced(self, source: str, files_hash: str) -> bool:
        """Whether these very files were graded before, and then other work from another place."""
        if not self.attempts:
            return False
        *earlier, last = self.attempts
        is_other = last.source != source and last.report.files_hash != files_hash
        return is_other and (source, files_hash) in [
            (one.source, one.report.files_hash) for one in earlier
        ]

    def add(self, attempt: Attempt) -> None:
        """The same result of the same files is no further attempt."""
        if self.attempts and self.attempts[-1].report == attempt.report:
            self.attempts.pop()
        self.attempts.append(attempt)

    def save(self, path: Path) -> None:
        attempts = [
            {"when": when, "source": source, "report": _stored(report)}
            for when, source, report in self.attempts
        ]
        save_json(path, "tilerules-record", {"attempts": attempts})

    @staticmethod
    def load(path: Path) -> Record:
        try:
            attempts = [
                Attempt(one["when"], one["source"], _report(one["report"]))
                for one in load_json(path, "tilerules-record")["attempts"]
            ]
            if not attempts:
                raise ValueError("no attempt")
        except RulesError:
            raise
        except (LookupError, TypeError, ValueError) as error:
            raise RulesError(f"{path} is damaged: {error!r}") from None
        return Record(path.stem, attempts)


def save_json(path: Path, kind: str, fields: dict[str, Any]) -> None:
    write_whole(path, json.dumps({"format": kind, "version": VERSION, **fields}, indent=1) + "\n")


def load_json(path: Path, kind: str) -> dict[str, Any]:
    try:
        fields = dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError) as error:
        raise RulesError(f"{path} is damaged: {error}") from None
    if fields.pop("format", None) != kind:
        raise RulesError(f"{path} is not a file of the format {kind}")
    if fields.pop("version", None) != VERSION:
        raise RulesError(f"{path} is from a later release of tilerules")
    return fields


def _stored(report: Report) -> dict[str, Any]:
    fields = dataclasses.asdict(report)
    # These come from the gradebook each time, so that they can change without a new grading.
    del fields["full_marks"], fields["adjustments"]
    checks = [
        {name: value for name, value in check.items() if value not in ("", ())}
        for check in fields["checks"]
    ]
    settings = json.loads(report.settings)
    return fields | {"outcome": report.outcome.value, "settings": settings, "checks": checks}


def _report(fields: dict[str, Any]) -> Report:
    def check(own: dict[str, Any]) -> Check:
        own["hints"] = tuple(own.get("hints", ()))
        own["pictures"] = tuple(map(tuple, own.get("pictures", ())))
        return Check(**own)

    fields["checks"] = tuple(map(check, fields["checks"]))
    fields["outcome"] = Status(fields["outcome"])
    fields["notes"] = tuple(fields["notes"])
    fields["settings"] = json.dumps(fields["settings"])
    return Report(**fields)
