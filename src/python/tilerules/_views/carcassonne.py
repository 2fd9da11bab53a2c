"""Playing Carcassonne by clicking. Every choice offered is one of `legal_moves`."""

from tilerules import _native
from tilerules._errors import IllegalMoveError
from tilerules._views.spots import FIGURES, read_spot, spot_words, turned
from tilerules._views.table import TableView
from tilerules._views.view import button, paragraph, row, zoomable
from tilerules.carcassonne import Move

_LABELS = {**FIGURES, "none": "no figure", "recall": "recall the abbot"}


def _kind(move: Move) -> str:
    """What a move does with figures."""
    return "recall" if move.recall else move.figure if move.meeple else "none"


def _placement(move: Move) -> tuple[int, int, int]:
    return move.rotation, move.x, move.y


class CarcassonneView(TableView):
    """A click on the board only ever lays or turns the tile. Figures go on a large copy of it."""

    _shows_counts = False

    def _forget_choices(self) -> None:
        super()._forget_choices()
        # The move with which a figure was last chosen. The figure follows the tile where it can.
        self._wish: Move | None = None

    def _movers(self) -> list[int]:
        return [turn.player for turn in self.game.history]

    def _rotations(self, x: int, y: int) -> list[int]:
        return sorted({one.rotation for one in self.game.legal_moves() if (one.x, one.y) == (x, y)})

    def _on_square(self, *square: str) -> None:
        """A second click turns the tile to the next rotation that fits."""
        x, y = map(int, square)
        if turns := self._rotations(x, y):
            is_again = self._move is not None and (self._move.x, self._move.y) == (x, y)
            later = [turn for turn in turns if is_again and turn > self._move.rotation]
            self._lay((later or turns)[0], x, y)

    def _lay(self, rotation: int, x: int, y: int) -> None:
        self._move = Move(rotation, x, y)
        if wish := self._wish:
            spot = wish.meeple and turned(wish.meeple, rotation - wish.rotation)
            moved = Move(rotation, x, y, spot, figure=wish.figure, recall=wish.recall)
            try:
                self._move = self.game.canonical(moved)
            except IllegalMoveError as error:
                self._problem = f"Laid this way, the tile has no figure: {error}"

    def _on_turn(self) -> None:
        if self._move is not None:
            self._on_square(self._move.x, self._move.y)

    def _on_hint(self) -> None:
        super()._on_hint()
        self._choose([self._move])

    def _on_counts(self) -> None:
        self._shows_counts = not self._shows_counts

    def _choices(self) -> list[Move]:
        """The moves that lay the tile as it is in preview. The first has no figure."""
        if self._move is None:
            return []
        return [one for one in self.game.legal_moves() if _placement(one) == _placement(self._move)]

    def _choose(self, moves: list[Move]) -> None:
        """Takes the first, if there is one."""
        for move in moves[:1]:
            self._move, self._wish = move, move if _kind(move) != "none" else None

    def _on_spot(self, *words: str) -> None:
        """Puts the chosen figure there, or else the first that can stand there; or takes it off."""
        here = [one for one in self._choices() if one.meeple == read_spot(*words)]
        if self._move in here:
            self._on_figure("none")
        else:
            self._choose(sorted(here, key=lambda one: one.figure != self._move.figure))

    def _on_figure(self, kind: str) -> None:
        """Puts it in the place of the figure that is there, or else on its first spot."""
        moves = [one for one in self._choices() if _kind(one) == kind]
        self._choose(sorted(moves, key=lambda one: one.meeple != self._move.meeple))

    def _advice(self) -> str:
        if (move := self._move) is None:
            return "Click a marked square."
        words = ["The tile fits there only this way."]
        if len(self._rotations(move.x, move.y)) > 1:
            words = ["Click the tile on the board to turn it."]
        if move.meeple:
            land = self.game.map
            land.add_tile(self.game.current_tile, *_placement(move))
            kind = land.region_at(move.x, move.y, *move.meeple).kind
            words.append(
                f"Your {_LABELS[move.figure]} is on the {kind}, {spot_words(move.meeple)}."
            )
        elif any(one.meeple for one in self._choices()):
            words.append("For a figure, click a ring on the large tile.")
        return " ".join([*words, "Then press Play."])

    def _hand(self) -> str:
        choices = self._choices()
        spots = list(dict.fromkeys(one.meeple for one in choices if one.meeple))
        tile = _native.carcassonne_hand(self.game, self._move, spots)
        kinds = [
            button(f"figure {kind}", _LABELS[kind], pressed=kind == _kind(self._move))
            for kind in dict.fromkeys(map(_kind, choices))
        ]
        tile = tile.replace('role="img"', 'role="group"', 1)
        return paragraph(self._advice()) + tile + (row(kinds) if len(kinds) > 1 else "")

    def _parts(self) -> tuple[str, str, str]:
        moves = self.game.legal_moves() if self._is_persons_turn() else []
        squares = sorted({(one.x, one.y) for one in moves})
        board, status, standings, story = _native.carcassonne_panel(
            self.game, self._move, squares, self._turns_seen(), self._shows_counts
        )
        counts = button(
            "counts", "Count tiles", key="c", enabled=bool(moves), pressed=self._shows_counts
        )
        board = zoomable(board, counts)
        if self._shows_counts and moves:
            board += paragraph("A number: how many of the tiles left fit there. A cross: none can.")
        beside = self._controls(bool(moves)) + (self._hand() if moves else "") + story
        return self._heading(status) + standings, board, beside
