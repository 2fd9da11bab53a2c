"""A grade depends on the submission and the seed alone, and ends in time."""

import math
import subprocess
import sys
import time

import psutil
import pytest

from helpers import command, counts_work, is_caught
from planting import NEVER_ENDS, planted, tsuro_program
from tilerules._cli import _console
from tilerules.grading import check, grade_carcassonne, grade_tsuro, grade_tsuro_python
from tilerules.grading._judging import budget

CITY = "        edges, waiting, complete ="
LOOPS = ["trace_road_one_direction: loops", "trace_road: loops"]


def working(seconds, condition):
    """A change that makes trace_city work for this long."""
    return CITY, (
        "        import time\n"
        f"        end = time.process_time() + {seconds} * ({condition})\n"
        f"        while time.process_time() < end: pass\n{CITY}"
    )


def test_a_hang_costs_its_own_checks_and_a_busy_machine_changes_no_word(tmp_path):
    folder = planted(tmp_path / "student", NEVER_ENDS, working(0.06, "len(self.tiles) == 18"))
    settings = {"only": [*LOOPS, "trace_city: open cities"], "timeout": 0.2}
    quiet = grade_carcassonne(folder, **settings)
    assert [one.name for one in quiet.failures] == LOOPS
    assert "carcassonne_map.py, line 42" in quiet.failures[0].message
    assert quiet.failures[0].repro.count("m.add(") <= 6
    spin = "import time\nwhile time.process_time() < 60: pass"
    busy = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(2)]
    try:
        assert grade_carcassonne(folder, **settings) == quiet
    finally:
        for process in busy:
            process.kill()
            process.wait()


def test_only_a_call_is_limited_and_a_large_map_gets_longer(tmp_path):
    slow = planted(tmp_path / "slow", working(0.14, "len(self.tiles) == 18"))
    assert grade_carcassonne(slow, only="trace_city: open*", timeout=0.1).passed
    too_slow = planted(tmp_path / "too slow", working(0.14, "len(self.tiles) == 2"))
    assert is_caught(grade_carcassonne(too_slow, only="trace_city: open*", timeout=0.1))


def test_a_sleep_longer_than_the_limit_is_no_fault(tmp_path):
    folder = planted(tmp_path / "student", ("EDGES = ", "__import__('time').sleep(0.6)\nEDGES = "))
    assert grade_carcassonne(folder, only="get_edge of tiles 01-04", timeout=0.1).passed


def test_a_pause_of_everything_changes_nothing(tmp_path):
    mark = tmp_path / "running"
    wait = f"open({str(mark)!r}, 'w').close(); __import__('time').sleep(0.5)\n"
    folder = planted(tmp_path / "student", ("EDGES = ", wait + "EDGES = "))
    code = (
        "from tilerules.grading._running import limits; limits._LEAST_SLEEP = 1\n"
        "from tilerules._cli import main; exit(main())"
    )
    words = [
        *(sys.executable, "-c", code),
        "grade",
        "carcassonne",
        folder,
        "--only",
        "get_edge*04",
        "--timeout",
        "0.1",
    ]
    with psutil.Popen(words, stdout=subprocess.DEVNULL) as grader:
        while not mark.exists() and grader.poll() is None:
            time.sleep(0.01)
        family = [grader, *grader.children(recursive=True)]
        for process in family:
            process.suspend()
        # Longer than the guard on sleep.
        time.sleep(2)
        for process in family:
            process.resume()
        assert grader.wait() == 0


def test_an_answer_that_equals_everything_is_wrong(tmp_path):
    liar = "type('Set', (set,), {'__eq__': lambda *_: True, '__hash__': None})()"
    folder = planted(tmp_path / "student", ("return set(self.tiles)", f"return {liar}"))
    assert is_caught(grade_carcassonne(folder, only="get_all_coords"))


def on_first_runs(tmp_path, count, action):
    """Code that does something in each of the first processes, as a busy machine might."""
    log = repr(str(tmp_path / "runs"))
    return (
        "import os, sys, time\n"
        "def mishap():\n"
        "    if not hasattr(sys, 'seen'):\n"
        "        sys.seen = True\n"
        f"        with open({log}, 'a') as log: log.write('x')\n"
        f"        if os.path.getsize({log}) <= {count}: {action}\n"
    )


MISHAPS = {
    "time": "sum(iter(int, 1))",
    "sleep": "time.sleep(99)",
    "memory": "sys.kept = b'x' * 200_000_000; time.sleep(99)",
    "a kill": "os.kill(os.getpid(), 9)",
}


@pytest.mark.parametrize("mishap", MISHAPS)
@pytest.mark.parametrize(("place", "runs"), [("import", 2), ("call", 3)])
def test_what_is_not_seen_twice_under_the_whole_limit_costs_nothing(mishap, place, runs, tmp_path):
    """A call is first seen under a short limit, twice, and an import once."""
    code = on_first_runs(tmp_path, 1 if mishap == "a kill" else runs, MISHAPS[mishap])
    changes = [("EDGES = ", code + ("mishap()\n" if place == "import" else "") + "EDGES = ")]
    changes += [("return EDGES[", "mishap()\n        return EDGES[")]
    folder = planted(tmp_path / "student", *changes)
    report = grade_carcassonne(folder, only="get_edge*04", timeout=0.1, memory=100)
    assert (report.score, report.notes) == (1, ())
    assert (tmp_path / "runs").stat().st_size > (1 if mishap == "a kill" else runs)


