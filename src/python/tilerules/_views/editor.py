"""The map editor."""

import contextlib
from html import escape
from typing import Any

from tilerules import _native
from tilerules._errors import IllegalMoveError, RulesError
from tilerules._views import editor_panels
from tilerules._views.comparison import Comparison, Source, compare, folder_of
from tilerules._views.questions import Question, as_test, traces, written
from tilerules._views.spots import FIGURES, read_spot, turned
from tilerules._views.view import View, button, paragraph, row, zoomable
from tilerules.carcassonne import CarcassonneMap, CarcassonneTile, Meeple

Square = tuple[int, int]
Tiles = dict[Square, Any]
Place = tuple[int, int, str, int | None]

# What a click on the map does: its button's label, and the advice.
_TOOLS = {
    "trace": ("Lay and trace", "Click an empty square to lay a tile, or a region to trace it."),
    "figure": ("Figures", "Click a region to put the figure there, or a figure to take it off."),
    "rotate": ("Turn a tile", "Click a tile to turn it."),
    "remove": ("Remove a tile", "Click a tile to remove it."),
}
_COLORS = ("red", "blue", "yellow", "green", "black", "purple")


def _players(land: CarcassonneMap) -> list[int | str]:
    """The map's own, and more of their sort up to six."""
    own = sorted(
        {meeple.player for meeple in land.meeples()}, key=lambda one: (str(type(one)), one)
    )
    are_seats = bool(own) and all(isinstance(one, int) for one in own)
    spare: list[int | str] = [*(range(len(_COLORS)) if are_seats else _COLORS)]
    taken = {str(one).lower() for one in own}
    return (own + [one for one in spare if str(one) not in taken])[: max(len(own), len(_COLORS))]


