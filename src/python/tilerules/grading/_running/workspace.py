"""The scratch folders and the environment in which one solution runs."""

from __future__ import annotations

import errno
import os
import re
import shutil
import site
import tempfile
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from tilerules._archives import File
from tilerules._files import PROGRAM_FILES
from tilerules.grading._checks.outcomes import GraderError
from tilerules.grading._running.limits import Limits
from tilerules.grading._submission.solution import Solution

if TYPE_CHECKING:
    from tilerules.grading._running.process import Process

# How many folders above the solution's own are copied too, for the files that it reads there.
_FOLDERS_ABOVE = 2
_ODD_CHARACTERS = re.compile(r'[\x00-\x1f<>:"|?*\\]|[ .]$')
# What finds programs and libraries, and tells the language. Anything else may be a secret.
_PASSED = re.compile(
    r"PATH|LANG|LANGUAGE|LC_\w+|TZ|(DY)?LD_LIBRARY_PATH|PYTHONHOME|VIRTUAL_ENV|CONDA_PREFIX"
    r"|JAVA_HOME|CLASSPATH|GOROOT|DOTNET_ROOT|PYENV_(ROOT|VERSION)|RUSTUP_(HOME|TOOLCHAIN)"
    r"|DEVELOPER_DIR|SDKROOT|SYSTEM(ROOT|DRIVE)|WINDIR|COMSPEC|PATHEXT|OS|NUMBER_OF_PROCESSORS"
    r"|PROCESSOR_\w+|(COMMON)?PROGRAM(FILES|W6432|DATA)(\(X86\))?|INCLUDE|LIB|LIBPATH"
)
_HOMES = ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA")
_TEMPORARIES = ("TMPDIR", "TEMP", "TMP")


class Workspace:
    """A copy of a solution's files, so that running it changes no original and no other's grade."""

    def __init__(self, solution: Solution, limits: Limits) -> None:
        self._limits = limits
        self._scratch = tempfile.TemporaryDirectory(prefix="tilerules-", ignore_cleanup_errors=True)
        # The worker compares paths, so no link or short name may be left in them.
        self._top = Path(self._scratch.name).resolve()
        self.files = self._top / "files"
        self.home = self.files / place(solution)
        try:
            self._lay_out(solution)
        except BaseException:
            self.close()
            raise

    def _lay_out(self, solution: Solution) -> None:
        for folder in (self.home, self._top / "home", self._top / "temp"):
            folder.mkdir(parents=True)
        above = PurePosixPath(*_from_top(solution, solution.home).parts[: -_FOLDERS_ABOVE - 1])
        for name, file in solution.files.items():
            if above in (path := _from_top(solution, name)).parents:
                _check_name(solution, name)
                _write(self.files / _portable(path.relative_to(above)), file)
        if self._limits.user:
            for inside in (self._top, *self._top.rglob("*")):
                shutil.chown(inside, self._limits.user)

    def start(self, command: Sequence[str], folder: Path | None, **variables: str) -> Process:
        """Runs a command in `folder`, or with None in the grader's own."""
        # It brings psutil, which is slow to import.
        from tilerules.grading._running.process import Process

        limits = self._limits
        environment = _inherited() | variables
        environment |= dict.fromkeys(_HOMES, str(self._top / "home"))
        environment |= dict.fromkeys(_TEMPORARIES, str(self._top / "temp"))
        environment |= limits.environment
        return Process(
            command, limits.megabytes, folder=folder, environment=environment, user=limits.user
        )

    def without_paths(self, text: str) -> str:
        """The text without the scratch folders, which differ from run to run."""
        for folder in (self.home, self.files, self._top):
            prefix = f"{folder}{os.sep}"
            text = text.replace(prefix, "").replace(repr(prefix)[1:-1], "")
        return text

    def close(self) -> None:
        self._scratch.cleanup()


def place(solution: Solution) -> PurePosixPath:
    """The solution's own folder in a copy of its files."""
    return _portable(
        PurePosixPath(*_from_top(solution, solution.home).parts[-_FOLDERS_ABOVE - 1 :])
    )


def _from_top(solution: Solution, path: PurePosixPath) -> PurePosixPath:
    return (solution.top if solution.top.isidentifier() else "submission") / path


def _portable(path: PurePosixPath) -> PurePosixPath:
    parts = (_ODD_CHARACTERS.sub("_", part[-80:]) for part in path.parts)
    return PurePosixPath(*(f"_{part}" if _is_device(part) else part for part in parts))


def _is_device(name: str) -> bool:
    """Whether this system takes the name for a device, as Windows 10 does with aux.py."""
    return os.path.abspath(os.path.join(tempfile.gettempdir(), name)).startswith("\\\\.\\")


def _check_name(solution: Solution, path: PurePosixPath) -> None:
    """A solution gets no grade if it may need a file that has had to be renamed."""
    own = [part for part in path.parts if part not in solution.home.parts]
    for name in filter(_is_device, own):
        code = (file for other, file in solution.files.items() if other.suffix in PROGRAM_FILES)
        if path.suffix in PROGRAM_FILES or any(name.encode() in file.read() for file in code):
            raise GraderError(
                f"this system reserves the name {name}, so it cannot hold {path}. "
                "Grade this submission on Linux or macOS"
            )


def _inherited() -> dict[str, str]:
    """Some tools are installed under the real home folder, and must still be found there."""
    found = {"PYTHONUSERBASE": site.getuserbase()}
    if os.path.isdir(rustup := os.path.expanduser("~/.rustup")):
        found["RUSTUP_HOME"] = rustup
    return found | {name: value for name, value in os.environ.items() if _PASSED.fullmatch(name)}


def _write(target: Path, file: File) -> None:
    data = file.read()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(data)
        # Zips made on Windows lose the mark of a script that can be run.
        if file.executable or data.startswith((b"#!", b"\x7fELF")):
            target.chmod(0o755)
    except OSError as error:
        # A name that this system cannot hold is no reason to lose the other files.
        names = (errno.ENAMETOOLONG, errno.EEXIST, errno.EISDIR, errno.ENOTDIR, errno.EILSEQ)
        if error.errno not in (*names, errno.ENOENT, errno.EINVAL):
            raise
