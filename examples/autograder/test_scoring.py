import pytest

from tilerules.generators import scoring_position


def without_zeros(scores):
    return {player: points for player, points in scores.items() if points}


@pytest.mark.parametrize("seed", range(5))
def test_scores(student, seed):
    game = scoring_position(seed, turns=30)
    theirs = student.carcassonne_rules.CarcassonneMap()
    for turn in game.history:
        move = turn.move
        theirs.add_tile(turn.tile.letter, move.rotation, move.x, move.y)
        if move.meeple:
            theirs.place_meeple(turn.player, *move.meeple)
        assert without_zeros(theirs.score_completed()) == turn.points, str(move)
        theirs.recover_meeples()
    assert without_zeros(theirs.score_final()) == game.map.score_final()
