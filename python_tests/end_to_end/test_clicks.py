"""Widgets under a real mouse, finger and keyboard, on a page that stands in for a notebook."""

import contextlib

import pytest

from helpers import EVERYTHING
from planting import SOLUTIONS
from tilerules import RulesError, _native, bots, tsuro, widgets
from tilerules.carcassonne import CarcassonneMap, Game, Meeple, Move

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
SMALL_PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True}
LAPTOP = {"viewport": {"width": 1366, "height": 650}}

START = """async ([code, style, html, inShadow]) => {
  const host = document.body.appendChild(document.createElement("div"));
  const root = inShadow ? host.attachShadow({ mode: "open" }) : host;
  root.innerHTML = `<style>${style}</style><div></div>`;
  const listeners = {};
  window.sent = [];
  window.draw = (next) => { html = next; listeners["change:_html"](); };
  const model = {
    get: (name) => (name === "_html" ? html : window.host?.[name]),
    on: (name, listener) => (listeners[name] = listener),
    send: ({ action }) => sent.push(action),
  };
  const module = await import(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
  module.default.render({ model, el: root.lastChild });
}"""

# The points along each road at which nothing else is drawn over it. Targets are not drawn.
ROAD_POINTS = """() => {
  const roads = [...document.querySelectorAll('.tilerules-frame [stroke="#fdfaf0"]')]
    .filter((path) => path.getAttribute("stroke-width") === "8");
  const steps = (road) => [...Array(Math.floor(road.getTotalLength() / 25)).keys()];
  return roads.flatMap((road) => steps(road).flatMap((step) => {
    const along = road.getPointAtLength(12 + 25 * step);
    const { x, y } = new DOMPoint(along.x, along.y).matrixTransform(road.getScreenCTM());
    const drawn = document.elementsFromPoint(x, y).find((one) => !one.closest("[data-action]"));
    return drawn === road ? [[x, y]] : [];
  }));
}"""

# The middle of the player's mark on each drawn figure.
FIGURE_POINTS = """() => [...document.querySelectorAll(".tilerules-frame text")]
  .filter((mark) => mark.getAttribute("font-size") === "13" && !mark.closest("[data-action]"))
  .map((mark) => mark.getBoundingClientRect())
  .map(({ x, y, width, height }) => [x + width / 2, y + height / 2])"""


class Shown:
    """A widget on a page. Python hears the page only when asked to, so nothing races."""

    def __init__(self, browser, widget, in_shadow=False, **options):
        self.widget, self.page = widget, browser.new_page(offline=True, **options)
        self.page.set_content('<meta name="viewport" content="width=device-width">')
        self.page.evaluate(START, [widget._esm, widget._css, widget._html, in_shadow])
        self.answer()

    def answer(self):
        for action in self.page.evaluate("sent.splice(0)"):
            self.widget._hear(action)
        self.page.evaluate("draw", self.widget._html)

    def target(self, action):
        return self.page.locator(f'[data-action="{action}"]')

    def middle(self, action):
        box = self.target(action).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click_at(self, point):
        self.page.mouse.click(*point)
        self.answer()

    def click(self, *actions):
        for action in actions:
            self.target(action).click()
            self.answer()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.answer()

    def lay_out(self, land):
        self.widget.map = land
        self.widget._select(None)
        self.widget._draw()
        self.answer()


def alone(tile, meeples=()):
    return CarcassonneMap.from_position({(0, 0): tile}, meeples, rules=EVERYTHING)


def every_kind():
    kinds = enumerate(EVERYTHING.tiles.counts)
    return [EVERYTHING.tiles.tile(name, number % 4) for number, name in kinds]


@pytest.fixture
def figure_tool(browser, monkeypatch):
    """An editor without its palette, whose pictures would be most of the work of each click."""
    monkeypatch.setattr("tilerules._views.editor_panels.palette", lambda *_: "")
    shown = Shown(browser, widgets.Editor(alone("D")))
    shown.click("tool figure")
    return shown


