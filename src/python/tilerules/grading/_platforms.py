"""How Canvas, Moodle and Gradescope name what students hand in."""

import base64
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

GRADESCOPE_METADATA = "submission_metadata.yml"

_MOODLE = re.compile(
    r"(?P<student>.*?)(_(?P<id>\d+))?_assignsubmission_(file|onlinetext)(_(?P<file>.*))?", re.DOTALL
)
_ANONYMOUS = r"(?P<late>LATE_)?(?P<student>anon_[A-Za-z0-9]+)(?P<id>)"
# A group's name may end in a short number, as in team_1_123_4567_work.py.
_GROUP_NUMBER = r"_\d\d?(?=(?:_LATE)?_\d{3,}_(?:\d{3,}_|text|link))"
_NAMED = rf"(?P<student>.*?(?:{_GROUP_NUMBER})?)(?P<late>_LATE|_late)?_(?P<id>\d+)"
_UPLOAD = r"_(?:(?P<file_id>\d+)_(?P<file>.+)|(?P<entry>text|link)\.html)"
_CANVAS = [re.compile(who + _UPLOAD, re.DOTALL) for who in (_ANONYMOUS, _NAMED)]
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


def canvas(name: str) -> Upload | None:
    if not (found := next(filter(None, (form.fullmatch(name) for form in _CANVAS)), None)):
        return None
    file = found["file"] or f"{found['entry']}.html"
    late = bool(found["late"])
    return Upload(
        found["student"], found["id"], file, _REPEAT.sub("", file), found["file_id"], late
    )


def moodle(name: str) -> Upload | None:
    found = _MOODLE.fullmatch(name)
    return Upload(found["student"], found["id"] or "", found["file"] or "") if found else None


def file_names(uploads: Sequence[Upload]) -> list[str]:
    """The names of one student's files. Of two uploads of one name, the later takes that name."""
    names = [upload.file for upload in uploads]
    for index, upload in sorted(enumerate(uploads), key=lambda pair: int(pair[1].file_id or 0)):
        if upload.first_name:
            names = [f"{name}.earlier" if name == upload.first_name else name for name in names]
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
