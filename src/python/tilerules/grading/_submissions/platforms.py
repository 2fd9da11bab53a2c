"""How Canvas, Moodle and Gradescope name what students hand in."""

import base64
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

GRADESCOPE_METADATA = "submission_metadata.yml"
# Added to the name of a file that a later upload replaces.
EARLIER = ".earlier"

_MOODLE = re.compile(
    r"(?P<student>.*?)(_(?P<id>\d+))?_assignsubmission_(file|onlinetext)(_(?P<file>.*))?", re.DOTALL
)
_ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<student>anon_[A-Za-z0-9]{5})(?P<id>)")
_NAMED = re.compile(r"(?P<student>.*?)(?P<late>_LATE|_late)?_(?P<id>\d+)", re.DOTALL)
_UPLOAD = re.compile(r"_(?:(?P<file_id>\d+)_(?P<file>.+)|(?P<entry>text|link)\.html)", re.DOTALL)
# Recent versions of Moodle give a group's number, which would name some participant instead.
_GROUP = re.compile(r"(group|team)\b[^-]*", re.IGNORECASE)
# Canvas adds this to a name that the student has uploaded before.
_REPEAT = re.compile(r"-(\d{1,2}|[0-9a-f-]{36})(?=\.\w+$|$)")


class Upload(NamedTuple):
    """What the name of a file or folder in a download tells."""

    student: str
    id: str
    # The name under which it was handed in, and that name without what the platform added.
    file: str
    first_name: str = ""
    file_id: str = ""
    late: bool | None = None


def _readings(name: str) -> list[Upload]:
    """Each way to read a name of Canvas's. Groups' names and files' names may hold numbers too."""
    readings = []
    for cut in (index for index, character in enumerate(name) if character == "_"):
        who = _ANONYMOUS.fullmatch(name[:cut]) or _NAMED.fullmatch(name[:cut])
        if who and (what := _UPLOAD.fullmatch(name[cut:])):
            file = what["file"] or f"{what['entry']}.html"
            first_name, file_id = _REPEAT.sub("", file), what["file_id"] or ""
            readings.append(
                Upload(who["student"], who["id"], file, first_name, file_id, bool(who["late"]))
            )
    return readings


def canvas(names: Sequence[str]) -> list[Upload | None]:
    """In one download the files' ids are about equally long, which settles most doubts."""
    readings = [_readings(name) for name in names]
    lengths = [len(ways[0].file_id) for ways in readings if len(ways) == 1 and ways[0].file_id]
    usual = Counter(lengths).most_common(1)[0][0] if lengths else 0

    def oddness(upload: Upload) -> tuple[int, bool]:
        is_short = len(upload.id) < 3 or 0 < len(upload.file_id) < 3
        return abs(len(upload.file_id) - usual) if usual and upload.file_id else 0, is_short

    return [min(ways, key=oddness, default=None) for ways in readings]


def moodle(names: Sequence[str]) -> list[Upload | None]:
    def upload(found: re.Match[str]) -> Upload:
        number = "" if _GROUP.fullmatch(found["student"]) else found["id"] or ""
        return Upload(found["student"], number, found["file"] or "")

    return [upload(found) if (found := _MOODLE.fullmatch(name)) else None for name in names]


def file_names(uploads: Sequence[Upload]) -> list[str]:
    """The names of one student's files. Of two uploads of one name, the later takes that name."""
    names = [upload.file for upload in uploads]
    for index, upload in sorted(enumerate(uploads), key=lambda pair: int(pair[1].file_id or 0)):
        if upload.first_name:
            names = [name + EARLIER if name == upload.first_name else name for name in names]
            names[index] = upload.first_name
    return names


def submitters(metadata: bytes) -> dict[str, list[tuple[str, str]]]:
    """The name and student id of each author of each folder in Gradescope's export."""
    import yaml

    class Loader(getattr(yaml, "CBaseLoader", yaml.BaseLoader)):  # type: ignore[misc]
        """It reads every value as text, so that an id keeps its leading zeros."""

    # Ruby writes a name that is not ASCII in this way if it does not know its encoding.
    for tag in ("!binary", "tag:yaml.org,2002:binary"):
        Loader.add_constructor(
            tag, lambda _, node: base64.b64decode(node.value).decode(errors="replace")
        )
    try:
        # Exports have been seen with YAML's end mark between two submissions.
        entries = yaml.load(re.sub(rb"(?m)^\.\.\.\r?$", b"", metadata), Loader) or {}
        return {
            folder: [
                (_field(person, "name") or folder, _field(person, "sid"))
                for person in _field(entry, "submitters")
            ]
            for folder, entry in entries.items()
        }
    except (yaml.YAMLError, AttributeError, TypeError) as error:
        raise ValueError(f"{GRADESCOPE_METADATA} cannot be read: {error}") from None


def _field(mapping: Any, key: str) -> Any:
    value = mapping.get(f":{key}") or mapping.get(key) or ""
    return "" if value in ("~", "null") else value
