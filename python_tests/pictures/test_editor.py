"""The map editor."""

import html
import re
import shutil
import sys
import types

import pytest

from clicking import click, offered, text, words
from helpers import EVERYTHING, run
from planting import SOLUTIONS
from tilerules import RulesError, _native, generators
from tilerules.carcassonne import CarcassonneMap, Game, Meeple, Rules, tile02, tile03
from tilerules.grading._assignments.carcassonne.tracing.reference import FILES
from tilerules.widgets import Editor

RUN_ALL = "assert [test() for name, test in dict(globals()).items() if name[:5] == 'test_']\n"


def copied(editor, name):
    return html.unescape(re.search(f'data-text="{name}"[^>]*>\n([^<]*)', editor._html)[1])


def test_it_lays_turns_traces_and_undoes():
    editor = Editor()
    click(editor, "kind 22", "square 1 0", "spot 0 0 right 1")
    assert "trace_road_one_direction(0, 0, 1)" in words(editor)
    assert "[(1, 0, 3, -1)]" in words(editor)
    laid = editor.map
    click(editor, "tool rotate", "rotate 1 0")
    assert editor.map.get(1, 0) == laid.get(1, 0).rotate()
    click(editor, "kind 2", "square -1 0")
    assert "tile C fits there in no rotation" in words(editor)
    click(editor, "undo")
    assert CarcassonneMap.from_notation(copied(editor, "notation")) == laid
    click(editor, "tool remove", "remove 0 0", "remove 1 0")
    assert not any(action.startswith("square") for action in offered(editor))
    click(editor, "kind 2", "square 0 0")
    assert editor.map.get_all_coords() == {(0, 0)}


def test_it_scores_the_table_with_completed_regions():
    editor = Editor(CarcassonneMap.from_position({(0, 0): "D", (0, 1): "E2"}))
    click(editor, "tool figure", "spot 0 0 top", "spot 0 0 left 1")
    click(editor, "player 5", "spot 0 1 top")
    assert "red: 5 points 4 points: complete city of 2 tiles, at (0, 0) 1 point:" in words(editor)
    assert "purple: 3 points" in words(editor)
    click(editor, "piece 0 0 top")
    assert "red: 1 point" in words(editor)


def test_it_offers_the_maps_players_and_every_figure():
    names = ["Ann", "<b>Bo", "Cy", "Di", "Ed", "Flo"]
    tiles = {(x, 0): "B" for x in range(7)}
    meeples = [Meeple(name, x, 0, "center", None) for x, name in enumerate(names)]
    editor = Editor(CarcassonneMap.from_position(tiles, meeples, rules=EVERYTHING))
    click(editor, "tool figure")
    assert [one.split()[1] for one in offered(editor) if one.startswith("figure")] == list(
        EVERYTHING.figures
    )
    for index, name in enumerate(sorted(names)):
        click(editor, f"player {index}", "figure abbot", "spot 6 0 center")
        assert Meeple(name, 6, 0, "center", None, "abbot") in editor.map.meeples()
        click(editor, "piece 6 0 center")
    assert "<b>Bo" not in editor._html


def test_a_turned_tile_keeps_its_figures():
    editor = Editor()
    click(editor, "tool figure", "spot 0 0 top", "tool rotate", "rotate 0 0")
    assert editor.map.meeples() == [Meeple("red", 0, 0, "right", None)]


def test_a_forced_map_can_be_edited_where_it_is_sound():
    land = CarcassonneMap()
    land.add(0, 1, tile02, confirm=False)
    land.add(0, -1, tile03, confirm=False)
    editor = Editor(land)
    click(editor, "kind 20", "square 1 0", "tool figure", "spot 1 0 right 1")
    assert (len(editor.map), len(editor.map.meeples())) == (4, 1)
    assert '<div role="alert"></div>' in editor._html


def test_each_region_can_be_clicked_and_its_test_passes():
    editor = Editor(Game.simulated(0, rules=Rules(expansions=["abbot"])).map)
    places = [action.split()[1:] for action in offered(editor) if action.startswith("spot")]
    numbers = [[int(word) if word[-1].isdigit() else word for word in one] for one in places]
    assert {editor.map.region_at(*place) for place in numbers} == set(editor.map.regions())
    for place in places[::20]:
        click(editor, " ".join(["spot", *place]))
        exec(copied(editor, "test") + RUN_ALL, {})


def test_a_copied_test_runs_on_a_students_own_modules():
    editor = Editor(generators.loop_map(0).map)
    click(editor, "spot 0 0 left 1")
    code = copied(editor, "test") + RUN_ALL + "import sys; assert 'tilerules' not in sys.modules"
    assert run(sys.executable, "-B", "-", input=code, cwd=SOLUTIONS / "plain").returncode == 0
    assert "assert position().trace_road_one_direction(0, 0, 3) == [(" in code


