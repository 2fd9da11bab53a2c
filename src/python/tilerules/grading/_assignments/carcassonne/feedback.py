"""What both Carcassonne assignments say of a failure, and how they show a tile."""

import html
import re

from tilerules._edges import EDGE_NAMES
from tilerules.carcassonne import CarcassonneTile
from tilerules.grading._checks.calls import Case
from tilerules.grading._checks.outcomes import Failure
from tilerules.grading._checks.spec import SHARED_STATE, Feedback, Purpose

INDEPENDENCE = "two maps are apart"
LEGEND = "A city is drawn with #, a road with - and |, and grass with dots."


def has_two_maps(case: Case) -> bool:
    return sum(step.call.name == "CarcassonneMap" for step in case.steps) > 1


def _maps_disagree(case: Case) -> bool:
    """The last two calls ask two maps the same question, and the answers differ."""
    if len(case.steps) < 2 or not all(step.is_question for step in case.steps[-2:]):
        return False
    first, second = (source.partition(".") for source in case.sources[-2:])
    return first[2] == second[2] and first[0] != second[0] and case.answers[-2] != case.answers[-1]


TWO_MAPS = {
    INDEPENDENCE: Purpose(
        "Two maps must not affect each other. Keep each map's data in `self`, and not in a global "
        "variable, a class variable or a default argument.",
        _maps_disagree,
    )
}


class MapFeedback(Feedback):
    def hint(self, failure: Failure) -> str:
        if has_two_maps(failure.case):
            return f"This fails only when there are two maps. {SHARED_STATE}"
        return super().hint(failure)


def titled(svg: str, title: str) -> str:
    """A tile's picture with another title, since its own has our letter and rotation."""
    return re.sub("<title>.*?</title>", lambda _: f"<title>{html.escape(title)}</title>", svg)


def tile_picture(name: str, tile: CarcassonneTile) -> tuple[str, str, str]:
    """A tile for a hand-out's section."""
    edges = ", ".join(f"{edge}: {tile.get_edge(side)}" for side, edge in enumerate(EDGE_NAMES))
    return f"`{name}`", titled(tile.to_svg(size=72), name), edges
