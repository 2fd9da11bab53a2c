"""`import_solution`: a student's modules in a plain test, with their steps counted."""

import builtins
import functools
import sys
import threading
import traceback

import psutil
import pytest

from helpers import run
from planting import NEVER_ENDS, planted, written
from tilerules import RulesError
from tilerules.generators import loop_map
from tilerules.grading import StepLimitError, import_solution
from tilerules.grading._running.steps import CountedImports, StepCounter

# Each is the body of `f`, with a comment on the line that the error must name.
ENDLESS = {
    "a while": "while True:  # here\n    helper()",
    "a for": "for _ in count():  # here\n    pass",
    "a while in a for": "for _ in range(3):\n    while True:  # here\n        helper()",
    "a loop in a helper": "def g():\n    while True: pass  # here\nfor _ in range(3):\n    g()",
    "a generator": "def g():\n    while True: yield 1  # here\nreturn 0 in g()",
    "a comprehension": "return [n for n in count() if n < 0]  # here",
    "a generator expression": "return any(n < 0 for n in count())  # here",
    "a second for clause": "return {0 for _ in [1] for n in count()}  # here",
    "a lambda": "return 0 in iter(lambda: 1, 0)  # here",
    "recursion": "def g(n): return n and g(n - 1) + g(n - 1)  # here\nreturn g(99)",
    "a bare except": "while True:  # here\n    try: helper()\n    except: pass",
    "a bare except round it": "try:\n    while True: pass  # here\nexcept:\n    return []",
    "a return in finally": "try:\n    while True: pass  # here\nfinally:\n    return []",
    "suppress": "with suppress(BaseException):\n    while True: pass  # here",
    "a thread": "def g():\n    while True: pass  # here\nt = Thread(target=g)\nt.start()\nt.join()",
    "a coroutine": "async def g():\n    while True: pass  # here\ng().send(None)",
}
START = """from contextlib import suppress
from itertools import count
from threading import Thread
def helper(): return 1
def f():
"""


def module(tmp_path, text):
    return written(tmp_path, {"work.py": text})


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("kind", ENDLESS)
def test_every_kind_of_endless_code_is_stopped_at_its_line(kind, tmp_path):
    text = START + "".join(f"    {line}\n" for line in ENDLESS[kind].splitlines())
    with import_solution(module(tmp_path, text), steps=5000):
        import work

        for _ in range(2):
            with pytest.raises(StepLimitError, match=r"5,000 steps.*work\.py, line") as stop:
                work.f()
            assert "# here" in text.splitlines()[stop.value.lineno - 1]
            assert work.helper() == 1


@pytest.mark.parametrize("text", ["while 1: pass", "try:\n    while 1: pass\nexcept: pass"])
def test_an_import_is_limited_too(text, tmp_path):
    with import_solution(module(tmp_path, text), steps=99), pytest.raises(StepLimitError):
        import work  # noqa: F401


@pytest.mark.parametrize(
    ("turn", "limit", "words"),
    [
        ("items.append(b'x' * 100_000)", {"memory": 20}, "20 MB of memory"),
        ("items += items", {"memory": 20}, "20 MB of memory"),
        ("items = items + [helper()]", {"seconds": 0.05}, "0.05 s"),
        ("try: sum(range(99_999)) + helper()\n        except: pass", {"seconds": 0.05}, "0.05 s"),
    ],
)
def test_a_loop_whose_steps_are_costly_is_stopped_too(turn, limit, words, tmp_path):
    # Its bound keeps the test from filling the memory if nothing stops it.
    text = f"{START}    items = [0]\n    while len(items) < 2**26 and WAIT():\n        {turn}"
    with import_solution(module(tmp_path, text), **limit) as student:
        turns = iter(range(1, 10**5 if "seconds" in limit else 10**4))
        student.work.WAIT = functools.partial(next, turns, 0)
        for _ in range(2):
            with pytest.raises(StepLimitError, match=rf"more than {words}; .*work\.py, line 7"):
                student.work.f()
            assert student.work.helper() == 1


def test_only_the_present_call_is_charged_for_time_and_memory(tmp_path):
    text = "def f(kept):\n    for _ in range(9): kept.append(b'x' * 50_000); sum(range(9999))"
    with import_solution(module(tmp_path, text), seconds=0.1, memory=20) as student:
        kept = []
        for _ in range(150):
            student.work.f(kept)
    assert len(kept) == 1350


@pytest.mark.skipif(sys.platform != "linux", reason="other systems free memory in their own time")
def test_the_memory_of_stopped_loops_does_not_add_up(tmp_path):
    text = "def f():\n    kept = []\n    for _ in range(50_000): kept.append([0] * 1000)"
    folder, used = module(tmp_path, text), []
    for _ in range(6):
        with import_solution(folder, memory=20) as student, pytest.raises(StepLimitError):
            student.work.f()
        used.append(psutil.Process().memory_info().rss >> 20)
    assert min(used[3:]) < used[0] + 60


