"""The board's answers to the graders' questions, against the plain model and `play_a_turn`."""

import random

import pytest

from model import tsuro as model
from tilerules import IllegalMoveError, RulesError
from tilerules.generators import tsuro_turns
from tilerules.tsuro import TILES, Board, Player, play_a_turn, to_plain

BACK, STRAIGHT = TILES[0], TILES[3]
STATES = [state for seed in range(14) for state in tsuro_turns(seed, 2 + seed % 7)]


def test_each_verdict_agrees_with_the_model():
    chance, seen = random.Random(0), set()
    for _, players, _, board, _ in STATES:
        mover = Player(players[0].color, chance.sample(TILES, chance.randint(1, 3)))
        faces = [face for held in mover.hand for face in held.rotations()]
        fatal = [
            face
            for face in faces
            if mover.color in model._lay(to_plain(board), mover.color, face.paths)[1]
        ]
        assert board._fatal_faces(mover) == fatal
        expected = dict.fromkeys(chance.sample(TILES, 3), "not in hand")
        expected |= dict.fromkeys(faces, "safe")
        expected |= dict.fromkeys(fatal, "forced" if fatal == faces else "avoidable")
        assert {face: board._judge(mover, face) for face in expected} == expected
        seen.update(expected.values())
    assert seen == {"safe", "forced", "avoidable", "not in hand"}


def test_laying_a_tile_agrees_with_a_whole_turn():
    chance, losses = random.Random(0), set()
    for _, players, _, board, _ in STATES:
        tile = chance.choice(TILES).rotate(chance.randrange(4))
        result = play_a_turn([], players, [], board, tile)
        assert board._with_tile(players[0], tile) == result.board
        assert sorted(board._eliminated_by(players[0], tile)) == sorted(result.eliminated_colors)
        assert sorted(result.board._colors_in_play()) == sorted(result.player_colors)
        losses.add(len(result.eliminated))
    assert losses >= {0, 1, 2}


def test_a_player_who_is_not_in_play_is_refused():
    board = Board({(0, 0): BACK}, {"red": (0, 0, 1)})
    for color, cause in [("red", "faces no empty square"), ("blue", "has no pawn")]:
        player = Player(color, [BACK])
        for method in (board._judge, board._with_tile, board._eliminated_by):
            with pytest.raises(RulesError, match=cause):
                method(player, BACK)
        with pytest.raises(RulesError, match=cause):
            board._fatal_faces(player)


def test_start_marks_are_judged():
    board = Board({(5, 5): BACK}, {"red": (0, 0, 0)})
    places = [(0, 0, 1), (0, 0, 0), (5, 5, 2), (0, 0, 2), (5, 5, 0)]
    assert [*map(board._judge_start, places)] == [
        "free",
        "taken",
        "taken",
        "not on the edge",
        "not on the edge",
    ]


def test_a_tile_leaves_the_hand_in_any_rotation():
    player = Player("red", [BACK, TILES[20], STRAIGHT], True)
    assert TILES[20].rotate() != TILES[20]
    assert player._without(TILES[20].rotate()) == Player("red", [BACK, STRAIGHT], True)
    with pytest.raises(IllegalMoveError, match="does not hold the tile"):
        player._without(TILES[21])


@pytest.mark.parametrize(
    ("board", "top", "bottom"),
    [
        (Board(), 0, 0),
        (Board(pawns={"red": (0, 5, 4)}), 5, 5),
        (Board({(0, 1): STRAIGHT}, {"red": (0, 3, 6)}), 1, 3),
        (Board({(0, 0): BACK, (5, 5): STRAIGHT}), 0, 5),
    ],
)
def test_cropped_text_keeps_the_rows_that_are_in_use(board, top, bottom):
    heading, *lines = str(board).splitlines()
    grid, legend = lines[:19], lines[19:]
    assert board._cropped_text().splitlines() == [heading, *grid[3 * top : 3 * bottom + 4], *legend]
