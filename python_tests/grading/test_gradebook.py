"""Records that last, and outputs that lose nothing."""

import json
import shutil
from decimal import Decimal

import pytest

from classes import attempts, canvas, folders, grade, points, rows
from helpers import FIXTURES, command
from planting import TAKES_FILLED, planted, written
from tilerules import RulesError, __version__
from tilerules.course import _tables as tables
from tilerules.grading import Assignment, Check, Gradebook, Report, as_gradescope

OUTPUTS = ["--html", "pages", "--csv", "all.csv"]


def test_grading_one_student_again_keeps_the_rest_and_the_earlier_attempt(tmp_path):
    written(tmp_path / "class", folders(al=100, bo=0, cy=75))
    grade(tmp_path, "class", "--class", *OUTPUTS, "--points", "20", "--seed", "4")
    written(tmp_path / "class", folders(bo=100))
    for _ in range(2):
        assert grade(tmp_path, "class/bo", *OUTPUTS, "--seed", "4").returncode == 0
    assert points(tmp_path / "all.csv") == {"al": 20, "bo": 20, "cy": 15}
    assert (tmp_path / "pages" / "index.html").read_text("utf-8").count("-feedback.html") == 3
    first, second = (one["report"] for one in attempts(tmp_path / "pages/records/bo.json"))
    assert first["files_hash"] != second["files_hash"]
    assert (first["release"], first["settings"]["seed"]) == (__version__, 4)
    assert not list(tmp_path.glob("*earlier*"))


def test_student_picks_from_a_download_by_name_or_id(tmp_path):
    written(tmp_path / "a.zip", canvas(al_1=0, bo_2=0, cy_3=0))
    grade(tmp_path, "a.zip", "--gradebook", "book")
    written(tmp_path / "b.zip", canvas(al_1=100, bo_2=100, cy_3=100))
    grade(tmp_path, "b.zip", "--gradebook", "book", "--student", "AL", "--student", "3")
    assert command("gradebook", "book", "--csv", "all.csv", cwd=tmp_path).returncode == 0
    assert points(tmp_path / "all.csv") == {"al": 100, "bo": 0, "cy": 100}
    done = grade(tmp_path, "b.zip", "--gradebook", "book", "--student", "bob")
    assert (done.returncode, "the nearest is 'bo'" in done.stderr) == (2, True)


def test_grading_the_first_download_again_undoes_no_resubmission(tmp_path):
    written(tmp_path / "a.zip", canvas(al_1=0, bo_2=75))
    written(tmp_path / "b.zip", canvas(al_LATE_1=100))
    for download in ("a.zip", "b.zip", "a.zip"):
        done = grade(tmp_path, download, *OUTPUTS)
    assert "keeps the grade of the later" in done.stderr
    assert points(tmp_path / "all.csv") == {"al": 100, "bo": 75}
    assert "cut short" not in (tmp_path / "pages" / "index.html").read_text("utf-8")
    grade(tmp_path, "a.zip", "--student", "al", *OUTPUTS)
    assert points(tmp_path / "all.csv") == {"al": 0, "bo": 75}


@pytest.mark.parametrize(
    "change", [("--weight", "small=1"), ("--hide", "small"), ("--only", "small")]
)
def test_other_settings_need_most_of_the_class_and_the_rest_are_not_uploaded(change, tmp_path):
    written(tmp_path / "a.zip", canvas(al_1=75, bo_2=75, cy_3=75))
    flags = ["a.zip", "--gradebook", "book", "--canvas", "c.csv", "--title", "T"]
    grade(tmp_path, *flags)
    done = grade(tmp_path, *flags, *change, "--student", "al")
    assert (done.returncode, "have other settings" in done.stderr) == (2, True)
    done = grade(tmp_path, *flags, *change, "--student", "al", "--student", "bo")
    assert "until they are graded again: cy (3)" in done.stderr
    assert [row["ID"] for row in rows(tmp_path / "c.csv")[1:]] == ["1", "2"]
    assert grade(tmp_path, *flags, *change, "--student", "cy", "--timeout", "9").returncode < 2
    assert len(rows(tmp_path / "c.csv")[1:]) == 3


def test_the_next_part_in_a_folder_of_pages_gets_no_old_adjustments(tmp_path):
    grade(written(tmp_path, folders(al=75)), "al", *OUTPUTS, "--title", "Part 1")
    written(tmp_path / "pages", {"adjustments.csv": "student,points\nal,-5"})
    grade(tmp_path, "al", *OUTPUTS, "--title", "Part 2", "--only", "small")
    assert points(tmp_path / "all.csv") == {"al": 100}
    assert (tmp_path / "pages" / "earlier-1" / "adjustments.csv").read_text().endswith("-5")