class EditorView(View):
    """Lays tiles and figures on a copy of a map, traces its regions, and scores the table."""

    def __init__(
        self, map: CarcassonneMap | None = None, *, solution: Source | None = None
    ) -> None:
        if not isinstance(map, CarcassonneMap | None):
            raise TypeError(
                f"map must be tilerules' own CarcassonneMap, not {type(map).__module__}'s"
                f' {type(map).__name__}. To try your own code, give solution="."'
            )
        self.map = CarcassonneMap() if map is None else map.copy()
        self._folder = None if solution is None else folder_of(solution)
        self._kinds = [self.map.rules.tiles.tile(name) for name in self.map.rules.tiles.counts]
        self._tile, self._tool, self._trace = self.map.rules.tiles.start, "trace", 0
        self._players, self._player, self._figure = _players(self.map), 0, "meeple"
        self._earlier: list[CarcassonneMap] = []
        self._select(None)
        super().__init__()

    def _select(self, place: Place | None) -> None:
        self._place, self._comparison = place, Comparison()

    def _tiles(self) -> Tiles:
        return {square: self.map.get(*square) for square in self.map.get_all_coords()}

    def _table(
        self, tiles: Tiles, meeples: list[Meeple], changed: Square | None = None
    ) -> CarcassonneMap:
        return _native.editor_map(tiles, meeples, self.map.rules, self._players, changed)

    def _change(self, tiles: Tiles, meeples: list[Meeple], changed: Square | None = None) -> None:
        table = self._table(tiles, meeples, changed)
        self._earlier.append(self.map)
        self.map = table
        self._select(None)

    def _on_undo(self) -> None:
        if self._earlier:
            self.map = self._earlier.pop()
            self._select(None)

    def _on_kind(self, index: str) -> None:
        """Chooses the next tile. A second click turns it."""
        kind = self._kinds[int(index)]
        self._tile = self._tile.rotate() if kind.letter == self._tile.letter else kind
        self._tool = "figure" if self._tool == "figure" else "trace"

    def _on_turn(self) -> None:
        self._tile = self._tile.rotate()

    def _on_tool(self, tool: str) -> None:
        self._tool = tool
        self._select(None)

    def _on_player(self, index: str) -> None:
        self._player = int(index)

    def _on_figure(self, figure: str) -> None:
        self._figure = figure

    def _fit(self, square: Square, tile: CarcassonneTile, tries: range) -> bool:
        """Lays the tile, with the figures on its square, in the first of these turns that fits."""
        for turns in tries:
            face = CarcassonneTile(tile, turns)
            meeples = [
                Meeple(one.player, *square, *turned((one.edge, one.number), turns), one.figure)
                if (one.x, one.y) == square
                else one
                for one in self.map.meeples()
            ]
            if face != self.map.get(*square):
                with contextlib.suppress(IllegalMoveError):
                    self._change({**self._tiles(), square: face}, meeples, square)
                    return True
        return False

    def _on_square(self, x: str, y: str) -> None:
        square = int(x), int(y)
        if not self.map.get(*square) and not self._fit(square, self._tile, range(4)):
            raise RulesError(f"tile {self._tile.letter} fits there in no rotation")

    def _on_rotate(self, x: str, y: str) -> None:
        square = int(x), int(y)
        if (tile := self.map.get(*square)) and not self._fit(square, tile, range(1, 4)):
            raise RulesError(f"tile {tile.letter} fits there in no other rotation")

    def _on_remove(self, x: str, y: str) -> None:
        square, tiles = (int(x), int(y)), self._tiles()
        if tiles.pop(square, None):
            self._change(tiles, [one for one in self.map.meeples() if (one.x, one.y) != square])

    def _figures_at(self, place: Place) -> list[Meeple]:
        """Those on that very part of the tile, which one region may have several of."""
        alone = self._table({place[:2]: self.map.get(*place[:2])}, [])
        here = [one for one in self.map.meeples() if (one.x, one.y) == place[:2]]
        return [one for one in here if alone.region_at(*one[1:5]) == alone.region_at(*place)]

    def _on_spot(self, x: str, y: str, *spot: str) -> None:
        place = int(x), int(y), *read_spot(*spot)
        self.map.region_at(*place)  # A late click may name what is no longer there.
        if self._tool == "figure":
            there, meeples = self._figures_at(place), self.map.meeples()
            new = Meeple(self._players[self._player], *place, self._figure)
            self._change(
                self._tiles(),
                [one for one in meeples if one not in there] if there else [*meeples, new],
            )
        self._select(place)
        self._on_compare()

    _on_piece = _on_spot

    def _on_trace(self, index: str) -> None:
        self._trace = int(index)
        self._compare(self._questions()[self._trace :][:1])

    def _questions(self) -> list[Question]:
        if not self._place or self._tool != "trace":
            return []
        return traces(self.map.region_at(*self._place).kind, *self._place[:3])

    def _on_compare(self) -> None:
        self._compare(self._questions())

    def _compare(self, asked: list[Question]) -> None:
        """Shows the first of these that the student's code gets wrong, or else the last."""
        if not (self._folder and asked):
            return
        self._comparison, passed = Comparison(), ""
        self._draw_busy()
        for question in asked:
            self._trace = self._questions().index(question)
            found = compare(self._folder, self.map, question)
            if not found.is_right or question == asked[-1]:
                break
            passed += paragraph(f"Your {question.method} gives the same.")
        self._comparison = found._replace(html=passed + found.html)

    def _slow_actions(self) -> list[str]:
        runs_code = self._folder and self._tool == "trace"
        return ["spot", "piece", "trace", "compare"] if runs_code else []

    def _square_of_interest(self) -> Square | None:
        return self._comparison.square

    def _finding(self, table: CarcassonneMap) -> tuple[Any, str]:
        """What to highlight, and the same in words."""
        if not self._place:
            return None, ""
        region = table.region_at(*self._place)
        winners = f" for {' and '.join(map(str, region.winners))}" if region.winners else ""
        words = paragraph(f"{region}{winners}")
        if not (questions := self._questions()):
            return region, words
        chosen = questions[self._trace % len(questions)]
        answer, side = chosen.answer(table), chosen.arguments[2]
        buttons = [
            button(f"trace {index}", str(one), pressed=one == chosen)
            for index, one in enumerate(questions)
        ]
        again = [button("compare", "Run my code again", key="r")] if self._folder else []
        words += row(buttons + again)
        words += paragraph("Running your code ...") if self._is_busy else self._comparison.html
        words += f"<p><code>{escape(written(answer))}</code></p>"
        beyond = " No road lies beyond it." if answer == [] else ""
        words += paragraph(f"Side {side} is {'NESW'[side]}.{beyond}")
        return answer, words

    def _figure_buttons(self, labels: list[str]) -> str:
        players = [
            button(f"player {index}", str(name), picture=label, pressed=index == self._player)
            for index, (name, label) in enumerate(zip(self._players, labels, strict=False))
        ]
        figures = [
            button(f"figure {name}", FIGURES[name], pressed=name == self._figure)
            for name in self.map.rules.figures
        ]
        return row(players) + (row(figures) if len(figures) > 1 else "")

    def _parts(self) -> tuple[str, str, str]:
        table = self._table(self._tiles(), self.map.meeples())
        highlight, finding = self._finding(table)
        on_tiles = self._tool if self._tool in ("rotate", "remove") else None
        board, labels = _native.editor_picture(table, highlight, on_tiles, self._comparison.square)
        tools = [
            button(f"tool {tool}", label, pressed=tool == self._tool)
            for tool, (label, _) in _TOOLS.items()
        ]
        tools.append(button("undo", "Undo", key="u", enabled=bool(self._earlier)))
        tools.append(button("turn", "Turn the next tile", key="t"))
        totals, reasons = editor_panels.scores(
            table, dict(zip(self._players, labels, strict=False))
        )
        beside = [
            paragraph(_TOOLS[self._tool][1]),
            self._figure_buttons(labels) if self._tool == "figure" else "",
            # What may be long comes last, so that the totals and the verdict are in view.
            totals,
            finding,
            reasons,
            editor_panels.copies(
                {"notation": self.map.to_notation(), "test": as_test(self.map, self._place)}
            ),
        ]
        above = row(tools) + editor_panels.palette(self._kinds, self._tile)
        return above, zoomable(board), "".join(beside)
