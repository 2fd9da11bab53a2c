"""A whole term, by the commands that docs/grading.md gives."""

import shutil
import sys

from classes import points, rows
from helpers import command, run
from planting import TAKES_FILLED, planted, sources, under, written

SETTINGS = """from tilerules.grading import load_assignment

assignment = load_assignment(
    "carcassonne", part="long-a", only=["add refuses*", "find_map_border"],
    hidden="find_map_border", weights={"find_map_border": 2}, seed=4711,
)
"""
ROSTER = """Student,ID,SIS User ID,SIS Login ID,Section
    Points Possible,,,,
"Lee, Al",101,s1,al,A
"Kim, Bo",102,s2,bo,A
"Doe, Di",103,s3,di,A
"""


def test_from_the_hand_out_to_the_upload(tmp_path):
    def tilerules(*words):
        return command(*words, cwd=tmp_path)

    written(tmp_path, {"course.py": SETTINGS, "class.csv": ROSTER})
    course = ["--title", "Map", "--points", "20"]
    assert tilerules("assign", "course.py", "handout", *course).returncode == 0

    # Bo's own check finds the fault, but Bo hands the work in as it is.
    shutil.copy(tmp_path / "handout/test_public.py", planted(tmp_path / "bo", TAKES_FILLED))
    done = run(sys.executable, "-S", "test_public.py", cwd=tmp_path / "bo")
    assert "add refuses a filled square ... FAILED" in done.stdout

    al, bo = under("leeal_101_5001_", sources()), under("kimbo_102_5002_", sources(TAKES_FILLED))
    written(tmp_path / "download.zip", al | bo)
    outputs = ["--gradebook", "book", "--html", "feedback", "--csv", "grades.csv"]
    done = tilerules(
        "grade", "course.py", "download.zip", "--roster", "class.csv", *outputs, *course
    )
    assert (done.returncode, "Doe, Di" in done.stdout) == (1, True)
    assert points(tmp_path / "grades.csv") == {"Lee, Al": 20, "Kim, Bo": 16, "Doe, Di": 0}

    written(tmp_path / "later.zip", al | under("kimbo_LATE_102_5003_", sources()))
    flags = ["--student", "102", "--late-penalty", "10%"]
    assert tilerules("grade", "course.py", "later.zip", *flags, *outputs).returncode == 0
    assert points(tmp_path / "grades.csv") == {"Lee, Al": 20, "Kim, Bo": 18, "Doe, Di": 0}

    sheet = "student;points;comment\r\nAl Lee;-1,5;Très dense\r\n".encode("utf-8-sig")
    written(tmp_path / "book", {"adjustments.csv": sheet})
    done = tilerules("gradebook", "book", "--html", "feedback", "--canvas", "canvas.csv")
    assert done.returncode == 0
    assert {row["ID"]: row["Map"] for row in rows(tmp_path / "canvas.csv")} == {
        "": "20.0",
        "101": "18.5",
        "102": "18.0",
    }
    (page,) = tmp_path.glob("feedback/Lee*-feedback.html")
    assert "Très dense" in page.read_text("utf-8")
    assert not list(tmp_path.rglob("*earlier*"))
