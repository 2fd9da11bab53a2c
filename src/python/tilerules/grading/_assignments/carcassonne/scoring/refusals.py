"""Why a move is refused, in words that hold in every course.

The library's own messages name tiles by our letters and turn them clockwise, so these name none.
"""

from tilerules._edges import EDGE_NAMES
from tilerules.carcassonne import CarcassonneMap, CarcassonneTile
from tilerules.generators._builder import Square, beyond, neighbours

REFUSALS = {
    "occupied": "that square already has a tile",
    "not_adjacent": "that square does not share a side with any tile",
    "edge_mismatch": "an edge of the new tile does not match the tile next to it",
    "no_such_region": "the last tile has no region at that edge and number",
    "region_occupied": "that region already has a meeple",
    "meeple_not_allowed": "no more meeples may be placed in this turn",
}
_TERRAIN = {"grass": "grass", "grass+road": "a road", "city": "a city"}


def tile_refusal(reason: str, land: CarcassonneMap, tile: CarcassonneTile, square: Square) -> str:
    for side, other in neighbours(land, square).items() if reason == "edge_mismatch" else ():
        own, found = tile.get_edge(side), other.get_edge((side + 2) % 4)
        if own != found:
            return (
                f"the new tile has {_TERRAIN[own]} on its {EDGE_NAMES[side]} edge, but the tile "
                f"at {beyond(square, side)} has {_TERRAIN[found]} there"
            )
    return REFUSALS[reason]


def meeple_refusal(
    reason: str, land: CarcassonneMap, square: Square, edge: str, number: int | None
) -> str:
    if reason == "region_occupied":
        region = land.region_at(*square, edge, number)
        meeple = region.meeples[0]
        return f"that {region.kind} already has a meeple, on the tile at ({meeple.x}, {meeple.y})"
    if reason == "no_such_region" and edge == "center":
        return "the last tile has no cloister"
    return REFUSALS[reason]
