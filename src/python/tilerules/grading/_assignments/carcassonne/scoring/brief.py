"""The rules checker, as its hand-out tells it."""

from collections.abc import Iterable

from tilerules.carcassonne import CarcassonneMap, CarcassonneTile, Rules
from tilerules.grading._assignments.carcassonne.feedback import tile_picture, titled
from tilerules.grading._assignments.carcassonne.scoring.course_tiles import CourseTiles
from tilerules.grading._assignments.carcassonne.scoring.tables import Spot, face_of
from tilerules.grading._checks.brief import Brief, Section, stubs

_FARMERS = {
    1: "Each completed city is scored separately. Count each player's farmers in all the fields "
    "that border the city. The player with the most farmers gets 4 points, and so does each "
    "player in a tie.",
    2: "It is worth 3 points for each completed city that it borders. A player who wins several "
    "fields that border the same city gets the points for that city only once.",
    3: "It is worth 3 points for each completed city that it borders. A city counts once for each "
    "field, so a player can get points for the same city from several fields.",
}

_REGIONS = Section(
    "Regions",
    [
        "A region is a road, a city, a cloister or a field. When two tiles touch, their roads, "
        "cities and fields join across that edge, so one region can cover many tiles. A meeple is "
        "a player's piece, which stands on one region. A meeple on a field is called a farmer."
    ],
    {
        "road": "A road ends at a crossroads, at a cloister or at a city. The roads that meet at a "
        "crossroads are separate regions. A road is complete when it has two such ends, or when "
        "it forms a loop.",
        "city": "A city is complete when none of its edges faces an empty square. Some tiles have "
        "two separate cities. A pennant is the small shield that is drawn in the city on some "
        "tiles, and it makes that city worth more.",
        "cloister": "A cloister is a building in the middle of a tile. It is complete when all 8 "
        "squares around it have a tile, including the 4 diagonal ones.",
        "field": "A field is a connected area of grass. Roads, cities and empty squares are its "
        "boundaries. Fields do not join at the corners of tiles. A field borders a city if it "
        "touches that city's wall on at least one tile. A field is never complete, even if it "
        "cannot grow any more, so a farmer stays until the game ends.",
    },
)


def _methods(tiles: CourseTiles) -> dict[str, str]:
    start, turns = tiles.arguments("D", 0)
    way = "anticlockwise" if tiles.box.anticlockwise else "clockwise"
    return {
        "__init__()": f"Creates a map that has only the start tile, at (0, 0). That is tile "
        f"`{start!r}` at rotation {turns}.",
        "add_tile(tile, rotation, x, y)": "Places a tile at (x, y). `rotation` is 0, 1, 2 or 3, "
        f"and says how many times the tile is rotated 90 degrees {way}. Refuse the move if the "
        "square already has a tile, if it does not share a side with any tile, or if an edge "
        "does not match the edge that it touches. Two edges match if both have a city, both have "
        "a road, or both have only grass.",
        "place_meeple(player, edge, number)": "Places a meeple on a region of the last tile that "
        "was added. `player` is an int from 0 to 4. Refuse the move if there is already a meeple "
        "anywhere in that region, if `edge` is `'center'` and the tile has no cloister, or if a "
        "meeple was already placed in this turn. The region may be one that this tile completes.",
        "score_completed()": "Returns a dict `{player: points}` with the total points for the "
        "regions that the last tile completed. That includes cloisters on the squares around it. "
        "You may leave out players who get no points.",
        "recover_meeples()": "Removes all meeples from completed regions. It returns a list with "
        "the player of each removed meeple, in any order. A player with two such meeples is in "
        "the list twice.",
        "score_final()": "Returns a dict `{player: points}` with the total points for all fields "
        "and incomplete regions, as if the game ended now. It must not change the map, because "
        "the game may continue.",
    }


