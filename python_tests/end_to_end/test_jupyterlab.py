"""Whole games through the widgets, and pictures, in a real JupyterLab."""

import contextlib
import json
import os
import secrets
import subprocess
import sys
import time

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from tilerules import carcassonne, tsuro

PLAY = """
from pathlib import Path
from tilerules import bots, carcassonne, tsuro, widgets
game = {kind}.Game(seed=1)
widgets.play(game, bots.Greedy())
"""
EDIT = "from tilerules import widgets\nwidgets.Editor()"
SAVE = "Path('{kind}.json').write_text(game.to_json())"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """Opens cells as a notebook in a new page."""
    folder, token = tmp_path_factory.mktemp("lab"), secrets.token_hex()
    places = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    environment = {**os.environ, **dict.fromkeys(places, str(folder)), "JUPYTER_TOKEN": token}
    # The last three keep JupyterLab from looking for news, updates and extensions on the network.
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        "--expose-app-in-browser",
    ]
    options += ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    command = [sys.executable, "-m", "jupyterlab", *options]
    with subprocess.Popen(command, cwd=folder, env=environment) as server:

        def opened(browser, name, cells, **options):
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python"}}
            nbformat.write(new_notebook(cells=cells, metadata=kernel), folder / f"{name}.ipynb")
            while not list(folder.glob("jpserver-*-open.html")):
                assert server.poll() is None
                time.sleep(0.1)
            port = json.loads(next(folder.glob("jpserver-*.json")).read_text())["port"]
            page = browser.new_page(**{"viewport": {"width": 1300, "height": 1200}, **options})
            page.set_default_timeout(90_000)
            page.goto(
                f"http://127.0.0.1:{port}/doc/workspaces/{name}/tree/{name}.ipynb?token={token}"
            )
            page.wait_for_selector(".jp-Notebook .jp-Cell")
            return page

        opened.folder = folder
        yield opened
        # It shuts its kernels down when asked, but then does not always exit.
        server.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            server.wait(10)
        server.kill()


def wait_until_idle(page):
    context = "jupyterapp.shell.currentWidget?.sessionContext"
    page.wait_for_function(f"{context}?.session?.kernel?.status === 'idle'")


def run_cell(page, index):
    wait_until_idle(page)
    page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {index}")
    page.evaluate("jupyterapp.commands.execute('notebook:run-cell')")


def answered(page, action, *arguments):
    """Does something in the widget, and waits until Python has drawn it again for a person."""
    before = page.get_attribute("[data-drawing]", "data-drawing")
    action(*arguments)
    page.wait_for_function(
        """(before) => document.querySelector("[data-drawing]").dataset.drawing !== before
        && (document.querySelector("[data-action=hint]:enabled")
            || document.querySelector(".tilerules").textContent.includes("game over"))""",
        arg=before,
    )


def played_through(browser, lab, kind, turn):
    cells = [new_code_cell(code.format(kind=kind)) for code in (PLAY, SAVE)]
    page = lab(browser, kind, cells, has_touch=True)
    run_cell(page, 0)
    while "game over" not in page.inner_text(".tilerules"):
        turn(page)
    run_cell(page, 1)
    page.close()
    return (lab.folder / f"{kind}.json").read_text()


def carcassonne_turn(page):
    """By mouse, and then by key."""
    answered(page, page.locator('g[data-action^="square"]').first.click)
    if (spots := page.locator('g[data-action^="spot"]')).count():
        answered(page, spots.last.click)
    answered(page, page.keyboard.press, "p")


def tsuro_turn(page):
    """By touch."""
    for action in "tile 0", "hint", "play":
        answered(page, page.tap, f'button[data-action="{action}"]')


def check_untrusted_notebook(browser, lab):
    game = carcassonne.Game.simulated(0)
    pictures = {"image/svg+xml": game._repr_svg_(), "text/html": game._repr_html_()}
    shown = [pictures, {"text/html": game.replay()._repr_html_()}]
    cells = [new_code_cell("", outputs=[new_output("display_data", data)]) for data in shown]
    page = lab(browser, "untrusted", cells)
    for output in range(2):
        image = page.locator(".jp-OutputArea img").nth(output)
        assert image.evaluate("image => image.decode().then(() => image.naturalWidth)") > 100
    assert page.inner_text(".jp-Notebook").count("Turn ") == 1
    page.close()


def check_keys_and_restart(browser, lab):
    page = lab(browser, "keys", [new_code_cell(EDIT), new_code_cell("6 * 7")])
    run_cell(page, 0)
    page.click('[data-action="square 1 0"]')
    page.wait_for_selector('[data-action="undo"]:enabled')
    with page.expect_request(lambda one: one.method == "PUT" and "keys.ipynb" in one.url):
        page.keyboard.press("Control+s")
    page.keyboard.press("Shift+Enter")
    page.wait_for_selector(".jp-InputPrompt:text('[2]')")
    page.wait_for_selector('[data-action="undo"]:disabled')
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    page.get_by_text("Its kernel is busy or gone").wait_for()
    page.close()


def check_run_all_on_a_slow_page(browser, lab):
    page = lab(browser, "slow", [new_code_cell(EDIT), new_code_cell(PLAY.format(kind="tsuro"))])
    throttle = page.context.new_cdp_session(page)
    throttle.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    slow = {"latency": 300, "downloadThroughput": 500_000, "uploadThroughput": 500_000}
    throttle.send("Network.emulateNetworkConditions", {"offline": False, **slow})
    wait_until_idle(page)
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    page.wait_for_selector('[data-action="square 1 0"]')
    page.wait_for_selector('[data-action="tile 0"]')
    page.close()


# One test, so that parallel workers start one server between them.
def test_games_are_played_and_pictures_show(browser, lab):
    game = carcassonne.Game.from_json(played_through(browser, lab, "carcassonne", carcassonne_turn))
    assert game.is_over
    assert sum(bool(turn.move.meeple) for turn in game.history if turn.player == 0) >= 7
    assert tsuro.Game.from_json(played_through(browser, lab, "tsuro", tsuro_turn)).is_over
    check_untrusted_notebook(browser, lab)
    check_keys_and_restart(browser, lab)
    check_run_all_on_a_slow_page(browser, lab)
