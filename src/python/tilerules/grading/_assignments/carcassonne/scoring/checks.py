"""The Carcassonne rules checker: tiles, meeples and scores.

Every seed has each edge and number of each tile, ties, outvoted players, joined regions, a tile
that a region meets twice, pennants, a cloister that lacks each neighbour in turn, an enclosed
field, and fields that share a city. A refusal ends its case. Nothing is asked about a meeple on the
start tile or after `recover_meeples`, or about an unknown tile, rotation or number.
"""

import functools
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from tilerules._errors import RulesError
from tilerules.carcassonne import Rules
from tilerules.generators._builder import Shape
from tilerules.grading._assignment import Assignment
from tilerules.grading._assignments.carcassonne.feedback import INDEPENDENCE, has_two_maps
from tilerules.grading._assignments.carcassonne.scoring import scenarios, topics
from tilerules.grading._assignments.carcassonne.scoring.brief import brief
from tilerules.grading._assignments.carcassonne.scoring.cases import Course, Writer
from tilerules.grading._assignments.carcassonne.scoring.course_tiles import (
    CourseTiles,
    TileNames,
    course_tiles,
)
from tilerules.grading._assignments.carcassonne.scoring.feedback import ScoringFeedback
from tilerules.grading._assignments.carcassonne.scoring.purposes import purposes
from tilerules.grading._assignments.carcassonne.scoring.reference import (
    owners,
    points,
    reference,
    shares,
    source,
)
from tilerules.grading._assignments.carcassonne.scoring.scenarios import KINDS, Scenario
from tilerules.grading._checks.calls import Compare, Steps
from tilerules.grading._checks.spec import TYPES_CHECK, CheckSpec, Context, Role, with_purposes

Cases = Callable[[Writer], Iterable[Steps]]
Scenarios = Callable[[random.Random], Iterable[Scenario]]

# The meeples' owners, in the order in which their regions are joined.
_TIES = [(0, 1), (0, 1, 2), (0, 1, 1, 0)]
_OUTVOTED = [(0, 0, 1), (0, 1, 1), (0, 1, 0), (0, 1, 2, 2), (0, 1, 2, 0, 1), (0, 1, 0, 1, 1)]
_OWN = [(0, 0), (0, 0, 0)]


def _sized(kind: str, *, close: bool, pennants: bool = False) -> Scenarios:
    def wanted(rng: random.Random) -> Iterator[Scenario]:
        yield from scenarios.on_every_spot(
            rng,
            kind,
            close=close,
            wanted=lambda face: kind != "city" or face.tile.has_pennant() == pennants,
        )
        yield from (
            scenarios.of_length(kind, more, close=close, pennants=pennants)
            for more in (0, 1, 2, 3, 5)
        )
        if close and not pennants:
            yield from [scenarios.claimed_last(kind)] * 3
            yield scenarios.ring(Shape.LOOP if kind == "road" else Shape.CITY_RING, close=True)

    return wanted


def _votes(kinds: str, votes: list[tuple[int, ...]], *, close: bool) -> list[Scenario]:
    return [
        scenarios.votes(kind, players, close=close) for kind in kinds.split() for players in votes
    ]


def _ask(*sources: Scenarios | Iterable[Scenario], **judged: Compare) -> Cases:
    def cases(writer: Writer) -> Iterable[Steps]:
        made = (one(writer.rng) if callable(one) else one for one in sources)
        return writer.asking([scenario for group in made for scenario in group], **judged)

    return cases


class _Check(NamedTuple):
    name: str
    weight: float
    cases: Cases
    topic: topics.Test = lambda *_: True
    # All its moves are legal, so code that does nothing would pass.
    only_takes: bool = False
    # It has the large cases of these checks.
    large_of: Sequence["_Check"] = ()
    other_name: str = ""


