"""A tour: tracing roads, scoring Carcassonne turns, and Tsuro played to a winner."""

import random
from collections import Counter

from tilerules import IllegalMoveError
from tilerules.carcassonne import CarcassonneMap, E, W, tile06, tile10
from tilerules.tsuro import TILES, Board, Player, legal_plays, play_a_turn


def trace_roads() -> None:
    print("== Tracing a road ==")
    land = CarcassonneMap()
    land.add(1, 0, tile06.rotate())
    land.add(2, 0, tile10)
    print(land)
    print("east from (0, 0):", land.trace_road_one_direction(0, 0, E))
    print("the whole road, going west:", land.trace_road(1, 0, W))


def score_turns() -> None:
    print("\n== Scoring turns ==")
    land = CarcassonneMap()
    scores: Counter[int | str] = Counter()
    turns = [
        ("red", "E", 2, 0, 1, "bottom", None),
        ("blue", "W", 0, 1, 0, "left", 1),
        ("red", "U", 1, -1, 0, "right", 1),
        ("blue", "A", 3, -2, 0, "center", None),
        ("red", "B", 0, 0, 2, "top", None),
    ]
    for player, tile, rotation, x, y, edge, number in turns:
        print(f"{player} lays {tile} at ({x}, {y})")
        land.add_tile(tile, rotation, x, y)
        try:
            land.place_meeple(player, edge, number)
        except IllegalMoveError as error:
            print(f"  no meeple: {error}")
        for region in land.completed_regions():
            print(f"  {region} for {region.winners}")
        scores.update(land.score_completed())
        land.recover_meeples()
    print(land)
    for region in land.regions():
        if region.meeples:
            print(f"at the end, {region} for {region.winners}")
    scores.update(land.score_final())
    print("final scores:", dict(scores))


def play_tsuro() -> None:
    print("\n== Tsuro ==")
    chance = random.Random(4)
    tiles = chance.sample(TILES, len(TILES))
    players, pile = [Player("blue", tiles[:3]), Player("red", tiles[3:6])], tiles[6:]
    eliminated: list[Player] = []
    board = Board().with_pawn("blue", 1, 0, 0).with_pawn("red", 3, 0, 1)
    while True:
        mover, *others = players
        tile = chance.choice(legal_plays(mover, board))
        print(f"{mover.color} lays {tile}")
        hand = [held for held in mover.hand if not held.same_tile(tile)]
        players = [Player(mover.color, hand, mover.has_dragon), *others]
        result = play_a_turn(pile, players, eliminated, board, tile)
        pile, players, eliminated, board, winners = result
        if winners:
            print(board)
            print("winner:", " and ".join(result.winner_colors))
            return


if __name__ == "__main__":
    trace_roads()
    score_turns()
    play_tsuro()
