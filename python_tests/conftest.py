import gc
import os
import shutil
import signal

import pytest

from helpers import GROUPS, unless_ci_skip
from tilerules.grading._judging import checking

# The graders' cases are many small objects, which the collector would walk again and again.
gc.set_threshold(50_000)

# A shell starts a background job with SIGINT ignored, and the tests of Ctrl-C would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """For `--dist loadgroup`. A test that names no group or assignment stays with its file."""
    for item in items:
        if not item.get_closest_marker("xdist_group"):
            name = item.callspec.params.get("name") if hasattr(item, "callspec") else None
            group = GROUPS.get(str(name)) if item.path.parent.name == "grading" else None
            item.add_marker(group or pytest.mark.xdist_group(item.path.stem))


def pytest_runtest_logstart():
    """What earlier tests keep, such as the graders' cases, is hidden from the collector."""
    gc.collect()
    gc.freeze()


@pytest.fixture
def no_examples(monkeypatch):
    """Failures are not made small. That changes no grade, and takes time."""
    monkeypatch.setattr(checking, "smallest", lambda _, failure, *__: failure)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        unless_ci_skip("no Chromium on PATH; set CHROMIUM to one")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def app(browser):
    """The web page. A request to another host, or an error in its scripts, fails the test."""
    from web_page import App, served

    with served() as address:
        app = App(browser, address)
        yield app
        app.context.close()
    assert app.strays == []
