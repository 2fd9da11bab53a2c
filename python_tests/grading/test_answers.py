"""How answers are judged: by the grader, by a repro and by a hand-out's tests, all alike."""

import collections
import contextlib
import dataclasses
import decimal
import enum
import functools
import io
import random
import sys

import pytest

from helpers import GROUPS, run_repro
from in_process import grade_in_process
from planting import SOLUTIONS, TAKES_FILLED, planted
from tilerules.grading import Assignment, check, import_solution, load_assignment
from tilerules.grading._assignments.carcassonne.scoring.reference import owners, points, shares
from tilerules.grading._checks.compare import by_view, exact, mismatch_of
from tilerules.grading._checks.spec import Feedback
from tilerules.grading._checks.values import carried
from tilerules.grading._examples import examples_of, public_tests

RIGHT, TYPE, WRONG = "right", "type", "wrong"
TYPES_CHECK = "answers have the right types"
Point = collections.namedtuple("Point", "x y")
Side = enum.IntEnum("Side", "EAST SOUTH")


def verdict(mismatch):
    return RIGHT if not mismatch else TYPE if mismatch.is_only_form else WRONG


def holds(assertion, got):
    try:
        exec(assertion, {"got": got})
    except (AssertionError, TypeError, LookupError, AttributeError, ValueError, ArithmeticError):
        return False
    return True


def judged(compare, right, got, call=None):
    """The verdict, whose repro must fail on this answer and pass on the right one."""
    if mismatch := compare(call, right, carried(got)):
        assert not holds(mismatch.assertion, got), (mismatch, got)
        assert holds(mismatch.assertion, right), (mismatch, right)
    return verdict(mismatch)


@pytest.mark.parametrize(
    ("compare", "right", "got", "outcome"),
    [
        (exact, 1, True, TYPE),
        (exact, True, 1, TYPE),
        (exact, 1, 1.0, TYPE),
        (exact, 1.0, True, TYPE),
        (exact, False, None, TYPE),
        (exact, [], None, TYPE),
        (exact, [(1, 0, 3, 1)], [(1, 0, 3, True)], TYPE),
        (exact, (True, {(0, 0), (0, 1)}), (True, {(0, 0), (0, True)}), TYPE),
        (exact, {1: "a"}, {True: "a"}, TYPE),
        (exact, [{1: 1}], [{1: True}], TYPE),
        (exact, {True, 2}, {1, 2}, TYPE),
        (exact, {frozenset([1])}, {frozenset([True])}, TYPE),
        (exact, {(0, 0)}, [[0, 0]], TYPE),
        (exact, {(0, 0)}, [(0, 0), (0, 0)], WRONG),
        (exact, {(0, 0)}, {(0, 0): 1}.keys(), WRONG),
        (exact, [1, 2], [True, 3], WRONG),
        (exact, [()], [""], WRONG),
        (exact, True, None, WRONG),
        (exact, {"a": [2.0]}, {"a": [2]}, RIGHT),
        (exact, {(1, 2)}, frozenset([Point(Side.EAST, 2)]), RIGHT),
        (exact, {True, 2, "a"}, {"a", 2, True}, RIGHT),
        (exact, {"a": 1}, collections.Counter("a"), RIGHT),
        (exact, [Side.EAST], [1], RIGHT),
        (exact, [Side.EAST], [2], WRONG),
        (points, {1: 4}, {True: 4}, TYPE),
        (points, {0: 1}, {0: True}, TYPE),
        (points, {0: 1}, {0: 1, 1: False}, TYPE),
        (points, {0: 1}, {0: 1.0, 1: 0}, RIGHT),
        (points, {0: 1}, {0: decimal.Decimal(1)}, WRONG),
        (shares, {0: 4, 1: 4}, [(0, 2), (1, 2)], TYPE),
        (shares, {0: 4, 1: 4}, {0: 2, 1: 2}, RIGHT),
        (shares, {0: 4, 1: 4}, {0: 4}, WRONG),
        (owners, [0, 1], [0, True], TYPE),
        (owners, [0, 1], [(0, "top"), (True, "left")], TYPE),
        (owners, [0, 1], {(1, True), 0}, RIGHT),
        (owners, [0], [()], WRONG),
        (by_view("sorted(got)"), [1, 0], {False, 1}, TYPE),
        (by_view("sorted(got)"), [1, 0], (0.0, 1), RIGHT),
        (by_view("sorted(got)"), [1], {1: 0}.keys(), WRONG),
        (by_view("len(got)"), [1], [True], RIGHT),
    ],
)
def test_an_answer_is_right_or_of_the_wrong_type_or_wrong(compare, right, got, outcome):
    assert judged(compare, right, got) == outcome


