"""Finding the submissions in the paths that the instructor names."""

from __future__ import annotations

import contextlib
import itertools
import os
from collections.abc import Collection, Iterator, Sequence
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
from tilerules._text import clipped, command_line, counted, one_line
from tilerules.course._exports import Students, Submission, export
from tilerules.course._placing import Placing, Sender
from tilerules.course._roster import Person
from tilerules.grading import Assignment, WantedFiles

Layout = Literal["auto", "class", "single"]
Location = str | os.PathLike[str]

_MOST_WRAPPERS = 3


class Download:
    """The students' `submissions` in some folders and zips, with `notes` on what was found.

    Its zips stay open until it is closed, as a `with` block does.

    >>> import tempfile; from tilerules.grading import load_assignment
    >>> with load_assignment("tsuro-python").find_submissions(tempfile.mkdtemp()) as download:
    ...     len(download.submissions), download.is_class
    (1, False)
    """

    def __init__(self, submissions: Sequence[Submission] = ()) -> None:
        self.submissions = list(submissions)
        self.notes: list[str] = []
        # Whether it is a platform's download, or was said to be a class.
        self.is_class = False
        self._opened = contextlib.ExitStack()

    def close(self) -> None:
        """Closes its zips."""
        self._opened.close()

    def __enter__(self) -> Download:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def read_download(
    assignment: Assignment,
    locations: Sequence[Location],
    layout: Layout = "auto",
    people: Sequence[Person] = (),
    outputs: Collection[Location] = (),
) -> Download:
    """The submissions, under the names that their download gives them. `outputs` are left out."""
    paths = [os.fspath(location) for location in locations]
    if layout not in ("auto", "class", "single"):
        raise RulesError(f"layout must be 'auto', 'class' or 'single', not {layout!r}")
    if not assignment.wanted:
        command = command_line(paths)
        return Download([Submission(command, Sender(command), tuple(paths))])
    ours = {Path(path).resolve() for path in outputs}
    # A shell's * also gives this, in a zip from macOS that has been unpacked.
    paths = [path for path in paths if Path(path).name != "__MACOSX"] or paths
    with contextlib.ExitStack() as undo:
        download = undo.enter_context(Download())
        reader = _Reader(assignment.wanted, download, {person.id for person in people})
        for node in reader.gathered([_without(node_at(path), ours) for path in paths], layout):
            download.submissions += reader.submissions(node, layout)
        undo.pop_all()
    return download


def find_submissions(
    assignment: Assignment, locations: Sequence[Location], layout: Layout, people: Sequence[Person]
) -> Download:
    """As `read_download`, with a submission for each author, under the class list's names."""
    download = read_download(assignment, locations, layout, people)
    if people:
        placing, found = Placing(people, [one.sender for one in download.submissions]), []
        for one in download.submissions:
            authors = placing.people_for(one.sender)
            for person in authors:
                late = person.late if one.late is None else one.late
                found.append(replace(one, sender=placing.as_sender(person), late=late))
            if not authors:
                found.append(replace(one, sender=one.sender._replace(is_sure=False)))
                download.notes.append(
                    one_line(f"Not on the class list, or on it twice: {one.student}")
                )
        download.submissions = found
    return download


def _without(node: Node, outputs: Collection[Path]) -> Node:
    """Our own outputs may lie in a folder that is graded."""
    place = Path(node.location).resolve()
    if isinstance(node, File) or not any(place in path.parents for path in outputs):
        return node
    kept = (one for one in node.entries() if Path(one.location).resolve() not in outputs)
    return replace(node, entries=[_without(one, outputs) for one in kept].copy)


def _names(nodes: Sequence[Node]) -> str:
    return clipped(", ".join(node.name for node in nodes), 200)


def _folder_of(nodes: Sequence[Node]) -> Folder:
    parent = Path(nodes[0].location).parent
    return Folder(str(parent / "*"), os.path.basename(os.path.abspath(parent)), lambda: nodes)


class _Reader:
    def __init__(self, wanted: WantedFiles, download: Download, known_ids: set[str]) -> None:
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
        data = [node for node in others if not self._parts(node)]
        return replace(parent, entries=[*nodes, *data].copy)

    def submissions(self, node: Node, layout: Layout) -> list[Submission]:
        """A platform's download is a class. Any other path is one student's, unless we are told."""
        if layout == "single":
            return [Submission.of(node)]
        if found := self._export(node):
            return self._told(node, found)
        with contextlib.ExitStack() as opened:
            folder = self._unwrapped(node, self._download._opened if layout == "class" else opened)
            if layout == "class":
                return self._told(node, self._class(folder)) or [Submission.of(node)]
            holders = self._holders(folder)
            others = [one for one in self._inner(folder) if one not in holders]
            has_own = any(map(self._parts, self._loose(folder.entries())))
        if self._compete(holders):
            raise RulesError(
                f"{one_line(node.location)} holds several solutions: {one_line(_names(holders))}. "
                "Add --class if they belong to different students, or --single if they all "
                "belong to one"
            )
        if others and holders and not has_own:
            self._note(
                f"{node.location} is graded as one student's work, because there is no solution "
                f"in {_names(others)}. If it holds a class, add --class"
            )
        return [Submission.of(node)]

    def _note(self, text: str) -> None:
        self._download.notes.append(one_line(text))

    def _told(self, node: Node, found: Students) -> list[Submission]:
        self._download.is_class = True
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
        return [node for node in folder.entries() if holds_files(node)]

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
        parts = [self._parts(node) for node in holders] if len(holders) > 1 else []
        return sum(map(len, parts)) > len(set().union(*parts))

    def _class(self, folder: Folder) -> Students:
        members = self._inner(folder) or self._holders(folder)
        strays = self._loose([node for node in folder.entries() if node not in members])
        found = (
            self.submissions(one, "auto" if self._export(one) else "single") for one in members
        )
        return Students("a class", [*itertools.chain(*found)], strays)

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
            replace(one, sender=Sender(one.student, one.student.removeprefix(slug), "GitHub"))
            for one in map(Submission.of, members)
        ]
        strays = [node for node in folder.entries() if node not in members]
        return Students("a folder of clones", submissions, strays)


def _shared_start(nodes: Sequence[Node]) -> str:
    columns = zip(*(node.name.split("-")[:-1] for node in nodes), strict=False)
    shared = itertools.takewhile(lambda words: len(set(words)) == 1, columns)
    return "".join(f"{words[0]}-" for words in shared)
