"""No grade and no submission is lost."""

import csv
import errno
import json
import os
import pathlib
import shutil
import signal
import subprocess
import sys
import time

import pytest

from helpers import TILERULES, cli
from planting import planted
from tilerules import _written as writer
from tilerules._cli import main
from tilerules.grading._judging import grade as _grading

QUICK = ["--part", "short-a"]


def rows(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def two(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return [planted(tmp_path / name).name for name in ("ada", "bob")]


@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "kill"])
def test_finished_grades_survive_the_end_of_the_run(stop, two, tmp_path):
    if os.name == "nt" and stop != "kill":
        pytest.skip("Windows sends these to a whole console")
    planted(tmp_path / "hangs", ("EDGES = ", "while True: pass\nEDGES = "))
    (tmp_path / "scratch").mkdir()
    with subprocess.Popen(
        [
            *TILERULES,
            "grade",
            "carcassonne",
            "ada",
            "hangs",
            "bob",
            *QUICK,
            "--timeout",
            "99",
            "--jobs",
            "1",
            "--csv",
            "r.csv",
        ],
        stdout=subprocess.PIPE,
        env={**os.environ, "TMPDIR": str(tmp_path / "scratch")},
        preexec_fn=(lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        if os.name == "posix"
        else None,
    ) as grader:
        assert grader.stdout.readline().startswith(b"ada: 100.0%")
        time.sleep(0.3)
        grader.kill() if stop == "kill" else grader.send_signal(getattr(signal, stop))
    assert [(row["student"], row["score"]) for row in rows("r.csv")] == [
        ("ada", "1.0"),
        ("hangs", ""),
        ("bob", ""),
    ]
    if stop != "kill":
        assert grader.returncode == 130
        assert not list((tmp_path / "scratch").iterdir())


def test_ctrl_c_as_windows_gives_it(two, tmp_path):
    """There it interrupts no wait, and is only seen when the main thread next runs."""
    planted(tmp_path / "hangs", ("EDGES = ", "while True: pass\nEDGES = "))
    code = (
        "import _thread, os, signal, sys, threading, time\n"
        "from tilerules._cli import main\n"
        "def press():\n"
        "    while not os.path.exists('pressed'):\n"
        "        time.sleep(0.05)\n"
        "    _thread.interrupt_main()\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "threading.Thread(target=press).start()\n"
        "sys.exit(main(sys.argv[1:]))"
    )
    options = [*QUICK, "--timeout", "999", "--jobs", "1", "--csv", "r.csv"]
    words = [sys.executable, "-c", code, "grade", "carcassonne", "ada", "hangs", *options]
    # To watch r.csv instead would keep Windows from replacing it.
    with subprocess.Popen(words, stdout=subprocess.PIPE) as grader:
        first = grader.stdout.readline()
        (tmp_path / "pressed").touch()
        grader.stdout.read()
    assert first.startswith(b"ada: 100.0%")
    assert (grader.returncode, [row["score"] for row in rows("r.csv")]) == (130, ["1.0", ""])


@pytest.mark.skipif(os.name != "nt", reason="only Windows locks a file that is open")
def test_a_csv_that_is_held_open(two):
    with open("r.csv", "w"):
        assert cli("grade", "carcassonne", *two, *QUICK, "--csv", "r.csv").returncode == 2
    (copy,) = pathlib.Path().glob("r-*.csv")
    assert len(rows(copy)) == 2


def test_a_file_that_cannot_be_written_is_saved_under_another_name(two, monkeypatch, capsys):
    write = writer.write_whole

    def held_open(path, text):
        if pathlib.Path(path).name == "r.csv":
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        write(path, text)

    monkeypatch.setattr(writer, "write_whole", held_open)
    assert main(["grade", "carcassonne", *two, *QUICK, "--csv", "r.csv", "--json", "r.json"]) == 2
    (copy,) = pathlib.Path().glob("r-*.csv")
    out, errors = capsys.readouterr()
    assert copy.name in errors
    assert len(rows(copy)) == out.count("100.0%") == 2
    assert len(json.loads(pathlib.Path("r.json").read_text())["submissions"]) == 2


def test_a_closed_pipe_loses_no_grade(two):
    with subprocess.Popen(
        [*TILERULES, "grade", "carcassonne", *two, *QUICK, "--csv", "r.csv"], stdout=-1, stderr=-1
    ) as grader:
        grader.stdout.close()
        assert grader.stderr.read() == b""
    assert (grader.returncode, len(rows("r.csv"))) == (0, 2)


def test_a_full_disk_is_no_zero(two, monkeypatch, capsys):
    write = pathlib.Path.write_bytes

    def full(path, data):
        if path.suffix == ".py":
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, data)

    monkeypatch.setattr(pathlib.Path, "write_bytes", full)
    assert (
        main(
            [
                "grade",
                "carcassonne",
                "ada",
                "--csv",
                "r.csv",
                "--json",
                "r.json",
                "--gradescope",
                "g.json",
            ]
        )
        == 2
    )
    status = "grader error: No space left on device"
    assert capsys.readouterr().out == f"ada: not graded: {status}\n"
    assert [(row["score"], row["get"], row["status"]) for row in rows("r.csv")] == [
        ("", "", status)
    ]
    assert json.loads(pathlib.Path("r.json").read_text())["submissions"][0]["score"] is None
    assert "This 0 is not your grade" in json.loads(pathlib.Path("g.json").read_text())["output"]


def test_a_fault_of_ours_on_one_submission_spares_the_others(two, monkeypatch):
    grade = _grading.grade
    monkeypatch.setattr(
        _grading,
        "grade",
        lambda it, one, told: grade(it, one, told) if one.name == "bob" else 1 / 0,
    )
    assert main(["grade", "carcassonne", *two, *QUICK, "--csv", "r.csv"]) == 2
    assert [row["status"][:31] for row in rows("r.csv")] == [
        "grader error: ZeroDivisionError",
        "graded",
    ]


def test_a_solution_that_deletes_its_folder_is_graded(two, tmp_path):
    planted(
        tmp_path / "tidy",
        ("def beyond", "import os, shutil; shutil.rmtree(os.getcwd(), True)\ndef beyond"),
    )
    assert cli("grade", "carcassonne", "tidy", "--only", "get*").returncode == 0


@pytest.mark.parametrize(
    "arguments",
    [
        "carcassonne --csv ada.zip bob",
        "carcassonne --csv ada bob",
        "carcassonne --json ada/carcassonne_map.py bob",
        "carcassonne --json ada/notes.txt ada",
        "carcassonne ada bob --html ada",
        "tsuro --json admin -- ./admin",
    ],
)
def test_an_output_never_replaces_a_submission(arguments, two, tmp_path):
    shutil.make_archive("ada", "zip", "ada")
    for name in ("ada/notes.txt", "admin"):
        (tmp_path / name).write_text("mine")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    assert main(["grade", *arguments.split()]) == 2
    assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == before


def test_an_earlier_report_inside_the_submission_is_replaced(two):
    for _ in range(2):
        assert (
            main(
                [
                    "grade",
                    "carcassonne",
                    "ada",
                    *QUICK,
                    "--json",
                    "ada/r.json",
                    "--csv",
                    "ada/r.csv",
                ]
            )
            == 0
        )


def test_an_output_never_replaces_a_program_in_any_language(tmp_path):
    (tmp_path / "main.rs").write_text("fn main() {}")
    done = cli("grade", "tsuro", "--json", tmp_path / "main.rs", "--", sys.executable)
    assert (done.returncode, (tmp_path / "main.rs").read_text()) == (2, "fn main() {}")
