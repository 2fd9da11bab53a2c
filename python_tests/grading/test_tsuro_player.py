"""The network player's grader on right, wrong and broken programs."""

import io
import socket
import sys

import pytest

from helpers import TILERULES, cli, command
from planting import SOLUTIONS
from tilerules.grading import grade_tsuro_player

MANY = "many games on one connection"

# name: the text to replace, its replacement, a check that it costs, one that it does not, and
# words of the report.
FAULTS = {
    "a taken start": (
        " if [0, along] not in taken",
        "",
        "place-pawn: one that is free",
        "place-pawn: a start mark",
        "is taken",
    ),
    "an inner start": ("<n>0</n>", "<n>1</n>", "place-pawn: a start mark", "get-name", "the edge"),
    "no turning": (
        "(0, 2, 4, 6)",
        "(0,)",
        "play-turn: a tile that must be turned",
        "play-turn: a tile of the hand",
        "<play-turn>",
    ),
    "no move when all lose": (
        "(safe or faces)",
        "safe",
        "play-turn: every move loses",
        "play-turn: the only safe tile",
        "IndexError",
    ),
    "the first colour kept": (
        "= call[0].text",
        "= color or call[0].text",
        MANY,
        "get-name",
        "on this connection",
    ),
    "one game only": (
        'b"\\n")\n',
        'b"\\n")\n        if call.tag == "end-game":\n            return\n',
        MANY,
        "whole games",
        "hung up",
    ),
    "a bare name": ("<player-name>first", "first", "get-name", "whole games", "cannot be read"),
}


def program(folder, old="", new=""):
    text = (SOLUTIONS / "tsuro_player.py").read_text()
    assert not old or text.count(old) == 1
    (folder / "player.py").write_text(text.replace(old, new))
    return [sys.executable, "-I", "-S", str(folder / "player.py")]


def test_right_players_pass(tmp_path):
    assert grade_tsuro_player(program(tmp_path), seed=1).score == 1
    ours = [*TILERULES, "tsuro", "player", "--bot", "random", "--host={host}", "--port={port}"]
    assert grade_tsuro_player(ours, only=["place-pawn: one*", MANY]).passed


def test_a_fixed_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    fixed = program(tmp_path, "sys.argv[-1]", str(port))
    assert grade_tsuro_player(fixed, port=port, only=["get-name", MANY]).score == 1


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_costs_its_check_and_has_a_repro(tmp_path, name, monkeypatch):
    old, new, lost, kept, words = FAULTS[name]
    faulty = program(tmp_path, old, new)
    report = grade_tsuro_player(faulty, only=[lost, kept])
    (failed,) = (check for check in report.checks if not check.passed)
    assert failed.name == lost
    assert words in failed.message
    assert cli("tsuro", "ask", "--", *faulty, input=failed.repro).returncode == 1
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(failed.repro.encode())))
    assert command("tsuro", "ask", "--", *program(tmp_path)).returncode == 0


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("\nmain()", "\nraise KeyError('lost')", "KeyError: 'lost'"),
        ("\nmain()", "\nwhile True: pass", "before it had connected"),
        (
            '.encode() + b"\\n")',
            ".encode()[:9])\n        while True: pass",
            "It had sent only '<player-n'",
        ),
    ],
)
def test_a_broken_player_is_told_why(tmp_path, old, new, words):
    # One that never connects has nothing to get done in time, and is waited out twice.
    timeout = 0.02 if "connected" in words else 0.1
    report = grade_tsuro_player(program(tmp_path, old, new), only=["get-name"], timeout=timeout)
    assert report.score == 0
    assert words in report.checks[0].message
