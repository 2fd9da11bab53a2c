"""The grader's names and shapes, on top of the student's own."""

from administrator import Administrator, Card, Seat, Table, Token


def to_card(tile):
    exits = dict(tile) | {b: a for a, b in tile}
    return Card(exits[port] for port in range(8))


def to_tile(card):
    return tuple((a, b) for a, b in enumerate(card.exits) if a < b)


def to_table(board):
    return Table({square: to_card(tile) for square, tile in board[0].items()})


def to_seat(player, board):
    color, hand, _ = player
    x, y, port = board[1][color]
    return Seat(color, map(to_card, hand), Token((x, y), port))


def legal_play(player, board, tile):
    return to_seat(player, board).may_play(to_table(board), to_card(tile))


def play_a_turn(pile, players, eliminated, board, tile):
    seats = [to_seat(player, board) for player in players]
    dragon = next((seat for seat, player in zip(seats, players, strict=True) if player[2]), None)
    game = Administrator(to_table(board), map(to_card, pile), seats, dragon)
    game.take_turn(to_card(tile))

    def to_players(seats):
        return [(seat.name, list(map(to_tile, seat.cards)), seat is game.dragon) for seat in seats]

    tiles = {square: to_tile(card) for square, card in game.table.cards.items()}
    pawns = board[1] | {seat.name: (*seat.token.square, seat.token.port) for seat in seats}
    return (
        list(map(to_tile, game.deck)),
        to_players(game.seats),
        eliminated + to_players(game.fallen),
        (tiles, pawns),
        to_players(game.champions()) or False,
    )
