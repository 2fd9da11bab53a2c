"""From each platform's download to grades, pages and gradebook files."""

import csv
import json
import os

import pytest

import downloads
from downloads import RIGHT, WRONG
from helpers import command
from planting import under, written, zipped
from tilerules.grading import Person, as_canvas, as_moodle, load_assignment

ONLY = ["get", "add refuses a filled square"]
FLAGS = [word for name in ONLY for word in ("--only", name)]

# Each student's id, lateness and score; None where there is nothing to grade.
EXPECTED = {
    "CANVAS": {
        "núñezzoë": ("101", False, 1),
        "team_2": ("102", False, 0.6),
        "leecy": ("103", True, 1),
        "doedi": ("104", False, None),
    },
    "MOODLE": {
        "Zoë Núñez": ("101", None, 1),
        "=Bob O'Neil & Co": ("102", None, 0.6),
        "Cy Lee": ("103", None, 1),
        "Di Doe": ("104", None, None),
    },
    "GRADESCOPE": {
        "Zoë Núñez": ("00101", None, 1),
        "Bob <script>alert(1)</script>": ("102", None, 0.6),
        "Cy Lee": ("103", None, 1),
        "Cy's Partner": ("", None, 1),
        "Di Doe": ("104", None, None),
    },
    "CLASSROOM": {
        "hw-5-zoe-n": ("zoe-n", None, 1),
        "hw-5-bob": ("bob", None, 0.6),
        "hw-5-cy": ("cy", None, 1),
        "hw-5-di": ("di", None, None),
    },
}
FORMS = [
    *(
        (platform, form)
        for platform in ("CANVAS", "MOODLE", "GRADESCOPE")
        for form in ("all.zip", "all")
    ),
    ("GRADESCOPE", "all.tar.gz"),
    ("CANVAS", "all/*"),
    ("MOODLE", "all/*"),
    ("CLASSROOM", "all"),
]


def graded(tmp_path, *arguments):
    done = command("grade", "carcassonne", *arguments, *FLAGS, "--json", "r.json", cwd=tmp_path)
    assert "Traceback" not in done.stderr
    return done, json.loads((tmp_path / "r.json").read_text())["submissions"]


