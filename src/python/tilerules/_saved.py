"""Opening a saved game of either kind."""

from tilerules import carcassonne, tsuro
from tilerules._errors import FormatError
from tilerules._native import MAX_TEXT_BYTES, saved_format


def load_game(path: str) -> carcassonne.Game | tsuro.Game:
    with open(path, "rb") as file:
        data = file.read(MAX_TEXT_BYTES + 1)
    try:
        kind = "jcloisterzone" if path.lower().endswith(".jcz") else saved_format(data)
        if kind == "jcloisterzone":
            return carcassonne.Game.from_jcz(data)
        if kind == "tilerules-carcassonne":
            return carcassonne.Game.from_json(data)
        if kind == "tilerules-tsuro":
            return tsuro.Game.from_json(data)
        raise FormatError(
            f"the format is {kind[:60]!r}, not 'tilerules-carcassonne' or 'tilerules-tsuro'"
        )
    except FormatError as error:
        raise FormatError(f"{path}: {error}") from None