def test_a_click_on_a_drawn_road_puts_a_figure_on_that_road(figure_tool):
    shown = figure_tool
    for tile in every_kind():
        shown.lay_out(alone(tile))
        roads = {one for one in alone(tile).regions() if one.kind == "road"}
        points, hit = shown.page.evaluate(ROAD_POINTS), set()
        for point in points:
            shown.lay_out(alone(tile))
            shown.click_at(point)
            (meeple,) = shown.widget.map.meeples()
            hit.add(alone(tile).region_at(*meeple[1:5]))
        assert {tuple(one.spots) for one in hit} == {tuple(one.spots) for one in roads}, tile


def test_a_click_on_a_drawn_figure_takes_it_off(figure_tool):
    shown = figure_tool
    for tile in every_kind():
        figures = [
            Meeple("red", *region.spots[0], "abbot" if region.kind == "garden" else "meeple")
            for region in alone(tile).regions()
        ]
        shown.lay_out(alone(tile, figures))
        for left in reversed(range(len(figures))):
            shown.click_at(shown.page.evaluate(FIGURE_POINTS)[-1])
            assert len(shown.widget.map.meeples()) == left, tile


def test_a_double_click_removes_one_tile_and_lays_none(browser):
    shown = Shown(browser, widgets.Editor(CarcassonneMap.from_notation("U1 D0 U1")))
    shown.click("tool remove")
    shown.page.mouse.move(*shown.middle("remove 2 0"))
    for count in 1, 2:
        shown.page.mouse.down(click_count=count)
        shown.page.mouse.up(click_count=count)
        shown.answer()
    assert shown.widget.map.get_all_coords() == {(0, 0), (1, 0)}


def test_the_board_stays_under_the_pointer_as_it_grows(browser):
    shown = Shown(browser, widgets.Editor())
    place = shown.middle("square 0 1")
    for x in -1, -2, -3, 1, 2, 3:
        shown.click_at(shown.middle(f"square {x} 0"))
        assert shown.widget.map.get(x, 0)
        assert shown.middle("square 0 1") == pytest.approx(place, abs=1)


def test_a_map_that_was_never_zoomed_follows_the_windows_width(browser):
    shown = Shown(browser, widgets.Editor(CarcassonneMap.from_notation("U1 U1 U1 D0 U1 U1")))
    shown.click("square 6 0")
    wide = shown.target("square 7 0").bounding_box()["width"]
    edge = "document.querySelector('.tilerules-frame svg').getBoundingClientRect().right"
    shown.page.set_viewport_size(PHONE["viewport"])
    shown.page.wait_for_function(f"{edge} < 360")
    assert shown.target("square 7 0").bounding_box()["width"] < wide * 0.7
    shown.page.set_viewport_size({"width": 1280, "height": 720})
    shown.page.wait_for_function(f"{edge} > 500")


def test_a_second_click_in_the_middle_of_the_tile_turns_it(browser):
    game = Game(deck="AUVE")
    shown = Shown(browser, widgets.play(game, [None, None]))
    point, seen = shown.middle("square 0 -1"), set()
    for _ in range(3):
        shown.click_at(point)
        seen.add(shown.widget._move)
    assert seen == {one for one in game.legal_moves() if (one.y, one.meeple) == (-1, None)}


@pytest.mark.parametrize("in_shadow", [False, True])
def test_the_keyboard_keeps_its_place(browser, in_shadow):
    shown = Shown(browser, widgets.Editor(), in_shadow)
    shown.target("square 1 0").focus()
    for x in 1, 2, 3:
        shown.press("Enter")
        assert shown.widget.map.get(x, 0)
        while not shown.page.locator(f'[data-action="square {x + 1} 0"]:focus').count():
            before = shown.page.locator("[data-action]:focus").bounding_box()["x"]
            shown.press("ArrowRight")
            assert shown.page.locator("[data-action]:focus").bounding_box()["x"] > before
    shown.press("u")
    assert len(shown.widget.map) == 3