@pytest.mark.parametrize(("platform", "form"), FORMS)
def test_a_download_gives_each_students_grade_and_page(platform, form, tmp_path):
    written(tmp_path / form.removesuffix("/*"), getattr(downloads, platform))
    done, entries = graded(tmp_path, form, "--html", "out", "--csv", "out/r.csv")
    expected = EXPECTED[platform]
    assert len(entries) == len(expected)
    assert {
        entry["student"]: (
            entry["id"],
            entry["late"],
            entry["score"] if entry["status"] == "graded" else None,
        )
        for entry in entries
    } == expected
    assert done.returncode == 1
    assert "Left out: notes to self.txt" in done.stdout
    assert f"Failed by 1 of {len(expected) - 1}: add refuses a filled square" in done.stdout
    assert "Not graded (1): " in done.stdout
    with (tmp_path / "out" / "r.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["id"] for row in csv.DictReader(file)] == [entry["id"] for entry in entries]
    pages = [path.read_text("utf-8") for path in (tmp_path / "out").glob("*-feedback.html")]
    assert len(pages) == len(expected)
    assert sum("Not graded" in page for page in pages) == sum("<img" in page for page in pages) == 1


def test_our_own_outputs_in_the_download_are_no_students(tmp_path):
    written(tmp_path / "all", under("ada/", RIGHT) | under("bob/", WRONG))
    for _ in range(2):
        outputs = ["--html", "all/pages", "--repros", "all/repros", "--csv", "all/r.csv"]
        assert len(graded(tmp_path, "all", "--class", *outputs)[1]) == 2


def test_unreadable_metadata_loses_no_grade(tmp_path):
    files = under("submission_1/", RIGHT) | {"submission_metadata.yml": "a: [\n"}
    (report,) = load_assignment("carcassonne", only=ONLY).grade_class(
        written(tmp_path / "a.zip", files)
    )
    assert (report.student, report.score) == ("submission_1", 1)
    assert "submission_metadata.yml cannot be read" in report.notes[0]


def test_names_in_utf8_that_the_zip_does_not_mark(tmp_path):
    data = zipped(under("zoXX_1_2_", RIGHT)).replace(b"zoXX", "zoë".encode())
    (tmp_path / "a.zip").write_bytes(data)
    (report,) = load_assignment("carcassonne", only=ONLY).grade_class(tmp_path / "a.zip")
    assert (report.student, report.score) == ("zoë", 1)


def test_gradebook_files(tmp_path):
    assignment = load_assignment("carcassonne", only=ONLY)
    canvas, moodle = (
        assignment.grade_class(written(tmp_path / f"{name}.zip", getattr(downloads, name)))
        for name in ("CANVAS", "MOODLE")
    )
    assert as_canvas(canvas, "Map (12)", 25).splitlines() == [
        '"Student","ID","SIS User ID","SIS Login ID","Section","Map (12)"',
        '"Points Possible","","","","",25',
        '"leecy","103","","","",25.0',
        '"núñezzoë","101","","","",25.0',
        '"team_2","102","","","",15.0',
    ]
    assert len(as_moodle(moodle).splitlines()) == 1
    people = [Person(name, ids[0], "Moodle") for name, ids in EXPECTED["MOODLE"].items()]
    with assignment.find_submissions(tmp_path / "MOODLE.zip", people=people) as download:
        moodle = assignment.grade_class(download)
    assert sorted(as_moodle(moodle, 10).splitlines()) == [
        '"Identifier","Full name","ID number","Grade","Last modified (grade)"',
        '"Participant 101","Zoë Núñez","",10.0,""',
        '"Participant 102","\'=Bob O\'Neil & Co","",6.0,""',
        '"Participant 103","Cy Lee","",10.0,""',
    ]
    # Moodle's number would be another student's in Canvas.
    assert "101" not in as_canvas(moodle, "Map")

    outputs = ["--canvas", "c.csv", "--moodle", "m.csv", "--title", "Map (12)", "--points", "25"]
    done, _ = graded(tmp_path, "CANVAS.zip", *outputs)
    assert (tmp_path / "c.csv").read_bytes().decode() == as_canvas(canvas, "Map (12)", 25.0)
    assert "left out, because their Moodle id is not known" in done.stderr
    assert "m.csv" in os.listdir(tmp_path)


def students(*paths):
    reports = load_assignment("carcassonne", only=ONLY).grade_class(*paths)
    return sorted((report.student, report.id, report.graded) for report in reports)


def test_a_student_with_no_files_keeps_a_row(tmp_path):
    moodle = under("Al_1_assignsubmission_file/", RIGHT) | {"Di_2_assignsubmission_file/": ""}
    # The download's own name looks like one of Canvas's.
    path = written(tmp_path / "CS_101_2026_Homework-7.zip", moodle)
    assert students(path) == [("Al", "1", True), ("Di", "2", False)]
    export = under("submission_1/", RIGHT) | {"submission_metadata.yml": downloads.METADATA}
    assert ("Di Doe", "104", False) in students(written(tmp_path / "export.zip", export))


def test_a_folder_of_downloads_is_one_class(tmp_path):
    files = {
        f"{name}.zip": zipped(under(f"{name}_{n}_9{n}_", RIGHT))
        for n, name in enumerate(["al", "bo"])
    }
    assert students(written(tmp_path / "both", files)) == [("al", "0", True), ("bo", "1", True)]


def test_a_zipped_classroom_of_one_gives_the_login(tmp_path):
    path = written(tmp_path / "a.zip", under("hw-5-submissions/hw-5-ann-lee/", RIGHT))
    assert students(path) == [("hw-5-ann-lee", "ann-lee", True)]


def test_numbers_in_the_names_of_groups_and_files_are_no_ids(tmp_path):
    names = [
        "lab_2_3_50108_900029_a",
        "lab_2_4_50109_900031_a",
        "group_101_50110_900032_a",
        "al_50111_900033_2026_a",
        "bo_50112_900034_a",
    ]
    path = written(tmp_path / "a.zip", {f"{name}.zip": zipped(RIGHT) for name in names})
    assert [student[:2] for student in students(path)] == [
        ("al", "50111"),
        ("bo", "50112"),
        ("group_101", "50110"),
        ("lab_2_3", "50108"),
        ("lab_2_4", "50109"),
    ]


def test_the_later_of_two_uploads_counts_and_the_report_says_so(tmp_path):
    files = under("al_1_5_", WRONG) | {"al_1_6_carcassonne_map-1.py": RIGHT["carcassonne_map.py"]}
    (report,) = load_assignment("carcassonne", only=ONLY).grade_class(
        written(tmp_path / "a", files)
    )
    assert report.passed
    assert report.notes == (
        "carcassonne_map.py was not graded, since a later upload has the same name",
    )


def test_a_gradebook_file_neither_guesses_nor_replaces_the_platforms_own(tmp_path):
    written(tmp_path / "a.zip", under("al_1_5_", WRONG) | under("bo_2_6_", RIGHT))
    written(tmp_path / "b.zip", under("al_1_7_", RIGHT))
    flags = ["a.zip", "b.zip", "--canvas", "c.csv", "--title", "Map"]
    assert "has two submissions" in graded(tmp_path, *flags)[0].stdout
    assert (tmp_path / "c.csv").read_text().splitlines()[2:] == ['"bo","2","","","",100.0']
    (tmp_path / "c.csv").write_text("Student,ID,Section")
    assert "renamed to c-earlier-1.csv" in graded(tmp_path, *flags)[0].stderr
    assert (tmp_path / "c-earlier-1.csv").read_text() == "Student,ID,Section"


def test_nothing_that_a_student_hands_in_hides_them(tmp_path):
    command("assign", "carcassonne", tmp_path / "all/ada", "--part", "short-a")
    written(tmp_path / "all", {"bob/01-get.py": "", "cy/gradebook.json": "", "cy/records/a": ""})
    assert [one["student"] for one in graded(tmp_path, "all", "--class")[1]] == ["ada", "bob", "cy"]
