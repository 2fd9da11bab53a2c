"""What the hand-out of every Tsuro assignment tells."""

from tilerules.grading._checks.brief import Section
from tilerules.tsuro import TILES

LEGAL_PLAY = (
    "A move is legal if the tile is one of the player's, turned in any way, and if it keeps their "
    "pawn on the board. When every turn of every tile in the hand would put it off, all are legal."
)

XML = Section(
    "The XML",
    ["Each value is one line."],
    {
        "<tile><connect><n>0</n><n>1</n></connect>...</tile>": "A tile, with its four paths.",
        "<splayer-nodragon><color>red</color><set>...</set></splayer-nodragon>": "A player and the "
        "tiles in hand. The one who has the dragon is `<splayer-dragon>`.",
        "<board><map>...</map><map>...</map></board>": "The first map has an `<ent>` with "
        "`<xy><x>0</x><y>0</y></xy>` and a tile for each square that has one. The second has an "
        "`<ent>` with a color and a pawn-loc for each pawn.",
        "<pawn-loc><h></h><n>a</n><n>b</n></pawn-loc>": "Place b, from 0 to 11 from the left, on "
        "the horizontal line a, from 0 to 6 from the top. With `<v>` the line is vertical and "
        "counted from the left, and the place from the top.",
        "<list>...</list>": "A list of tiles, players or colors.",
    },
)


def board_and_tiles() -> Section:
    return Section(
        "The board and the tiles",
        [
            "The board has 6 by 6 squares. x is the column from the left, and y the row from the "
            "top. A square has eight ports, numbered clockwise from the left of its top side, and "
            "a tile joins them in four paths. A pawn waits on a port of the empty square that it "
            "faces, and is out when a path leads it off the board. Under each of the 35 tiles "
            "are the ports of its paths."
        ],
        pictures=[
            ("The ports", TILES[34].to_svg(ports=True), "Ports 0 to 7, clockwise"),
            *(
                (
                    " ".join(f"{a}{b}" for a, b in tile.paths),
                    tile.to_svg(size=80),
                    f"The paths {tile.paths}",
                )
                for tile in TILES
            ),
        ],
    )
