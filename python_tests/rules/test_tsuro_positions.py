"""Tsuro games that start from a position."""

import pickle

import pytest

from tilerules import RulesError
from tilerules.tsuro import TILES, Board, Game, Player

BOARD = Board(pawns={"blue": (0, 0, 0), "red": (5, 5, 4)})
BLUE, RED = Player("blue", TILES[:3]), Player("red", TILES[3:6])


def test_the_missing_tiles_are_dealt():
    players = [Player("red", [TILES[3].rotate()]), Player("blue")]
    game = Game.from_position(None, players, [Player("green")], BOARD, seed=1)
    assert (game.colors, game.history, len(game.pile)) == (["red", "blue", "green"], [], 29)
    assert game.current_player.hand[0] == TILES[3].rotate()
    assert game == Game.from_position(None, players, [Player("green")], BOARD, seed=1)
    while not game.is_over:
        game.play(game.legal_moves()[0])
    assert pickle.loads(pickle.dumps(game)) == game
    assert '"version": 2' in game.to_json()
    assert game.playouts(3).shape == (3, 3)
    assert "red lays" in game.replay()


def test_a_late_position_gets_its_dragon():
    games = (Game.simulated(index, 8) for index in range(100))
    game = next(game for game in games if any(player.has_dragon for player in game.players))
    game.undo()
    empty_handed = [Player(player.color) for player in game.players]
    dealt = Game.from_position(None, empty_handed, game.eliminated, game.board)
    assert [(len(one.hand), one.has_dragon) for one in dealt.players] == [
        (len(one.hand), one.has_dragon) for one in game.players
    ]


@pytest.mark.parametrize(
    ("pile", "players", "eliminated", "board", "cause"),
    [
        (TILES[7:], [BLUE, RED], [], BOARD, "all 35 tiles, not 34"),
        (TILES[5:], [BLUE, RED], [], BOARD, "is there twice"),
        (TILES[5:], [BLUE, Player("red", TILES[3:5])], [], BOARD, r"hands of \[3, 2\]"),
        (TILES[6:], [BLUE, Player("red", TILES[3:6], True)], [], BOARD, "belongs to nobody"),
        (None, [BLUE], [], BOARD, "2 to 8 players"),
        (None, [BLUE], [RED], BOARD, 'the pawn "red" belongs to no player in play'),
        (None, [BLUE, RED], [Player("x", TILES[6:7])], BOARD, '"x" is eliminated'),
        (None, [BLUE, RED], [], Board(pawns={"blue": (0, 0, 0), "red": (2, 2, 0)}), "no path"),
    ],
)
def test_a_position_that_no_game_has_is_refused(pile, players, eliminated, board, cause):
    with pytest.raises(RulesError, match=cause):
        Game.from_position(pile, players, eliminated, board)
