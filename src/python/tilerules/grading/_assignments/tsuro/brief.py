"""What the hand-out of every Tsuro assignment tells."""

from tilerules.grading._checks.brief import Section
from tilerules.tsuro import TILES

LEGAL_PLAY = Section(
    "A legal move",
    [
        "A player places a tile on the square that their pawn faces. The tile must be one from "
        "their hand, in any of its four rotations.",
        "A move that eliminates the player's own pawn is illegal, with one exception. If every "
        "rotation of every tile in the hand eliminates the pawn, then all those moves are legal.",
    ],
)

XML = Section(
    "The XML",
    ["Each value is written on one line. The entries of a map or a set can be in any order."],
    {
        "<tile><connect><n>0</n><n>1</n></connect>...</tile>": "This is a tile. It has four "
        "`<connect>` elements, and each gives the two ports of one path.",
        "<splayer-nodragon><color>red</color><set>...</set></splayer-nodragon>": "This is a "
        "player, and the set has the tiles in their hand. The player who has the dragon is written "
        "with `<splayer-dragon>` instead.",
        "<board><map>...</map><map>...</map></board>": "This is the board. The first map has an "
        "`<ent>` for each placed tile, which holds its square as `<xy><x>0</x><y>0</y></xy>` and "
        "then the tile. The second map has an `<ent>` for each pawn, which holds its `<color>` "
        "and then its `<pawn-loc>`.",
        "<pawn-loc><h></h><n>a</n><n>b</n></pawn-loc>": "This is a pawn on a horizontal line of "
        "the grid. `a` is the line, from 0 at the top to 6 at the bottom. `b` is the port along "
        "that line, from 0 at the left to 11 at the right. The pawn faces the empty square next "
        "to that port. If there is none, the pawn has been eliminated.",
        "<pawn-loc><v></v><n>a</n><n>b</n></pawn-loc>": "This is a pawn on a vertical line. `a` is "
        "the line, from 0 at the left to 6 at the right. `b` is the port along that line, from 0 "
        "at the top to 11 at the bottom.",
        "<list>...</list>": "This is a list of tiles, players or colors.",
    },
)


def board_and_tiles() -> Section:
    return Section(
        "The board and the tiles",
        [
            "The board has 6 by 6 squares. x is the column, from 0 at the left. y is the row, from "
            "0 at the top. Each side of a square has two points, which are called ports. They are "
            "numbered 0 to 7 clockwise, as the first picture shows. A tile connects the eight "
            "ports with four paths.",
            "Each player has a pawn, which waits at a port of an empty square. We say that it "
            "faces that square. When a tile is placed there, the pawn follows its path, across as "
            "many tiles as there are, until it faces another empty square. If the path leads to "
            "the edge of the board instead, the player is eliminated.",
            "There are 35 different tiles. The numbers under each tile are the ports of its paths.",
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
