"""Text that shows itself in a notebook."""

import os

from tilerules._errors import RulesError
from tilerules._files import write_whole
from tilerules._native import image_tag

_OTHER_FORMATS = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".pdf", ".eps")


class _Document(str):
    _suffix: str
    _refused: tuple[str, ...] = _OTHER_FORMATS

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it to a file. A file name for another format, such as .png, is refused."""
        if (suffix := os.path.splitext(path)[1].lower()) in self._refused:
            kind = type(self).__name__
            raise RulesError(f"a {kind} cannot be saved as {suffix}: name the file {self._suffix}")
        write_whole(path, self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {len(self):,} characters>"


class Picture(_Document):
    """The text of an SVG picture. A notebook shows it, and `save` writes it to a file.

    >>> from tilerules import CarcassonneMap
    >>> CarcassonneMap().to_svg().save("map.svg")
    """

    __module__ = "tilerules"
    _suffix = ".svg"

    def _repr_html_(self) -> str:
        return image_tag(self)

    def _repr_svg_(self) -> str:
        return str(self)


class Replay(_Document):
    """The text of an HTML page that steps through a game. The page needs no other file.

    >>> from tilerules import tsuro
    >>> tsuro.Game.simulated(0).replay().save("game.html")
    """

    __module__ = "tilerules"
    _suffix, _refused = ".html", (".svg", *_OTHER_FORMATS)
    _fragment: str

    def __new__(cls, page: str, fragment: str = "") -> "Replay":
        replay = super().__new__(cls, page)
        replay._fragment = fragment or page
        return replay

    def _repr_html_(self) -> str:
        return self._fragment
