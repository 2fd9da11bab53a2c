"""Records that last, and outputs that lose nothing."""

import json
import re
from decimal import Decimal
from unittest import mock

import pytest

from classes import CODE, SETTINGS, canvas, folders, grade, points, rows
from helpers import command
from planting import TAKES_FILLED, planted, written, zipped
from tilerules import RulesError, __version__
from tilerules.course import _store
from tilerules.course import _tables as tables
from tilerules.grading import Check, Gradebook, Report, as_gradescope

OUTPUTS = ["--html", "pages", "--csv", "all.csv"]


def test_grading_one_student_again_keeps_the_rest_and_the_earlier_attempt(tmp_path):
    written(tmp_path / "class", folders(al=100, bo=0, cy=75))
    grade(tmp_path, "class", "--class", *OUTPUTS, "--points", "20", "--seed", "4")
    written(tmp_path / "class", folders(bo=100))
    for _ in range(2):
        assert grade(tmp_path, "class/bo", *OUTPUTS, "--seed", "4").returncode == 0
    assert points(tmp_path / "all.csv") == {"al": 20, "bo": 20, "cy": 15}
    assert (tmp_path / "pages" / "index.html").read_text("utf-8").count("-feedback.html") == 3
    with Gradebook(tmp_path / "pages") as book:
        first, second = (one.result.report for one in book.entries()[1].attempts)
    assert first.files_hash != second.files_hash
    assert (first.release, json.loads(first.settings)["seed"]) == (__version__, 4)
    assert not list(tmp_path.glob("*earlier*"))


def test_student_picks_from_a_download_by_name_or_id(tmp_path):
    written(tmp_path / "a.zip", canvas(al_1=0, bo_2=0, cy_3=0))
    grade(tmp_path, "a.zip", "--gradebook", "book")
    written(tmp_path / "b.zip", canvas(al_1=100, bo_2=100, cy_3=100))
    grade(tmp_path, "b.zip", "--gradebook", "book", "--student", "AL", "--student", "3")
    assert command("gradebook", "book", "--csv", "all.csv", cwd=tmp_path).returncode == 0
    assert points(tmp_path / "all.csv") == {"al": 100, "bo": 0, "cy": 100}
    done = grade(tmp_path, "b.zip", "--gradebook", "book", "--student", "bob")
    assert (done.returncode, "did you mean 'bo'?" in done.stderr) == (2, True)


def test_grading_the_first_download_again_undoes_no_resubmission(tmp_path):
    written(tmp_path / "a.zip", canvas(al_1=0, bo_2=75))
    written(tmp_path / "b.zip", canvas(al_LATE_1=100))
    for download in ("a.zip", "b.zip", "a.zip"):
        done = grade(tmp_path, download, *OUTPUTS)
    assert "count, add --student. This applies to: al 1\n" in done.stdout
    assert "already has the same files for 2 of these" in done.stdout
    assert points(tmp_path / "all.csv") == {"al": 100, "bo": 75}
    grade(tmp_path, "a.zip", "--student", "al", *OUTPUTS)
    assert points(tmp_path / "all.csv") == {"al": 0, "bo": 75}


def test_a_download_that_canvas_numbered_earlier_is_named(tmp_path):
    written(tmp_path / "new.zip", {"al_1_9015_double.py": CODE[100]})
    written(tmp_path / "old.zip", {"al_1_9005_double.py": CODE[0]})
    assert "older" not in grade(tmp_path, "new.zip", *OUTPUTS).stdout
    assert re.search("is older than .*: al 1", grade(tmp_path, "old.zip", *OUTPUTS).stdout)
    assert "older" not in grade(tmp_path, "new.zip", "--student", "1", *OUTPUTS).stdout
    assert points(tmp_path / "all.csv") == {"al": 100}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("change", "named", "after"),
    [
        (("--weight", "small=1"), "other weights", 50),
        (("--hide", "small"), "other hidden checks", 75),
        (("--only", "small"), "other checks", 100),
        (("--title", "Part 2"), "the title Part 2", 75),
    ],
)
def test_other_settings_are_refused_unless_everybody_is_graded_again(
    change, named, after, tmp_path
):
    written(tmp_path / "a.zip", canvas(al_1=75, bo_2=75))
    grade(tmp_path, "a.zip", *OUTPUTS, "--title", "Part 1")
    before = contents(tmp_path)
    done = grade(tmp_path, "a.zip", *OUTPUTS, *change)
    assert (done.returncode, named in done.stderr, contents(tmp_path)) == (2, True, before)
    (tmp_path / "a.zip").unlink()
    done = command("grade", "pages", "--regrade", *change, cwd=tmp_path)
    assert points(tmp_path / "all.csv") == {"al": after, "bo": after}
    assert done.stdout.endswith(
        "No grade has changed.\n" if after == 75 else f"bo: 75 to {after}\n"
    )


