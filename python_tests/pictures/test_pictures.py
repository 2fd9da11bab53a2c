"""Pictures, text diagrams and reprs."""

import base64
import pickle
import re
from xml.etree import ElementTree

import pytest

from helpers import map_of
from tilerules import RulesError, carcassonne, generators, tsuro
from tilerules.carcassonne import CarcassonneMap, CarcassonneTile, E, Move, N

HOSTILE = '</text><script>alert("&")</script>\x00'
PLAIN_TAGS = {"svg", "title", "g", "path", "rect", "circle", "text"}
LAND = map_of(("G", 1, 0, 1, "red", "top"), ("W", 0, 1, 0, "blue", "top"))
GAME = generators.scoring_position(0, 20)


def words(svg):
    """A picture's text, after checking that it is plain and cannot touch another picture."""
    root = ElementTree.fromstring(svg)
    for element in root.iter():
        assert element.tag.removeprefix("{http://www.w3.org/2000/svg}") in PLAIN_TAGS
        assert not any(
            name in ("id", "class") or "href" in name or name.startswith("on")
            for name in element.attrib
        )
    return " ".join(root.itertext()).replace("\xa0", " ")


@pytest.mark.parametrize(
    "value",
    [
        carcassonne.tile01,
        LAND,
        GAME,
        tsuro.TILES[3],
        tsuro.Player("red", tsuro.TILES[:3], True),
        tsuro.Board(),
        tsuro.Game.simulated(0, 8),
    ],
    ids=lambda value: type(value).__name__,
)
def test_everything_draws_itself_and_has_a_short_repr(value, tmp_path):
    picture = value.to_svg()
    assert words(picture)
    assert value._repr_svg_() == picture._repr_svg_() == pickle.loads(pickle.dumps(picture))
    assert value._repr_html_() == picture._repr_html_()
    image = re.fullmatch(
        r'<img alt=".*" src="data:image/svg.xml;base64,(.*)">', value._repr_html_()
    )
    assert base64.b64decode(image[1]).decode() == picture
    picture.save(tmp_path / "picture.svg")
    assert (tmp_path / "picture.svg").read_text("utf-8") == picture
    assert len(repr(value)) < 200
    assert len(repr(picture)) < 40


def test_different_faces_look_different():
    faces = {CarcassonneTile(letter, turns) for letter in carcassonne.TILES for turns in range(4)}
    faces |= {face for tile in tsuro.TILES for face in tile.rotations()}
    assert len({face.to_svg().partition("</title>")[2] for face in faces}) == 79 + 105


def test_the_sheets_name_every_tile():
    assert all(
        f"{letter} \N{MULTIPLICATION SIGN}{tile.count}" in words(carcassonne.tile_sheet())
        for letter, tile in carcassonne.TILES.items()
    )
    assert all(
        f"tile{number:02}" in words(carcassonne.tile_sheet(course=True)) for number in range(1, 17)
    )
    assert all(f"TILES[{index}]" in words(tsuro.tile_sheet()) for index in range(35))


@pytest.mark.parametrize(
    ("options", "caption"),
    [
        ({"highlight": LAND.trace_road(0, 0, E)}, "road of 2 steps"),
        (
            {"highlight": LAND.trace_city(0, 0, N)},
            "incomplete city with 3 edges, 1 open",
        ),
        ({"highlight": LAND.region_at(0, 0, N)}, "incomplete city of 2 tiles: 2 points for red"),
        ({"highlight": LAND.regions()}, "0 points for blue"),
        ({"highlight": LAND.find_map_border()}, "7 squares marked"),
        ({"highlight": LAND.legal_placements("C")}, "1 legal placement;"),
        ({"placements": "C"}, "1 legal placement;"),
        ({"highlight": LAND.meeples()}, "the places of 2 meeples"),
        ({"highlight": LAND.meeples()[0]}, "the places of 1 meeple"),
        ({"highlight": (1, 1)}, "1 square marked"),
        ({"highlight": Move(1, 2, 0)}, "the move: rotation 1 on (2, 0)"),
        (
            {"highlight": Move(1, 2, 0), "placements": "U"},
            "the move: tile U at rotation 1 on (2, 0)",
        ),
        ({"spots": True}, "no meeple can be placed on (1, 0)"),
        ({"window": (0, 0, 0, 5)}, "showing 2 of 3 tiles: the window x 0 to 0, y 0 to 5"),
    ],
)
def test_highlights_say_what_they_show(options, caption):
    assert caption in words(LAND.to_svg(**options))


