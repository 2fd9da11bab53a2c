"""Network players that go wrong in each way."""

import contextlib
import re
import socket
import threading

from tilerules import _native, referee, tsuro


def _held(hand):
    return {face for tile in hand for face in tile.rotations()}


def cheat(reason, player, call, arguments):
    """An answer that breaks this rule, if this call gives the chance."""
    if call == "place-pawn" and reason == "inner_start":
        return 2, 3, 4
    if call == "place-pawn" and reason == "taken_start":
        return next(iter(arguments[0].pawns.values()), None)
    if call == "play-turn" and reason == "not_in_hand":
        return next(tile for tile in tsuro.TILES if tile not in _held(arguments[1]))
    if call == "play-turn" and reason == "self_elimination":
        losing = _held(arguments[1]) - set(player.legal_moves(*arguments[:2]))
        return min(losing, key=str, default=None)
    return None


def _flood(connection, start, more):
    connection.sendall(start)
    while True:
        connection.sendall(more * 10_000)


CHEATS = ["inner_start", "taken_start", "not_in_hand", "self_elimination"]
# name: the reason that it earns, and what it does instead of a reply.
MISHAPS = {
    "hang up": ("hang_up", lambda connection: connection.shutdown(socket.SHUT_RDWR)),
    "words": ("unreadable", lambda connection: connection.sendall(b"Exception in thread\n")),
    "wrong reply": ("unreadable", lambda connection: connection.sendall(b"<get-name/>")),
    "not UTF-8": ("unreadable", lambda connection: connection.sendall(b"<tile>\xff</tile>")),
    "flood": ("unreadable", lambda connection: _flood(connection, b"<tile>", b"<connect>")),
    "flood of spaces": ("unreadable", lambda connection: _flood(connection, b"", b" \n")),
    "half a message": ("timeout", lambda connection: connection.sendall(b"<tile><conn")),
    "silence": ("timeout", lambda connection: None),
}


class Rogue(threading.Thread):
    """Plays fairly until call number `after`, and then goes wrong at its first chance.

    `went_wrong` is that call's name, and `heard_after` counts the calls that came later.
    """

    def __init__(self, address, fault=None, after=0, seed=0, name="rogue", dress=str.encode):
        super().__init__(daemon=True)
        self.connection = socket.create_connection(address)
        self.fault, self.after, self.dress = fault, after, dress
        self.player = referee.RandomPlayer(seed)
        self.player.get_name = lambda: name
        self.heard, self.went_wrong, self.heard_after = [], None, 0
        self.start()

    @property
    def reason(self):
        return MISHAPS[self.fault][0] if self.fault in MISHAPS else self.fault

    def run(self):
        with self.connection, self.connection.makefile("rb") as lines, contextlib.suppress(OSError):
            for line in lines:
                self.heard_after += bool(self.went_wrong)
                self.heard.append(line.decode())
                self._answer(*_native.read_call(line), len(self.heard) > self.after)

    def _answer(self, call, arguments, is_due):
        if is_due and self.fault in MISHAPS:
            self.went_wrong = call
            MISHAPS[self.fault][1](self.connection)
            return
        answer = getattr(self.player, call.replace("-", "_"))(*arguments)
        if is_due and (wrong := cheat(self.fault, self.player, call, arguments)):
            self.went_wrong, answer = call, wrong
        self.connection.sendall(self.dress(_native.write_reply(call, answer) + "\n"))


def check_game(faults, seed, timeout):
    """Referees a `Rogue` for each `(fault, after)`, and checks the result against what they did."""
    with referee.Server(0) as server:
        rogues, seats = [], []
        for seat, (fault, after) in enumerate(faults):
            rogues.append(Rogue(server.address, fault, after, seed + seat, f"rogue {seat}"))
            seats.append(server.accept())
        result = referee.play_game(seats, seed=seed, timeout=timeout)
    for rogue in rogues:
        rogue.join(30)
        assert not rogue.is_alive()
        assert not rogue.heard_after
        calls = " ".join(re.match(r"<([a-z-]+)>", line)[1] for line in rogue.heard)
        whole = re.fullmatch("get-name initialize place-pawn( play-turn)* end-game", calls)
        assert whole or rogue.went_wrong
    seated = list(zip(tsuro.COLORS, rogues, strict=False))
    done = {(color, one.went_wrong, one.reason) for color, one in seated if one.went_wrong}
    assert {(fault.color, fault.call, fault.reason) for fault in result.faults} == done
    game = tsuro.Game.from_json(result.game.to_json())
    assert game.is_over
    assert game == result.game
    assert '"forced"' not in game.to_json()
    assert result.winners == [
        name
        for name, rogue, share in zip(result.names, rogues, game.results, strict=True)
        if share and rogue.went_wrong in (None, "end-game")
    ]
    return result
