"""The instructor's own marks, as spreadsheets save them."""

import json
import os

import pytest

from classes import canvas, folders, grade, points, rows
from helpers import command
from planting import written
from tilerules import RulesError
from tilerules.grading import Adjustment, Gradebook, Person

PEOPLE = [
    Person("Zoë Núñez", "00101", "Canvas"),
    Person("Ann Lee", "102", "Canvas"),
    Person("Ann Lee", "103", "Canvas"),
]


def read(tmp_path, data):
    with Gradebook(written(tmp_path, {"adjustments.csv": data})) as book:
        book.customize(points=20, people=PEOPLE)
        return {one.id: list(one.adjustments) for one in book.reports() if one.adjustments}


@pytest.mark.parametrize(
    "data",
    [
        "student,points,comment\nZoë Núñez,-1.5,très bien\n",
        "\ufeffStudent,Points,Comment\r\n101,-1.5,très bien\r\n,,\r\n",
        "student;points;comment\r\nZoë Núñez;-1,5;très bien\r\n",
        "student\tpoints\tcomment\r\nzoë núñez\t\N{MINUS SIGN}1,50\ttrès bien".encode("utf-16"),
        'sep=,\ncomment,grader,student,points\ntrès bien,me,"Núñez, Zoë","-1,5"\n',
        *(
            f"student;points;comment\n101;{number};très bien"
            for number in (
                "-1.50E+00",
                "\uff0d\uff11.\uff15",
                "\u061c-\u0661\u066b\u0665",
            )
        ),
        "student, points, comment\n101.0, -7.5 %, très bien\nnobody,,\n",
    ],
)
def test_any_locale_reads_alike(data, tmp_path):
    assert read(tmp_path, data) == {"00101": [Adjustment(-1.5, "très bien")]}


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("Zoe Nunes,1,", "no student is called 'Zoe Nunes'"),
        ("Ann Lee,1,", r"'Ann Lee' could be Ann Lee \(102\) and Ann Lee \(103\)"),
        (",1,", "it names no student"),
        ("102,two,", "'two' is not a number"),
        ("102,nan,", "'nan' is not a number"),
        ("102,1.000,", "has thousands or decimals"),
        ("102,-1,5,late", "more cells than headings"),
        ("102,(1.5),", "is not a number"),
        ("102,21,", "would add more than the full marks of 20"),
        ("102,101%,", "would add more than the full marks"),
        ('102,1,"Good\n103,-5,Copied', "a quote is not closed"),
        ('102,1,"Good\n"Núñez, Zoë",-5,Copied', "a quote is not closed"),
    ],
)
def test_a_doubt_is_an_error_with_its_line(row, problem, tmp_path):
    with pytest.raises(RulesError, match=f"line 4: .*{problem}"):
        read(tmp_path, f'student,points,comment\n103,1,"two\nlines"\n{row}\n')


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        ("student,points\nZoë Núñez,1".encode("cp1252"), 'line 2.*not UTF-8.*"CSV UTF-8"'),
        ("student,points\n102,1".encode("utf-16-le"), "not UTF-8"),
        ("student,points,comment,\n102,-1,5,late", "line 2: it has more cells"),
        ("student,points,points\n102,1,2", "line 2: two columns have the heading points"),
    ],
)
def test_a_sheet_that_could_be_misread_is_refused(data, problem, tmp_path):
    with pytest.raises(RulesError, match=problem):
        read(tmp_path, data)


def test_adjustments_and_the_late_penalty_reach_every_output(tmp_path):
    written(tmp_path / "a.zip", canvas(al_LATE_1=100, bo_2=0))
    grade(tmp_path, "a.zip", "--gradebook", "book", "--points", "20", "--late-penalty", "10%")
    sheet = "student,points,comment\nal,1.5,=<i>Clear\n1,-0.25,\nbo,-3,\n"
    written(tmp_path / "book", {"adjustments.csv": sheet})
    outputs = ["--csv", "a.csv", "--json", "a.json", "--canvas", "c.csv", "--html", "pages"]
    assert command("gradebook", "book", *outputs, "--title", "T", cwd=tmp_path).returncode == 0
    assert points(tmp_path / "a.csv") == {"al": 19.25, "bo": 0}
    assert [row["T"] for row in rows(tmp_path / "c.csv")[1:]] == ["19.25", "0.0"]
    assert json.loads((tmp_path / "a.json").read_text())["submissions"][0]["points"] == 19.25
    page = (tmp_path / "pages" / "al-1-feedback.html").read_text("utf-8")
    assert all(text in page for text in ("19.25", "Handed in late", "=&lt;i&gt;Clear"))
    with Gradebook(tmp_path / "book") as book:
        assert [report.points for report in book.reports()] == [19.25, 0]
    assert (tmp_path / "book" / "adjustments.csv").read_text() == sheet


def test_a_faulty_row_stops_the_run_before_anything_changes(tmp_path):
    written(tmp_path, folders(al=0))
    grade(tmp_path, "al", "--gradebook", "pages", "--csv", "a.csv")
    written(tmp_path, {"pages/adjustments.csv": "student,points\nali,1", **folders(al=100)})
    done = grade(tmp_path, "al", "--gradebook", "pages", "--csv", "a.csv")
    assert (done.returncode, "line 2" in done.stderr) == (2, True)
    assert points(tmp_path / "a.csv") == {"al": 0}


def test_marks_that_were_saved_as_a_workbook_are_not_missed(tmp_path):
    grade(written(tmp_path, folders(al=0)), "al", "--gradebook", "book")
    os.utime(tmp_path / "book" / "adjustments.csv", (1e9, 1e9))
    written(tmp_path / "book", {"adjustments.xlsx": "PK"})
    done = command("gradebook", tmp_path / "book")
    assert (done.returncode, "Save it as adjustments.csv" in done.stderr) == (2, True)