def test_a_late_board_on_a_phone_zooms_and_pans(browser):
    game = Game.simulated(0)
    for _ in range(3):
        game.undo()
    shown = Shown(browser, widgets.play(game, [None, None]), **PHONE)
    assert shown.page.evaluate("document.documentElement.scrollWidth") <= 360
    move = game.legal_moves()[0]
    square = f"square {move.x} {move.y}"
    shown.click("zoom in", "zoom in", "zoom in")
    assert shown.target(square).bounding_box()["width"] > 44
    frame = shown.page.locator(".tilerules-frame").bounding_box()
    centre = frame["x"] + frame["width"] / 2, frame["y"] + frame["height"] / 2
    for _ in range(8):
        away = [at - mid for at, mid in zip(shown.middle(square), centre, strict=True)]
        shown.page.mouse.move(*centre)
        shown.page.mouse.down()
        shown.page.mouse.move(centre[0] - away[0] / 2, centre[1] - away[1] / 2, steps=2)
        if max(map(abs, away)) < 40:
            shown.page.mouse.move(centre[0] + 20, centre[1])
            shown.page.mouse.move(*centre)
        shown.page.mouse.up()
        shown.answer()
    assert shown.middle(square) == pytest.approx(centre, abs=40)
    assert shown.widget._move is None, "a drag is no click"
    shown.page.touchscreen.tap(*shown.middle(square))
    shown.answer()
    assert (shown.widget._move.x, shown.widget._move.y) == (move.x, move.y)


def test_whose_turn_it_is_comes_first_on_a_phone(browser):
    page = Shown(browser, widgets.play(Game(seed=1), bots.Greedy()), **PHONE).page
    assert page.inner_text(".tilerules").startswith("Your turn.")
    status, board = (page.locator(f".tilerules-{one}") for one in ("status", "board"))
    assert status.bounding_box()["y"] < board.bounding_box()["y"]


def test_a_click_that_gets_no_answer_says_so_until_one_comes(browser):
    shown = Shown(browser, widgets.Editor())
    shown.target("turn").click()
    shown.page.get_by_text("Its kernel is busy or gone").wait_for()
    shown.answer()
    assert "busy or gone" not in shown.page.inner_text(".tilerules")


def test_a_host_can_turn_that_notice_off(browser):
    shown = Shown(browser, widgets.Editor())
    shown.page.clock.install()
    for host, is_told in ({}, True), ({"_no_answer": ""}, False):
        shown.page.evaluate("(host) => (window.host = host)", host)
        shown.target("turn").click()
        shown.page.clock.fast_forward(5000)
        assert ("busy or gone" in shown.page.inner_text(".tilerules")) == is_told
        shown.answer()


# For each picture: the targets that a click on the middle of their ring or figure would miss.
MISSED_RINGS = """(pictures) => pictures.flatMap((picture) => {
  document.body.innerHTML = picture;
  const rings = [...document.querySelectorAll("[data-action] > circle")];
  const marks = [...document.querySelectorAll("[data-action] text")];
  return [...rings, ...marks].flatMap((shape) => {
    const { x, y, width, height } = shape.getBoundingClientRect();
    const own = shape.closest("[data-action]");
    const hit = document.elementFromPoint(x + width / 2, y + height / 2).closest("[data-action]");
    const isLarge = marks.includes(shape) || width >= 20;
    const name = `${document.querySelector("title").textContent}: ${own.dataset.action}`;
    return hit === own && isLarge ? [] : [name];
  });
})"""


def test_a_click_on_the_middle_of_any_ring_hits_it(browser):
    page, everything = browser.new_page(), EVERYTHING.tiles.counts
    figures = {"cloister": ["abbot"], "garden": ["abbot"], "field": ["pig"]}
    game, seen = Game(seed=0, rules=EVERYTHING), set()
    # A tile can be in hand only while it fits, so each is tried at every turn of a game.
    while not game.is_over:
        for letter in {game.current_tile.letter, *game.tiles_left} - seen:
            holder = game.copy()
            with contextlib.suppress(RulesError):
                holder.set_current_tile(letter)
            if holder.current_tile.letter != letter:
                continue
            seen.add(letter)
            pictures = []
            for turns in range(4):
                regions = alone(EVERYTHING.tiles.tile(letter, turns)).regions()
                spots = [region.spots[0][2:] for region in regions]
                moves = [Move(turns, 0, 0)] + [
                    Move(turns, 0, 0, spot, figure=figure)
                    for region, spot in zip(regions, spots, strict=True)
                    for figure in ["meeple", "big", *figures.get(region.kind, ["builder"])]
                ]
                pictures += [_native.carcassonne_hand(holder, move, spots) for move in moves]
            assert page.evaluate(MISSED_RINGS, pictures) == []
        game.play(game.legal_moves()[0])
    assert set(everything) - seen == {EVERYTHING.tiles.start.letter}


