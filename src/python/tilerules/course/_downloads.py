"""Whose work is whose: telling a class from one submission by what its folders hold."""

from __future__ import annotations

import contextlib
import difflib
import itertools
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from tilerules._archives import (
    File,
    Folder,
    Listing,
    Node,
    Unusable,
    holds_files,
    node_at,
    unpacked,
)
from tilerules._errors import RulesError
from tilerules._text import clipped, counted, one_line
from tilerules.course._exports import Students, export
from tilerules.course._matching import matched
from tilerules.course._names import is_output_folder
from tilerules.course._people import UNCONFIRMED, Person
from tilerules.course._submission import Submission
from tilerules.grading._submission.solution import MOST_SOLUTIONS, Wanted
from tilerules.grading._submission.submission import Location

Layout = Literal["auto", "class", "single"]

_MOST_WRAPPERS = 3
_SECTION = re.compile(r"sec(tion)?[ _-]?\d+", re.IGNORECASE)


class Download:
    """The students' `submissions` in some folders and zips, with `notes` on what was found.

    Its zips stay open until it is closed, as a `with` block does.
    """

    def __init__(self, submissions: Sequence[Submission] = ()) -> None:
        self.submissions = list(submissions)
        self.notes: list[str] = []
        self._opened = contextlib.ExitStack()

    def keep_only(self, students: Sequence[str]) -> None:
        """Leaves only those with one of these names or ids. One that nobody has is an error."""
        people = [Person(one.student, one.id, one.platform) for one in self.submissions]
        for text in students:
            if not any(person.is_called(text) for person in people):
                near = difflib.get_close_matches(text, [one.student for one in people], 1)
                hint = f"; the nearest is {near[0]!r}" if near else ""
                raise RulesError(f"no student here is called {text!r}{hint}")
        chosen = (any(map(person.is_called, students)) for person in people)
        self.submissions = list(itertools.compress(self.submissions, chosen))

    def close(self) -> None:
        """Closes its zips."""
        self._opened.close()

    def __enter__(self) -> Download:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def read(
    locations: Sequence[Location], wanted: Wanted, layout: Layout, people: Sequence[Person]
) -> Download:
    """Finds the students. Where that is in doubt, it raises a RulesError that says what to give."""
    paths = [os.fspath(location) for location in locations]
    # A shell's * also gives this, in a zip from macOS that has been unpacked.
    paths = [path for path in paths if Path(path).name != "__MACOSX"] or paths
    with contextlib.ExitStack() as undo:
        download = undo.enter_context(Download())
        reader = _Reader(wanted, download, {person.id for person in people})
        nodes = reader.gathered([node_at(path) for path in paths], layout)
        if layout == "single":
            download.submissions += map(Submission.of, nodes)
        elif layout == "class" or len(nodes) == 1:
            for node in nodes:
                download.submissions += reader.students(node, is_class=layout == "class")
        else:
            download.submissions += reader.members(nodes)
        if people:
            _match(download, people)
        else:
            download.submissions = [
                _unconfirmed(one) if one.platform == "Moodle" else one
                for one in download.submissions
            ]
        undo.pop_all()
    return download


def _match(download: Download, people: Sequence[Person]) -> None:
    """Whoever is not on the list is graded, but gets no row in an upload."""
    found = [(one, matched(one, people)) for one in download.submissions]
    download.submissions = [
        author for one, authors in found for author in authors or [_unconfirmed(one)]
    ]
    if strangers := [one.student for one, authors in found if not authors]:
        names = clipped("; ".join(strangers), 300)
        download.notes.append(one_line(f"Not on the class list, or on it twice: {names}"))


def _unconfirmed(one: Submission) -> Submission:
    return replace(one, platform=one.platform + UNCONFIRMED) if one.id else one


def _names(nodes: Sequence[Node]) -> str:
    return clipped(", ".join(node.name for node in nodes), 200)


def _overlap(sets: Sequence[set[str]]) -> bool:
    return sum(map(len, sets)) > len(set().union(*sets))


def _folder_of(nodes: Sequence[Node]) -> Folder:
    parent = Path(nodes[0].location).parent
    return Folder(str(parent / "*"), os.path.basename(os.path.abspath(parent)), lambda: nodes)


