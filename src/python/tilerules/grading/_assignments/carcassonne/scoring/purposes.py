"""What each check of the rules checker is about, and which calls show that."""

from collections.abc import Callable, Sequence

from tilerules.carcassonne import CarcassonneMap, Region
from tilerules.grading._assignments.carcassonne.feedback import TWO_MAPS
from tilerules.grading._assignments.carcassonne.long_regions import BOX
from tilerules.grading._assignments.carcassonne.scoring import topics
from tilerules.grading._checks.calls import Case, Reference
from tilerules.grading._checks.spec import Purpose

Shows = Callable[[Case], object]
_LARGE = 30


def _refused(reason: str) -> Shows:
    return lambda case: case.steps[-1].refusal == reason


def _refused_on_an_added_tile(case: Case) -> bool:
    """Adding on the start tile is left for students to think of in their own tests."""
    last = case.steps[-1]
    return last.refusal == "occupied" and last.call.arguments[2:] != (0, 0)


def _tiles(case: Case) -> int:
    return 1 + sum(step.call.name == "add_tile" for step in case.steps)


def _turned_tile(case: Case) -> bool:
    call = case.steps[-1].call
    return call.name == "add_tile" and call.arguments[1] != 0


def _numbered_spot(case: Case) -> bool:
    call = case.steps[-1].call
    return call.name == "place_meeple" and call.arguments[2] is not None


def _asked_twice(case: Case) -> object:
    return case.sources[-2:] == ("m.score_final()",) * 2 and case.answers[-1]


def _is_a_game(case: Case) -> bool:
    """Points are scored during the game and at its end."""
    answers = zip(case.steps, case.answers, strict=True)
    return {"score_completed", "score_final"} <= {step.call.name for step, got in answers if got}


def _only(kind: str, least: int) -> topics.Test:
    """One region is scored, which is of this kind and has at least so many tiles."""
    return lambda _, regions: [(r.kind, len(r.tiles) >= least) for r in regions] == [(kind, True)]


def _beside_a_taken_one(land: CarcassonneMap, regions: Sequence[Region]) -> bool:
    (free,) = regions
    return any(
        other.meeples and other.kind == free.kind and other.tiles & free.tiles
        for other in land.regions()
    )


def _tied_or_outvoted(land: CarcassonneMap, regions: Sequence[Region]) -> bool:
    return topics.tied(land, regions) or topics.outvoted(land, regions)


