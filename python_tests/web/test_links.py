"""A course's settings in a link."""

import random
from urllib.parse import unquote_plus, urlsplit

import pytest

from helpers import command
from tilerules import RulesError
from tilerules._web.links import read_link, write_link
from tilerules.carcassonne import TILES, Rules
from tilerules.grading import load_assignment

ADDRESS = "https://example.org/app/"
OWN = {
    "carcassonne": [{}, {"part": "short-b"}, {"part": "long-a", "only_new": True}],
    "scoring": [
        {"farmer_edition": 1, "small_city_points": 2, "anticlockwise": True},
        {"tile_names": {letter: number for number, letter in enumerate(TILES, 1)}},
    ],
    "tsuro-python": [{}],
}


def costs(assignment, points):
    each = points / sum(assignment.weights.values())
    weights = assignment.weights.items()
    return {name: each * weight for name, weight in weights if name not in assignment.hidden}


@pytest.mark.parametrize("seed", range(12))
def test_a_link_has_each_visible_check_at_its_worth_and_no_secret(seed):
    luck = random.Random(seed)
    name = list(OWN)[seed % 3]
    own = luck.choice(OWN[name])
    plain = load_assignment(name, **own)
    skip, hidden, heavy = (luck.sample(list(plain.weights), luck.randrange(3)) for _ in "123")
    settings = {"skip": skip, "hidden": hidden, "weights": dict.fromkeys(heavy, 2.5)}
    course = plain.customized(**settings, seed=987654321, timeout=luck.choice([2, 3.5]))
    link = write_link(ADDRESS, course, 20)
    read, points = read_link(urlsplit(link).query)
    assert costs(read, points) == pytest.approx(costs(course, 20))
    assert (read.limits, read.hidden) == (course.limits, [])
    assert {key: read.settings[key] for key in own} == own
    assert "987654321" not in link
    assert not any(f"={one}&" in unquote_plus(link) + "&" for one in course.hidden)


def test_usual_settings_are_left_out():
    link = write_link(ADDRESS, load_assignment("carcassonne", part="short-b"), 100)
    assert link == f"{ADDRESS}?assignment=carcassonne&part=short-b"


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("prat=short-b", "there is no setting 'prat'"),
        ("adapter=x.py", "there is no setting 'adapter'"),
        ("assignment=own.py", "assignment must be one of"),
        ("assignment=tsuro", "assignment must be one of"),
        ("part=short-c", "part must be"),
        ("part=short-a&part=long-a", "part is given twice"),
        ("assignment=scoring&part=short-a", "scoring has no setting 'part'"),
        ("assignment=scoring&farmer-edition=9", "farmer_edition"),
        ("assignment=scoring&tile-names=5", "tile_names"),
        ("only-new=maybe", "only-new cannot be 'maybe'"),
        ("only=nothing", "no check is named"),
        ("weight=get", "weight cannot be"),
        ("points=nan", "points must be above 0"),
        ("seed=-1", "seed must be from"),
    ],
)
def test_a_faulty_link_is_refused_with_its_cause(query, words):
    with pytest.raises(RulesError, match=words):
        read_link(query)


@pytest.mark.parametrize(
    ("address", "name", "settings", "words"),
    [
        ("javascript:alert(1)", "carcassonne", {}, "must be the page's address"),
        (f"{ADDRESS}?part=short-a", "carcassonne", {}, "must be the page's address"),
        (ADDRESS, "tsuro", {}, "is only for"),
        (ADDRESS, "scoring", {"rules": Rules(1)}, "cannot carry the setting rules"),
        (ADDRESS, "carcassonne", {"hidden": "*"}, "needs a check that is not hidden"),
    ],
)
def test_what_a_link_cannot_carry_is_refused(address, name, settings, words):
    with pytest.raises(RulesError, match=words):
        write_link(address, load_assignment(name, **settings), 100)


def test_assign_puts_the_link_on_the_hand_out(tmp_path):
    words = "assign", "carcassonne", tmp_path / "out", "--part", "short-a", "--link"
    assert command(*words, "example.org").returncode == 2
    assert not (tmp_path / "out").exists()
    assert command(*words, ADDRESS).returncode == 0
    page = (tmp_path / "out" / "index.html").read_text("utf-8")
    assert f'href="{ADDRESS}?assignment=carcassonne&amp;part=short-a"' in page
