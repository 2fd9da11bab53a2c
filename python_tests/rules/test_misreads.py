"""Values and typed text that could be taken for something else."""

import pickle

import pytest

from tilerules import FormatError, IllegalMoveError, RulesError
from tilerules.carcassonne import TILES, CarcassonneMap, Game, Meeple, Move, Rules, TileSet


def test_moves_and_meeples_round_trip():
    moves = [Move(0, 1, 0), Move(0, 1, 0, ("top", 0)), Move(0, 1, 0, recall=True)]
    moves.append(Move(0, 1, 0, ("center", None), figure="abbot"))
    assert [Move(*move) for move in moves] == moves == pickle.loads(pickle.dumps(moves))
    assert [len(tuple(move)) for move in moves] == [4, 4, 6, 6]
    plain, big = Meeple("red", 0, 0, "top", None), Meeple("red", 0, 0, "top", None, "big")
    assert (plain, big) == (("red", 0, 0, "top", None), ("red", 0, 0, "top", None, "big"))
    assert (plain._replace(figure="big"), big._replace(figure="meeple")) == (big, plain)
    for meeple in plain, big:
        copies = Meeple(*meeple), Meeple(**meeple._asdict()), pickle.loads(pickle.dumps(meeple))
        assert all(copy == meeple and isinstance(copy, Meeple) for copy in copies)
        assert eval(repr(meeple)) == meeple == Meeple._make(meeple)


def test_a_stored_figure_is_as_good_as_a_new_one():
    stored = pickle.loads(
        b"\x80\x02ctilerules.carcassonne\nMeeple\n(K\x01K\x00K\x00Vtop\nNt\x81}V_figure\nVbig\nsb."
    )
    big = Meeple(1, 0, 0, "top", None, "big")
    assert {stored, Meeple(*stored), pickle.loads(pickle.dumps(stored))} == {big}
    assert (stored.figure, repr(stored), big == stored) == ("big", repr(big), True)
    assert stored != Meeple(1, 0, 0, "top", None)


def test_our_ids_mean_our_tiles_under_a_courses_letters():
    rules = Rules(tiles=Rules().tiles.with_names({"A": "B", "B": "A", "C": "E"}))
    game = Game(seed=1, rules=rules)
    for letter in [
        *game.tiles_left,
        *game.fits(0, -1),
        *pickle.loads(pickle.dumps(game.tiles_left)),
    ]:
        game.set_current_tile(letter)
        assert game.current_tile.letter == letter
    assert [rules.tiles.tile(one).letter for one in rules.tiles.counts] == list(TILES)
    assert rules.tiles.tile("A").letter == "B"
    game = Game(deck=[TILES["E"], TILES["C"], TILES["U"]], rules=rules)
    game.play(Move(2, 0, 1))
    assert rules.tiles.tile(*game.discarded) == TILES["C"]


@pytest.mark.parametrize("deck", ["5 34", "534", "CFFE", "5 E5"])
def test_a_mistyped_name_is_no_row_of_tiles(deck):
    names = dict(enumerate(TILES, 1)) | {"CFFF": "E"}
    rules = Rules(tiles=Rules().tiles.with_names(names))
    with pytest.raises(RulesError, match="no tile in this tile set is called"):
        Game(deck=deck, rules=rules)
    assert Game(deck="5 24 UVW cfff", rules=rules) == Game(deck="E X U V W E", rules=rules)


@pytest.mark.parametrize("name", ["'Ann B'", "\u2018Ann B\u2019", "\u201cAnn B\u201d", "«Ann B»"])
def test_a_name_may_be_in_any_quotes(name):
    text = f'D0 U1\nmeeple "Ann B" (0, 0) top\nmeeple {name} (1, 0) top\nmeeple O\'Neil 1 0 bottom'
    players = [meeple.player for meeple in CarcassonneMap.from_notation(text).meeples()]
    assert players == ["Ann B", "Ann B", "O'Neil"]


@pytest.mark.parametrize("name", ["'Ann", 'Ann"', "\u201cAnn"])
def test_half_a_pair_of_quotes_is_refused(name):
    with pytest.raises(FormatError, match=r"line 2, column 8: .*quote"):
        CarcassonneMap.from_notation(f"D0\nmeeple {name} (0, 0) top")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-32", "utf-16-le"])
def test_another_encoding_is_refused_with_its_place(encoding):
    with pytest.raises(FormatError, match=r"line \d, column \d+: this is not UTF-8"):
        TileSet("use base\n# José\n".encode(encoding))


def test_an_edge_is_not_taken_for_a_player():
    land = CarcassonneMap()
    land.add_tile("E", 2, 0, 1)
    with pytest.raises(RulesError, match="the player comes first"):
        land.place_meeple("left", 1)
    land.place_meeple("left", "right")
    assert [meeple.player for meeple in land.meeples()] == ["left"]


def test_a_students_own_tile_is_named_with_its_module():
    own = type("CarcassonneTile", (), {"__module__": "carcassonne_tile"})()
    with pytest.raises(TypeError, match=r"not carcassonne_tile\.CarcassonneTile"):
        CarcassonneMap().add(1, 0, own)


def test_figures_can_be_left_out():
    rules = Rules(
        farmer_edition=2, expansions=["traders_builders", "abbot"], without=["pig", "abbot"]
    )
    game = Game(deck="BU", rules=rules)
    assert (rules.figures, game.figures_left[0]) == (["meeple", "builder"], ["builder"])
    with pytest.raises(IllegalMoveError, match="leave the abbot out"):
        game.play(Move(0, 0, -1, ("center", None), figure="abbot"))
    assert eval(repr(rules)) == rules == CarcassonneMap.from_notation(game.map.to_notation()).rules
    assert (
        game.key()
        != Game(deck="BU", rules=Rules(2, expansions=rules.expansions, without="pig")).key()
    )
    with pytest.raises(RulesError, match="not the big meeple"):
        Rules(without=["big"])
