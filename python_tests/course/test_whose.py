"""Whose work it is, is told from what the folders hold, or else asked."""

import pytest

from downloads import RIGHT, STARTER, WRONG
from planting import sources, under, written, zipped
from tilerules import RulesError
from tilerules._cli import main
from tilerules.grading import load_assignment

TILE, MAP = ({name: RIGHT[name]} for name in ("carcassonne_tile.py", "carcassonne_map.py"))
(RULES,) = sources(solution="scoring_union").values()


def side_by_side(*names, files=RIGHT):
    return {f"{name}/{file}": text for name in names for file, text in files.items()}


def students(*paths, layout="auto", assignment="carcassonne"):
    with load_assignment(assignment).find_submissions(*paths, layout=layout) as found:
        return [one.student for one in found.submissions]


@pytest.mark.parametrize("form", ["all", "all.zip"])
@pytest.mark.parametrize(
    "files",
    [
        RIGHT | {"test_1_2_roads.py": "", "test_3_4_cities.py": "", "run_5_6_log.txt": ""},
        under("src/", RIGHT) | {"shot_2026_10_a.png": "", "shot_2026_11_b.png": ""},
        under("src/", RIGHT) | {"tests/test_map.py": "", "data.zip": zipped({"a.txt": ""})},
        under("tiles/", TILE) | under("maps/", MAP),
        STARTER | under("work/", RIGHT),
        RIGHT | {"carcassonne_map (1).py": ""},
    ],
    ids=range(6),
)
def test_one_solution_is_one_students(files, form, tmp_path):
    assert students(written(tmp_path / form, files)) == ["all"]


@pytest.mark.parametrize("form", ["all", "all.zip"])
@pytest.mark.parametrize(
    ("files", "names"),
    [
        (side_by_side(*(f"{n}_solution" for n in "abcdef")), [f"{n}_solution" for n in "abcdef"]),
        (side_by_side("long", "short"), ["long", "short"]),
        (under("starter/", STARTER) | under("work/", RIGHT), ["starter", "work"]),
        (STARTER | side_by_side("ada", "bob"), ["ada", "bob"]),
        (under("hw/", side_by_side("ada", "bob")), ["ada", "bob"]),
        ({"ada.zip": zipped(RIGHT), "bob.zip": b"", "cy/essay.pdf": ""}, ["ada", "bob", "cy"]),
        (side_by_side(*"abcdefghijk"), list("abcdefghijk")),
        (side_by_side("sec1/a", "sec1/b", "sec2/c", "sec2/d"), ["sec1", "sec2"]),
    ],
    ids=range(8),
)
def test_solutions_side_by_side_are_asked_about_whatever_their_names(files, names, form, tmp_path):
    path = written(tmp_path / form, files)
    with pytest.raises(RulesError, match=r"--class.*--single"):
        students(path)
    assert students(path, layout="class") == names
    assert students(path, layout="single") == ["all"]


def test_a_doubt_stops_the_command_before_anything_is_written(tmp_path, capsys):
    path = written(tmp_path / "all", side_by_side("ada", "bob"))
    assert main(["grade", "carcassonne", str(path), "--csv", str(tmp_path / "r.csv")]) == 2
    assert "holds several solutions: ada, bob" in capsys.readouterr().err
    assert not (tmp_path / "r.csv").exists()


@pytest.mark.parametrize(
    ("files", "count"),
    [
        (side_by_side("ada", "bob", files=RIGHT | {".git/HEAD": ""}), 2),
        ({"LATE_anon_Ab3xZ_4567_a.zip": zipped(RIGHT), "anon_9bQxZ_4568_a.zip": zipped(RIGHT)}, 2),
    ],
    ids=range(2),
)
def test_a_platforms_download_needs_no_flag(files, count, tmp_path):
    assert len(students(written(tmp_path / "all", files))) == count


def test_folders_without_a_solution_are_pointed_out(tmp_path):
    path = written(tmp_path / "all", under("ada/", RIGHT) | {"bob/essay.pdf": ""})
    (note,) = load_assignment("carcassonne").find_submissions(path).notes
    assert "no solution in bob. If it holds a class, add --class" in note


def test_groups_of_students_are_not_taken_for_students_with_attempts(tmp_path):
    groups = written(tmp_path / "a", side_by_side("am/ada", "am/bob", "pm/cy", "pm/di"))
    with pytest.raises(RulesError, match="am holds several solutions: ada, bob"):
        students(*sorted(groups.iterdir()))
    assert students(*sorted(groups.iterdir()), layout="class") == ["ada", "bob", "cy", "di"]
    attempts = written(tmp_path / "b", side_by_side("ada/old", "ada/new", "bob/old", "bob/new"))
    assert students(attempts, layout="class") == ["ada", "bob"]


@pytest.mark.parametrize("layout", ["auto", "single"])
def test_the_files_of_one_solution_are_one_submission(layout, tmp_path):
    ada = written(tmp_path / "ada", RIGHT | {"helper.py": "", "tests/test_it.py": ""})
    bob = written(tmp_path / "bob", WRONG)
    assert students(*sorted(ada.glob("*.py")), layout=layout) == ["ada"]
    assert students(*sorted(ada.iterdir()), layout=layout) == ["ada"]
    assert students(*sorted(tmp_path.glob("*/*.py")), layout=layout) == ["ada", "bob"]
    assert students(ada / "carcassonne_tile.py", bob / "carcassonne_map.py") == ["ada"]


def test_a_shells_pattern_is_graded_as_one_student(tmp_path, capsys):
    files = map(str, written(tmp_path / "ada", RIGHT).iterdir())
    assert main(["grade", "carcassonne", *files, "--only", "get"]) == 0
    assert capsys.readouterr().out.count("100.0%") == 1


def test_renamed_files_side_by_side_are_asked_about(tmp_path):
    files = sorted(written(tmp_path / "all", {"ada.py": RULES, "bob.py": RULES}).iterdir())
    with pytest.raises(RulesError, match="--class"):
        students(*files, assignment="scoring")
    assert students(*files, layout="class", assignment="scoring") == ["ada", "bob"]


def test_each_folder_that_is_named_is_a_student(tmp_path):
    path = written(tmp_path / "all", side_by_side("ada/old", "ada/new", "bob") | {"cy/a.pdf": ""})
    assert students(*sorted(path.iterdir()), layout="single") == ["ada", "bob", "cy"]
    assert students(path / "bob", path / "cy") == ["bob", "cy"]


def test_a_solutions_files_bring_the_data_beside_them(tmp_path):
    files = sources(("def beyond", "open('data/tiles.json').close()\ndef beyond"))
    folder = written(tmp_path / "ada", files | {"data/tiles.json": ""} | under("old/", STARTER))
    (report,) = load_assignment("carcassonne", only="get").grade_class(*folder.glob("*.py"))
    assert (report.path, report.passed, report.notes) == (str(folder), True, ())
