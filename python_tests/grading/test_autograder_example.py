"""The example autograder, which is the code of its page, on right and wrong solutions."""

import re
import shutil
import sys

import pytest

from helpers import ROOT, command, run
from planting import NEVER_ENDS, sources, written
from sample_tests import assert_fails_only, run_samples

EXAMPLE = ROOT / "examples" / "autograder"
PAGE = (ROOT / "docs" / "autograders.md").read_text("utf-8")

LOOP = r"more than 1,000,000 steps; it may be in an endless loop \(.*carcassonne_map.py, line 42\)"
ADMIN = "from tilerules._cli import main\nmain(['tsuro', 'play-a-turn'])"
# It answers with the state that it was given.
IDLE_ADMIN = "print(*[input() for _ in range(4)], '<false></false>', sep='\\n')"


def tracing(pattern):
    return {"test_roads": pattern, "test_program": pattern}


# name: the student's files, and the tests that fail. Only the tests of that assignment are run.
CASES = {
    "right": (
        sources()
        | sources(solution="scoring_union")
        | sources(solution="tsuro_loose")
        | {"admin.py": ADMIN, "test_their_own.py": "raise SystemExit"},
        {},
    ),
    "wrong_trace": (
        sources(("(x, y, entry, side))", "(x, y, side, entry))")),
        {
            "test_roads": r"from \(.*\) on this map:\n(.*\n)+.*At index 0 diff",
            "test_program": r"- .*\[\(1, 0, 3, 1\).*\n(.*\n)*.*\+ .*\[\(1, 0, 1, 3\)",
        },
    ),
    "endless_loop": (sources(NEVER_ENDS), tracing(LOOP)),
    "missing_file": (
        {"carcassonne_tile.py": sources()["carcassonne_tile.py"]},
        {
            "test_roads": "carcassonne_map.py is missing from .*submission",
            "test_program": "No module named 'carcassonne_map'",
        },
    ),
    "crash_on_import": (
        sources(("EDGES = {", "1 / 0\nEDGES = {")),
        tracing(r"carcassonne_tile.py:3: in <module>\n(.*\n)+.*ZeroDivisionError"),
    ),
    "imports_ours": (
        sources() | {"carcassonne_map.py": "from tilerules.carcassonne import *"},
        tracing("a submission may not import tilerules"),
    ),
    "wrong_score": (
        sources(
            ("def score_final(self):", "def score_final(self):\n        return {0: 999}"),
            solution="scoring_union",
        ),
        {"test_scores": r"assert \{0: 999\} == "},
    ),
    "eats_memory": (
        sources(
            (
                "while waiting:",
                "while True:\n            self.log += [b'x' * 2**20]\n        else:",
            ),
            ("class CarcassonneMap:", "class CarcassonneMap:\n    log = []"),
            solution="scoring_flood",
        ),
        {"test_scores": r"more than 256 MB of memory; .*carcassonne_rules.py, line 128"},
    ),
    "wrong_tsuro": (
        sources(
            ("                return color\n", "                return None\n"),
            ("if tile not in faces:", "if tile not in hand:"),
            solution="tsuro_plain",
        ),
        {
            "test_turns": r"the holder of the dragon\n.*expected: \['\w+'\]\n.*got: +\[\]",
            "test_legal_play": r"Player\(.*\) plays \(\(0 .*\n(.*\n)+.*assert False == True",
        },
    ),
    "wrong_program": (
        {"admin.py": IDLE_ADMIN},
        {"test_a_turn_in_xml": "wrong answer for the squares with a tile"},
    ),
    "hanging_program": (
        {"admin.py": "import time\ntime.sleep(99)"},
        {"test_a_turn_in_xml": r"timed out after 0.1 seconds"},
    ),
}
TEST_FILES = {
    "carcassonne_tile.py": ["test_tracing.py", "test_programs.py"],
    "carcassonne_rules.py": ["test_scoring.py"],
    "tsuro.py": ["test_tsuro.py"],
    "admin.py": ["test_tsuro_xml.py"],
}


@pytest.fixture(scope="module")
def failures(tmp_path_factory):
    top = tmp_path_factory.mktemp("autograders")
    for name, (files, _) in CASES.items():
        written(top / name / "submission", files)
        shutil.copytree(EXAMPLE / "programs", top / name / "programs")
        for test in (test for file in files for test in TEST_FILES.get(file, ())):
            shutil.copy(EXAMPLE / test, top / name)
    for name in "conftest.py", "pytest.ini":
        shutil.copy(EXAMPLE / name, top)
    shutil.copy(EXAMPLE / "test_checks.py", top / "right")
    hanging = top / "hanging_program" / "test_tsuro_xml.py"
    hanging.write_text(hanging.read_text().replace("timeout=5", "timeout=0.1"))
    return run_samples(top)


@pytest.mark.parametrize("case", CASES)
def test_each_solution_fails_the_tests_that_it_should(case, failures):
    assert_fails_only(failures[case], CASES[case][1])


def test_the_page_shows_the_files_that_were_run(failures):
    shown = dict(re.findall(r"```python\n# (\S+)\n(.*?)```", PAGE, re.DOTALL))
    assert shown == {path.name: path.read_text() for path in EXAMPLE.glob("*.py")}
    assert len(shown) == PAGE.count("```python")
    assert failures["right"].keys() == set(re.findall(r"(?m)^(?:def )?(test_\w+)", PAGE))


def test_our_rules_write_the_expected_output(tmp_path, monkeypatch):
    assert command("reference", "carcassonne", tmp_path).returncode == 0
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    loop = EXAMPLE / "programs" / "loop.py"
    assert run(sys.executable, loop).stdout == loop.with_suffix(".out").read_text()
