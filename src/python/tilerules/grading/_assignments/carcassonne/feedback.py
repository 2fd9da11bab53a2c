"""What both Carcassonne assignments say of a failure."""

from tilerules.carcassonne import CarcassonneTile
from tilerules.grading._checks.calls import Case
from tilerules.grading._checks.outcomes import Failure
from tilerules.grading._checks.spec import SHARED_STATE, Feedback

INDEPENDENCE = "two maps are apart"


def has_two_maps(case: Case) -> bool:
    return sum(step.call.name == "CarcassonneMap" for step in case.steps) > 1


class MapFeedback(Feedback):
    def hint(self, failure: Failure) -> str:
        return (
            f"It takes two maps to show this. {SHARED_STATE}" if has_two_maps(failure.case) else ""
        )


def tile_picture(name: str, tile: CarcassonneTile) -> tuple[str, str, str]:
    """A tile for a hand-out's section."""
    sides = enumerate(("North", "east", "south", "west"))
    edges = ", ".join(f"{word} {tile.get_edge(side)}" for side, word in sides)
    return f"`{name}`", tile.to_svg(size=72), edges
