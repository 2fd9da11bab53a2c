"""What `tilerules.learning` must say of a game, worked out from the game's public members."""

import contextlib
import functools
import itertools
from collections import Counter

import numpy as np

from tilerules import IllegalMoveError, carcassonne, learning, tsuro

EDGES = ["top", "right", "bottom", "left"]
SIDES = dict(zip("nesw", EDGES, strict=True))
FIGURES = ["meeple", "big", "abbot", "builder", "pig"]


def encoding_of(game, window=None):
    if isinstance(game, carcassonne.Game):
        return learning.Encoding("carcassonne", players=game.seats, rules=game.rules, window=window)
    return learning.Encoding("tsuro", players=game.seats)


def check_masks(game, window=None):
    """The masks allow each legal move in one way, and nothing else."""
    turns = [(action,) for action in np.flatnonzero(learning.legal_mask(game, window=window))]
    if isinstance(game, carcassonne.Game):
        turns = [
            (placed, figure)
            for (placed,) in turns
            for figure in np.flatnonzero(learning.legal_mask(game, placed, window=window))
        ]
    moves = game.legal_moves()
    assert sorted(learning.encode_move(game, move, window=window) for move in moves) == turns
    assert {learning.decode_move(game, turn, window=window) for turn in turns} == set(moves)


def check_nothing_hidden_shows(game, move, seed, window=None):
    other, actions = game.determinized(seed), learning.encode_move(game, move, window=window)
    assert learning.encode_move(other, move, window=window) == actions
    for placed in [None, *actions[:-1]]:
        for show in learning.observe, learning.legal_mask:
            seen = show(game, placed, window=window)
            assert np.array_equal(seen, show(other, placed, window=window))


def corner_of(land, window):
    """The square at the top left of the window."""
    xs, ys = zip(*land.get_all_coords(), strict=True)
    free_x, free_y = (window - (max(own) - min(own) + 1) for own in (xs, ys))
    return min(xs) - free_x // 2, max(ys) + free_y // 2


def alone(tile):
    return carcassonne.CarcassonneMap.from_position({(0, 0): tile})


def regions_by_place(land, x, y):
    tile, found = land.get(x, y), {}
    for side, (place, edge) in enumerate(SIDES.items()):
        if not tile.edge_has_river(side):
            found[place] = land.region_at(x, y, edge, 1)
        ends = land.region_at(x, y, edge, 2), land.region_at(x, y, EDGES[(side + 1) % 4], 0)
        for field in [region for region in ends if region.kind == "field"][:1]:
            found[["ne", "se", "sw", "nw"][side]] = field
    for edge in "inner", "center":
        with contextlib.suppress(IllegalMoveError):
            found["center"] = land.region_at(x, y, edge)
    return found


@functools.cache
def face_planes(tile):
    own, planes = regions_by_place(alone(tile), 0, 0), {"tile": 1}
    for side, place in enumerate(SIDES):
        terrain = tile.get_edge(side).removeprefix("grass+")
        planes[f"{terrain}_{place}"] = terrain != "grass"
    for a, b in itertools.combinations(SIDES, 2):
        planes[f"joined_{a}_{b}"] = a in own and own[a] == own.get(b)
    for mark in "cloister", "garden", "pennant", "inn", "cathedral":
        planes[mark] = getattr(tile, f"has_{mark}")()
    for good in "wine", "grain", "cloth":
        planes[good] = any(region.goods[good] for region in own.values())
    return planes


def square_planes(land, x, y, relative):
    planes = Counter(face_planes(land.get(x, y)))
    for place, region in regions_by_place(land, x, y).items():
        is_central = region.kind in ("cloister", "garden")
        gaps = 9 - len(region.tiles) if is_central else len(region.open_edges)
        planes[f"points_{place}"] = region.points
        planes[f"open_{place}"] = 0 if region.kind == "field" else gaps
        planes.update(f"owner_{relative(seat)}_{place}" for seat in region.winners)
    for meeple in (one for one in land.meeples() if (one.x, one.y) == (x, y)):
        planes[f"figures_{relative(meeple.player)}"] += 1
        own = alone(land.get(x, y))
        for place, part in regions_by_place(own, 0, 0).items():
            if part == own.region_at(0, 0, meeple.edge, meeple.number):
                planes[f"figure_{place}"] = FIGURES.index(meeple.figure) + 1
    return planes


