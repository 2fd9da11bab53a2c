"""Checking one's work on the web page."""

import dataclasses
import html
import re
from urllib.parse import urlencode

import pytest

from planting import TAKES_FILLED, planted, sources, written
from tilerules.grading import as_html, load_assignment, save_handout
from web_page import CHANGES, RUNAWAY_EQ, SOLUTIONS, in_trace_city

ATTACK = "<img src=x onerror=alert(1)>"
CITIES = "trace_city: open cities"
# Some checks that a hang or a crash fails, and some that it spares.
STRUCK = {
    "carcassonne": ["add refuses*", "trace_road: *loops"],
    "scoring": ["*second meeple*", "score_final: roads"],
    "tsuro-python": ["legal_play allows*", "the mover draws*"],
}


def words(app, markup):
    """The text of a report, without the link that only the page has."""
    text = app.page.evaluate(
        "html => new DOMParser().parseFromString(html, 'text/html').body.textContent", markup
    )
    return text.replace("Open this trace in the editor", "").split()


def assert_as_the_command(app, report):
    report = dataclasses.replace(report, student="Your work")
    assert words(app, app.page.inner_html(".report")) == words(app, as_html(report))


@pytest.mark.parametrize("kind", ["right", "wrong", "hanging", "crashing"])
@pytest.mark.parametrize("name", SOLUTIONS)
def test_the_page_gives_what_the_command_does(name, kind, app, tmp_path):
    changes = [] if kind == "right" else [CHANGES[name][kind]]
    folder = planted(tmp_path / "work", *changes, solution=SOLUTIONS[name])
    only = STRUCK[name] if kind in ("hanging", "crashing") else ["*"]
    report = load_assignment(name, only=only).grade(folder)
    app.open("?" + urlencode({"assignment": name, "only": only}, doseq=True))
    app.choose(*folder.iterdir())
    assert report.graded
    assert report.passed == (kind == "right")
    assert_as_the_command(app, report)


MISHAPS = {
    "a hang inside C": ([in_trace_city("sum(iter(int, 1))")], "too long", "time limit"),
    "memory": (
        [in_trace_city("kept = [bytearray(9**8) for _ in range(99)]")],
        "too much memory",
        "memory limit of 128 MB",
    ),
    "recursion": (RUNAWAY_EQ, "crash", "__eq__ keeps calling itself"),
    "an exit": ([in_trace_city("import os; os._exit(3)")], "crash", "made Python crash"),
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_mishap_restarts_python_and_costs_only_its_check(mishap, app, tmp_path):
    changes, notice, headline = MISHAPS[mishap]
    folder = planted(tmp_path / "work", *changes)
    timeout = 10 if mishap == "memory" else 0.3
    assignment = load_assignment("carcassonne", only=[CITIES, "get"], timeout=timeout, memory=128)
    report = assignment.grade(folder)
    app.open(f"?only={CITIES}&only=get&timeout={timeout}&memory=128")
    said = app.choose(*folder.iterdir())
    assert f"{report.score:.1%}, 1 of 2 checks passed" in said
    assert notice in said
    assert "Python was restarted" in said
    assert re.search(rf"trace_city\(.*{headline}", app.text)
    if mishap == "recursion":
        # The file that needed no mending is still there.
        assert "100.0%" in app.choose(planted(tmp_path / "mended") / "carcassonne_map.py")


def test_a_dropped_folder_is_read_again_by_one_click(app, tmp_path):
    folder = planted(tmp_path / "my work", TAKES_FILLED)
    app.open("?part=short-b&only=add*")
    assert "100.0%" not in app.drop(folder)
    planted(folder)
    assert "100.0%" in app.press("Check again")


def test_a_chosen_file_that_has_changed_is_never_graded_as_it_was(app, tmp_path):
    folder = planted(tmp_path / "work")
    app.open("?only=add refuses*")
    assert "100.0%" in app.choose(*folder.iterdir())
    planted(folder, TAKES_FILLED)
    with app.page.expect_file_chooser() as asked:
        assert "choose it again" in app.press("Check again")
    assert "100" not in app.text
    asked.value.set_files(list(folder.iterdir()))
    assert re.search(r": \d\d\.\d%", app.settle())


def test_the_form_and_the_link_hold_the_same_settings(app, tmp_path):
    app.open("?assignment=carcassonne&part=short-b")
    assert app.page.get_by_label("Part", exact=True).input_value() == "short-b"
    app.choose(work := written(tmp_path / "work.zip", sources(('"cgrr"', '"rcgr"'))))
    app.page.get_by_label("Part", exact=True).select_option("long-a")
    app.settle()
    assert app.page.url.endswith("?assignment=carcassonne&part=long-a")
    assert_as_the_command(app, load_assignment("carcassonne", part="long-a").grade(work))
    assert app.page.locator("input[type=file]").count() == 1
    app.page.set_input_files("input[type=file]", planted(tmp_path / "new") / "carcassonne_map.py")
    assert "work.zip is no longer here" in app.text


def test_a_hand_outs_link_has_its_visible_checks(app, tmp_path):
    assignment = load_assignment("carcassonne", part="short-a", hidden="city*", weights={"get*": 9})
    save_handout(assignment, tmp_path / "out", points=20, link=app.address)
    (link,) = re.findall(r'href="(http[^"]*)', (tmp_path / "out" / "index.html").read_text("utf-8"))
    app.open(html.unescape(link).removeprefix(app.address))
    app.choose(*planted(tmp_path / "work").iterdir())
    visible = assignment.weights.keys() - assignment.hidden
    assert set(app.page.locator(".report tr td:first-child").all_inner_texts()) == visible


def test_bad_links_and_files_are_explained_as_text(app, tmp_path):
    assert "timeout cannot be" in app.open(f"?timeout={ATTACK}")
    assert ATTACK in app.text
    app.page.get_by_label("Assignment").select_option("scoring")
    app.settle()
    (broken := tmp_path / "work.zip").write_text("no zip")
    assert "work.zip is not a whole zip" in app.choose(broken)
    files = {"carcassonne_rules.py": f"raise ValueError({ATTACK!r})", f"{ATTACK}.txt": ""}
    app.choose(*written(tmp_path / "work", files).iterdir())
    assert f"ValueError: {ATTACK}" in app.text
    assert app.page.locator('img[src="x"]').count() == 0


def test_what_a_browser_lacks_gives_no_score(app, tmp_path):
    app.open(f"?only={CITIES}")
    for line, lacking in [
        ("import sqlite3", "the module sqlite3"),
        ("import threading; threading.Thread().start()", "threads"),
    ]:
        said = app.choose(*planted(tmp_path / "work", in_trace_city(line)).iterdir())
        assert f"uses {lacking}, which Python in a browser does not have" in said
        assert "%" not in app.text


def test_a_check_can_be_stopped(app, tmp_path):
    app.open()
    folder = planted(tmp_path / "work", in_trace_city("sum(iter(int, 1))"))
    app.page.set_input_files("input[type=file]", list(folder.iterdir()))
    app.page.wait_for_selector("#check progress[value]")
    assert app.press("Stop").strip() == "Stopped."


def test_an_old_browser_is_told_so(app):
    app.page.add_init_script("delete window.DecompressionStream")
    app.page.goto(app.address)
    assert "too old" in app.page.inner_text("#trouble")


def test_a_request_to_another_host_is_noticed(app):
    app.open()
    other = app.address.replace("127.0.0.1", "localhost")
    with app.page.expect_event("console"):
        app.page.evaluate("url => fetch(url).catch(() => {})", other)
    assert other in app.strays[0]
    app.strays.clear()
