"""Building and running a student's program, in any language."""

from __future__ import annotations

import contextlib
import glob
import os
import shlex
import shutil
import textwrap
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any

from tilerules._archives import Unusable
from tilerules._errors import RulesError, SettingError
from tilerules._files import PROGRAM_FILES
from tilerules._text import command_line
from tilerules.grading._checks.outcomes import GraderError, NoAnswer
from tilerules.grading._running.launch import ending
from tilerules.grading._running.limits import Guard, Limits
from tilerules.grading._running.runner import BuildFailed
from tilerules.grading._running.session import Session
from tilerules.grading._running.workspace import Workspace
from tilerules.grading._submission.solution import Solution, WantedFiles

if TYPE_CHECKING:
    from tilerules.grading._running.process import Process

Command = Sequence[str | os.PathLike[str]]
Words = tuple[str, ...]

# What a shell and cmd.exe exit with when a script names a program that is not installed.
_COMMAND_NOT_FOUND = (127, 9009)
_BUILD_SECONDS = 300
_SHELL_WORDS = {"&&", "||", "|", ";", "<", ">", ">>", "&", "2>&1"}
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


def words(command: str | Command, name: str) -> Words:
    """A command as its arguments. A string is split as a shell would, but no shell runs it."""
    if isinstance(command, str):
        lexer = shlex.shlex(command, posix=True)
        lexer.whitespace_split, lexer.commenters = True, ""
        # On Windows a backslash parts folders.
        lexer.escape = "" if os.name == "nt" else lexer.escape
        try:
            command = list(lexer)
        except ValueError as error:
            raise SettingError(f"{name}: {error}") from None
        if used := _SHELL_WORDS.intersection(command):
            raise SettingError(
                f"{name} is not run by a shell, so it cannot use {min(used)}. "
                "Give several build commands, or name a script"
            )
    if not (listed := tuple(os.fspath(word) for word in command)):
        raise SettingError(f"{name} is empty")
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


class CommandSession(Session):
    """A session with a program. Each assignment has its own, which knows the protocol."""

    def __init__(
        self, command: Words, limits: Limits, workspace: Workspace, folder: Path | None
    ) -> None:
        super().__init__(limits)
        self.command = command
        self.program = command_line(command)
        self._workspace, self._folder = workspace, folder

    def launch(self, command: Sequence[str]) -> Process:
        return self.adopt(self._workspace.start(command, self._folder))

    def last_words(self, process: Process) -> str:
        """The end of the standard error of a program that has been stopped."""
        tail = self._workspace.without_paths(process.error_tail)
        return tail and "Its standard error ends:\n" + textwrap.indent(tail, "  ")

    def check_installed(self, process: Process, no_answer: NoAnswer) -> None:
        """A tool that is missing is the grader's trouble."""
        if no_answer.status in _COMMAND_NOT_FOUND:
            cause = process.error_tail
            raise GraderError(
                f"{command_line(self.command)} needs a program that is missing: {cause}"
            )


@dataclass(frozen=True)
class CommandRunner:
    """How every student's program is built, started and spoken to."""

    session: Callable[[Words, Limits, Workspace, Path | None], CommandSession]
    run: Words = ()
    build: tuple[Words, ...] = ()

    def customized(self, settings: Mapping[str, Any]) -> CommandRunner:
        if "adapter" in settings:
            raise RulesError("adapter cannot be used when the solution is a program")
        run = words(settings["run"], "run") if "run" in settings else self.run
        steps = settings.get("build", self.build)
        build = tuple(
            words(step, "build") for step in ([steps] if isinstance(steps, str) else steps)
        )
        if build and not run:
            raise SettingError("build also needs run, the command that starts each program")
        return replace(self, run=run, build=build)

    def sessions(self, solution: Solution, limits: Limits) -> Generator[CommandSession]:
        with contextlib.closing(Workspace(solution, limits)) as workspace:
            if solution.command:
                session = self.session(solution.command, limits, workspace, None)
            else:
                for command in self.build:
                    _build(_in_folder(command, workspace.home), workspace)
                run = _in_folder(self.run, workspace.home, is_run=True)
                session = self.session(run, limits, workspace, workspace.home)
            try:
                yield session
            finally:
                session.stop()

    @property
    def wanted(self) -> WantedFiles | None:
        if not self.run:
            return None
        commands = [*self.build, self.run]
        named = [str(PurePosixPath(path)) for command in commands for path in _own_files(command)]
        named += filter(None, (_PROJECT_FILES.get(Path(command[0]).stem) for command in commands))
        names = [
            name for name in named if not glob.has_magic(name) and "/" not in name and name != "."
        ]
        patterns = [name for name in named if name not in names and name != "."]
        suffixes = () if names or patterns else PROGRAM_FILES
        return WantedFiles(tuple(dict.fromkeys(names)), patterns, needed=False, suffixes=suffixes)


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
        found = [os.path.join(".", name) if name[0] in "-@" else name for name in found]
        expanded += found or [word]
    return tuple(expanded)


def _is_launcher(word: str, folder: Path) -> bool:
    """Whether the word names a program, as "run" names run.bat on Windows."""
    path = folder / word
    return bool(shutil.which(path.name, path=path.parent) or shutil.which(word))


def _build(command: Words, workspace: Workspace) -> None:
    """A build that hits a limit gives no grade, since it is too long to be tried twice."""
    # It brings psutil, which is slow to import.
    from tilerules.grading._running.process import Excerpt

    output = Excerpt()
    name = f"the build `{command_line(command)}`"
    with contextlib.closing(workspace.start(command, workspace.home)) as process:
        process.end_input()
        try:
            status = process.run_to_end(
                Guard(_BUILD_SECONDS), lambda line: output.add(line[:300] + b"\n")
            )
        except NoAnswer as no_answer:
            raise GraderError(f"{name} {no_answer}") from None
    if status == 0:
        return
    # A compiler's first error is the cause of the rest, and a build tool sums up at the end.
    text = workspace.without_paths(
        f"{output.start_and_end}\n{process.errors.start_and_end}"
    ).strip()
    if status < 0 or status in _COMMAND_NOT_FOUND or "No space left on device" in text:
        raise GraderError(f"{name} could not be run on this computer. It {ending(status)}: {text}")
    raise BuildFailed(f"{name} {ending(status)}", textwrap.indent(text, "  "))
