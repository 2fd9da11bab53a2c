"""Gradebooks of every release open whole."""

import json
import shutil

import pytest

from classes import CODE, SETTINGS, folders, points, rows
from helpers import FIXTURES, command
from planting import written
from tilerules.course import Gradebook


def copied(name, tmp_path):
    return shutil.copytree(FIXTURES / name, written(tmp_path, {"course.py": SETTINGS}) / "book")


@pytest.mark.parametrize("name", ["gradebook-v1", "gradebook-v2"])
def test_it_opens_whole_before_and_after_it_is_saved(name, tmp_path):
    folder = copied(name, tmp_path)
    for _ in range(2):
        with Gradebook(folder) as book:
            assert [report.points for report in book.reports()] == [14.5, 20, 0]
            late = book.entries()[0]
        assert [attempt.result.report.score for attempt in late.attempts] == [0, 0.75]
        report = late.report
        assert (report.student, report.id, report.late) == ("Lee, Al", "1", True)
        assert [one.comment for one in report.adjustments] == ["Handed in late", "Clear code"]
        assert (report.release, len(report.files_hash)) == ("0.1.0", 64)
        (failure,) = report.failures
        assert (failure.hidden, failure.expected, failure.got) == (True, "14002", "7002")
        assert "double(7001)" in failure.repro
        assert command("gradebook", folder).stdout.endswith("No grade has changed.\n")


def test_a_regrade_of_version_1_names_those_whose_download_it_needs(tmp_path):
    def regrade(*downloads):
        return command("grade", "book", *downloads, "--regrade", "--only", "small", cwd=tmp_path)

    folder = copied("gradebook-v1", tmp_path)
    done = regrade()
    assert (done.returncode, "files of Lee, Al; Núñez, Zoë. Add" in done.stderr) == (2, True)
    assert '"version": 1' in (folder / "gradebook.json").read_text()
    written(tmp_path / "a.zip", {"leeal_1_5_double.py": CODE[0], "zoe_2_6_double.py": CODE[100]})
    assert "files of Lee, Al. Add" in regrade("a.zip").stderr
    written(tmp_path / "b.zip", {"leeal_LATE_1_7_double.py": CODE[75]})
    assert regrade("a.zip", "b.zip").stdout.endswith("Lee, Al: 14.5 to 19.5\n")


def test_version_1_keeps_its_namesakes_its_waiting_students_and_its_seed(tmp_path):
    folder = copied("gradebook-v1-folders", tmp_path)
    assert "who are waiting: bo; cy" in command("gradebook", "book", cwd=tmp_path).stderr
    assert [row["points"] for row in rows(folder / "grades.csv")] == ["100.0", "5.0", "", ""]
    written(tmp_path, folders(bo=75, cy=100))
    assert command("grade", "book", "bo", "cy", "--json", "r.json", cwd=tmp_path).returncode == 1
    assert points(folder / "grades.csv") == {"al": 100, "al-2": 5, "bo": 75, "cy": 100}
    assert (tmp_path / "r.json").read_text().count('"seed": 4') == 4
    assert not list(folder.glob("*earlier*"))


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (lambda text: text[:50], "is damaged"),
        (lambda text: json.dumps({**json.loads(text), "version": 3}), "from a later release"),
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
