"""What is to be graded."""

import os
from typing import NamedTuple

from tilerules._archives import Node

Location = str | os.PathLike[str]


class Submission(NamedTuple):
    """Some files, or the command that starts a program."""

    path: str
    name: str
    files: Node | None = None
    command: tuple[str, ...] = ()