def test_two_students_of_one_name_stay_apart(tmp_path):
    written(tmp_path / "a.zip", canvas(al_1=100, al_2=0))
    grade(tmp_path, "a.zip", *OUTPUTS)
    written(tmp_path / "b.zip", canvas(al_2=75))
    grade(tmp_path, "b.zip", *OUTPUTS)
    found = {row["id"]: row["points"] for row in rows(tmp_path / "all.csv")}
    assert found == {"1": "100.0", "2": "75.0"}
    assert len(list(tmp_path.glob("pages/*-feedback.html"))) == 2


def test_a_namesake_in_another_section_is_another_student(tmp_path):
    written(tmp_path / "monday", folders(al=100, bo=100, cy=100))
    written(tmp_path / "friday", folders(al=0, di=0, ed=0))
    grade(tmp_path, "monday", "--class", *OUTPUTS)
    assert "is kept apart from" in grade(tmp_path, "friday", "--class", *OUTPUTS).stdout
    assert len(rows(tmp_path / "all.csv")) == 6


def test_a_run_that_is_cut_short_says_so_and_is_finished_later(tmp_path, monkeypatch):
    written(tmp_path / "class", folders(al=100, bo=75))
    whole = Assignment.grade_class

    def cut_short(self, download, *, on_report, **options):
        on_report(0, self.grade(download.submissions[0].path))
        raise KeyboardInterrupt

    monkeypatch.setattr(Assignment, "grade_class", cut_short)
    assert "stopped with 1 of 2" in grade(tmp_path, "class", "--class", *OUTPUTS).stderr
    assert "cut short" in (tmp_path / "pages" / "index.html").read_text("utf-8")
    assert "Still to be graded: bo" in command("gradebook", "pages", cwd=tmp_path).stderr
    monkeypatch.setattr(Assignment, "grade_class", whole)
    grade(tmp_path, "class/bo", *OUTPUTS)
    assert "cut short" not in (tmp_path / "pages" / "index.html").read_text("utf-8")
    assert points(tmp_path / "all.csv") == {"al": 100, "bo": 75}


def test_without_a_gradebook_a_file_that_would_lose_something_is_set_aside(tmp_path):
    written(tmp_path, {"all.csv": "name,midterm\nal,9\n", **folders(al=100, bo=0)})
    assert "is now all-earlier-1.csv" in grade(tmp_path, "al", "bo", "--csv", "all.csv").stderr
    assert not grade(tmp_path, "bo", "al", "--csv", "all.csv").stderr
    assert "is now all-earlier-2.csv" in grade(tmp_path, "al", "--csv", "all.csv").stderr
    assert (tmp_path / "all-earlier-1.csv").read_text() == "name,midterm\nal,9\n"
    assert points(tmp_path / "all-earlier-2.csv") == {"al": 100, "bo": 0}


def test_a_table_or_page_that_the_instructor_has_changed_is_set_aside(tmp_path):
    written(tmp_path, {"pages/index.html": "my course", **folders(al=100, bo=0)})
    grade(tmp_path, "al", "bo", *OUTPUTS)
    assert (tmp_path / "pages" / "index-earlier-1.html").read_text() == "my course"
    edited = (tmp_path / "all.csv").read_bytes().replace(b"100.0", b"99.0")
    (tmp_path / "all.csv").write_bytes(edited)
    page = tmp_path / "pages" / "al-feedback.html"
    page.write_bytes(noted := page.read_bytes().replace(b"<h1>", b"<p>Well done</p><h1>"))
    for _ in range(2):
        grade(tmp_path, "al", "bo", *OUTPUTS)
    assert (tmp_path / "all-earlier-1.csv").read_bytes() == edited
    assert [path.read_bytes() for path in tmp_path.glob("pages/*-feedback-*")] == [noted]


def test_repros_of_mended_failures_go_and_other_files_stay(tmp_path):
    written(tmp_path, {"repros/notes.txt": "", **folders(al=0)})
    grade(tmp_path, "al", "--repros", "repros")
    assert list(tmp_path.glob("repros/*.py"))
    written(tmp_path, folders(al=100))
    grade(tmp_path, "al", "--repros", "repros")
    assert [path.name for path in (tmp_path / "repros").iterdir()] == ["notes.txt"]


