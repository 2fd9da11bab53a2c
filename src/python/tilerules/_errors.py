"""The errors of both games. `__module__` is the public name, so that pickles use it."""


class RulesError(ValueError):
    """The error for a call that the rules refuse. Nothing has changed."""

    __module__ = "tilerules"


class SettingError(RulesError):
    """The error for a setting's value. The message begins with the setting's name."""


class IllegalMoveError(RulesError):
    """The error for a move that breaks a rule. `reason` is the rule's fixed name."""

    __module__ = "tilerules"

    def __init__(self, message: str = "", reason: str = "") -> None:
        super().__init__(message)
        self.reason = reason


class FormatError(RulesError):
    """The error for a text that cannot be read. The message says where."""

    __module__ = "tilerules"


class SavedMoveError(FormatError, IllegalMoveError):
    """The error for a saved game that holds an illegal move."""

    __module__ = "tilerules"
