"""Text that shows itself in a notebook."""

import os

from tilerules._files import write_whole


class _Document(str):
    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it to a file."""
        write_whole(path, self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {len(self):,} characters>"


class Picture(_Document):
    """The text of an SVG picture."""

    __module__ = "tilerules"

    def _repr_svg_(self) -> str:
        return str(self)


class Replay(_Document):
    """The text of a self-contained HTML page that steps through a game."""

    __module__ = "tilerules"
    _fragment: str

    def __new__(cls, page: str, fragment: str = "") -> "Replay":
        replay = super().__new__(cls, page)
        replay._fragment = fragment or page
        return replay

    def _repr_html_(self) -> str:
        return self._fragment
