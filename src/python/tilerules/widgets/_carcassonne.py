"""Playing Carcassonne by clicking. Every choice offered is one of `legal_moves`."""

from tilerules import _native
from tilerules.carcassonne import CarcassonneTile, Move
from tilerules.widgets._table import Table
from tilerules.widgets._view import button, paragraph, row


def spot_words(spot: tuple[str, int | None]) -> str:
    return " ".join(str(word) for word in spot if word is not None)


def _placement(move: Move) -> tuple[int, int, int]:
    return move.rotation, move.x, move.y


class CarcassonneTable(Table):
    _figure = "meeple"

    def _on_square(self, *square: str) -> None:
        """A second click turns the tile to the next rotation that fits."""
        x, y = map(int, square)
        turns = sorted(
            {one.rotation for one in self.game.legal_moves() if (one.x, one.y) == (x, y)}
        )
        is_again = self._move is not None and (self._move.x, self._move.y) == (x, y)
        later = [turn for turn in turns if is_again and turn > self._move.rotation]
        if turns:
            self._move = Move((later or turns)[0], x, y)

    def _on_turn(self) -> None:
        if self._move is not None:
            self._on_square(self._move.x, self._move.y)

    def _on_hint(self) -> None:
        super()._on_hint()
        self._figure = self._move.figure

    def _choices(self) -> list[Move]:
        """The moves that lay the tile as it is in preview."""
        if self._move is None:
            return []
        return [one for one in self.game.legal_moves() if _placement(one) == _placement(self._move)]

    def _figures(self) -> list[str]:
        """Those that could go on the tile, the chosen one first."""
        figures = dict.fromkeys(one.figure for one in self._choices() if one.meeple)
        return sorted(figures, key=lambda figure: figure != self._figure)

    def _by_spot(self) -> dict[tuple[str, int | None], Move]:
        figure = self._figures()[:1]
        return {one.meeple: one for one in self._choices() if one.meeple and [one.figure] == figure}

    def _toggle(self, move: Move) -> None:
        self._move = Move(*_placement(move)) if move == self._move else move

    def _on_spot(self, _x: str, _y: str, *words: str) -> None:
        for spot, move in self._by_spot().items():
            if spot_words(spot) == " ".join(words):
                self._toggle(move)

    def _on_figure(self, figure: str) -> None:
        self._figure = figure
        if self._move is not None:
            self._move = self._by_spot().get(self._move.meeple, Move(*_placement(self._move)))

    def _on_recall(self) -> None:
        for move in self._choices():
            if move.recall:
                self._toggle(move)

    def _offers(self) -> str:
        """The spots again as buttons, since those on a large map are small to touch."""
        if (move := self._move) is None:
            return ""
        figures, land = self._figures(), self.game.map
        land.add_tile(self.game.current_tile, *_placement(move))
        kinds = [
            button(f"figure {figure}", figure, pressed=figure == figures[0])
            for figure in sorted(figures)
        ]
        spots = [
            button(
                f"spot {one.x} {one.y} {spot_words(spot)}",
                f"{land.region_at(one.x, one.y, *spot).kind}, {spot_words(spot)}",
                pressed=one == move,
            )
            for spot, one in self._by_spot().items()
        ]
        if any(one.recall for one in self._choices()):
            spots.append(button("recall", "recall the abbot", pressed=move.recall))
        return (row(kinds) if len(kinds) > 1 else "") + row(spots)

    def _parts(self) -> tuple[str, str, str]:
        moves = self.game.legal_moves() if self._is_persons_turn() else []
        squares = sorted({(one.x, one.y) for one in moves})
        board, standings, story = _native.carcassonne_panel(
            self.game, self._move, squares, list(self._by_spot())
        )
        tile = ""
        if moves:
            face = CarcassonneTile(self.game.current_tile, self._move.rotation if self._move else 0)
            advice = (
                "Turn it, add a figure if you like." if self._move else "Click a marked square."
            )
            tile = row([face.to_svg(size=64), paragraph(advice)])
        return standings, board, self._controls(bool(moves)) + tile + self._offers() + story