@pytest.fixture
def beside(tmp_path):
    """An editor of a road, and a way to change the student's trace of it."""
    folder = shutil.copytree(SOLUTIONS / "plain", tmp_path / "mine")
    source = (folder / "carcassonne_map.py").read_text("utf-8")

    def rewrite(trace):
        change = "right = CarcassonneMap.trace_road_one_direction\n"
        change += f"def trace(*given):\n    {trace}\n"
        change += "CarcassonneMap.trace_road_one_direction = trace\n"
        (folder / "carcassonne_map.py").write_text(f"{source}\n{change}", "utf-8")

    return Editor(CarcassonneMap.from_notation("D0 U1 U1 W0"), solution=folder), rewrite


def marked(editor):
    return [text(row) for row in re.findall('"tilerules-wrong">(.*?)</tr>', editor._html)]


def test_the_first_step_that_differs_is_marked(beside):
    editor, rewrite = beside
    click(editor, "spot 0 0 right 1")
    assert ("Your trace_road gives the same." in words(editor), marked(editor)) == (True, [])
    rewrite("return right(*given)[:1] + ['<b>', 0]")
    click(editor, "compare")
    assert marked(editor) == ["step 2 (2, 0, 3, 1) '<b>'"]
    assert editor._comparison.square == (2, 0)
    click(editor, "spot 0 0 top")
    assert "Your trace_city gives the same." in words(editor)


def test_a_wrong_whole_road_is_found_behind_a_right_half(beside, tmp_path):
    editor, _ = beside
    with (tmp_path / "mine" / "carcassonne_map.py").open("a") as source:
        source.write("CarcassonneMap.trace_road = lambda *given: []\n")
    click(editor, "spot 0 0 right 1")
    assert "one_direction gives the same. Your trace_road differs." in words(editor)
    click(editor, "trace 0")
    assert "Your trace_road_one_direction gives the same." in words(editor)


def test_a_students_own_map_is_told_from_ours():
    own = type("CarcassonneMap", (), {"__module__": "carcassonne_map"})
    with pytest.raises(TypeError, match=r"not carcassonne_map's CarcassonneMap.*solution="):
        Editor(own())


@pytest.mark.parametrize(
    ("trace", "told"),
    [
        ("while True: pass", "endless loop"),
        ("print('so far'); return [][0]", "IndexError"),
        ("pass", "Your trace_road_one_direction gives None"),
        ("return (", "syntax error"),
    ],
)
def test_code_without_a_trace_is_told_and_the_editor_goes_on(beside, trace, told):
    editor, rewrite = beside
    rewrite(trace)
    click(editor, "spot 0 0 right 1")
    assert told in words(editor)
    assert ("so far" in words(editor)) == ("print" in trace)
    assert "[(1, 0, 3, 1), (2, 0, 3, 1), (3, 0, 3, -1)]" in words(editor)


def test_a_solution_that_cannot_be_asked_says_why(tmp_path):
    with pytest.raises(RulesError, match="there is no folder"):
        Editor(solution=tmp_path / "absent")
    editor = Editor(solution=tmp_path)
    click(editor, "spot 0 0 top")
    assert "carcassonne_map.py" in words(editor).split("Your code")[1]


def test_a_file_that_would_not_be_run_is_refused(beside, tmp_path):
    folder = tmp_path / "mine"
    for name in "map_v2.py", "carcassonne_map.txt":
        shutil.copy(folder / "carcassonne_map.py", folder / name)
        module = types.ModuleType("other")
        module.__file__ = str(folder / name)
        for solution in folder / name, module:
            with pytest.raises(RulesError, match=f"{name} would not be run"):
                Editor(solution=solution)
    for name in FILES:
        assert Editor(solution=folder / name)._folder == str(folder)


def test_the_files_that_ran_are_named_from_the_folder(beside, tmp_path):
    (tmp_path / "mine" / "carcassonne_map.py").rename(tmp_path / "mine" / "carcassonne_map (1).py")
    editor = Editor(solution=tmp_path)
    click(editor, "spot 0 0 top")
    files = "mine/carcassonne_tile.py, mine/carcassonne_map (1).py (as carcassonne_map.py)"
    assert f"gives the same. Files run: {files}" in words(editor)
    assert tmp_path.name not in editor._html


def test_an_interrupted_run_is_not_said_to_be_running(beside, monkeypatch):
    def interrupted(*_):
        assert "Running your code" in words(editor)
        raise KeyboardInterrupt

    editor, _ = beside
    monkeypatch.setattr("tilerules._views.editor.compare", interrupted)
    click(editor, "spot 0 0 top")
    assert "Running your code" not in words(editor)
    assert "interrupted" in words(editor)


@pytest.mark.parametrize("edition", [1, 2, 3])
def test_the_editor_and_the_game_agree_on_who_scores_nothing(edition):
    counts = []
    for index in range(10):
        game = Game.simulated(index, 4, rules=Rules(farmer_edition=edition))
        story = _native.carcassonne_panel(game, None, [], len(game.history), False)[3]
        counts.append(len(re.findall("<li>at the end, [^<]*: 0 points", story)))
        assert Editor(game.map)._html.count("<li>0 points") == counts[-1]
    assert any(counts)
