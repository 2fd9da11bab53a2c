"""Students' pages and the class page, in a real browser."""

import dataclasses

import pytest

from planting import NEVER_ENDS, TAKES_FILLED, planted
from tilerules.grading import (
    BUILT_IN,
    Check,
    Report,
    Status,
    as_html,
    load_assignment,
    save_handout,
    save_pages,
)

ATTACK = "<img src=x onerror=alert(1)></pre></title>\"'"

# name: the assignment, its right solution, a change, and the check that it fails.
FAILURES = {
    "a tile": ("carcassonne", "plain", ('"cgrr"', '"rcgr"'), "get_edge of tiles 05-12"),
    "an add": ("carcassonne", "plain", (" or not sides", ""), "*touches no tile"),
    "a road": ("carcassonne", "plain", ("*behind[::-1], ", ""), "trace_road: open roads"),
    "a city": (
        "carcassonne",
        "plain",
        ("complete, edges\n", "complete, {(0, 0, 9)}\n"),
        "*open cities",
    ),
    "a hang": ("carcassonne", "plain", NEVER_ENDS, "trace_road: loops"),
    "a border": ("carcassonne", "plain", ("border - set(self.tiles)", "border"), "find_map_border"),
    "a score": ("scoring", "scoring_flood", ("2 * pennants", "0"), "*pennants"),
    "a tile refused": ("scoring", "scoring_flood", ("if not sides:", "if sides:"), "*that fits"),
    "a meeple": (
        "scoring",
        "scoring_flood",
        ("if self.players_in(", "if 0 and self.players_in("),
        "*an occupied*",
    ),
    "a pawn": ("tsuro-python", "tsuro_plain", ("[5, 4, 7", "[4, 5, 7"), "pawns follow*"),
    "a loss": ("tsuro-python", "tsuro_plain", ("return all(", "return any("), "*can be avoided"),
}
# A wrong answer of the other kinds changes nothing that a picture shows.
DRAWABLE = ("an add", "a road", "a border", "a pawn", "a loss")


def opened(browser, html):
    page = browser.new_page(offline=True, viewport={"width": 360, "height": 700})
    page.set_content(html)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    return page


@pytest.mark.parametrize("failure", FAILURES)
def test_a_failure_shows_expected_beside_got(failure, browser, tmp_path):
    name, solution, change, only = FAILURES[failure]
    folder = planted(tmp_path / "ada", change, solution=solution)
    report = load_assignment(name, only=only, timeout=0.3).grade(folder)
    page = opened(browser, as_html(report))
    images = page.locator("figure img").all()
    assert all(image.evaluate("image => image.naturalWidth") > 0 for image in images)
    assert len({image.get_attribute("src") for image in images}) == len(images) > 0
    assert (len(images) == 2) == (failure in DRAWABLE)
    page.set_viewport_size({"width": 900, "height": 700})
    assert len({image.bounding_box()["y"] for image in images}) == 1
    assert report.failures[0].headline in page.inner_text("section")
    assert report.failures[0].repro.strip() in page.text_content("section")


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_hand_out_fits_a_phone(name, browser, tmp_path):
    save_handout(load_assignment(name), tmp_path, ATTACK)
    page = opened(browser, (tmp_path / "index.html").read_text("utf-8"))
    assert ATTACK in page.inner_text("h1")
    assert page.evaluate("[...document.images].every(image => image.naturalWidth)")


def test_hidden_checks_are_on_the_class_page_only(tmp_path):
    folder = planted(tmp_path / "ada", TAKES_FILLED)
    report = load_assignment("carcassonne", only=["get", "*filled*"], hidden="*filled*").grade(
        folder
    )
    save_pages(report, tmp_path / "out")
    page = (tmp_path / "out" / "ada-feedback.html").read_text("utf-8")
    assert "1 of 1 checks passed. The score also counts 1 hidden check" in page
    assert not any(secret in page for secret in ("filled", "m.add", "<img", "index.html"))
    assert "filled square (hidden)" in (tmp_path / "out" / "index.html").read_text("utf-8")


def test_students_text_stays_text_and_each_gets_a_page_of_their_own(browser, tmp_path):
    check = Check(ATTACK, 1, False, f"{ATTACK}\n\n{ATTACK}", ATTACK, program=ATTACK)
    report = Report(ATTACK, (check,), student=ATTACK, notes=(ATTACK,), id=ATTACK, platform="Canvas")
    others = [
        dataclasses.replace(report, student=name, id="") for name in ("../index", "Al", "al", "")
    ]
    save_pages(
        [report, dataclasses.replace(report, outcome=Status.UNUSABLE, reason=ATTACK), *others],
        tmp_path,
        ATTACK,
    )
    pages = {path.name: path.read_text("utf-8") for path in tmp_path.glob("*.html")}
    assert len({name.lower() for name in pages}) == 7
    for text in pages.values():
        page = opened(browser, text)
        assert page.locator("img").count() == 0
        assert ATTACK in page.inner_text("body")
    links = opened(browser, pages["index.html"]).locator("a").all()
    targets = {link.get_attribute("href").partition("#")[0] for link in links}
    assert targets == pages.keys() - {"index.html"}
