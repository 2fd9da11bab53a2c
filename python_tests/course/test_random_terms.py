"""Random terms against a plain model. With SOAK=N there are N times as many."""

import contextlib
import json
import os
import re
import shutil
import tempfile
import zipfile
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from classes import SETTINGS, rows
from helpers import command
from planting import written
from tilerules._archives import Listing
from tilerules.course import Gradebook
from tilerules.grading import Assignment, Check, Report

NAMES = {"11": "Zhang, Wei", "12": "Kim, Bo", "13": "Zhang, Wei", "14": "Núñez, Zoë"}
GROUPS = ["Lab 1-12", "Lab 11-2"]
POINTS, PENALTY = 20, 2


class Work(NamedTuple):
    """`sender` is an id on Canvas, or a folder's name. `code` has a 1 for each passed check."""

    sender: str
    code: str
    late: bool = False


class Model:
    def __init__(self, groups):
        self.groups, self.weight, self.commands, self.adjustments = groups, 3, [], []
        # The work that has a result under the present settings.
        self.graded = set()

    def authors(self, work):
        """The class list's ids, or else the sender, whose work is unplaced."""
        named = [one for one in self.groups if work.sender in (one, NAMES[one])]
        members = [one for one, group in self.groups.items() if group == work.sender]
        return named if len(named) == 1 else members or [f"unplaced {work.sender}"]

    def counting(self):
        counting, seen = {}, set()
        for number, (works, is_chosen) in enumerate(self.commands):
            new = {}
            for work in works:
                for who in self.authors(work):
                    if is_chosen or (who, work.code) not in seen:
                        new.setdefault(who, {})[work.code] = (number, work)
            seen |= {(who, code) for who in new for code in new[who]}
            counting |= {who: list(found.values()) for who, found in new.items()}
        return counting

    def grade(self, whose=None):
        due = [found for who, found in self.counting().items() if not whose or who in whose]
        self.graded |= {found[0] for found in due if len(found) == 1}

    def grades(self):
        """The points of each student on the list who has a grade."""
        grades = {}
        for who, (first, *rivals) in self.counting().items():
            if who in self.groups and first in self.graded and not rivals:
                (small, large, _), late = map(int, first[1].code), first[1].late
                points = POINTS * (small * self.weight + large) / (self.weight + 1) - PENALTY * late
                added = sum(more for other, more in self.adjustments if other == who)
                grades[who] = round(max(0, points + added), 2)
        return grades


def stub(assignment, work, **_):
    with contextlib.ExitStack() as opened:
        (file,) = Listing(work, opened).files.values()
        code = file.read().decode()
    weights = assignment.weights.items()
    return Report("", tuple(Check(*one, code[n] == "1") for n, one in enumerate(weights)))


ids = st.sampled_from(list(NAMES))
codes = st.sampled_from(["000", "100", "110", "111"])
uploads = st.dictionaries(ids, st.tuples(codes, st.booleans()), min_size=1)
folders = st.dictionaries(
    st.sampled_from([*GROUPS, *NAMES.values()]), codes, min_size=1, max_size=2
)
class_lists = st.dictionaries(ids, st.sampled_from(["", *GROUPS]), min_size=3)


