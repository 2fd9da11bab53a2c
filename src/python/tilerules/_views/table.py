"""What playing by clicking is in both games: seats, bots' turns, undo and a hint."""

from html import escape
from typing import Any

from tilerules import bots
from tilerules._errors import RulesError
from tilerules._views.view import View, button, row
from tilerules.bots._match import chooser


def status_line(first: str, rest: str) -> str:
    words = f"<b>{escape(first)}</b> {escape(rest)}"
    return f'<div class="tilerules-status" role="status">{words}</div>'


class TableView(View):
    """`players` has a bot for each seat, or None for a person. The moves are made in `game`."""

    _ON_ANY_TURN: tuple[str, ...] = ("undo",)

    def __init__(self, game: Any, players: Any) -> None:
        if not isinstance(players, list | tuple):
            players = [None, *[bots.Search() if players is None else players] * (game.seats - 1)]
        if len(players) != game.seats:
            raise RulesError(f"players must have {game.seats} items: a bot or None for each seat")
        if None not in players:
            raise RulesError("one of players must be None, for a person; bots.match plays bots")
        self.game, self._bots = game, [None if bot is None else chooser(bot) for bot in players]
        self._begin_turn()
        super().__init__()

    def refresh(self) -> None:
        """Takes up changes that Python code has made to the game."""
        try:
            self._begin_turn()
        finally:
            self._draw()

    def _begin_turn(self) -> None:
        """Lets the bots move, until a person is needed."""
        self._problem = ""
        try:
            while self._is_bots_turn():
                self.game.play(self._bots[self.game.to_move](self.game.determinized()))
        except (Exception, SystemExit) as error:
            # In a click's handler a traceback would go to a log that nobody sees.
            self._problem = f"the bot failed with {type(error).__name__}: {error}"
        self._forget_choices()

    def _on_resume(self) -> None:
        if self._is_bots_turn():
            self._draw_busy()
        self._begin_turn()

    def _slow_actions(self) -> list[str]:
        return ["play", "hint", "resume"]

    def _forget_choices(self) -> None:
        # The move in preview, and the position that it is for.
        self._move: Any = None
        self._key = self.game.key()

    def _can_move(self) -> bool:
        return not self.game.is_over

    def _is_bots_turn(self) -> bool:
        return self._can_move() and self._bots[self.game.to_move] is not None

    def _is_persons_turn(self) -> bool:
        return self._can_move() and not self._is_bots_turn()

    def _click(self, action: str) -> None:
        is_in_time = action.split()[0] in self._ON_ANY_TURN or self._is_persons_turn()
        super()._click(action if is_in_time and self._key == self.game.key() else "resume")

    def _draw(self) -> None:
        if self._key != self.game.key():
            self._forget_choices()
        super()._draw()

    def _on_play(self) -> None:
        if self._move is not None:
            self.game.play(self._move)
            self._on_resume()

    def _on_hint(self) -> None:
        self._move = bots.Search().choose(self.game)

    def _movers(self) -> list[int]:
        """The seat that played each turn."""
        raise NotImplementedError

    def _turns_to_undo(self) -> int:
        """Back to the last turn of a person; 0 if there was none."""
        latest = enumerate(reversed(self._movers()), 1)
        return next((count for count, seat in latest if self._bots[seat] is None), 0)

    def _turns_seen(self) -> int:
        """How many turns came before the last move of whoever is looking."""
        movers, game = self._movers(), self.game
        if self._is_persons_turn():
            return max(
                (turn for turn, seat in enumerate(movers) if seat == game.to_move), default=0
            )
        # People who share the screen all look at the end, so it has the whole last round.
        back = game.seats if game.is_over and self._bots.count(None) > 1 else 0
        return max(len(movers) - max(self._turns_to_undo() or len(movers), back), 0)

    def _verdict(self, seat: int) -> str:
        """What to tell the only person."""
        if self.game.to_move == seat:
            return "Your turn."
        if not self.game.is_over:
            return "The bots are moving." if self._is_busy else "The bots have stopped."
        share = self.game.results[seat]
        return "You win!" if share == 1 else "You share the win." if share else "You lose."

    def _heading(self, status: str) -> str:
        is_alone = self._bots.count(None) == 1
        first, rest = (self._verdict(self._bots.index(None)), status) if is_alone else (status, "")
        return status_line(first, rest)

    def _on_undo(self) -> None:
        for _ in range(self._turns_to_undo()):
            self.game.undo()
        self._on_resume()

    def _can_undo(self) -> bool:
        return self._turns_to_undo() > 0

    def _undo_button(self) -> str:
        return button("undo", "Undo", key="u", enabled=self._can_undo())

    def _controls(self, can_hint: bool) -> str:
        if self._is_bots_turn() and not self._is_busy:
            return row([button("resume", "Ask the bot again", key="a"), self._undo_button()])
        has_move = self._move is not None
        return row(
            [
                button("turn", "Turn", key="t", enabled=has_move),
                button(
                    "play", "Play", key="p", enabled=has_move and self.game.is_legal(self._move)
                ),
                button("hint", "Hint", key="h", enabled=can_hint),
                self._undo_button(),
            ]
        )