def test_a_hint_is_brought_into_view(browser):
    game = Game.simulated(0)
    for _ in range(6):
        game.undo()
    shown = Shown(browser, widgets.play(game, [None, None]))
    shown.click(*["zoom in"] * 5)
    for _ in range(2):
        shown.click("hint")
        x, y = shown.middle(f"square {shown.widget._move.x} {shown.widget._move.y}")
        frame = shown.page.locator(".tilerules-frame").bounding_box()
        assert 0 < x - frame["x"] < frame["width"]
        assert 0 < y - frame["y"] < frame["height"]
        shown.click("play")


def under_a_header(browser, widget, screen):
    shown = Shown(browser, widget, **screen)
    shown.page.add_style_tag(content="body { margin: 110px 8px 0; max-width: 1100px }")
    return shown


def is_on_screen(shown, part):
    box = part.bounding_box()
    bottom = box["y"] + box["height"] + shown.page.evaluate("scrollY")
    size = shown.page.viewport_size
    return bottom <= size["height"] and box["x"] + box["width"] <= size["width"]


@pytest.mark.parametrize("screen", [SMALL_PHONE, LAPTOP], ids=["phone", "laptop"])
def test_a_move_needs_no_scrolling(browser, screen):
    game = Game(6, seed=1, rules=EVERYTHING)
    shown = under_a_header(browser, widgets.play(game, bots.Random()), screen)
    shown.click("hint")
    for part in shown.page.locator(".tilerules-hand > svg, [data-action=play]").all():
        assert is_on_screen(shown, part)
    game = tsuro.Game(starts={"blue": (2, 0, 0), "red": (5, 3, 2)}, pile=tsuro.TILES)
    shown = under_a_header(browser, widgets.play(game), screen)
    shown.click("tile 0")
    assert is_on_screen(shown, shown.page.get_by_text("Not allowed"))


def test_the_editors_verdict_and_scores_are_on_a_laptops_screen(browser):
    tiles = {(0, 0): "D", (1, 0): "U1", (2, 0): "W"}
    meeples = [Meeple(name, x, 0, "right", 1) for x, name in enumerate(["red", "blue", "green"])]
    land = CarcassonneMap.from_position(tiles, meeples)
    shown = under_a_header(browser, widgets.Editor(land, solution=SOLUTIONS / "plain"), LAPTOP)
    shown.click("piece 0 0 right 1")
    for words in "If the game ended now", "Your trace_road gives the same", "Files run":
        assert is_on_screen(shown, shown.page.get_by_text(words))
    assert is_on_screen(shown, shown.target("zoom fit"))


def test_the_palette_stays_where_it_was_scrolled_to(browser):
    shown = Shown(browser, widgets.Editor(), **SMALL_PHONE)
    shown.target("kind 20").scroll_into_view_if_needed()
    place = shown.middle("kind 20")
    shown.click("kind 20")
    assert shown.middle("kind 20") == pytest.approx(place, abs=1)
    assert shown.page.evaluate("document.documentElement.scrollWidth") <= 375


def test_presses_during_a_slow_action_are_not_queued(browser):
    shown = Shown(browser, widgets.Editor(solution=SOLUTIONS / "plain"))
    shown.target("spot 0 0 top").focus()
    shown.press("Enter")
    drawings = []
    shown.widget._host = drawings.append
    shown.widget._hear("compare")
    busy, done = drawings
    for drawing, sent in (done, ["compare"]), (busy, []), (done, ["compare"]):
        shown.page.evaluate("draw", drawing)
        for _ in range(3):
            shown.page.keyboard.press("r")
        assert shown.page.evaluate("sent.splice(0)") == sent


def test_real_tiles_are_named_by_keyboard(browser):
    game = Game(seed=1)
    shown = Shown(browser, widgets.play(game, bots.Greedy()))
    shown.page.locator(".tilerules").focus()
    shown.press("r", "ArrowRight", "ArrowRight", "Enter", "h", "p", "ArrowRight", "Enter")
    assert [turn.tile.letter for turn in game.history] == ["B", "A"]
