"""A right solution of the student's own design. Rows grow south, and players count from 1."""

from dataclasses import dataclass, field

from pieces import STARTER, Edge, Terrain, piece

MOST_PLAYERS = 8
MOVES = {Edge.LEFT: (0, -1), Edge.TOP: (-1, 0), Edge.RIGHT: (0, 1), Edge.BOTTOM: (1, 0)}


class Foul(Exception):
    pass


@dataclass
class Board:
    grid: dict = field(default_factory=lambda: {(0, 0): piece(STARTER, 0)})
    followers: list = field(default_factory=list)  # of (player, cell, segment)
    fresh: tuple | None = None  # the cell that may still take a follower


def facing(board, cell, edge, slot):
    """The (cell, segment) across a slot, or None."""
    there = cell[0] + MOVES[edge][0], cell[1] + MOVES[edge][1]
    if there not in board.grid:
        return None
    return there, board.grid[there][Edge((edge + 2) % 4), 2 - slot]


def lay(board, number, turns, row, column):
    cell, new = (row, column), piece(number, turns)
    touching = {edge: other for edge in MOVES if (other := facing(board, cell, edge, 1))}
    if cell in board.grid or not touching:
        raise Foul(f"no piece can go at {cell}")
    for edge, (_, segment) in touching.items():
        if segment.terrain is not new[edge, 1].terrain:
            raise Foul(f"the {edge.name} edge does not match")
    board.grid[cell], board.fresh = new, cell


def explore(board, cell, segment):
    """The feature's (cell, segment) pairs, and whether it is finished."""
    if segment.terrain is Terrain.ABBEY:
        return frozenset([(cell, segment)]), cells_around(board, cell) == 9
    queue, finished = [(cell, segment)], segment.terrain is not Terrain.FARM
    seen = set(queue)
    for cell, segment in queue:
        for slot in segment.slots:
            other = facing(board, cell, *slot)
            if other is None:
                finished = False
            elif other not in seen:
                seen.add(other)
                queue.append(other)
    return frozenset(seen), finished


def cells_around(board, cell):
    return sum(abs(row - cell[0]) < 2 and abs(column - cell[1]) < 2 for row, column in board.grid)


def owners(board, feature):
    return [player for player, cell, segment in board.followers if (cell, segment) in feature]


def deploy(board, player, edge, slot=0):
    if not 1 <= player <= MOST_PLAYERS:
        raise Foul(f"there is no player {player}")
    if board.fresh is None:
        raise Foul("lay a piece first")
    segment = board.grid[board.fresh].get((edge, slot))
    if segment is None or owners(board, explore(board, board.fresh, segment)[0]):
        raise Foul("no follower can go there")
    board.followers.append((player, board.fresh, segment))
    board.fresh = None


def supplied_towns(board, farm):
    towns = set()
    for cell, segment in farm:
        for edge, slot in segment.slots:
            if slot != 1:
                corner = board.grid[cell][Edge((edge + slot - 1) % 4), 2 - slot]
                if corner.terrain is Terrain.TOWN:
                    towns.add(explore(board, cell, corner))
    return sum(finished for _, finished in towns)


def worth(board, feature, finished):
    cell, segment = next(iter(feature))
    if segment.terrain is Terrain.ABBEY:
        return cells_around(board, cell)
    if segment.terrain is Terrain.FARM:
        return 3 * supplied_towns(board, feature)
    count = len({cell for cell, _ in feature}) + sum(part.shield for _, part in feature)
    return 2 * count if finished and segment.terrain is Terrain.TOWN else count


def tally(board, *, finished):
    """The points for the finished or the unfinished features, as a list: player 1 first."""
    points = [0] * MOST_PLAYERS
    for feature, state in {explore(board, cell, segment) for _, cell, segment in board.followers}:
        if state == finished:
            here = owners(board, feature)
            for player in set(here):
                if here.count(player) == max(map(here.count, here)):
                    points[player - 1] += worth(board, feature, finished)
    return points


def send_home(board):
    home = [follower for follower in board.followers if explore(board, *follower[1:])[1]]
    board.followers = [follower for follower in board.followers if follower not in home]
    return [player for player, _, _ in home]
