"""An instructor's own weights and checks, from Python, the command line and pytest."""

import csv
import io
import json

import pytest

from helpers import command, is_caught, run_pytest, run_repro
from planting import SOLUTIONS, TAKES_FILLED, planted, tsuro_program
from tilerules import RulesError, generators
from tilerules.grading import (
    as_csv,
    as_gradescope,
    as_json,
    as_text,
    check,
    grade_carcassonne,
    load_assignment,
)

FILLED = "add refuses a filled square"
COURSE = f"""
from tilerules.grading import check, load_assignment

@check("the secret square", weight=3, hidden=True)
def secret(student):
    m = student.CarcassonneMap()
    m.add(1, 0, student.tile01)
    m.add(1, 0, student.tile01)

@check(needs={FILLED!r})
def a_dependant(student):
    student.CarcassonneMap().get(5, 5)

assignment = load_assignment(
    "carcassonne",
    checks=[secret, a_dependant],
    only=["get", "a dep*", "the secret*"],
    weights={{"get": 6}},
)
"""


@pytest.fixture
def course(tmp_path):
    planted(tmp_path / "ada", TAKES_FILLED)
    (tmp_path / "course.py").write_text(COURSE)
    return tmp_path


def test_one_file_grades_alike_from_python_the_command_line_and_pytest(course, monkeypatch):
    monkeypatch.chdir(course)
    report = load_assignment("course.py").grade("ada")
    assert [(check.name, check.weight, check.passed) for check in report.checks] == [
        ("get", 6, True),
        ("the secret square", 3, False),
        ("a dependant", 1, False),
    ]
    assert report.checks[2].message == f"not run, since it needs {FILLED!r} to pass"

    done = command(
        "grade", "course.py", "ada", "--json", "r.json", "--csv", "r.csv", "--gradescope", "g.json"
    )
    assert (done.returncode, done.stdout) == (1, as_text(report) + "\n")
    for name, write in {"r.json": as_json, "r.csv": as_csv, "g.json": as_gradescope}.items():
        assert (course / name).read_bytes().decode() == write(report)

    (course / "test_it.py").write_text(
        "from tilerules.grading import load_assignment\n"
        "test_it = load_assignment('course.py').tests('ada')\n"
    )
    tests = run_pytest("-v", cwd=course).stdout
    assert "2 failed, 1 passed" in tests
    assert "secret" not in tests + done.stdout


def test_hidden_checks_count_but_students_do_not_see_them(course):
    report = load_assignment(course / "course.py", hidden="get").grade(course / "ada")
    assert report.score == 0.6
    assert "1 hidden check" in as_text(report)
    assert "the secret square" in as_text(report, show_hidden=True)
    results = json.loads(as_gradescope(report))
    assert [test["visibility"] for test in results["tests"]] == ["hidden", "hidden", "visible"]
    assert results["output"] == "0 of 1 checks passed. The score also counts hidden checks."


def test_flags_choose_and_weigh_checks(course):
    flags = [
        "--part",
        "long-a",
        "--only-new",
        "--skip",
        "*tiles*",
        "--weight",
        "add*=0.5",
        "--hide",
        "get",
    ]
    listed = command("grade", "carcassonne", *flags, "--list").stdout.splitlines()
    assert len(listed) == 17
    assert {f" 0.5  {FILLED}", "   3  get (hidden)"} < set(listed)
    command("grade", "carcassonne", *flags, "ada", "--csv", "r.csv", cwd=course)
    (row,) = csv.DictReader(io.StringIO((course / "r.csv").read_text()))
    assert float(row["score"]) == pytest.approx(24 / 25)


def test_a_solution_with_none_of_a_part_gets_nothing_for_it(tmp_path):
    folder = planted(tmp_path / "ada", ("def trace_road(", "def a("), ("def trace_city(", "def b("))
    assert grade_carcassonne(folder, only_new=True).score == 0


def test_faults_of_earlier_parts_are_stepped_round_though_their_checks_are_left_out(tmp_path):
    folder = planted(tmp_path / "ada", ('"cgrr"', '"rcgr"'))
    assert grade_carcassonne(folder, only_new=True).passed


@check(cases=5)
def count_tiles(student, seed):
    m = student.CarcassonneMap()
    for add in generators.legal_map(seed, 15).adds:
        m.add(add.x, add.y, add.tile)
    m.count_tiles().expect(len)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return min(len(self.tiles), 3)", "expected: 4"),
        ("while len(self.tiles) > 3: pass\n        return len(self.tiles)", "endless loop"),
    ],
)
def test_an_own_check_gets_limits_and_shrinking(body, cause, tmp_path):
    method = f"def count_tiles(self):\n        {body}\n\n    def get("
    folder = planted(tmp_path / "ada", ("def get(", method))
    (failure,) = grade_carcassonne(
        folder, checks=[count_tiles], only="count tiles", timeout=0.1
    ).failures
    assert cause in failure.message
    assert failure.repro.count("m.add(") == 3
    assert run_repro(failure, folder, timeout=0.3) != 0


