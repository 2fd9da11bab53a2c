"""Gives the extension the package's own classes and helpers."""

from tilerules import _display, _errors, _native, _progress, _records


def hand_over() -> None:
    _native.connect(
        {
            "rules_error": _errors.RulesError,
            "illegal_move_error": _errors.IllegalMoveError,
            "format_error": _errors.FormatError,
            "saved_move_error": _errors.SavedMoveError,
            "award": _records.Award,
            "carcassonne_turn": _records.CarcassonneTurn,
            "meeple": _records.Meeple,
            "other_figure": _records.OtherFigure,
            "tile_id": _records.TileId,
            "tsuro_turn": _records.TsuroTurn,
            "turn_result": _records.TurnResult,
            "picture": _display.Picture,
            "replay": _display.Replay,
            "watcher": _progress.Watcher,
        }
    )
