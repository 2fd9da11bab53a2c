"""The rules checker, as its hand-out tells it."""

from tilerules.carcassonne import TILES, Rules
from tilerules.grading._assignments.carcassonne.feedback import tile_picture
from tilerules.grading._assignments.carcassonne.scoring.course_tiles import CourseTiles
from tilerules.grading._checks.brief import Brief, Section, stubs

_FARMERS = {
    1: "each completed city pays 4 to whoever has most farmers in all the fields beside it",
    2: "a field pays 3 for each completed city beside it, but a city pays a player only once",
    3: "a field pays 3 for each completed city beside it",
}


def brief(rules: Rules, tiles: CourseTiles) -> Brief:
    start, turns = tiles.arguments("D", 0)
    way = "anticlockwise" if tiles.box.anticlockwise else "clockwise"
    methods = {
        "__init__()": f"A map with tile `{start!r}` at (0, 0), at rotation {turns}.",
        "add_tile(tile, rotation, x, y)": f"Lays a tile, turned 0 to 3 quarters {way}. It refuses "
        "a filled square, one that shares no side with a tile, and a side that is unlike its "
        "neighbour.",
        "place_meeple(player, edge, number)": "Puts a meeple of the player, an int, on the last "
        "tile. It refuses the center without a cloister, a region that has a meeple, and a second "
        "meeple in one turn.",
        "score_completed()": "`{player: points}` for the regions that the last tile has completed.",
        "recover_meeples()": "Takes the meeples off completed regions, and returns a list with the "
        "player of each. It is called straight after `score_completed`.",
        "score_final()": "`{player: points}` for the fields and the open regions, as if the game "
        "ended now. It changes nothing.",
    }
    points = {
        "road": "1 for each tile, complete or not.",
        "city": "2 for each tile and each pennant if it is complete, and 1 for each if not. A "
        f"complete city of two tiles is worth {rules.small_city_points}.",
        "cloister": "1, and 1 for each of the 8 squares round it that has a tile.",
        "field": f"It is never complete. At the end, {_FARMERS[rules.farmer_edition]}.",
    }
    sections = [
        Section(
            "The map: carcassonne_rules.py",
            [
                "Write the class `CarcassonneMap`. x grows east, and y grows north. To refuse a "
                "move, raise an exception or return False. The map keeps no running score, and no "
                "count of tiles or meeples."
            ],
            methods,
        ),
        Section(
            "The tiles",
            ["Each is drawn at rotation 0, with what `add_tile` is given for it."],
            pictures=[tile_picture(repr(name), tiles.box.tile(name)) for name in tiles.identifiers],
        ),
        Section(
            "Where a meeple goes",
            [
                "The edge is `'top'`, `'right'`, `'bottom'` or `'left'` of the tile as it lies, or "
                "`'center'` for a cloister. On an edge with a road, the number is 0, 1 or 2, going "
                "clockwise, so that 1 is the road. Elsewhere it is None."
            ],
            pictures=[
                (
                    "The start tile",
                    TILES["D"].to_svg(spots=True, size=170),
                    "Its edges, and the numbers along them",
                )
            ],
        ),
        Section(
            "Points",
            [
                "A tile counts once in a region. Whoever has most meeples there gets all its "
                "points, and so does each player in a tie."
            ],
            points,
        ),
    ]
    return Brief(sections, {"carcassonne_rules.py": stubs(methods, "CarcassonneMap")})