def test_a_road_has_a_direction():
    assert LAND.to_svg(LAND.trace_road(0, 0, E)) != LAND.to_svg(LAND.trace_road(0, 0, 3))


def test_spots_are_named():
    assert "top right 0 right 1 right 2 bottom left 0" in words(
        carcassonne.tile01.to_svg(spots=True)
    )
    assert "a = top, b = right 0" in words(CarcassonneMap().to_svg(spots=True))


def test_the_dragon_and_eliminated_pawns_are_marked():
    state = generators.dragon_state(0, 8)
    assert "has the dragon" in words(state.board.to_svg(state.players))
    assert "out at port" in words(tsuro.Game.simulated(0).to_svg())


def test_names_stay_text():
    land = map_of(("U", 1, 1, 0, HOSTILE, "top"))
    game = tsuro.Game([HOSTILE, "b"], seed=0)
    game.play(game.legal_moves()[0])
    for picture in (land.to_svg(land.regions()), game.to_svg(), game.players[1].to_svg()):
        assert '</text><script>alert("&")' in words(picture)
    assert game.replay().count("<script") == game.replay()._repr_html_().count("<script") == 1


def test_a_huge_or_sparse_map_shows_a_stated_window():
    long, sparse = map_of(*(("U", 1, x, 0) for x in range(1, 50_000))), CarcassonneMap()
    sparse.add(10**12, -(2**62), "C", confirm=False)
    assert "showing 11 of 50000 tiles: the window x 49989 to 49999" in words(long.to_svg())
    assert "window x 0 to 10," in words(long.to_svg(long.trace_road(0, 0, E)))
    assert "showing 1 of 2 tiles: the window x 1000000000000" in words(sparse.to_svg())
    assert all("showing" in str(land) and len(str(land)) < 1000 for land in (long, sparse))
    with pytest.raises(RulesError, match="80 squares"):
        long.to_svg(window=(0, 0, 80, 0))


def test_text_diagrams():
    assert str(map_of(("K", 0, 1, 0, "red", "top"))).splitlines() == [
        "    0      1",
        "  .####. .####.",
        "0 --D0-- --K0 .",
        "  ...... ..||..",
        "meeple of red: (1, 0) top",
    ]
    rows = str(tsuro.Board({(0, 0): tsuro.TILES[3]}, {"blue": (0, 1, 0)})).splitlines()
    assert [row[:9] for row in rows[1:5]] == ["  +-----+", "0 |05 14|", "  |27 36|", "  +-B---+"]
    assert rows[-1] == "B blue: port 0 of (0, 1)"


@pytest.mark.parametrize("players", [2, 5])
def test_a_replay_is_small_and_self_contained(players):
    replay = generators.scoring_position(1, 71, players=players).replay()
    for html in (replay, replay._repr_html_()):
        assert len(html.encode()) < 500_000
        assert (
            "//"
            not in html.replace("http://www.w3.org/2000/svg", "")
            .partition("<script")[0]
            .partition("base64")[0]
        )


def test_highlighted_moves_show_their_tile_and_meeple():
    game = carcassonne.Game(deck="EU")
    moves, tiles = game.legal_moves(), game.to_svg().count("#a5c96f")
    assert f"{len(moves)} moves on 4 placements" in words(game.to_svg(moves))
    plain, claimed = game.to_svg(Move(2, 0, 1)), game.to_svg(Move(2, 0, 1, ("bottom", None)))
    assert plain.count("#a5c96f") == tiles + 1
    assert claimed.count("#0072b2") == plain.count("#0072b2") + 1


