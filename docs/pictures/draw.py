"""Draws the manual's pictures into the folder given. `make pictures` runs it."""

import sys
from pathlib import Path

from tilerules import Picture, carcassonne, generators, tsuro


def pictures() -> dict[str, Picture]:
    game = generators.scoring_position(2, 18, players=3)
    land = game.map
    road = max(
        (region for region in land.regions() if region.kind == "road"), key=lambda road: road.points
    )
    x, y, edge, _ = road.spots[0]
    field = max(
        (region for region in land.regions() if region.kind == "field"),
        key=lambda field: (len(field.meeples), field.points),
    )
    state = generators.dragon_state(2, players=5)
    expansions = ["river", "abbot", "inns_cathedrals", "traders_builders"]
    big_box = carcassonne.Rules(expansions=expansions).tiles.counts
    kinds = {*big_box, *(kind.removesuffix("+g") for kind in big_box)} - set(carcassonne.TILES)
    counts = (f"count {kind} {carcassonne.CarcassonneTile(kind).count}" for kind in kinds)
    loop = carcassonne.CarcassonneMap.from_notation("x: -1 0\n2: V3 V0\n1: V2 P2\n0: . D0")
    front = generators.scoring_position(3, 30, players=3).map
    cities = [region for region in front.regions() if region.kind == "city" and region.winners]
    return {
        "front": front.to_svg(max(cities, key=lambda city: city.points), size=56),
        "loop": loop.to_svg(loop.trace_road_one_direction(0, 1, carcassonne.N), size=64),
        "expansion-tiles": carcassonne.TileSet("\n".join(counts)).to_svg(size=72),
        "carcassonne-tiles": carcassonne.tile_sheet(size=80),
        "spots": carcassonne.tile01.to_svg(spots=True, size=170),
        "road": land.to_svg(
            land.trace_road(x, y, ["top", "right", "bottom", "left"].index(edge)), size=48
        ),
        "field": land.to_svg(field, size=48),
        "placements": game.to_svg(placements=True, size=48),
        "tsuro-tiles": tsuro.tile_sheet(size=76),
        "ports": tsuro.TILES[34].to_svg(ports=True),
        "tsuro-board": state.board.to_svg(state.players, size=56),
    }


if __name__ == "__main__":
    for name, picture in pictures().items():
        picture.save(Path(sys.argv[1], f"{name}.svg"))
