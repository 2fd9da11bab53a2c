"""The referee and our player over loopback, and their commands."""

import json
import os
import re
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from helpers import TILERULES, cli, command, needs_cases, outside_cases
from planting import written
from rogues import CHEATS, MISHAPS, Rogue, check_game
from tilerules import FormatError, _native, bots, referee, tsuro
from tilerules.referee import _network

TRANSCRIPTS = outside_cases("tsuro_transcripts.jsonl.gz")


@pytest.mark.parametrize("fault", CHEATS)
def test_each_kind_of_cheating(fault):
    result = check_game([(None, 0), (fault, 0), (None, 0)], seed=1, timeout=30)
    assert [found.reason for found in result.faults] == [fault]


def skip_the_waits(fault, monkeypatch):
    """The referee's clock jumps a minute ahead whenever a player stalls in this way."""
    (reason, stall), jumps = MISHAPS[fault], []

    def stall_for_a_minute(connection):
        stall(connection)
        jumps.append(60)

    clock = SimpleNamespace(monotonic=lambda: time.monotonic() + sum(jumps))
    monkeypatch.setitem(MISHAPS, fault, (reason, stall_for_a_minute))
    monkeypatch.setattr(_network, "time", clock)
    monkeypatch.setattr(_network, "_WAIT_SECONDS", 0.02)


@pytest.mark.parametrize("fault", MISHAPS)
def test_each_mishap_at_each_call(fault, monkeypatch):
    if MISHAPS[fault][0] == "timeout":
        skip_the_waits(fault, monkeypatch)
    # Names are asked all at once, so a jump of the clock would also hit a player who answers.
    for afters, calls in (
        ((0, 0), ["get-name", "get-name"]),
        ((1, 2, 3), ["initialize", "place-pawn", "play-turn"]),
    ):
        result = check_game([(fault, after) for after in afters], seed=1, timeout=30)
        assert [found.call for found in result.faults] == calls


def test_a_stalled_player_is_late_by_the_real_clock():
    result = check_game([("silence", 0), ("half a message", 0)], seed=1, timeout=0.05)
    assert [found.reason for found in result.faults] == ["timeout", "timeout"]


@pytest.mark.parametrize(
    "dress",
    [
        lambda line: line.strip().encode(),
        lambda line: line.replace("><", ">\r\n  <").encode(),
        lambda line: re.sub(r"<(\w+)></\1>", r"<\1/>", line).encode("utf-8-sig"),
        lambda line: f'<?xml version="1.0"?>\n<!-- mine -->{line}\n\n'.encode(),
    ],
)
def test_replies_are_read_generously_and_calls_written_strictly(dress):
    with referee.Server(0) as server:
        rogue = Rogue(server.address, name="Zoë <b> & co", dress=dress)
        results = list(referee.tournament([server.accept(), bots.Random()], 2, seed=0, timeout=30))
    assert [result.faults for result in results] == [[], []]
    assert results[0].names[0] == "Zoë <b> & co"
    assert all(re.fullmatch(r"(</?[a-z-]+>\w*)+\n", line) for line in rogue.heard)


def test_our_player_hears_who_won():
    with ThreadPoolExecutor() as pool, referee.Server(0) as server:
        won = pool.submit(referee.connect, bots.Greedy(), server.address[1])
        results = list(referee.tournament([server.accept(), bots.Random()], 6, seed=0, timeout=30))
    assert won.result() == ["Greedy" in result.winners for result in results]


def answers_to(calls, player):
    """Our player's replies to these bytes, which are sent in small pieces."""
    replies = []
    with ThreadPoolExecutor() as pool, socket.create_server(("127.0.0.1", 0)) as server:
        playing = pool.submit(referee.connect, player, server.getsockname()[1])
        with server.accept()[0] as connection, connection.makefile("rb") as lines:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            for call in calls:
                for first in range(0, len(call), 500):
                    connection.sendall(call[first : first + 500])
                replies.append(lines.readline())
    playing.result()
    return replies


def test_a_referee_that_talks_nonsense():
    with pytest.raises(FormatError, match="the referee's message cannot be read"):
        answers_to([b"HTTP/1.1 400\r\n"], bots.Random())


