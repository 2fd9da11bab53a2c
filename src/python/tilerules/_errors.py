"""The errors of both games. `__module__` is the public name, so that pickles use it."""


class RulesError(ValueError):
    """A call that the rules do not allow. The call has changed nothing."""

    __module__ = "tilerules"


class SettingError(RulesError):
    """The error for a setting's value. The message begins with the setting's name."""


class IllegalMoveError(RulesError):
    """A move that breaks a rule. `reason` is the name of that rule.

    >>> from tilerules import CarcassonneMap, IllegalMoveError
    >>> try:
    ...     CarcassonneMap().add_tile("U", 0, 5, 5)
    ... except IllegalMoveError as error:
    ...     print(error.reason)
    not_adjacent
    """

    __module__ = "tilerules"

    def __init__(self, message: str = "", reason: str = "") -> None:
        super().__init__(message)
        self.reason = reason


class FormatError(RulesError):
    """A text that cannot be read. The message says where the mistake is."""

    __module__ = "tilerules"


class SavedMoveError(FormatError, IllegalMoveError):
    """A saved game that contains an illegal move."""

    __module__ = "tilerules"
