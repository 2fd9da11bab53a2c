"""The tracing project, as its hand-out tells it."""

from collections.abc import Collection, Mapping, Sequence

from tilerules.generators._builder import Face, has_two_cities
from tilerules.grading._assignments.carcassonne import PARTS
from tilerules.grading._assignments.carcassonne.feedback import tile_picture
from tilerules.grading._checks.brief import Brief, Section, method_stubs, stubs

# What each part adds to the tiles, and to the map.
_TILE = {
    "short-a": {
        "get_edge(side)": "Returns what is on that side: `'grass'`, `'grass+road'` or `'city'`.",
        "edge_has_road(side)": "Returns True if that side has a road, and False if not.",
        "edge_has_city(side)": "Returns True if that side has a city, and False if not.",
        "has_crossroads()": "Returns True if three or more roads meet on the tile, and False if "
        "not.",
        "road_get_connection(from_side)": "Follows the road that enters the tile at `from_side`, "
        "and returns the side where it leaves. If the road ends at a crossroads, it returns -1. "
        "You may assume that `from_side` has a road.",
        "city_connects(sideA, sideB)": "Returns True if both sides belong to the same city on this "
        "tile, and False if not. If they are the same side, it returns True. You may assume that "
        "`sideA` has a city.",
    },
    "long-a": {
        "rotate()": "Returns a new tile, which is this tile rotated 90 degrees clockwise. The "
        "original tile does not change. Create a new object on every call."
    },
}
_MAP = {
    "long-a": {
        "__init__()": "Creates a map that has only `tile01`, at (0, 0).",
        "get(x, y)": "Returns the tile on that square, or None if the square is empty.",
        "get_all_coords()": "Returns a set with the `(x, y)` of every square that has a tile.",
        "find_map_border()": "Returns a set with the `(x, y)` of every empty square that shares a "
        "side with a tile.",
        "add(x, y, tile, confirm=True, tryOnly=False)": "Places the tile and returns True if the "
        "move is legal. Otherwise it returns False and changes nothing. A move is legal if the "
        "square is empty, it shares a side with at least one tile, and each edge matches the edge "
        "that it touches. With `tryOnly=True`, it returns the same answer but never places the "
        "tile. With `confirm=False`, it checks nothing: it places the tile, even over another "
        "one, and returns True. These two options are never used together.",
    },
    "short-b": {
        "trace_road_one_direction(x, y, side)": "Follows the road that leaves the tile at (x, y) "
        "through that side. It returns a list with a tuple `(x, y, from_side, to_side)` for each "
        "tile that the road enters. If the road reaches an empty square, the list stops before "
        "that square, so it can be empty. If the road ends at a crossroads, the last `to_side` is "
        "-1. If the road is a loop, the last tuple is for the starting tile. You may assume that "
        "the side has a road."
    },
    "long-b": {
        "trace_road(x, y, side)": "Returns the whole road from one end to the other, as a list of "
        "`(x, y, from_side, to_side)` tuples. The list runs in the direction that leaves (x, y) "
        "through that side. It has the tiles before (x, y), then that tile, and then the tiles "
        "after it. If the road starts at a crossroads, the first `from_side` is -1. If both ends "
        "are at the same crossroads, that tile is both first and last. For a loop, it returns the "
        "same list as `trace_road_one_direction`. You may assume that the side has a road.",
        "trace_city(x, y, side)": "Finds the whole city that includes that side of the tile at "
        "(x, y), and returns a tuple `(complete, edges)`. `edges` is a set with an `(x, y, side)` "
        "for every tile edge in the city. Where two tiles touch, both edges are in the set. "
        "`complete` is True if none of these edges faces an empty square, and False otherwise. "
        "You may assume that the side has a city.",
    },
}
_SIDES = "N, E, S, W = 0, 1, 2, 3\nCENTER = -1\n"
_TILE_FILE, _MAP_FILE = "carcassonne_tile.py", "carcassonne_map.py"
_ADDITIONS, _FROM_SCRATCH = "new_in_this_part.txt", "from_scratch"


def _members(table: Mapping[str, Mapping[str, str]], parts: Sequence[str]) -> dict[str, str]:
    return {code: text for part in parts for code, text in table.get(part, {}).items()}


def _variables(faces: Sequence[Face]) -> str:
    return "".join(f"{face.name} = CarcassonneTile()\n" for face in faces)