def test_an_edited_assignment_needs_a_regrade(tmp_path):
    grade(written(tmp_path, folders(al=75)), "al", "--gradebook", "book")
    written(tmp_path, {"course.py": SETTINGS.replace("7001", "1")})
    assert (
        "another version of the assignment's file"
        in command("grade", "book", "al", cwd=tmp_path).stderr
    )
    assert "al: 75 to 100" in command("grade", "book", "--regrade", cwd=tmp_path).stdout


def test_the_folder_remembers_a_built_in_assignment_wherever_it_is_moved(tmp_path):
    planted(tmp_path / "old/al")
    flags = ["--part", "short-a", "--seed", "7", "--env", "KEY=secret-1", "--csv", "all.csv"]
    command("grade", "carcassonne", "al", "--gradebook", "book", *flags, cwd=tmp_path / "old")
    assert not [path for path, data in contents(tmp_path).items() if b"secret-1" in data]
    planted((course := (tmp_path / "old").rename(tmp_path / "new")) / "bo")
    assert "give --env KEY=VALUE" in command("grade", "new/book", "new/bo", cwd=tmp_path).stderr
    done = command("grade", "new/book", "new/bo", "--env", "KEY=1", cwd=tmp_path)
    assert "7 of 7 checks passed" in done.stdout
    assert points(course / "all.csv") == {"al": 100, "bo": 100}
    assert "2 students graded by tilerules" in (
        page := (course / "book/index.html").read_text("utf-8")
    )
    assert "carcassonne, part short-a, env KEY, seed 7, a timeout of 2.0 s" in page


def test_an_output_that_another_gradebook_has_taken_over_is_left_alone(tmp_path):
    written(tmp_path, folders(al=75, bo=100))
    grade(tmp_path, "al", "--gradebook", "first", "--csv", "all.csv")
    grade(tmp_path, "bo", "--gradebook", "second", "--csv", "all.csv")
    assert "no longer kept up to date" in command("gradebook", "first", cwd=tmp_path).stderr
    assert points(tmp_path / "all.csv") == {"bo": 100}


def test_one_submission_gets_only_its_page(tmp_path):
    written(tmp_path, folders(al=75, bo=100))
    for name in ("al", "bo"):
        grade(tmp_path, name, "--html", "pages")
    assert sorted(path.name for path in tmp_path.glob("pages/[!.]*")) == [
        "al-feedback.html",
        "bo-feedback.html",
    ]


def test_a_regrade_from_the_kept_files_gives_the_same_reports(tmp_path):
    right = zipped({"double.py": CODE[100]})
    files = {"al/w.zip": right, "bo/w.zip": right[:40], "cy.zip": b"PK", "di/": "", **folders(ed=0)}
    written(tmp_path / "class.zip", files)
    grade(tmp_path, "class.zip", "--class", "--json", "unkept.json")
    grade(tmp_path, "class.zip", "--class", "--json", "kept.json", "--gradebook", "book")
    assert command("grade", "book", "--regrade", cwd=tmp_path).returncode == 1
    assert (tmp_path / "kept.json").read_text() == (tmp_path / "unkept.json").read_text()


