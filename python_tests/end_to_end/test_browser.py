"""Replays in a real browser."""

import re

import pytest

from tilerules import RulesError, _native, bots, carcassonne, generators, tsuro

GAME = generators.scoring_position(4, 71)


def opened(browser, html, **options):
    page = browser.new_page(offline=True, **options)
    page.set_content(html)
    return page


def shown_tiles(root):
    return root.locator('svg path[fill="#a5c96f"]:visible').count()


def test_stepping_shows_each_turns_board_score_and_reason(browser):
    page = opened(browser, GAME.replay())
    assert shown_tiles(page) == 72
    page.click("text=First")
    assert shown_tiles(page) == 1
    number, turn = next(
        (number, turn) for number, turn in enumerate(GAME.history, 1) if turn.points
    )
    for _ in range(number):
        page.click("text=Next")
    (player, points), text = next(iter(turn.points.items())), page.inner_text("body")
    assert shown_tiles(page) == number + 1
    assert f"Turn {number}: player {turn.player} lays tile {turn.tile.letter}" in text
    assert f"player {player}: {points} points" in text
    assert f"points for player {player}" in text
    page.fill("input", "40")
    page.click("text=Back")
    assert shown_tiles(page) == 40
    page.click("text=Last")
    assert f"player 0: {GAME.scores[0]} points" in page.inner_text("body")


def test_without_scripts_the_final_position_shows(browser):
    page = opened(browser, GAME.replay(), java_script_enabled=False)
    assert shown_tiles(page) == 72
    assert "game over" in page.inner_text("body")
    assert "Next" not in page.inner_text("body")
    assert opened(browser, GAME.replay()._repr_html_(), java_script_enabled=False).is_visible("img")


def test_a_game_that_is_not_over_says_so_with_its_final_scores(browser):
    game = carcassonne.Game(["Ann", "Bo"], seed=4)
    for _ in range(20):
        game.play(game.legal_moves()[-1])
    ann, bo = game.final_scores()
    assert [ann, bo] != list(game.scores)
    words = f"This game is not finished. If it ended now, it would be {ann} for Ann, {bo} for Bo."
    assert words in opened(browser, game.replay()).inner_text("body")
    assert "not finished" not in opened(browser, GAME.replay()).inner_text("body")


def test_two_replays_on_one_page_keep_apart_and_names_stay_text(browser):
    name = "<img src=x onerror=alert(1)>"
    other = tsuro.Game([name, "red"], seed=1)
    other.play(other.legal_moves()[0])
    page = opened(browser, GAME.replay()._repr_html_() + other.replay()._repr_html_())
    first, second = page.locator("[data-tilerules-replay]").all()
    assert f"Turn 1: {name} lays" in second.inner_text()
    assert page.locator("img").count() == 0
    second.get_by_text("Back").click()
    assert "The start marks" in second.inner_text()
    assert shown_tiles(first) == 72


def test_arrow_keys_work_wherever_the_focus_is(browser):
    page = opened(browser, GAME.replay())
    for turn, focus in enumerate(["body", "text=Last", "input", "[data-tilerules-replay]"]):
        page.focus(focus)
        page.keyboard.press("ArrowLeft")
        assert page.inner_text("output") == f"turn {70 - turn} of 71"


def test_a_phone_shows_the_scores_with_the_board(browser):
    page = opened(browser, GAME.replay(), viewport={"width": 360, "height": 640})
    for part in page.locator("div:text('player 1:'):visible"), page.locator("svg:visible").first:
        box = part.bounding_box()
        assert box["y"] + box["height"] < 640
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_without_styles_either_one_position_shows(browser):
    bare = re.sub(r'<script>.*</script>| style="[^"]*"', "", GAME.replay(), flags=re.DOTALL)
    page = opened(browser, bare)
    assert (shown_tiles(page), page.inner_text("body").count("Turn ")) == (72, 1)


@pytest.mark.parametrize("game", [GAME, tsuro.Game.simulated(0, 4)])
def test_an_analysis_marks_costly_moves_and_shows_better_ones(browser, game):
    analysis = bots.analyze(game, bots.Search(iterations=40))
    costly = _native.worst_first([turn for turn in analysis if turn.costly])
    page = opened(browser, game.replay(analysis))
    assert page.locator("[data-step]").all_inner_texts() == [f"Turn {one.turn}" for one in costly]
    assert costly[0].reason in page.locator("ol li").first.inner_text()
    assert page.is_visible('svg[aria-label*="the chance to win"]')
    page.click("text=First")
    assert not page.locator("svg text:text-is('better'):visible").count()
    page.click(f'[data-step="{costly[0].turn}"]')
    assert f"Turn {costly[0].turn}:" in page.inner_text("body")
    assert "Better by" in page.inner_text("body")
    if game is GAME:
        assert page.locator("svg text:text-is('better'):visible").count() == 1
    with pytest.raises(RulesError, match="the analysis is of another game"):
        type(game)(seed=0).replay(analysis)