def random_data(rng, depth=3, is_key=False):
    kinds = [tuple] if is_key else [tuple, list, set, dict]
    if not depth or rng.random() < 0.25:
        return rng.choice([0, 1, 0, 1, 2, -300, True, False, 1.0, 2.5, "", "a", None])
    kind = rng.choice(kinds)
    is_key |= kind in (set, dict)
    items = [random_data(rng, depth - 1, is_key) for _ in range(rng.randrange(4))]
    return {key: random_data(rng, depth - 1) for key in items} if kind is dict else kind(items)


def changed(rng, value):
    """The value with one part changed, in its type or in its value."""
    if isinstance(value, list | tuple | set | dict) and value and rng.random() < 0.8:
        items = list(value.items()) if isinstance(value, dict) else list(value)
        items = sorted(items, key=repr) if isinstance(value, set) else items
        index = rng.randrange(len(items))
        items[index] = changed(rng, items[index])
        with contextlib.suppress(TypeError, ValueError):
            return type(value)(items)
        return value
    if isinstance(value, int | float):
        return rng.choice([bool(value), int(value), float(value), value + 1, None, str(value)])
    if isinstance(value, list | tuple | set | dict):
        items = sorted(value, key=repr) if isinstance(value, set) else list(value)
        others = [items, tuple(items), items[::-1], items[1:], items + items[:1], None]
        return rng.choice([*others, collections.deque(items)])
    return rng.choice([None, False, 0, "b"])


def is_same(right, got):
    """What `exact` promises, written as plainly as can be."""
    if right != got or type(got) not in (type(right), int if type(right) is float else None):
        return False
    if isinstance(right, dict):
        return is_same(set(right), set(got)) and all(is_same(right[key], got[key]) for key in got)
    if isinstance(right, set):
        return all(any(is_same(member, other) for other in got) for member in right)
    return not isinstance(right, list | tuple) or all(map(is_same, right, got))


def test_exact_takes_only_equal_values_of_the_same_types():
    rng, seen = random.Random(0), collections.Counter()
    for _ in range(4000):
        right = random_data(rng)
        assert is_same([right], carried([right]))
        seen[outcome := judged(exact, right, got := changed(rng, right))] += 1
        assert (outcome == RIGHT) == is_same(right, got), (right, got)
        assert outcome != WRONG or carried(got) != right, (right, got)
    assert min(seen[outcome] for outcome in (RIGHT, TYPE, WRONG)) > 400


@functools.cache
def examples(name):
    if name != "own":
        return (assignment := load_assignment(name)), examples_of(assignment)

    @check(cases=3)
    def whole(student, seed):
        for number in range(8):
            student.exact(seed + number)

    @check(cases=3)
    def viewed(student, seed):
        student.exact(seed).expect([1, 0, seed]).compare("sorted(got)")

    # Its function has the name of one of the grader's own.
    reference = {"exact": lambda seed: random_data(random.Random(seed))}
    own = Assignment(
        "own", files={"own.py": ["exact"]}, reference=reference, checks=[whole, viewed]
    )
    return own, examples_of(own)


