"""A right solution in plain functions that change no argument. The tests plant faults in it."""

SIZE = 6
HAND = 3
TILE_COUNT = 35

# By side: the step to the next square. By port: the port that it meets there.
STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]
MEETS = [5, 4, 7, 6, 1, 0, 3, 2]


def rotate(tile):
    return tuple(sorted(tuple(sorted(((a + 2) % 8, (b + 2) % 8))) for a, b in tile))


def rotations(tile):
    faces = [tile]
    for _ in range(3):
        faces.append(rotate(faces[-1]))
    return faces


def other_end(tile, port):
    for a, b in tile:
        if a == port:
            return b
        if b == port:
            return a


def follow(tiles, pawn):
    """Where a pawn stops: facing an empty square, or on a filled one at the board's edge."""
    x, y, port = pawn
    while (x, y) in tiles:
        port = other_end(tiles[x, y], port)
        dx, dy = STEPS[port // 2]
        if not (0 <= x + dx < SIZE and 0 <= y + dy < SIZE):
            break
        x, y, port = x + dx, y + dy, MEETS[port]
    return x, y, port


def lay(board, color, tile):
    """The board after the player of this colour lays the tile."""
    tiles, pawns = dict(board[0]), dict(board[1])
    square = pawns[color][:2]
    tiles[square] = tile
    for who, pawn in pawns.items():
        if pawn[:2] == square:
            pawns[who] = follow(tiles, pawn)
    return tiles, pawns


def is_out(board, color):
    tiles, pawns = board
    return pawns[color][:2] in tiles


def legal_play(player, board, tile):
    color, hand, _ = player
    faces = [face for held in hand for face in rotations(held)]
    if tile not in faces:
        return False
    if not is_out(lay(board, color, tile), color):
        return True
    return all(is_out(lay(board, color, face), color) for face in faces)


def dragon_seat(players):
    """The seat where drawing starts: the dragon's, or else the mover's."""
    for seat, (_, _, has_dragon) in enumerate(players):
        if has_dragon:
            return seat
    return 0


def deal(pile, hands, order):
    """Deals round and round, and returns the colour that takes the dragon, if any does."""
    while order:
        for color in order:
            if len(hands[color]) == HAND:
                return None
            if not pile:
                return color
            hands[color].append(pile.pop(0))


def find_winners(survivors, losers, board):
    if not survivors:
        return losers
    if len(survivors) == 1:
        return survivors
    if len(board[0]) == TILE_COUNT:
        return survivors
    return False


def play_a_turn(pile, players, eliminated, board, tile):
    colors = [color for color, _, _ in players]
    hands = {color: list(hand) for color, hand, _ in players}
    board = lay(board, colors[0], tile)

    pile = list(pile)
    losers = []
    for color in colors:
        if is_out(board, color):
            pile += hands.pop(color)
            losers.append((color, [], False))

    seat = dragon_seat(players)
    drawing = [color for color in colors[seat:] + colors[:seat] if color in hands]
    dragon = deal(pile, hands, drawing)

    order = colors[1:] + colors[:1]
    survivors = [(color, hands[color], color == dragon) for color in order if color in hands]
    return pile, survivors, eliminated + losers, board, find_winners(survivors, losers, board)
