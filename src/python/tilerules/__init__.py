"""The rules of Carcassonne and Tsuro.

The games are in `tilerules.carcassonne` and `tilerules.tsuro`, and bots for them in
`tilerules.bots`. `tilerules.learning` gives them as arrays, to train agents. Tsuro's
administrator is `tilerules.referee`. Instructors will also want `tilerules.grading` and
`tilerules.generators`.
"""

from tilerules import _connect, carcassonne, tsuro
from tilerules._display import Picture, Replay
from tilerules._errors import FormatError, IllegalMoveError, RulesError, SavedMoveError
from tilerules._native import CarcassonneMap, CarcassonneTile, __version__, legal_play, play_a_turn

_connect.hand_over()

__all__ = [
    "CarcassonneMap",
    "CarcassonneTile",
    "FormatError",
    "IllegalMoveError",
    "Picture",
    "Replay",
    "RulesError",
    "SavedMoveError",
    "__version__",
    "carcassonne",
    "legal_play",
    "play_a_turn",
    "tsuro",
]
