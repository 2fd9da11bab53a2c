"""Asking a player something within a time limit, wherever the player is."""

import abc
import contextlib
import ctypes
import functools
import os
import queue
import threading
import time
import traceback
import weakref
from collections.abc import Callable, Sequence
from typing import Any, ClassVar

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


class _Overdue(BaseException):
    """Ends a player's call whose time is up."""


class _Call(threading.Thread):
    """A call of a Python player, which is stopped if it is late."""

    # Late calls that would not stop. They take their turns at the interpreter with everyone else.
    stragglers: ClassVar[weakref.WeakSet["_Call"]] = weakref.WeakSet()

    def __init__(self, work: Callable[[], Any]) -> None:
        super().__init__(daemon=True)
        self._work, self._answers = work, queue.SimpleQueue[Any]()

    def run(self) -> None:
        with contextlib.suppress(_Overdue):
            self._answers.put(self._work())

    def answer(self, timeout: float) -> Any:
        self.start()
        began, worked = time.monotonic(), time.process_time()
        with contextlib.suppress(queue.Empty):
            return self._answers.get(timeout=timeout)
        # Stragglers that sleep hold nobody up.
        is_busy = time.process_time() - worked > (time.monotonic() - began) / 10
        rivals = sum(call.is_alive() for call in list(self.stragglers)) if is_busy else 0
        with contextlib.suppress(queue.Empty):
            return self._answers.get(timeout=timeout * rivals)
        self._interrupt()
        return Forfeit.late(timeout)

    def _interrupt(self) -> None:
        """It takes effect at the call's next line of Python, unless the player catches it."""
        thread, error = ctypes.c_ulong(self.ident or 0), ctypes.py_object(_Overdue)
        if self._answers.empty():
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)
        self.stragglers.add(self)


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
        work = functools.partial(self._call, call, arguments)
        answer = work() if timeout is None else _Call(work).answer(timeout)
        if isinstance(answer, Forfeit):
            raise answer
        return answer


def seat_for(player: Any, seed: int) -> Seat:
    return player if isinstance(player, Seat) else _Local(as_player(player, seed))
