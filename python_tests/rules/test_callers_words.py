"""An error names a tile as its caller did, and says what to do about a common mistake."""

import json
import random

import pytest

from tilerules import IllegalMoveError, RulesError, bots, carcassonne, generators, tsuro
from tilerules.carcassonne import CarcassonneMap, Game, Move, Rules, TileSet, tile01, tile07

COURSE = Rules(
    tiles=Rules().tiles.with_names({7: "H1", "CFCF": "H", "A": "H", "a b": "H"}, anticlockwise=True)
)
RIVER = Rules(expansions=["river"])
WITHOUT_H = Rules(tiles=TileSet("use base\nremove H"))


def refusal(call, *arguments, **options):
    with pytest.raises(RulesError) as caught:
        call(*arguments, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    ("tile", "words", "rules"),
    [
        ("tile07", "tile07", None),
        ("h3", "tile h3", None),
        (7, "tile 7", COURSE),
        ("CFCF:1", "tile CFCF:1", COURSE),
        ("a b", 'tile "a b"', COURSE),
        (next(iter(COURSE.tiles.counts)), "tile A", COURSE),
    ],
    ids=str,
)
@pytest.mark.parametrize("rotation", range(4))
def test_add_tile(tile, words, rules, rotation):
    land = CarcassonneMap.from_position({(1, 0): "C", (-1, 0): "X", (0, 1): "X"}, rules=rules)
    with pytest.raises(IllegalMoveError) as caught:
        land.add_tile(tile, rotation, 0, 0)
    assert str(caught.value).startswith(f"{words} at rotation {rotation} does not fit at (0, 0)")
    assert caught.value.reason == "edge_mismatch"


def test_no_refused_move_shows_another_rotation_or_a_tiles_id():
    chance, reasons = random.Random(0), set()
    for seed in range(20):
        game = Game(seed=seed, rules=RIVER)
        for _ in range(16):
            for x, y in sorted(game.map.find_map_border() | {(0, 0)})[:6]:
                spot = chance.choice([None, ("center", None), ("inner", None), ("top", None)])
                move = Move(chance.randrange(4), x, y, spot)
                if game.is_legal(move):
                    continue
                with pytest.raises(IllegalMoveError) as caught:
                    game.play(move)
                message = str(caught.value)
                assert refusal(game.canonical, move) == message
                assert refusal(game.playouts, 1, first=move) == message
                own = f"the current tile at rotation {move.rotation} "
                assert message.startswith(own) == caught.value.reason.startswith(("edge", "river"))
                assert "rotation" not in message.removeprefix(own)
                reasons.add(caught.value.reason)
            game.play(chance.choice(game.legal_moves()))
    assert reasons >= {"occupied", "edge_mismatch", "river_not_continued", "no_such_region"}


def saved(**changes):
    return json.dumps(json.loads(Game(deck="EU").to_json()) | changes)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Game(deck=["tile07"] * 4), "too many copies of tile07:"),
        (lambda: Game(deck="E tile07, tile07 tile07 tile07"), "too many copies of tile07:"),
        (lambda: Game(deck=[7] * 4, rules=COURSE), "too many copies of tile 7:"),
        (lambda: Game(deck="UAAAA", rules=COURSE), "too many copies of tile A:"),
        (lambda: Game(deck="tile07", rules=WITHOUT_H), "tile07 is not in the tile set"),
        (lambda: Game(deck=["H1"], rules=WITHOUT_H), "tile H1 is not in the tile set"),
        (lambda: Game(deck="EU").set_current_tile("tile07"), "no copy of tile07 is left"),
        (lambda: Game(rules=RIVER).set_current_tile("tile07"), "tile07 cannot be drawn yet"),
        (lambda: WITHOUT_H.tiles.with_names({7: "tile07"}), "tile07 is not in the tile set"),
        (lambda: TileSet("use base\nremove H\nstart tile07"), "tile07 is not in the tile set"),
        (lambda: CarcassonneMap.from_notation("tile01 tile07"), "tile07 does not fit"),
        (lambda: Game.from_json(saved(deck="tile05 tile05")), "too many copies of tile05:"),
        (lambda: Game.from_json(saved(moves=[{"tile": "tile07"}])), "E was drawn, not tile07"),
        (lambda: CarcassonneMap().add_tile("U", 0, 0, 0), "there is already a tile at (0, 0)"),
        (lambda: CarcassonneMap().add_tile(tile07, 0, 0, 1), "this tile does not fit"),
        (lambda: CarcassonneMap().add_tile(tile07, 2, 0, 1), "this tile, turned by rotation=2,"),
        (lambda: tile07.road_get_connection(0), "the north edge of the tile is grass"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_other_way_to_name_a_tile(call, words):
    assert words in refusal(call)


@pytest.mark.parametrize(
    "call",
    [
        tile01.get_edge,
        tile01.road_get_connection,
        lambda side: tile01.city_connects(carcassonne.N, side),
        lambda side: CarcassonneMap().trace_road(0, 0, side),
        lambda side: CarcassonneMap().trace_city(0, 0, side),
        lambda side: CarcassonneMap().to_svg([(0, 0, 3, side)]),
    ],
)
def test_a_side_in_quotes_points_to_the_constant(call):
    with pytest.raises(TypeError, match="Write N, E, S or W without quotes"):
        call("E")


PILE, PLAYERS, OUT, BOARD, TILE = generators.tsuro_turns(1)[3]
GAME = tsuro.Game(seed=1)


@pytest.mark.parametrize(
    ("call", "arguments"),
    [
        (tsuro.play_a_turn, (PILE, PLAYERS, [tsuro.Player("gone")], BOARD, TILE)),
        (tsuro.Game.from_position, (PILE, PLAYERS, [tsuro.Player("gone")], BOARD)),
        (tsuro.legal_play, (PLAYERS[0], BOARD, TILE)),
        (tsuro.legal_plays, (PLAYERS[0], BOARD)),
        (lambda hand: tsuro.Player("red", hand), ([TILE],)),
        (lambda tile: tsuro.Board({(0, 0): tile}), (TILE,)),
        (lambda pile: tsuro.Game(pile=pile), (tsuro.TILES,)),
        (tsuro.Player, (PLAYERS[0],)),
        (tsuro.Board, (BOARD,)),
        (BOARD.to_svg, (PLAYERS,)),
        *[(tsuro.to_xml, (value,)) for value in (TILE, PLAYERS, BOARD, tsuro.Player("red"))],
        *[(call, (TILE,)) for call in (TILE.same_tile, GAME.play, GAME.is_legal, GAME.canonical)],
        (GAME.set_next_draw, (TILE,)),
        (lambda *seen: bots.Greedy().choose_tile(*seen, 29), (GAME.board, GAME.current_player)),
    ],
)
def test_plain_data_points_to_from_plain(call, arguments):
    for index, value in enumerate(arguments):
        with pytest.raises(TypeError, match=r"tilerules\.tsuro\.from_plain"):
            call(*arguments[:index], tsuro.to_plain(value), *arguments[index + 1 :])


def test_a_number_gets_no_such_hint():
    with pytest.raises(TypeError, match="not int") as caught:
        GAME.play(3)
    assert "from_plain" not in str(caught.value)
