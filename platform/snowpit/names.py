"""The names that people give to bots and teams."""

import unicodedata

from snowpit.errors import Refused

LONGEST_NAME = 40


def clean_name(name: str, of: str) -> str:
    """In one spelling, so that two names which look the same are the same."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not 1 <= len(name) <= LONGEST_NAME or not name.isprintable():
        raise Refused(f"A {of}'s name must be 1 to {LONGEST_NAME} printable characters.")
    return name
