"""Puts the web page together. `make web` runs it: build.py PYODIDE.tgz WHEEL FOLDER"""

import base64
import hashlib
import io
import json
import marshal
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Callable, Iterable
from importlib import metadata
from importlib.util import MAGIC_NUMBER, find_spec
from pathlib import Path

import deflate

HERE = Path(__file__).parent
REPLAY_SCRIPT = HERE.parent / "src" / "render" / "replay.js"
# The reports are made from templates. MarkupSafe works without its compiled part.
LIBRARIES = ("jinja2", "markupsafe")
# The page needs no commands, class tools or network players.
UNUSED = tuple(f"tilerules/{name}" for name in ("_cli/", "course/", "learning/", "referee/"))
# A repro quotes the source of these.
QUOTED = "tilerules/grading/_checks/"

Files = dict[str, bytes]


def package_files(wheel: zipfile.ZipFile) -> Files:
    files = {
        name: wheel.read(name)
        for name in wheel.namelist()
        if not name.startswith(UNUSED) and not name.endswith(".pyi")
    }
    for library in LIBRARIES:
        for file in metadata.files(library) or ():
            if file.suffix == ".py" or "LICENSE" in file.name:
                files[str(file)] = file.read_binary()
    return files


def is_standard(name: str) -> bool:
    return name.partition(".")[0] in sys.stdlib_module_names and bool(find_spec(name))


def imported_at_start(sources: Iterable[bytes]) -> set[str]:
    """The files of the standard library that these sources import, directly or not."""
    found = re.findall(rb"(?m)^(?:from|import) (\w[\w.]*)", b"\n".join(sources))
    names = {name for name in map(bytes.decode, found) if is_standard(name)}
    code = f"import sys, {', '.join(names)}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-I", "-c", code], text=True).split()
    return {name.replace(".", "/") + end for name in loaded for end in (".py", "/__init__.py")}


def bytecode(name: str, source: bytes) -> bytes:
    """A .pyc file, whose header is only the version of Python. Docstrings are left out."""
    code = compile(source, name, "exec", dont_inherit=True, optimize=0 if "pyodide" in name else 2)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def zipped(files: Files, is_compiled: Callable[[str], bool]) -> bytes:
    """Compiled files halve the time to start, but are larger. The zip is compressed later."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            if name.endswith(".py") and is_compiled(name):
                archive.writestr(zipfile.ZipInfo(f"{name}c"), bytecode(name, content))
            else:
                archive.writestr(zipfile.ZipInfo(name), content)
    return data.getvalue()


def python_zips(wheel: zipfile.ZipFile, standard_zip: bytes) -> Files:
    ours = package_files(wheel)
    with zipfile.ZipFile(io.BytesIO(standard_zip)) as archive:
        standard = {name: archive.read(name) for name in archive.namelist()}
    used = ours | {name: content for name, content in standard.items() if "pyodide" in name}
    at_start = imported_at_start(used[name] for name in used if name.endswith(".py")) | set(used)
    return {
        "python_stdlib.zip": zipped(standard, at_start.__contains__),
        "packages.zip": zipped(ours, lambda name: not name.startswith(QUOTED)),
    }


def main(pyodide_path: str, wheel_path: str, folder: str) -> None:
    site = Path(folder)
    shutil.rmtree(site, ignore_errors=True)
    shutil.copytree(HERE / "page", site)
    (runtime := site / "runtime").mkdir()
    with tarfile.open(pyodide_path) as pyodide, zipfile.ZipFile(wheel_path) as wheel:

        def of_pyodide(name: str) -> bytes:
            file = pyodide.extractfile(f"package/{name}")
            assert file
            return file.read()

        def of_ours(*names: str) -> bytes:
            return b"".join(wheel.read(f"tilerules/{name}") for name in names)

        (site / "page.css").write_bytes(of_ours("_html/page.css", "_views/view.css"))
        (site / "view.js").write_bytes(of_ours("_views/camera.js", "_views/view.js"))
        parts = {
            name: of_pyodide(name) for name in ("pyodide.js", "pyodide.asm.js", "pyodide.asm.wasm")
        }
        # Without its list of packages, Pyodide has nothing to ask another host for.
        lock = json.loads(of_pyodide("pyodide-lock.json")) | {"packages": {}}
        parts["pyodide-lock.json"] = json.dumps(lock).encode()
        parts |= python_zips(wheel, of_pyodide("python_stdlib.zip"))

    # A plain server compresses nothing, so we do. It might unpack a file that was named .gz.
    # libdeflate's files are 4% smaller than those of Python's gzip.
    sizes = {
        name: (runtime / f"{name}.bin").write_bytes(deflate.gzip_compress(content, 12))
        for name, content in parts.items()
    }
    (runtime / "sizes.json").write_text(json.dumps(sizes))

    # A replay brings its own script, which is the only inline one that may run.
    digest = base64.b64encode(hashlib.sha256(REPLAY_SCRIPT.read_bytes()).digest()).decode()
    index = site / "index.html"
    index.write_text(index.read_text("utf-8").replace("REPLAY_HASH", digest), "utf-8")
    total = sum(file.stat().st_size for file in site.rglob("*") if file.is_file())
    print(f"Wrote {index}. A first visit loads {total / 1e6:.2f} MB.")


if __name__ == "__main__":
    main(*sys.argv[1:])
