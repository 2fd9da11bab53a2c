"""Each check's example on a hand-out shows the very thing that the check is about."""

import ast
import re

import pytest

from helpers import GROUPS
from tilerules.grading import load_assignment, make_handout
from tilerules.grading._examples import worked_example
from tilerules.tsuro import Board, Player, Tile, legal_plays

STEP = r"\(-?\d+, -?\d+, -?\d, -?\d\)"
SQUARE = r"-?\d+, -?\d+"
SCORED = r"score_completed\(\)\n# returns \{"
FINAL = r"score_final\(\)\n# returns \{"
REFUSED = r"\)\n# is refused, because "
THEN_GET = r"\)\n# returns True\nm.get\(\1\)\n# returns "
OUT = r"This eliminates (?!nobody)"
TWO_MAPS = r"m(\.\w+\([^\n]*)\n# returns ([^\n]*)\nother\1\n# returns (?!\2\n)"


def tiles(count):
    return rf"(m\.add(_tile)?\(.*?){{{count - 1}}}"


def answer(text):
    """The last answer of an example."""
    lines = text.rpartition("# returns ")[2].split("\n\n")[0]
    return ast.literal_eval(lines.replace("#", ""))


def last_call(text):
    return ast.literal_eval(re.findall(r"(?m)^m\.\w+(\(.*\))$", text)[-1])


def gap(road):
    """How many squares lie between the places where a road begins and ends."""
    moves = [(0, 1), (1, 0), (0, -1), (-1, 0), (0, 0)]
    (x, y, back, _), (last_x, last_y, _, on) = road[0], road[-1]
    (dx, dy), (last_dx, last_dy) = moves[back], moves[on]
    return abs(x + dx - last_x - last_dx) + abs(y + dy - last_y - last_dy)


def is_loop(text):
    road = answer(text)
    return len(road) > 3 and gap(road) == 1 and abs(road[0][2] - road[-1][3]) == 2


def refused_square(text):
    """How far the refused square is from the nearest tile."""
    *laid, (x, y) = [(0, 0), *map(ast.literal_eval, re.findall(rf"m\.add\(({SQUARE})", text))]
    assert answer(text) is False
    return min(abs(x - other_x) + abs(y - other_y) for other_x, other_y in laid)


def far_meeple(text):
    x, y = ast.literal_eval(re.findall(rf"add_tile\(.*, ({SQUARE})\)", text)[-1])
    other_x, other_y = ast.literal_eval(re.search(rf"the tile at[\s#]+\(({SQUARE})", text)[1])
    return abs(x - other_x) + abs(y - other_y) > 1


