"""The product's Tsuro values as the model's plain ones."""

from tilerules.tsuro import Board, Player


def plain(value):
    if isinstance(value, Player):
        return value.color, plain(value.hand), value.has_dragon
    if isinstance(value, Board):
        return {at: tile.paths for at, tile in value.tiles.items()}, dict(value.pawns)
    if isinstance(value, list | tuple):
        return (list if isinstance(value, list) else tuple)(map(plain, value))
    return getattr(value, "paths", value)
