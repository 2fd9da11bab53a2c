"""The page's requests, and the messages that go back. Both are JSON.

A request names a method of `Server` in `do`, and has its arguments and `mishaps` for the watchdog.
Its last message has a `result` or an `error`. Before it may come `progress`, a `drawing` with the
`state` from which its view can be made again, or the watchdog's `watch`.
"""

import json
import os
from collections.abc import Callable
from typing import Any, TypeVar

from tilerules import _progress
from tilerules._errors import RulesError
from tilerules._views.view import View
from tilerules._web import checking, editing, games
from tilerules.grading._running.watchdog import Watchdog

AnyView = TypeVar("AnyView", bound=View)


class Server:
    """The page keeps the user's files in `folder`."""

    def __init__(self, folder: str, send: Callable[[str], object]) -> None:
        self._folder, self._send_text = folder, send
        self._view: View | None = None

    def _send(self, **message: object) -> None:
        self._send_text(json.dumps(message))

    def serve(self, text: str) -> None:
        request = json.loads(text)
        watchdog = Watchdog(lambda watch: self._send(watch=watch), request.pop("mishaps", ()))
        token = _progress.listener.set(lambda *counts: self._send(progress=counts))
        try:
            with watchdog.on_duty():
                result = getattr(self, request.pop("do"))(**request)
        except RulesError as error:
            self._send(error=str(error).replace(os.path.join(self._folder, ""), ""))
        else:
            self._send(result=result)
        finally:
            _progress.listener.reset(token)

    settings_form = staticmethod(checking.settings_form)
    prepare = staticmethod(checking.prepare)
    game_form = staticmethod(games.game_form)

    def check(self, query: str) -> dict[str, str]:
        return checking.check(query, self._folder)

    def replay(self, name: str, analyse: bool) -> dict[str, Any]:
        return games.replay(os.path.join(self._folder, name), analyse=analyse)

    def explore(self, state: dict[str, Any], action: str, is_new: bool) -> None:
        if is_new or not self._view:
            solution = self._folder if os.listdir(self._folder) else None
            self._host(editing.editor_of(state, solution), editing.editor_state)
        self._act(action)

    def play(self, state: dict[str, Any], action: str, is_new: bool) -> None:
        if is_new or not self._view:
            self._host(games.table_of(state), games.table_state)
        self._act(action)

    def _host(self, view: AnyView, state_of: Callable[[AnyView], object]) -> None:
        view._host = lambda html: self._send(drawing=html, state=state_of(view))
        self._view = view

    def _act(self, action: str) -> None:
        assert self._view
        self._view._hear(action)