# A pattern for the names of checks, and what their examples and reasons must say.
SHOWN = {
    "get_edge of .*": r"get_edge\(\d\)\n# returns '",
    "(edge_has_|has_crossroads).*": "# returns True",
    "road_get_connection .*": r"connection\(\d\)\n# returns -?\d",
    "city_connects .*": r"connects\((\d), (?!\1)",
    "rotate leaves .*": r"(tile\d\d)\.rotate\(\)\n\1\.get_edge",
    "rotate turns .*": r"\d\.rotate\(\)\.get_edge\(\d\)\n# returns 'city'",
    "add takes .*": r"m\.add\([^=]*\n# returns True",
    "add with confirm.*": rf"add\(({SQUARE})[^\n]*=False{THEN_GET}an object",
    "add with tryOnly.*": rf"add\(({SQUARE})[^\n]*=True{THEN_GET}None",
    "add refuses a filled .*": lambda text: refused_square(text) == 0,
    "add refuses an edge .*": lambda text: refused_square(text) == 1,
    "add refuses a square .*": lambda text: refused_square(text) > 1,
    "get": rf"add\(({SQUARE}).*m\.get\(\1\)\.get_edge",
    "get_all_coords": lambda text: len(answer(text)) > 1,
    "find_map_border": lambda text: len(answer(text)) > 4,
    ".*: open roads": lambda text: len(answer(text)) > 1 and not is_loop(text),
    "trace_road: from a .*": lambda text: (*last_call(text)[:2], -1) == answer(text)[0][:3],
    "trace_road_one_direction: from a .*": (
        rf"add\(({SQUARE}), tile(03|10|13).*direction\(\1, \d\)\n# returns \[{STEP}"
    ),
    "trace_road: near-loops": lambda text: gap(answer(text)) <= 1 and not is_loop(text),
    "trace_road_one_direction: near-.*": lambda text: len(answer(text)) > 3 and not is_loop(text),
    ".*: loops": is_loop,
    ".*: open cities": r"# returns \(False, \{\(.*\), \(",
    ".*: closed cities": r"# returns \(True, \{",
    ".*: tiles with two cities": rf"add\(({SQUARE}), tile(07|14).*# returns .*\(\1, \d\)",
    "(?!whole|add_tile).*: large maps": tiles(18),
    "two maps are apart": TWO_MAPS,
    "answers have the right types": r"# returns .*would have the wrong type",
    "add_tile takes .*": r"add_tile\([^\n]*\n# is accepted",
    "add_tile refuses a filled .*": rf"{REFUSED}that square already",
    "add_tile refuses a square .*": rf"{REFUSED}that square does not share",
    "add_tile refuses an edge .*": rf"{REFUSED}the new tile has",
    "(add_tile|whole games): large maps": tiles(30),
    "place_meeple takes every .*": r"', \d\)\n# is accepted",
    "place_meeple takes a free .*": r"place_meeple.*place_meeple[^\n]*\n# is accepted",
    "place_meeple refuses the center .*": rf"'center', None{REFUSED}the last tile has no cloister",
    "place_meeple refuses an occupied .*": rf"{REFUSED}that \w+ already has a meeple",
    "place_meeple refuses a region .*": far_meeple,
    "place_meeple refuses a second .*": rf"place_meeple[^\n]*\nm.place_meeple[^\n]*{REFUSED}",
    "score_completed: roads": rf"{SCORED}\d.*The complete road",
    "score_completed: cities": rf"{SCORED}\d.*The complete city",
    "score_completed: pennants": rf"{SCORED}\d.*pennant",
    "score_completed: cloisters": rf"{SCORED}\d: 9.*The complete cloister",
    # Only a crossroads, or a tile with two cities, can be met twice.
    "score_completed: a tile counts once": rf"'[HILWX]'.*{SCORED}\d.* of [4-9] tiles",
    "score_completed: joined regions": rf"{SCORED}\d.*It has [2-9] meeples of player \d\.",
    "score_completed: ties": rf"{SCORED}\d: (\d+), \d: \1\b",
    "score_completed: outvoted .*": rf"{SCORED}\d: \d+\}}.*of player \d and",
    "score_completed: several .*": rf"{SCORED}\d.*The complete.*The complete",
    "recover_meeples takes .*": r"recover_meeples\(\)\n# returns \[\d, \d",
    "recover_meeples leaves .*": lambda text: 0 < len(answer(text)) < text.count("place_meeple"),
    "score_final: roads": rf"{FINAL}\d.*The incomplete road",
    "score_final: cities": rf"{FINAL}\d.*The incomplete city",
    "score_final: cloisters": rf"{FINAL}\d.*The incomplete cloister",
    "score_final: fields": rf"{FINAL}\d.*The field beside [1-9]",
    "score_final: fields that .*": rf"{FINAL}\d.*The field beside [1-9].*The field beside [1-9]",
    "score_final: ties .*": rf"{FINAL}\d.*of player \d and",
    "a road or city of 72 .*": "(road|city) of 72 tiles",
    "whole games": rf"{SCORED}\d.*{FINAL}\d|plays a whole game",
    "score_final changes nothing": r"(m.score_final\(\)\n# returns \{\d[^\n]*\n)\1",
    "legal_play allows a safe .*": "True.*keeps the pawn on the board|<true>.*keeps the pawn",
    "legal_play refuses a tile .*": "[Ff]alse.*is not in",
    "legal_play refuses a loss .*": "[Ff]alse.*It is illegal",
    "legal_play finds .*": "[Ff]alse.*the only safe move",
    "legal_play allows a forced .*": "[Tt]rue.*It is still legal",
    "the tile is placed": "places the tile on",
    "pawns follow .*": lambda text: pawn_distance(text) > 1,
    "eliminated pawns .*": r"(\w+)'s pawn moves to .*This eliminates \1",
    "the order of play": r"(\w+) places.*in the order \w+, [\w, ]+, \1\.",
    "the eliminated players|no winner before the end": f"{OUT}.*goes on",
    "no tile is lost .*|eliminated hands .*": f"{OUT}.*The pile gets",
    "the mover draws .*": r"(\w+) places.*nobody\.\n\1 draws 1 tile\.",
    "the dragon is taken .*": r"(\w+) places.*Nobody draws.*, \1 has the dragon",
    "the dragon stays .*": r"(\w+) places.*Nobody draws.*, (?!\1|nobody)\w+ has the dragon",
    "the dragon's holder .*": lambda text: re.search(rf"{OUT}.*\b{holder(text)} draws", text, re.S),
    "the dragon passes .*": lambda text: re.search(
        rf"eliminates [\w ]*{holder(text)}.*, (?!nobody)\w+ has the dragon", text, re.S
    ),
    "the last player left .*": rf"{OUT}.*won by \w+\.",
    "the last players .*": r"eliminates (\w+ and [\w ]+)\..*won by \1\.",
    "all survivors .*": r"(\w+) places(?!.*eliminates[\w ]*\1).*won by \w+ and",
    "get-name": "<get-name>.*<player-name>",
    "place-pawn: a start mark": "<place-pawn>.*<pawn-loc>",
    "place-pawn: one that is free": r"<place-pawn>.*blue: port.*<pawn-loc>",
    "play-turn: .*": r"<play-turn>.*One right reply is \(\(",
    "order of calls: get-name .*": "<initialize>.*<get-name>",
    "order of calls: a game .*": "<place-pawn>(?!.*<play-turn>).*<end-game>",
    "many games .*": "a whole game.*a whole game",
}