def _checks() -> list[_Check]:
    partial = functools.partial
    completed, final = partial(_ask, score_completed=points), partial(_ask, score_final=points)
    recovered = partial(_ask, recover_meeples=owners)
    all_three = partial(_ask, score_completed=points, recover_meeples=owners, score_final=points)
    twice = (Shape.CROSSROADS_LOOP, Shape.CITY_RING_THROUGH_TWO_CITIES)
    at_once = [scenarios.two_at_once(players) for players in [(0, 0), (0, 1)] * 3]
    at_once += [scenarios.two_cloisters(players) for players in [(0, 0), (0, 1)]]
    shared = [scenarios.shared_city(players) for players in [(0, 1), (0, 1), (0, 1, 2)]]
    shared += [
        scenarios.shared_city((0, 0), differ=(2, 3)),
        scenarios.shared_city((0, 0, 1), differ=(1, 2)),
    ] * 2
    votes, kind = partial(_votes, "road city", close=True), topics.of_kind
    cities_met_twice = [scenarios.ring(twice[1], close=False)] * 3
    fields = final(
        partial(scenarios.on_every_spot, kind="field", close=True),
        [scenarios.many_cities(count) for count in (0, 1, 2, 3)],
        [scenarios.enclosed_field],
        [scenarios.played(size, ["field"]) for size in (8, 14, 20)],
    )
    longest = [
        scenarios.as_long_as_the_box(kind, closed=closed)
        for kind in ("road", "city")
        for closed in (False, True)
    ]
    fits = _Check("add_tile takes a tile that fits", 5, Writer.fitting_tiles, only_takes=True)
    roads = _Check("score_completed: roads", 5, completed(_sized("road", close=True)), kind("road"))
    cities = _Check(
        "score_completed: cities", 5, completed(_sized("city", close=True)), kind("city")
    )
    games = _Check(
        "whole games",
        4,
        all_three([scenarios.played(12, KINDS, 2), scenarios.played(20, KINDS, 3)]),
    )
    return [
        fits,
        _Check("add_tile refuses a filled square", 2, Writer.filled_squares),
        _Check("add_tile refuses a square that touches no tile", 2, Writer.lone_squares),
        _Check("add_tile refuses an edge that differs", 5, Writer.differing_edges),
        _Check("add_tile: large maps", 0.5, Writer.many_fitting_tiles, large_of=[fits]),
        _Check("place_meeple takes every edge and number", 5, Writer.every_spot, only_takes=True),
        _Check(
            "place_meeple takes a free region beside a taken one",
            3,
            Writer.free_regions,
            topics.other_meeples,
            only_takes=True,
        ),
        _Check("place_meeple refuses the center without a cloister", 2, Writer.missing_cloisters),
        _Check(
            "place_meeple refuses an occupied region",
            4,
            partial(Writer.beside_meeples, joined=True),
        ),
        _Check(
            "place_meeple refuses a region occupied further away",
            2,
            Writer.far_meeples,
            topics.beyond_a_neighbour,
        ),
        _Check("place_meeple refuses a second meeple in a turn", 1, Writer.second_meeples),
        roads,
        cities,
        _Check(
            "score_completed: pennants",
            3,
            completed(_sized("city", close=True, pennants=True)),
            topics.pennants,
        ),
        _Check(
            "score_completed: cloisters",
            4,
            completed(scenarios.cloisters(close=True)),
            kind("cloister"),
        ),
        _Check(
            "score_completed: a tile counts once",
            3,
            completed([scenarios.ring(shape, close=True) for shape in twice] * 3),
            topics.met_twice,
        ),
        _Check("score_completed: joined regions", 2, completed(votes(_OWN)), topics.joined),
        _Check("score_completed: ties", 3, _ask(votes(_TIES), score_completed=shares), topics.tied),
        _Check(
            "score_completed: outvoted players",
            3,
            _ask(votes(_OUTVOTED), score_completed=shares),
            topics.outvoted,
        ),
        _Check("score_completed: several regions at once", 2, completed(at_once), topics.several),
        _Check(
            "recover_meeples takes those of completed regions",
            5,
            recovered(
                votes([(0,), *_OWN, *_OUTVOTED[:2]]), scenarios.cloisters(close=True), at_once
            ),
            topics.anything,
        ),
        _Check(
            "recover_meeples leaves the others",
            3,
            recovered(
                scenarios.cloisters(close=False),
                [*shared, scenarios.enclosed_field],
                [scenarios.played(size, KINDS) for size in (8, 16, 24)],
            ),
            topics.other_meeples,
        ),
        _Check("score_final: roads", 3, final(_sized("road", close=False)), kind("road")),
        _Check(
            "score_final: cities",
            4,
            final(
                _sized("city", close=False),
                _sized("city", close=False, pennants=True),
                cities_met_twice,
            ),
            kind("city"),
        ),
        _Check(
            "score_final: cloisters",
            3,
            final(
                [scenarios.lone_cloister(more) for more in (0, 0, 2, 4, 8)],
                scenarios.cloisters(close=False),
            ),
            kind("cloister"),
        ),
        _Check("score_final: fields", 6, fields, kind("field")),
        _Check("score_final: fields that share a city", 3, final(shared), topics.shared_city),
        _Check(
            "score_final: ties and outvoted players",
            3,
            final(_votes("road city field", [_OWN[0], *_TIES[:2], *_OUTVOTED[:3]], close=False)),
            topics.joined,
        ),
        _Check(
            "a road or city of 72 tiles (large)",
            2,
            all_three(longest),
            topics.long,
            large_of=[roads, cities],
            other_name="a road or city of 72 tiles",
        ),
        games,
        _Check(
            "whole games: large maps",
            1,
            all_three([scenarios.played(30, KINDS, 5), scenarios.played(72, KINDS, 2)]),
            large_of=[games],
        ),
    ]