def handout(assignment, cases):
    """A function that runs the hand-out's tests, and gives the names of those that fail."""
    code = compile(public_tests(assignment, cases, False), "test_public.py", "exec")
    scope = {"__name__": __name__, "__file__": "test_public.py"}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "path", [])
        exec(code, scope)

    def failures():
        scope["_passed"].clear()
        scope["_wrong_types"].clear()
        with contextlib.redirect_stdout(io.StringIO()) as out:
            status = scope["main"]()
        failed = [line for line in out.getvalue().splitlines() if line.endswith(" ... FAILED")]
        assert status == bool(failed)
        return {line.removesuffix(" ... FAILED") for line in failed}

    return failures


class Scripted:
    """Each of its functions and methods gives the next of some answers, round and round."""

    def __init__(self, case, answers):
        self.steps, self.answers, self.count = case.steps, answers, 0

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        return self.answer

    def answer(self, *_):
        index, self.count = self.count % len(self.steps), self.count + 1
        return self if self.steps[index].into else self.answers[index]


@pytest.mark.parametrize("name", ["scoring", "tsuro-python", "own"])
def test_a_handout_and_a_repro_judge_random_answers_as_the_grader_does(name, monkeypatch):
    (assignment, cases), rng, seen = examples(name), random.Random(0), collections.Counter()
    types_check = {TYPES_CHECK: []} if TYPES_CHECK in cases else {}
    for title, case in ((title, found[-1]) for title, found in cases.items() if found):
        failures = handout(assignment, {title: [case], **types_check})
        right = [
            False if step.refusal is not None else answer
            for step, answer in zip(case.steps, case.answers, strict=True)
        ]
        asked = [index for index, step in enumerate(case.steps) if step.is_question]
        for _ in range(1500 // len(cases)):
            answers, step = [*right], case.steps[index := rng.choice(asked[-8:])]
            answers[index] = got = changed(rng, right[index])
            compare = functools.partial(lambda step, _, *pair: mismatch_of(step, *pair), step)
            seen[outcome := judged(compare, right[index], got)] += 1
            (file,) = assignment.files
            monkeypatch.setitem(sys.modules, file.removesuffix(".py"), Scripted(case, answers))
            charged = {RIGHT: set(), TYPE: {*types_check} or {title}, WRONG: {title, *types_check}}
            assert failures() == charged[outcome], (title, got)
    assert min(seen[outcome] for outcome in (RIGHT, TYPE, WRONG)) > 20


def numbers_retyped(value):
    """Each copy of the value in which one 0 or 1 is a bool or a float."""
    if type(value) is int and value in (0, 1):
        yield from (bool(value), float(value))
    elif isinstance(value, dict):
        yield from map(dict, numbers_retyped(list(value.items())))
    elif isinstance(value, list | tuple):
        for index, item in enumerate(value):
            for other in numbers_retyped(item):
                yield type(value)([*value[:index], other, *value[index + 1 :]])


@GROUPS["tsuro-python"]
@pytest.mark.parametrize(
    ("title", "place"),
    [("the tile is placed", 3), ("the order of play", 1), ("no tile is lost or doubled", 0)],
)
def test_no_port_or_square_of_tsuro_is_a_bool_or_a_float(title, place):
    cases = examples("tsuro-python")[1][title]
    outcomes = set()
    for (step,), (right,) in ((case.steps, case.answers) for case in cases):
        for part in list(numbers_retyped(right[place]))[::5]:
            got = (*right[:place], part, *right[place + 1 :])
            outcomes.add(judged(step.compare, right, got, step.call))
    assert outcomes == {TYPE}


@GROUPS["tsuro-python"]
def test_a_whole_turns_wrong_value_is_not_hidden_by_a_wrong_type():
    assignment, cases = examples("tsuro-python")
    case = cases["the order of play"][0]
    pile, players, out, board, _ = right = case.answers[0]
    compare = functools.partial(judged, assignment.reference.compare["play_a_turn"], right)
    assert compare((pile, players, out, board, None), case.steps[0].call) == TYPE
    assert compare((pile, players[::-1], out, board, None), case.steps[0].call) == WRONG


SOLUTION = {"carcassonne": "plain", "scoring": "scoring_flood", "tsuro-python": "tsuro_plain"}
STEP = "steps.append((x, y, entry, side))"
ADD_TILE = "    def add_tile("
FILLED = "add_tile refuses a filled square"


def refusing(statement):
    """Makes a scoring solution refuse every tile in this way."""
    wrapper = f"""    def add_tile(self, *move):
        try:
            if self.lay_tile(*move) is not False:
                return
        except Exception:
            pass
        {statement}

    def lay_tile("""
    return ADD_TILE, wrapper


@functools.cache
def on_examples(name):
    """The hand-out's tests, and the assignment with the examples as its only cases."""
    assignment, cases = examples(name)
    checks = [
        dataclasses.replace(
            spec,
            cases=lambda _, spec=spec: [case.steps for case in cases[spec.name]],
            prepare=None,
            controls=None,
            needs=(),
        )
        for spec in assignment.checks
    ]
    graded = dataclasses.replace(assignment, checks=checks, feedback=Feedback())
    return handout(assignment, cases), graded


@pytest.mark.parametrize(
    ("name", "change", "failing"),
    [
        ("carcassonne", TAKES_FILLED, "add refuses a filled square"),
        ("carcassonne", ("return set(self.tiles)", "return list(self.tiles)"), TYPES_CHECK),
        ("carcassonne", ("return set(self.tiles)", "return frozenset(self.tiles)"), None),
        ("carcassonne", ("return set(self.tiles)", "return self.tiles.keys()"), TYPES_CHECK),
        ("carcassonne", (STEP, STEP.replace("side", "side == 1 or side")), TYPES_CHECK),
        ("carcassonne", ('.count("r") > 2', '.count("r") > 2 or None'), TYPES_CHECK),
        ("scoring", refusing("raise AttributeError('no')"), None),
        ("scoring", refusing("return False"), None),
        ("scoring", refusing("return 0"), FILLED),
        ("scoring", refusing("raise ValeuError"), FILLED),
        ("scoring", refusing("self.refuze()"), FILLED),
        ("scoring", refusing("raise NotImplementedError"), FILLED),
        ("scoring", refusing("raise SystemExit"), FILLED),
        ("scoring", ("dict(self.score(completed))", "self.score(completed) or None"), TYPES_CHECK),
        ("tsuro-python", ("color == dragon)", "int(color == dragon))"), TYPES_CHECK),
        ("tsuro-python", ("pile.pop(0)", "rotate(pile.pop())"), None),
        (
            "tsuro-python",
            ("pile.pop(0)", "pile.pop(0) and tuple(zip([0, 2, 4, 6], [1, 3, 5, 7]))"),
            "no tile is lost or doubled",
        ),
    ],
)
@pytest.mark.usefixtures("no_examples")
def test_a_handout_fails_the_checks_that_the_grader_does(name, change, failing, tmp_path):
    failures, assignment = on_examples(name)
    folder = planted(tmp_path / "ada", change, solution=SOLUTION[name])
    with import_solution(folder):
        failed = failures()
    assert failed == {check.name for check in grade_in_process(assignment, folder).failures}
    assert failing in failed if failing else not failed
    assert failing != TYPES_CHECK or failed == {TYPES_CHECK}


@pytest.mark.parametrize("settings", [{"skip": TYPES_CHECK}, {"hidden": TYPES_CHECK}])
def test_without_a_visible_check_of_types_a_wrong_type_fails_where_it_shows(settings, tmp_path):
    assignment = load_assignment("carcassonne", part="short-a", **settings)
    with import_solution(planted(tmp_path, ('.count("r") > 2', '.count("r") > 2 or None'))):
        assert handout(assignment, examples_of(assignment))() == {"has_crossroads of tiles 01-04"}


@pytest.mark.parametrize("statement", ["self.refuze()", "return None"])
def test_the_repro_of_a_refusal_passes_only_on_a_refusal(statement, tmp_path):
    folder = planted(tmp_path, refusing(statement), solution="scoring_flood")
    (failure,) = grade_in_process(load_assignment("scoring", only=FILLED), folder).failures
    assert run_repro(failure, folder) == 1
    assert run_repro(failure, SOLUTIONS / "scoring_flood") == 0
