"""The names of a Carcassonne tile's edges."""

# Each name is at the index of its side: N, E, S, W.
EDGE_NAMES = ("top", "right", "bottom", "left")
