"""Which people on the class list some work belongs to."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tilerules.course._roster import SCHOOL, Person
from tilerules.course._sheets import same_id, same_name, spellings

_PLATFORMS = ("Canvas", "Moodle")


class Sender(NamedTuple):
    """Whom a download or a folder's name gives for some work. It may be a group."""

    name: str
    id: str = ""
    platform: str = ""
    # If not, the id may be a group's or a question's, and only a class list can confirm it.
    is_sure: bool = True


def _whole(name: str) -> str:
    """A group's name with its punctuation. Moodle writes its underscores as spaces."""
    return unicodedata.normalize("NFKC", name).casefold().replace("_", " ").strip()


class Placing:
    """Places work by its sender and the list alone, so a corrected list corrects every grade."""

    def __init__(self, people: Sequence[Person], senders: Iterable[Sender]) -> None:
        self._ids, self._names, self._groups = (defaultdict[str, list[Person]](list) for _ in "123")
        for person in people:
            for number in {same_id(one) for one in (person.id, *person.aliases) if one}:
                self._ids[number].append(person)
            for spelling in spellings(person.student):
                self._names[spelling].append(person)
            if person.group:
                self._groups[_whole(person.group)].append(person)
        # The platforms whose ids the list has. A plain list's are the school's, unless a download
        # has one of them for someone whom it does not call by another student's name.
        self._platforms = {person.platform for person in people} | {
            sender.platform
            for sender in senders
            if (found := self._by_id(sender)) and found in (self._named(sender) or [found])
        }
        self._bare_groups = set(map(same_name, self._groups))

    def as_sender(self, person: Person) -> Sender:
        """The person's name and id, with the platform that knows that id."""
        shared = [platform for platform in _PLATFORMS if platform in self._platforms]
        platform = shared[0] if person.platform == SCHOOL and shared else person.platform
        return Sender(person.student, person.id, platform)

    def _named(self, sender: Sender) -> list[Person]:
        return self._names.get(same_name(sender.name), [])

    def _by_id(self, sender: Sender) -> Person | None:
        found = self._ids.get(number := same_id(sender.id), [])
        if sender.platform in _PLATFORMS:
            own = (person for person in found if same_id(person.id) == number)
            found = [person for person in own if person.platform in (sender.platform, SCHOOL)]
        if sender.platform == "Moodle" and sender.name != "Participant":
            # A group's number may be some participant's too, so the name must agree. Older
            # versions put the group's name before it.
            name = same_name(sender.name)
            found = [one for one in found if name.endswith(tuple(spellings(one.student)))]
        return found[0] if len(found) == 1 else None

    def people_for(self, sender: Sender) -> list[Person]:
        """One person, or the members of a group; or nobody, if it fits none or several."""
        person, named = self._by_id(sender), self._named(sender)
        members = self._groups.get(_whole(sender.name), [])
        if person and person in named:
            return [person]
        if len({member.group.casefold() for member in members}) > 1:
            return []
        if sender.id and members:
            return members
        if person and same_name(sender.name) in self._bare_groups:
            # Canvas drops the punctuation of a group's name, so its one member must settle it.
            is_own = same_name(person.group) == same_name(sender.name)
            return self._groups[_whole(person.group)] if is_own else []
        if sender.id and sender.platform in self._platforms:
            return [person] if person else []
        if not sender.id:
            named = [*{*named, *self._ids.get(same_id(sender.name), [])}]
        choices = [[one] for one in named] + ([members] if members else [])
        return choices[0] if len(choices) == 1 and not person else []
