"""The course's XML, and the command that speaks it."""

import random
import subprocess

import pytest

from helpers import TILERULES, cli
from tilerules import FormatError, RulesError
from tilerules.generators import dragon_state, tsuro_turns
from tilerules.tsuro import TILES, Board, Player, Tile, from_xml, play_a_turn, to_xml

TILE = (
    "<tile>"
    + "".join(f"<connect><n>{a}</n><n>{a + 1}</n></connect>" for a in (0, 2, 4, 6))
    + "</tile>"
)


def board_xml(squares, place):
    tiles = "".join(f"<ent><xy><x>{x}</x><y>{y}</y></xy>{TILE}</ent>" for x, y in squares)
    line, a, b = place.split()
    pawn = (
        f"<ent><color>red</color><pawn-loc><{line}></{line}><n>{a}</n><n>{b}</n></pawn-loc></ent>"
    )
    return f"<board><map>{tiles}</map><map>{pawn}</map></board>"


def lines(values):
    return "".join(to_xml(value) + "\n" for value in values)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (TILES[0], TILE),
        (False, "<false></false>"),
        ([], "<list></list>"),
        (3, "<n>3</n>"),
        ((1, 2), "<xy><x>1</x><y>2</y></xy>"),
        (("v", 6, 11), "<pawn-loc><v></v><n>6</n><n>11</n></pawn-loc>"),
        (
            Player("red", TILES[:1], True),
            f"<splayer-dragon><color>red</color><set>{TILE}</set></splayer-dragon>",
        ),
        (Board(pawns={"red": (2, 5, 4)}), board_xml([], "h 6 5")),
        (Board({(0, 1): TILES[0]}, {"red": (1, 1, 7)}), board_xml([(0, 1)], "v 1 2")),
        (Board({(0, 1): TILES[0]}, {"red": (0, 1, 6)}), board_xml([(0, 1)], "v 0 3")),
    ],
)
def test_the_grammar(value, text):
    assert to_xml(value) == text
    assert from_xml(text) == value
    assert (
        from_xml("\ufeff<?xml version='1.0'?>\r\n<!-- a -->" + text.replace("><", ">\n <")) == value
    )


@pytest.mark.parametrize(
    "name", ["<&>\"']]>", " a  b ", "two\nlines\r", "\u2028é\U0001f409", "&amp;"]
)
def test_a_name_stays_text_on_one_line(name):
    text = to_xml(Player(name))
    assert len(text.splitlines()) == 1
    assert from_xml(text) == Player(name)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "found nothing"),
        ("<list>", "column 7: the text ends before </list>"),
        ("<list>\n</set>", "line 2, column 1"),
        ("<false/><false/>", "column 9: a second value"),
        ("hello <false/>", "found the text"),
        ("<list>x</list>", "must not hold text"),
        ("<list><dog/></list>", "column 7: <dog>"),
        (TILE.replace("7", "8"), "column 129: a port must be"),
        (TILE.replace("7", "1"), "port 1 is used twice"),
        (TILE.replace("7", "1 1"), "whole number"),
        (TILE.replace("7", "9" * 30), "whole number"),
        (board_xml([], "h 3 3"), "two empty squares"),
        (board_xml([(0, 0), (1, 0)], "v 1 0"), "two filled squares"),
        (board_xml([(0, 0)] * 2, "v 0 0"), r"two tiles are on the square \(0, 0\)"),
        (board_xml([], "h 7 0"), "off the board"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><color>&b;</color>', "DOCTYPE"),
        ("<color>&b;</color>", "entity"),
        ("<color>&#1;</color>", "cannot hold"),
        ("<color>\ud800</color>", "not valid Unicode"),
        (b"<color>\xff</color>", "line 1, column 8: this is not UTF-8"),
        ("<list>" * 100_000, "too deep"),
        ("<list>" + " " * 2**20 + "</list>", "too large"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_bad_text_says_where_and_why(text, message):
    with pytest.raises(FormatError, match=message):
        from_xml(text)


def test_what_cannot_be_read_back_is_not_written():
    endless = []
    endless.append(endless)
    for value in (
        Board(pawns={"red": (2, 2, 0)}),
        Board({(2, 2): TILES[0]}, {"red": (2, 2, 0)}),
        Player("\x01"),
        True,
        endless,
    ):
        with pytest.raises(RulesError):
            to_xml(value)


@pytest.mark.parametrize(
    ("read", "write", "sample"),
    [(from_xml, to_xml, list(dragon_state(0))[1:]), (Tile.parse, str, TILES[5])],
)
def test_mangled_text_is_refused_or_round_trips(read, write, sample):
    chance, text, refused = random.Random(0), write(sample), 0
    for _ in range(3000):
        start = chance.randrange(len(text))
        piece = chance.choice(
            ["", " ", "é", "<", "&", ";", "0", "7", "(", text[chance.randrange(len(text)) :][:20]]
        )
        try:
            value = read(text[:start] + piece + text[start + chance.choice([0, 1, 8]) :])
        except FormatError:
            refused += 1
        else:
            assert read(write(value)) == value
    assert 0 < refused < 3000


def test_the_command_answers_each_turn_as_it_comes():
    with subprocess.Popen(
        [*TILERULES, "tsuro", "play-a-turn"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as child:
        for state in tsuro_turns(1, 8):
            child.stdin.write(("\ufeff\n" + lines(state) + " \n").replace("\n", "\r\n").encode())
            child.stdin.flush()
            assert [from_xml(child.stdout.readline()) for _ in range(5)] == list(
                play_a_turn(*state)
            )
        child.stdin.close()
    assert child.returncode == 0


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([[], [], []], "the board line is missing"),
        ([[], TILES[0]], "line 2 (the players): expected a <list> of players"),
        ([[], [], [], Board(), TILES[0]], "line 5: there are no players"),
    ],
)
def test_the_command_names_the_line_at_fault(values, message):
    done = cli("tsuro", "play-a-turn", input=lines(values))
    assert (done.returncode, done.stdout) == (1, "")
    assert message in done.stderr


def test_equal_boards_are_written_and_drawn_alike():
    pawns = {"zed": (0, 0, 0), "red": (0, 0, 1), "ann": (1, 0, 0), "blue": (1, 0, 1)}
    one, other = Board({}, pawns), Board({}, dict(reversed(pawns.items())))
    assert one == other
    assert (to_xml(one), one.to_svg(), str(one)) == (to_xml(other), other.to_svg(), str(other))
    assert list(from_xml(to_xml(one)).pawns) == ["blue", "red", "ann", "zed"]
