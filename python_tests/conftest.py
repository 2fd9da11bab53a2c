import gc
import os
import shutil
import signal

import pytest

from helpers import unless_ci_skip

# The graders keep their cases, and the collector would walk them again and again.
gc.set_threshold(50_000)

# A shell starts a background job with SIGINT ignored, and the tests of Ctrl-C would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        unless_ci_skip("no Chromium on PATH; set CHROMIUM to one")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)
