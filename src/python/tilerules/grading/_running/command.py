"""Building and starting a student's program in a scratch copy of their folder."""

import collections
import contextlib
import glob
import os
import shlex
import shutil
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from tilerules._errors import RulesError
from tilerules._text import clipped
from tilerules.grading._assignments.tsuro.administrator.session import (
    COMMAND_NOT_FOUND,
    command_line,
)
from tilerules.grading._running.process import Allowance, Process, Stopped
from tilerules.grading._running.session import Limits
from tilerules.grading._submissions.files import Unusable
from tilerules.grading._submissions.solution import Wanted

Words = tuple[str, ...]

_BUILD_SECONDS = 300
_SHOWN_LINES = 20
_SHELL_WORDS = {"&&", "||", "|", ";", "<", ">", ">>", "&", "2>&1"}
PROGRAM_FILES = {
    *(".py", ".jar", ".java", ".kt", ".scala", ".rkt", ".js", ".mjs", ".ts", ".rb", ".sh", ".bat"),
    *(".c", ".cc", ".cpp", ".cs", ".go", ".hs", ".ml", ".rs", ".exe"),
}
# The file that marks the folder in which a build tool is run.
_PROJECT_FILES = {
    "make": "Makefile",
    "cargo": "Cargo.toml",
    "cmake": "CMakeLists.txt",
    "dotnet": "*.csproj",
    "go": "go.mod",
    "gradle": "build.gradle*",
    "mvn": "pom.xml",
    "npm": "package.json",
}


def words(command: str | Sequence[str | os.PathLike[str]], name: str) -> Words:
    """A command as its arguments. A string is split as a shell would, but no shell runs it."""
    if isinstance(command, str):
        lexer = shlex.shlex(command, posix=True)
        lexer.whitespace_split, lexer.commenters = True, ""
        # On Windows a backslash parts folders.
        lexer.escape = "" if os.name == "nt" else lexer.escape
        try:
            command = list(lexer)
        except ValueError as error:
            raise RulesError(f"{name}: {error}") from None
        if used := _SHELL_WORDS.intersection(command):
            raise RulesError(
                f"{name} is not run by a shell, so it cannot use {min(used)}. "
                "Give several build commands, or name a script"
            )
    if not (listed := tuple(os.fspath(word) for word in command)):
        raise RulesError(f"{name} is empty")
    return listed


def _own_files(command: Words) -> list[str]:
    """The words that name a file, or a pattern of files, in the student's folder."""
    paths = [word.replace("\\", "/") for word in command if not os.path.isabs(word)]
    return [
        path
        for path in paths
        if not path.startswith("-")
        and (path.startswith("./") or PurePosixPath(path).suffix in PROGRAM_FILES)
    ]


class BuildFailed(Exception):
    """The student's code does not build. The message has what the build printed."""


@dataclass(frozen=True)
class Commands:
    """How every student's program is built and started."""

    run: Words = ()
    build: tuple[Words, ...] = ()

    def wanted(self) -> Wanted:
        commands = [*self.build, self.run]
        named = [str(PurePosixPath(path)) for command in commands for path in _own_files(command)]
        named += filter(None, (_PROJECT_FILES.get(Path(command[0]).stem) for command in commands))
        names = [
            name for name in named if not glob.has_magic(name) and "/" not in name and name != "."
        ]
        patterns = [name for name in named if name not in names and name != "."]
        return Wanted(tuple(dict.fromkeys(names)), tuple(patterns), needed=False)

    def prepare(self, folder: Path, limits: Limits) -> Words:
        """Builds the program, and returns the command that starts it."""
        for command in self.build:
            _build(_in_folder(command, folder), folder, limits)
        return _in_folder(self.run, folder, is_run=True)


def _in_folder(command: Words, folder: Path, *, is_run: bool = False) -> Words:
    """The command with its patterns expanded. A file that it needs must be there."""
    expanded = []
    for index, word in enumerate(command):
        is_own = bool(_own_files((word,)))
        found = sorted(glob.glob(word, root_dir=folder, recursive=True)) if is_own else []
        # Other words of a build may name what it makes.
        is_needed = is_own and (is_run or index == 0 or glob.has_magic(word))
        if is_needed and not found and not (index == 0 and _is_launcher(word, folder)):
            raise Unusable(f"the submission has no {word}, which `{command_line(command)}` needs")
        # A student's file name must not be taken for an option.
        expanded += [os.path.join(".", name) if name[0] in "-@" else name for name in found] or [
            word
        ]
    return tuple(expanded)


def _is_launcher(word: str, folder: Path) -> bool:
    """Windows adds the extension."""
    path = folder / word
    return bool(shutil.which(path.name, path=path.parent) or shutil.which(word))


def _build(command: Words, folder: Path, limits: Limits) -> None:
    lines: collections.deque[bytes] = collections.deque(maxlen=_SHOWN_LINES)
    allowance = Allowance(_BUILD_SECONDS, _BUILD_SECONDS, began=0)
    with contextlib.closing(
        Process(command, limits.megabytes, folder=folder, user=limits.user)
    ) as process:
        process.end_input()
        try:
            while True:
                lines.append(process.receive(allowance)[:300])
                process.charge(allowance)
        except Stopped as stopped:
            if stopped.status == 0:
                return
            ending = stopped
    printed = "\n".join([*(line.decode(errors="replace") for line in lines), process.error_tail])
    printed = clipped(printed.replace(f"{folder}{os.sep}", "").strip(), 3000)
    if ending.status in COMMAND_NOT_FOUND or "No space left on device" in printed:
        raise OSError(f"`{command_line(command)}` could not do its work: {printed}")
    raise BuildFailed(
        f"the build `{command_line(command)}` {ending}\n\n{textwrap.indent(printed, '  ')}".strip()
    )