def test_own_checks_of_scoring_allow_what_the_assignment_allows():
    @check
    def small_city(student):
        m = student.CarcassonneMap()
        m.add_tile("E", 2, 0, 1)
        m.place_meeple(0, "bottom", None)
        m.score_completed().expect({0: 4})
        m.recover_meeples().compare("len(got)")
        m.add_tile("E", 2, 0, 1)

    @check
    def house_rule(student):
        student.CarcassonneMap().add_tile("E", 2, 0, 1).refused("no small cities here")

    scoring = load_assignment(
        "scoring", checks=[small_city, house_rule], only=["small city", "house rule"]
    )
    for style in ("scoring_flood", "scoring_union"):
        (failure,) = scoring.grade(SOLUTIONS / style).failures
        assert (failure.name, "no small cities here" in failure.message) == ("house rule", True)


def test_an_own_check_must_ask_in_the_assignments_own_form():
    @check
    def no_number(student):
        m = student.CarcassonneMap()
        m.add_tile("E", 2, 0, 1)
        m.place_meeple(0, "bottom")

    with pytest.raises(RulesError, match=r"is faulty.*'number'"):
        load_assignment("scoring", checks=[no_number], only="no number").grade(
            SOLUTIONS / "scoring_flood"
        )


def test_an_own_check_of_a_program_takes_our_generators_states(tmp_path):
    @check(cases=3)
    def dragons(student, seed):
        student.play_a_turn(*generators.dragon_state(seed))

    tsuro = load_assignment("tsuro", checks=[dragons], only="dragons")
    assert tsuro.grade([*tsuro_program(), "loose"]).passed
    assert is_caught(tsuro.grade(tsuro_program(tmp_path, ("color == dragon", "False"))))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("student.CarcassonneMap().trace_city(9, 9, 0)", "has no answer"),
        ("assert student.tile01.get_edge(0) == 'city'", "cannot look at the student's answer"),
        ("student.Map()", "has no Map"),
        ("student.tile01.get_edge(object())", "plain data"),
        ("student.tile01.get_edge(0).compare('len(gto)')", "NameError"),
        ("1 / 0", "ZeroDivisionError"),
        ("pass", "makes no call"),
    ],
)
def test_a_faulty_check_is_the_instructors_error_not_a_students_zero(line, cause, course):
    (course / "course.py").write_text(COURSE.replace("student.CarcassonneMap().get(5, 5)", line))
    done = command("grade", "course.py", "ada", cwd=course)
    assert (done.returncode, done.stdout) == (2, "")
    assert "the check 'a dependant' is faulty" in done.stderr
    assert cause in done.stderr


@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({"skip": "get_all_cords"}, RulesError, "the nearest is 'get_all_coords'"),
        ({"skip": "*"}, RulesError, "no check with a weight"),
        ({"weights": {"get": float("nan")}}, RulesError, "0 or more"),
        ({"weights": {"get": "3"}}, TypeError, "must be a number"),
        ({"checks": [len]}, TypeError, "@check"),
        ({"checks": [count_tiles, count_tiles]}, RulesError, "two checks"),
        ({"weigths": {}}, TypeError, "no setting 'weigths'"),
    ],
)
def test_wrong_settings_are_refused_by_name(settings, error, message):
    with pytest.raises(error, match=message):
        load_assignment("carcassonne", **settings)


@pytest.mark.parametrize("options", [[], ["-n", "2"]])
def test_pytest_grades_once_and_has_a_test_for_each_check(options, tmp_path):
    report = grade_carcassonne(planted(tmp_path / "ada", TAKES_FILLED), only="add refuses a *")
    log = tmp_path / "starts"
    program = tsuro_program(
        tmp_path, ("ACROSS = {", f"open({str(log)!r}, 'a').write('x')\nACROSS = {{")
    )
    (tmp_path / "test_it.py").write_text(
        "from tilerules.generators import tsuro_turns\n"
        "from tilerules.grading import *\n"
        "test_map = carcassonne_tests('ada', only='add refuses a *')\n"
        f"test_scoring = scoring_tests({str(SOLUTIONS / 'scoring_own')!r}, only='*filled*')\n"
        "ask = check('ask')(lambda student: student.play_a_turn(*tsuro_turns(0)[0]))\n"
        "again = check('again')(lambda student: student.play_a_turn(*tsuro_turns(1)[0]))\n"
        "own = {'checks': [ask, again], 'only': ['ask', 'again']}\n"
        f"test_python = tsuro_python_tests({str(SOLUTIONS / 'tsuro_own')!r}, **own)\n"
        "class TestTsuro:\n"
        f"    test_admin = tsuro_tests({program!r}, **own)\n"
    )
    done = run_pytest("-q", "-p", "xdist", *options, cwd=tmp_path)
    assert f"1 failed, {len(report.checks) - 1 + 1 + 2 + 2} passed" in done.stdout
    assert f"test_map[{FILLED}]" in done.stdout
    assert str(report.failures[0]) in done.stdout
    assert log.read_text() == "x"


def test_pytest_names_a_missing_submission_in_one_line(tmp_path):
    test = load_assignment("carcassonne", part="short-a").tests(tmp_path / "absent")
    with pytest.raises(pytest.fail.Exception, match=r"^not graded: .*absent") as caught:
        test(check=test.pytestmark[0].args[1][0])
    assert not caught.value.pytrace
