"""The course's name for the map of `tilerules.carcassonne`."""

from tilerules.carcassonne import CENTER, CarcassonneMap, E, N, S, W

__all__ = ["CENTER", "CarcassonneMap", "E", "N", "S", "W"]
