"""The page's requests, without a browser."""

import builtins
import json
import re
import sys
from html import unescape
from urllib.parse import parse_qsl

import pytest

from helpers import run
from in_process import in_process
from planting import planted
from tilerules._web import checking, server
from tilerules.carcassonne import Game
from tilerules.grading import load_assignment
from web_page import CHANGES, in_trace_city


class Ended(KeyboardInterrupt):
    """The page has ended this Python."""


def ask(folder, do, **request):
    """All the messages. A solution calls `mishap(cause)` where a real one would have it."""
    messages, mishaps = [], []

    def mishap(cause):
        watch = next(one["watch"] for one in reversed(messages) if "watch" in one)
        mishaps.append(watch | {"cause": cause})
        raise Ended

    builtins.mishap = mishap
    try:
        while True:
            python = server.Server(str(folder), lambda text: messages.append(json.loads(text)))
            try:
                python.serve(json.dumps({"do": do, "mishaps": mishaps, **request}))
                return messages
            except Ended:
                assert len(mishaps) < 20
    finally:
        del builtins.mishap


@pytest.fixture(autouse=True)
def as_in_a_browser(monkeypatch):
    def read_link(query, real=checking.read_link):
        assignment, points = real(query)
        return in_process(assignment), points

    monkeypatch.setattr(checking, "read_link", read_link)


@pytest.mark.parametrize(
    ("cause", "words"),
    [("time", "time limit of 10 s"), ("memory", "limit of 1024 MB"), ("died", "Python crash")],
)
def test_a_mishap_is_charged_to_its_call_and_the_rest_is_graded(cause, words, tmp_path):
    change = in_trace_city(f"len(self.tiles) > 2 and mishap({cause!r})")
    query = "only=trace_city: open cities&only=get"
    result = ask(planted(tmp_path, change), "check", query=query)[-1]["result"]
    assert "1 of 2 checks passed" in result["summary"]
    assert re.search(rf"\.trace_city\(.*{words}", result["page"])


def test_a_mishap_that_comes_only_once_costs_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(builtins, "stalls", ["time"], raising=False)
    folder = planted(tmp_path, in_trace_city("stalls and mishap(stalls.pop())"))
    messages = ask(folder, "check", query="only=trace_city: open cities")
    assert "100.0%" in messages[-1]["result"]["summary"]
    assert builtins.stalls == []
    assert [one["progress"] for one in messages if "progress" in one][-1] == [1, 1]


def test_a_raised_limit_on_recursion_still_ends_in_its_error(tmp_path):
    raised = "def beyond(", "import sys\nsys.setrecursionlimit(10**6)\ndef beyond("
    folder = planted(tmp_path, raised, in_trace_city("return self.trace_city(x, y, side)"))
    (check,) = load_assignment("carcassonne", only="trace_city: open cities").grade(folder).failures
    assert "trace_city keeps calling itself" in check.headline
    before = sys.getrecursionlimit(), sys.setrecursionlimit
    page = ask(folder, "check", query="only=trace_city: open cities")[-1]["result"]["page"]
    assert check.headline in page
    assert (sys.getrecursionlimit(), sys.setrecursionlimit) == before


def test_a_fault_that_costs_many_checks_is_told_before_their_list(tmp_path):
    folder = planted(tmp_path, ("def get(self, x, y):", "def get(self, x, y)"))
    page = ask(folder, "check", query="part=long-a")[-1]["result"]["page"]
    assert page.index("hit a syntax error") < page.index("<table>")


def test_each_failed_trace_links_to_an_editor_that_shows_it(tmp_path):
    folder = planted(tmp_path, CHANGES["carcassonne"]["wrong"], in_trace_city("return 0, set()"))
    query = "only=trace_*: open*&only=*closed*"
    page = ask(folder, "check", query=query)[-1]["result"]["page"]
    links = re.findall(r'href="#(screen[^"]*)', page)
    assert len(links) > 2
    for link in links:
        state = dict(parse_qsl(unescape(link)))
        drawing = ask(folder, "explore", state=state, action="compare", is_new=True)[-2]
        assert re.search("Your trace_(road|city) differs", drawing["drawing"])
        assert drawing["state"]["map"] == state["map"]


@pytest.mark.parametrize("spot", ["1", "9 9 top", "0 0 up", "0 0 top 1 2", f"{10**30} 0 top"])
def test_a_spot_that_is_not_on_the_map_is_refused(spot, tmp_path):
    state = {"map": "D0", "spot": spot}
    (message,) = ask(tmp_path, "explore", state=state, action="compare", is_new=True)
    assert "has no spot" in message["error"]


def test_a_game_goes_on_from_its_state_in_a_new_python(tmp_path):
    state = {"kind": "carcassonne", "players": ["Greedy", "Person"], "expansions": ["abbot"]}
    state["name_tiles"] = False
    for _ in range(2):
        state |= ask(tmp_path, "play", state=state, action="look", is_new=False)[-2]["state"]
        game = Game.from_json(state["saved"])
        assert (len(game.history), game.rules.expansions) == (1, ("abbot",))


def test_the_form_offers_each_part():
    _, part, only_new = checking.settings_form("part=Short-B")
    assert (part["value"], "choices" in only_new) == ("short-b", False)
    assert all(load_assignment("carcassonne", part=name) for name, _ in part["choices"][1:])


def test_the_page_imports_nothing_that_a_browser_lacks():
    code = (
        "import sys; import tilerules._web.server\n"
        "from tilerules._web.links import ASSIGNMENTS, read_link\n"
        "for name in ASSIGNMENTS: read_link(f'assignment={name}')\n"
        "print({'anywidget', 'numpy', 'psutil', 'tilerules.course'} & sys.modules.keys())"
    )
    assert run(sys.executable, "-c", code).stdout == "set()\n"
