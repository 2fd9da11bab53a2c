"""How a built-in assignment presents itself before it is loaded."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from tilerules.grading._assignment import Assignment


class Option(NamedTuple):
    """A setting of one assignment. `details` are argparse's keywords for its flag."""

    name: str
    help: str
    details: Mapping[str, Any]


class BuiltIn(NamedTuple):
    """`define` takes the assignment's own settings, and imports its checks only then."""

    summary: str
    define: Callable[..., Assignment]
    options: Sequence[Option] = ()
