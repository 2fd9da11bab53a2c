"""Saved games and pickles. The fixtures are a promise: never rewrite them, only add to them."""

import json
import pickle

import pytest

from helpers import FIXTURES, cli, command, map_of
from tilerules import FormatError, IllegalMoveError, RulesError, carcassonne, tsuro

KINDS = {"carcassonne": carcassonne.Game, "tsuro": tsuro.Game}


@pytest.fixture(params=KINDS)
def saved(request):
    return KINDS[request.param], (FIXTURES / f"{request.param}-v1.json").read_text("utf-8")


def test_version_1_of_carcassonne_opens():
    game = carcassonne.Game.from_json((FIXTURES / "carcassonne-v1.json").read_bytes())
    assert (game.scores, len(game.history), game.rules) == (
        [37, 29, 22],
        71,
        carcassonne.Rules(2, 2),
    )
    values = pickle.loads((FIXTURES / "carcassonne-v1.pickle").read_bytes())
    land = map_of(("U", 1, 1, 0, 7, "top"), ("E", 2, 0, 1, "red", "bottom"))
    meeples = land.recover_meeples()
    assert values[:-1] == [game, game.history[3], land, land.completed_regions(), meeples]
    assert (values[2].score_completed(), values[2].score_final()) == ({"red": 4}, {7: 3})
    assert (type(values[-1]), values[-1].reason) == (IllegalMoveError, "occupied")


def test_version_1_of_tsuro_opens():
    game = tsuro.Game.from_json((FIXTURES / "tsuro-v1.json").read_bytes())
    assert (game.colors, [winner.color for winner in game.winners]) == (
        ["blue", "Red", "Zoë <3"],
        ["Red"],
    )
    result = tsuro.TurnResult(game.pile, game.players, game.eliminated, game.board, game.winners)
    values = pickle.loads((FIXTURES / "tsuro-v1.pickle").read_bytes())
    assert values == [game, game.history[0], result]
    assert values[2].winner_colors == ["Red"]


def test_version_3_opens():
    game = carcassonne.Game.from_json((FIXTURES / "without-v3.json").read_bytes())
    assert (game.rules.figures, len(game.history)) == (["meeple", "pig"], 2)
    big = carcassonne.Meeple(0, 1, 2, "top", None, "big")
    recall = carcassonne.Move(0, 1, 0, recall=True)
    assert pickle.loads((FIXTURES / "v3.pickle").read_bytes()) == [game.rules, big, recall]


def reordered(value):
    if isinstance(value, dict):
        return {key.title(): reordered(value[key]) for key in reversed(value)}
    return [reordered(item) for item in value] if isinstance(value, list) else value


def test_other_spellings_load_the_same(saved):
    kind, text = saved
    document = json.loads(text)
    for variant in [
        "\ufeff" + text,
        text.replace("\n", "\r\n"),
        text.encode("utf-8-sig"),
        text.encode("utf-16"),
        json.dumps(reordered(document), separators=(",", ":")),
        json.dumps(document, indent="\t"),
    ]:
        assert kind.from_json(variant) == kind.from_json(text)


@pytest.mark.parametrize("kind", KINDS.values())
def test_letter_case_makes_no_difference(kind):
    game = kind.simulated(0, 4)
    assert kind.from_json(game.to_json().upper()) == game == kind.from_json(game.to_json().lower())


