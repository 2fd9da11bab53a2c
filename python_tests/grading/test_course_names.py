"""A student reads only the course's own names and rotations of tiles."""

import base64
import html
import re

import pytest

from helpers import GROUPS
from in_process import grade_in_process
from planting import planted
from scoring_faults import FAULTS
from tilerules import IllegalMoveError
from tilerules.carcassonne import TILES
from tilerules.grading import as_html, as_text, load_assignment, save_handout

# This course draws every tile turned once, and counts its rotations anticlockwise.
NAMES = "\n".join(["use base", *(f"name {kind}1 kind{ord(kind)}" for kind in TILES)])
COURSE = {"tile_names": NAMES, "anticlockwise": True}
TRANSLATED = ("make_tile(tile, rotation)", "make_tile(chr(int(tile[4:])), (1 - rotation) % 4)")
START = ("kind68", "1")
OURS = re.compile(r"\b[B-X][0-3]?\b|\bA[0-3]\b|[Tt]ile A\b|'A'")


def readable(page):
    """A page's text, with that of the pictures and files inside it."""
    inner = re.findall(r"data:([^;]*);base64,([\w+/=]*)", page)
    texts = [(kind, base64.b64decode(data).decode()) for kind, data in inner]
    marked_up = [page.partition("</style>")[2], *(text for kind, text in texts if "svg" in kind)]
    words = [re.sub(r'<img alt="([^"]*)"[^>]*>|<[^>]*>', r" \1 ", text) for text in marked_up]
    files = [text for kind, text in texts if "svg" not in kind]
    return "\n".join([*map(html.unescape, words), *files])


def assert_only_the_courses(text):
    assert not OURS.findall(text)
    typed = {START, *re.findall(r"add_tile\('(\w+)', (\d)", text)}
    told = re.findall(r"(\w+)\W+at rotation (\d)", text)
    assert set(told) - {("shown", "0")} <= typed
    assert len(told) == len(re.findall(r"rotation \d", text))


@GROUPS["scoring"]
def test_the_hand_out(tmp_path):
    page, *files = save_handout(load_assignment("scoring", **COURSE), tmp_path)
    text = readable(page.read_text("utf-8"))
    assert all(f"'kind{ord(kind)}'" in text for kind in TILES)
    assert "90 degrees anticlockwise" in text
    assert_only_the_courses(text)
    for path in files:
        assert_only_the_courses(path.read_text().partition("# The rest of this file")[0])


@GROUPS["scoring"]
@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.usefixtures("no_examples")
def test_the_feedback_on_a_fault(fault, tmp_path):
    old, new, name, _ = FAULTS[fault]
    folder = planted(tmp_path / "ada", TRANSLATED, (old, new), solution="scoring_flood")
    report = grade_in_process(load_assignment("scoring", only=name, **COURSE), folder)
    assert report.failures[0].pictures
    for text in (as_text(report), readable(as_html(report))):
        assert_only_the_courses(text.replace(str(folder), ""))


def test_the_right_solution_that_students_tests_run_on():
    names = {}
    exec(load_assignment("scoring", **COURSE).reference_files["carcassonne_rules.py"], names)
    land = names["CarcassonneMap"]()
    for move in (
        lambda: land.add_tile("kind67", 2, 0, 0),
        lambda: land.add_tile("kind67", 2, 1, 0),
        lambda: land.place_meeple(0, "center", None),
        lambda: land.place_meeple(0, "left", None),
    ):
        with pytest.raises(IllegalMoveError) as refusal:
            move()
        assert_only_the_courses(str(refusal.value))


@GROUPS["carcassonne"]
def test_the_tracing_project_has_no_letters_either(tmp_path):
    assignment = load_assignment("carcassonne", part="long-a", only=["has_cross*", "get"])
    page = save_handout(assignment, tmp_path / "handout")[0].read_text("utf-8")
    folder = planted(tmp_path / "ada", ('.count("r") > 2', '.count("r") > 3'))
    feedback = as_html(grade_in_process(assignment, folder))
    assert "<img" in feedback
    assert not OURS.findall(readable(page) + readable(feedback))