@functools.lru_cache(maxsize=8)
def _define(rules: Rules, tiles: CourseTiles) -> Assignment:
    course, right = Course(rules, tiles), reference(rules, tiles)

    def signs_of_work(context: Context) -> Iterable[Steps]:
        """Taking a move shows nothing, unless some move is refused or something is scored."""
        writer = Writer(course, random.Random(0), ends_turns=context.prepared)
        for cases in (Writer.filled_squares, Writer.lone_squares, Writer.differing_edges):
            yield next(cases(writer))
        for close, method in [(True, "score_completed"), (False, "score_final")]:
            yield from writer.asking(
                [scenarios.of_length("road", 1, close=close)], **{method: points}
            )

    def spec(check: _Check) -> CheckSpec:
        def made(context: Context) -> Iterable[Steps]:
            rng = random.Random(f"{check.name} {context.seed}")
            return check.cases(Writer(course, rng, ends_turns=context.prepared))

        return CheckSpec(
            check.name,
            check.weight,
            made,
            course.ends_turns,
            needs=tuple(small.name for small in check.large_of),
            controls=signs_of_work if check.only_takes else None,
            role=Role.LARGE if check.large_of else Role.ORDINARY,
            topic=functools.partial(topics.topic, right, check.topic),
            other_name=check.other_name,
        )

    unchanged = CheckSpec(
        "score_final changes nothing",
        2,
        lambda context: course.unchanged_by_asking(context.prepared, ask=True),
        course.games_scored_rightly,
    )
    apart = CheckSpec(
        INDEPENDENCE,
        1,
        lambda context: course.two_maps(context.prepared),
        course.games_scored_rightly,
        role=Role.INDEPENDENCE,
        topic=has_two_maps,
    )
    *small, longest, games, large_games = map(spec, _checks())
    checks = [*small, apart, longest, games, large_games, unchanged, TYPES_CHECK]
    return Assignment(
        "scoring",
        files={"carcassonne_rules.py": ["CarcassonneMap"]},
        reference=right,
        checks=with_purposes(checks, purposes(right)),
        feedback=ScoringFeedback(right, tiles),
        reference_files={"carcassonne_rules.py": source(rules, tiles)},
        brief=functools.partial(brief, rules, tiles),
        faults=f"{__package__}.faults",
    )


def define(
    rules: Rules | None,
    tile_names: TileNames | None,
    farmer_edition: int | None,
    small_city_points: int | None,
    anticlockwise: bool,
) -> Assignment:
    if not isinstance(rules := rules or Rules(), Rules):
        raise TypeError(f"rules must be a Rules or None, not {type(rules).__name__}")
    if rules.expansions or not rules.farmers:
        raise RulesError("the scoring assignment is the base game with farmers")
    edition = rules.farmer_edition if farmer_edition is None else farmer_edition
    small = rules.small_city_points if small_city_points is None else small_city_points
    names = rules.tiles if tile_names is None else tile_names
    return _define(Rules(edition, small), course_tiles(names, anticlockwise))
