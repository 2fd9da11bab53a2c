"""How Canvas, Moodle and Gradescope name what students hand in."""

import base64
import re
from collections import Counter
from collections.abc import Collection, Sequence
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
# A quiz's upload has the user's id run into the name, and then the question's id.
_QUIZ = re.compile(r"(?P<student>.*?)(?P<id>\d+)_question_\d+", re.DOTALL)
# Canvas adds this to a name that the student has uploaded before, and may do so again.
_REPEAT = re.compile(r"(-(\d{1,2}|[0-9a-f-]{36}))+(?=\.\w+$|$)")


class Upload(NamedTuple):
    """What the name of a file or folder in a download tells."""

    student: str
    id: str
    # The name under which it was handed in, and that name without what the platform added.
    file: str
    first_name: str = ""
    file_id: str = ""
    late: bool | None = None
    # If not, the id may be a question's, or a part of some name.
    is_sure: bool = True


def _readings(name: str) -> list[Upload]:
    """Each way to read a name of Canvas's. Groups' names and files' names may hold numbers too."""
    readings = []
    for cut in (index for index, character in enumerate(name) if character == "_"):
        if not (what := _UPLOAD.fullmatch(name[cut:])):
            continue
        file = what["file"] or f"{what['entry']}.html"
        rest = file, _REPEAT.sub("", file), what["file_id"] or ""
        if quiz := _QUIZ.fullmatch(name[:cut]):
            # The name itself may end in digits.
            digits = quiz["id"]
            splits = [(quiz["student"] + digits[:n], digits[n:]) for n in range(len(digits))]
            return [Upload(*split, *rest, is_sure=False) for split in splits]
        if who := _ANONYMOUS.fullmatch(name[:cut]) or _NAMED.fullmatch(name[:cut]):
            readings.append(Upload(who["student"], who["id"], *rest, bool(who["late"])))
    return readings


def canvas(names: Sequence[str], known_ids: Collection[str]) -> list[Upload | None]:
    """A class list settles a doubt, or else that a download's file ids are about equally long."""
    readings = [_readings(name) for name in names]
    lengths = [len(ways[0].file_id) for ways in readings if len(ways) == 1 and ways[0].file_id]
    usual = Counter(lengths).most_common(1)[0][0] if lengths else 0

    def oddness(upload: Upload) -> int:
        return abs(len(upload.file_id) - usual) if usual and upload.file_id else 0

    def chosen(ways: list[Upload]) -> Upload:
        if len(listed := [way for way in ways if way.id in known_ids]) == 1:
            return listed[0]._replace(is_sure=True)
        best = min(ways, key=lambda way: (oddness(way), -len(way.file_id)))
        rivals = [way for way in ways if way.id != best.id and oddness(way) <= oddness(best)]
        return best._replace(is_sure=best.is_sure and not rivals)

    return [chosen(ways) if ways else None for ways in readings]


def moodle(names: Sequence[str]) -> list[Upload | None]:
    found = map(_MOODLE.fullmatch, names)
    return [one and Upload(one["student"], one["id"] or "", one["file"] or "") for one in found]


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
