"""`tilerules gradescope`: the zip from which Gradescope builds an autograder."""

import argparse
import importlib.metadata
import io
import pprint
import re
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Mapping, Sequence
from importlib import resources
from pathlib import Path
from typing import Any

from tilerules import __version__
from tilerules._cli import _grade_options
from tilerules._cli._console import complain, say
from tilerules._files import write_whole
from tilerules.grading import Assignment
from tilerules.grading._running.command import CommandRunner
from tilerules.grading._running.limits import Limits
from tilerules.grading._running.python import PythonRunner

_IMAGE = "Ubuntu 22.04"
# Linux x86-64, with a glibc no newer than that image's 2.35.
_PLATFORM = re.compile(r"manylinux(2014|_2_([12]\d|3[0-5]))_x86_64")
# The default container has 768 MB, of which the grader itself needs some.
_MEGABYTES = 512
_SCRIPTS = ("setup.sh", "run_autograder")


def add_arguments(gradescope: argparse.ArgumentParser, words: Sequence[str]) -> None:
    for parser in _grade_options.add_assignments(gradescope, words):
        parser.set_defaults(main=_make)
        add = parser.add_argument_group("the zip").add_argument
        add("-o", "--output", default="autograder.zip", metavar="FILE", help="default %(default)s")
        add(
            "--wheel",
            metavar="FILE",
            help=(
                "the tilerules wheel for Linux x86-64. You need it only on another kind of computer"
            ),
        )
        add(
            "--include",
            action="append",
            default=[],
            metavar="FILE",
            help="another file that your settings read. You can repeat this option",
        )
        add(
            "--apt",
            action="append",
            default=[],
            metavar="PACKAGE",
            help="an Ubuntu package to install, such as default-jdk. You can repeat this option",
        )


def _refuse(message: str) -> argparse.ArgumentError:
    return argparse.ArgumentError(None, message)


def _make(options: argparse.Namespace) -> int:
    if options.user:
        raise _refuse(
            "leave out --user: on Gradescope the students' code always runs as the user 'nobody'"
        )
    assignment = _grade_options.assignment(options)
    if assignment.takes_command:
        raise _refuse("give --run COMMAND, which starts a student's program")
    output = Path(options.output)
    if output.exists() and not _is_autograder(output):
        raise _refuse(
            f"{output} already exists and is not an autograder, so it is not replaced. Give "
            "another --output"
        )
    for package in options.apt:
        if not re.fullmatch(r"[a-z0-9][a-z0-9+.=:~-]*", package):
            raise _refuse(f"--apt: {package!r} is not the name of a package")
    runner = assignment.runner
    commands = (*runner.build, runner.run) if isinstance(runner, CommandRunner) else ()
    tools = {command[0] for command in commands if "/" not in command[0]}
    if (tools := tools - {"python3", "sh", "bash"}) and not options.apt:
        complain(
            f"Gradescope's base image may not have {', '.join(sorted(tools))}. To install a "
            "package there, add --apt PACKAGE"
        )
    files = _settings(assignment, options)
    _try_out(files)
    scripts = resources.files("tilerules._cli").joinpath("autograder")
    for name in _SCRIPTS:
        # Git on Windows may have given them line ends that bash cannot read.
        files[name] = scripts.joinpath(name).read_text("utf-8").encode()
    files["packages.txt"] = "".join(f"{package}\n" for package in options.apt).encode()
    files["points.txt"] = repr(options.points or 100.0).encode()
    write_whole(output, _zipped(files | _wheel(options.wheel)))
    say(f"Wrote {output}. Upload it to Gradescope with the base image {_IMAGE}.")
    return 0


