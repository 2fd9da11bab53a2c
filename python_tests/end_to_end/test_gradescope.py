"""The autograder's zip, built and run as Gradescope does it."""

import json
import os
import pathlib
import shutil
import sys
import tempfile
import zipfile

import pytest

from helpers import cli, portable_wheel, run
from planting import TAKES_FILLED, planted, written

FILLED = "add refuses a filled square"
COURSE = """
import weights
from tilerules.grading import load_assignment
assignment = load_assignment("carcassonne", only=["get*", "*filled*"], weights=weights.OURS)
"""

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it packs the installed Linux wheel")


@on_linux
def test_the_autograder_grades_without_root_and_always_leaves_results(tmp_path):
    portable_wheel()
    if os.geteuid() != 0:
        pytest.skip("Gradescope runs the autograder as root")
    written(tmp_path / "course", {"course.py": COURSE, "weights.py": "OURS = {'get': 30}"})
    done = cli("gradescope", "course/course.py", "--hide", FILLED, "--points", "20", cwd=tmp_path)
    assert "Ubuntu 22.04" in done.stdout, done.stderr
    top = pathlib.Path(tempfile.mkdtemp())
    try:
        top.chmod(0o755)
        shutil.unpack_archive(tmp_path / "autograder.zip", top / "source")
        shutil.copy(top / "source" / "run_autograder", top)
        assert "'memory': 512" in (top / "source" / "autograder.py").read_text()
        environment = {**os.environ, "TILERULES_HOME": str(top / "home")}

        def results():
            assert run("bash", top / "run_autograder", env=environment).returncode == 0
            return json.loads((top / "results" / "results.json").read_text())

        assert (results()["score"], results()["tests"][0]["name"]) == (0, "Not graded")
        done = run("bash", top / "source" / "setup.sh", env=environment)
        assert done.returncode == 0, done.stderr
        (top / "submission").mkdir()
        assert "Not graded: the submission has no files" in results()["output"]

        source = str(top / "source")
        curious = f"import os\nassert os.geteuid() and not os.access({source!r}, os.R_OK)\n"
        (metadata := top / "submission_metadata.json").write_text("{}")
        curious += f"assert not os.access({str(metadata)!r}, os.R_OK)\n"
        planted(top / "submission", TAKES_FILLED, ("def beyond", curious + "def beyond"))
        graded = results()
    finally:
        shutil.rmtree(top)
    assert sum(test["max_score"] for test in graded["tests"]) == pytest.approx(20)
    assert graded["score"] == pytest.approx(20 * 37 / 39)
    (failed,) = (test for test in graded["tests"] if test["status"] == "failed")
    assert (failed["name"], failed["score"], failed["visibility"]) == (FILLED, 0, "hidden")
    assert "m.add(" in failed["output"]


def test_any_system_makes_the_zip_from_a_linux_wheel(tmp_path):
    wheel = portable_wheel()
    (tmp_path / "mine.py").write_text("")
    flags = [
        "--farmer-edition",
        "1",
        "--adapter",
        "mine.py",
        "--apt",
        "default-jdk",
        "--wheel",
        wheel,
    ]
    for _ in range(2):
        assert cli("gradescope", "scoring", *flags, cwd=tmp_path).returncode == 0
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        assert archive.read(wheel.name) == wheel.read_bytes()
        assert archive.read("packages.txt") == b"default-jdk\n"
        assert b"'farmer_edition': 1" in archive.read("autograder.py")
        for name in ("setup.sh", "run_autograder"):
            assert b"\r" not in archive.read(name)
            assert archive.getinfo(name).external_attr >> 16 & 0o111


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("tsuro", "--run"),
        ("scoring -o notes.txt", "is not an autograder"),
        ("scoring --wheel notes.txt", "not a tilerules wheel"),
        ("scoring --apt a;b", "not the name of a package"),
        ("reads.py", "--include"),
    ],
)
def test_what_would_fail_on_gradescope_is_refused_now(arguments, cause, tmp_path):
    reads = "from tilerules.grading import *\nopen('notes.txt')\nit = load_assignment('scoring')"
    written(tmp_path, {"notes.txt": "mine", "reads.py": reads})
    done = cli("gradescope", *arguments.split(), cwd=tmp_path)
    assert done.returncode == 2
    assert cause in done.stderr
    assert sorted(os.listdir(tmp_path)) == ["notes.txt", "reads.py"]
