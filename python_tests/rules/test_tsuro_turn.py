"""Tsuro's values, the dragon, the endings and the refusals, on small made-up states."""

import copy
import itertools
import pickle

import pytest

from tilerules import FormatError, RulesError
from tilerules.tsuro import COLORS, TILES, Board, Player, Tile, legal_play, legal_plays, play_a_turn

U_TURNS = TILES[0]
STRAIGHT = Tile.parse("((0 5) (1 4) (2 7) (3 6))")
# From the top's left port it goes on down; from the top's right port it leaves a corner square.
SPLIT = Tile([(0, 5), (1, 7), (2, 3), (4, 6)])
APART = {"blue": (0, 0, 0), "red": (2, 0, 0), "green": (4, 0, 0), "orange": (5, 5, 4)}


def turn(sizes, pile, tile, *, dragon=None, pawns=None, tiles=None):
    spare = iter(TILES[10:])
    players = [
        Player(color, itertools.islice(spare, size), color == dragon)
        for color, size in zip(COLORS, sizes, strict=False)
    ]
    result = play_a_turn(TILES[:pile], players, [], Board(tiles, {**APART, **(pawns or {})}), tile)
    hands = {player.color: len(player.hand) for player in result.players}
    return result, hands, [player.color for player in result.players if player.has_dragon]


def test_values_compare_hash_pickle_and_rebuild():
    board = Board({(1, 2): SPLIT}, {"it's": (1, 3, 0), "red": (0, 0, 7)})
    for value in (SPLIT, Player("it's", TILES[:2], True), Player("red"), board, Board()):
        for twin in (eval(repr(value)), pickle.loads(pickle.dumps(value)), copy.deepcopy(value)):
            assert (twin, hash(twin)) == (value, hash(value))
    assert board == Board(board.tiles, dict(reversed(board.pawns.items())))
    assert Player("red", TILES[:2]) != Player("red", TILES[1::-1])
    with pytest.raises(TypeError):
        board.pawns["red"] = (0, 0, 0)


def test_tiles():
    assert Tile([[7, 1], (6, 4), {0, 5}, (3, 2)]).paths == ((0, 5), (1, 7), (2, 3), (4, 6))
    assert SPLIT.rotate().paths == ((0, 6), (1, 3), (2, 7), (4, 5))
    assert SPLIT.rotate(-1) == SPLIT.rotate(10**30 + 3) != SPLIT
    assert SPLIT.same_tile(SPLIT.rotate())
    assert not SPLIT.same_tile(STRAIGHT)
    assert Tile.parse("\ufeff ( (0\t5)(1 7)\r\n(2 3) (6 4))\n") == SPLIT


def test_the_dragon_is_taken_from_an_empty_pile_and_kept():
    assert turn([2, 3, 3], 0, STRAIGHT)[1:] == ({"red": 3, "green": 3, "blue": 2}, ["blue"])
    assert turn([2, 3, 2], 0, STRAIGHT, dragon="green")[2] == ["green"]


def test_the_holder_draws_first_and_the_dragon_moves_on():
    result, hands, dragon = turn([2, 1, 2, 2], 0, U_TURNS, dragon="green")
    assert (hands, dragon) == ({"red": 1, "green": 3, "orange": 3}, ["red"])
    assert result.players[1].hand[-1] == TILES[10]
    assert result.eliminated == [Player("blue")]


def test_the_dragon_passes_on_from_a_holder_who_is_out():
    _, hands, dragon = turn([1, 1, 2], 0, SPLIT, dragon="red", pawns={"red": (0, 0, 1)})
    assert (hands, dragon) == ({"green": 3, "blue": 1}, ["blue"])


def test_the_dragon_goes_back_when_all_hands_are_full():
    result, hands, dragon = turn([2, 3, 2], 0, SPLIT, dragon="green", pawns={"red": (0, 0, 1)})
    assert (hands, dragon, result.pile) == ({"green": 3, "blue": 3}, [], [TILES[14]])


def test_the_last_player_left_wins_and_still_draws():
    result, hands, _ = turn([2, 1], 0, U_TURNS)
    assert (result.winners, hands) == (result.players, {"red": 3})


def test_pawns_whose_paths_join_win_together_on_each_others_marks():
    result, _, _ = turn([2, 3], 1, U_TURNS, pawns={"red": (0, 0, 1)})
    assert (result.winner_colors, result.player_colors, len(result.pile)) == (
        ["blue", "red"],
        [],
        6,
    )
    assert (result.board.pawns["blue"], result.board.pawns["red"]) == ((0, 0, 1), (0, 0, 0))


