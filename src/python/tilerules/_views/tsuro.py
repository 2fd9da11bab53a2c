"""Playing Tsuro by clicking. No hand but the mover's is ever sent to the browser."""

from tilerules import _native
from tilerules._errors import IllegalMoveError
from tilerules._views.table import TableView
from tilerules._views.view import button, paragraph, row


class TsuroView(TableView):
    def _forget_choices(self) -> None:
        super()._forget_choices()
        self._shown_to: int | None = None

    def _movers(self) -> list[int]:
        return [self.game.colors.index(turn.color) for turn in self.game.history]

    def _verdict(self, seat: int) -> str:
        color, history = self.game.colors[seat], self.game.history
        fatal = next((turn for turn in history if color in turn.eliminated), None)
        if fatal is None or (self.game.is_over and self.game.results[seat]):
            return super()._verdict(seat)
        by = "your own tile" if fatal.color == color else fatal.color
        return f"You were knocked out by {by}."

    def _shows_hand(self) -> bool:
        """People who share a screen each ask for their own."""
        is_asked_for = self._bots.count(None) == 1 or self._shown_to == self.game.to_move
        return self._is_persons_turn() and is_asked_for

    def _on_show(self) -> None:
        self._shown_to = self.game.to_move

    def _on_tile(self, index: str) -> None:
        """A second click turns it."""
        for tile in self.game.players[0].hand[int(index) :][:1] if self._shows_hand() else ():
            is_again = self._move is not None and tile.same_tile(self._move)
            self._move = self._move.rotate() if is_again else tile

    def _on_turn(self) -> None:
        if self._move is None:
            self._on_tile("0")
        else:
            self._move = self._move.rotate()

    def _hand(self) -> str:
        if not self._is_persons_turn():
            return ""
        mover, move = self.game.players[0], self._move
        if not self._shows_hand():
            return row([button("show", f"Show the hand of {mover.color}", key="s")])
        buttons = []
        for index, tile in enumerate(mover.hand):
            is_chosen = move is not None and tile.same_tile(move)
            face, key = move if is_chosen else tile, str(index + 1)
            picture = face.to_svg(size=58)
            buttons.append(
                button(f"tile {index}", f"tile {face}", picture=picture, key=key, pressed=is_chosen)
            )
        return row(buttons)

    def _parts(self) -> tuple[str, str, str]:
        board, advice = self.game.board, "Click a tile to try it." if self._shows_hand() else ""
        if self._move is not None:
            board = board._with_tile(self.game.players[0], self._move)
            try:
                self.game.canonical(self._move)
                advice = "Click it again to turn it. Then press Play."
            except IllegalMoveError as error:
                advice = f"Not allowed: {error}"
        picture, status, standings, story = _native.tsuro_panel(
            self.game, board, self._turns_seen()
        )
        controls = self._controls(self._shows_hand())
        beside = self._hand() + controls + paragraph(advice) + standings + story
        return self._heading(status), picture, beside
