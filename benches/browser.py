"""How long the web page takes to grade once it is loaded, beside the command. It needs Chromium."""

import importlib
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python_tests" / "support"))
planting = importlib.import_module("planting")
web_page = importlib.import_module("web_page")
RUNS = 3


def seconds(work: Callable[..., object], *arguments: object, **keywords: object) -> float:
    began = time.perf_counter()
    work(*arguments, **keywords)
    return time.perf_counter() - began


def row(browser: Any, address: str, name: str, kind: str, folder: Path) -> str:
    command = [sys.executable, "-m", "tilerules", "grade", name, str(folder)]
    runs = []
    for _ in range(RUNS):
        app = web_page.App(browser, address)
        loading = seconds(app.open, f"?assignment={name}")
        in_page = seconds(app.choose, *folder.iterdir())
        assert ("100.0%" in app.settle()) == (kind == "right")
        app.context.close()
        runs.append((loading, in_page, seconds(subprocess.run, command, capture_output=True)))
    loading, in_page, native = map(statistics.median, zip(*runs, strict=True))
    times = " | ".join(f"{one:.1f} s" for one in (loading, in_page, native))
    return f"| {name}, {kind} | {times} | {in_page / native:.1f} |"


if __name__ == "__main__":
    print("| submission | loading | the page | the command | ratio |\n|---|---|---|---|---|")
    with sync_playwright() as playwright, web_page.served() as address:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, solution in web_page.SOLUTIONS.items():
            for kind, changes in {"right": [], "wrong": [web_page.CHANGES[name]["wrong"]]}.items():
                with tempfile.TemporaryDirectory() as scratch:
                    folder = planting.planted(Path(scratch, "work"), *changes, solution=solution)
                    print(row(browser, address, name, kind, folder), flush=True)
