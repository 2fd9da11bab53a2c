"""Right solutions, and copies of them with a fault planted."""

import io
import sys
import tarfile
import zipfile
from pathlib import Path

SOLUTIONS = Path(__file__).resolve().parents[1] / "solutions"
TSURO_RULES = SOLUTIONS.parent / "support" / "model" / "tsuro.py"

TAKES_FILLED = ("(x, y) in self.tiles or not sides", "not sides")
NEVER_ENDS = ("if (x, y, side) == start:", "if False:")


def planted(folder, *changes, solution="plain"):
    """A copy of a right solution with each (old, new) text replaced."""
    return written(folder, sources(*changes, solution=solution))


def sources(*changes, solution="plain"):
    """A right solution's files by name, with the same changes."""
    files = {path.name: path.read_text() for path in (SOLUTIONS / solution).glob("*.py")}
    for old, new in changes:
        (name,) = (name for name in files if old in files[name])
        files[name] = files[name].replace(old, new, 1)
    return files


def under(prefix, files):
    return {prefix + name: content for name, content in files.items()}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz", compresslevel=1) as archive:
        for name, content in files.items():
            content = content if isinstance(content, bytes) else content.encode()
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return data.getvalue()


def written(path, files):
    """The files as a zip or a tar, if the path is named like one, or else as a folder."""
    if path.suffix in (".zip", ".gz"):
        path.write_bytes(zipped(files) if path.suffix == ".zip" else tarred(files))
        return path
    path.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def tsuro_program(folder=None, *changes):
    """The command of the Tsuro solution, with each (old, new) text of its rules replaced."""
    rules = TSURO_RULES
    if changes:
        text, rules = rules.read_text(), folder / "rules.py"
        for old, new in changes:
            assert text.count(old) == 1, old
            text = text.replace(old, new)
        rules.write_text(text)
    return [sys.executable, str(SOLUTIONS / "tsuro_admin.py"), str(rules)]
