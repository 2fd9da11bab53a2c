"""Each clause of a reason is true, is in the mover's favour, and reads so."""

import random
import re
import statistics
from collections import Counter

from helpers import EVERYTHING
from tilerules import _native, tsuro
from tilerules.bots import Search, analyze
from tilerules.carcassonne import CarcassonneMap, Game, Move

PLACE = r"(\w+) at \((-?\d+), (-?\d+)\)"
WORTH = r"(?:, now worth [1-9].*|, which borders (?:a city|[2-9] cities|\d\d cities))?"
# What may be said of the mover, and of a rival.
GAINS = {
    "score": r" (?:scores|ends with) (\d+) points?(?: this turn)?, not (\d+)",
    "supply": r" has (\d+) meeples? in hand, not (\d+)",
    "figure": r" has the [a-z ]+ in hand|'s builder earns a second turn",
    "new": rf"(?: takes the|'s (?:builder|pig) joins the) {PLACE}(?:{WORTH}|, which a tile .*)",
    "share": r" (?:shares|takes over|is not outnumbered in|does not have to share)"
    rf" the {PLACE}{WORTH}",
    "worth": rf"'s {PLACE} is worth [1-9]\d* points? more",
    "room": r"'s .* is easier to complete, since at least (\d+) tiles fit .*, not (\d+)",
    "open": r"'s .* is not blocked at .*",
    "join": r" can join the .* to a rival's with a tile on .*",
}
LOSSES = {
    "rival's score": r" (?:scores|ends with) (\d+) fewer points?(?: this turn)?",
    "rival's supply": r" has (\d+) fewer meeples? in hand",
    "rival's worth": rf"'s {PLACE} is worth [1-9]\d* points? less",
    "rival's room": r"'s .* is harder to complete, since only (\d+) tiles? fits? \((.*), (.*)\)",
    "rival's block": r"'s .* is blocked, since no tile left fits .*",
    "rival's join": r" cannot gain by joining the .*",
}


def after(game, move):
    copy = game.copy()
    copy.play(move)
    return copy


def clauses(reason):
    return reason.removeprefix("After the better move, ").removesuffix(".").split("; ")


def pairs(game, chance, count):
    """Plays at random, and yields some (worse, better) at each turn. Their order is by chance."""
    while not game.is_over:
        moves = game.legal_moves()
        for _ in range(count):
            yield chance.choice(moves), chance.choice(moves)
        game.play(chance.choice(moves))


def winners_at(game, kind, x, y):
    """Of each region of this kind that has a figure on this square."""
    land = game.map
    regions = [land.region_at(*one[1:5]) for one in land.meeples() if one[1:3] == (int(x), int(y))]
    return [list(region.winners) for region in regions if region.kind == kind]


def payments(game, player, kind, x, y):
    """What each region of this kind that reaches this square would pay, if the game ended now."""
    awards = [one for one in game.awards(final=True) if (one.player, one.kind) == (player, kind)]
    return [one.points for one in awards if (int(x), int(y)) in one.region.tiles]


def check_carcassonne(clause, game, worse, better):
    seat, rest = int(clause[len("player ")]), clause[len("player 0") :]
    mover = game.to_move
    forms = GAINS if seat == mover else LOSSES
    matches = [(name, found) for name, form in forms.items() if (found := re.fullmatch(form, rest))]
    assert len(matches) == 1, (mover, clause)
    ((name, found),) = matches
    if name.endswith(("score", "supply")):
        counts = [one.scores if "score" in name else one.meeples_left for one in (better, worse)]
        changes = [new - old for new, old in zip(*counts, strict=True)]
        if seat == mover:
            assert 0 < changes[seat] == int(found[1]) - int(found[2])
            assert changes[seat] > statistics.fmean(changes)
        else:
            assert changes[seat] == -int(found[1]) < min(changes[mover], 0)
    elif name == "room":
        assert int(found[1]) > int(found[2])
    elif name == "rival's room":
        count, *square = map(int, found.groups())
        assert count == sum(
            copies
            for tile, copies in game.tiles_left.items()
            if any([x, y] == square for _, x, y in better.map.legal_placements(tile))
        )
    elif name.endswith("worth"):
        assert [seat] in winners_at(better, *found.groups())
        # A field that pays nothing has no award.
        new, old = ([*payments(one, seat, *found.groups()), 0] for one in (better, worse))
        said = int(rest.split()[-3])
        assert said in [abs(a - b) for a in new for b in old], clause
    elif name in ("share", "new"):
        places = better.map.regions() if name == "share" else []
        held = [
            list(one.winners) for one in places if tuple(map(int, found.groups()[1:])) in one.tiles
        ]
        assert any(mover in winners for winners in held or winners_at(better, *found.groups()))
    if worth := re.search(rf"{PLACE}, now worth (\d+)", clause):
        assert int(worth[4]) in payments(better, mover, *worth.groups()[:3]), clause
    return name


