"""A class of Tsuro programs, each built and run in its student's folder."""

import json
import os
import sys

import pytest

from helpers import command
from planting import under, written, zipped
from tilerules import RulesError
from tilerules.grading import load_assignment

SERVE = "import sys; from tilerules._cli import main; main(['tsuro', 'play-a-turn'])\n"
# It stands for a compiler: it makes admin.py from the .txt.py files that it is given.
COMPILER = """
import sys
text = "".join(open(name).read() for name in sys.argv[1:])
compile(text, "source", "exec")
open("admin.py", "w").write(text)
"""
ONLY = "the last player left wins"


def test_a_class_is_built_and_run(tmp_path):
    (tmp_path / "compiler.py").write_text(COMPILER)
    files = {
        "ada_1_11_main.py": SERVE,
        "ada_1_16_main (1).py": "def (",
        "bob_2_12_hw.zip": zipped({"hw/README.md": "", "hw/code/-main.py": SERVE}),
        "cy_3_13_main.py": "def (",
        "di_4_14_essay.pdf": "",
        "ed_5_15_hw.zip": zipped({"starter.py": "pass"} | under("work/", {"main.py": SERVE})),
    }
    written(tmp_path / "all.zip", files)
    build = f'"{sys.executable}" "{tmp_path / "compiler.py"}" *.py'
    flags = ["--build", build, "--run", f'"{sys.executable}" admin.py']
    done = command(
        "grade", "tsuro", "all.zip", *flags, "--only", ONLY, "--json", "r.json", cwd=tmp_path
    )
    ada, bob, cy, di, ed = json.loads((tmp_path / "r.json").read_text())["submissions"]
    assert done.returncode == 1
    assert [entry["score"] for entry in (ada, bob, cy, ed)] == [1, 1, 0, 1]
    assert "SyntaxError" in cy["checks"][0]["message"]
    assert di["status"].startswith("the submission has no *.py")
    assert sorted(os.listdir(tmp_path)) == ["all.zip", "compiler.py", "r.json"]


def test_a_near_miss_of_the_file_that_is_run_is_taken(tmp_path):
    tsuro = load_assignment("tsuro", run=[sys.executable, "admin.py"], only=ONLY)
    assert tsuro.grade(written(tmp_path / "a", {"src/Admin (1).py": SERVE})).passed
    assert "has no admin.py" in tsuro.grade(written(tmp_path / "b", {"main.py": SERVE})).status


def test_a_launcher_script_is_run_and_what_it_starts_is_limited(tmp_path):
    # Its extension is left out on Windows, and a zip has lost its mark of a program on POSIX.
    name, start = ("run.bat", "@echo off\n") if os.name == "nt" else ("run", "#!/bin/sh\n")
    launcher = {name: f'{start}"{sys.executable}" admin.py\n'}
    tsuro = load_assignment("tsuro", run="./run", only=ONLY, timeout=0.2)
    assert tsuro.grade(written(tmp_path / "a.zip", launcher | {"admin.py": SERVE})).passed
    (check,) = (
        tsuro.customized(timeout=0.05)
        .grade(written(tmp_path / "b.zip", launcher | {"admin.py": "while True: pass"}))
        .failures
    )
    assert "time limit" in check.message


@pytest.mark.parametrize(
    "commands", [{"run": "no-such-java Admin"}, {"build": "no-such-javac *.java", "run": "x"}]
)
def test_a_missing_tool_is_the_graders_trouble(commands, tmp_path):
    report = load_assignment("tsuro", **commands).grade(written(tmp_path / "a", {"Admin.java": ""}))
    assert report.status.startswith("grader error: no-such-java")


@pytest.mark.parametrize(
    ("name", "settings", "cause"),
    [
        ("tsuro", {"build": "make"}, "command to run"),
        ("tsuro", {"run": "make && ./admin"}, "not run by a shell"),
        ("tsuro", {"run": "'admin"}, "No closing quotation"),
        ("scoring", {"run": "x"}, "has no use"),
    ],
)
def test_wrong_commands_are_refused(name, settings, cause):
    with pytest.raises(RulesError, match=cause):
        load_assignment(name, **settings)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells what is unread in a pipe")
def test_a_program_that_cannot_start_is_shown_no_board(tmp_path):
    written(
        tmp_path / "all", {f"{name}/admin.py": "import missing" for name in ("ada", "bob", "cy")}
    )
    done = command(
        "grade",
        "tsuro",
        "all",
        "--class",
        "--run",
        f'"{sys.executable}" admin.py',
        "--verbose",
        cwd=tmp_path,
    )
    assert (
        done.stdout.count("before it had read any input")
        == done.stdout.count("No module named")
        == 3
    )
    assert "+-----" not in done.stdout
    assert "Nobody scored anything" in done.stdout
