"""Every public callable, given every kind of wrong argument."""

import copy
import inspect
import pickle
import random
import re
from collections.abc import Iterable

import pytest

import tilerules
from tilerules import (
    IllegalMoveError,
    RulesError,
    bots,
    carcassonne,
    generators,
    grading,
    referee,
    tsuro,
)

LAND = generators.scoring_position(0, 12).map
# Its deck is short, since some calls play it out.
GAME = carcassonne.Game(deck="EUVK")
GAME.play(carcassonne.Move(2, 0, 1, ("top", None)))
SUBJECTS = [
    carcassonne.tile01,
    LAND,
    carcassonne.TileSet("use base\nZ 1 garden\nname Z 1"),
    GAME,
    tsuro.TILES[4],
    tsuro.Player("red"),
    tsuro.Board(pawns={"red": (0, 0, 0)}),
    tsuro.Game(seed=0),
]
VALUES = [
    *(None, True, False, 0, 1, 2, 3, -1, 255, 2**62, 2**63, -(2**63), 10**5000, 1.5, float("nan")),
    *("", "top", "U", "red", "\0", "\ud800", "é" * 2000, b"\xff", object(), int, range(3)),
    *([], [None], (0, 0), ("top", 1), (0, 0, 1, 1), [(0, 0, -1, -1)], [(0, 0)], [(3, 2**63, 0)]),
    *(
        (-(2**63), 0, -(2**63), 0),
        (True, {(2**63, 0, 1)}),
        {},
        {0: 0},
        {"red": (0, 0, 9)},
        {(0, 0): None},
    ),
    *(
        LAND.regions(),
        carcassonne.Rules(),
        carcassonne.Rules(expansions=["river", "abbot", "traders_builders"]),
        {(0, 0): "D1"},
        [(0, 0, 0, "top", 1)],
        ["a", "b"],
        carcassonne.Move(0, 2**70, 0),
        [tsuro.Player("red")],
        *SUBJECTS,
    ),
]


def public(owner):
    members = {name: getattr(owner, name) for name in getattr(owner, "__all__", dir(owner))}
    return {name: member for name, member in members.items() if not name.startswith("_")}


def label(owner):
    return getattr(owner, "__name__", f"{type(owner).__module__}.{type(owner).__name__}")


CALLS = {
    f"{label(owner)}.{name}": (owner, name)
    for owner in [carcassonne, tsuro, *SUBJECTS]
    for name, member in public(owner).items()
    if callable(member) and name != "Region"
}
# What a message may call a parameter, or a part of it, besides its own name.
ALSO_CALLED = {
    "board": "tile",
    "color": "colour",
    "data": "port|tile|colour",
    "deck": "tile",
    "expansions": "expansion",
    "first": "move|tile",
    "from_side": "side|edge",
    "highlight": "side",
    "meeples": "meeple",
    "move": "tile",
    "n": "number of games",
    "name": "tile",
    "names": "name",
    "other": "tile",
    "paths": "path|port",
    "pawns": "colour|port",
    "placements": "tile",
    "players": "player|colour",
    "scores": "score",
    "sideA": "side",
    "starts": "colour|port",
    "text": r"line \d+|no tiles",
    "tiles": "tile|square",
    "value": "number|colour|y|True",
    "viewer": "colour",
    "without": "figure",
    "x": "no tile at",
}


def type_names(value):
    """Those of a value and of everything in it."""
    yield type(value).__name__
    if value is None:
        yield "None"
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, Iterable) and not isinstance(value, str | type):
        for item in value:
            yield from type_names(item)


def check_message(error, arguments):
    """It names an argument that was given and any wrong type, and does not quote a huge value."""
    message = str(error)
    assert len(message) < 400
    if isinstance(error, IllegalMoveError):
        assert error.reason
    else:
        names = [*arguments, *filter(None, map(ALSO_CALLED.get, arguments))]
        assert re.search(rf"\b({'|'.join(names)})\b", message), (message, list(arguments))
    if isinstance(error, TypeError):
        wrong_type = re.search(r"must be .+, not (\w+)", message)
        assert wrong_type, message
        assert any(wrong_type[1] in type_names(value) for value in arguments.values()), message


@pytest.mark.parametrize("name", CALLS)
def test_only_clear_errors_come_out(name):
    (owner, attribute), chance = CALLS[name], random.Random(name)
    # Some calls change their subject, and no other test may see that.
    call = getattr(owner if inspect.ismodule(owner) else copy.deepcopy(owner), attribute)
    parameters, tried = inspect.signature(call).parameters.values(), set()
    for _ in range(400 if parameters else 0):
        given = [p.name for p in parameters if p.default is p.empty or chance.random() < 0.4]
        picks = tuple((parameter, chance.randrange(len(VALUES))) for parameter in given)
        if picks in tried:
            continue
        tried.add(picks)
        arguments = {parameter: VALUES[index] for parameter, index in picks}
        try:
            call(**arguments)
        except (RulesError, TypeError) as error:
            check_message(error, arguments)
    assert call.__doc__


def test_everything_public_has_a_docstring():
    for module in (tilerules, carcassonne, tsuro, bots, referee, generators, grading):
        for member in filter(callable, public(module).values()):
            assert member.__doc__, member
            attributes = vars(member).items() if isinstance(member, type) else ()
            described = [
                value for name, value in attributes if name[0] != "_" and hasattr(value, "__get__")
            ]
            assert all(inspect.getdoc(getattr(value, "__func__", value)) for value in described), (
                member
            )


def test_public_classes_pickle_by_a_public_name():
    for module in (tilerules, carcassonne, tsuro, bots, referee, generators, grading):
        classes = [member for member in public(module).values() if isinstance(member, type)]
        assert all(b"._" not in pickle.dumps(member) for member in classes)