def test_edges_that_differ_are_marked():
    land = CarcassonneMap()
    assert "zigzag" not in words(land.to_svg())
    land.add(-1, 0, "C", confirm=False)
    land.add(0, 1, "C", confirm=False)
    assert "1 edge where forced tiles differ" in words(land.to_svg())


@pytest.mark.parametrize("item", [(0, 0, 1, 3), Move(0, 1, 1), GAME.map.meeples()[0], (1, 1)])
def test_a_repeated_highlight_is_drawn_once(item):
    assert len(GAME.to_svg([item] * 10_000)) < len(GAME.to_svg([item])) + 500


def test_a_repeated_region_or_edge_is_drawn_once():
    region = LAND.region_at(0, 0, N)
    assert LAND.to_svg([region] * 1000) == LAND.to_svg(region)
    assert len(LAND.to_svg((False, [(0, 0, N)] * 10_000))) < len(LAND.to_svg()) + 2000


def test_what_belongs_to_another_game_is_refused():
    fresh, other = carcassonne.Game(seed=5), generators.scoring_position(1, 20)
    largest = max(other.map.regions(), key=lambda region: len(region.tiles))
    for drawn in GAME, GAME.map, fresh, fresh.map:
        for foreign in largest, other.map.regions(), other.map.meeples():
            with pytest.raises(RulesError, match="is not on this map"):
                drawn.to_svg(foreign)
    for drawn, source in (GAME, other), (GAME.map, other), (fresh, GAME), (GAME, fresh):
        with pytest.raises(RulesError, match="chances for another position"):
            drawn.to_svg(source.completion_chances(1))


def test_what_a_game_had_earlier_can_be_drawn_on_it():
    rules = carcassonne.Rules(expansions=["river", "abbot", "traders_builders"])
    game = generators.scoring_position(2, 50, rules=rules)
    earlier = game.copy()
    assert "%" in words(game.map.to_svg(game.completion_chances(1)))
    assert words(game.to_svg([award.region for award in game.awards(final=True) if award.region]))
    while earlier.history:
        if len(earlier.history) % 10 == 0:
            assert game.to_svg(earlier.map.regions()) != game.to_svg()
        earlier.undo()


def test_mistakes_with_pictures_are_named(tmp_path):
    with pytest.raises(RulesError, match=r"cannot be saved as \.png: name the file \.svg"):
        LAND.to_svg().save(tmp_path / "x.PNG")
    with pytest.raises(RulesError, match=r"name the file \.html"):
        GAME.replay().save(tmp_path / "x.svg")
    assert not list(tmp_path.iterdir())
    with pytest.raises(RulesError, match="a map has no current tile"):
        LAND.to_svg(placements=True)
    assert LAND.to_svg(placements=False) == LAND.to_svg()
    assert LAND.region_at(0, 0, "N") == LAND.region_at(0, 0, N)


def test_a_viewer_sees_only_their_own_hand():
    game = tsuro.Game(3, seed=0)
    other = game.determinized(1)
    draws = [tsuro.Game.to_svg, tsuro.Game.to_text]
    for draw in [*draws, lambda game, **view: game.board.to_svg(game.players, **view)]:
        assert draw(game, viewer="blue") == draw(other, viewer="blue")
        assert draw(game, viewer="red") != draw(other, viewer="red")
        assert draw(game) != draw(other)
        with pytest.raises(RulesError, match='no player has the colour "pink"'):
            draw(game, viewer="pink")


def test_a_move_that_is_not_legal_now_is_drawn_with_no_tile():
    played = GAME.history[0].move
    assert f"the move: rotation {played.rotation} on" in words(GAME.to_svg(played))
    assert "not legal with the current tile" in words(GAME.to_svg(played))
