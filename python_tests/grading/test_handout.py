"""`tilerules assign`: what a hand-out holds, and what it must not give away."""

import ast
import itertools
import re
import shutil
import sys

import pytest

from helpers import GROUPS, command, run, run_pytest
from in_process import grade_in_process
from model.carcassonne_tiles import CENTRE, EDGE_NAMES, make_tile
from planting import TAKES_FILLED, planted, tsuro_program, written
from tilerules import RulesError
from tilerules._protocol import ANSWER, read_value
from tilerules.grading import Assignment, _examples, check, load_assignment, save_handout
from tilerules.grading._assignments.carcassonne import PARTS
from tilerules.grading._judging.checking import own_seed
from tilerules.tsuro import to_plain

RIGHT = {"carcassonne": "plain", "scoring": "scoring_flood", "tsuro-python": "tsuro_plain"}


def self_check(handout, folder):
    """Without `site`, nothing that is installed can be imported."""
    shutil.copy(handout / "test_public.py", folder)
    return run(sys.executable, "-BS", folder / "test_public.py")


@pytest.mark.parametrize("name", RIGHT)
@pytest.mark.usefixtures("no_examples")
def test_a_right_solution_passes_the_public_tests_and_the_starter_none(name, tmp_path):
    assignment, handout = load_assignment(name), tmp_path / "handout"
    paths = save_handout(assignment, handout)
    assert {path.name for path in paths} >= {"index.html", "test_public.py", *assignment.files}
    starters = next(path.parent for path in paths if path.name in assignment.files)
    done = self_check(handout, planted(tmp_path / "right", solution=RIGHT[name]))
    assert (done.returncode, "FAILED" in done.stdout) == (0, False)
    assert "answers have the right types ... passed" in done.stdout
    done = self_check(handout, shutil.copytree(starters, tmp_path / "starters"))
    assert (done.returncode, done.stdout.splitlines()[-1][:5]) == (1, "0 of ")
    report = grade_in_process(assignment, handout)
    assert (report.graded, report.score) == (True, 0)


@GROUPS["carcassonne"]
def test_the_public_tests_name_the_check_alone_and_under_pytest(tmp_path):
    save_handout(
        load_assignment("carcassonne", only=["add*", "answers have*"]), tmp_path / "handout"
    )
    done = self_check(tmp_path / "handout", folder := planted(tmp_path / "ada", TAKES_FILLED))
    assert [line for line in done.stdout.splitlines() if "FAILED" in line] == [
        "add refuses a filled square ... FAILED"
    ]
    done = run_pytest("-q", "-p", "no:cacheprovider", cwd=folder)
    assert "1 failed, 6 passed" in done.stdout
    assert "add_refuses_a_filled_square" in done.stdout


@pytest.mark.parametrize("name", [*RIGHT, "tsuro"])
def test_no_example_is_a_graded_case_or_the_start_of_one(name):
    assignment = load_assignment(name)
    hidden = assignment.customized(hidden=list(assignment.weights)[-1])
    graded = [
        case.sources
        for spec in hidden.checks
        for case in _examples._cases(hidden, spec, own_seed(0, "hidden") if spec.hidden else 0)
        if not spec.is_exhaustive
    ]
    examples = [case.sources for cases in _examples.examples_of(hidden).values() for case in cases]
    assert len(examples) > len(hidden.checks)
    assert not [one for one in examples for case in graded if case[: len(one)] == one]


@GROUPS["carcassonne"]
def test_the_page_has_the_settings_and_nothing_hidden(tmp_path):
    flags = ["--part", "long-a", "--hide", "find_map_border", "--weight", "get=60"]
    flags += ["--points", "20", "--title", "Map <b>"]
    assert command("assign", "carcassonne", tmp_path, *flags).returncode == 0
    page = (tmp_path / "index.html").read_text("utf-8")
    assert "Map &lt;b&gt;" in page
    assert "tile12" in page
    assert "tile13" not in page
    assert "trace_road" not in page
    tests = (tmp_path / "test_public.py").read_text()
    assert "'get_all_coords'" in tests
    assert "'find_map_border'" not in tests
    weights = load_assignment("carcassonne", part="long-a").weights | {"get": 60}
    assert f'get <span class="faint">({20 * 60 / sum(weights.values()):.2f} points)' in page
    assert "A call may take 1,000,000 steps" in page
    assert "large_maps" not in tests
    nodes = ast.walk(ast.parse(tests, feature_version=(3, 9)))
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    assert {module.partition(".")[0] for module in modules} - sys.stdlib_module_names == {
        "carcassonne_map",
        "carcassonne_tile",
    }


def values(name, output):
    """What a program's lines mean, since XML can say one thing in several ways."""
    roles = itertools.cycle(ANSWER if name == "tsuro" else ["verdict"])
    return [to_plain(read_value(next(roles), line.encode())) for line in output.splitlines()]


