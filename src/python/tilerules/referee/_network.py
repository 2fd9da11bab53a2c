"""Both ends of the course's protocol over TCP."""

from __future__ import annotations

import contextlib
import socket
import time
from collections.abc import Iterator, Sequence
from typing import Any

from tilerules import _checked, _native
from tilerules._errors import FormatError
from tilerules.referee._players import as_player
from tilerules.referee._seats import Forfeit, Seat
from tilerules.referee._wire import Wire

LOOPBACK, USUAL_PORT = "127.0.0.1", 12345
# Windows sees Ctrl-C only between waits.
_WAIT_SECONDS = 0.2


class Remote(Seat):
    """A player at the other end of a connection."""

    def __init__(self, wire: Wire) -> None:
        self.wire = wire

    def ask(self, call: str, arguments: Sequence[object], timeout: float | None) -> Any:
        deadline = time.monotonic() + (timeout or float("inf"))
        try:
            self.wire.send(_native.write_call(call, arguments), timeout)
            while (left := deadline - time.monotonic()) > 0:
                if message := self.wire.poll(min(left, _WAIT_SECONDS)):
                    return _native.read_reply(call, message)
        except FormatError as error:
            raise Forfeit("unreadable", str(error)) from None
        except TimeoutError:
            pass
        except OSError:
            raise Forfeit("hang_up", "its connection was closed") from None
        raise Forfeit.late(timeout)

    def dismiss(self) -> None:
        self.wire.close()


@contextlib.contextmanager
def _naming(action: str, host: str, port: int) -> Iterator[None]:
    """Puts the address into an error of the system's."""
    try:
        yield
    except UnicodeError:
        raise OSError(f"cannot {action} {host!r}: that is not a valid host name") from None
    except OSError as error:
        raise type(error)(f"cannot {action} {host}:{port}: {error.strerror or error}") from None


class Server:
    """A server that network players connect to.

    By default, only programs on this computer can connect. Another `host` lets others in, and the
    protocol has no authentication. Port 0 picks a free port, and `address` is the `(host, port)`.
    Leaving a `with` block closes every connection. See `connect` for a whole game.

    >>> from tilerules.referee import Server
    >>> with Server(port=0) as server:
    ...     host, port = server.address
    >>> host
    '127.0.0.1'
    """

    def __init__(self, port: int = USUAL_PORT, host: str = LOOPBACK) -> None:
        port = _checked.whole_number(port, "port", 0, 65535)
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with _naming("listen on", host, port):
            self._socket = socket.create_server((host, port), family=family, backlog=1024)
        self._joined: list[Remote] = []
        self.address: tuple[str, int] = self._socket.getsockname()[:2]

    def _poll(self, seconds: float) -> Remote | None:
        self._socket.settimeout(seconds)
        with contextlib.suppress(TimeoutError, ConnectionError):
            self._joined.append(Remote(Wire(self._socket.accept()[0])))
            return self._joined[-1]
        return None

    def accept(self) -> Any:
        """Waits for the next player, and returns it for `play_game` or `tournament`."""
        while not (player := self._poll(_WAIT_SECONDS)):
            pass
        return player

    def stop_listening(self) -> None:
        """Refuses any more players. Without this, a player that connects later waits for ever."""
        self._socket.close()

    def close(self) -> None:
        """Stops listening, and closes the connection to every player."""
        self.stop_listening()
        for player in self._joined:
            player.dismiss()

    def __enter__(self) -> Server:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _calls(wire: Wire) -> Iterator[tuple[str, tuple[Any, ...]]]:
    try:
        while True:
            if message := wire.poll(_WAIT_SECONDS):
                yield _native.read_call(message)
    except ConnectionError:
        return
    except FormatError as error:
        raise FormatError(f"the referee's message cannot be read: {error}") from None


def connect(player: Any, port: int = USUAL_PORT, host: str = LOOPBACK) -> list[bool | None]:
    """Connects a player or a bot to a referee, and plays until the referee disconnects.

    Returns a list with one item for each game: True if the player won, False if it did not, and
    None if the referee did not announce the end of that game.

    >>> from concurrent.futures import ThreadPoolExecutor
    >>> from tilerules.referee import RandomPlayer, Server, connect, play_game
    >>> with ThreadPoolExecutor() as pool, Server(port=0) as server:
    ...     won = pool.submit(connect, RandomPlayer(seed=1), port=server.address[1])
    ...     result = play_game([server.accept(), RandomPlayer(seed=2)], seed=3)
    >>> won.result()
    [False]
    """
    player, port = as_player(player), _checked.whole_number(port, "port", 1, 65535)
    won, color = list[bool | None](), ""
    with _naming("connect to", host, port):
        wire = Wire(socket.create_connection((host, port)))
    with contextlib.closing(wire):
        for call, arguments in _calls(wire):
            if call == "initialize":
                color = arguments[0]
                won.append(None)
            elif call == "end-game" and won:
                won[-1] = color in arguments[1]
            reply = _native.write_reply(call, getattr(player, call.replace("-", "_"))(*arguments))
            with contextlib.suppress(ConnectionError):
                wire.send(reply, None)
    return won