def as_row(planes, names):
    assert {name for name, value in planes.items() if value} <= set(names)
    return [planes.get(name, 0) for name in names]


def carcassonne_sections(game, seat, move=None):
    """With `move`, its tile has been placed."""
    encoding, land, tile = encoding_of(game), game.map, game.current_tile
    names, (west, north) = encoding.planes, corner_of(land, encoding.window)
    order = [(seat + later) % game.seats for later in range(game.seats)]
    squares = np.zeros(encoding.shapes["map"], int)
    if move:
        land.add_tile(tile, move.rotation, move.x, move.y)
    for x, y in land.get_all_coords():
        planes = square_planes(land, x, y, order.index)
        planes["placed"] = bool(move) and (x, y) == (move.x, move.y)
        squares[north - y, x - west] = as_row(planes, names)
    faces = np.zeros(encoding.shapes["tile"], int)
    for turns in range(4 if tile else 0):
        face = carcassonne.CarcassonneTile(tile, turns)
        faces[turns] = as_row(face_planes(face), names[: names.index("placed")])
    kinds = game.rules.tiles.counts
    return {
        "map": squares,
        "tile": faces,
        "tile_kind": [bool(tile) and kind == tile.letter for kind in kinds],
        "tiles_left": [game.tiles_left.get(kind, 0) for kind in kinds],
        "scores": [divmod(game.scores[own], 100) for own in order],
        "supplies": [
            [game.meeples_left[own], *(kind in game.figures_left[own] for kind in FIGURES[1:])]
            for own in order
        ],
        "goods": [list(game.goods[own].values()) for own in order],
        "to_move": [own == game.to_move for own in order],
        "second_turn": [game.is_second_turn],
        "figure_step": [bool(move)],
    }


def path_planes(tile):
    return [pair in tile.paths for pair in itertools.combinations(range(8), 2)]


def tsuro_sections(game):
    """For the mover, in a game that is not over."""
    seat, board, mover = game.to_move, game.board, game.current_player
    order, playing = game.colors[seat:] + game.colors[:seat], {p.color: p for p in game.players}
    squares = np.zeros(encoding_of(game).shapes["board"], int)
    for (x, y), tile in board.tiles.items():
        squares[y, x, :29] = [1, *path_planes(tile)]
    for color in playing:
        x, y, port = board.pawns[color]
        squares[y, x, 29 + 8 * order.index(color) + port] = 1
    hand, landings = np.zeros((12, 28), int), np.zeros((12, game.seats, 4), int)
    for slot, tile in enumerate(mover.hand):
        rest = tsuro.Player(mover.color, [own for own in mover.hand if own != tile])
        for turns in range(4):
            face = tile.rotate(turns)
            after = tsuro.play_a_turn([], [rest, *game.players[1:]], [], board, face)
            hand[4 * slot + turns] = path_planes(face)
            for color in (player.color for player in after.players):
                landings[4 * slot + turns, order.index(color)] = [1, *after.board.pawns[color]]
    seen = [*board.tiles.values(), *mover.hand]
    return {
        "board": squares,
        "hand": hand,
        "landings": landings,
        "unseen": [not any(map(kind.same_tile, seen)) for kind in tsuro.TILES],
        "pile_size": [len(game.pile)],
        "hand_sizes": [len(playing[own].hand) if own in playing else 0 for own in order],
        "in_play": [own in playing for own in order],
        "dragon": [own in playing and playing[own].has_dragon for own in order],
        "to_move": [own == mover.color for own in order],
    }