@pytest.mark.parametrize(
    ("name", "program"),
    [
        ("tsuro", tsuro_program()),
        ("tsuro-legal-play", [sys.executable, "-m", "tilerules", "tsuro", "legal-play"]),
    ],
)
def test_a_program_gets_samples(name, program, tmp_path):
    save_handout(
        load_assignment(name, only=["*tile is placed"] if name == "tsuro" else "*"), tmp_path
    )
    inputs, outputs = (sorted(tmp_path.glob(f"samples/*.{kind}.xml")) for kind in ("in", "out"))
    given = run(*program, input="".join(path.read_text() for path in inputs)).stdout
    wanted = "".join(path.read_text() for path in outputs)
    assert len(wanted.splitlines()) >= 15
    assert values(name, given) == values(name, wanted)
    assert "A call may take 2 seconds" in (tmp_path / "index.html").read_text("utf-8")
    assert not (tmp_path / "test_public.py").exists()


def test_an_own_assignment_is_described_by_its_reference(tmp_path):
    def double(number: int, times=2):
        """Gives a multiple of the number."""
        return number * times

    @check
    def doubles(student, seed):
        student.double(seed)

    @check
    def fixed(student):
        student.double(-77)

    own = Assignment(
        "own", files={"own.py": ["double"]}, reference={"double": double}, checks=[doubles, fixed]
    )
    save_handout(own, handout := tmp_path / "handout")
    starter = (handout / "own.py").read_text()
    assert "def double(number, times=2):" in starter
    assert "number * times" not in starter
    assert "Gives a multiple" in (handout / "index.html").read_text("utf-8")
    assert "-77" not in (handout / "test_public.py").read_text()
    right = written(tmp_path / "ada", {"own.py": "def double(n): return 2 * n"})
    assert self_check(handout, right).returncode == 0


@GROUPS["tsuro-python"]
def test_the_public_tests_do_not_show_how_a_tile_is_turned(tmp_path):
    save_handout(load_assignment("tsuro-python", only="no tile is lost*"), tmp_path)
    examples = (tmp_path / "test_public.py").read_text().partition("# The rest of this file")[0]
    assert "count(" in examples
    assert not re.search("[%+]", examples)


@GROUPS["carcassonne"]
@pytest.mark.parametrize(("earlier", "part"), list(itertools.pairwise(PARTS)))
def test_a_later_part_marks_what_is_new_and_replaces_no_work(earlier, part, tmp_path):
    pages = {}
    for name in (earlier, part):
        page = save_handout(load_assignment("carcassonne", part=name), tmp_path / name)[0]
        pages[name] = page.read_text("utf-8")
    items = r"<(?:dt|figcaption|summary)>(?:<code>)?([^<]+).*?(<mark>new</mark>)?</(?:dt|fig|sum)"
    before, now = (dict(re.findall(items, page)) for page in pages.values())
    new = {item for item in now if now[item]}
    assert new == now.keys() - before.keys() != set()
    additions = (tmp_path / part / "new_in_this_part.txt").read_text()
    own = {path.name for path in (tmp_path / earlier).rglob("carcassonne_*.py")}
    given = list((tmp_path / part).glob("carcassonne_*.py"))
    assert own.isdisjoint(path.name for path in given)
    additions += "".join(path.read_text() for path in given)
    stubs = re.findall(r"(?m)^    def (\w+)|^(tile\d\d) =", additions)
    wanted = {item.partition("(")[0] for item in new if not item.endswith(" ")}
    assert set(map("".join, stubs)) == wanted


def place(spot):
    """The plain model's number for a spot such as "left 2"."""
    edge, _, number = spot.partition(" ")
    return CENTRE if edge == "center" else 3 * EDGE_NAMES.index(edge) + int(number or 0)


def test_the_scoring_page_describes_each_tile_as_the_plain_model_has_it():
    sections = load_assignment("scoring").brief().sections
    (tiles,) = (section.members for section in sections if section.heading == "The tiles")
    assert len(tiles) == 24
    for name, text in tiles.items():
        tile, told = make_tile(name.strip("'")), []
        for kind, spots, note in re.findall(r"(\w+): ([^(.]*\w)(?: \((.*?)\))?\.", text):
            (feature,) = {tile.feature_at(place(spot)) for spot in spots.split(", ")}
            cities = {tile.feature_at(place(edge)) for edge in re.findall(r"city at (\w+)", note)}
            assert (kind.lower(), "pennant" in note) == (feature.kind, bool(feature.marks))
            assert cities == set(tile.cities_beside(feature))
            told.append(feature)
        assert (len(told), set(told)) == (len(tile.features), tile.features)


def test_no_file_is_replaced(tmp_path):
    written(tmp_path, {"carcassonne_tile.py": "mine"})
    with pytest.raises(RulesError, match=r"carcassonne_tile\.py"):
        save_handout(load_assignment("carcassonne", part="short-a"), tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
