"""Which member of a class a hand-in is from."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator

from arena.hand_ins import Person
from snowpit.classes.students import Key, Student
from snowpit.competitions.models import Membership

_MOST_WORDS = 8
_LABELS = {"canvas_id": "Canvas ID", "student_id": "ID", "email": "email", "username": "login"}


class ClassList:
    def __init__(self, members: Iterable[Membership]) -> None:
        self._by_key = defaultdict[Key, set[Membership]](set)
        for member in members:
            # A member who joined by code chose their own account's name, so it proves nothing.
            listed = Student("", member.email, member.student_id, member.login, member.canvas_id)
            for key in (*listed.identifiers(), *_spellings(member.name)):
                self._by_key[key].add(member)
            self._by_key["account", member.username.casefold()].add(member)

    def find(self, person: Person) -> tuple[Membership | None, str]:
        """The one member who fits, and by what. A name will not do against an ID that differs."""
        said = Student("", person.email, person.student_id, person.login, person.canvas_id)
        for key in said.identifiers():
            if len(found := self._by_key[key]) == 1:
                return next(iter(found)), _LABELS[key[0]]
        if found := self._by_key["account", person.login.casefold()]:
            return next(iter(found)), "account's name"
        named = self._by_key["name", "".join(_words(person.name))]
        others = {each for each in named if _differ(person, each)}
        return (next(iter(named - others)), "name") if len(named - others) == 1 else (None, "")

    def with_account(self, username: str) -> Membership | None:
        return next(iter(self._by_key["account", username.casefold()]), None)


def _differ(person: Person, member: Membership) -> bool:
    return bool(person.canvas_id and member.canvas_id not in ("", person.canvas_id))


def _spellings(name: str) -> Iterator[Key]:
    """With any of its words first, and no spaces: Canvas writes Ada Lovelace as `lovelaceada`."""
    words = _words(name)
    for first in range(min(len(words), _MOST_WORDS)):
        yield "name", "".join(words[first:] + words[:first])


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold().replace(",", " "))
    return re.sub(r"[^\w\s]|_", "", letters).split()
