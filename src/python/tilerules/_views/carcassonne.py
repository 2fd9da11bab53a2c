"""Playing Carcassonne by clicking. Every choice offered is one of `legal_moves`."""

from typing import Any

from tilerules import _native
from tilerules._errors import IllegalMoveError
from tilerules._views import draws
from tilerules._views.spots import FIGURES, read_spot, turned
from tilerules._views.table import TableView, status_line
from tilerules._views.view import button, paragraph, row, zoomable
from tilerules.carcassonne import Move

_LABELS = {**FIGURES, "none": "no figure", "recall": "recall the abbot"}


def _kind(move: Move) -> str:
    """What a move does with figures."""
    return "recall" if move.recall else move.figure if move.meeple else "none"


def _placement(move: Move) -> tuple[int, int, int]:
    return move.rotation, move.x, move.y


class CarcassonneView(TableView):
    """A click on the board only ever lays or turns the tile. Figures go on a large copy of it.

    While `name_tiles` is set, every turn begins with a person naming the tile that was drawn.
    """

    _ON_ANY_TURN = ("undo", "naming", "name")
    _shows_counts = False
    # The key of the position whose current tile a person has named.
    _named_key: int | None = None

    def __init__(self, game: Any, players: Any, name_tiles: bool = False) -> None:
        if not isinstance(name_tiles, bool):
            raise TypeError(f"name_tiles must be True or False, not {type(name_tiles).__name__}")
        self.name_tiles = name_tiles
        super().__init__(game, players)

    def _awaits_tile(self) -> bool:
        return self.name_tiles and not self.game.is_over and self._named_key != self.game.key()

    def _can_move(self) -> bool:
        return super()._can_move() and not self._awaits_tile()

    def _on_naming(self) -> None:
        self.name_tiles, self._named_key = not self.name_tiles, None
        self._on_resume()

    def _on_name(self, letter: str) -> None:
        """A tile that fits nowhere is discarded, and then another is asked for."""
        if self._awaits_tile():
            self.game.set_current_tile(letter)
            if self.game.current_tile.letter == letter:
                self._named_key = self.game.key()
            self._on_resume()

    def _can_undo(self) -> bool:
        if not self.name_tiles:
            return super()._can_undo()
        is_named = self._can_move()
        return is_named or bool(self.game.history) or draws.take_back_discard(self.game.copy())

    def _on_undo(self) -> None:
        """Named tiles are taken back one at a time, since a bot's may be the wrong one too."""
        if not self.name_tiles:
            super()._on_undo()
            return
        is_named, self._named_key = self._can_move(), None
        if not is_named and not draws.take_back_discard(self.game) and self.game.history:
            turn = self.game.history[-1]
            self.game.undo()
            draws.name_each(self.game, turn.discarded)
            self.game.set_current_tile(turn.tile)
            if self._bots[turn.player] is None:
                self._named_key = self.game.key()
        self._forget_choices()

    def _slow_actions(self) -> list[str]:
        return [*super()._slow_actions(), "name"]

    def _square_of_interest(self) -> tuple[int, int] | None:
        """The move in preview, or else the last one."""
        moves = [self._move] if self._move else [turn.move for turn in self.game.history[-1:]]
        return next(((move.x, move.y) for move in moves), None)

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
        if move.meeple or move.recall:
            words.append(f"You lay {_native.move_words(self.game, move)}.")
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
        buttons = self._controls(True) + (row(kinds) if len(kinds) > 1 else "")
        hand = f'<div class="tilerules-hand">{tile}<div>{buttons}</div></div>'
        return hand + paragraph(self._advice())

    def _question(self) -> str:
        seat, left = self.game.to_move, draws.in_the_bag(self.game).total()
        name = self.game.names[seat] if self.game.names else f"player {seat}"
        return status_line(f"Which tile was drawn for {name}?", f"{left}\N{NO-BREAK SPACE}left")

    def _bag(self) -> str:
        tiles = [
            button(
                f"name {letter}",
                f"tile {letter}, {count} left",
                picture=self.game.rules.tiles.tile(letter).to_svg(size=34),
            )
            for letter, count in draws.drawable(self.game).items()
        ]
        return f'<div class="tilerules-bag">{row([*tiles, self._undo_button()])}</div>'

    def _parts(self) -> tuple[str, str, str]:
        awaits_tile = self._awaits_tile()
        moves = self.game.legal_moves() if self._is_persons_turn() else []
        board, status, standings, story = _native.carcassonne_panel(
            draws.before_the_draw(self.game) if awaits_tile else self.game,
            self._move,
            sorted({(one.x, one.y) for one in moves}),
            self._turns_seen(),
            self._shows_counts and not awaits_tile,
        )
        counts = button(
            "counts", "Count tiles", key="c", enabled=bool(moves), pressed=self._shows_counts
        )
        choices = self._bag() if awaits_tile else self._hand() if moves else self._controls(False)
        if self._shows_counts and moves:
            choices += paragraph("A number: how many of the tiles left fit. A cross: none can.")
        naming = button("naming", "Real tiles", key="r", pressed=self.name_tiles)
        return (
            self._question() if awaits_tile else self._heading(status),
            zoomable(board, counts),
            choices + standings + story + row([naming]),
        )
