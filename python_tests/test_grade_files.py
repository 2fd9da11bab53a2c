"""How a submission is packed changes nothing."""

import zipfile

from planting import SOLUTIONS, planted
from tilerules.grading import grade_carcassonne


def zipped(path, prefix, extra=()):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in (SOLUTIONS / "plain").glob("*.py"):
            archive.write(file, prefix + file.name)
        for name, data in extra:
            archive.writestr(name, data)
    return path


def test_zips_and_an_extra_folder_level_work(tmp_path):
    planted(tmp_path / "outer" / "inner")
    clutter = [("__MACOSX/carcassonne_tile.py", "("), ("../escaped.py", "")]
    paths = [
        tmp_path / "outer",
        zipped(tmp_path / "a.zip", ""),
        zipped(tmp_path / "b.zip", "hw\\", clutter),
    ]
    before = sorted(tmp_path.rglob("*"))
    assert all(grade_carcassonne(path, only="get").passed for path in paths)
    assert sorted(tmp_path.rglob("*")) == before


def test_files_saved_on_windows_work(tmp_path):
    folder = planted(tmp_path / "student")
    for file in folder.glob("*.py"):
        file.write_text(file.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert grade_carcassonne(folder, only="get").passed


def test_unusable_submissions_say_why(tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "cut.zip").write_bytes(zipped(tmp_path / "whole.zip", "").read_bytes()[:500])
    zipped(tmp_path / "huge.zip", "", [("data", bytes(60 << 20))])
    for name, cause in {
        "empty": "missing",
        "cut.zip": "whole zip",
        "huge.zip": "too large",
    }.items():
        report = grade_carcassonne(tmp_path / name)
        assert report.score == 0
        assert cause in report.status
        assert all(cause in check.message for check in report.checks)