def test_pawns_that_join_without_a_trail_are_dropped():
    pawns = {"blue": (2, 2, 0), "red": (2, 2, 5)}
    result, _, _ = turn([2, 3, 3], 0, STRAIGHT, pawns=pawns)
    assert result.eliminated_colors == ["blue", "red"]
    assert set(result.board.pawns) == {"green", "orange"}
    assert legal_plays(Player("blue", [STRAIGHT, U_TURNS]), Board(pawns=pawns)) == [U_TURNS]


def test_all_survivors_win_on_the_35th_tile():
    tiles = dict.fromkeys(set(itertools.product(range(6), repeat=2)) - {(0, 0), (0, 1)}, STRAIGHT)
    result, _, _ = turn([0, 0], 0, STRAIGHT, pawns={"red": (0, 0, 1)}, tiles=tiles)
    assert result.winner_colors == ["red", "blue"]


def test_a_path_may_cross_the_new_tile_twice():
    result, _, _ = turn([2, 3], 0, Tile([(0, 5), (4, 2), (1, 3), (6, 7)]), tiles={(0, 1): U_TURNS})
    assert result.board.pawns["blue"] == (1, 0, 7)


BLUE, RED, BOARD = Player("blue"), Player("red"), Board(pawns=APART)
LOOPED = Board({(2, 1): U_TURNS}, {"blue": (2, 2, 0)})
REFUSED = {
    "no players": lambda: play_a_turn([], [], [], BOARD, STRAIGHT),
    '"red" appears twice': lambda: play_a_turn([], [BLUE, RED], [RED], BOARD, STRAIGHT),
    "two dragons": lambda: play_a_turn(
        [], [Player("blue", (), True), Player("red", (), True)], [], BOARD, STRAIGHT
    ),
    '"pink" is in play but has no pawn': lambda: play_a_turn(
        [], [BLUE, Player("pink")], [], BOARD, STRAIGHT
    ),
    "faces no empty square": lambda: legal_play(BLUE, Board({(0, 0): STRAIGHT}, APART), STRAIGHT),
    "still holds 3": lambda: play_a_turn([], [Player("blue", TILES[:3]), RED], [], BOARD, STRAIGHT),
    "share one port": lambda: Board(pawns={"a": (0, 0, 0), "b": (0, 0, 0)}),
    "comes back to its own start": lambda: play_a_turn([], [BLUE], [], LOOPED, U_TURNS),
    "in a loop": lambda: legal_play(Player("blue", [U_TURNS]), LOOPED, U_TURNS),
    "too many items": lambda: play_a_turn(itertools.repeat(STRAIGHT), [BLUE], [], BOARD, STRAIGHT),
    "at most 3": lambda: Player("blue", TILES[:4]),
    "1 to 1000 characters": lambda: Player(""),
    "port 0 is used twice": lambda: Tile([(0, 0), (1, 2), (3, 4), (5, 6)]),
    "four paths, not 1": lambda: Tile([(0, 1)]),
    "0 to 7, not 8": lambda: Tile([(0, 8)] * 4),
    "off the board": lambda: Board({(6, 0): STRAIGHT}),
    "not a start mark": lambda: Board().with_pawn("blue", 0, 0, 2),
    "not a free start mark": lambda: Board({(0, 0): STRAIGHT}).with_pawn("blue", 0, 0, 0),
    '"blue" appears twice': lambda: BOARD.with_pawn("blue", 1, 0, 0),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_has_no_meaning_is_refused_by_name(cause):
    with pytest.raises(RulesError, match=cause):
        REFUSED[cause]()


@pytest.mark.parametrize(
    ("text", "where"),
    [
        ("", "column 1"),
        ("((0 1) (2 3) (4 5))", "column 19"),
        ("((01) (2 3) (4 5) (6 7))", "column 4"),
        ("((0 1)\n(2 3) (4 5) (6 0))", "line 2, column 16"),
        ("((0 1) (2 3) (4 5) (6 7)))", "column 26"),
        ("((0 1) (2 3) (4 5) (6 \u0667))", "column 23"),
        ("(" * 100_000, "column 3"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_bad_tile_text_says_where(text, where):
    with pytest.raises(FormatError, match=where + ":"):
        Tile.parse(text)
