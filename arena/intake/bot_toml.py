"""`bot.toml`, in which an author may name the language and the entry point."""

import re
import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from arena.intake.names import SETTINGS, quoted
from arena.intake.source_code import read_code
from arena.languages import Language, languages
from arena.source import Rejected

EXAMPLE = 'entry = "bot.py"'
_LONGEST = 16 << 10
# tomllib's time and memory grow with the square of a key's parts.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')[ \t]*+){32}""")


class Settings(NamedTuple):
    language: Language | None = None
    entry: str | None = None


def read_settings(file: Path) -> Settings:
    if not file.is_file():
        return Settings()
    if file.stat().st_size > _LONGEST:
        raise Rejected(f"{SETTINGS} is over {_LONGEST >> 10} KB. It needs one line: {EXAMPLE}")
    if _DEEP_KEY.search(text := read_code(file)):
        raise Rejected(f"{SETTINGS} has a key of more than 32 parts. It needs one line: {EXAMPLE}")
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Rejected(
            f"{SETTINGS} is not valid TOML: {str(error)[:200]}. "
            f"Use straight quotes and forward slashes, as in {EXAMPLE}"
        ) from None
    for key, value in table.items():
        _check(key, value)
    language = table.get("language")
    return Settings(None if language is None else _language(language), table.get("entry"))


def _check(key: str, value: object) -> None:
    """Refuse a key of ours that is misspelt, misplaced or not text. Other keys are ignored."""
    if key in Settings._fields:
        if not isinstance(value, str):
            raise Rejected(f"{SETTINGS}: `{key}` must be text in quotes, as in {EXAMPLE}")
    elif isinstance(value, dict) and value.keys() & set(Settings._fields):
        raise Rejected(f"{SETTINGS}: take out the heading {quoted(key)}; the keys need none.")
    elif meant := get_close_matches(key.lower(), Settings._fields, n=1):
        raise Rejected(f"{SETTINGS} has the key {quoted(key)}. Did you mean `{meant[0]}`?")


def _language(name: str) -> Language:
    wanted = name.strip().lower()
    for language in languages().values():
        if wanted in (language.id, language.title.lower()) or f".{wanted}" in language.suffixes:
            return language
    raise Rejected(
        f"{SETTINGS} names the language {quoted(name)}. The languages: {', '.join(languages())}."
    )
