"""Reading a gradebook of version 1, whose attempts have results but no files."""

import json
import os
import re
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from tilerules._written import Written, digest
from tilerules.course._placing import Sender
from tilerules.course._roster import Person, Roster
from tilerules.course._settings import Settings, terms_of
from tilerules.course._store import Attempt, Record, Result, report_from
from tilerules.grading import Report, Status

_UNCONFIRMED = ", unconfirmed"
_SEAL = b"<!-- checksum "


def settings_from(fields: dict[str, Any]) -> Settings:
    """The flags and a file's hash were stored only in the reports, and `finish` adds them."""
    listed = fields["people"]
    people = [
        Person(name, id, platform, group, tuple(aliases), late or None)
        for name, id, platform, group, aliases, late, _ in listed
    ]
    maximum = {"": listed[0][-1]} if listed and listed[0][-1] else {}
    return Settings(
        fields["assignment"],
        terms={"assignment": fields["assignment"], **fields["terms"]},
        title=fields["title"],
        points=fields["points"],
        late_penalty=fields["late_penalty"],
        roster=Roster(people, maximum),
    )


def _is_current(report: Report, settings: Settings) -> bool:
    weights = {check.name: check.weight for check in report.checks}
    hidden = [check.name for check in report.checks if check.hidden]
    terms = terms_of(json.loads(report.settings) | {"file_hash": ""}, weights, hidden)
    return terms == settings.terms or not report.graded


def record_from(name: str, fields: dict[str, Any], settings: Settings) -> Record:
    """The last attempt of every record counts, so they are all numbered back from it."""
    attempts: list[Attempt] = []
    for number, stored in enumerate(fields["attempts"], 1):
        report = report_from(stored["report"])
        result = Result(report, settings.edition if _is_current(report, settings) else 0)
        if report.outcome is Status.GRADER_ERROR and report.files_hash:
            # The grade of the same files stood when grading them again failed.
            same = (one.result for one in attempts[::-1] if one.files_hash == report.files_hash)
            result = next((one for one in same if one and one.report.graded), result)
        is_unreadable = report.outcome is Status.UNUSABLE and not report.files_hash
        attempts.append(
            Attempt(
                f"{name}-{number}",
                number - len(fields["attempts"]),
                stored["when"],
                report.path,
                stored["source"],
                Path(report.path).stem,
                report.files_hash,
                report.late,
                is_chosen=True,
                problem=report.reason if is_unreadable else "",
                result=result,
            )
        )
    platform = report.platform.removesuffix(_UNCONFIRMED)
    return Record(
        name, Sender(report.student, report.id, platform, platform == report.platform), attempts
    )


def finish(settings: Settings, records: list[Record], fields: dict[str, Any]) -> None:
    """Adds what is known only from all the records together."""
    results = [
        (one.when, one.result) for record in records for one in record.attempts if one.result
    ]
    if results:
        flags = json.loads(max(results, key=lambda pair: pair[0])[1].report.settings)
        del flags["assignment"]
        if "file" in flags:
            # The file's own settings cannot be told from flags, but it will give them again.
            settings.assignment, settings.terms["file_hash"] = flags["file"], flags["file_hash"]
            flags = {key: flags[key] for key in ("seed", "timeout", "memory")}
        settings.flags = flags | (
            {"env": [f"{one}=" for one in flags["env"]]} if "env" in flags else {}
        )
    _keep_namesakes_apart(records)
    by_name = {record.name: record for record in records}
    platform = next((record.sender.platform for record in records), "")
    for name, (student, began) in fields["waiting"].items():
        if name not in by_name:
            named = re.fullmatch(r"(.*) \((\w+)\)", student)
            records.append(
                Record(name, Sender(named[1], named[2], platform) if named else Sender(student))
            )
        record = by_name.get(name, records[-1])
        if not record.attempts or record.attempts[-1].when < began:
            record.attempts.append(Attempt(f"{name}-0", 1, began, "", "", "", ""))


def _keep_namesakes_apart(records: Sequence[Record]) -> None:
    """Two folders of one name had two records, such as al and al-2."""
    seen = set()
    for record in sorted(records, key=lambda record: len(record.name)):
        if not record.sender.id and record.sender in seen:
            record.sender = record.sender._replace(name=record.name)
        seen.add(record.sender)


def _sealed_pages(folder: Path) -> Iterator[Path]:
    """Each page ended with a checksum, by which we knew that it had not been edited."""
    for path in (*folder.glob("*.html"), *folder.glob("instructor/*.html")):
        page, _, seal = path.read_bytes().rpartition(_SEAL)
        if seal == f"{zlib.crc32(page):08x} -->\n".encode():
            yield path


def claim_outputs(folder: Path, fields: dict[str, Any]) -> None:
    """Puts the pages and tables on the lists of what we wrote, so that they are replaced."""
    written = Written(folder)
    for path in _sealed_pages(folder):
        written.claim(path.relative_to(folder).as_posix(), digest(path.read_bytes()), "pages .")
    for name, hashed in fields["written"].items():
        if os.path.isfile(name):
            Written(Path(name).parent).claim(Path(name).name, hashed, "table")
