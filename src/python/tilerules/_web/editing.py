"""The map editor, as a link holds it."""

from typing import Any

from tilerules._errors import RulesError
from tilerules._views.editor import EditorView
from tilerules._views.spots import read_spot
from tilerules.carcassonne import CarcassonneMap


def editor_of(state: dict[str, Any], solution: str | None) -> EditorView:
    """`state` may have a `map` in notation, and a chosen `spot` such as "1 0 top"."""
    try:
        land = CarcassonneMap.from_notation(state["map"]) if "map" in state else CarcassonneMap()
        editor = EditorView(land, solution=solution)
    except RulesError as error:
        raise RulesError(f"The link's map cannot be read. Is the link whole? {error}") from None
    if words := state.get("spot", ""):
        try:
            x, y, *spot = words.split()
            land.region_at(*(place := (int(x), int(y), *read_spot(*spot))))
        except (ValueError, TypeError, OverflowError):
            raise RulesError(f"The link's map has no spot {words[:60]!r}.") from None
        editor._select(place)
    return editor


def editor_state(editor: EditorView) -> dict[str, Any]:
    spot = " ".join(str(part) for part in editor._place or () if part is not None)
    return {"map": editor.map.to_notation(), "spot": spot}
