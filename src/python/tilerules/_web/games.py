"""Starting, restoring and replaying games."""

from typing import Any

from tilerules import bots, carcassonne, tsuro
from tilerules._errors import RulesError
from tilerules._saved import load_game
from tilerules._views.carcassonne import CarcassonneView
from tilerules._views.table import TableView
from tilerules._views.tsuro import TsuroView
from tilerules.bots._players import Game

_GAMES: dict[str, Any] = {"carcassonne": carcassonne.Game, "tsuro": tsuro.Game}
_BOTS = {"Search": bots.Search, "Greedy": bots.Greedy, "Random": bots.Random}
_PERSON = "Person"
_EXPANSIONS = {
    "river": "The River",
    "abbot": "The Abbot",
    "inns_cathedrals": "Inns & Cathedrals",
    "traders_builders": "Traders & Builders",
}


def game_form() -> dict[str, Any]:
    """What a new game can be."""
    return {
        "games": {
            "carcassonne": {
                "label": "Carcassonne",
                "seats": 5,
                "expansions": _EXPANSIONS,
                "can_name_tiles": True,
            },
            "tsuro": {"label": "Tsuro", "seats": 8, "expansions": {}},
        },
        "players": [(_PERSON, "A person"), *((name, f"The bot {name}") for name in _BOTS)],
    }


def _new_game(kind: str, players: list[str], expansions: list[str]) -> Game:
    if kind == "tsuro":
        return tsuro.Game(len(players))
    names = [f"{player} {seat}" for seat, player in enumerate(players, 1)]
    return carcassonne.Game(names, rules=carcassonne.Rules(expansions=expansions))


def table_of(state: dict[str, Any]) -> TableView:
    """`state` has the `kind` of game, its `players`, and the `saved` game unless it is new."""
    kind, players = state["kind"], state["players"]
    if _PERSON not in players:
        raise RulesError("One of the players must be a person.")
    if "saved" in state:
        game = _GAMES[kind].from_json(state["saved"])
    else:
        game = _new_game(kind, players, state["expansions"])
    seats = [None if player == _PERSON else _BOTS[player]() for player in players]
    if kind == "tsuro":
        return TsuroView(game, seats)
    table = CarcassonneView(game, seats, state["name_tiles"])
    if state.get("is_tile_named"):
        table._named_key = game.key()
    return table


def table_state(table: TableView) -> dict[str, Any]:
    """What has to be kept for a reload, besides what the game began with."""
    name_tiles = isinstance(table, CarcassonneView) and table.name_tiles
    is_named = name_tiles and table._is_persons_turn()
    return {"saved": table.game.to_json(), "name_tiles": name_tiles, "is_tile_named": is_named}


def replay(path: str, *, analyse: bool) -> dict[str, Any]:
    game = load_game(path)
    return {
        "page": str(game.replay(bots.analyze(game, turns=True) if analyse else None)),
        "kind": "tsuro" if isinstance(game, tsuro.Game) else "carcassonne",
        "seats": game.seats,
        "saved": None if game.is_over else game.to_json(),
    }