def test_a_cut_off_file_says_so(saved):
    kind, text = saved
    for length in range(0, len(text) - 2, 13):
        with pytest.raises(FormatError, match="cut off"):
            kind.from_json(text[:length])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 4, "new": 0', "version 4 is newer"),
        ('"version": 1', '"version": "1"', "expected a whole number"),
        ('"version": 1,', "", '"version" is missing'),
        ('"version": 1', '"version": 1, "VERSION": 1', "repeated"),
        ('"version": 1', '"version": 1, "note": 1', 'unknown key "note"'),
        ('"version": 1', '"version": ' + "[" * 50_000, "too deep"),
        ('"version": 1', '"version": 1' + " " * 2**20, "too large"),
        ('"tilerules-', '"other-', "the format is"),
        ("\n}", "\n} x", "trailing"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_file_says_why(saved, old, new, cause):
    kind, text = saved
    with pytest.raises(FormatError, match=cause):
        kind.from_json(text.replace(old, new))


def test_the_first_illegal_move_is_named(saved):
    kind, text = saved
    document = json.loads(text)
    for index in (2, 4):
        move = document["moves"][index]
        document["moves"][index] = (
            move | {"x": 0, "y": 0} if isinstance(move, dict) else document["moves"][0]
        )
    with pytest.raises(FormatError, match="move 3:") as caught:
        kind.from_json(json.dumps(document))
    assert isinstance(caught.value, IllegalMoveError)
    assert pickle.loads(pickle.dumps(caught.value)).reason in ("occupied", "not_in_hand")


def test_a_move_with_another_tile_is_refused():
    text = carcassonne.Game.simulated(0).to_json()
    with pytest.raises(FormatError, match=r"move 1: tile . was drawn, not tile"):
        carcassonne.Game.from_json(text.replace('"tile": "', '"tile": "C", "x": 0}, {"tile": "', 1))


def test_a_pickle_from_a_later_release_is_refused():
    restore, (state,) = carcassonne.CarcassonneMap().__reduce__()
    with pytest.raises(RulesError, match="upgrade"):
        restore((4, *state[1:]))


def test_the_replay_command(saved, tmp_path):
    kind, text = saved
    game, path, page = kind.from_json(text), tmp_path / "game.json", tmp_path / "game.html"
    path.write_text(text, "utf-8-sig")
    done = cli("replay", path, "--html", page)
    assert done.returncode == 0
    assert sum(line.startswith("turn") for line in done.stdout.splitlines()) == len(game.history)
    assert (
        str(game.scores) if kind is carcassonne.Game else game.winners[0].color
    ) in done.stdout.splitlines()[-1]
    assert page.read_text("utf-8") == game.replay()

    assert command("replay", path, "--html", path).returncode == 2
    (other := tmp_path / "other.json").write_text(text)
    assert (command("replay", path, "--html", other).returncode, other.read_text()) == (2, text)
    page.write_text("my notes")
    assert "game-earlier-1.html" in command("replay", path, "--html", page).stderr
    assert (tmp_path / "game-earlier-1.html").read_text() == "my notes"
    assert command("replay", tmp_path / "missing.json").returncode == 2
    path.write_text(text[:200], "utf-8")
    done = command("replay", path, "--html", page)
    assert (done.returncode, done.stdout) == (1, "")
    assert "game.json: the saved game is cut off" in done.stderr
    assert page.read_text("utf-8") == game.replay()


def test_replay_prints_names_as_text(tmp_path):
    game = tsuro.Game(["\x1b[2Ja\nb", "c\u200dd"], seed=1)
    game.play(game.legal_moves()[0])
    (tmp_path / "game.json").write_text(game.to_json(), "utf-8")
    first, last = cli("replay", tmp_path / "game.json").stdout.splitlines()
    assert first.startswith(r"turn  1: \x1b[2Ja\nb lays")
    assert last == "not finished; c\u200dd to move"


@pytest.mark.parametrize("name", ["tile07", "tile09"])
def test_a_move_may_name_a_course_tile_that_is_turned_already(name):
    tile = getattr(carcassonne, name)
    game = carcassonne.Game(deck=tile.letter)
    document = json.loads(game.to_json())
    for rotation, x, y in game.map.legal_placements(tile):
        document["moves"] = [{"tile": name, "rotation": rotation, "x": x, "y": y}]
        loaded = carcassonne.Game.from_json(json.dumps(document))
        assert loaded.map.get(x, y) == map_of((name, rotation, x, y)).get(x, y)