def test_the_class_page_links_each_failure(tmp_path):
    written(tmp_path, folders(al=0, bo=75))
    grade(tmp_path, "al", "bo", "--html", "pages", "--points", "20")
    page = (tmp_path / "pages/index.html").read_text("utf-8")
    links = re.findall(r'href="([^"#]+)#(check-\d+)"', page)
    assert (len(links), "out of 20 points" in page) == (3, True)
    assert all(f'id="{at}"' in (tmp_path / "pages" / name).read_text("utf-8") for name, at in links)


def test_two_students_of_one_name_stay_apart(tmp_path):
    written(tmp_path / "a.zip", canvas(al_1=100, al_2=0))
    grade(tmp_path, "a.zip", *OUTPUTS)
    written(tmp_path / "b.zip", canvas(al_2=75))
    grade(tmp_path, "b.zip", *OUTPUTS)
    found = {row["id"]: row["points"] for row in rows(tmp_path / "all.csv")}
    assert found == {"1": "100.0", "2": "75.0"}
    assert len(list(tmp_path.glob("pages/*-feedback.html"))) == 2


def test_two_submissions_in_one_command_get_no_grade_until_one_is_chosen(tmp_path):
    written(tmp_path / "monday", folders(al=100, bo=100))
    written(tmp_path / "friday", folders(al=0))
    assert "has two submissions" in grade(tmp_path, "monday", "friday", "--class", *OUTPUTS).stdout
    assert [row["points"] for row in rows(tmp_path / "all.csv")] == ["", "100.0"]
    assert "al: no grade to 100" in grade(tmp_path, "monday/al", "--student", "al", *OUTPUTS).stdout


def test_a_result_that_cannot_be_written_is_not_taken_for_current(tmp_path, monkeypatch):
    grade(written(tmp_path, folders(al=100, bo=100)), "al", "bo", *OUTPUTS)
    with monkeypatch.context() as patch:
        patch.setattr(_store, "save_result", mock.Mock(side_effect=OSError(28, "Full")))
        assert grade(written(tmp_path, folders(al=0)), "al", *OUTPUTS).returncode == 2
    assert [row["points"] for row in rows(tmp_path / "all.csv")] == ["", "100.0"]
    assert (
        "pages` to grade the students who are waiting: al"
        in command("gradebook", "pages", cwd=tmp_path).stderr
    )
    assert "al: no grade to 0" in command("grade", "pages", cwd=tmp_path).stdout


def test_without_a_gradebook_only_our_own_file_is_replaced(tmp_path):
    written(tmp_path, {"all.csv": "name,midterm\nal,9\n", **folders(al=100, bo=0)})
    assert "renamed to all-earlier-1.csv" in grade(tmp_path, "al", "bo", "--csv", "all.csv").stderr
    assert not grade(tmp_path, "al", "--csv", "all.csv").stderr
    assert (tmp_path / "all-earlier-1.csv").read_text() == "name,midterm\nal,9\n"
    assert points(tmp_path / "all.csv") == {"al": 100}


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
    assert (done.returncode, "holds the grades for double" in done.stderr) == (2, True)
    with Gradebook(tmp_path / "book"), pytest.raises(RulesError, match="in use by another run"):
        Gradebook(tmp_path / "book")


def test_the_writing_grows_in_proportion_to_the_class(tmp_path, monkeypatch):
    count, made = 200, []
    row = tables._csv_row
    monkeypatch.setattr(tables, "_csv_row", lambda *given: made.append(1) or row(*given))
    written(tmp_path / "class", {f"s{number}/notes.txt": "" for number in range(count)})
    grade(tmp_path, "class", "--class", "--csv", "all.csv")
    assert count <= len(made) < 10 * count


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
    command("grade", "carcassonne", "al", "--only", "add*filled*", "--gradebook", "a", cwd=tmp_path)
    command("gradebook", "a", "--html", "b", cwd=tmp_path)
    first, second = ((tmp_path / name / "al-feedback.html").read_bytes() for name in "ab")
    assert first == second
    assert b"<img" in first