def check_legal(calls, replies):
    for line, reply in zip(calls, replies, strict=True):
        call, arguments = _native.read_call(line)
        answer = _native.read_reply(call, reply)
        if call == "initialize":
            color = arguments[0]
            assert color in arguments[1]
        elif call == "place-pawn":
            assert answer in arguments[0].free_start_marks()
        elif call == "play-turn":
            assert tsuro.legal_play(tsuro.Player(color, arguments[1]), arguments[0], answer)


@needs_cases
@pytest.mark.parametrize("record", TRANSCRIPTS, ids=lambda record: record["role"])
def test_outside_programs_are_read_and_answered(record):
    calls, replies = ([pair[side].encode() for pair in record["messages"]] for side in (0, 1))
    for message in *calls, *replies:
        assert message[slice(*_native.message_span(message))] == message.strip()
    check_legal(calls, replies)
    for player in referee.MostSymmetric(0), bots.Search(iterations=10):
        check_legal(calls, answers_to(calls, player))


def test_the_commands_play_a_tournament(tmp_path):
    options = ["--remote", "2", "--bots", ",".join(["random", "Most Symmetric"] * 4), "--port", "0"]
    options += ["--games", "2", "--seed", "1", "--timeout", "60", "--json", "all.json"]
    words = [*TILERULES, "tsuro", "referee", *options, "--replays", "games"]
    with subprocess.Popen(words, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        port = re.fullmatch(r"listening on 127\.0\.0\.1:(\d+)\n", process.stdout.readline())[1]
        Rogue(("127.0.0.1", int(port)), "not_in_hand", name="a\x9b2Jb")
        player = cli("tsuro", "player", "--port", port, "--bot", "greedy", "--name", "Ada")
        output = process.stdout.read()
    assert (process.returncode, player.returncode) == (0, 0)
    assert re.fullmatch(r"won \d of 2 games\n", player.stdout)
    assert "\x9b" not in output
    assert output.splitlines()[-1].endswith("(dropped: not_in_hand)")
    saved = json.loads((tmp_path / "all.json").read_text())
    assert len({row["name"] for row in saved["standings"]}) == 10
    assert [len(game["players"]) for game in saved["games"]] == [5, 5, 5, 4]
    last = tsuro.Game.from_json((tmp_path / "games" / "game-004.json").read_text())
    assert last == tsuro.Game.from_json(json.dumps(saved["games"][3]["game"]))
    blue = saved["games"][3]["players"]["blue"]
    assert f"blue is {blue}," in (tmp_path / "games" / "game-004.html").read_text("utf-8")


@pytest.mark.skipif(os.name != "posix", reason="Windows has no SIGTERM to catch")
def test_the_referee_saves_on_sigterm_and_keeps_an_earlier_tournament(tmp_path):
    written(tmp_path, {"all.json": "earlier", "games/game-900.json": "earlier"})
    options = ["--remote", "0", "--port", "0", "--games", "100000"]
    words = [*TILERULES, "tsuro", "referee", *options, "--json", "all.json", "--replays", "games"]
    with subprocess.Popen(words, cwd=tmp_path, stdout=subprocess.PIPE) as process:
        for _ in range(6):
            process.stdout.readline()
        process.terminate()
        process.communicate(timeout=60)
    assert json.loads((tmp_path / "all.json").read_text())["games"]
    for name in ("all-earlier-1.json", "games/earlier-1/game-900.json"):
        assert (tmp_path / name).read_text() == "earlier"


def test_the_commands_name_what_is_wrong():
    with referee.Server(0) as server:
        port = str(server.address[1])
        taken = command("tsuro", "referee", "--remote", "1", "--port", port)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        refused = command("tsuro", "player", "--port", str(deaf.getsockname()[1]))
    unknown = command("tsuro", "referee", "--remote", "0", "--port", "0", "--bots", "best")
    assert (taken.returncode, refused.returncode, unknown.returncode) == (2, 2, 2)
    assert f"cannot listen on 127.0.0.1:{port}" in taken.stderr
    assert "cannot connect to 127.0.0.1" in refused.stderr
    assert "no bot is called 'best'" in unknown.stderr
