import pytest

from tilerules.generators import tsuro_turns
from tilerules.grading import assert_tsuro_turn
from tilerules.tsuro import Player, legal_play, to_plain


@pytest.mark.parametrize("seed", range(5))
def test_turns(student, seed):
    for state in tsuro_turns(seed):
        assert_tsuro_turn(state, student.tsuro.play_a_turn(*to_plain(state)))


@pytest.mark.parametrize("seed", range(5))
def test_legal_play(student, seed):
    for _, (mover, *_), _, board, tile in tsuro_turns(seed):
        player = Player(mover.color, [*mover.hand, tile])
        for face in tile.rotations():
            got = student.tsuro.legal_play(*to_plain([player, board, face]))
            assert got == legal_play(player, board, face), f"{player} plays {face}\n{board}"
