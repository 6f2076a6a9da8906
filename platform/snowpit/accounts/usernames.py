"""Account names for people who did not choose their own."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count

from snowpit.accounts.models import Owner
from snowpit.accounts.services import HOUSE

LONGEST_USERNAME = 26


class FreeNames:
    """The site's names, read once."""

    def __init__(self) -> None:
        self._taken = {HOUSE, *map(str.casefold, Owner.objects.values_list("name", flat=True))}
        self._untried: dict[str, Iterator[str]] = {}

    def reserve(self, *sources: str) -> str:
        """After the first of these that will do."""
        stem = next(filter(None, map(_as_username, sources)), "student")
        # Namesakes go on from where the last one stopped.
        names = self._untried.setdefault(stem, _usernames(stem))
        name = next(name for name in names if name not in self._taken)
        self._taken.add(name)
        return name


def _usernames(stem: str) -> Iterator[str]:
    yield stem
    yield from (f"{stem}{number}" for number in count(2))


def _as_username(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.partition("@")[0].casefold().replace(" ", "."))
    plain = unicodedata.normalize("NFKC", re.sub(r"[^\w.-]", "", letters))
    return plain[:LONGEST_USERNAME].strip(".-")
