"""The errors of both games. `__module__` is the public name, so that pickles use it."""


class RulesError(ValueError):
    """The rules refuse a call. Nothing has changed."""

    __module__ = "tilerules"


class IllegalMoveError(RulesError):
    """A move breaks the rule whose stable name is `reason`."""

    __module__ = "tilerules"

    def __init__(self, message: str = "", reason: str = "") -> None:
        super().__init__(message)
        self.reason = reason


class FormatError(RulesError):
    """A text cannot be read. The message says where."""

    __module__ = "tilerules"


class SavedMoveError(FormatError, IllegalMoveError):
    """A saved game holds an illegal move."""

    __module__ = "tilerules"
