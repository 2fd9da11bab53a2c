"""The wheel, the notebooks, the Dask example and the site."""

import re
import runpy
import sys

import nbformat
import numpy as np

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


def output_kinds(path):
    cells = nbformat.read(path, as_version=4).cells
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    return {kind for output in outputs for kind in output.get("data", {})}


def test_the_site_builds_with_a_reference_and_runs_the_notebooks(tmp_path):
    site = tmp_path / "site"
    done = run(sys.executable, "-m", "sphinx", "-q", "--fail-on-warning", ROOT / "docs", site)
    assert done.returncode == 0, done.stderr
    assert all((site / f"{page.stem}.html").exists() for page in PAGES[1:])
    assert "<img" in (site / "index.html").read_text("utf-8")
    assert "usage: tilerules grade" in (site / "commands.html").read_text("utf-8")
    for name in "carcassonne", "tsuro":
        assert output_kinds(tmp_path / "jupyter_execute" / "tutorials" / f"{name}.ipynb") >= {
            "image/svg+xml",
            "text/html",
            "image/png",
            "application/vnd.jupyter.widget-view+json",
        }
        tutorial = (site / "tutorials" / f"{name}.html").read_text("utf-8")
        assert "<img" in tutorial
        assert "Run this cell in a notebook" in tutorial
    reference = (site / "reference.html").read_text("utf-8")
    for name in "carcassonne.CarcassonneMap.trace_city", "tsuro.legal_play", "widgets.play":
        assert f'id="tilerules.{name}"' in reference
    assert re.findall(r"\b_[A-Z]\w*", re.sub(r"<[^>]*>", "", reference)) == []
