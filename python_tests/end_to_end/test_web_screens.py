"""The editor, the games and the replays on the web page."""

import json

from planting import planted
from tilerules import carcassonne, generators, tsuro
from web_page import CHANGES, App, in_trace_city

ATTACK = "<img src=x onerror=alert(1)>"


def saved_game(app, kind):
    with app.page.expect_download() as download:
        app.press("Save the game")
    return kind.Game.from_json(download.value.path().read_bytes())


def play_the_hint(app):
    app.act('[data-action="hint"]')
    app.page.click('[data-action="play"]:enabled')
    app.page.wait_for_selector('[data-action="undo"]:enabled')
    app.page.wait_for_selector('[data-busy="true"]', state="detached")


def test_a_failed_trace_opens_in_the_editor_and_its_link_can_be_shared(app, browser, tmp_path):
    app.open("?only=trace_road: open roads")
    app.choose(*planted(tmp_path / "work", CHANGES["carcassonne"]["wrong"]).iterdir())
    app.page.click("text=Open this trace in the editor")
    app.page.wait_for_selector(".tilerules-wrong")
    assert "Your trace_road differs" in app.text
    notation = app.page.input_value('[data-text="notation"]')
    app.press("Copy a link to this position")
    other = App(browser, app.address)
    other.open(app.page.input_value(".link").removeprefix(app.address))
    assert other.page.input_value('[data-text="notation"]') == notation
    assert "trace_road(" in other.text
    other.context.close()
    app.page.go_back()
    app.page.wait_for_selector("text=What failed")


def test_the_editor_outlives_a_hang_and_runs_the_mended_file(app, tmp_path):
    folder = planted(tmp_path / "work", in_trace_city("import os; os._exit(1)"))
    app.open("#screen=explore&map=D0&spot=0+0+top")
    app.drop(folder)
    app.page.wait_for_selector("text=made Python crash >> nth=1")
    planted(folder)
    app.page.click('[data-action="compare"]')
    app.page.wait_for_selector("text=Your trace_city gives the same")
    app.act('[data-action="square 1 0"]')
    app.page.reload()
    assert len(carcassonne.CarcassonneMap.from_notation(app.page.input_value("textarea"))) == 2


def test_a_bad_position_in_a_link_is_explained(app):
    assert "The link's map cannot be read" in app.open(f"#screen=explore&map={ATTACK}")
    assert app.page.locator('img[src="x"]').count() == 0
    app.press("New map")
    assert app.page.is_visible('[data-action="square 1 0"]')


def test_carcassonne_outlives_a_reload_and_a_new_game(app):
    app.open("#screen=play")
    app.page.get_by_label("Players").select_option("3")
    app.page.get_by_label("Player 3").select_option("Greedy")
    app.page.get_by_label("The River").check()
    app.press("Start")
    play_the_hint(app)
    game = saved_game(app, carcassonne)
    assert (game.seats, game.rules.expansions, len(game.history)) == (3, ("river",), 3)
    app.page.reload()
    assert saved_game(app, carcassonne) == game

    app.page.get_by_label("Follow a real table").check()
    app.press("Start")
    app.act('[data-action="name V"]')
    app.page.reload()
    assert saved_game(app, carcassonne).current_tile.letter == "V"
    assert "to place V" in app.text
    app.press("Back to the game before")
    assert saved_game(app, carcassonne) == game


def test_tsuro_is_played_by_keyboard_and_then_replayed(app):
    app.open("#screen=play")
    app.page.get_by_label("Game").select_option("tsuro")
    app.page.get_by_label("Player 1").select_option("Random")
    app.press("Start")
    assert "must be a person" in app.text
    app.page.get_by_label("Player 1").select_option("Person")
    app.page.focus("#play form button")
    for key, then in [("Enter", "hint"), ("h", "play"), ("p", "undo")]:
        app.page.keyboard.press(key)
        app.page.wait_for_selector(f'[data-action="{then}"]:enabled')
    assert saved_game(app, tsuro).history
    app.press("Replay the game")
    assert app.page.is_visible("#replay input[type=range]")


def test_a_saved_game_is_replayed_analysed_and_played_on(app, tmp_path):
    game = carcassonne.Game([ATTACK, "Bo"], seed=4)
    for _ in range(4):
        game.play(game.legal_moves()[-1])
    (path := tmp_path / "game.json").write_text(game.to_json())
    app.open()
    app.choose(path)
    app.press("First")
    assert "turn 0 of 4" in app.text
    app.page.click("#replay .analyse")
    app.page.wait_for_selector("#replay progress[value]")
    assert "analysed" in app.settle()
    assert "chance" in app.text.lower()
    assert ATTACK in app.text
    app.page.click("#replay .resume")
    app.page.wait_for_selector("text=Who plays on")
    app.press("Start")
    assert saved_game(app, carcassonne) == game
    assert app.page.locator('img[src="x"]').count() == 0


def test_a_jcz_file_opens_and_a_bad_file_is_explained(app, tmp_path):
    tile = {"tileId": "BA/C", "rotation": "R180", "position": [0, -1]}
    turn = [("PLACE_TILE", tile), ("COMMIT", {"random": 0.5})]
    file = {
        "appVersion": "5.12.1",
        "initialRandom": 0.0,
        "players": [{}, {}],
        "setup": {"sets": {"basic:1": 1}, "elements": {"small-follower": 7, "farmers": True}},
        "replay": [{"type": kind, "payload": payload} for kind, payload in turn],
    }
    (path := tmp_path / "game.jcz").write_text(json.dumps(file))
    app.open("#screen=replay")
    app.choose(path)
    assert "turn 1 of 1" in app.text
    (path := tmp_path / "cut.json").write_text(generators.scoring_position(1, 5).to_json()[:99])
    assert app.choose(path).strip().startswith("cut.json: ")


def test_no_screen_is_wider_than_a_phone(app, tmp_path):
    app.page.set_viewport_size({"width": 360, "height": 640})
    app.open("?assignment=carcassonne&only=trace_road: open roads")
    app.choose(*planted(tmp_path / "work", CHANGES["carcassonne"]["wrong"]).iterdir())
    for button in ("Check my work", "Explore", "Play", "Start", "Replay the game"):
        app.page.locator("nav, #play").get_by_role("button", name=button, exact=True).first.click()
        app.settle()
        assert app.page.evaluate("document.documentElement.scrollWidth") <= 360, button