def _is_autograder(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return "run_autograder" in archive.namelist()


def _settings(assignment: Assignment, options: argparse.Namespace) -> dict[str, bytes]:
    """autograder.py, and under course/ the instructor's files as they lie beside their settings."""
    settings: dict[str, Any] = _grade_options.settings(options)
    runner, name = assignment.runner, options.assignment
    adapter = runner.adapter if isinstance(runner, PythonRunner) else None
    if "memory" not in settings and assignment.limits.megabytes == Limits.megabytes:
        settings["memory"] = _MEGABYTES
    elif assignment.limits.megabytes > _MEGABYTES:
        complain(
            f"a limit of {assignment.limits.megabytes} MB needs a larger container than the default"
        )
    home, paths = Path.cwd(), [Path(path) for path in options.include]
    if name.lower().endswith(".py"):
        home, name = Path(name).resolve().parent, Path(name).name
        modules = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
        paths += [
            home / name,
            *(Path(file) for file in modules if file and Path(file).parent == home),
        ]
    if "env" in settings:
        # A name alone would be looked up on Gradescope.
        settings["env"] = dict(assignment.limits.environment)
    if "adapter" in settings:
        settings["adapter"] = "../adapter.py"
    elif adapter:
        paths.append(Path(adapter.location))
    files = {"course/": b""}
    for path in map(Path.resolve, paths):
        inside = path.relative_to(home) if path.is_relative_to(home) else Path(path.name)
        files[f"course/{inside.as_posix()}"] = path.read_bytes()
    if adapter and "adapter" in settings:
        files["adapter.py"] = adapter.read()
    files["autograder.py"] = (
        "from tilerules.grading import load_assignment\n\n"
        f"settings = {pprint.pformat(settings, sort_dicts=False)}\n"
        f"assignment = load_assignment({name!r}, **settings)\n"
    ).encode()
    return files


def _try_out(files: Mapping[str, bytes]) -> None:
    """The settings must load from the zip's own files."""
    with tempfile.TemporaryDirectory() as scratch:
        zipfile.ZipFile(io.BytesIO(_zipped(files))).extractall(scratch)
        command = [sys.executable, "-m", "tilerules", "grade", "../autograder.py", "--list"]
        done = subprocess.run(
            command, cwd=Path(scratch, "course"), capture_output=True, check=False
        )
    if done.returncode:
        cause = done.stderr.decode(errors="replace").removeprefix("tilerules: ").strip()
        raise _refuse(
            "the settings do not load from the zip. If they read other files, add each with "
            f"--include.\n{cause}"
        )


def _wheel(given: str | None) -> dict[str, bytes]:
    if given:
        path = Path(given)
        if not (
            path.name.startswith("tilerules-")
            and _PLATFORM.search(path.name)
            and zipfile.is_zipfile(path)
        ):
            raise _refuse(f"--wheel: {given} is not a tilerules wheel for manylinux on x86_64")
        return {path.name: path.read_bytes()}
    if installed := _installed_wheel():
        return installed
    nearby = (
        path
        for folder in (".", "dist")
        for path in Path(folder).glob(f"tilerules-{__version__}-*.whl")
    )
    for path in nearby:
        if _PLATFORM.search(path.name):
            return _wheel(str(path))
    raise _refuse(
        "Gradescope runs Linux, so the zip needs the wheel whose name ends in "
        "manylinux2014_x86_64.whl. Put it in this folder, or name it with --wheel"
    )


def _installed_wheel() -> dict[str, bytes]:
    """This very installation packed up again, if it was made from a wheel that suits."""
    try:
        installed = importlib.metadata.distribution("tilerules")
    except importlib.metadata.PackageNotFoundError:
        return {}
    tags = re.findall(r"^Tag: (\S+)", installed.read_text("WHEEL") or "", re.MULTILINE)
    if not (tag := next(filter(_PLATFORM.search, tags), None)):
        return {}
    added_by_pip = ("INSTALLER", "REQUESTED", "direct_url.json")
    own = [
        path
        for path in installed.files or ()
        if path.parts[0] != ".." and path.suffix != ".pyc" and path.name not in added_by_pip
    ]
    files = {path.as_posix(): path.read_binary() for path in own}
    return {f"tilerules-{installed.version}-{tag}.whl": _zipped(files)}


def _zipped(files: Mapping[str, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            info = zipfile.ZipInfo(name)
            # Permissions count only in a zip that says it was made on Unix.
            info.create_system = 3
            mode = 0o40755 if info.is_dir() else 0o100755 if name in _SCRIPTS else 0o100644
            info.external_attr = mode << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()