def test_a_gradebook_is_for_one_assignment_and_one_run_at_a_time(tmp_path):
    written(tmp_path, folders(al=100))
    grade(tmp_path, "al", "--gradebook", "book")
    done = command("grade", "scoring", "al", "--gradebook", "book", cwd=tmp_path)
    assert (done.returncode, "holds grades for double" in done.stderr) == (2, True)
    with Gradebook(tmp_path / "book"), pytest.raises(RulesError, match="in use by another run"):
        Gradebook(tmp_path / "book")


def test_the_writing_grows_in_proportion_to_the_class(tmp_path, monkeypatch):
    count, made = 200, []
    row = tables._csv_row
    monkeypatch.setattr(tables, "_csv_row", lambda *given: made.append(1) or row(*given))
    written(tmp_path / "class", {f"s{number}/notes.txt": "" for number in range(count)})
    grade(tmp_path, "class", "--class", "--csv", "all.csv")
    assert count <= len(made) < 8 * count


def test_only_the_instructor_sees_a_hidden_failure(tmp_path):
    written(tmp_path, folders(al=75, bo=100))
    grade(tmp_path, "al", "bo", "--html", "pages")
    index, own, whole = (
        (tmp_path / "pages" / name).read_text("utf-8")
        for name in ("index.html", "al-feedback.html", "instructor/al.html")
    )
    assert 'href="instructor/al.html' in index
    assert "7001" in whole
    assert "7001" not in own
    assert "instructor/" not in own


@pytest.mark.parametrize("weights", [[1, 1, 1], [1, 2, 3, 7, 0, 0.1], [1] * 41])
def test_gradescopes_points_add_up(weights):
    checks = tuple(Check(str(n), weight, n != 1) for n, weight in enumerate(weights))
    results = json.loads(as_gradescope(Report("al", checks), 10), parse_float=Decimal)
    assert sum(test["max_score"] for test in results["tests"]) == 10
    assert sum(test["score"] for test in results["tests"]) == results["score"]


def test_gradescopes_results_are_written_as_the_run_goes(tmp_path):
    results = tmp_path / "results.json"
    # It passes the last check only once the first one's points are in the file.
    waits = f"""import pathlib, time
def double(n):
    file = pathlib.Path({str(results)!r})
    while n > 1 and not (file.exists() and '"score": 75' in file.read_text()):
        time.sleep(0.02)
    return 2 * n
"""
    grade(written(tmp_path, {"al/double.py": waits}), "al", "--gradescope", results)
    assert json.loads(results.read_text())["score"] == 100


def test_a_record_keeps_all_that_a_page_shows(tmp_path):
    planted(tmp_path / "al", TAKES_FILLED)
    command("grade", "carcassonne", "al", "--only", "add*filled*", "--html", "a", cwd=tmp_path)
    command("gradebook", "a", "--html", "b", cwd=tmp_path)
    first, second = ((tmp_path / name / "al-feedback.html").read_bytes() for name in "ab")
    assert first == second
    assert b"<img" in first


def test_a_gradebook_of_version_1_opens(tmp_path):
    with Gradebook(shutil.copytree(FIXTURES / "gradebook-v1", tmp_path / "book")) as book:
        assert [report.points for report in book.reports()] == [14.5, 20, 0]
        late = book.entries()[0]
    assert [attempt.report.score for attempt in late.attempts] == [0, 0.75]
    report = late.report
    assert (report.student, report.id, report.late) == ("Lee, Al", "1", True)
    assert [one.comment for one in report.adjustments] == ["Handed in late", "Clear code"]
    assert (report.release, len(report.files_hash)) == ("0.1.0", 64)
    (failure,) = report.failures
    assert (failure.hidden, failure.expected, failure.got) == (True, "14002", "7002")
    assert "double(7001)" in failure.repro


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (lambda text: text[:50], "is damaged"),
        (lambda text: json.dumps({**json.loads(text), "version": 2}), "from a later release"),
    ],
)
def test_a_record_that_cannot_be_read_stops_the_run(change, problem, tmp_path):
    book = shutil.copytree(FIXTURES / "gradebook-v1", tmp_path / "book")
    record = min(book.glob("records/*.json"))
    record.write_text(text := change(record.read_text()))
    done = command("gradebook", book)
    assert (done.returncode, record.read_text()) == (2, text)
    assert record.name in done.stderr
    assert problem in done.stderr