@pytest.mark.parametrize("mishap", ["time", "sleep"])
def test_a_program_that_stalls_at_its_first_start_loses_nothing(mishap, tmp_path):
    code = on_first_runs(tmp_path, 2, MISHAPS[mishap])
    program = tsuro_program(tmp_path, ("ACROSS = {", code + "mishap()\nACROSS = {"))
    assert grade_tsuro(program, only="the last player left wins", timeout=0.1).passed


def test_a_wrong_answer_that_never_comes_again_is_not_counted(tmp_path):
    code = on_first_runs(tmp_path, 1, "return True")
    changes = [("EDGES = ", code + "EDGES = "), ("return EDGES[", "return mishap() or EDGES[")]
    assert grade_carcassonne(planted(tmp_path / "a", *changes), only="get_edge*04").passed
    (tmp_path / "runs").unlink()
    start = "    color, hand, _ = player\n"
    # The first calls only ask whether the function does anything at all.
    slip = "    if next(CALLS) == 20 and mishap(): return not legal_play(player, board, tile)\n"
    changes = [
        (start, slip + start),
        ("def legal_play", code + "CALLS = iter(range(10**9))\ndef legal_play"),
    ]
    report = grade_tsuro_python(
        planted(tmp_path / "b", *changes, solution="tsuro_plain"), only="*forced*"
    )
    assert report.passed
    assert "legal_play failed once, but not when it was asked again" in report.notes[0]


def test_a_wrong_answer_that_comes_now_and_then_is_counted(tmp_path):
    log = repr(str(tmp_path / "runs"))
    code = f"import os\nopen({log}, 'a').write('x')\nODD = os.path.getsize({log}) % 2\n"
    start = "    color, hand, _ = player\n"
    changes = [
        (start, "    if ODD: return False\n" + start),
        ("def legal_play", code + "def legal_play"),
    ]
    folder = planted(tmp_path / "a", *changes, solution="tsuro_plain")
    (failure,) = grade_tsuro_python(folder, only="*forced*").failures
    assert "It fails only on some runs" in failure.hints[-1]


def test_a_failure_whose_repro_passes_is_the_graders_trouble(tmp_path):
    only_here = "return 'x' if __import__('threading').active_count() > 1 else EDGES["
    report = grade_carcassonne(
        planted(tmp_path / "a", ("return EDGES[", only_here)), only="get_edge*04"
    )
    assert report.status == "grader error: get_edge fails in the grader, but its repro passes"
    assert math.isnan(report.score)


@counts_work
def test_a_slow_solution_is_asked_less_and_keeps_its_marks(tmp_path, monkeypatch):
    monkeypatch.setattr(budget, "_LEAST_SECONDS", 10)
    folder = planted(tmp_path / "student", working("len(self.tiles) ** 3 / 5000", True))
    report = grade_carcassonne(folder, only="*open cities", timeout=0.15)
    assert report.passed
    assert report.notes == (
        "the solution is slow, so 1 check left out the later and larger cases. That costs no marks",
    )


def test_a_slow_solution_is_still_caught_on_small_cases(tmp_path, monkeypatch):
    monkeypatch.setattr(budget, "_LEAST_SECONDS", 10)
    wrong = ("return complete, edges", "return not complete, edges")
    folder = planted(tmp_path / "student", working(0.02, True), wrong)
    assert is_caught(grade_carcassonne(folder, only="*open cities", timeout=0.15))


@counts_work
def test_a_solution_too_slow_to_finish_gets_no_score_rather_than_a_low_one(tmp_path, monkeypatch):
    monkeypatch.setattr(budget, "_LEAST_SECONDS", 1)
    monkeypatch.setattr(budget, "_SHARE", 1)
    slow = "import time\nend = time.process_time() + 0.9\nwhile time.process_time() < end: pass\n"
    folder = planted(tmp_path / "student", ("EDGES = ", slow + "EDGES = "))
    report = grade_carcassonne(folder, part="short-a", timeout=0.5)
    assert "too slow to grade" in report.status
    assert math.isnan(report.score)


def test_long_work_shows_progress(tmp_path, monkeypatch):
    monkeypatch.setattr(_console, "_LONG_SILENCE", 0)
    folder = planted(tmp_path / "student")
    done = command("grade", "carcassonne", folder, "--part", "short-a")
    assert "still at work: 6 of 6 checks are done" in done.stderr


def test_no_check_passes_on_a_hang_that_is_too_long_to_wait_for(tmp_path, monkeypatch):
    @check
    def large(student):
        m = student.CarcassonneMap()
        for x in range(1, 72):
            m.add(x, 0, student.tile01)
        m.get_all_coords().expect({(x, 0) for x in range(72)})

    monkeypatch.setattr(budget, "_LEAST_SECONDS", 6)
    folder = planted(tmp_path / "student", ("return set(self.tiles)", "while True: pass"))
    report = grade_carcassonne(folder, checks=[large], only="large", timeout=0.1)
    assert "too slow to grade" in report.status
