"""A course's settings as the query of a link. Each has the name of its flag."""

import json
from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from tilerules import _checked
from tilerules._errors import RulesError, SettingError
from tilerules.grading import BUILT_IN, Assignment, load_assignment

# The assignments that need no process of their own.
ASSIGNMENTS = {
    "carcassonne": "Carcassonne: tiles, the map and tracing",
    "scoring": "Carcassonne: the rules checker",
    "tsuro-python": "Tsuro in Python",
}


def _switch(text: str) -> bool:
    return ["false", "true"].index(text.lower()) == 1


_READERS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(["assignment", "part"], str.lower),
    **dict.fromkeys(["only", "skip"], str),
    **dict.fromkeys(["only-new", "anticlockwise"], _switch),
    **dict.fromkeys(["farmer-edition", "small-city-points", "seed", "memory"], int),
    **dict.fromkeys(["timeout", "points"], float),
    "tile-names": json.loads,
    "weight": _checked.named_number,
}
_REPEATED = ("only", "skip", "weight")


def _values(query: str) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name, text in parse_qsl(query, keep_blank_values=True):
        if name not in _READERS:
            raise RulesError(f"there is no setting {name!r}; a link takes {', '.join(_READERS)}")
        try:
            value = _READERS[name](text)
        except (ValueError, RecursionError):
            raise RulesError(f"{name} cannot be {text[:60]!r}") from None
        if name in _REPEATED:
            values.setdefault(name, []).append(value)
        elif name in values:
            raise RulesError(f"{name} is given twice")
        else:
            values[name] = value
    return values


def read_link(query: str) -> tuple[Assignment, float]:
    """The assignment that a link's query describes, and its points for full marks."""
    settings = {name.replace("-", "_"): value for name, value in _values(query).items()}
    if (name := settings.pop("assignment", "carcassonne")) not in ASSIGNMENTS:
        raise RulesError(f"assignment must be one of {', '.join(ASSIGNMENTS)}, not {name[:60]!r}")
    points = _checked.positive(settings.pop("points", 100), "points", 1e6)
    if "weight" in settings:
        settings["weights"] = dict(settings.pop("weight"))
    try:
        return load_assignment(name, **settings), points
    except TypeError as error:
        raise RulesError(str(error)) from None


def write_link(address: str, assignment: Assignment, points: float) -> str:
    """A link to the page at `address`. It tells neither the seed nor any hidden check's name."""
    parts, told = urlsplit(address), assignment.settings
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.query or parts.fragment:
        raise SettingError("link must be the page's address, such as https://example.org/app/")
    if assignment.name not in ASSIGNMENTS or "file" in told:
        raise SettingError(f"link is only for {', '.join(ASSIGNMENTS)}, and not for --tests")
    if uncarried := sorted(told.keys() & {"adapter", "checks", "env", "rules"}):
        raise SettingError(f"link cannot carry the setting {uncarried[0]}")
    own = {
        option.name: told[option.name]
        for option in BUILT_IN[assignment.name].options
        if told.get(option.name)
    }
    plain = load_assignment(assignment.name, **own)
    weights = {
        name: weight for name, weight in assignment.weights.items() if name not in assignment.hidden
    }
    if not sum(weights.values()):
        raise SettingError("link needs a check that is not hidden")
    pairs = [("assignment", assignment.name)]
    pairs += [
        (name.replace("_", "-"), value if name == "part" else json.dumps(value))
        for name, value in own.items()
    ]
    if weights.keys() != plain.weights.keys():
        pairs += [("only", name) for name in weights]
    pairs += [
        ("weight", f"{name}={weight}")
        for name, weight in weights.items()
        if weight != plain.weights.get(name)
    ]
    numbers = {
        "points": (points * (sum(weights.values()) / sum(assignment.weights.values())), 100),
        "timeout": (assignment.limits.timeout, plain.limits.timeout),
        "memory": (assignment.limits.megabytes, plain.limits.megabytes),
    }
    pairs += [(name, f"{now:.10g}") for name, (now, usual) in numbers.items() if now != usual]
    return f"{address}?{urlencode(pairs)}"
