"""A grade depends on the submission and the seed alone."""

import subprocess
import sys
import time

import psutil

from helpers import TILERULES, is_caught
from planting import NEVER_ENDS, planted
from tilerules.grading import grade_carcassonne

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
    folder = planted(tmp_path / "student", NEVER_ENDS, working(0.1, "len(self.tiles) == 18"))
    settings = {"only": [*LOOPS, "trace_city: open cities"], "timeout": 0.5}
    quiet = grade_carcassonne(folder, **settings)
    assert [check.name for check in quiet.failures] == LOOPS
    assert "carcassonne_map.py, line 42" in quiet.failures[0].message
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
    command = [
        *TILERULES,
        "grade",
        "carcassonne",
        folder,
        "--only",
        "get_edge*04",
        "--timeout",
        "0.1",
    ]
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as grader:
        while not mark.exists() and grader.poll() is None:
            time.sleep(0.01)
        family = [grader, *grader.children(recursive=True)]
        for process in family:
            process.suspend()
        # Longer than the guard on sleep.
        time.sleep(6)
        for process in family:
            process.resume()
        assert grader.wait() == 0


def test_an_answer_that_equals_everything_is_wrong(tmp_path):
    liar = "type('Set', (set,), {'__eq__': lambda *_: True, '__hash__': None})()"
    folder = planted(tmp_path / "student", ("return set(self.tiles)", f"return {liar}"))
    assert is_caught(grade_carcassonne(folder, only="get_all_coords"))