def _points(rules: Rules) -> Section:
    small = "As an exception, a complete city of only two tiles is worth 2 points."
    return Section(
        "Points",
        [
            "The player with the most meeples in a region gets all its points. If several players "
            "tie for the most, each of them gets all the points. A region can get several meeples "
            "when a new tile joins regions that were separate. Nobody gets points for a region "
            "without meeples.",
            "A tile counts only once in a region, even if the region has two separate parts on it.",
        ],
        {
            "road": "A road is worth 1 point for each tile, whether it is complete or not.",
            "city": "A complete city is worth 2 points for each tile and 2 for each pennant. An "
            "incomplete city is worth 1 point for each tile and 1 for each pennant."
            + (f" {small}" if rules.small_city_points == 2 else ""),
            "cloister": "A cloister is worth 1 point, plus 1 for each of the 8 squares around it "
            "that has a tile. So a complete cloister is worth 9 points.",
            "field": f"A field is scored only by `score_final`. {_FARMERS[rules.farmer_edition]}",
        },
    )


def _spots(spots: Iterable[Spot]) -> str:
    return ", ".join(edge if number is None else f"{edge} {number}" for edge, number in spots)


def _parts(tile: CarcassonneTile) -> str:
    """Each region of the tile in words, since a small picture leaves some in doubt."""
    alone, sentences = CarcassonneMap.from_position({(0, 0): tile}), []
    parts = {alone.region_at(0, 0, *part.spots[0]): part for part in face_of(tile).parts}
    for region, part in sorted(parts.items(), key=lambda item: item[1].kind == "field"):
        words = f"{part.kind.capitalize()}: {_spots(part.spots)}"
        if region.pennants:
            words += " (with a pennant)"
        if part.kind == "road" and len(part.spots) == 1:
            words += " (ends on this tile)"
        if cities := [f"the city at {parts[city].spots[0].edge}" for city in region.cities]:
            words += f" (borders {' and '.join(cities)})"
        sentences.append(f"{words}.")
    return " ".join(sentences)


def brief(rules: Rules, tiles: CourseTiles) -> Brief:
    methods, start = _methods(tiles), CarcassonneMap().get(0, 0)
    drawn = {repr(name): tiles.box.tile(name) for name in tiles.identifiers}
    assert start
    sections = [
        Section(
            "The map: carcassonne_rules.py",
            [
                "Write the class `CarcassonneMap`, which checks and scores the moves of a game of "
                "Carcassonne. Tiles lie on a grid of squares. x increases to the right, and y "
                "increases upwards. Both can be negative.",
                "A turn begins with `add_tile`, and `place_meeple` may follow. Then the grader "
                "calls `score_completed`, and `recover_meeples` directly after it. If no meeple "
                "stands on a completed region, it may leave out these two calls.",
                "To refuse a move, raise an exception such as `ValueError`, or return False. To "
                "accept a move, return anything else, such as None. The map does not keep the "
                "players' total scores, and there is no limit on the number of tiles or meeples.",
            ],
            methods,
        ),
        _REGIONS,
        _points(rules),
        Section(
            "Where a meeple goes",
            [
                "`edge` is `'top'`, `'right'`, `'bottom'` or `'left'`, after the tile has been "
                "rotated. For a cloister, it is `'center'`.",
                "An edge with a road has three places: a field, the road and another field. "
                "`number` chooses one of them. It counts 0, 1, 2 clockwise around the tile, so 1 "
                "is always the road. Where two such edges touch, place 0 of one tile joins place 2 "
                "of the other. For all other edges and for the center, `number` is None.",
            ],
            pictures=[
                (
                    "The places on the start tile, as it lies on the map",
                    titled(start.to_svg(spots=True, size=170), "The start tile"),
                    "The start tile, with the edge and number of each place",
                )
            ],
        ),
        Section(
            "The tiles",
            [
                "Each tile is shown at rotation 0. Under it is the value that `add_tile` gets as "
                "`tile`. The list after the pictures gives each region of each tile, with the "
                "places that belong to it."
            ],
            {name: _parts(tile) for name, tile in drawn.items()},
            [tile_picture(name, tile) for name, tile in drawn.items()],
        ),
    ]
    return Brief(sections, {"carcassonne_rules.py": stubs(methods, "CarcassonneMap")})
