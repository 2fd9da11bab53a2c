"""A student's Tsuro administrator: the plain model behind an XML layer of its own.

It takes the model's file as an argument, so that the tests can plant faults in a copy. With
`loose` it takes every liberty that the course's tester allows.
"""

import random
import runpy
import sys
from pathlib import Path
from xml.etree import ElementTree

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
rules = runpy.run_path(sys.argv[1])
loose = "loose" in sys.argv


def place(x, y, port):
    across = [("h", y, 2 * x), ("h", y, 2 * x + 1), ("v", x + 1, 2 * y), ("v", x + 1, 2 * y + 1)]
    back = [("h", y + 1, 2 * x + 1), ("h", y + 1, 2 * x), ("v", x, 2 * y + 1), ("v", x, 2 * y)]
    return (across + back)[port]


PORTS = {}
for position in ((x, y, port) for x in range(6) for y in range(6) for port in range(8)):
    PORTS.setdefault(place(*position), []).append(position)


def read(node):
    if node.tag in ("n", "x", "y"):
        return int(node.text)
    if node.tag in ("color", "h", "v"):
        return node.text or node.tag
    items = [read(child) for child in node]
    if node.tag == "board":
        tiles = dict(items[0])
        return tiles, {
            color: min(PORTS[at], key=lambda port: port[:2] in tiles) for color, at in items[1]
        }
    if node.tag.startswith("splayer"):
        return *items, node.tag == "splayer-dragon"
    return items if node.tag == "list" else tuple(items)


def tag(name, *parts):
    return f"<{name}/>" if loose and not parts else f"<{name}>{''.join(map(str, parts))}</{name}>"


def mixed(items):
    return random.sample(list(items), len(items)) if loose else items


def tile_xml(tile, off_board=True):
    paths = random.choice(rules["rotations"](tile)) if loose and off_board else tile
    return tag(
        "tile",
        *(tag("connect", *(tag("n", port) for port in mixed(path))) for path in mixed(paths)),
    )


def players_xml(players):
    def one(color, hand, dragon):
        name = "splayer-dragon" if dragon else "splayer-nodragon"
        return tag(name, tag("color", color), tag("set", *map(tile_xml, mixed(hand))))

    return tag("list", *(one(*player) for player in players))


def board_xml(tiles, pawns):
    def pawn(color):
        line, a, b = place(*pawns[color])
        return tag("ent", tag("color", color), tag("pawn-loc", tag(line), tag("n", a), tag("n", b)))

    def laid(at):
        return tag("ent", tag("xy", tag("x", at[0]), tag("y", at[1])), tile_xml(tiles[at], False))

    return tag("board", tag("map", *map(laid, mixed(tiles))), tag("map", *map(pawn, mixed(pawns))))


while first := sys.stdin.readline():
    state = [read(ElementTree.fromstring(line)) for line in [first, *(input() for _ in range(4))]]
    pile, players, eliminated, board, winners = rules["play_a_turn"](*state)
    if loose and winners:
        pile, players, eliminated = [], [], []
    elif loose:
        held = {color: list(hand) for color, hand, _ in state[1]}
        spare = mixed(
            pile + [tile for color, hand, _ in players for tile in hand[len(held[color]) :]]
        )
        players = [
            (color, held[color] + [spare.pop() for _ in hand[len(held[color]) :]], dragon)
            for color, hand, dragon in players
        ]
        pile = spare
        print("debug output", file=sys.stderr)
    lines = [
        tag("list", *map(tile_xml, pile)),
        players_xml(players),
        players_xml(mixed(eliminated)),
        board_xml(*board),
        players_xml(mixed(winners)) if winners else tag("false"),
    ]
    print(*lines, sep="\r\n\n" if loose else "\n", flush=True)
