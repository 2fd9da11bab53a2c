"""The map editor."""

import contextlib
from html import escape
from typing import Any

from tilerules import _native
from tilerules._errors import RulesError
from tilerules.carcassonne import CarcassonneMap, CarcassonneTile, Meeple
from tilerules.widgets._questions import as_test, course_name, traces, written
from tilerules.widgets._view import View, button, paragraph, row

Tiles = dict[tuple[int, int], Any]

# What a click on a tile does, and its button's label.
_TOOLS = {
    "trace": "Trace",
    "turn": "Turn a tile",
    "remove": "Remove a tile",
    "red": "Red meeple",
    "blue": "Blue meeple",
}


class Editor(View):
    """A widget to lay Carcassonne tiles, trace their regions, and copy the position out.

    It begins with a copy of `map`, or with the start tile. Its own `map` is the position so far.
    """

    def __init__(self, map: CarcassonneMap | None = None) -> None:
        if not isinstance(map, CarcassonneMap | None):
            raise TypeError(
                f"map must be a CarcassonneMap, as from_notation gives, not {type(map).__name__}"
            )
        super().__init__()
        self.map = CarcassonneMap() if map is None else map.copy()
        self._kinds = [self.map.rules.tiles.tile(name) for name in self.map.rules.tiles.counts]
        self._tile, self._tool, self._trace = self.map.rules.tiles.start, "trace", 0
        self._earlier: list[CarcassonneMap] = []
        # The clicked region's place, as `region_at` takes it.
        self._place: tuple[int, int, str, int | None] | None = None
        self._draw()

    def _tiles(self) -> Tiles:
        return {square: self.map.get(*square) for square in self.map.get_all_coords()}

    def _change(self, tiles: Tiles, meeples: list[Meeple]) -> None:
        changed = CarcassonneMap.from_position(tiles, meeples, self.map.rules)
        self._earlier.append(self.map)
        self.map, self._place = changed, None

    def _on_undo(self) -> None:
        if self._earlier:
            self.map, self._place = self._earlier.pop(), None

    def _on_kind(self, index: str) -> None:
        """A second click turns it."""
        kind = self._kinds[int(index)]
        self._tile = self._tile.rotate() if kind.letter == self._tile.letter else kind

    def _on_turn(self) -> None:
        self._tile = self._tile.rotate()

    def _on_tool(self, tool: str) -> None:
        self._tool = tool

    def _on_trace(self, index: str) -> None:
        self._trace = int(index)

    def _on_square(self, x: str, y: str) -> None:
        square, tiles = (int(x), int(y)), self._tiles()
        meeples = [meeple for meeple in self.map.meeples() if (meeple.x, meeple.y) != square]
        old = tiles.pop(square, None)
        if old and self._tool == "remove":
            return self._change(tiles, meeples)
        first = old.rotate() if old else self._tile
        for face in (CarcassonneTile(first, turns) for turns in range(4)):
            if face != old:
                with contextlib.suppress(RulesError):
                    return self._change({**tiles, square: face}, meeples)
        raise RulesError(f"tile {first.letter} fits there in no {'other ' * bool(old)}rotation")

    def _on_spot(self, x: str, y: str, edge: str, number: str = "") -> None:
        place = int(x), int(y), edge, int(number) if number else None
        region = self.map.region_at(*place)
        if self._tool in ("red", "blue"):
            meeples = self.map.meeples()
            here = [one for one in region.meeples if one in meeples and one[1:3] == place[:2]]
            others = [one for one in meeples if one not in here]
            self._change(self._tiles(), others if here else [*others, Meeple(self._tool, *place)])
        self._place = place

    def _finding(self) -> tuple[Any, str]:
        """What to highlight, and the same in words."""
        if not self._place:
            return None, paragraph("Click an empty square to lay a tile, or a region to trace it.")
        region = self.map.region_at(*self._place)
        winners = f" for {' and '.join(map(str, region.winners))}" if region.winners else ""
        words = paragraph(f"{region}{winners}")
        if not (questions := traces(region.kind, *self._place[:3])):
            return region, words
        chosen = questions[self._trace % len(questions)]
        answer = chosen.answer(self.map)
        calls = row(
            button(f"trace {index}", str(one), pressed=one == chosen)
            for index, one in enumerate(questions)
        )
        side = chosen.arguments[2]
        legend = f"Side {side} is {'NESW'[side]}." + " No road lies beyond it." * (answer == [])
        result = f"<p><code>{escape(written(answer))}</code></p>"
        return answer, words + calls + result + paragraph(legend)

    def _palette(self) -> str:
        in_course, others = list[str](), list[str]()
        for index, kind in enumerate(self._kinds):
            is_chosen = kind.letter == self._tile.letter
            face = self._tile if is_chosen else kind
            name, picture = course_name(face), face.to_svg(size=34)
            label = f"{face}: {name}" if name else str(face)
            group = in_course if name else others
            group.append(button(f"kind {index}", label, picture=picture, pressed=is_chosen))
        groups = {"The course's tiles": in_course, "Other tiles": others}
        return "".join(paragraph(title) + row(group) for title, group in groups.items() if group)

    def _parts(self) -> tuple[str, str, str]:
        squares = self.map.find_map_border() or {(0, 0)}
        if self._tool in ("turn", "remove"):
            squares |= self.map.get_all_coords()
        highlight, finding = self._finding()
        tools = [
            button(f"tool {tool}", label, pressed=tool == self._tool)
            for tool, label in _TOOLS.items()
        ]
        tools.append(button("turn", "Turn the next tile", key="t"))
        tools.append(button("undo", "Undo", key="u", enabled=bool(self._earlier)))
        texts = {"notation": self.map.to_notation(), "test": as_test(self.map, self._place)}
        copies = "".join(
            row([button(f"copy {name}", f"Copy the {name}")])
            + f'<textarea readonly rows="{min(len(text.splitlines()), 16)}"'
            + f' data-text="{name}" aria-label="The {name}">\n'
            + f"{escape(text)}</textarea>"
            for name, text in texts.items()
        )
        board = _native.editor_picture(self.map, highlight, sorted(squares))
        return row(tools), board, finding + self._palette() + copies
