"""What a student sees on the feedback page without opening anything."""

import html
import re

import pytest

from helpers import GROUPS
from in_process import grade_in_process
from planting import planted
from tilerules.carcassonne import CarcassonneMap
from tilerules.grading import as_html, check, load_assignment
from tsuro_faults import FAULTS


@GROUPS["tsuro-python"]
@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("a forced loss is refused", "It is still legal"),
        ("any loss is allowed", "keeps the pawn on the board"),
        ("any tile is in the hand", "hand, in any rotation"),
        ("no dragon", "has the dragon"),
        ("a tie has no winner", "it is won by"),
        ("a board that is kept between calls", "when this is the only call"),
    ],
)
def test_the_reason_for_a_tsuro_answer_is_in_view(fault, reason, tmp_path):
    old, new, name = FAULTS[fault]
    folder = planted(tmp_path, (old, new), solution="tsuro_plain")
    page = as_html(grade_in_process(load_assignment("tsuro-python", only=name), folder))
    assert reason in html.unescape(re.sub(r"(?s)<details>.*?</details>", "", page))


@pytest.mark.parametrize(("options", "keywords"), [((), {"tryOnly": True}), ((True, True), {})])
def test_the_picture_of_try_only_shows_no_tile_laid(options, keywords, tmp_path):
    @check
    def tries(student):
        student.CarcassonneMap().add(1, 0, student.tile01, *options, **keywords)

    folder = planted(tmp_path, ("(x, y) in self.tiles or not sides", "True"))
    assignment = load_assignment("carcassonne", checks=[tries], only="tries")
    (failure,) = grade_in_process(assignment, folder).failures
    assert (failure.expected, failure.got) == ("True", "False")
    assert [picture for _, picture in failure.pictures] == [CarcassonneMap().to_svg([(1, 0)])]
