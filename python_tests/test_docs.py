"""The manual's own code, links and pictures, the stubs, and the example bots."""

import ast
import doctest
import re
import runpy

import pytest

from helpers import ROOT
from tilerules.bots import Random, match

EXAMPLES = ROOT / "examples"
PAGES = [ROOT / "README.txt", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    ("game", "name", "games", "least"),
    [("carcassonne", "two_moves_ahead", 4, 4), ("tsuro", "open_hands", 30, 24)],
)
def test_an_example_bot_beats_random_play(game, name, games, least):
    bot = runpy.run_path(EXAMPLES / f"{game}_bot.py")[name]
    assert match([bot, Random()], games, game=game, workers=1)[0].wins >= least


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>>" in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_the_manuals_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text("utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


def test_the_manuals_links_lead_somewhere():
    for page in PAGES[1:]:
        assert page.name in PAGES[0].read_text("utf-8").lower()
        for target in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), target


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manuals_commands_suit_powershell(page):
    """It has no `<`, and outside quotes it takes braces for code and commas for a list."""
    for line in re.findall(r"(?m)(?:^ *|`)(tilerules [a-z][^`#\n]*)", page.read_text("utf-8")):
        if " --" in line:
            assert not re.search(r"[<{},$@;]", re.sub(r'"[^"]*"', "", line)), line


def test_the_manuals_pictures_are_current():
    folder = ROOT / "docs" / "pictures"
    for name, picture in runpy.run_path(folder / "draw.py")["pictures"]().items():
        assert (folder / f"{name}.svg").read_text("utf-8") == picture, "run `make pictures`"


def test_the_stubs_carry_the_extensions_docstrings():
    stubs = (ROOT / "src" / "python" / "tilerules" / "_native.pyi").read_text("utf-8")
    current = runpy.run_path(ROOT / "docs" / "stubs.py")["documented"](stubs)
    assert ast.dump(ast.parse(current)) == ast.dump(ast.parse(stubs)), "run `make stubs`"
    assert ">>> land.place_meeple(" in stubs
