"""Figures and their spots, as the widgets name them."""

from tilerules._edges import EDGE_NAMES

Spot = tuple[str, int | None]

SIDES = EDGE_NAMES
FIGURES = {
    "meeple": "meeple",
    "big": "big meeple",
    "abbot": "abbot",
    "builder": "builder",
    "pig": "pig",
}


def read_spot(edge: str, number: str = "") -> Spot:
    return edge, int(number) if number else None


def turned(spot: Spot, turns: int) -> Spot:
    """Where a spot is once its tile has turned clockwise."""
    edge, number = spot
    return (SIDES[(SIDES.index(edge) + turns) % 4], number) if edge in SIDES else spot