def _starters(parts: Sequence[str], faces: Sequence[Face]) -> dict[str, str]:
    """The files with all that these parts ask for."""
    tile = stubs(_members(_TILE, parts), "CarcassonneTile")
    files = {_TILE_FILE: f"{_SIDES}\n\n{tile}\n\n{_variables(faces)}"}
    if land := _members(_MAP, parts):
        files[_MAP_FILE] = f"import carcassonne_tile\n\n\n{stubs(land, 'CarcassonneMap')}"
    return files


def _continuing(parts: Sequence[str], faces: Sequence[Face]) -> tuple[dict[str, str], list[str]]:
    """A later part's files and how to use them. None can replace a student's earlier work."""
    *earlier, part = parts
    whole, own = _starters(parts, faces), _starters(earlier, [])
    files = {name: text for name, text in whole.items() if name not in own}
    additions = {
        f"to your tile class in {_TILE_FILE}": method_stubs(_TILE.get(part, {})),
        f"at the end of {_TILE_FILE}": _variables(faces[PARTS[earlier[-1]] :]),
        f"to the class CarcassonneMap in {_MAP_FILE}": (
            method_stubs(_MAP.get(part, {})) if _MAP_FILE in own else ""
        ),
    }
    steps = [
        f"Continue with your own {' and '.join(f'`{name}`' for name in own)} from the previous "
        f"part. The file `{_ADDITIONS}` has starter code for what you must add. Copy that code "
        "into your own work, and complete it.",
        *(
            f"The file `{name}` is new, and its starter code comes with this page."
            for name in files
        ),
        "If you did not do the previous parts, start from the files in the folder "
        f"`{_FROM_SCRATCH}` instead. Do not copy them over your own work.",
    ]
    files[_ADDITIONS] = "\n\n".join(
        f"# Add this {where}:\n\n{code}" for where, code in additions.items() if code
    )
    return files | {f"{_FROM_SCRATCH}/{name}": text for name, text in whole.items()}, steps


def _sections(parts: Sequence[str], faces: Sequence[Face], new: Collection[str]) -> list[Section]:
    text = [
        "A tile is a square with grass, roads and cities on it. Its sides have numbers: north is "
        "0, east is 1, south is 2 and west is 3. In the pictures, north is at the top.",
        "Your file must define one variable for each tile below, with the name that is under its "
        "picture. You choose how the tile class and its constructor work.",
    ]
    text += [
        f"`{face.name}` has two separate cities, which are not connected."
        for face in faces
        if has_two_cities(face.tile)
    ]
    pictures = [tile_picture(face.name, face.tile) for face in faces]
    sections = [
        Section(f"The tiles: {_TILE_FILE}", text, pictures=pictures, new=new),
        Section("The methods of a tile", members=_members(_TILE, parts), new=new),
    ]
    if land := _members(_MAP, parts):
        text = [
            "Write the class `CarcassonneMap`, which holds tiles on a grid of squares. x increases "
            "to the east, and y increases to the north. Both can be negative. The same tile may be "
            "placed many times."
        ]
        sections.append(Section(f"The map: {_MAP_FILE}", text, land, new=new))
    return sections


def brief(part: str, new_checks: Collection[str]) -> Brief:
    parts = list(PARTS)[: list(PARTS).index(part) + 1]
    faces = [Face(number, 0) for number in range(1, PARTS[part] + 1)]
    if len(parts) == 1:
        return Brief(_sections(parts, faces, ()), _starters(parts, faces))
    tiles = [f"`{face.name}`" for face in faces[PARTS[parts[-2]] :]]
    methods = [*_TILE.get(part, {}), *_MAP.get(part, {})]
    names = ", ".join(f"`{code.partition('(')[0]}`" for code in methods)
    news = [
        "This part builds on your work from the previous part, and everything from that part must "
        'still work. On this page, the word "new" marks what you must add.',
        *([f"The new tiles are {tiles[0]} to {tiles[-1]}."] if tiles else []),
        f"The new methods are {names}." if methods[1:] else f"The new method is {names}.",
    ]
    sections = [
        Section("What is new in this part", news),
        *_sections(parts, faces, tiles + methods),
    ]
    files, first_steps = _continuing(parts, faces)
    return Brief(sections, files, first_steps=first_steps, new_checks=new_checks)
