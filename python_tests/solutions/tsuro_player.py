"""A right network player, as a student might write it. Usage: python tsuro_player.py PORT"""

import socket
import sys
import xml.etree.ElementTree as ET

STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]
FACING = [5, 4, 7, 6, 1, 0, 3, 2]


def numbers(element, tag="n"):
    return [int(found.text) for found in element.iter(tag)]


def read_tile(element):
    return [tuple(numbers(connect)) for connect in element]


def sides_of(pawn):
    """The place as a port of each of the two squares that meet there."""
    line, along = numbers(pawn)
    square, half = divmod(along, 2)
    if pawn[0].tag == "h":
        return [(square, line, half), (square, line - 1, 5 - half)]
    return [(line, square, 7 - half), (line - 1, square, 2 + half)]


def is_inside(x, y):
    return 0 <= x < 6 and 0 <= y < 6


def survives(tiles, x, y, port):
    while (x, y) in tiles:
        port = next(a + b - port for a, b in tiles[x, y] if port in (a, b))
        x, y, port = x + STEPS[port // 2][0], y + STEPS[port // 2][1], FACING[port]
    return is_inside(x, y)


def place_pawn(board):
    taken = [numbers(entry[1]) for entry in board[1] if entry[1][0].tag == "h"]
    along = next(along for along in range(12) if [0, along] not in taken)
    return f"<pawn-loc><h></h><n>0</n><n>{along}</n></pawn-loc>"


def play_turn(color, board, hand):
    tiles = {(*numbers(at, "x"), *numbers(at, "y")): read_tile(tile) for at, tile in board[0]}
    pawn = next(place for owner, place in board[1] if owner.text == color)
    at = next(at for at in sides_of(pawn) if is_inside(*at[:2]) and at[:2] not in tiles)
    faces = [
        [((a + turn) % 8, (b + turn) % 8) for a, b in read_tile(tile)]
        for tile in hand
        for turn in (0, 2, 4, 6)
    ]
    safe = [face for face in faces if survives({**tiles, at[:2]: face}, *at)]
    paths = (f"<connect><n>{a}</n><n>{b}</n></connect>" for a, b in (safe or faces)[0])
    return f"<tile>{''.join(paths)}</tile>"


def main():
    connection, color = socket.create_connection(("127.0.0.1", int(sys.argv[-1]))), None
    for line in connection.makefile():
        call, reply = ET.fromstring(line), "<void></void>"
        if call.tag == "get-name":
            reply = "<player-name>first safe</player-name>"
        elif call.tag == "initialize":
            color = call[0].text
        elif call.tag == "place-pawn":
            reply = place_pawn(call[0])
        elif call.tag == "play-turn":
            reply = play_turn(color, call[0], call[1])
        connection.sendall(reply.encode() + b"\n")


main()
