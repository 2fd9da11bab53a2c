"""A class of Tsuro programs, each built and run in its student's folder."""

import json
import os
import sys

import pytest

from helpers import command
from in_process import grade_in_process
from planting import sources, tsuro_program, under, written, zipped
from tilerules import RulesError
from tilerules.grading import load_assignment
from tilerules.grading._running import workspace
from tilerules.grading._running.process import Excerpt

# The plain solution starts far sooner than our own command.
SERVE = f"import runpy, sys; sys.argv = {tsuro_program()[1:]}; runpy.run_path(sys.argv[0])\n"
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
    assert sorted(os.listdir(tmp_path)) == [
        ".tilerules-written",
        "all.zip",
        "compiler.py",
        "r.json",
    ]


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


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_a_failed_build_shows_its_first_error_and_its_last_line(stream, tmp_path):
    compiler = f"""import sys
print("javac " + "Long.java " * 500, flush=True)
print("the first error", *["cannot find symbol"] * 900, "901 errors", sep="\\n", file=sys.{stream})
sys.exit(1)"""
    tsuro = load_assignment("tsuro", build=[[sys.executable, "-S", "make.py"]], run="x", only=ONLY)
    (check,) = tsuro.grade(written(tmp_path, {"make.py": compiler})).failures
    assert check.message.index("the first error") < check.message.index("901 errors") < 4000


@pytest.mark.parametrize("size", [0, 1, 1499, 1500, 1501, 2999, 3000])
def test_short_output_is_kept_whole(size):
    text, excerpt = "".join(map(str, range(1100)))[:size], Excerpt()
    for start in range(0, size, 700):
        excerpt.add(text[start : start + 700].encode())
    assert (excerpt.start_and_end, excerpt.end) == (text, text[-1500:])


def with_files(tmp_path, start, files):
    """The report on a right solution that begins so, and has these files too."""
    files = sources() | files
    files["carcassonne_tile.py"] = f"{start}\n{files['carcassonne_tile.py']}"
    assignment = load_assignment("carcassonne", part="short-a")
    return grade_in_process(assignment, written(tmp_path / "a.zip", under("con/", files)))


RESERVED = [
    ("import aux", {"aux.py": ""}),
    ("import aux.tools", {"aux/tools.py": ""}),
    ("open('aux.txt').close()", {"aux.txt": ""}),
]


@pytest.mark.skipif(os.name == "nt", reason="some releases of Windows reserve these names")
@pytest.mark.parametrize(("start", "files"), RESERVED)
def test_a_name_that_only_windows_reserves_is_kept(start, files, tmp_path):
    assert with_files(tmp_path, start, files).passed


@pytest.mark.parametrize(("start", "files"), RESERVED)
def test_a_needed_file_that_cannot_be_held_gives_no_grade(start, files, tmp_path, monkeypatch):
    monkeypatch.setattr(workspace, "_is_device", lambda name: name[:3] in ("aux", "con"))
    report = with_files(tmp_path, start, files)
    assert not report.graded
    assert "reserves the name aux" in report.status
    assert with_files(tmp_path, "", {"aux.txt": ""}).passed


def test_a_folder_with_no_command_points_to_the_assignment_in_python(tmp_path):
    done = command("grade", "tsuro", ".", "--only", ONLY, cwd=written(tmp_path, {"tsuro.py": ""}))
    assert (done.returncode, "tsuro-python" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    "commands", [{"run": "no-such-java Admin"}, {"build": "no-such-javac *.java", "run": "x"}]
)
def test_a_missing_tool_is_the_graders_trouble(commands, tmp_path):
    report = load_assignment("tsuro", only=ONLY, **commands).grade(
        written(tmp_path / "a", {"Admin.java": ""})
    )
    assert report.status.startswith("grader error: no-such-java")


@pytest.mark.parametrize(
    ("name", "settings", "cause"),
    [
        ("tsuro", {"build": "make"}, "also needs run"),
        ("tsuro", {"run": "make && ./admin"}, "not run by a shell"),
        ("tsuro", {"run": "'admin"}, "No closing quotation"),
        ("scoring", {"run": "x"}, "cannot be used"),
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
        "--only",
        ONLY,
        "--only",
        "the last players to go out*",
        cwd=tmp_path,
    )
    assert (
        done.stdout.count("before it had read any input")
        == done.stdout.count("No module named")
        == 3
    )
    assert "+-----" not in done.stdout
    assert "Nobody scored anything" in done.stdout
