"""Asking a player something within a time limit, wherever the player is."""

import abc
import os
import queue
import threading
import traceback
from collections.abc import Sequence
from typing import Any

from tilerules._text import clipped, one_line
from tilerules.referee._players import as_player


class Forfeit(Exception):
    """A player gave no answer. `reason` is "crash", "timeout", "hang_up" or "unreadable"."""

    def __init__(self, reason: str, message: str) -> None:
        self.reason, self.message = reason, clipped(one_line(message), 300)

    @staticmethod
    def late(timeout: float | None) -> "Forfeit":
        return Forfeit("timeout", f"it did not answer within {timeout:g} s")


class Seat(abc.ABC):
    """A player as the referee knows it."""

    # What went wrong when it was asked its name. It loses its place in its first game for that.
    early_forfeit: Forfeit | None = None

    @abc.abstractmethod
    def ask(self, call: str, arguments: Sequence[object], timeout: float | None) -> Any:
        """The answer to a call of the protocol. It raises `Forfeit` if there is none."""

    def dismiss(self) -> None:  # noqa: B027
        """It will be asked nothing more."""

    def name(self, timeout: float | None) -> str:
        """Empty if it gives none."""
        try:
            name = self.ask("get-name", (), timeout)
            if not isinstance(name, str):
                raise Forfeit("unreadable", f"its name must be a str, not {type(name).__name__}")
        except Forfeit as forfeit:
            self.early_forfeit = forfeit
            self.dismiss()
            return ""
        return name


class _Local(Seat):
    def __init__(self, player: Any) -> None:
        self._player = player

    def _call(self, call: str, arguments: Sequence[object]) -> Any:
        try:
            return getattr(self._player, call.replace("-", "_"))(*arguments)
        except (Exception, SystemExit) as error:
            last = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{os.path.basename(last.filename)}, line {last.lineno}"
            return Forfeit("crash", f"in {where}, it raised {type(error).__name__}: {error}")

    def ask(self, call: str, arguments: Sequence[object], timeout: float | None) -> Any:
        answers: queue.SimpleQueue[Any] = queue.SimpleQueue()
        if timeout is None:
            answers.put(self._call(call, arguments))
        else:
            # Python cannot stop a thread, so one that is late is left to itself.
            threading.Thread(
                target=lambda: answers.put(self._call(call, arguments)), daemon=True
            ).start()
        try:
            answer = answers.get(timeout=timeout)
        except queue.Empty:
            raise Forfeit.late(timeout) from None
        if isinstance(answer, Forfeit):
            raise answer
        return answer


def seat_for(player: Any, seed: int) -> Seat:
    return player if isinstance(player, Seat) else _Local(as_player(player, seed))
