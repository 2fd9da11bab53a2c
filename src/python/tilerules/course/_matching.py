"""Which people on the class list a submission belongs to."""

from collections.abc import Sequence
from dataclasses import replace

from tilerules.course._people import SCHOOL, Person
from tilerules.course._sheets import same_id, same_name, spellings
from tilerules.course._submission import Submission


def matched(submission: Submission, people: Sequence[Person]) -> list[Submission]:
    """The submission once for each of its authors, under the list's names and ids; or nothing."""
    return [
        replace(
            submission,
            student=person.student,
            id=person.id,
            # A plain list that has the download's own ids is that platform's.
            platform=submission.platform
            if person.platform == SCHOOL and same_id(person.id) == same_id(submission.id)
            else person.platform,
            late=person.late if submission.late is None else submission.late,
            doubtful_id="",
        )
        for person in _authors(submission, people)
    ]


def _authors(submission: Submission, people: Sequence[Person]) -> list[Person]:
    name, number = same_name(submission.student), submission.id or submission.doubtful_id
    namesakes = [person for person in people if name in spellings(person.student)]
    by_id = [person for person in people if number and _has_id(person, submission, number)]
    if both := [person for person in by_id if person in namesakes]:
        return both[:1]
    if members := [person for person in people if name and same_name(person.group) == name]:
        return members
    if len(by_id) == 1:
        return by_id
    # A namesake with another id on this very platform is someone else.
    if number and any(person.platform == submission.platform for person in people):
        return []
    called = [person for person in people if person.is_called(submission.student)]
    return called if len(called) == 1 else []


def _has_id(person: Person, submission: Submission, number: str) -> bool:
    if submission.platform == "Moodle":
        # A group's number may be some participant's too, so the name must agree. Older versions
        # put the group's name before it.
        is_named = same_name(submission.student).endswith(same_name(person.student))
        is_anonymous = not person.student or submission.student == "Participant"
        return person.id == number and (is_named or is_anonymous) and person.platform != "Canvas"
    if submission.platform == "Canvas":
        is_named = same_name(submission.student) in spellings(person.student)
        is_own = person.platform == "Canvas" or (person.platform == SCHOOL and is_named)
        return person.id == number and is_own
    known = person.aliases if person.platform != SCHOOL else (person.id,)
    return same_id(number) in {same_id(one) for one in known if one}