def purposes(reference: Reference) -> dict[str, Purpose]:
    def answers(method: str, test: topics.Test) -> Shows:
        """The method gives an answer that is not empty, about regions that pass the test."""
        return lambda case: (
            case.steps[-1].call.name == method
            and case.answers[-1]
            and topics.topic(reference, test, case)
        )

    def completed(text: str, test: topics.Test) -> Purpose:
        return Purpose(text, answers("score_completed", test))

    def final(text: str, test: topics.Test) -> Purpose:
        return Purpose(text, answers("score_final", test))

    def is_free_beside_taken(case: Case) -> object:
        last = case.steps[-1]
        is_placed = last.call.name == "place_meeple" and last.refusal is None
        return is_placed and topics.topic(reference, _beside_a_taken_one, case)

    def is_occupied_from_afar(case: Case) -> bool:
        *before, last = case.steps
        if last.refusal != "region_occupied":
            return False
        table = reference.variables(before)["m"]
        x, y = table.square
        meeples = table.map.region_at(x, y, *last.call.arguments[1:]).meeples
        return all(abs(meeple.x - x) + abs(meeple.y - y) > 1 for meeple in meeples)

    return {
        "add_tile takes a tile that fits": Purpose(
            "A legal move is not refused. Every tile is tried in every rotation.", _turned_tile
        ),
        "add_tile refuses a filled square": Purpose(
            "A tile cannot go on a square that already has one.", _refused_on_an_added_tile
        ),
        "add_tile refuses a square that touches no tile": Purpose(
            "A new tile must share a side with a tile on the map. Touching only a corner is not "
            "enough.",
            _refused("not_adjacent"),
        ),
        "add_tile refuses an edge that differs": Purpose(
            "Every edge of a new tile must match the edge that it touches.",
            _refused("edge_mismatch"),
        ),
        "add_tile: large maps": Purpose(
            "`add_tile` must also work on maps of up to 72 tiles, which can reach far in any "
            'direction. You get these points only if "add_tile takes a tile that fits" passes.',
            lambda case: _tiles(case) >= _LARGE,
        ),
        "place_meeple takes every edge and number": Purpose(
            "A meeple can go on any free region. Every edge and number of every tile is tried.",
            _numbered_spot,
        ),
        "place_meeple takes a free region beside a taken one": Purpose(
            "One region of the tile has a meeple. Another region of the same tile is still free.",
            is_free_beside_taken,
        ),
        "place_meeple refuses the center without a cloister": Purpose(
            "A meeple can go on `'center'` only if the tile has a cloister.",
            _refused("no_such_region"),
        ),
        "place_meeple refuses an occupied region": Purpose(
            "A meeple cannot go on a region that already has one, even of the same player.",
            _refused("region_occupied"),
        ),
        "place_meeple refuses a region occupied further away": Purpose(
            "The other meeple can be anywhere in the region, and not only on the next tile.",
            is_occupied_from_afar,
        ),
        "place_meeple refuses a second meeple in a turn": Purpose(
            "Only one meeple can be placed after each `add_tile`.", _refused("meeple_not_allowed")
        ),
        "score_completed: roads": completed("The last tile completes a road.", _only("road", 3)),
        "score_completed: cities": completed("The last tile completes a city.", _only("city", 3)),
        "score_completed: pennants": completed(
            "The last tile completes a city that has one or more pennants.", topics.pennants
        ),
        "score_completed: cloisters": completed(
            "The last tile completes a cloister. It can be the cloister's own tile, or any of the "
            "8 tiles around it.",
            _only("cloister", 9),
        ),
        "score_completed: a tile counts once": completed(
            "A road or a city has two separate parts on the same tile. That tile counts only once.",
            topics.met_twice,
        ),
        "score_completed: joined regions": completed(
            "Regions that were separate become one, which has several meeples of the same player. "
            "That player gets its points only once.",
            topics.joined,
        ),
        "score_completed: ties": completed(
            "Several players tie for the most meeples in a region. Each gets all its points.",
            topics.tied,
        ),
        "score_completed: outvoted players": completed(
            "A player who has fewer meeples in a region than another player gets nothing for it.",
            topics.outvoted,
        ),
        "score_completed: several regions at once": completed(
            "One tile completes two regions, and both are scored.", topics.several
        ),
        "recover_meeples takes those of completed regions": Purpose(
            "Every meeple on a completed region comes back, even if its player got no points.",
            answers("recover_meeples", topics.joined),
        ),
        "recover_meeples leaves the others": Purpose(
            "Meeples on fields and on incomplete regions stay on the map.",
            answers("recover_meeples", topics.other_meeples),
        ),
        "score_final: roads": final("An incomplete road is scored.", _only("road", 2)),
        "score_final: cities": final("An incomplete city is scored.", _only("city", 2)),
        "score_final: cloisters": final("An incomplete cloister is scored.", _only("cloister", 3)),
        "score_final: fields": final(
            "A farmer gets points for the completed cities that its field borders.",
            _only("field", 1),
        ),
        "score_final: fields that share a city": final(
            "Several fields with farmers border the same completed city.", topics.shared_city
        ),
        "score_final: ties and outvoted players": final(
            "At the end too, only the players with the most meeples in a region get its points.",
            _tied_or_outvoted,
        ),
        "a road or city of 72 tiles (large)": Purpose(
            "One road or city has 72 tiles. You get these points only if "
            '"score_completed: roads" and "score_completed: cities" pass.',
            answers("score_final", lambda _, regions: len(regions[0].tiles) == BOX),
        ),
        "whole games": Purpose(
            "All the methods are used together, and every answer in the game is checked.",
            _is_a_game,
            is_whole=True,
        ),
        "whole games: large maps": Purpose(
            'The games have 30 to 72 tiles. You get these points only if "whole games" passes.',
            _is_a_game,
            is_whole=True,
        ),
        "score_final changes nothing": Purpose(
            "`score_final` may be called after any turn. All later calls must give the same "
            "answers as they would without it.",
            _asked_twice,
        ),
        **TWO_MAPS,
    }
