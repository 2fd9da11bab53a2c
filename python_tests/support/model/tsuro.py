"""Tsuro on plain values.

A tile is a sorted tuple of sorted pairs, a player `(color, hand, has_dragon)`, and a board a
pair of dicts, `(tiles, pawns)`.
"""

from functools import cache

from model import Refused

ACROSS = {
    0: (0, -1, 5),
    1: (0, -1, 4),
    2: (1, 0, 7),
    3: (1, 0, 6),
    4: (0, 1, 1),
    5: (0, 1, 0),
    6: (-1, 0, 3),
    7: (-1, 0, 2),
}


@cache
def rotations(tile):
    return tuple(
        tuple(sorted(tuple(sorted((port + 2 * turns) % 8 for port in path)) for path in tile))
        for turns in range(4)
    )


@cache
def _exits(tile):
    return dict(tile) | {b: a for a, b in tile}


def _path(tiles, start):
    """Every position that the pawn passes; the last is where it stops."""
    path = [start]
    while path[-1][:2] in tiles:
        x, y, port = path[-1]
        out = _exits(tiles[x, y])[port]
        path.append((x, y, out))
        dx, dy, port = ACROSS[out]
        if not (0 <= x + dx < 6 and 0 <= y + dy < 6):
            break
        if (x + dx, y + dy, port) == start:
            raise Refused
        path.append((x + dx, y + dy, port))
    return path


def _faced(board, color):
    tiles, pawns = board
    if color not in pawns or pawns[color][:2] in tiles:
        raise Refused
    return pawns[color][:2]


def _lay(board, color, tile):
    """The new board, and the colours that went out."""
    tiles = {**board[0], _faced(board, color): tile}
    paths = {who: _path(tiles, at) for who, at in board[1].items() if at[:2] not in board[0]}
    passed, joined = {}, set()
    for who, path in paths.items():
        for at in path:
            if passed.setdefault(at, who) != who:
                joined |= {passed[at], who}
    pawns = {**board[1], **{who: path[-1] for who, path in paths.items()}}
    off = {who for who in paths if pawns[who][:2] in tiles}
    return (tiles, {who: at for who, at in pawns.items() if who not in joined - off}), joined | off


def legal_play(player, board, tile):
    color, hand, _ = player
    _faced(board, color)
    faces = [face for held in hand for face in rotations(held)]
    if tile not in faces:
        return False
    if color not in _lay(board, color, tile)[1]:
        return True
    loops = False
    for face in faces:
        try:
            if color not in _lay(board, color, face)[1]:
                return False
        except Refused:
            loops = True
    if loops:
        raise Refused
    return True


def play_a_turn(pile, players, eliminated, board, tile):
    everyone = players + eliminated
    colors = [color for color, _, _ in everyone]
    if not players or len(set(colors)) < len(colors) or len(players[0][1]) == 3:
        raise Refused
    if sum(dragon for _, _, dragon in everyone) > 1:
        raise Refused
    for color, _, _ in players:
        _faced(board, color)

    order = colors[: len(players)]
    board, out = _lay(board, order[0], tile)
    hands = {color: list(hand) for color, hand, _ in players}
    gone = [(color, (), False) for color in order if color in out]
    pile = pile + [held for color, _, _ in gone for held in hands[color]]

    first = next((seat for seat, player in enumerate(players) if player[2]), 0)
    dragon = None
    for color in (order[first:] + order[:first]) * 4:
        if color in out:
            continue
        if len(hands[color]) == 3:
            break
        if not pile:
            dragon = color
            break
        hands[color].append(pile.pop(0))

    left = [
        (color, tuple(hands[color]), color == dragon)
        for color in order[1:] + order[:1]
        if color not in out
    ]
    winners = gone if not left else left if len(left) == 1 or len(board[0]) >= 35 else False
    return (
        pile,
        left,
        [(color, hand, False) for color, hand, _ in eliminated] + gone,
        board,
        winners,
    )
