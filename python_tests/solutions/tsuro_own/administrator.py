"""A right solution of the student's own design, in objects.

Tokens stand on points of one grid, on which a square is three units wide.
"""

from collections import deque

# Where each port lies from its square's top left corner.
PORTS = [(1, 0), (2, 0), (3, 1), (3, 2), (2, 3), (1, 3), (0, 2), (0, 1)]
WIDTH = 6


class Card:
    def __init__(self, exits):
        self.exits = tuple(exits)  # for each port, the other end of its path

    def turned(self):
        return Card((self.exits[port - 2] + 2) % 8 for port in range(8))

    def faces(self):
        card = self
        for _ in range(4):
            yield card
            card = card.turned()


class Token:
    def __init__(self, square, port):
        self.square = square
        self.point = 3 * square[0] + PORTS[port][0], 3 * square[1] + PORTS[port][1]

    @property
    def port(self):
        return PORTS.index((self.point[0] - 3 * self.square[0], self.point[1] - 3 * self.square[1]))

    def step_across(self):
        """Faces the square on the other side of its point, if the board has one."""
        x, y = self.point
        column, row = self.square
        if x % 3 == 0:
            column = 2 * (x // 3) - 1 - column
        else:
            row = 2 * (y // 3) - 1 - row
        inside = 0 <= column < WIDTH and 0 <= row < WIDTH
        if inside:
            self.square = column, row
        return inside


class Table:
    def __init__(self, cards):
        self.cards = dict(cards)

    def with_card(self, square, card):
        return Table({**self.cards, square: card})

    def slide(self, token):
        while token.square in self.cards:
            token = Token(token.square, self.cards[token.square].exits[token.port])
            if not token.step_across():
                break
        return token

    def has_fallen(self, token):
        return token.square in self.cards


class Seat:
    def __init__(self, name, cards, token):
        self.name, self.cards, self.token = name, list(cards), token

    def is_safe(self, table, card):
        after = table.with_card(self.token.square, card)
        return not after.has_fallen(after.slide(self.token))

    def may_play(self, table, card):
        faces = [face for held in self.cards for face in held.faces()]
        safe = [face for face in faces if self.is_safe(table, face)]
        return card.exits in [face.exits for face in safe or faces]


class Administrator:
    def __init__(self, table, deck, seats, dragon=None):
        self.table, self.deck, self.seats = table, deque(deck), deque(seats)
        self.dragon = dragon
        self.fallen = []  # on the latest turn

    def take_turn(self, card):
        self.table = self.table.with_card(self.seats[0].token.square, card)
        for seat in self.seats:
            seat.token = self.table.slide(seat.token)
        self.fallen = [seat for seat in self.seats if self.table.has_fallen(seat.token)]
        for seat in self.fallen:
            self.deck.extend(seat.cards)
            seat.cards.clear()
        self.refill()
        self.seats.rotate(-1)
        self.seats = self.standing(self.seats)

    def standing(self, seats):
        return deque(seat for seat in seats if seat not in self.fallen)

    def refill(self):
        line = self.seats.copy()
        if self.dragon:
            line.rotate(-line.index(self.dragon))
        line, self.dragon = self.standing(line), None
        while line and len(line[0].cards) < 3:
            if not self.deck:
                self.dragon = line[0]
                return
            line[0].cards.append(self.deck.popleft())
            line.rotate(-1)

    def champions(self):
        """Empty while the game goes on."""
        if len(self.seats) > 1 and len(self.table.cards) < WIDTH * WIDTH - 1:
            return []
        return list(self.seats or self.fallen)