class _Reader:
    def __init__(self, wanted: Wanted, download: Download, known_ids: set[str]) -> None:
        self._wanted = wanted
        self._known_ids = known_ids
        self._download = download
        self._exports: dict[Node, Students | None] = {}
        self._found_parts: dict[str, set[str]] = {}

    def gathered(self, nodes: Sequence[Node], layout: Layout) -> list[Node]:
        """A shell's `*` gives a folder's entries, which are put back into a folder here."""
        are_files = len(self._loose(nodes)) == len(nodes) > 1
        if are_files and all(map(self._parts, nodes)) and not self._compete(nodes):
            return [self._with_their_data(nodes)]
        gathered: list[Node] = []
        for _, group in itertools.groupby(nodes, lambda node: Path(node.location).parent):
            named = list(group)
            rest = [node for node in named if not self._export(node)]
            if (
                rest
                and layout != "single"
                and (found := export(_folder_of(rest), self._wanted, self._known_ids))
            ):
                # A folder or zip that was named is graded, whatever its name.
                rest = [node for node in rest if node not in filter(holds_files, found.strays)]
            elif len(rest) < 2 or not any(map(self._parts, self._loose(rest))):
                rest = []
            gathered += [self._with_their_data(rest)] if rest else []
            gathered += [node for node in named if node not in rest]
        return gathered

    def _with_their_data(self, nodes: Sequence[Node]) -> Folder:
        """`*.py` leaves out the data and packages that those files need."""
        named, parent = {node.name for node in nodes}, node_at(str(Path(nodes[0].location).parent))
        if not isinstance(parent, Folder) or self._export(_folder_of(nodes)):
            return _folder_of(nodes)
        others = [node for node in parent.entries() if node.name not in named]
        if any(node.name.endswith(".py") for node in others):
            return _folder_of(nodes)
        ours = [one for one in others if isinstance(one, Folder) and is_output_folder(one.location)]
        data = [node for node in others if node not in ours and not self._parts(node)]
        return replace(parent, entries=[*nodes, *data].copy)

    def students(self, node: Node, *, is_class: bool) -> list[Submission]:
        """The students in the one path that was named, or in one that is said to be a class."""
        if found := self._export(node):
            return self._told(node, found)
        folder = self._unwrapped(node, self._download._opened)
        holders = self._holders(folder)
        if is_class or len(holders) > MOST_SOLUTIONS or self._are_sections(holders):
            return self._told(node, self._class(folder)) or [Submission.of(node)]
        if self._compete(holders):
            raise RulesError(
                f"{one_line(node.location)} holds several solutions: {one_line(_names(holders))}. "
                "Add --class if each is a student's, or --single if all are one student's"
            )
        others = [one for one in self._inner(folder) if one not in holders]
        if others and holders and not any(map(self._parts, self._loose(folder.entries()))):
            self._note(
                f"{node.location} is graded as one student's, since no solution is in "
                f"{_names(others)}. If it is a class, add --class"
            )
        return [Submission.of(node)]

    def members(self, nodes: Sequence[Node]) -> list[Submission]:
        """Each node is a student, unless it is a download or a section of its own."""
        submissions: list[Submission] = []
        several: dict[Node, set[str]] = {}
        for node in nodes:
            if self._export(node) or self._are_sections([node]):
                submissions += self.students(node, is_class=True)
            else:
                submissions.append(Submission.of(node))
                if rivals := self._rivals(node):
                    several[node] = rivals
        doubts = [node for node in several if len(several[node]) > MOST_SOLUTIONS]
        # Attempts are named alike from student to student, and the students of sections are not.
        if len(nodes) == len(several) > 1 and not _overlap(list(several.values())):
            doubts = list(several)
        if doubts:
            raise RulesError(
                f"there are several solutions in {one_line(_names(doubts))}. Name the folders "
                "after --class if each is a class, or after --single if each is one student's"
            )
        return submissions

    def _note(self, text: str) -> None:
        self._download.notes.append(one_line(text))

    def _told(self, node: Node, found: Students) -> list[Submission]:
        if found.submissions:
            text = (
                f"{node.location} is {found.kind} of {counted(len(found.submissions), 'student')}"
            )
            self._note(f"{text}. Left out: {_names(found.strays)}" if found.strays else text)
        return found.submissions

    def _opened(self, node: Node, opened: contextlib.ExitStack) -> Folder:
        """What cannot be read counts as empty here. Grading it will say what is wrong."""
        with contextlib.suppress(Unusable, OSError):
            if holds_files(node):
                folder = node if isinstance(node, Folder) else unpacked(node, opened)
                return replace(folder, entries=list(folder.entries()).copy)
        return Folder(node.location, node.name, list)

    def _wrappers(self, node: Node, opened: contextlib.ExitStack) -> Iterator[Folder]:
        """The node as a folder, and then each folder that is all that the one before holds."""
        for _ in range(_MOST_WRAPPERS):
            yield (folder := self._opened(node, opened))
            inner = self._inner(folder)
            if len(inner) != 1 or not isinstance(node := inner[0], Folder) or node.is_clone:
                return
            if folder.is_clone or any(map(self._parts, self._loose(folder.entries()))):
                return

    def _export(self, node: Node) -> Students | None:
        """The students, if the node is a platform's download."""
        if node not in self._exports:
            with contextlib.ExitStack() as opened:
                folders = self._wrappers(node, opened)
                found = (
                    export(one, self._wanted, self._known_ids) or self._clones(one)
                    for one in folders
                )
                self._exports[node] = next(filter(None, found), None)
                if self._exports[node]:
                    self._download._opened.enter_context(opened.pop_all())
        return self._exports[node]

    def _unwrapped(self, node: Node, opened: contextlib.ExitStack) -> Folder:
        """The innermost wrapper if it holds several solutions, or else the node itself."""
        outer, *inner = self._wrappers(node, opened)
        return inner[-1] if inner and len(self._holders(inner[-1])) > 1 else outer

    def _inner(self, folder: Folder) -> list[Node]:
        entries = folder.entries()
        return [one for one in entries if holds_files(one) and not is_output_folder(one.location)]

    def _loose(self, entries: Sequence[Node]) -> list[File]:
        return [node for node in entries if isinstance(node, File) and not node.is_archive]

    def _parts(self, node: Node) -> set[str]:
        """The parts of a solution that a node holds. One that cannot be read may hold any."""
        if node.location not in self._found_parts:
            parts = {*self._wanted.names, *self._wanted.patterns, ""}
            with contextlib.ExitStack() as opened, contextlib.suppress(Unusable, OSError):
                files = [*self._loose([node])] or Listing(node, opened).files.values()
                parts = {part for file in files for part in self._wanted.parts_in(file)}
            self._found_parts[node.location] = parts
        return self._found_parts[node.location]

    def _holders(self, folder: Folder) -> list[Node]:
        """The entries that could each be a student's work."""
        loose = [file for file in self._loose(folder.entries()) if self._parts(file)]
        if inner := [node for node in self._inner(folder) if self._parts(node)]:
            return inner
        renamed = [file for file in loose if self._wanted.is_renamed(file)]
        return [*renamed] if len(renamed) == len(loose) > 1 else []

    def _compete(self, holders: Sequence[Node]) -> bool:
        """Whether two hold the same part. One student may keep the parts in two folders."""
        return len(holders) > 1 and _overlap([self._parts(node) for node in holders])

    def _rivals(self, node: Node) -> set[str]:
        """The names of the solutions in a node, if there are several."""
        with contextlib.ExitStack() as opened:
            holders = self._holders(self._unwrapped(node, opened))
            return {holder.name for holder in holders} if self._compete(holders) else set()

    def _are_sections(self, nodes: Sequence[Node]) -> bool:
        return bool(nodes) and all(
            _SECTION.fullmatch(node.stem) and self._rivals(node) for node in nodes
        )

    def _class(self, folder: Folder) -> Students:
        members = self._inner(folder) or self._holders(folder)
        strays = self._loose([node for node in folder.entries() if node not in members])
        return Students("a class", self.members(members), strays)

    def _clones(self, folder: Folder) -> Students | None:
        inner = self._inner(folder)
        clones = [node for node in inner if isinstance(node, Folder) and node.is_clone]
        # GitHub Classroom's own tool names the folder so, and begins each clone's name alike.
        slug = folder.name.removesuffix("submissions")
        if not (slug.endswith("-") and any(node.name.startswith(slug) for node in inner)):
            if len(clones) < 2:
                return None
            slug = _shared_start(clones)
        members = [
            node
            for node in inner
            if node in clones or (slug and node.name.startswith(slug)) or self._parts(node)
        ]
        submissions = [
            replace(one, id=one.student.removeprefix(slug), platform="GitHub")
            for one in map(Submission.of, members)
        ]
        strays = [node for node in folder.entries() if node not in members]
        return Students("a folder of clones", submissions, strays)


def _shared_start(nodes: Sequence[Node]) -> str:
    columns = zip(*(node.name.split("-")[:-1] for node in nodes), strict=False)
    shared = itertools.takewhile(lambda words: len(set(words)) == 1, columns)
    return "".join(f"{words[0]}-" for words in shared)
