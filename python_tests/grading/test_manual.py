"""The manual's files for instructors do what it says."""

import re

from helpers import ROOT, command, run_pytest
from planting import planted

PAGE = (ROOT / "docs" / "own-grading.md").read_text("utf-8")
FILES = dict(re.findall(r"```python\n# (\S+)\n(.*?)```", PAGE, re.DOTALL))

SYMMETRY = """
def count_faces(paths):
    turned = ([((a + n) % 8, (b + n) % 8) for a, b in paths] for n in (0, 2, 4, 6))
    return len({frozenset(map(frozenset, face)) for face in turned})
"""


def test_the_settings_file(tmp_path):
    for name in ("course.py", "test_course.py"):
        (tmp_path / name).write_text(FILES[name])
    planted(tmp_path / "submission", ("return border - set(self.tiles)", "return border"))
    done = command("grade", "course.py", "submission", cwd=tmp_path)
    assert "11 of 12 checks passed" in done.stdout
    assert "the border of a loop: not run, since it needs 'find_map_border'" in done.stdout
    assert "1 failed, 11 passed" in run_pytest(cwd=tmp_path).stdout


def test_the_new_assignment(tmp_path):
    (tmp_path / "faces.py").write_text(FILES["faces.py"])
    for name, text in {"right": SYMMETRY, "wrong": SYMMETRY.replace("2, 4, 6", "2, 4")}.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "symmetry.py").write_text(text)
    printed = command("grade", "faces.py", "right", "wrong", "--verbose", cwd=tmp_path).stdout
    assert "right: 100.0%" in printed
    assert "wrong: 0.0%" in printed
    assert "expected: 4\n      got:      3" in printed
    assert printed.count("count_faces((") == 2