def test_a_reason_in_carcassonne_speaks_for_the_mover():
    seen = Counter()
    for seed in range(6):
        game = Game(2 + seed % 4, seed=seed, rules=EVERYTHING if seed == 5 else None)
        for worse, better in pairs(game, random.Random(seed), 3):
            if reason := _native.reason_for(game, worse, better):
                assert worse != better
                ends = after(game, worse), after(game, better)
                seen.update(check_carcassonne(one, game, *ends) for one in clauses(reason))
    assert set(seen) == {*GAINS, *LOSSES}


def test_a_field_is_worth_what_it_pays_with_a_pig_and_has_one_name():
    table = """rules traders_builders
    x: 0 1 2
    1: . . E2
    0: B0 . E0
    meeple 0 (0, 0) bottom
    meeple 1 (2, 0) bottom"""
    game = Game.from_position(CarcassonneMap.from_notation(table), 2, deck="B" + "U" * 8)
    better = Move(0, 1, 0, ("top", None), figure="pig")
    assert after(game, better).final_scores() == [4, 3]
    assert clauses(_native.reason_for(game, Move(0, 0, -1), better)) == [
        "player 0's pig joins the field at (0, 0)",
        "player 0 shares the field at (0, 0), now worth 4 points",
    ]


def test_joined_regions_are_compared_with_the_one_that_names_them():
    table = """x: 0 1 2 3
    1: E1 F0 . E3
    0: B0 B0 B0 B0
    meeple 0 (0, 1) right
    meeple 0 (3, 1) left"""
    game = Game.from_position(CarcassonneMap.from_notation(table), 2, deck="QEEEUUUU")
    reason = _native.reason_for(game, Move(2, 2, -1), Move(0, 2, 1))
    assert clauses(reason) == ["player 0's city at (0, 1) is worth 3 points more"]


def test_a_shared_city_is_a_reason_only_against_those_who_are_left_out():
    table = "x: 0 1 2\n1: E1 . E3\n0: B0 B0 B0\nmeeple 0 (0, 1) right\nmeeple 1 (2, 1) left"

    def reasons(players):
        game = Game.from_position(CarcassonneMap.from_notation(table), players, deck="F" + "U" * 8)
        complete, aside = Move(0, 1, 1), Move(0, 1, -1)
        assert after(game, complete).scores[:2] == [8, 8]
        return _native.reason_for(game, aside, complete), _native.reason_for(game, complete, aside)

    assert reasons(2) == ("", "")
    for_it, against_it = reasons(3)
    assert "player 0 scores 8 points this turn, not 0" in for_it
    assert "player 1" not in for_it + against_it


def test_a_reason_in_tsuro_speaks_for_the_mover():
    seen = Counter()
    for seed in range(40):
        game = tsuro.Game(2 + seed % 5, seed=seed)
        for worse, better in pairs(game, random.Random(seed), 2):
            reason, mover = _native.reason_for(game, worse, better), game.colors[game.to_move]
            old, new = after(game, worse), after(game, better)
            if reason and new.is_over:
                assert new.results[game.to_move] > (old.results or [0] * 8)[game.to_move]
                assert set(re.findall(r"\w+", reason)) & set(game.colors) == {mover}
                seen["win"] += 1
                continue
            for clause in clauses(reason) if reason else []:
                name, rest = clause.split(" ", 1)
                assert mover in [player.color for player in new.players]
                if figures := re.search(r"(\d+)\D*, not (\d+)", rest):
                    change = int(figures[1]) - int(figures[2])
                    is_gain = bool(re.search("more|keeps", rest))
                    assert (change > 0, is_gain) == (name == mover,) * 2
                    assert (change < 0, "fewer" in rest) == (name != mover,) * 2
                    seen["gain" if is_gain else "loss"] += 1
                elif name == mover:
                    assert rest.startswith("does not face the same square")
                    seen["apart"] += 1
                else:
                    assert rest == "is out"
                    assert name in set(new.history[-1].eliminated) - set(old.history[-1].eliminated)
                    seen["out"] += 1
    assert set(seen) == {"win", "gain", "loss", "apart", "out"}


def test_a_solved_loss_that_does_not_show_at_once_is_told_in_what_it_lost(monkeypatch):
    monkeypatch.setattr(_native, "reason_for", lambda *_: "")

    def reason(move):
        return analyze(after(Game(deck="E"), move), Search(iterations=1000))[0].reason

    assert reason(Move(2, 0, 1)).endswith("the better move has a 100% chance to win, not 50%.")
    assert reason(Move(1, 0, -1, ("right", None))).endswith("improves the lead by 3 points.")
