"""One student's work in a class."""

from __future__ import annotations

from dataclasses import dataclass

from tilerules._archives import Node


@dataclass(frozen=True)
class Submission:
    """A student, and their files or the command that starts their program."""

    path: str
    student: str
    files: Node | None = None
    command: tuple[str, ...] = ()
    # What a course platform tells.
    id: str = ""
    late: bool | None = None
    platform: str = ""
    notes: tuple[str, ...] = ()
    # A number in the place of the id that only a class list can confirm.
    doubtful_id: str = ""

    @staticmethod
    def of(node: Node) -> Submission:
        """The work in a folder, a zip or a file, whose name is taken for the student's."""
        return Submission(node.location, node.stem, node)
