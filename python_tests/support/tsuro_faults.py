"""Faults to plant in the solution `tsuro_plain`."""

FORCED = "return all(is_out(lay(board, color, face), color) for face in faces)"
ONE_WAY = "legal_play finds the one way out"

# name: the text to replace, its replacement, and a check that is aimed at it.
FAULTS = {
    "a forced loss is refused": (FORCED, "return False", "legal_play allows a forced loss"),
    "any loss is allowed": (FORCED, "return True", "legal_play refuses a loss that can be avoided"),
    "the third tile is not tried": (FORCED, FORCED[:-1] + "[:8])", ONE_WAY),
    "the first tile is not tried": (FORCED, FORCED[:-1] + "[4:])", ONE_WAY),
    "one rotation is not tried": (
        FORCED,
        FORCED[:-1] + " if face not in faces[3::4] or face in faces[1::4])",
        ONE_WAY,
    ),
    "any tile is in the hand": (
        "if tile not in faces:",
        "if False:",
        "legal_play refuses a tile that is not in the hand",
    ),
    "a forced loss needs no tile": (
        "if tile not in faces:\n        return False",
        f"if tile not in faces:\n        {FORCED}",
        "legal_play refuses a tile that is not in the hand",
    ),
    "a turned tile is not in the hand": (
        "if tile not in faces:",
        "if tile not in hand:",
        "legal_play allows a safe tile in any rotation",
    ),
    "the mover always draws first": (
        "            return seat\n",
        "            return 0\n",
        "the dragon's holder draws first",
    ),
    "no dragon": (
        "                return color\n",
        "                return None\n",
        "the dragon is taken when the pile is empty",
    ),
    "a tie has no winner": (
        "        return losers",
        "        return False",
        "the last players to go out win together",
    ),
    "None for False": (
        "    return False\n\n\ndef play",
        "\n\ndef play",
        "no winner before the end",
    ),
    "a pawn leaves at the wrong port": (
        "            break\n",
        "            port ^= 1\n            break\n",
        "eliminated pawns stay at the edge",
    ),
    "a drawn tile stays in the pile": ("pile.pop(0)", "pile[0]", "no tile is lost or doubled"),
    "a board that is kept between calls": (
        "tiles, pawns = dict(board[0]), dict(board[1])",
        "tiles, pawns = lay.__dict__.setdefault('all', {}), dict(board[1]); tiles |= board[0]",
        "the tile is placed",
    ),
}
