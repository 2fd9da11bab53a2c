"""A grade reaches only its own student."""

import re
import zipfile

import pytest

from classes import CODE, canvas, folders, grade, moodle, rows
from planting import written
from tilerules import RulesError
from tilerules.grading import read_roster

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Map (12)
    Points Possible,,,,,20
"Lee, Al",1,s01,al@school.example,A,
"Núñez, Zoë",2,s02,zoe@school.example,A,
"Doe, Di",3,s03,di@school.example,A,
"Student, Test",4,,,A,
"""
MOODLE = """\ufeffIdentifier,Full name,Email address,Status,Group,Grade
Participant 7,Al Lee,al@school.example,Submitted for grading,Red Dragons,
Participant 8,Bo Kim,bo@school.example,Submitted for grading,Red Dragons,
Participant 9,Cy Day,cy@school.example,Submitted for grading - 2 hours late,Owls,
Participant 10,Di Doe,di@school.example,No submission,Bats,
"""


def uploaded(folder, platform, download, *flags):
    written(folder / "a.zip", download)
    done = grade(folder, "a.zip", f"--{platform}", "up.csv", "--title", "Grade", *flags)
    key = "ID" if platform == "canvas" else "Identifier"
    return done, {row[key]: float(row["Grade"]) for row in rows(folder / "up.csv") if row[key]}


def test_a_moodle_groups_grade_goes_to_its_members_and_not_to_its_number(tmp_path):
    download = moodle({"Red Dragons_9": 100, "Owls_7": 75})
    done, grades = uploaded(tmp_path, "moodle", download)
    assert (grades, "List them in --roster" in done.stderr) == ({}, True)
    written(tmp_path, {"list.csv": MOODLE})
    done, grades = uploaded(
        tmp_path, "moodle", download, "--roster", "list.csv", "--late-penalty", "5"
    )
    assert grades == {"Participant 7": 100, "Participant 8": 100, "Participant 9": 70}
    assert "Di Doe" in done.stdout


def test_a_list_that_comes_later_finds_the_same_records(tmp_path):
    download = moodle({"Al Lee_7": 100, "Bo Kim_8": 75})
    written(tmp_path, {"list.csv": MOODLE})
    assert uploaded(tmp_path, "moodle", download, "--gradebook", "book")[1] == {}
    grades = uploaded(tmp_path, "moodle", download, "--gradebook", "book", "--roster", "list.csv")[
        1
    ]
    assert grades == {"Participant 7": 100, "Participant 8": 75}
    assert len(list(tmp_path.glob("book/records/*"))) == 2


def test_canvas_ids_come_from_the_list_and_the_absent_are_listed(tmp_path):
    written(tmp_path, {"list.csv": CANVAS})
    download = canvas(leeal_1=100, núñezzoë_2=75, stranger_77=100)
    done, grades = uploaded(tmp_path, "canvas", download, "--roster", "list.csv", "--csv", "a.csv")
    assert grades == {"1": 100, "2": 75}
    assert "--roster or the folder's name for: stranger (77)" in done.stderr
    assert {row["student"]: row["status"] for row in rows(tmp_path / "a.csv")} == {
        "Lee, Al": "graded",
        "Núñez, Zoë": "graded",
        "stranger": "graded",
        "Doe, Di": "nothing was handed in",
    }


@pytest.mark.parametrize(
    ("platform", "listed", "first", "other", "whose"),
    [
        ("canvas", CANVAS, canvas(leeal_1=100), canvas(leeal_77=0), "1"),
        ("moodle", MOODLE, moodle({"Al Lee_7": 100}), moodle({"Al Lee_77": 0}), "Participant 7"),
    ],
    ids=["canvas", "moodle"],
)
def test_a_namesake_who_is_not_listed_takes_nobodys_place(
    platform, listed, first, other, whose, tmp_path
):
    written(tmp_path, {"list.csv": listed})
    uploaded(tmp_path, platform, first, "--roster", "list.csv", "--gradebook", "book")
    assert uploaded(tmp_path, platform, other, "--gradebook", "book")[1] == {whose: 100}


def test_one_who_leaves_the_list_keeps_one_record_and_loses_the_row(tmp_path):
    flags = [canvas(leeal_1=100, nunezzoe_2=75), "--roster", "list.csv", "--gradebook", "book"]
    assert len(uploaded(written(tmp_path, {"list.csv": CANVAS}), "canvas", *flags)[1]) == 2
    written(tmp_path, {"list.csv": re.sub(".*zoe.*\n", "", CANVAS)})
    assert uploaded(tmp_path, "canvas", *flags)[1] == {"1": 100}
    assert len(list(tmp_path.glob("book/records/*"))) == 2


WORKSHEET = "Identifier,Full name,{}\nParticipant 7,Al,{}"


@pytest.mark.parametrize(
    ("platform", "listed", "download", "whose"),
    [
        (
            "moodle",
            WORKSHEET.format("Maximum Grade", '"20,00"'),
            moodle({"Al_7": 75}),
            "Participant 7",
        ),
        (
            "moodle",
            WORKSHEET.format("Maximum grade", "20.000"),
            moodle({"Al_7": 75}),
            "Participant 7",
        ),
        (
            "moodle",
            "Identifier,Grade,Maximum grade\nParticipant 7,,20",
            moodle({"Participant_7": 75}),
            "Participant 7",
        ),
        ("canvas", CANVAS.replace("Map", "Grade"), canvas(leeal_1=75), "1"),
        (
            "canvas",
            "LastName,FirstName,ID,SIS Login ID,Grade (3)\nPoints Possible,,,,20\nLee,Al,1,,",
            canvas(leeal_1=75),
            "1",
        ),
    ],
    ids=range(5),
)
def test_the_lists_maximum_is_the_default_and_no_other_is_taken(
    platform, listed, download, whose, tmp_path
):
    flags = [written(tmp_path, {"list.csv": listed}), platform, download, "--roster", "list.csv"]
    assert uploaded(*flags)[1] == {whose: 15}
    done, grades = uploaded(*flags, "--points", "100")
    assert ("has 20 points, but --points is 100" in done.stderr, grades) == (True, {whose: 15})


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        (["--moodle", "up.csv", "--roster", "list.csv"], "scale"),
        (["--canvas", "up.csv", "--title", "Map Final Score"], "Final Score"),
        (["--canvas", "up.csv", "--title", "Section"], "Section"),
    ],
)
def test_what_the_platform_would_drop_is_refused_by_name(flags, named, tmp_path):
    written(tmp_path, {"list.csv": WORKSHEET.format("Scale", '"Fail\nPass"'), **folders(al=100)})
    done = grade(tmp_path, "al", *flags)
    assert (done.returncode, named in done.stderr) == (2, True)
    assert not (tmp_path / "up.csv").exists()


def test_a_worksheet_tells_the_lateness_only_of_the_work_that_it_saw(tmp_path):
    def later(scores, *flags):
        done, grades = uploaded(tmp_path, "moodle", moodle(scores), "--gradebook", "book", *flags)
        return grades, done.stderr.partition("no late penalty: ")[2].strip()

    written(tmp_path, {"list.csv": MOODLE})
    first = later({"Al Lee_7": 75}, "--roster", "list.csv", "--late-penalty", "5")
    assert first == ({"Participant 7": 75}, "")
    again = {"Al Lee_7": 100, "Di Doe_10": 100}
    for flags in ([], ["--roster", "list.csv"]):
        assert later(again, *flags)[1] == "Al Lee (7); Di Doe (10)"
    late = MOODLE.replace("No submission", "Submitted - 1 day late")
    written(tmp_path, {"list.csv": late.replace("grading,Red", "grading - 2 days late,Red", 1)})
    assert later(again, "--roster", "list.csv") == ({"Participant 7": 95, "Participant 10": 95}, "")
    # Earlier work keeps its own lateness, whatever the last worksheet says.
    assert later({"Al Lee_7": 75}, "--student", "7")[0]["Participant 7"] == 75


def test_a_lateness_that_differs_from_the_known_one_is_named_until_it_is_chosen(tmp_path):
    def given(worksheet, *flags):
        written(tmp_path, {"list.csv": worksheet})
        flags = "--gradebook", "book", "--roster", "list.csv", "--late-penalty", "5", *flags
        done, grades = uploaded(tmp_path, "moodle", moodle({"Al Lee_7": 75}), *flags)
        return grades[
            "Participant 7"
        ], "To change it, add --student. This applies to: Al Lee 7" in done.stdout

    assert given(MOODLE.replace("grading,Red", "grading - 2 days late,Red", 1)) == (70, False)
    assert given(MOODLE) == (70, True)
    assert given(MOODLE, "--student", "7") == (75, False)


@pytest.mark.parametrize(
    ("name", "authors"),
    [("lab112_1", ["1", "2"]), ("lab112_3", ["3"]), ("lab112_4", []), ("Lab 11-2_4", ["3"])],
)
def test_groups_whose_names_differ_only_in_punctuation_stay_apart(name, authors, tmp_path):
    listed = "student,id,group\nAl,1,Lab 1-12\nBo,2,Lab 1-12\nCy,3,Lab 11-2\nDi,4,Owls\n"
    written(tmp_path, {"list.csv": listed})
    assert [
        *uploaded(tmp_path, "canvas", canvas(**{name: 100}), "--roster", "list.csv")[1]
    ] == authors


def pages_in(folder, download, *flags):
    written(folder / "a.zip", download)
    done = grade(folder, "a.zip", "--gradebook", "book", "--feedback-zip", "back.zip", *flags)
    with zipfile.ZipFile(folder / "back.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}, done.stderr


def test_canvas_finds_a_page_by_the_students_id_and_that_of_their_last_upload(tmp_path):
    pages_in(tmp_path, {"lab_2_1_9001_double.py": CODE[0], "bo_2_text.html": ""}, "--class")
    pages, said = pages_in(tmp_path, {"al_LATE_3_9007_double.py": CODE[0]})
    pages, said = pages_in(tmp_path, {"al_3_9002_double.py": CODE[0]})
    numbers = [[part for part in name.split("_") if part.isdigit()] for name in pages]
    assert sorted(numbers) == [["1", "9001"], ["3", "9007"]]
    assert said.endswith("their feedback yourself: bo\n")


def test_a_moodle_group_gets_one_page_under_its_own_number_and_no_members_marks(tmp_path):
    written(
        tmp_path,
        {"list.csv": MOODLE, "book/adjustments.csv": "student,points,comment\n7,-9,Absent"},
    )
    pages, _ = pages_in(tmp_path, moodle({"Red Dragons_9": 75}), "--roster", "list.csv")
    ((name, page),) = pages.items()
    assert name == "Red-Dragons_9_assignsubmission_file_/feedback.html"
    assert ("Absent" in page, "Al Lee" in page, "7001" in page) == (False, False, False)


def test_a_list_may_be_larger_than_other_files(tmp_path):
    lines = [f"Name {n},{n},{'x' * 999}" for n in range(1100)] + ["Zoë,9999,"]
    written(tmp_path, {"list.csv": "\n".join(["student,id,notes", *lines])})
    assert read_roster(tmp_path / "list.csv")[-1].student == "Zoë"


def test_a_quizs_question_is_no_student(tmp_path):
    download = {
        f"{name}_question_3_90{name[-1]}_double.py": CODE[score]
        for name, score in {"leeal1": 100, "núñezzoë2": 0}.items()
    }
    assert "3" not in uploaded(tmp_path, "canvas", download)[1]
    written(tmp_path, {"list.csv": CANVAS})
    assert uploaded(tmp_path, "canvas", download, "--roster", "list.csv")[1] == {"1": 100, "2": 0}


def test_plain_folders_are_matched_by_name_id_or_group_and_never_by_guess(tmp_path):
    listed = "student;id;group\nAl Lee;001;\nBo Kim;002;\nBo Kim;003;\nCy;004;owls\nDi;005;owls\n"
    written(tmp_path, {"list.csv": listed})
    written(tmp_path / "class", folders(lee_al=100, bo_kim=100, Owls=75, **{"003": 0}))
    grade(
        tmp_path, "class", "--class", "--roster", "list.csv", "--canvas", "up.csv", "--title", "G"
    )
    grades = {row["SIS User ID"]: row["G"] for row in rows(tmp_path / "up.csv")[1:]}
    assert grades == {"001": "100.0", "003": "0.0", "004": "75.0", "005": "75.0"}


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("name,number\nAl,1", "needs a row with the headings student and id"),
        ("student,id\n", "lists no students"),
        ("student,id\nAl,1\nBo,01", "line 3: the id 01 is on an earlier line too"),
        ("student,id\nAl,1.23457E+11", "line 2: a spreadsheet has changed the id"),
        ("student,id\nAl,", "line 2: it needs both"),
        ("PK\x03\x04", "is a workbook"),
    ],
)
def test_a_list_in_doubt_is_refused(text, problem, tmp_path):
    with pytest.raises(RulesError, match=problem):
        read_roster(written(tmp_path, {"list.csv": text}) / "list.csv")