class Term(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.top, self.count, self.told = Path(tempfile.mkdtemp()), 0, {}

    def teardown(self):
        shutil.rmtree(self.top)

    def run(self, *words):
        with mock.patch.object(Assignment, "grade", stub):
            return command(*words, cwd=self.top)

    def does(self, *words):
        done = self.run(*words)
        assert done.returncode < 2, done.stderr
        self.check(done.stdout)

    def refuses(self, *words, saying):
        before = {path: path.is_file() and path.read_bytes() for path in self.top.rglob("*")}
        done = self.run(*words)
        assert (done.returncode, saying in done.stderr) == (2, True), done.stderr
        assert {
            path: path.is_file() and path.read_bytes() for path in self.top.rglob("*")
        } == before

    def uploaded(self):
        return {row["ID"]: float(row["Map"]) for row in rows(self.top / "canvas.csv") if row["ID"]}

    def check(self, printed):
        grades, listed, book = self.model.grades(), self.model.groups, self.top / "book"
        assert self.uploaded() == grades
        table = [row for row in rows(book / "grades.csv") if row["id"] in listed]
        assert sorted(row["id"] for row in table) == sorted(listed)
        assert {
            row["id"]: float(row["points"]) for row in table if row["status"] == "graded"
        } == grades
        entries = json.loads((self.top / "all.json").read_text())["submissions"]
        assert [one["id"] for one in entries] == [row["id"] for row in rows(book / "grades.csv")]
        unplaced = [who for who in self.model.counting() if who not in listed]
        assert len(entries) == len(listed) + len(unplaced) == len([*book.glob("*-feedback.html")])
        pages = {
            who: next(book.glob(f"{NAMES[who][0]}*-{who}-feedback.html")).read_text("utf-8")
            for who in listed
        }
        shown = {who: re.search(r"<b>([\d.]+)</b> of 20", page) for who, page in pages.items()}
        assert {who: float(found[1]) for who, found in shown.items() if found} == grades
        with zipfile.ZipFile(self.top / "pages.zip") as archive:
            for name in archive.namelist():
                who = name.split("_")[1]
                assert who not in listed or archive.read(name).decode() == pages[who]
        for who in listed if self.told else ():
            old, new = (
                f"{one[who]:g}" if who in one else "no grade" for one in (self.told, grades)
            )
            line = rf"(?m)^{NAMES[who]}( \(.*-{who}\))?: {old} to {new}$"
            assert old == new or re.search(line, printed), printed
        assert not list(self.top.rglob("*earlier*"))
        self.told = grades

    def class_list(self, groups):
        lines = [f'"{NAMES[one]}",{one},s{one},u{one},{group},' for one, group in groups.items()]
        head = [
            "Student,ID,SIS User ID,SIS Login ID,group,Map (7)",
            f"Points Possible,,,,,{POINTS}",
        ]
        written(self.top, {"class.csv": "\n".join(head + lines)})
        return "--roster", "class.csv"

    def download(self, uploads):
        """Work that was handed in before keeps its lateness."""
        self.count += 1
        earlier = {work[:2]: work for works, _ in self.model.commands for work in works}
        works = [
            earlier.get((who, code), Work(who, code, late)) for who, (code, late) in uploads.items()
        ]
        files = {}
        for who, code, late in works:
            name = re.sub("[ ,]", "", NAMES[who].lower()) + "_LATE" * late
            files[f"{name}_{who}_{self.count}0{who}_double.py"] = code
        return works, written(self.top / f"{self.count}.zip", files).name

    @initialize(groups=class_lists, uploads=uploads)
    def begin(self, groups, uploads):
        self.model = Model(groups)
        written(self.top, {"course.py": SETTINGS})
        works, path = self.download(uploads)
        self.model.commands.append((works, False))
        self.model.grade()
        outputs = ["--html", "book", "--canvas", "canvas.csv", "--json", "all.json"]
        course = ["--title", "Map", "--late-penalty", PENALTY, "--feedback-zip", "pages.zip"]
        self.does("grade", "course.py", path, *self.class_list(groups), *outputs, *course)

    @rule(uploads=uploads)
    def another_download(self, uploads):
        works, path = self.download(uploads)
        self.model.commands.append((works, False))
        self.model.grade()
        self.does("grade", "book", path)

    @rule(uploads=uploads)
    def one_student_of_a_download(self, uploads):
        (first, *_), path = self.download(uploads)
        self.model.commands.append(([first], True))
        self.model.grade(self.model.authors(first))
        self.does("grade", "book", path, "--student", first.sender)

    @rule(folders=folders)
    def by_mail_or_from_a_group(self, folders):
        self.count += 1
        paths = [
            written(self.top / str(self.count) / name, {"double.py": code})
            for name, code in folders.items()
        ]
        self.model.commands.append(([Work(*one) for one in folders.items()], False))
        self.model.grade()
        self.does("grade", "book", *paths)

    @rule(groups=class_lists, way=st.sampled_from(["grade", "gradebook"]))
    def a_corrected_list(self, groups, way):
        # Someone with an adjustment stays, since a row for a stranger is an error.
        self.model.groups = {who: "" for who, _ in self.model.adjustments} | groups
        self.told = {who: grade for who, grade in self.told.items() if who in self.model.groups}
        if way == "grade":
            self.model.grade()
        self.does(way, "book", *self.class_list(self.model.groups))

    @rule(data=st.data(), points=st.sampled_from([-3, -1.5, -0.25]))
    def an_adjustment(self, data, points):
        who = data.draw(st.sampled_from(list(self.model.groups)))
        self.model.adjustments.append((who, points))
        with (self.top / "book/adjustments.csv").open("a") as sheet:
            print(who, points, sep=",", file=sheet)
        self.does("gradebook", "book")

    @rule(weight=st.sampled_from([1, 3, 4]))
    def a_regrade(self, weight):
        self.model.weight, self.model.graded = weight, set()
        self.model.grade()
        self.does("grade", "book", "--regrade", "--weight", f"small={weight}")

    @rule(
        uploads=uploads,
        slip=st.sampled_from(
            [
                ("--only", "small", "other checks"),
                ("--title", "Part 2", "the title"),
                ("--points", "10", "has 20 points"),
                ("--student", "Nobody", "no student is called"),
                ("--csv", "class.csv/a.csv", "cannot write"),
            ]
        ),
    )
    def a_wrong_flag(self, uploads, slip):
        self.refuses("grade", "book", self.download(uploads)[1], *slip[:2], saying=slip[2])

    @rule(uploads=uploads)
    def two_commands_at_once(self, uploads):
        with Gradebook(self.top / "book"):
            self.refuses("grade", "book", self.download(uploads)[1], saying="in use")

    @rule(
        uploads=uploads,
        writes=st.integers(0, 30),
        error=st.sampled_from([KeyboardInterrupt, OSError(28, "Full")]),
    )
    def an_interruption(self, uploads, writes, error):
        """From some write on, none succeeds. No grade is then wrong, and a second run mends all."""
        works, path = self.download(uploads)
        old, allowed, replace = self.model.grades(), iter(range(writes)), Path.replace
        self.model.commands.append((works, False))
        self.model.grade()

        def failing(draft, target):
            if next(allowed, None) is None:
                raise error
            return replace(draft, target)

        with (
            mock.patch.object(Path, "replace", failing),
            mock.patch("tempfile.mkstemp", side_effect=OSError),
        ):
            self.run("grade", "book", path)
        assert self.run("gradebook", "book").returncode == 0
        assert self.uploaded().items() <= {*old.items(), *self.model.grades().items()}
        self.told = self.uploaded()
        self.does("grade", "book", path)


TestTerm = Term.TestCase
TestTerm.settings = settings(
    max_examples=10 * int(os.environ.get("SOAK", 1)),
    stateful_step_count=12,
    derandomize=True,
    # A failing term is short already, and shrinking it takes minutes.
    phases=[Phase.generate],
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
