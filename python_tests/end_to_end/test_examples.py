"""The examples, the notebooks and the manual's own code."""

import ast
import doctest
import re
import runpy
import sys

import nbclient
import nbformat
import numpy as np
import pytest

from helpers import ROOT, built_wheel, run
from tilerules.bots import Random, match
from tilerules.carcassonne import simulate

EXAMPLES = ROOT / "examples"
PAGES = [ROOT / "README.txt", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_demo_runs_from_a_wheel_installed_elsewhere(tmp_path):
    assert (
        run(
            sys.executable, "-m", "pip", "install", "--no-deps", "--target", tmp_path, built_wheel()
        ).returncode
        == 0
    )
    assert all((tmp_path / "tilerules" / name).is_file() for name in ("py.typed", "_native.pyi"))
    assert not list(tmp_path.glob("*.py")), "a module of ours would stand in for a student's"
    assert "-cp310-abi3-" in built_wheel().name
    (tmp_path / "demo.py").write_bytes((EXAMPLES / "demo.py").read_bytes())
    done = run(sys.executable, "-S", "demo.py", cwd=tmp_path)
    assert "final scores: {'red': 7, 'blue': 6}" in done.stdout
    assert "winner: " in done.stdout


@pytest.mark.parametrize(
    ("game", "name", "games", "least"),
    [("carcassonne", "two_moves_ahead", 4, 4), ("tsuro", "open_hands", 30, 24)],
)
def test_an_example_bot_beats_random_play(game, name, games, least):
    bot = runpy.run_path(EXAMPLES / f"{game}_bot.py")[name]
    assert match([bot, Random()], games, game=game, workers=1)[0].wins >= least


def test_a_local_dask_cluster_gives_the_rows_of_one_call():
    example = runpy.run_path(EXAMPLES / "dask_simulate.py")
    with example["connect"]() as client:
        assert client.scheduler.address.startswith("tcp://127.0.0.1:")
        assert np.array_equal(
            example["simulate_on"](client, 2500, seed=7, chunk=600), simulate(2500, seed=7)
        )


@pytest.mark.parametrize("name", ["carcassonne", "tsuro"])
def test_a_notebook_runs(name, tmp_path):
    notebook = nbformat.read(EXAMPLES / f"{name}.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path, timeout=200)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert {
        "image/svg+xml",
        "text/html",
        "image/png",
        "application/vnd.jupyter.widget-view+json",
    } <= {kind for output in outputs for kind in output.get("data", {})}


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
        assert f"docs/{page.name}" in PAGES[0].read_text("utf-8")
        for target in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), target


def test_the_manuals_pictures_are_current():
    folder = ROOT / "docs" / "pictures"
    for name, picture in runpy.run_path(folder / "draw.py")["pictures"]().items():
        assert (folder / f"{name}.svg").read_text("utf-8") == picture, "run `make pictures`"


def test_the_stubs_carry_the_extensions_docstrings():
    stubs = (ROOT / "src" / "python" / "tilerules" / "_native.pyi").read_text("utf-8")
    current = runpy.run_path(ROOT / "docs" / "stubs.py")["documented"](stubs)
    assert ast.dump(ast.parse(current)) == ast.dump(ast.parse(stubs)), "run `make stubs`"
    assert "Puts a meeple on the just-placed tile" in stubs


def test_the_site_builds_with_a_reference(tmp_path):
    done = run(sys.executable, "-m", "sphinx", "-q", "--fail-on-warning", ROOT / "docs", tmp_path)
    assert done.returncode == 0, done.stderr
    assert all((tmp_path / f"{page.stem}.html").exists() for page in PAGES[1:])
    reference = (tmp_path / "reference.html").read_text("utf-8")
    for name in "carcassonne.CarcassonneMap.trace_city", "tsuro.legal_play", "widgets.play":
        assert f'id="tilerules.{name}"' in reference