def pawn_distance(text):
    found = re.search(r"(\w+) places the tile on \((.*?)\).*\1's pawn .*? of \((.*?)\)", text, re.S)
    (x, y), (new_x, new_y) = map(ast.literal_eval, found.groups()[1:])
    return abs(x - new_x) + abs(y - new_y)


def holder(text):
    in_words, in_code = r"(\w+) has \d tiles? and the dragon", r"\('(\w+)',[^']*?True\)"
    return (re.search(in_words, text) or re.search(in_code, text))[1]


def handout(name, **settings):
    return make_handout(load_assignment(name, **settings))


def unshown(checks):
    """The names of the checks whose examples do not show what they should."""
    names = []
    for check in checks:
        (test,) = (test for pattern, test in SHOWN.items() if re.fullmatch(pattern, check.name))
        text = f"{check.calls}\n\n{check.reason}"
        is_shown = test(text) if callable(test) else re.search(test, text, re.DOTALL)
        names += [] if is_shown and check.purpose else [check.name]
    return names


@pytest.mark.parametrize(
    "name", ["carcassonne", "scoring", "tsuro", "tsuro-python", "tsuro-legal-play", "tsuro-player"]
)
def test_every_check_has_an_example_that_shows_it(name):
    checks = handout(name).checks
    assert [check.name for check in checks] == list(load_assignment(name).weights)
    assert not unshown(checks)


@GROUPS["carcassonne"]
@pytest.mark.parametrize("part", ["short-a", "long-a", "short-b", "long-b"])
def test_so_has_every_check_that_a_part_adds(part):
    assert not unshown(handout("carcassonne", part=part, only_new=True).checks)


def test_the_turns_of_a_players_examples_are_those_that_the_checks_name():
    assignment, found = load_assignment("tsuro-player"), {}
    for spec in (spec for spec in assignment.checks if spec.name.startswith("play-turn")):
        case = worked_example(assignment, spec, 0)
        _, start, *_, last = case.steps
        color, ((laid, pawns), hand, _) = start.call.arguments[0], last.call.arguments
        board = Board({at: Tile(paths) for at, paths in laid.items()}, pawns)
        hand = [Tile(paths) for paths in hand]
        legal = set(legal_plays(Player(color, hand), board))
        is_limited = legal != {face for tile in hand for face in tile.rotations()}
        square, reason = pawns[color][:2], assignment.feedback.reason(case)
        found[spec.name] = {
            "a tile of the hand": not is_limited and "stays on the board" in reason,
            "the only safe tile": sum(bool(legal & set(one.rotations())) for one in hand) == 1,
            "a tile that must be turned": legal.isdisjoint(hand),
            "long paths to the edge": is_limited and not {0, 5} & set(square),
            "another pawn at the same square": [at[:2] for at in pawns.values()].count(square) > 1,
            "every move loses": not is_limited and "Every move eliminates" in reason,
            "a short hand": len(hand) < 3,
        }[spec.name.removeprefix("play-turn: ")]
    assert list(found.values()) == [True] * 7, found