def test_a_missing_module_is_not_taken_from_elsewhere(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(module(tmp_path / "instructor", ""))
    missing = pytest.raises(ModuleNotFoundError, match=r"work\.py is missing from .*ada")
    with import_solution(written(tmp_path / "ada", {})) as student, missing:
        _ = student.work


def test_only_the_test_may_import_tilerules(tmp_path):
    with import_solution(module(tmp_path, "def f():\n    import tilerules.tsuro")) as student:
        from tilerules.tsuro import TILES

        assert len(TILES) == 35
        with pytest.raises(ImportError, match="a submission may not import tilerules"):
            student.work.f()


def test_each_call_has_the_whole_limit(tmp_path):
    with import_solution(module(tmp_path, "def f(n):\n    for _ in range(n): pass"), steps=1000):
        import work

        for n in range(0, 999, 7):
            work.f(n)
        with pytest.raises(StepLimitError):
            work.f(1200)


@pytest.mark.parametrize(
    ("body", "steps"),
    [
        ("pass", 1),
        ("for _ in range(700): pass", 701),
        ("[0 for _ in range(3) for _ in range(4) if 0]", 16),
        ("sorted(range(5), key=lambda n: -n)", 6),
        ("__import__('copy').deepcopy([[1]] * 99)", 1),
    ],
)
def test_a_step_is_a_turn_or_a_call_in_the_students_own_files(body, steps, tmp_path):
    folder, counter = str(module(tmp_path, f"def f():\n    {body}")), StepCounter(0)
    with CountedImports(folder, [folder], counter):
        import work

        counter.allow(steps)
        work.f()
        assert counter.used == steps
        counter.allow(steps - 1)
        with pytest.raises(StepLimitError):
            work.f()


def test_the_code_is_otherwise_as_it_was_written(tmp_path):
    text = '"""Top."""\nfrom __future__ import annotations\ndef f(n: Lost):\n    "Doc."\n    1 / n'
    with import_solution(module(tmp_path, text)):
        import work

        assert (work.__doc__, work.f.__doc__) == ("Top.", "Doc.")
        with pytest.raises(ZeroDivisionError) as error:
            work.f(0)
    last = traceback.extract_tb(error.tb)[-1]
    assert (last.filename, last.lineno, last.line) == (str(tmp_path / "work.py"), 5, "1 / n")
    assert [path.name for path in tmp_path.iterdir()] == ["work.py"]


def test_students_do_not_mix_and_leave_nothing_behind(tmp_path):
    import token

    before = sys.path[:], sys.meta_path[:], builtins.__import__
    threads = set(threading.enumerate())
    for name in ("ada", "bob"):
        files = {"token.py": "from parts.name import *", "parts/name.py": f"NAME = {name!r}"}
        with import_solution(written(tmp_path / name, files)):
            assert name == __import__("token").NAME
    assert (sys.path, sys.meta_path, builtins.__import__) == before
    assert set(threading.enumerate()) <= threads
    assert sys.modules["token"] is token
    assert "parts" not in sys.modules


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(RulesError, match="nowhere"), import_solution(tmp_path / "nowhere"):
        pass


def test_a_loop_in_the_assignment_is_found(tmp_path):
    layout = loop_map(0, 5)
    with import_solution(planted(tmp_path, NEVER_ENDS), steps=10_000):
        import carcassonne_map
        import carcassonne_tile

        land = layout.build(carcassonne_map, carcassonne_tile)
        (loop,) = (one for one in layout.map.completed_regions() if one.kind == "road")
        x, y = min(loop.tiles)
        side = next(filter(land.get(x, y).edge_has_road, range(4)))
        with pytest.raises(StepLimitError, match=r"carcassonne_map\.py, line 42"):
            land.trace_road(x, y, side)


def test_counting_needs_no_process_and_no_psutil(tmp_path):
    code = (
        "import os, sys; sys.modules.update(psutil=None, pwd=None, _posixsubprocess=os)\n"
        "os.fork_exec = None\n"
        "from tilerules.grading._running.steps import CountedImports, StepCounter\n"
        "with CountedImports(sys.argv[1], sys.argv[1:], StepCounter(99)): import work"
    )
    done = run(sys.executable, "-c", code, module(tmp_path, "while True: pass"))
    assert "tilerules.grading.StepLimitError: the call took more than 99 steps" in done.stderr


def test_steps_can_be_taken_in_bulk():
    counter = StepCounter(1000)
    counter.take(300)
    assert counter.used == 300


def test_each_copy_of_a_file_is_named_in_its_own_errors(tmp_path):
    source = "class Inner:\n    def f():\n        while True: pass\n"
    for name in ("ada", "bob"):
        with import_solution(folder := written(tmp_path / name, {"same.py": source}), steps=99):
            import same

            with pytest.raises(StepLimitError) as caught:
                same.Inner.f()
        assert (caught.value.filename, caught.value.lineno) == (str(folder / "same.py"), 3)
