"""Random Carcassonne games under any rules, checked against the plain model at each step."""

import functools
import itertools
import pickle
import random
from collections import Counter

from encodings_model import check_masks, check_nothing_hidden_shows
from model import carcassonne_expansions as model
from model.carcassonne_tiles import CENTRE, EDGE_NAMES, INNER, Feature, Tile
from tilerules import FormatError
from tilerules.carcassonne import CarcassonneMap, Game, Rules, TileSet

RIVERS = [((), False), *itertools.product([("river",), ("river_classic",)], [False, True])]
OTHERS = ["abbot", "inns_cathedrals", "traders_builders"]
# Wide enough for the long maps of a box of straight roads.
WINDOW = 75
MARKS = {"city": ["pennant", "cathedral", "wine", "grain", "cloth"], "road": ["inn"]}


@functools.cache
def every_combination():
    """Each box, with each river rule, with and without farmers."""
    boxes = [box for size in range(4) for box in itertools.combinations(OTHERS, size)]
    return tuple(
        Rules(expansions=river + box, river_clearance=is_strict, farmers=farmers)
        for (river, is_strict), box, farmers in itertools.product(RIVERS, boxes, [True, False])
    )


def random_tile(chance):
    """A description, which may be refused as one that leaves its fields in doubt."""
    sides, features = chance.sample("NESW", 4), []
    while sides:
        kind = chance.choice(["city", "city", "road", "road", "grass", "grass"])
        taken = [sides.pop() for _ in range(chance.randint(1, 3 if kind == "city" else 2)) if sides]
        if kind != "grass":
            marks = [mark for mark in MARKS[kind] if chance.random() < 0.15]
            features.append(" ".join([kind, "".join(taken), *marks]))
    features += chance.choices([["cloister"], ["garden"], []], [1, 1, 6])[0]
    return ", ".join(features)


def random_box(chance):
    lines = [f"use {chance.choice(['river', 'river_classic'])}"] if chance.random() < 0.3 else []
    for number in range(chance.randint(3, 14)):
        while True:
            line = f"Z{chr(ord('a') + number)} {chance.randint(1, 5)} {random_tile(chance)}"
            try:
                TileSet(line)
            except FormatError:
                continue
            lines.append(line)
            break
    return TileSet("\n".join(lines))


def random_rules(chance, own_tiles=False):
    rules = chance.choice(every_combination())
    expansions = [name for name in rules.expansions if not (own_tiles and "river" in name)]
    return Rules(
        3 if "pig" in rules.figures else chance.randint(1, 3),
        chance.choice([2, 4]),
        expansions=expansions,
        farmers=rules.farmers or ("traders_builders" not in expansions and chance.random() < 0.7),
        river_clearance=rules.river_clearance,
        tiles=random_box(chance) if own_tiles else None,
    )


def _places(alone, region):
    spots = {"center": {CENTRE}, "inner": {INNER}}.get(region.spots[0][2])
    return frozenset(spots or {place for place in range(12) if _region_at(alone, place) == region})


def _region_at(alone, place):
    side, third = divmod(place, 3)
    if third == 1 and alone.get(0, 0).edge_has_river(side):
        return None
    return alone.region_at(0, 0, EDGE_NAMES[side], third)


@functools.cache
def _features(tile):
    """What a tile shows is taken from the product, which the tests of tiles check."""
    alone, features = CarcassonneMap.from_position({(0, 0): tile}), set()
    for region in alone.regions():
        marks = {"pennant": region.pennants, "inn": region.has_inn, **region.goods}
        marks["cathedral"] = region.has_cathedral
        beside = frozenset(min(_places(alone, city)) for city in region.cities)
        shown = frozenset(filter(marks.get, marks))
        features.add(Feature(region.kind, _places(alone, region), shown, beside))
    return frozenset(features)


def modelled_map(rules):
    box = rules.tiles

    @functools.cache
    def make_tile(letter, turns):
        return Tile(letter, _features(box.tile(letter, turns)))

    return model.ExpandedMap(rules, (box.start.letter, box.start.rotation), make_tile)


def afresh(game):
    """The same position, with no past."""
    return Game.from_position(
        game.map,
        game.players,
        scores=game.scores,
        current_player=game.current_player,
        goods=game.goods,
        second_turn=game.is_second_turn,
        deck=[game.current_tile, *Counter(game.tiles_left).elements()],
    )


def check_turn(game, modelled, chance):
    land, letter, moves = modelled.map, game.current_tile.letter, game.legal_moves()
    assert (game.current_player, game.is_second_turn) == (modelled.mover, modelled.is_second_turn)
    placements = sorted({(move.rotation, move.x, move.y) for move in moves})
    assert placements == land.legal_placements(letter)
    # Staying near the middle closes regions, and figures other than meeples need a push.
    at = min(chance.choices(placements, k=3), key=lambda at: abs(at[1]) + abs(at[2]))
    here = [move for move in moves if (move.rotation, move.x, move.y) == at]
    assert [(move.meeple, move.figure, move.recall) for move in here] == modelled.lay(letter, *at)
    (move,) = chance.choices(here, [5 if move.figure in ("builder", "pig") else 1 for move in here])
    if len(game.history) % 8 == len(moves) % 8:
        check_masks(game, WINDOW)
        check_nothing_hidden_shows(game, move, len(game.history), WINDOW)
    discards = len(game.discarded)
    before = game.copy()
    game.play(chance.choice(moves))
    game.undo()
    assert (game, game.map, game.legal_moves()) == (before, before.map, moves)
    assert game.key() == before.key() == afresh(game).key()
    game.play(move)
    modelled.finish_turn(move.meeple, move.figure, move.recall)
    assert not any(map(land.legal_placements, game.discarded[discards:]))
    assert game.final_scores() == modelled.final_scores()
    assert game.scores == (modelled.final_scores() if game.is_over else modelled.scores)
    assert (game.meeples_left, game.figures_left) == (
        modelled.meeples_left(),
        modelled.figures_left(),
    )
    assert (game.goods, game.map.meeples()) == (modelled.goods, land.meeples())


def check_records(game):
    """What must hold of any game, with no model."""
    for awards, totals in (
        (game.awards(), game.scores),
        (game.awards(final=True), game.final_scores()),
    ):
        seats = range(game.players)
        assert [sum(one.points for one in awards if one.player == seat) for seat in seats] == totals
    assert Game.from_json(game.to_json()) == game
    land = game.map
    assert (
        pickle.loads(pickle.dumps(land)) == land == CarcassonneMap.from_notation(land.to_notation())
    )


def play_checked(seed, rules):
    chance = random.Random(seed)
    players = chance.randint(2, 6 if "inns_cathedrals" in rules.expansions else 5)
    game, modelled = Game(players, seed=seed, rules=rules), model.Game(modelled_map(rules), players)
    while not game.is_over:
        check_turn(game, modelled, chance)
        if chance.random() < 0.03:
            check_records(game)
    assert len(game.map) + len(game.discarded) == len(rules.tiles)
    check_records(game)
    return game
