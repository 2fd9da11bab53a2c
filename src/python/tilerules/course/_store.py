"""A gradebook's folder: its lock, its settings, and each attempt with its files and its result."""

from __future__ import annotations

import contextlib
import dataclasses
import io
import json
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from tilerules._archives import Listing, Node, node_at
from tilerules._errors import RulesError
from tilerules._files import write_whole
from tilerules.course._placing import Sender
from tilerules.grading import Check, Report, Status

VERSION = 2
SETTINGS, RECORDS, ADJUSTMENTS = "gradebook.json", "records", "adjustments.csv"
RESULTS, FILES = "results", "files"


class Result(NamedTuple):
    """A report, and the edition of the gradebook's settings under which it was made."""

    report: Report
    edition: int


@dataclass(eq=False)
class Attempt:
    """Some work that was handed over."""

    # It names the file of the result.
    key: str
    # Commands are numbered, and the later one's work counts.
    command: int
    # The time in UTC, the path as it was given, and that path in full.
    when: str
    path: str
    source: str
    # The name of the work's own folder, which may be a package's.
    folder_name: str
    files_hash: str
    late: bool | None = None
    # `--student` named it, so it counts though its files are not new.
    is_chosen: bool = False
    # Why its files could not be read.
    problem: str = ""
    notes: tuple[str, ...] = ()
    upload: int | None = None
    result: Result | None = None


@dataclass(eq=False)
class Record:
    """All the attempts of one sender. `name` is that of its file."""

    name: str
    sender: Sender
    attempts: list[Attempt] = field(default_factory=list)


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Holds the folder. If no gradebook comes to be there, it is left as it was found."""
    from filelock import FileLock, Timeout

    new = [one for one in (folder, *folder.parents) if not one.exists()]
    if not (new or folder.is_dir()):
        raise RulesError(f"{folder} is not a folder")
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path := folder / ".lock", timeout=0)
    with contextlib.suppress(Timeout):
        lock.acquire()
    if not (lock.is_locked and path.exists()):
        lock.release()
        raise RulesError(f"{folder} is in use by another run of tilerules")
    try:
        yield
    finally:
        # Windows refuses this, and removes the file when the lock is released.
        with contextlib.suppress(OSError):
            if not (folder / SETTINGS).exists():
                path.unlink()
        lock.release()
        with contextlib.suppress(OSError):
            for one in new:
                one.rmdir()


@contextlib.contextmanager
def reading(path: Path, kind: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """A file's version and fields. What the block cannot make sense of is damage."""
    try:
        fields = dict(json.loads(path.read_bytes()))
        if fields.pop("format", None) != f"tilerules-{kind}":
            raise RulesError(f"{path} is not a file of the format tilerules-{kind}")
        if (version := fields.pop("version")) > VERSION:
            raise RulesError(f"{path} is from a later release of tilerules")
        yield version, fields
    except RulesError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise RulesError(f"{path} is damaged: {error!r}") from None


def save_json(path: Path, kind: str, fields: dict[str, Any]) -> None:
    text = (
        json.dumps({"format": f"tilerules-{kind}", "version": VERSION, **fields}, indent=1) + "\n"
    )
    if not (path.exists() and path.read_bytes() == text.encode()):
        path.parent.mkdir(exist_ok=True)
        write_whole(path, text)


def report_from(fields: dict[str, Any]) -> Report:
    def check(own: dict[str, Any]) -> Check:
        own["hints"] = tuple(own.get("hints", ()))
        own["pictures"] = tuple(map(tuple, own.get("pictures", ())))
        return Check(**own)

    fields["checks"] = tuple(map(check, fields["checks"]))
    fields["outcome"] = Status(fields["outcome"])
    fields["notes"] = tuple(fields["notes"])
    fields["settings"] = json.dumps(fields["settings"])
    return Report(**fields)


def save_result(folder: Path, key: str, result: Result) -> None:
    report = result.report
    checks = [
        {name: value for name, value in dataclasses.asdict(check).items() if value not in ("", ())}
        for check in report.checks
    ]
    # Whose it is and what it is worth come from the gradebook each time.
    fields = {name: getattr(report, name) for name in ("reason", "notes", "release", "files_hash")}
    fields |= {"outcome": report.outcome.value, "settings": json.loads(report.settings)}
    fields |= {"edition": result.edition, "checks": checks}
    save_json(folder / RESULTS / f"{key}.json", "result", fields)


def _result(folder: Path, key: str) -> Result | None:
    if not (path := folder / RESULTS / f"{key}.json").exists():
        return None
    with reading(path, "result") as (_, fields):
        edition = fields.pop("edition")
        return Result(report_from({"path": "", **fields}), edition)


def save_record(folder: Path, record: Record) -> None:
    attempts = [
        {name: value for name, value in vars(attempt).items() if name != "result"}
        for attempt in record.attempts
    ]
    fields = {"sender": record.sender._asdict(), "attempts": attempts}
    save_json(folder / RECORDS / f"{record.name}.json", "record", fields)


def record_from(folder: Path, name: str, fields: dict[str, Any]) -> Record:
    attempts = [
        Attempt(**one | {"notes": tuple(one["notes"]), "result": _result(folder, one["key"])})
        for one in fields["attempts"]
    ]
    return Record(name, Sender(**fields["sender"]), attempts)


def files_path(folder: Path, files_hash: str) -> Path:
    return folder / FILES / f"{files_hash}.zip"


def save_files(path: Path, listing: Listing) -> None:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, file in (listing.files | listing.damaged_files).items():
            info = zipfile.ZipInfo(str(name).encode(errors="replace").decode())
            info.external_attr = (0o755 if file.executable else 0o644) << 16
            archive.writestr(info, file.read(), zipfile.ZIP_DEFLATED)
    path.parent.mkdir(exist_ok=True)
    write_whole(path, data.getvalue())


def kept_files(folder: Path, attempt: Attempt) -> Node | None:
    if not (path := files_path(folder, attempt.files_hash)).exists():
        return None
    return dataclasses.replace(node_at(str(path)), name=f"{attempt.folder_name}.zip")
