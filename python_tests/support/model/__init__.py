"""A slow, plain model of both games. It shares no code and no tile table with the product."""


class Refused(Exception):
    """The model's error. `reason` is the illegal move's name, or None for any other refusal."""

    def __init__(self, reason=None):
        self.reason = reason
