"""Messages over a socket. Bytes are read only while a message is wanted, so a flood waits in the
system's buffers and not in ours."""

import contextlib
import socket

from tilerules import _native

_CHUNK_BYTES = 1 << 14


class Wire:
    def __init__(self, connection: socket.socket) -> None:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket = connection
        self._received = b""

    @property
    def pending(self) -> bytes:
        """What has come of the next message."""
        return self._received.strip()

    def send(self, line: str, seconds: float | None) -> None:
        self._socket.settimeout(seconds)
        self._socket.sendall(line.encode() + b"\n")

    def poll(self, seconds: float) -> bytes | None:
        """The next message, if it is whole after at most one more read, of at most that long.

        It raises ConnectionError if the other side has gone, and FormatError for nonsense.
        """
        if not (span := _native.message_span(self._received)):
            self._socket.settimeout(seconds)
            with contextlib.suppress(TimeoutError):
                if not (chunk := self._socket.recv(_CHUNK_BYTES)):
                    raise ConnectionError("the connection was closed")
                self._received += chunk
            if not (span := _native.message_span(self._received)):
                return None
        message, self._received = self._received[span[0] : span[1]], self._received[span[1] :]
        return message

    def close(self) -> None:
        # With a line end still unread, closing would reset the connection instead of ending it.
        with contextlib.suppress(OSError):
            self._socket.settimeout(0)
            self._socket.recv(_CHUNK_BYTES)
        self._socket.close()
