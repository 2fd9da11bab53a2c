"""Tsuro's values as plain data."""

import json

import pytest

from tilerules import RulesError, generators
from tilerules.tsuro import TILES, Board, Player, from_plain, play_a_turn, to_plain


def test_the_shapes():
    paths = ((0, 1), (2, 3), (4, 5), (6, 7))
    board = Board({(0, 0): TILES[0]}, {"red": (1, 0, 7)})
    assert to_plain([TILES[0], Player("red", TILES[:1], True), board, False]) == [
        paths,
        ("red", [paths], True),
        ({(0, 0): paths}, {"red": (1, 0, 7)}),
        False,
    ]


@pytest.mark.parametrize("players", [2, 3, 4, 8])
def test_every_turn_and_result_comes_back(players):
    for state in generators.tsuro_turns(players, players):
        for value in state, play_a_turn(*state), *state:
            assert from_plain(to_plain(value)) == value


def test_lists_serve_as_tuples_and_four_tiles_are_no_tile():
    for value in list(TILES[:4]), TILES[9], Player("red", TILES[:3]), [Player("a"), Player("b")]:
        assert from_plain(json.loads(json.dumps(to_plain(value)))) == value


ENDLESS = []
ENDLESS.append(ENDLESS)


@pytest.mark.parametrize(
    ("data", "error", "cause"),
    [
        (None, TypeError, "not NoneType"),
        (("red", []), TypeError, "not str"),
        (ENDLESS, TypeError, "plain data must be"),
        ([(0, 1), (0, 3), (4, 5), (6, 7)], RulesError, "port 0 is used twice"),
        (({}, {"red": (9, 0, 0)}), RulesError, "off the board"),
    ],
    ids=str,
)
def test_other_data_says_why(data, error, cause):
    with pytest.raises(error, match=cause):
        from_plain(data)
