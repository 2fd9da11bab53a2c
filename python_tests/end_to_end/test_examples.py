"""The wheel, the notebooks, the Dask example and the site."""

import runpy
import sys

import nbclient
import nbformat
import numpy as np
import pytest

from helpers import ROOT, built_wheel, run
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


def test_the_site_builds_with_a_reference(tmp_path):
    done = run(sys.executable, "-m", "sphinx", "-q", "--fail-on-warning", ROOT / "docs", tmp_path)
    assert done.returncode == 0, done.stderr
    assert all((tmp_path / f"{page.stem}.html").exists() for page in PAGES[1:])
    assert "<img" in (tmp_path / "index.html").read_text("utf-8")
    assert "usage: tilerules grade" in (tmp_path / "commands.html").read_text("utf-8")
    for name in "carcassonne", "tsuro":
        tutorial = (tmp_path / "tutorials" / f"{name}.html").read_text("utf-8")
        assert "<img" in tutorial
        assert "Run this cell in a notebook" in tutorial
    reference = (tmp_path / "reference.html").read_text("utf-8")
    for name in "carcassonne.CarcassonneMap.trace_city", "tsuro.legal_play", "widgets.play":
        assert f'id="tilerules.{name}"' in reference
