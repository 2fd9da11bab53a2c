"""The built web page, served by a plain file server."""

import contextlib
import functools
import http.server
import threading

from helpers import ROOT, unless_ci_skip
from planting import NEVER_ENDS, TAKES_FILLED

_RECURSIVE_EQ = "class Knot:\n    def __eq__(self, other):\n        return self == other\n\n\n"

# For each assignment, its right solution and some changes to it.
SOLUTIONS = {"carcassonne": "plain", "scoring": "scoring_flood", "tsuro-python": "tsuro_plain"}
CHANGES = {
    "carcassonne": {
        "wrong": ("*behind[::-1], ", ""),
        "hanging": NEVER_ENDS,
        "crashing": (TAKES_FILLED[0], "self.tiles[9, 9] if (x, y) in self.tiles else not sides"),
    },
    "scoring": {
        "wrong": ("2 * pennants", "0"),
        "hanging": ("def score_final(self):", "def score_final(self):\n        while True: pass"),
        "crashing": (
            "def majority(players):",
            "import sys\nsys.setrecursionlimit(10**6)\ndef majority(_):\n    return majority([])",
        ),
    },
    "tsuro-python": {
        "wrong": ("return all(", "return any("),
        "hanging": ("def deal(pile, hands, order):", "def deal(*_):\n    while True: pass"),
        "crashing": ("def dragon_seat(players):", "def dragon_seat(players):\n    exit()"),
    },
}


def in_trace_city(line):
    """A change to the tracing solution, after which trace_city begins with this line."""
    start = "    def trace_city(self, x, y, side):\n"
    return start, f"{start}        {line}\n"


RUNAWAY_EQ = (("def beyond(", f"{_RECURSIVE_EQ}def beyond("), in_trace_city("Knot() == Knot()"))


class _Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextlib.contextmanager
def served():
    """The page's address."""
    if not (ROOT / "site" / "app" / "index.html").is_file():
        unless_ci_skip("the page is not built; run make web")
    handler = functools.partial(_Quiet, directory=ROOT / "site")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/app/"
        finally:
            server.shutdown()


class App:
    """The page in a new browser profile. It notes each request but a GET of its own files."""

    def __init__(self, browser, address, **options):
        self.address, self.strays = address, []
        self.context = browser.new_context(**options)
        self.context.set_default_timeout(200_000)
        self.context.route("**/*", self._route)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.strays.append(str(error)))
        # The page's own policy blocks a request before it is made, and says so here.
        self.page.on(
            "console", lambda line: "Policy" in line.text and self.strays.append(line.text)
        )

    def _route(self, route):
        request = route.request
        if request.url.startswith((self.address, "blob:")) and request.method == "GET":
            route.continue_()
        else:
            self.strays.append(request.url)
            route.abort()

    def open(self, rest=""):
        self.page.goto(self.address + rest)
        self.page.wait_for_selector("main > div:visible")
        return self.settle()

    def settle(self):
        """Waits until the screen has nothing to do, and gives what it says of that."""
        self.page.wait_for_selector("main > div:visible .activity progress", state="hidden")
        return self.page.inner_text("main > div:visible .activity")

    def choose(self, *paths):
        self.page.set_input_files("input[type=file]", paths)
        return self.settle()

    def drop(self, *paths):
        """As from a file manager, which Playwright's own dragging cannot do."""
        data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
        event = {"x": 99, "y": 99, "data": data}
        session = self.context.new_cdp_session(self.page)
        with self.page.expect_event("console"):
            self.page.evaluate(
                "new MutationObserver((_, own) => (own.disconnect(), console.log('taken')))"
                ".observe(document.querySelector('#files ul'), {childList: true})"
            )
            for kind in ("dragEnter", "dragOver", "drop"):
                session.send("Input.dispatchDragEvent", event | {"type": kind})
        return self.settle()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        return self.settle()

    def act(self, selector):
        """Clicks in a widget, and waits for its next drawing."""
        drawing = self.page.get_attribute("[data-drawing]:visible", "data-drawing")
        self.page.locator(f"{selector}:visible").first.click()
        self.page.wait_for_selector(f'[data-drawing]:not([data-drawing="{drawing}"]):visible')

    @property
    def text(self):
        return self.page.inner_text("main")
