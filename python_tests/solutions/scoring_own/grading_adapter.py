"""The grader's names and shapes, on top of the student's own."""

import board
from pieces import Edge


class CarcassonneMap:
    def __init__(self):
        self.board = board.Board()
        self.seats = []  # the grader's players, in the order they first appear

    def add_tile(self, tile, rotation, x, y):
        board.lay(self.board, ord(tile) - ord("A") + 1, rotation, -y, x)

    def place_meeple(self, player, edge, number):
        if player not in self.seats:
            self.seats.append(player)
        side = Edge.MIDDLE if edge == "center" else Edge[edge.upper()]
        board.deploy(self.board, self.seats.index(player) + 1, side, number or 0)

    def score_completed(self):
        return dict(zip(self.seats, board.tally(self.board, finished=True), strict=False))

    def score_final(self):
        return dict(zip(self.seats, board.tally(self.board, finished=False), strict=False))

    def recover_meeples(self):
        return [self.seats[player - 1] for player in board.send_home(self.board)]
