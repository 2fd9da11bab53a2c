"""The student's sample tests, each on a solution of just its own part."""

import re

import pytest

from helpers import ROOT
from planting import NEVER_ENDS, sources, written
from sample_tests import assert_fails_only, run_samples

PAGE = (ROOT / "docs" / "students.md").read_text("utf-8")
START, *SECTIONS = re.search(r"(?s)## Compare on random(.*?)\n## ", PAGE)[1].split("\n### ")
SAMPLES = {section.partition("\n")[0]: section for section in SECTIONS}


def tracing(lacking_tile, lacking_method, *changes):
    """The right solution as far as a part has come. Both files are in the order of the parts."""
    files = sources(*changes)
    tiles, land = files["carcassonne_tile.py"], files["carcassonne_map.py"]
    files = {"carcassonne_tile.py": tiles.partition(lacking_tile)[0]}
    return files | (
        {"carcassonne_map.py": land.partition(lacking_method)[0]} if lacking_method else {}
    )


def short_a(*changes):
    return tracing("tile05", None, ("def rotate(", "def unwritten("), *changes)


def long_a(*changes):
    return tracing("tile13", "    def walk(", *changes)


def short_b(*changes):
    return tracing("tile17", "    def trace_road(", *changes)


def looping(header, indent=8):
    return header, f"{header}\n{' ' * indent}while True: pass"


def tsuro(*changes):
    return sources(*changes, solution="tsuro_plain")


# name: the part, the student's files, and the tests that must be stopped in a loop.
CASES = {
    "short_a": ("Short A", short_a(), []),
    "short_a_loops": ("Short A", short_a(looping("def get_edge(self, side):")), ["test_tiles"]),
    "long_a": ("Long A", long_a(), []),
    "long_a_loops": ("Long A", long_a(looping("def find_map_border(self):")), ["test_map"]),
    "short_b": ("Short B", short_b(), []),
    "short_b_without_loop_detection": ("Short B", short_b(NEVER_ENDS), ["test_loops"]),
    "long_b": ("Long B", sources(), []),
    "long_b_loops": (
        "Long B",
        sources(("if edge in edges:", "if False:")),
        ["test_roads_and_cities"],
    ),
    "scoring": ("The rules checker", sources(solution="scoring_union"), []),
    "scoring_loops": (
        "The rules checker",
        sources(looping("def score_final(self):"), solution="scoring_union"),
        ["test_scores"],
    ),
    "tsuro": ("The Tsuro administrator", sources(solution="tsuro_loose"), []),
    "tsuro_loops": (
        "The Tsuro administrator",
        tsuro(looping("def follow(tiles, pawn):", 4)),
        ["test_legal_play", "test_play_a_turn"],
    ),
}
# name: the part, and files with a wrong answer that each of its tests must find.
WRONG = {
    "short_a_wrong": ("Short A", short_a(('"crrg"', '"crgr"'))),
    "long_a_wrong": ("Long A", long_a(("return border - set(self.tiles)", "return border"))),
    "short_b_wrong": ("Short B", short_b(("(x, y, entry, side))", "(x, y, side, entry))"))),
    "short_b_wrong_rotate": (
        "Short B",
        short_b(("def rotate(self):", "def rotate(self):\n        return self")),
    ),
    "short_b_wrong_cities": (
        "Short B",
        short_b(
            (
                "def city_connects(",
                "def city_connects(self, a, b):\n        return True\n\n    def unused(",
            )
        ),
    ),
    "long_b_wrong": ("Long B", sources(("complete = False", "pass"))),
    "scoring_wrong": (
        "The rules checker",
        sources(
            ("def score_final(self):", "def score_final(self):\n        return {}"),
            solution="scoring_union",
        ),
    ),
    "tsuro_wrong": (
        "The Tsuro administrator",
        tsuro(("pile.pop(0)", "pile[0]"), ("if tile not in faces:", "if tile not in hand:")),
    ),
}


@pytest.fixture(scope="module")
def failures(tmp_path_factory):
    top = tmp_path_factory.mktemp("students")
    for name, (part, files, *_) in (CASES | WRONG).items():
        code = "\n\n".join(re.findall(r"(?s)```python\n(.*?)```", START + SAMPLES[part]))
        if name.endswith("_loops"):
            # The whole limit takes time, so only the likeliest loop is given it.
            code = code.replace("steps=1_000_000", "steps=20_000")
        written(top / name, files | {"test_mine.py": code})
    return run_samples(top, "--tb=short")


@pytest.mark.parametrize("case", CASES)
def test_a_sample_passes_on_its_part_and_stops_a_loop(case, failures):
    part, _, stopped = CASES[case]
    assert list(failures[case]) == re.findall(r"def (test_\w+)", SAMPLES[part])
    named = rf"it may be in an endless loop \(.*{case}.(carcassonne_\w+|tsuro)\.py, line \d+\)"
    assert_fails_only(failures[case], dict.fromkeys(stopped, named))


@pytest.mark.parametrize("case", WRONG)
def test_a_sample_finds_a_wrong_answer(case, failures):
    assert_fails_only(failures[case], dict.fromkeys(failures[case], r"\nE +(assert|Assertion)"))


def test_every_sample_is_tried():
    assert {part for part, *_ in CASES.values()} == SAMPLES.keys()
