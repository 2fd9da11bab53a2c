"""A right solution that takes every liberty the grader allows."""

import random

ACROSS = [(0, -1), (1, 0), (0, 1), (-1, 0)]


def turned(tile, turns):
    return [[(port + 2 * turns) % 8 for port in path] for path in tile]


def jumbled(tile):
    return random.sample([random.sample(list(path), 2) for path in tile], 4)


def spun(tile):
    return jumbled(turned(tile, random.randrange(4)))


def shuffled(items):
    return random.sample(items, len(items))


def walk(tiles, x, y, port):
    """Where the pawn stops, or None if it leaves the board."""
    while (x, y) in tiles:
        port = next(sum(path) - port for path in tiles[x, y] if port in path)
        dx, dy = ACROSS[port // 2]
        x, y, port = x + dx, y + dy, port ^ 5
    return [x, y, port] if x in range(6) and y in range(6) else None


def legal_play(player, board, tile):
    color, hand, _ = player
    tiles, pawns = board

    def survives(face):
        tiles[pawns[color][:2]] = face
        return walk(tiles, *pawns[color]) is not None

    faces = []
    while hand:
        held = hand.pop()
        faces += [turned(held, turns) for turns in range(4)]
    if sorted(map(sorted, tile)) not in [sorted(map(sorted, face)) for face in faces]:
        return False
    return survives(tile) or not any(map(survives, faces))


def play_a_turn(pile, players, eliminated, board, tile):
    tiles, pawns = board
    tiles[pawns[players[0][0]][:2]] = tile
    for square in tiles:
        tiles[square] = jumbled(tiles[square])
    for color, _, _ in eliminated:
        pawns.pop(color, None)

    losers = []
    for color, hand, _ in players:
        pawns[color] = walk(tiles, *pawns[color])
        if pawns[color] is None:
            del pawns[color]
            losers.append([color, (), False])
            while hand:
                pile.append(hand.pop())
            random.shuffle(pile)
    eliminated[:] = shuffled(eliminated + losers)

    seat = max(range(len(players)), key=lambda seat: players[seat][2])
    queue = [player for player in players[seat:] + players[:seat] if player[0] in pawns]
    while queue and pile and len(queue[0][1]) < 3:
        queue[0][1].append(pile.pop(0))
        queue.append(queue.pop(0))
    dragon = queue[0][0] if queue and len(queue[0][1]) < 3 else None

    players[:] = [
        [color, tuple(map(spun, shuffled(hand))), color == dragon]
        for color, hand, _ in players[1:] + players[:1]
        if color in pawns
    ]
    if len(players) < 2 or len(tiles) == 35:
        return [None, "game over", 42, [tiles, pawns], tuple(shuffled(players or losers))]
    return [tuple(map(spun, pile)), players, tuple(eliminated), [tiles, pawns], False]
