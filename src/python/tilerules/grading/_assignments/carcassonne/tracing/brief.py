"""The tracing project, as its hand-out tells it."""

from tilerules.generators._builder import Face, has_two_cities
from tilerules.grading._assignments.carcassonne import PARTS
from tilerules.grading._assignments.carcassonne.feedback import tile_picture
from tilerules.grading._checks.brief import Brief, Section, stubs

# What each part adds to the tiles, and to the map.
_TILE = {
    "short-a": {
        "get_edge(side)": "One of `'grass'`, `'grass+road'` and `'city'`.",
        "edge_has_road(side)": "Whether a road reaches that side.",
        "edge_has_city(side)": "Whether that side is city.",
        "has_crossroads()": "Whether three or more roads meet on the tile.",
        "road_get_connection(from_side)": "The side at which the road from that side leaves the "
        "tile, or -1 if it ends in the middle. It is asked only of a side with a road.",
        "city_connects(sideA, sideB)": "Whether the city at sideA reaches sideB on the tile. It is "
        "True of a side and itself, and is asked only where sideA is city.",
    },
    "long-a": {
        "rotate()": "A new tile, turned a quarter clockwise. This one stays as it is. Make a new "
        "object on every call."
    },
}
_MAP = {
    "long-a": {
        "__init__()": "A map with `tile01` at (0, 0), and nothing else.",
        "get(x, y)": "The tile on that square, or None.",
        "get_all_coords()": "A set of the `(x, y)` that have a tile.",
        "find_map_border()": "A set of the empty `(x, y)` that share a side with a tile.",
        "add(x, y, tile, confirm=True, tryOnly=False)": "Lays the tile and returns True, if the "
        "square is empty, shares a side with a tile, and all sides that touch are alike. Otherwise "
        "it returns False and changes nothing. With `tryOnly=True` it only answers. With "
        "`confirm=False` it lays the tile whatever is there, and returns True.",
    },
    "short-b": {
        "trace_road_one_direction(x, y, side)": "Follows the road that leaves (x, y) by that side. "
        "It returns a list with `(x, y, from_side, to_side)` for each tile that the road enters. "
        "It stops before an empty square, where the road ends (`to_side` is then -1), or when a "
        "loop has brought it back through the first tile."
    },
    "long-b": {
        "trace_road(x, y, side)": "The whole road as such a list, in the direction of that side: "
        "the part behind, this tile, and the part ahead. A loop gives what "
        "`trace_road_one_direction` gives.",
        "trace_city(x, y, side)": "A tuple `(complete, edges)`. `edges` is the set of every "
        "`(x, y, side)` of the city at that side. It is `complete` if none faces an empty square.",
    },
}
_SIDES = "N, E, S, W = 0, 1, 2, 3\nCENTER = -1\n"


def brief(part: str) -> Brief:
    so_far = list(PARTS)[: list(PARTS).index(part) + 1]
    tile, land = (
        {code: text for name in so_far for code, text in parts.get(name, {}).items()}
        for parts in (_TILE, _MAP)
    )
    faces = [Face(number, 0) for number in range(1, PARTS[part] + 1)]
    apart = " and ".join(f"`{face.name}`" for face in faces if has_two_cities(face.tile))
    tiles = "".join(f"{face.name} = CarcassonneTile()\n" for face in faces)
    starters = {"carcassonne_tile.py": f"{_SIDES}\n\n{stubs(tile, 'CarcassonneTile')}\n\n{tiles}"}
    sections = [
        Section(
            "The tiles: carcassonne_tile.py",
            [
                "Sides are numbered: north 0, east 1, south 2, west 3. The file has a variable for "
                "each of these tiles, lying as it is drawn here. How a tile is made is up to you."
                + (f" The two cities on {apart} are not joined." if apart else "")
            ],
            pictures=[tile_picture(face.name, face.tile) for face in faces],
        ),
        Section("What a tile can do", members=tile),
    ]
    if land:
        starters["carcassonne_map.py"] = (
            f"import carcassonne_tile\n\n\n{stubs(land, 'CarcassonneMap')}"
        )
        text = "The class `CarcassonneMap` holds tiles on squares. x grows east, and y grows north."
        sections.append(Section("The map: carcassonne_map.py", [text], land))
    return Brief(sections, starters)
