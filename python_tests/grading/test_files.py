"""How a submission is packed changes nothing."""

import os
import zipfile

import pytest

from in_process import in_process
from planting import sources, tarred, under, written, zipped
from tilerules.grading import (
    as_csv,
    as_text,
    check,
    grade_carcassonne,
    grade_scoring,
    load_assignment,
)

RIGHT = sources()
ONE_CALL = in_process(
    load_assignment(
        "carcassonne",
        checks=[check("both")(lambda student: student.CarcassonneMap().add(1, 0, student.tile01))],
        only="both",
    )
)
TILE, MAP = RIGHT["carcassonne_tile.py"], RIGHT["carcassonne_map.py"]
STARTER = {
    "carcassonne_tile.py": "# TODO\n" * 999,
    "carcassonne_map.py": "class CarcassonneMap: ...",
}
ENVIRONMENT = {
    "pyvenv.cfg": "",
    "bin/python": bytes(51 << 20),
    "lib/site-packages/carcassonne_map.py": "",
}

# name: the files, and what the report must say of them.
PACKINGS = {
    "deep": (under("a/b/c/d/e/", RIGHT), ""),
    "a zip inside": ({"hw/work.zip": zipped(under("hw/", RIGHT))}, ""),
    "a tar inside": ({"hw.tar.gz": tarred(under("./hw/", RIGHT) | {"../x": ""})}, ""),
    "zips in zips": ({"a.ZIP": zipped({"b.zip": zipped(RIGHT)})}, ""),
    "an environment beside": (RIGHT | under("env/", ENVIRONMENT), ""),
    "an environment around": (RIGHT | ENVIRONMENT, ""),
    "work in a folder named venv": (under("venv/", RIGHT | ENVIRONMENT), ""),
    "node_modules": (RIGHT | {f"web/node_modules/{n}.js": "" for n in range(2001)}, ""),
    "macOS clutter": (
        RIGHT | under("__MACOSX/._", STARTER) | under(".ipynb_checkpoints/", STARTER),
        "",
    ),
    "Windows text": (
        {name: "\ufeff" + text.replace("\n", "\r\n") for name, text in RIGHT.items()},
        "",
    ),
    "starter files above": (STARTER | under("work/", RIGHT), "best one, in work, was graded"),
    "starter files below": (RIGHT | under("starter/", STARTER), "best one, in the top folder"),
    "starter files and a zip": (STARTER | {"work.zip": zipped(RIGHT)}, "best one, in work.zip"),
    "a damaged zip beside": (RIGHT | {"old.zip": b"PK"}, "old.zip is not a whole zip"),
    "two folders": (
        {"carcassonne_tile.py": TILE, "src/carcassonne_map.py": MAP},
        "in another folder",
    ),
    "many backups": (
        {f"backup{n}/{name}": text for n in range(20) for name, text in STARTER.items()}
        | under("final/", RIGHT),
        "best one, in final, was graded",
    ),
    "helpers in a zip": (
        RIGHT | {"carcassonne_tile.py": "from mine import *", "lib.zip": zipped({"mine.py": TILE})},
        "",
    ),
    "a spare copy": (RIGHT | {"carcassonne_map (1).py": ""}, "not carcassonne_map (1).py"),
    "a renamed helper": (
        {
            "carcassonne_tile.py": "from mine import *",
            "mine (2).py": TILE,
            "carcassonne_map.py": MAP,
        },
        "",
    ),
    **{
        name: ({"carcassonne_tile.py": TILE, name: MAP}, f"{name} was used as carcassonne_map.py")
        for name in [
            "carcassonne_map (1).py",
            "Carcassonne_Map.PY",
            "carcassonne_map-2.py",
            "carcassonne_map.py.txt",
            "carcassonne_map - Copy.py",
            "CarcassonneMap.py",
        ]
    },
}


@pytest.mark.parametrize("form", ["folder", "file.zip", "file.tar.gz"])
@pytest.mark.parametrize("packing", PACKINGS)
def test_packing_costs_no_marks(packing, form, tmp_path):
    files, note = PACKINGS[packing]
    report = ONE_CALL.grade(written(tmp_path / form, files))
    assert report.passed
    assert note in " ".join(report.notes)
    assert bool(note) == bool(report.notes)


@pytest.mark.parametrize(
    "prefix", ["hw\\", "/hw/", "./", "Project 5: what?/", "C:/con/nul./", "x" * 300 + "/"]
)
def test_names_in_a_zip_that_a_system_forbids(prefix, tmp_path):
    odd = {"../escaped.py": "", "aux.txt": "", "a?b*.txt": "", "y" * 300: "", "z": "", "z/z": ""}
    path = written(tmp_path / "a.zip", under(prefix, RIGHT | odd))
    assert ONE_CALL.grade(path).passed
    assert os.listdir(tmp_path) == ["a.zip"]


def test_two_near_misses_are_named_and_neither_is_taken(tmp_path):
    files = {
        "carcassonne_tile.py": TILE,
        "carcassonne_map (1).py": MAP,
        "carcassonne_map (2).py": "",
    }
    (failure,) = grade_carcassonne(
        written(tmp_path / "a", files), only=["get", "get_edge*"]
    ).failures
    assert "any of carcassonne_map (1).py, carcassonne_map (2).py" in failure.message


def damaged(method):
    data = bytearray(zipped(RIGHT, method))
    data[80:90] = b"\xff" * 10
    return {"a.zip": bytes(data)}


def nested(levels):
    return {"a.zip": zipped(nested(levels - 1))} if levels else RIGHT


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "has no files"),
        (
            {"essay.pdf": "", "work.rar": ""},
            "are missing from the submission; it has essay.pdf, work.rar",
        ),
        ({"a.zip": zipped(RIGHT)[:500]}, "not a whole zip"),
        *(
            (damaged(method), "not a whole zip")
            for method in (zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)
        ),
        ({"a.zip": zipped({"b.zip": zipped(RIGHT | {"data": bytes(60 << 20)})})}, "too large"),
        ({f"{n}.zip": zipped({}) for n in range(21)}, "too large"),
        (nested(4), "too large"),
        ({"a.tgz": tarred(RIGHT)[:500]}, "not a whole tar"),
        ({"a.tar.gz": tarred(RIGHT | {"data": bytes(60 << 20)})}, "too large"),
    ],
    ids=range(11),
)
def test_no_solution_is_not_shown_as_a_wrong_one(files, cause, tmp_path):
    report = grade_carcassonne(written(tmp_path / "a", files))
    assert (report.graded, report.score) == (False, 0)
    assert cause in report.status
    assert all(cause in one.message for one in report.checks)
    assert "FAILED" not in as_text(report)
    assert ",0," not in as_csv(report).replace(",0.0,", "")


def test_the_only_file_is_taken_only_if_it_is_for_this_assignment(tmp_path):
    (rules,) = sources(solution="scoring_union").values()
    assert grade_scoring(written(tmp_path / "a", {"hw5.py": rules}), only="two maps*").passed
    assert not grade_scoring(written(tmp_path / "b", sources(solution="tsuro_plain"))).graded
